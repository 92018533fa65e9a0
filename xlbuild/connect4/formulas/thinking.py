"""The opponent as formulas, one column for each position. The twin of `opponent.py`."""

from xlbuild.connect4.formulas import grid
from xlbuild.connect4.formulas.line_keys import LineKeys
from xlbuild.connect4.formulas.referee import pieces_in, place_pieces
from xlbuild.connect4.formulas.settings import EXPERT
from xlbuild.connect4.formulas.tallies import WIDE, LineKinds, Tallies
from xlbuild.connect4.formulas.threats import Threats
from xlbuild.connect4.formulas.weights import MEANINGS, Weights, features
from xlbuild.connect4.rules import HEIGHT, WIDTH
from xlbuild.connect4.search.features import CENTRE, FEATURES, STRATEGY, TACTICS
from xlbuild.connect4.search.opponent import DICE_PRIME, DICE_STEPS, SPARE_MOVE
from xlbuild.sheet import style
from xlbuild.sheet.formula import Expr, chain
from xlbuild.sheet.functions import ABS, IF, INT, LEN, MATCH, MAX, MIN, MOD, flag
from xlbuild.sheet.layout import Axis, Book, Range
from xlbuild.sheet.tables import Case, Stack, Steps, workings_sheet

FULL_COLUMN = -1_000_000  # below any open column's rank


class Thinking:
    """Give `digits`, `level` and `game` their formulas, and `choice` is the column to play."""

    def __init__(self, book: Book, positions: Axis) -> None:
        choosing = workings_sheet(book, "Choice", "Scores each open column, and picks the best.")
        self.weights = Weights(workings_sheet(book, "Weights", "What each level cares about."))
        kinds = LineKinds(workings_sheet(book, "Kinds", "The kinds of line that are counted."))
        lines = workings_sheet(book, "Lines", "What each cell and line of four holds.")
        threats = workings_sheet(book, "Threats", "Finds double threats.")

        self.stack = Stack(choosing, "The positions", positions)
        self._read_position()
        stack = Stack(lines, "Cells and lines", positions, WIDE)
        pieces = place_pieces(stack, self.digits)
        self.tallies = Tallies(stack, kinds, pieces, self.length, self.row)
        keys = LineKeys(threats, positions, pieces, self.length)
        self.threats = Threats(threats, positions, keys, self.tallies, self.row)
        formulas = self._features()
        self.features = {
            name: self.stack.calc(name, formulas[name], meaning, grid.columns)
            for name, meaning in MEANINGS.items()
        }
        self.choice = self._choose(self._score(), self._dice(self.game))

    def _read_position(self) -> None:
        stack = self.stack
        self.digits = stack.add("Moves so far", style=style.WORDS)
        self.level, self.game = stack.add("Level"), stack.add("Game number")
        self.length = stack.calc(
            "Length", LEN(self.digits), why="The number of pieces: even when Red is to move."
        )
        self.row = stack.calc(
            "Landing row",
            pieces_in(self.digits, grid.columns) + 1,
            why="The row where a piece in this column would land.",
            along=grid.columns,
        )

    def _features(self) -> dict[str, Expr]:
        threats, here, above = self.threats, self.tallies.here, self.tallies.above
        counted = ("Good threes", "Their twos", "My ones", "Their ones", "Good ones", "Slow ones")
        wastes = above("My threes") > 0
        return {
            "Wins": flag(here("My threes") > 0),
            "Blocks": flag(here("Their threes") > 0),
            "Gives a win": flag(above("Their threes") > 0),
            "Double threat": flag(threats.by_me > 1),
            "Stops double": threats.stops_doubles(),
            "Forces": flag(threats.by_me == 1),
            "Their double": flag(threats.by_them > 1),
            **{kind: here(kind) for kind in counted},
            "Open lines": here("Open to me") + here("Open to them"),
            "Off centre": ABS(grid.columns - CENTRE),
            "Twos above": above("Their twos"),
            "Wastes": flag(wastes),
            "Wastes good": IF(wastes, 1 - MOD(self.row + self.length, 2), 0),
        }

    def _score(self) -> Expr:
        stack, columns = self.stack, grid.columns
        weight = stack.calc(
            "Weight at this level",
            self.weights.all.pick(column=self.level),
            why="Each feature's weight, from the Weights sheet.",
            along=features,
        )
        terms = {
            name: own * cells
            for own, (name, cells) in zip(weight.rows(), self.features.items(), strict=True)
        }
        tactics = stack.calc(
            "Tactics",
            chain("+", [terms[feature.name] for feature in TACTICS]),
            why="The first five features times their weights. Each weighs more than all later "
            "ones together, so it always decides.",
            along=columns,
        )
        strategy = stack.calc(
            "Strategy",
            chain("+", [terms[feature.name] for feature in STRATEGY]),
            why="The other features times their weights, which are small.",
            along=columns,
        )
        return tactics + strategy

    def _dice(self, game: Range) -> Range:
        per_game, per_move = DICE_STEPS
        seed = self.stack.calc(
            "Seed",
            MOD(per_game * game + per_move * (self.length + 1), DICE_PRIME),
            why="Mixes the game number with the move number, by way of three primes.",
        )
        return self.stack.calc(
            "Dice",
            MOD(seed * seed, DICE_PRIME),
            why="A number that looks random. The square makes neighbouring games differ.",
        )

    def _choose(self, score: Expr, dice: Range) -> Range:
        stack, columns, limits = self.stack, grid.columns, self.weights.luck
        limit = stack.calc(
            "Luck's limit",
            IF(self.level == EXPERT, limits.pick(MIN(INT(self.length / 2) + 1, limits.height)), 0),
            why="Only Expert has luck, and most of it in the first rounds.",
        )
        throw = dice + DICE_STEPS[1] * columns
        luck = stack.calc(
            "Luck",
            IF(limit == 0, 0, MOD(MOD(throw * throw, DICE_PRIME), limit)),
            why="A throw of the dice for each column, so that no one line of moves keeps winning.",
            along=columns,
        )
        tie_break = MOD((1 + MOD(dice, WIDTH - 1)) * columns + dice, WIDTH)
        rank = stack.calc(
            "Rank",
            IF(self.row > HEIGHT, FULL_COLUMN, WIDTH * (score + luck) + tie_break),
            why="Seven times the score, plus a shuffle of 0 to 6 that only breaks ties.",
            along=columns,
        )
        return stack.calc("Choice", MATCH(MAX(rank), rank, 0), why="The column of the best rank.")

    def last_reason(self, steps: Steps, column: Range) -> Range:
        """What a column achieves in the last position: the first reason that applies."""
        cases = [
            Case(f.name, self.features[f.name].column(-1).pick(column) > 0, f.reason, f.meaning)
            for f in FEATURES
            if f.reason
        ]
        return steps.first_that_applies(cases, SPARE_MOVE)
