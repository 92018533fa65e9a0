"""The opponent's weights, and Expert's luck, as tables."""

from xlbuild.connect4.search.features import FEATURES, LEVELS
from xlbuild.connect4.search.opponent import LUCK
from xlbuild.sheet import style
from xlbuild.sheet.layout import Axis, Sheet
from xlbuild.sheet.tables import Table

MEANINGS = {feature.name: feature.meaning for feature in FEATURES}

features = Axis("Feature", list(MEANINGS))
levels = Axis("Level", LEVELS)


class Weights:
    def __init__(self, sheet: Sheet) -> None:
        table = Table(sheet, "The features of a move", features)
        self.all = table.given("Weight", levels).fill(
            [[feature.weight(level) for level in LEVELS] for feature in FEATURES]
        )
        table.add("What it counts", style=style.WORDS, wide=9).write(*MEANINGS.values())

        title = "Expert's luck: it adds less than this to each score. The last row holds from then"
        luck = Table(sheet, title, Axis.counting("Round", len(LUCK)))
        self.luck = luck.given("Limit").write(*LUCK)
