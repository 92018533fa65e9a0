"""What cells show when their random formulas are left to run."""

from functools import lru_cache

from xlbuild.engine.formulon.engine import FormulonEngine
from xlbuild.engine.reading.cells import Area, Values
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.refusals import CHANGING


@lru_cache(maxsize=8)
def dealt(model: Model, area: Area, times: int) -> list[Values]:
    """The area's values on so many recalculations. Raises InputError if it cannot be calculated."""
    circuit = Circuit(model, [], [area])
    times = times if circuit.with_reach.functions() & CHANGING else 1
    return [
        row for [row] in calculate_once(FormulonEngine(circuit, keep_random=True), [[]] * times)
    ]
