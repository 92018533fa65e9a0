"""The uses of functions in which formulon is known to differ from Excel, with no rewrite to hand.

The slow tests run workbooks that Excel saved, and fail on a difference that is not barred here.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from xlbuild.engine.formulon.book import has_function
from xlbuild.engine.formulon.mending import MAX_ARRAY
from xlbuild.engine.reading.arrays import GIVE_ARRAYS, NEED_CELLS
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.refusals import CannotJudge
from xlbuild.engine.reading.syntax import (
    Group,
    Operator,
    Reference,
    Terms,
    calls,
    is_number,
    terms,
    text_in,
    walk,
)

UNLIKE = "cannot be calculated here as in Excel; write it another way"
# They ask about the file or the program, and not about values.
ABOUT_THE_FILE = {"CELL", "FORMULATEXT", "ISFORMULA", "SHEET", "SHEETS", "GETPIVOTDATA"}
UNLIKE_EXCEL = {"ERROR.TYPE", "COT", "CSC", "SEC", "GROWTH"}
# Functions that go wrong only on some typed values, with those values.
UNLIKE_EXCEL_ON = {
    "an error": ({"COUNTIF", "COUNTIFS"}, re.compile(r"#(N/A|[A-Z/0]+[!?])")),
    "a date": ({"VALUE", "DATEVALUE"}, re.compile(r"\d+([-/])\d+\1\d\d+")),
}
COUNT_CHARACTERS = {"LEN", "MID", "FIND", "SEARCH", "REPLACE"}
GIVE_PART_OF_A_RANGE = {"TAKE", "DROP", "TRIMRANGE"}


def refuse_unknown_functions(circuit: Circuit) -> None:
    for cell, reading in circuit.readings.items():
        for name in sorted(reading.functions):
            is_libreoffices = circuit.model.is_opendocument and name.startswith("ORG.")
            if not has_function(name) and not is_libreoffices:
                raise CannotJudge(
                    cell, f"{name} is a macro, or a function that cannot be calculated here"
                )


def refuse_barred(circuit: Circuit) -> None:
    model, seen = circuit.model, set[str]()
    for cell, reading in circuit.readings.items():
        for text in {reading.formula.pattern, *reading.definitions.values()} - seen:
            seen.add(text)
            if use := next(_barred_uses(terms(text) or ()), None):
                raise CannotJudge(cell, f"{use} {UNLIKE}")
        if model.counts_emoji_once and reading.functions & COUNT_CHARACTERS and _has_emoji(circuit):
            raise CannotJudge(
                cell,
                "in Excel's Compatibility Version 2, LEN and MID count an emoji once, which cannot "
                "be calculated here; use letters or digits, or a cell for each peg",
            )
    texts = {str(model.constants[cell]) for cell in circuit.constants}
    for kind, (functions, values) in UNLIKE_EXCEL_ON.items():
        for cell, reading in circuit.readings.items() if any(map(values.fullmatch, texts)) else ():
            if used := reading.functions & functions:
                raise CannotJudge(cell, f"{min(used)} of {kind} {UNLIKE}")
    if model.rounds_to_shown and circuit.formulas:
        raise CannotJudge(
            next(iter(circuit.formulas)),
            'the workbook is set to "precision as displayed", which rounds its values; '
            "turn that option off",
        )


def _barred_uses(formula: Terms) -> Iterator[str]:
    groups = list(calls(formula))
    for group in groups:
        if group.name in ABOUT_THE_FILE | UNLIKE_EXCEL:
            yield group.name
        match group:
            case Group(name="WRAPROWS" | "WRAPCOLS", arguments=[[Group(name="IF")], *_]):
                yield f"{group.name} of what may be one value"
            case Group(name="SEQUENCE" | "MAKEARRAY", arguments=[[high], [wide], *_]) if (
                is_number(high)
                and is_number(wide)
                and float(str(high)) * float(str(wide)) > MAX_ARRAY
            ):
                yield f"an array of more than {MAX_ARRAY:,} cells"
            case Group(name="XLOOKUP", arguments=[[], *_]):
                yield "XLOOKUP of nothing"
            case Group(name="TEXTBEFORE" | "TEXTAFTER", arguments=[_, _, _, _, _, [Reference()]]):
                yield f"{group.name} with a cell as its last resort"
            case Group(name="TEXTSPLIT", arguments=[_, *signs]) if not _are_spelt(signs[:2]):
                yield "TEXTSPLIT at a sign that may be empty"
        if group.name in NEED_CELLS | {"OFFSET"}:
            given = {term.name for term in group.arguments[0] if isinstance(term, Group)}
            yield from (f"{name} as a range" for name in given & GIVE_PART_OF_A_RANGE)
    for sequence in (formula, *(argument for group in groups for argument in group.arguments)):
        for pair in pairwise(sequence):
            given = {term.name for term in pair if isinstance(term, Group)}
            if Operator(":") in pair:
                yield from (f"{n} as a range" for n in given & (GIVE_PART_OF_A_RANGE | GIVE_ARRAYS))


def _are_spelt(signs: list[Terms]) -> bool:
    """Whether each argument that is given is a text in quotes, or an array constant of them."""
    literals = [term for term in walk(sum(signs, ())) if not isinstance(term, Group | Operator)]
    return bool(literals) and all(map(text_in, literals))


def _has_emoji(circuit: Circuit) -> bool:
    model = circuit.model
    texts = [*circuit.symbols, *(model.constants[cell] for cell in circuit.constants)]
    texts += (model.formulas[cell] for cell in circuit.formulas)
    return any(ord(sign) > 0xFFFF for text in set(texts) for sign in str(text))
