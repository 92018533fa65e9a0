"""A mark for each move of a game, and a remark on any one. The twin of `search/review.py`."""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.outlook import Outlook, WinsAt
from xlbuild.connect4.formulas.referee import pieces_in, side_of
from xlbuild.connect4.formulas.winning_cells import winning_from
from xlbuild.connect4.rules import HEIGHT, SIZE
from xlbuild.connect4.search.review import GAVE_A_WIN, MISSED_WIN, TRAP
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr
from xlbuild.sheet.functions import AND, IF, LEFT, LEN, MATCH, MID, MIN, MOD, OR, VALUE
from xlbuild.sheet.layout import Axis, Range, Sheet
from xlbuild.sheet.tables import Case, Steps, Table

moves = Axis.counting("Move", SIZE)


class Review:
    """`digits` are the legal moves of a game, or nothing for no review."""

    def __init__(self, sheet: Sheet, digits: Range) -> None:
        self.sheet, self.digits = sheet, digits
        self.winning_from = winning_from(sheet, digits)
        self.length = Steps(sheet, "The game").calc("Pieces", LEN(digits), "How many moves it has.")
        self.table = table = Table(sheet, "Before each move", moves)
        self.row = table.calc(
            "Landing row",
            IF(
                moves > self.length + 1,
                HEIGHT + 1,
                pieces_in(LEFT(digits, moves - 1), grid.columns) + 1,
            ),
            why="Where a piece in this column would land. After the game, every column is full.",
            along=grid.columns,
        )
        self.outlook = Outlook(
            table, self.row, self._wins_at("Red", "Yellow"), self._wins_at("Yellow", "Red")
        )
        self.marks = self._mark()

    def _wins_at(self, on_odd_moves: str, on_even_moves: str) -> WinsAt:
        odd, even = self.winning_from[on_odd_moves], self.winning_from[on_even_moves]
        return lambda row: IF(MOD(moves, 2) == 1, odd.pick(row), even.pick(row)) < moves

    def _mark(self) -> Range:
        table, outlook = self.table, self.outlook
        self.column = column = table.calc(
            "Column played",
            IF(moves > self.length, 0, VALUE(MID(self.digits, moves, 1))),
            why="0 after the last move.",
        )
        self.won = table.calc(
            "Won", IF(column == 0, 0, outlook.wins.pick(column=column)), "1 if the move won."
        )
        gave = AND(outlook.safe.pick(column=column) == 0, outlook.ways_out > 0)
        traps = AND(moves < SIZE, outlook.trapped.pick(MIN(moves + 1, SIZE)) == 1)
        mark = IF(outlook.ways_to_win > 0, MISSED_WIN, IF(gave, GAVE_A_WIN, IF(traps, TRAP, "")))
        return table.calc(
            "Mark",
            IF(OR(column == 0, self.won == 1), "", mark),
            why="The first that holds: another column would have won; this column is not safe, "
            "though another is; the other side is now trapped. A winning move has no mark.",
            name="Review",
            style=style.WORDS,
            pixels=90,
        )

    def remark(self, move: Expr) -> Range:
        """A sentence on one move, if it has a mark."""
        steps, outlook = Steps(self.sheet, "The move on show: the first that applies"), self.outlook
        number = steps.calc("Move", MIN(move, self.length), "Its number; 0 for none.")
        mark = steps.text("Its mark", IF(number == 0, "", self.marks.pick(number)), "From above.")

        def first(label: str, columns: Range) -> Expr:
            then = steps.calc(
                label,
                IF(number == 0, 0, columns.pick(number)),
                why="That move's row of the table above.",
                along=grid.columns,
            )
            return MATCH(1, then, 0)

        wins, safe = first("Wins", outlook.wins), first("Safe", outlook.safe)
        who, other = side_of(number), side_of(number + 1)
        cases = [
            Case(
                MISSED_WIN,
                mark == MISSED_WIN,
                who & " missed a win in column " & wins & ".",
                "Names the first column that would have won.",
            ),
            Case(
                GAVE_A_WIN,
                mark == GAVE_A_WIN,
                who & " gave the other side a win. Column " & safe & " would not have.",
                "Names the first column that was safe.",
            ),
            Case(
                TRAP,
                mark == TRAP,
                who & " set a trap: no column saves " & other & ".",
                "Every reply lets the mover win.",
            ),
        ]
        return steps.first_that_applies(cases, "")
