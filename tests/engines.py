"""The engines that tests run saved workbooks in. All of them ignore stored values.

Each is a `choose` argument for the functions of `xlbuild.verdicts`, which by default calculate only
the formulas in play. Those of `run_in` run the whole file, one edit at a time.
"""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

import formualizer
import openpyxl

from tests.support import model_of
from xlbuild.engine.choice import FAST, Chosen
from xlbuild.engine.fast.memo import plain
from xlbuild.engine.reading.cells import Area, around, flat, in_rows, is_error
from xlbuild.verdicts.judging import runner_for


class FormualizerFile:
    """The same interface as `xlbuild.engine.office.program.Office`."""

    def open(self, path):
        self.book = formualizer.Workbook.from_path(str(path))
        self.book.evaluate_all()

    def calculate(self, inputs, outputs, trials):
        results = []
        for trial in trials:
            for area, values in zip(inputs, trial, strict=True):
                entries = [None if value == "" else value for value in values]
                self.book.set_values_batch(*area[:3], in_rows(entries, area.width))
            self.book.evaluate_all()
            results.append([list(map(plain, flat(self._values(area)))) for area in outputs])
        return results

    def _values(self, area):
        return self.book.sheet(area.sheet).get_values(formualizer.RangeAddress(*area))


class FormulasFile:
    """The `formulas` package, which loads only the cells that the outputs need."""

    def open(self, path):
        self.path = path

    def calculate(self, inputs, outputs, trials):
        import formulas
        from schedula import EMPTY

        def key(area):
            return f"'[{self.path.name}]{area.sheet.upper()}'!{area.address()}"

        def keys(areas):
            return [key(cell.area) for area in areas for cell in area.cells()]

        def value(cell):
            item = cell.value[0, 0]
            return "" if item is EMPTY else plain(item.item() if hasattr(item, "item") else item)

        # It treats a cell that is empty on loading as empty for good, so the inputs get a value.
        book = openpyxl.load_workbook(self.path)
        for area in inputs:
            for sheet, row, column in area.cells():
                book[sheet].cell(row, column).value = 1
        with TemporaryDirectory() as folder:
            book.save(Path(folder) / self.path.name)
            model = formulas.ExcelModel()
            model.basedir = folder
            model.from_ranges(*keys(outputs), *keys(inputs)).finish(complete=False)
        function = model.compile(keys(inputs), keys(outputs))
        results = []
        for trial in trials:
            answer = function(*([[EMPTY]] if v == "" else v for values in trial for v in values))
            answers = map(value, answer if isinstance(answer, list) else [answer])
            results.append([[next(answers) for _ in area.cells()] for area in outputs])
        return results


@dataclass
class _Run:
    program: object
    circuit: object
    name = "a test engine"
    warnings = ()

    def start(self, in_turns):
        self.program.open(self.circuit.model.path)
        return self

    def calculate(self, trials):
        return self.program.calculate(self.circuit.inputs, self.circuit.outputs, trials)

    def accelerator(self, trials, results):
        return None

    def confirm(self, trials, results):
        return ""

    def close(self):
        """The program is shared by the whole session."""


def run_in(program):
    return lambda circuit: _Run(program, circuit)


class _Unwitnessed(Chosen):
    def confirm(self, trials, results):
        return ""


def fast_alone(circuit):
    """For many more games, where a witness would take longer to load than they take to play."""
    chosen = runner_for(circuit)
    assert chosen.name == FAST
    return _Unwitnessed(**vars(chosen))


class Window:
    """A workbook open in a program. Cells are defined names, or addresses on the first sheet."""

    def __init__(self, path, program=None):
        self.model, self.program = model_of(path), program or FormualizerFile()
        self.program.open(path)

    def _area(self, name):
        return self.model.area(name, self.model.sheets[0])

    def __setitem__(self, name, values):
        """One value, or the first cells row by row; the rest are cleared."""
        area = self._area(name)
        values = list(values) if isinstance(values, list | tuple) else [values]
        self.program.calculate([area], [], [[values + [""] * (area.size - len(values))]])

    def enter(self, entries):
        for name, values in entries.items():
            self[name] = values
        return self

    def __getitem__(self, name):
        [[values]] = self.program.calculate([], [self._area(name)], [[]])
        return values[0] if len(values) == 1 else values

    def results(self):
        """The value of every formula cell."""
        cells = list(self.model.formulas)
        areas = [
            Area(sheet, 1, 1, *around(own)[3:]) for sheet, own in groupby(cells, itemgetter(0))
        ]
        [grids] = self.program.calculate([], areas, [[]])
        found = {a.sheet: (a.width, values) for a, values in zip(areas, grids, strict=True)}
        return {c: found[c.sheet][1][(c.row - 1) * found[c.sheet][0] + c.column - 1] for c in cells}

    def errors(self):
        return {str(cell): value for cell, value in self.results().items() if is_error(value)}
