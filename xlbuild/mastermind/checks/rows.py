"""Tries a board's rows as scorers, leaving out those that only repeat the row above."""

from collections.abc import Iterator, Sequence

from xlbuild.engine.reading.model import Model
from xlbuild.mastermind.tasks.scorer import Scorer
from xlbuild.mastermind.tasks.scoring import try_pairs
from xlbuild.verdicts.edits import is_as_built
from xlbuild.verdicts.findings import Effort, Finding
from xlbuild.verdicts.rows import kinds_of_row


def check_rows(model: Model, rows: Sequence[Scorer], effort: Effort) -> Iterator[Finding]:
    """The first row, and the first of each other kind that is not as xlbuild built it."""
    circuits = [row.circuit(model) for row in rows]
    for at in sorted(set(kinds_of_row(circuits))):
        before = circuits[at - 1] if at else None
        own = circuits[at].formulas.keys() - (before.formulas.keys() if before else set())
        is_typed_over = before and len(circuits[at].constants) > len(before.constants) + 1
        if not at or is_typed_over or not own or not is_as_built(model, own):
            yield try_pairs(model, rows[at], effort)
