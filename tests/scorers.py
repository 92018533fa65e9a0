"""Right scorers of different methods, every single slip in them, and a way to try any scorer."""

from tests.entries import BLACKS, scorer, whites
from xlbuild.mastermind.tasks.scoring import experiment_on
from xlbuild.verdicts.judging import judge, runner_for
from xlbuild.verdicts.slips import other_edits


def check_pairs(model, scorer, pairs, choose=runner_for):
    """The finding on these pairs and no others."""
    [finding] = judge(experiment_on(model, scorer, pairs, []), choose)
    return finding


def _helpers():
    cells = {"B7": [1, 2, 3, 4, 5, 6], "B5": "=SUM(B10:G10)-B4"}
    for c in "BCDEFG":
        cells |= {f"{c}8": f"=COUNTIF($B$1:$E$1,{c}7)", f"{c}9": f"=COUNTIF($B$2:$E$2,{c}7)"}
        cells[f"{c}10"] = f"=MIN({c}8,{c}9)"
    return cells


def _running_counts():
    cells = {"B4": "=(B1=B2)+(C1=C2)+(D1=D2)+(E1=E2)", "B5": "=SUM(B7:E7)-B4"}
    return cells | {
        f"{c}7": f"=IF(COUNTIF($B$2:{c}2,{c}2)<=COUNTIF($B$1:$E$1,{c}2),1,0)" for c in "BCDE"
    }


def _thresholds():
    cells = {"B7": [1, 2, 3, 4, 5, 6], "B5": "=SUM(B10:G13)-B4"}
    for c in "BCDEFG":
        for row in 1, 2:
            cells[f"{c}{7 + row}"] = "=" + "+".join(f"(${p}${row}={c}$7)" for p in "BCDE")
        cells |= {f"{c}{9 + n}": f"=({c}$8>={n})*({c}$9>={n})" for n in (1, 2, 3, 4)}
    return cells


METHODS = {
    "one formula": scorer(B4=BLACKS, B5=whites()),
    "helpers": scorer(**_helpers()),
    "running counts": scorer(**_running_counts()),
    "no functions": scorer(**_thresholds()),
}


def slips(cells):
    """Each cell's address, with each formula that one slip would make of its own."""
    formulas = {at: text for at, text in cells.items() if str(text).startswith("=")}
    return [
        (at, slip) for at, text in formulas.items() for slip in dict.fromkeys(other_edits(text))
    ]
