"""Build-time checks for what XlsxWriter lets through, and a spreadsheet program trips over.

Array constants need no check: a formula tree cannot hold one.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from xlbuild.sheet.address import full_address
from xlbuild.sheet.dependencies import reading_faults
from xlbuild.sheet.formula import Constant, Expr, walk
from xlbuild.sheet.layout import Block, Book, LayoutError, Range, Sheet, Validation
from xlbuild.sheet.printer import first_formula
from xlbuild.sheet.threads import thread_faults

MAX_FORMULA, MAX_TEXT, MAX_TITLE, MAX_CELL = 8192, 255, 32, 32767
_NAME = re.compile(r"[A-Za-z_]\w*")
_LIKE_A_CELL = re.compile(r"[A-Z]{1,3}\d+|(R\d*)?(C\d*)?", re.IGNORECASE)


def audit(book: Book) -> None:
    faults = [*_name_faults(book), *(f for sheet in book.sheets for f in _sheet_faults(sheet))]
    faults += [*reading_faults(book), *thread_faults(book)]
    if faults:
        raise LayoutError("\n".join(faults))


def _name_faults(book: Book) -> Iterator[str]:
    names = Counter(str(cells.name).upper() for cells in book.named())
    for name, count in names.items():
        if count > 1:
            yield f"the name {name} is a duplicate"
        if _LIKE_A_CELL.fullmatch(name) or not _NAME.fullmatch(name):
            yield f"the name {name} looks like a cell or is no valid name"


def _sheet_faults(sheet: Sheet) -> Iterator[str]:
    for block in sheet.blocks:
        yield from (f"{full_address(block.range)}: {fault}" for fault in _block_faults(block))
    for cells, validation in sheet.validations:
        yield from (
            f"{full_address(cells)}: {fault}" for fault in _validation_faults(validation, cells)
        )
        yield from _completion_faults(cells)
    for rule in sheet.highlights:
        faults = _rule_faults(rule.condition, rule.range)
        yield from (f"{full_address(rule.range)}: {fault}" for fault in faults)
    for first, second in combinations((block.range for block in sheet.blocks), 2):
        if first.overlap(second):
            yield f"{full_address(first)} overlaps {full_address(second)}"


def _block_faults(block: Block) -> Iterator[str]:
    cells, places = block.range, len(block.range.columns())
    if len(block.values) > cells.height or any(len(row) > places for row in block.values):
        yield "more values than cells"
    if any(isinstance(v, str) and len(v) > MAX_CELL for row in block.values for v in row):
        yield f"a text over {MAX_CELL} characters"
    if block.formula is not None:
        yield from _formula_faults(block.formula, cells)
        if not cells.label or not block.why:
            yield "a formula needs a label and a reason"


def _formula_faults(formula: Expr, host: Range) -> Iterator[str]:
    if len(first_formula(formula, host)) > MAX_FORMULA:
        yield f"a formula over {MAX_FORMULA} characters"
    if any(
        isinstance(part, Constant) and len(str(part.value)) > MAX_TEXT for part in walk(formula)
    ):
        yield f"a string literal over {MAX_TEXT} characters"


def _rule_faults(formula: Expr, host: Range) -> Iterator[str]:
    yield from _formula_faults(formula, host)
    if any(isinstance(part, Range) and part.sheet is not host.sheet for part in walk(formula)):
        yield "a rule reads another sheet; give it a mirror cell"


def _validation_faults(validation: Validation, host: Range) -> Iterator[str]:
    title, message = validation.prompt or ("", "")
    if len(title) > MAX_TITLE:
        yield f"a title over {MAX_TITLE} characters"
    if max(len(message), len(validation.error)) > MAX_TEXT:
        yield f"a message over {MAX_TEXT} characters"
    if isinstance(validation.choices, Expr):
        yield from _rule_faults(validation.choices, host)
    elif validation.choices and len(",".join(map(str, validation.choices))) > MAX_TEXT:
        yield f"a validation list over {MAX_TEXT} characters"
    elif any(str(choice)[:1].isalpha() for choice in validation.choices or ()):
        yield "Excel would refuse these words in another letter case; use Mirrors.one_of"
    if validation.condition is not None:
        yield from _rule_faults(validation.condition, host)


def _completion_faults(inputs: Range) -> Iterator[str]:
    """AutoComplete turns a typed 7 into any longer text in its column that starts with 7."""
    for block in inputs.sheet.blocks:
        cells = block.range
        for row in () if block.is_input else block.values:
            for place, value in enumerate(row):
                is_in_line = inputs.left <= cells.left + place * cells.step <= inputs.right
                if is_in_line and isinstance(value, str) and re.match(r"\d.", value):
                    yield (
                        f"{full_address(cells)}: AutoComplete would offer {value!r} for a digit "
                        f"typed into {full_address(inputs)}; start it with a word"
                    )
