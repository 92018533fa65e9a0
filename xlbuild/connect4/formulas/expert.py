"""Expert's table as formulas: its move for Red in each round. The twin of `search/expert.py`.

A position is a text with a word for each column, from the bottom up. After 4453 it is

    ...... ...... Y..... RY.... R..... ...... ......

so a cell's neighbours are 1 sign away upwards, 7 across, 8 rising and 6 falling. The spaces keep a
line from running off one column and into the next.
"""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.rounds import Rounds, rounds
from xlbuild.connect4.rules import DIRECTIONS, HEIGHT, WIDTH
from xlbuild.connect4.search.expert import BOOK_MOVE, NO_PRIORITY, PRIORITIES, load_table
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr, Operand, chain
from xlbuild.sheet.functions import (
    AND,
    COUNTIF,
    IF,
    LEFT,
    LEN,
    MATCH,
    MID,
    MIN,
    NOT,
    OR,
    REPT,
    SUBSTITUTE,
    position,
)
from xlbuild.sheet.inputs import holds, place_in
from xlbuild.sheet.layout import Axis, Book, Range
from xlbuild.sheet.tables import CellOptions, Stack, Table, workings_sheet

STRIDE = HEIGHT + 1  # a column's word, and the space after it
MARGIN = 3 * (STRIDE + 1)  # as far back as a line can reach
WIN, BLOCK, NO_MOVE = -2, -1, 99  # ranks before and after every priority
SIGNS: CellOptions = {"style": style.WORDS.but(font=style.CODE.font, size=9), "pixels": 360}


def table_rows() -> list[tuple[str, str]]:
    """Each entry's position and picture, as the workbook holds them."""
    return [
        (" ".join(word.ljust(HEIGHT, NO_PRIORITY) for word in board), " ".join(entry.picture))
        for board, entry in load_table().items()
    ]


class TableMoves:
    """`move` is the table's column in each round, or 0. Call `follow` after `Rounds.play`."""

    def __init__(self, book: Book, game: Rounds, is_wanted: Expr) -> None:
        sheet = workings_sheet(book, "Expert", "Finds Red's move in Expert's table.")
        self.game, self.stack = game, Stack(sheet, "Red's turn in each round", rounds)
        self._list_entries(book)
        board, mirror_image = self._spell_position()
        self._look_up(board, mirror_image, is_wanted)
        place = self.stack.calc(
            "Landing place",
            STRIDE * (grid.columns - 1) + LEN(self.pieces) + 1,
            why="Which sign of the position, or of a picture, is this column's playable cell.",
            along=grid.columns,
        )
        self._choose(self._neighbours(board, place), place)

    def _list_entries(self, book: Book) -> None:
        summary = "Expert's table: positions, each with a book move (*) or a diagram."
        sheet, rows = workings_sheet(book, "Table", summary), table_rows()
        title = "A word for each column, from the bottom up. R is Red and Y is Yellow"
        table = Table(sheet, title, Axis.counting("Table entry", len(rows)))
        self.positions = table.add("Position", **SIGNS).write(*(board for board, _ in rows))
        self.pictures = table.add("Picture", **SIGNS).write(*(picture for _, picture in rows))
        self.positions.part(across=Axis.counting("Part", 2), name="ExpertTable").publish()

    def _spell_position(self) -> tuple[Range, Range]:
        stack = self.stack
        self.pieces = stack.add("Pieces in each column", grid.columns, **SIGNS)
        words = stack.calc(
            "Word for each column",
            LEFT(self.pieces & NO_PRIORITY * HEIGHT, HEIGHT),
            why="The pieces, then a dot for each empty cell.",
            along=grid.columns,
            **SIGNS,
        ).rows()
        return (
            stack.calc("Position", _spaced(*words), "The board as the table spells it.", **SIGNS),
            stack.calc(
                "Mirror image",
                _spaced(*reversed(words)),
                why="The same from right to left. The table holds only one of the two.",
                **SIGNS,
            ),
        )

    def _look_up(self, board: Range, mirror_image: Range, is_wanted: Expr) -> None:
        stack = self.stack
        last_round = max(len("".join(entry)) for entry in load_table()) // 2 + 1
        found = stack.calc(
            "Entry met",
            IF(
                AND(is_wanted, rounds <= last_round, LEN(self.game.before) == 2 * rounds - 2),
                position(board, self.positions, position(mirror_image, self.positions)),
                0,
            ),
            why="The table's entry for the position or else its mirror image; 0 if there is none. "
            "Looked for only at Expert, once the round has begun, and as late as the table goes.",
        )
        picture = stack.calc(
            "Its picture",
            IF(found == 0, "", self.pictures.pick(found)),
            why="The entry's book move or diagram, as the table has it.",
            **SIGNS,
        )
        words = (MID(picture, STRIDE * column + 1, HEIGHT) for column in reversed(range(WIDTH)))
        self.met = stack.calc(
            "Facing the same way as the board",
            IF(found == 0, "", IF(self.positions.pick(found) == board, picture, _spaced(*words))),
            why="If it was the mirror image that matched, the picture's columns are reversed.",
            **SIGNS,
        )
        self.in_force = stack.add("Picture in force", **SIGNS)

    def _neighbours(self, board: Range, place: Range) -> Range:
        stack = self.stack
        padded = stack.calc(
            "Position after a margin",
            REPT(" ", MARGIN) & board,
            why=f"{MARGIN} spaces go first, so that a line may reach past the board's left edge.",
            **SIGNS,
        )
        lines = []
        for direction, (right, up) in DIRECTIONS.items():
            offsets = (MARGIN + step * (right * STRIDE + up) for step in (-3, -2, -1, 1, 2, 3))
            signs = chain("&", (MID(padded, place + offset, 1) for offset in offsets))
            why = "The three cells on each side of the playable cell, in this direction."
            label = f"Neighbours: {direction.lower()}"
            lines.append(stack.calc(label, signs, why, grid.columns, **SIGNS))
        return stack.calc(
            "All neighbours",
            _spaced(*lines),
            why="Three of a colour side by side here make four with the playable cell.",
            along=grid.columns,
            **SIGNS,
        )

    def _choose(self, neighbours: Range, place: Range) -> None:
        stack, columns = self.stack, grid.columns
        priority = stack.calc(
            "Priority",
            place_in(SUBSTITUTE(MID(self.in_force, place, 1), BOOK_MOVE, "1"), PRIORITIES),
            why="The picture's number for the playable cell, or 0. A book move counts as 1.",
            along=columns,
        )
        is_alone = AND(priority > 0, COUNTIF(grid.every_column(priority), priority) == 1)
        wanted = stack.calc(
            "Priority, if no other column shares it",
            IF(is_alone, priority, NO_MOVE),
            why=f"Equal priorities cancel each other. {NO_MOVE} means none.",
            along=columns,
        )
        rank = stack.calc(
            "Rank",
            IF(
                OR(self.in_force == "", LEN(self.pieces) >= HEIGHT),
                NO_MOVE,
                IF(holds(neighbours, "RRR"), WIN, IF(holds(neighbours, "YYY"), BLOCK, wanted)),
            ),
            why=f"The lowest is played: a win ({WIN}), else a block ({BLOCK}), else by priority.",
            along=columns,
        )
        self.best = stack.calc("Best rank", MIN(rank), why="The lowest of the seven.")
        self.move = stack.calc(
            "The table's move",
            IF(self.best == NO_MOVE, 0, MATCH(self.best, rank, 0)),
            why="The first column with that rank, or 0 if the game is off the table.",
        )

    def follow(self) -> None:
        """Carry the pieces and the picture in force from each round into the next."""
        game, column = self.game, grid.columns & ""
        self.pieces.calc(
            IF(
                rounds == 1,
                "",
                self.pieces.before
                & IF(game.red.before == column, "R", "")
                & IF(game.yellow.before == column, "Y", ""),
            ),
            why="Adds the last round's two pieces to their columns.",
        )
        self.kept = self.stack.calc(
            "Picture kept",
            IF(game.red == self.move & "", self.in_force, ""),
            why="The picture stays in force only if Red played the table's move.",
            **SIGNS,
        )
        self.in_force.calc(
            IF(OR(rounds == 1, self.met != ""), self.met, self.kept.before),
            why="That of an entry just met, or else the one kept from the last round.",
        )

    def diagram(self, round_number: Range) -> Expr:
        """The picture in force, if one of its priorities decides the round's move."""
        best, picture = (own.pick(column=round_number) for own in (self.best, self.in_force))
        return IF(AND(best > 0, best < NO_MOVE, NOT(holds(picture, BOOK_MOVE))), picture, "")


def _spaced(*words: Operand) -> Expr:
    return chain("&", [part for word in words for part in (" ", word)][1:])
