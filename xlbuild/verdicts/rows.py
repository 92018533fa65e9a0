"""Which rows of a board or a table only repeat another row's formulas."""

from collections import Counter
from collections.abc import Sequence

from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.syntax import shape


def kinds_of_row(rows: Sequence[Circuit]) -> list[int]:
    """For each row, the first one whose own formulas are the same, filled along.

    A row's own formulas are those that the row before it does not need. The first row is compared
    with the second, so that what all the rows share makes no difference.
    """
    firsts: dict[object, int] = {}
    kinds = []
    for at, row in enumerate(rows):
        shared = rows[at - 1 if at else 1].formulas if len(rows) > 1 else {}
        own = Counter(shape(row.model.formulas[c], c) for c in row.formulas.keys() - shared.keys())
        # A first row that all the others need has nothing of its own, and nor has a typed one.
        kinds.append(firsts.setdefault((frozenset(own.items()), bool(row.formulas)), at))
    return kinds
