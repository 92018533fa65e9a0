"""From one turn of a scorer to all the turns of its board, whichever way that runs."""

from collections.abc import Iterator, Mapping
from itertools import count

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.lines import may_be_typed_in
from xlbuild.mastermind.entries.pairing import pairing_of
from xlbuild.mastermind.entries.palette import peg_cells
from xlbuild.verdicts.labels import DOWN, RIGHT, Step, Survey

Turn = Mapping[str, Area]  # the cells of one scored guess, by their flags
SIDES = ("code", "guess")
MAX_GAP = 12  # rows or columns from one turn to the next


def outputs_of(turn: Turn) -> list[Area]:
    return [area for flag, area in turn.items() if flag not in SIDES]


def whole_board(survey: Survey, turn: Turn, labelled: frozenset[Cell] = frozenset()) -> list[Turn]:
    """The turn, and then the others. `labelled` are the results with a label right beside them."""
    # Without labels, only the next turn shows which of the two lines is the guess.
    for first in turn, {**turn, "code": turn["guess"], "guess": turn["code"]}:
        guess = first["guess"]
        for step in (DOWN, RIGHT) if guess.size == 1 else (DOWN if guess.height == 1 else RIGHT,):
            if others := list(_Board(survey, first, step, labelled).other_turns()):
                return [first, *others]
    return [turn]


class _Board:
    def __init__(self, survey: Survey, first: Turn, step: Step, labelled: frozenset[Cell]) -> None:
        self.survey, self.model = survey, survey.model
        self.first, self.step, self.labelled = first, step, labelled

    def other_turns(self) -> Iterator[Turn]:
        places = sorted([*self._places(-1), *self._places(1)])
        # Copies that ignore their guesses are turns only if guesses are typed there.
        if not any(self._reads_guess(at) or self._is_typed("guess", at) for at in places):
            return
        has_own_codes = self._has_own_codes(places)
        for at in places:
            turn = {flag: self._moved(area, at) for flag, area in self.first.items()}
            yield turn if has_own_codes else {**turn, "code": self.first["code"]}

    def _moved(self, area: Area, places: int) -> Area:
        return area.moved(self.step[0] * places, self.step[1] * places)

    def _places(self, way: int) -> Iterator[int]:
        last = 0
        for at in count(way, way):
            if abs(at - last) > MAX_GAP:
                return
            if self._is_turn(at, last):
                last = at
                yield at

    def _is_turn(self, at: int, last: int) -> bool:
        survey, model = self.survey, self.model
        guess, own = self._moved(self.first["guess"], at), outputs_of(self.first)
        outputs = [self._moved(area, at) for area in own]
        before = [self.first["code"], *(self._moved(a, last) for a in (*own, self.first["guess"]))]
        if any(area.overlaps(other) for area in (guess, *outputs) for other in before):
            return False
        if not all(may_be_typed_in(survey, cell) for cell in guess.cells()):
            return False
        firsts = [area.first for area in outputs]
        if not any(cell in model.formulas for cell in firsts):  # Scores may have been pasted in.
            are_typed = all(isinstance(model.constants.get(cell), int) for cell in firsts)
            return are_typed and self._is_typed("guess", at)
        if not self.labelled.isdisjoint(firsts):  # Perhaps another attempt, with a code of its own.
            pairings = filter(None, (pairing_of(survey, c) for c in firsts if c in model.formulas))
            has_own_code = any(
                p.labels == 2 and p.code.area != self.first["code"] for p in pairings
            )
            return self._reads_guess(at) and not has_own_code
        is_copy = any(survey.is_filled_from(a.first, c) for a, c in zip(own, firsts, strict=True))
        # The helpers of one turn may lie as a second turn would, but they feed its results.
        is_helper = not last and not self.survey.flow.before(a.first for a in own).isdisjoint(
            firsts
        )
        return is_copy or (self._reads_guess(at) and not is_helper)

    def _circuit(self, at: int) -> Circuit:
        inputs = [self.first["code"], *(self._moved(self.first[flag], at) for flag in SIDES)]
        return Circuit(self.model, inputs, [self._moved(a, at) for a in outputs_of(self.first)])

    def _reads(self, at: int, area: Area) -> bool:
        """Whether the turn reads most of the pegs. A range may be short, by a slip."""
        cells = peg_cells(self.model, area)
        return 2 * len(self._circuit(at).inputs_read.intersection(cells)) > len(cells)

    def _reads_guess(self, at: int) -> bool:
        return self._reads(at, self._moved(self.first["guess"], at))

    def _is_typed(self, flag: str, at: int) -> bool:
        return any(self.model.filled(self._moved(self.first[flag], at)))

    def _has_own_codes(self, places: list[int]) -> bool:
        """A table of pairs has a code beside each guess. A missing `$` only looks as if it had."""
        code, guess = (self.first[flag] for flag in SIDES)
        is_beside = code.top == guess.top if self.step == DOWN else code.left == guess.left
        second = min(places, key=abs)
        if not is_beside or not self._reads(second, self._moved(code, second)):
            return False
        if not any(self._is_typed(flag, at) for at in places for flag in SIDES):
            raise InputError(
                f"cannot tell whether {code} is the code for every turn; type a second turn in"
            )
        return any(self._is_typed("code", at) for at in places)
