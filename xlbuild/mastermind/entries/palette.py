"""Works out which colours a workbook uses, and how it writes a code in a range."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from xlbuild.engine.formulon.dealing import dealt
from xlbuild.engine.reading.cells import Area, Cell, Value, is_error
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.rules import COLOURS, MAX_COLOURS, MAX_PEGS, PEGS
from xlbuild.mastermind.tasks.spelling import SIGN, Spelling, likeness, split_code
from xlbuild.verdicts.ranges import is_filled, visible
from xlbuild.verdicts.tasks import Request

DEALS = 200  # A colour among ten is then missed once in a hundred million times.
MAX_CELLS = 64  # of one code, with its merged cells and gaps
COLOUR_WORDS = (
    *("Red", "Green", "Blue", "Yellow", "Orange", "Purple", "Black", "White", "Pink", "Brown"),
    *("Grey", "Gray", "Violet", "Cyan", "Magenta"),
)
NO_COLOUR = re.compile(r"=.*|[-–—?._ ]*|\(.*\)|none|blank|empty|(pick|choose|select).*", re.I)


@dataclass(frozen=True)
class CodeRange:
    """The cells that hold one code, and what the workbook says of their pegs."""

    cells: Sequence[Cell]
    slots: tuple[bool, ...]  # for each cell of the range, whether a peg goes there
    pegs: int  # 0 for one empty cell
    separator: str
    held: Sequence[Value]  # the pegs that are in it
    offered: Sequence[Value]  # by its dropdown, or by the formula that deals it


@dataclass(frozen=True)
class Palette:
    symbols: tuple[Value, ...]
    known: int  # how many of them were found in the workbook; the rest are made up
    note: str = ""  # a warning to go with a fault

    @property
    def advice(self) -> str:
        known = ", ".join(map(str, self.symbols[: self.known]))
        return f"cannot tell which colours it uses besides {known}; name them all with --symbols"


def peg_cells(model: Model, area: Area) -> list[Cell]:
    """Without the cells that are merged over, or left empty between the pegs."""
    cells = visible(model, area)
    places = [place for place, cell in enumerate(cells) if is_filled(model, cell)]
    steps = {later - earlier for earlier, later in pairwise(places)}
    is_spaced = len(places) > 2 and len(steps) == 1 and steps != {1}
    return [cells[place] for place in places] if is_spaced else cells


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
        return CodeRange(cells, slots, len(cells), "", values, listed + values * is_random)

    codes = [split_code(value) for value in values or listed]
    pegs = max((len(code) for code, _ in codes), default=0)
    if pegs == 1 or pegs > MAX_PEGS:
        raise InputError(f"{sizes}; {area} holds {(values or listed)[0]}")
    held = [peg for code, _ in codes for peg in code]
    # Only the first digit of RANDBETWEEN(1111,6666) is always a colour.
    offered = [code[0] for code, _ in codes] * is_random
    return CodeRange(cells, slots, pegs, codes[0][1] if codes else "", offered or held, offered)


def choose_palette(entries: Sequence[CodeRange], circuit: Circuit, request: Request) -> Palette:
    """From --symbols, else a dropdown or dealing formula, else the pegs and lists in the file."""
    held = distinct(peg for entry in entries for peg in entry.held)
    offered = distinct(peg for entry in entries for peg in entry.offered)
    if request.symbols:
        as_there = {likeness(peg): peg for peg in [*held, *offered]}
        named = tuple(_typed(as_there.get(likeness(name), name)) for name in request.symbols)
        strays = [peg for peg in held if likeness(peg) not in map(likeness, named)]
        if strays:
            raise InputError(f"the workbook has the peg {strays[0]}, which --symbols leaves out")
        return Palette(named, len(named))
    numbers = [n for n in map(likeness, offered or held) if isinstance(n, int)]
    if len(numbers) == len(offered or held) or len(numbers) > 3:
        symbols = _numbered(sorted(numbers), bool(offered), request.colours)
        cells = [cell for entry in entries for cell in entry.cells]
        return Palette(
            symbols, len(symbols), _other_numbers(circuit.model, cells, symbols, offered)
        )
    if len(offered) > MAX_COLOURS:
        raise InputError(f"it offers {len(offered)} colours; name the ones to try with --symbols")
    if len(offered) > 1:
        symbols = tuple(offered[: request.colours])
        return Palette(symbols, len(symbols))
    return _from_the_formulas(held, circuit, request.colours or COLOURS)


def _typed(symbol: Value) -> Value:
    number = likeness(symbol)
    return number if isinstance(number, int) else symbol


def _numbered(numbers: Sequence[int], are_offered: bool, colours: int | None) -> tuple[Value, ...]:
    """From 1, or from 0 if the workbook has a 0 and no 6. More than six only if it offers them."""
    count = colours or COLOURS
    if are_offered and numbers[0] > 1 and len(numbers) == count:
        return tuple(numbers)
    if are_offered and not colours and numbers[-1] != COLOURS:
        count = min(max(len(numbers), COLOURS), MAX_COLOURS)
    first = 0 if len(numbers) > 1 and numbers[0] == 0 and count not in numbers else 1
    return tuple(range(first, first + count))


def _other_numbers(
    model: Model, cells: Sequence[Cell], tried: Sequence[Value], offered: Sequence[Value]
) -> str:
    """A warning if the workbook seems to be meant for other numbers than those that are tried."""
    but = f"but check tries the numbers {tried[0]} to {tried[-1]}; see --colours"
    for cell in cells:
        held = model.constants.get(cell, "")
        if any(likeness(peg) not in tried for peg in split_code(held)[0]) and held not in tried:
            return f"{cell} holds {held}, {but}"
    return f"it offers {len(offered)} colours, {but}" if 0 < len(offered) != len(tried) else ""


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
    formulas = " ".join({*(model.formulas[c] for c in circuit.formulas), *model.names.values()})
    for part in [*re.findall(r"\{.*?\}", formulas), formulas]:
        yield sorted(set(re.findall(r'"([^"]*)"', part)))
    for text in sorted(set(re.findall(r'"([^"]*)"', formulas))):
        yield [str(peg) for peg in split_code(text)[0]]


def distinct(pegs: Iterable[Value]) -> list[Value]:
    """Each colour once, as it is first written."""
    first: dict[Value, Value] = {}
    for peg in pegs:
        first.setdefault(likeness(peg), peg)
    return list(first.values())


def spelling_of(entry: CodeRange, palette: Palette, other: CodeRange | None = None) -> Spelling:
    """An empty range is taken to be written like the other one."""
    if other and not entry.held and len(other.slots) == len(entry.slots):
        entry = other
    symbols = palette.symbols
    if any(isinstance(peg, str) for peg in entry.held):
        symbols = tuple(map(str, symbols))
    separator = entry.separator or " " * any(len(SIGN.findall(str(s))) > 1 for s in symbols)
    return Spelling(symbols, entry.pegs or (other and other.pegs) or PEGS, entry.slots, separator)


def in_numbers(spelling: Spelling) -> Spelling:
    return replace(spelling, symbols=tuple(map(_typed, spelling.symbols)))
