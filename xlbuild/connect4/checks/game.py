"""What `check` tries on the `connect4` workbook."""

from collections.abc import Iterator
from itertools import product

from xlbuild.connect4.checks.live_games import PlayedGame, against_sheet, by_the_table
from xlbuild.connect4.checks.parts import has_expert, has_review
from xlbuild.connect4.checks.sessions import sitting
from xlbuild.connect4.formulas.expert import table_rows
from xlbuild.connect4.tasks.sample_games import line_wins
from xlbuild.engine.reading.model import Model
from xlbuild.verdicts.findings import Effort, Finding
from xlbuild.verdicts.scenarios import check_table, check_together

SIDES = ("Red", "Yellow")
SEEDS, MORE_SEEDS = 6, 40  # games for each level and side
EXPERT_SEEDS, MORE_EXPERT_SEEDS = 4, 20
SITTINGS, MORE_SITTINGS = 24, 60


def recognises(model: Model) -> bool:
    """By either of two pairs of names, so that the loss of one is reported as that."""
    return model.has("Opponent", "ShowHint") or model.has("Opening", "ShowNumbers")


def check(model: Model, effort: Effort) -> Iterator[Finding]:
    seeds = range(MORE_SEEDS if effort.more_games else SEEDS)
    levels = product(SIDES, ("Easy", "Normal", "Hard"), seeds)
    wins = line_wins(step=1 if effort.more_games else 3)
    games = {
        "Against the sheet": [against_sheet(*settings) for settings in levels],
        "Two players": [PlayedGame("Nobody", "Easy", 1, "", played) for played in wins],
    }
    tables = []
    if has_expert(model):
        tables.append(compare_table(model))
        games["Expert"] = expert_games(MORE_EXPERT_SEEDS if effort.more_games else EXPERT_SEEDS)
    reviewed = has_review(model)
    scenarios = {
        subject: [game.scenario(reviewed) for game in own] for subject, own in games.items()
    }
    if reviewed:
        sittings = map(sitting, range(MORE_SITTINGS if effort.more_games else SITTINGS))
        scenarios["New games, undos and slips"] = [own.scenario() for own in sittings]
    yield from check_together(model, scenarios)
    yield from tables


def expert_games(count: int) -> list[PlayedGame]:
    """So many of each kind: on and off the table, with the sheet on either side or neither."""
    return [
        *(against_sheet(side, "Expert", seed) for side in SIDES for seed in range(count)),
        *(by_the_table(side, seed) for side in (*SIDES, "Nobody") for seed in range(count)),
    ]


def compare_table(model: Model) -> Finding:
    """Sample games meet few entries, so all are compared with the table that is proved."""
    return check_table(model, "Expert's table", model.named("ExpertTable"), table_rows())
