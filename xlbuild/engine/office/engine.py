"""LibreOffice as an engine: the judge of .ods files, and a second opinion on others."""

from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula

from xlbuild.engine.formulon.rewriting import (
    UNREPEATABLE,
    constants_to_load,
    formulas_to_load,
    with_plain_references,
)
from xlbuild.engine.office.program import Office, open_opendocument, shared_office
from xlbuild.engine.reading.arrays import Intersector
from xlbuild.engine.reading.cells import Area, Cell, ErrorValue, Trial
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.refusals import (
    CIRCULAR,
    NO_VERDICT,
    CannotJudge,
    changes_by_itself,
    reaches_outside,
    refuse_errors,
)
from xlbuild.engine.reading.syntax import Group, terms, walk, written
from xlbuild.files.archive import is_opendocument

REASONS = NO_VERDICT | {
    **{f"Err:{code}": CIRCULAR for code in (522, 523)},
    **{f"Err:{code}": "LibreOffice cannot read a formula behind it" for code in range(507, 513)},
}


class OfficeEngine:
    """Runs a circuit at its own addresses, in a copy with no macros, links or stored values."""

    def __init__(self, circuit: Circuit, cycle: Sequence[Cell] = ()) -> None:
        self.circuit, self.cycle = circuit, cycle

    def calculate(self, trials: Sequence[Trial]) -> list[Trial]:
        # The first trial goes ahead, to refuse at once. IFERROR may hide a cycle from the outputs.
        watched = [*self.circuit.outputs, *(cell.area for cell in self.cycle)]
        refuse_errors(watched, self.show(trials[:1], watched), REASONS)
        results = self.show(trials, self.circuit.outputs)
        refuse_errors(self.circuit.outputs, results, REASONS)
        return results

    def show(self, trials: Sequence[Trial], areas: Sequence[Area]) -> list[Trial]:
        """What any areas hold for each trial, errors of every kind included."""
        office = shared_office()
        if office.user is not self:
            self._open(office)
        return office.calculate(self.circuit.inputs, areas, trials)

    def _open(self, office: Office) -> None:
        circuit = self.circuit
        if is_opendocument(circuit.model.path):
            open_opendocument(circuit.model.path)
            self._clear_dealing(office)
        else:
            self._open_copy(office)
        office.user = self

    def _clear_dealing(self, office: Office) -> None:
        circuit = self.circuit
        dealing = [a for cell, a in circuit.model.arrays.items() if cell in circuit.input_cells]
        unfit = [cell.area for cell, text in formulas_to_load(circuit) if text == UNREPEATABLE]
        values = [*([""] * area.size for area in dealing), *([UNREPEATABLE[1:]] for _ in unfit)]
        office.calculate([*dealing, *unfit], [], [values])

    def _open_copy(self, office: Office) -> None:
        book, functions = self._copy(), self._functions()
        # IFERROR can hide a function that this LibreOffice lacks, so each is called in the open.
        probes = book.create_sheet()
        for call in functions:
            probes.append([f"={call.opening}1)"])
        office.close_workbook()
        copy = office.folder() / "copy.xlsx"
        book.save(copy)
        office.open(copy, self.circuit.model.path)
        area = Area(probes.title, 1, 1, len(functions) + 1, 1)
        [[answers]] = office.calculate([], [area], [[]])
        for (call, cell), answer in zip(functions.items(), answers, strict=False):
            if answer in ("#NAME?", "#MACRO?"):
                name = "for spills" if call.name in ("ANCHORARRAY", "SINGLE") else call.name
                raise CannotJudge(cell, f"this LibreOffice has no function {name}")

    def _functions(self) -> dict[Group, Cell]:
        """Each function as the file spells it, with a cell that calls it."""
        texts = {
            text: cell
            for cell, reading in self.circuit.readings.items()
            for text in (reading.formula.pattern, *(f"={d}" for d in reading.definitions))
        }
        called = self.circuit.functions() | {"ANCHORARRAY", "SINGLE"}
        return {
            Group(term.opening, ()): cell
            for text, cell in texts.items()
            for term in walk(terms(text) or ())
            if isinstance(term, Group) and term.name in called
        }

    def _copy(self) -> Workbook:
        circuit, model = self.circuit, self.circuit.model
        book = Workbook()
        book.remove(book.worksheets[0])
        sheets = {name: book.create_sheet(name) for name in model.sheets}
        for (scope, name), meaning in model.names.items():
            is_unfit = reaches_outside(meaning) or changes_by_itself(meaning)
            home = Cell(scope or model.sheets[0], 1, 1)
            plain = with_plain_references(
                circuit, home, UNREPEATABLE if is_unfit else f"={meaning}"
            )
            typed = model.spellings[scope, name]
            owner = sheets[scope] if scope else book
            owner.defined_names[typed] = DefinedName(typed, attr_text=written(plain or ["#NAME?"]))
        for cell in constants_to_load(circuit):
            value, place = model.constants[cell], sheets[cell.sheet].cell(cell.row, cell.column)
            place.value = ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value
            if isinstance(value, str) and not isinstance(value, ErrorValue):
                place.data_type = "s"
        for cell, formula in formulas_to_load(circuit):
            sheets[cell.sheet].cell(cell.row, cell.column).value = self._formula(cell, formula)
        return book

    def _formula(self, cell: Cell, formula: str) -> str | ArrayFormula:
        model = self.circuit.model
        plain = with_plain_references(self.circuit, cell, formula) or ("#NAME?",)
        text = f"={written(plain)}"
        if cell in model.arrays:
            return ArrayFormula(model.arrays[cell].address(), text)
        # Excel calculates with all of an array constant or a name, and LibreOffice only so.
        reading = self.circuit.readings.get(cell)
        needs_array = "{" in text or bool(reading and reading.definitions)
        if needs_array and not Intersector(model, cell, plain).reasons:
            return ArrayFormula(cell.area.address(), text)
        return text

    def close(self) -> None:
        """LibreOffice is kept for the next workbook."""
