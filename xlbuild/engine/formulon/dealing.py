"""What cells show when their random formulas are left to run."""

from xlbuild.engine.reading.cells import Area, Values
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import Model


def dealt(model: Model, area: Area, times: int) -> list[Values]:
    """The area's values on so many recalculations. Raises InputError if it cannot be calculated."""
    from xlbuild.engine.formulon.engine import FormulonEngine  # slow to import

    engine = FormulonEngine(Circuit(model, [], [area]), keep_random=True)
    return [values for [values] in calculate_once(engine, [[]] * times)]
