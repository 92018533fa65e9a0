"""Works out which colours a workbook uses, and how it writes a code in a range."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from xlbuild.engine.formulon.dealing import dealt
from xlbuild.engine.reading.cells import Area, Cell, Value, is_error
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import Term, calls, terms, text_in, walk
from xlbuild.errors import InputError
from xlbuild.mastermind.rules import COLOURS, MAX_COLOURS, MAX_PEGS, PEGS
from xlbuild.mastermind.tasks.spelling import SIGN, Spelling, as_number, likeness, split_code
from xlbuild.mastermind.tasks.vocabulary import COLOUR_WORDS
from xlbuild.verdicts.attempts import Request
from xlbuild.verdicts.flags import visible

DEALS = 200  # A colour among ten is then missed once in a hundred million times.
MAX_CELLS = 64  # of one code, with its merged cells and gaps
NO_COLOUR = re.compile(r"=.*|[-–—?._ ]*|\(.*\)|none|blank|empty|(pick|choose|select).*", re.I)
_COLOURS = r"(?:colou?rs?|digits|farben|couleurs|colores|kleuren|colori)"
STATED = re.compile(  # "8 colours", or "digits 0 to 9"
    rf"\b(\d+) {_COLOURS}|{_COLOURS}\D{{0,15}}\b([01]) ?(?:-|–|to|bis|à|a|\.\.) ?(\d+)\b", re.I
)


@dataclass(frozen=True)
class CodeRange:
    """The cells that hold one code, and what the workbook says of their pegs."""

    slots: tuple[bool, ...]  # for each cell of the range, whether a peg goes there
    pegs: int  # 0 for one empty cell
    separator: str
    held: Sequence[Value]  # the pegs that are in it
    offered: Sequence[Value]  # by its dropdown, or by the formula that deals it


@dataclass(frozen=True)
class Palette:
    symbols: tuple[Value, ...]
    known: int  # how many of them were found in the workbook; the rest are made up
    # Where nothing says which numbers are the colours: the others that it may be meant for,
    rivals: Sequence["Palette"] = ()
    fewest: int = 0  # and how few colours it could have, going by its code

    @property
    def remark(self) -> str:
        return f"Its colours were taken to be {self.symbols[0]} to {self.symbols[-1]}."

    @property
    def advice(self) -> str:
        known = ", ".join(map(str, self.symbols[: self.known]))
        return f"cannot tell which colours it uses besides {known}; name them all with --symbols"


def numbered(first: int, count: int) -> Palette:
    return Palette(tuple(range(first, first + count)), count)


def peg_cells(model: Model, area: Area) -> list[Cell]:
    """The area's cells, less those that are merged over, or left empty between the pegs."""
    cells = visible(model, area)
    filled = list(filter(model.is_filled, cells))
    is_spaced = len(filled) > 2 and filled[-1] != cells[len(filled) - 1] and filled[0] == cells[0]
    return filled if is_spaced else cells


def slots_of(model: Model, area: Area) -> tuple[bool, ...]:
    cells = peg_cells(model, area)
    return tuple(cell in cells for cell in area.cells())


def read_code_range(model: Model, flag: str, area: Area) -> CodeRange:
    cells = peg_cells(model, area) if area.size <= MAX_CELLS else []
    sizes = f"--{flag} must be 2 to {MAX_PEGS} cells, one for each peg, or one cell with them all"
    if not 1 <= len(cells) <= MAX_PEGS:
        raise InputError(f"{sizes}; {area} has {area.size:,}")
    slots = slots_of(model, area)
    deals = [[model.shown(cell) for cell in area.cells()]]
    if any(cell in model.formulas for cell in cells):
        deals = [list(deal) for deal in dealt(model, area, DEALS)]
    values = [
        value
        for deal in deals
        for value, slot in zip(deal, slots, strict=True)
        if slot and not is_error(value) and not NO_COLOUR.fullmatch(str(value))
    ]
    is_random = len(set(map(tuple, deals))) > 1
    listed = [v for cell in cells for v in model.choices(cell) if not NO_COLOUR.fullmatch(str(v))]
    if len(cells) > 1:
        return CodeRange(slots, len(cells), "", values, listed + values * is_random)

    codes = [split_code(value) for value in values or listed]
    pegs = max((len(code) for code, _ in codes), default=0)
    if pegs == 1 or pegs > MAX_PEGS:
        raise InputError(f"{sizes}; {area} holds {(values or listed)[0]}")
    held = [peg for code, _ in codes for peg in code]
    # Only the first digit of RANDBETWEEN(1111,6666) is always a colour.
    offered = [code[0] for code, _ in codes] * is_random
    return CodeRange(slots, pegs, codes[0][1] if codes else "", offered or held, offered)


def choose_palette(entries: Sequence[CodeRange], circuit: Circuit, request: Request) -> Palette:
    """From --symbols, else a dropdown or dealing formula, else the pegs and lists in the file.

    The first of the entries is the code.
    """
    held = distinct(peg for entry in entries for peg in entry.held)
    offered = distinct(peg for entry in entries for peg in entry.offered)
    as_there = {likeness(peg): peg for peg in [*held, *offered]}
    named = tuple(as_number(as_there.get(likeness(name), name)) for name in request.symbols)
    strays = [peg for peg in held if likeness(peg) not in map(likeness, named)]
    if named and not (request.is_for_a_class and (strays or offered)):
        if strays:
            raise InputError(f"the workbook has the peg {strays[0]}, which --symbols leaves out")
        return Palette(named, len(named))
    numbers = sorted(n for n in map(likeness, offered or held) if isinstance(n, int))
    if len(numbers) == len(offered or held) or len(numbers) > 3:
        if request.colours:
            return numbered(int(0 not in numbers or request.colours in numbers), request.colours)
        if len(numbers) < 2 or not offered:
            return _assumed(numbers, entries[0], circuit)
        # A 0 before 1 to 6 stands for no peg.
        offered = list(numbers[1:] if numbers == list(range(COLOURS + 1)) else numbers)
    if len(offered) > MAX_COLOURS:
        raise InputError(f"it offers {len(offered)} colours; name the ones to try with --symbols")
    if len(offered) > 1:
        symbols = tuple(offered[: request.colours])
        return Palette(symbols, len(symbols))
    return _from_the_formulas(held, circuit, request.colours or COLOURS)


def _assumed(held: Sequence[int], code: CodeRange, circuit: Circuit) -> Palette:
    """Numbers from 1, or from 0 if it holds a 0 and no 6. More than six only if it shows more."""
    held = [number for number in held if number in range(MAX_COLOURS + 1)]
    stated = [own for own in _stated(circuit.model, code.pegs) if set(held) <= set(own.symbols)]
    if larger := [own for own in stated if len(own.symbols) >= COLOURS]:
        return larger[0]
    lists = list(_lists_of_numbers(circuit))
    highest = max([COLOURS, *held, *(read for read, _ in lists if read > code.pegs)])
    first = int(0 not in held or (highest == COLOURS and COLOURS in held))
    count = COLOURS if highest == COLOURS else min(highest + 1 - first, MAX_COLOURS)
    starts = dict.fromkeys([0, max(held, default=0) - COLOURS + 1])
    shifted = [numbered(start, n) for start in starts for n in {count, COLOURS} if start >= 0]
    usual = numbered(first, count)
    # One colour short of the usual six is a slip, and so is reading only part of a list of them.
    is_listed = any(typed >= COLOURS for _, typed in lists)
    smaller = [numbered(1, n) for n in range(COLOURS - 2, 2, -1) if not is_listed]
    others = (*stated, *shifted, *smaller)
    rivals = [own for own in others if own != usual and set(held) <= set(own.symbols)]
    in_code = (number for number in map(likeness, code.held) if isinstance(number, int))
    return Palette(usual.symbols, count, rivals, fewest=max([2, *in_code]) if first else 0)


def _stated(model: Model, pegs: int) -> Iterator[Palette]:
    """The colours that some text of the workbook gives. "4 colours" may only mean its four pegs."""
    texts = (text for text in model.constants.values() if isinstance(text, str))
    for found in filter(None, map(STATED.search, dict.fromkeys(texts))):
        first = int(found[2] or 1)
        count = int(found[1] or int(found[3]) + 1 - first)
        if 2 <= count <= MAX_COLOURS and not (found[1] and count == pegs):
            yield numbered(first, count)


def _lists_of_numbers(circuit: Circuit) -> Iterator[tuple[int, int]]:
    """For each list 1, 2, 3 … that the formulas read: how far they read it, and how far it goes."""
    model, read = circuit.model, circuit.constants
    for cell in (cell for cell in read if model.constants[cell] == 1):
        for step in (0, 1), (1, 0):
            listed = [cell]
            while model.constants.get(following := listed[-1].moved(*step)) == len(listed) + 1:
                listed.append(following)
            if len(listed) <= MAX_COLOURS:
                yield sum(own in read for own in listed), len(listed)


def _from_the_formulas(held: Sequence[Value], circuit: Circuit, colours: int) -> Palette:
    """A list of just the right length that has the pegs in the file; or those, and stand-ins."""
    are_words = any(len(SIGN.findall(str(peg))) > 1 for peg in held)
    lists = [
        distinct(text for text in texts if text and (len(SIGN.findall(text)) > 1) == are_words)
        for texts in _lists_of_text(circuit)
    ]
    for symbols in lists:
        if len(distinct([*symbols, *held])) == len(symbols) == colours:
            return Palette(tuple(symbols), colours)
    stand_ins = COLOUR_WORDS if are_words else "ABCDEFGHIJ"
    related = [s for symbols in lists if set(symbols) & set(held) for s in symbols]
    symbols = distinct([*held, *related, *stand_ins])[:colours]
    return Palette(tuple(symbols), min(len(held), colours))


def _lists_of_text(circuit: Circuit) -> Iterator[Sequence[str]]:
    model = circuit.model
    for cells in [*circuit.members.values(), sorted(circuit.constants)]:
        values = [model.constants.get(cell) for cell in cells if cell not in circuit.input_cells]
        yield [value for value in values if isinstance(value, str)]
    readings = circuit.readings.values()
    patterns = {
        text for own in readings for text in (own.formula.pattern, *own.definitions.values())
    }
    parsed = [term for text in sorted(patterns) for term in terms(text) or ()]

    def texts_in(terms: Sequence[Term]) -> list[str]:
        return sorted({text for text in map(text_in, walk(tuple(terms))) if text})

    yield from (texts_in([group]) for group in calls(tuple(parsed)) if group.opening == "{")
    yield texts_in(parsed)
    for text in texts_in(parsed):
        yield [str(peg) for peg in split_code(text)[0]]


def distinct(pegs: Iterable[Value]) -> list[Value]:
    """Each colour once, as it is first written."""
    first: dict[Value, Value] = {}
    for peg in pegs:
        first.setdefault(likeness(peg), peg)
    return list(first.values())


def spelling_of(entry: CodeRange, palette: Palette, other: CodeRange | None = None) -> Spelling:
    """A range that is empty, or only part filled, is taken to be written like the other one."""
    if other and len(other.slots) == len(entry.slots):
        is_part_filled = len(entry.slots) > 1 and len(entry.held) < other.pegs <= len(other.held)
        entry = other if not entry.held or is_part_filled else entry
    symbols = palette.symbols
    if any(isinstance(peg, str) for peg in entry.held):
        symbols = tuple(map(str, symbols))
    separator = entry.separator or " " * any(len(SIGN.findall(str(s))) > 1 for s in symbols)
    return Spelling(symbols, entry.pegs or (other and other.pegs) or PEGS, entry.slots, separator)
