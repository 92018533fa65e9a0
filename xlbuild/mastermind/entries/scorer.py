"""Judges someone else's scorer, in the colours and the notation that it uses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlbuild.engine.reading.cells import Area, flat
from xlbuild.engine.reading.circuit import Circuit
from xlbuild.engine.reading.formulas import reads
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.refusals import changes_by_itself
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.palette import (
    MAX_CELLS,
    Palette,
    choose_palette,
    peg_cells,
    read_code_range,
    spelling_of,
)
from xlbuild.mastermind.entries.turns import SIDES, Turn, outputs_of, whole_board
from xlbuild.mastermind.rules import COLOURS, score
from xlbuild.mastermind.tasks.board import Board, is_switched_off, try_board
from xlbuild.mastermind.tasks.notation import Samples, counts, score_notation, taken_for, with_words
from xlbuild.mastermind.tasks.pairs import probe_pairs
from xlbuild.mastermind.tasks.scorer import Scorer
from xlbuild.mastermind.tasks.scoring import Log
from xlbuild.verdicts.attempts import Attempt, Request
from xlbuild.verdicts.findings import Finding, Flags
from xlbuild.verdicts.flags import (
    CHECK_THE_RANGE,
    areas_of,
    as_ranges,
    require_apart,
    require_formulas,
    visible,
)
from xlbuild.verdicts.judging import probe
from xlbuild.verdicts.labels import LEFT, UP, Survey
from xlbuild.verdicts.wording import shown

TASK = "scorer"
TYPED_TURNS = 40  # whose pegs are looked at, to tell the colours


def flagged(model: Model, flags: Flags, request: Request) -> Attempt:
    """The one turn that the flags name."""

    def judge(model: Model) -> Finding:
        turn = areas_of(model, flags)
        _require_sound_ranges(model, turn, request)
        finding = judge_turns(model, [turn], request)
        return finding.remarking(*_others_not_tried(model, turn))

    return Attempt(TASK, flags, judge)


def attempt_at(model: Model, turns: Sequence[Turn], request: Request, doubt: str = "") -> Attempt:
    first = dict(turns[0])
    if "blacks" in first and "whites" in first:
        first.pop("score", None)  # The flags take one or the other.
    return Attempt(TASK, as_ranges(model, first), lambda m: judge_turns(m, turns, request), doubt)


def _require_sound_ranges(model: Model, turn: Turn, request: Request) -> None:
    scorer = spelt_scorer(model, [turn], request)[0]
    for flag in turn.keys() - set(SIDES):
        area, is_score = turn[flag], flag == "score"
        if area.size > MAX_CELLS or (len(visible(model, area)) != 1 and not is_score):
            holds = "one cell or a row of key cells" if is_score else "one cell that holds a count"
            raise InputError(f"--{flag} must be {holds}, not {area}")
        require_formulas(model, flag, area)
    require_apart(turn)
    for flag in SIDES:
        if not scorer.circuit(model).reads(turn[flag]):
            raise InputError(f"neither score depends on --{flag} {turn[flag]}; {CHECK_THE_RANGE}")


def _others_not_tried(model: Model, turn: Turn) -> Iterator[str]:
    try:
        others = len(whole_board(Survey(model), turn)) - 1
    except InputError:
        return
    if others:
        name = "row" if turn["guess"].height == 1 else "column"
        yield (
            f"The flags name one {name} of a board, so the other {name}s were not tried. "
            "With no flags, they all are."
        )


def judge_turns(model: Model, turns: Sequence[Turn], request: Request) -> Finding:
    """A scorer that is right in other colours than those assumed plays another game, and passes."""
    first, palette = spelt_scorer(model, turns, request)
    for rival in palette.rivals if not _passes_probes(model, first) else ():
        other = spelt_scorer(model, turns, request, rival)[0]
        if _passes_probes(model, other) and _knows_no_more(model, turns, request, rival, palette):
            return _judge(model, turns, other, request, []).reserving(rival.remark)
    log: Log = []
    finding = _judge(model, turns, first, request, log)
    if not finding.wrong:
        return finding
    if doubt := _pegs_left_out(first.circuit(model), turns[0]):
        return finding.withheld(doubt)
    right_up_to = min(max(*one.code, *one.guess) for one in log if one.is_wrong) - 1
    if right_up_to >= palette.known:
        raise InputError(palette.advice)
    if palette.fewest and right_up_to == COLOURS >= palette.fewest:
        return finding.withheld(
            f"it is right on the colours 1 to {COLOURS}, but a guess has a higher one; say how "
            "many it is meant for with --colours"
        )
    assert first.spellings
    if first.spellings[0].symbols != first.spellings[1].symbols:
        note = "one of the code and the guess holds its digits as text"
        return replace(finding, warnings=[*finding.warnings, note])
    return finding


def _knows_no_more(
    model: Model, turns: Sequence[Turn], request: Request, rival: Palette, usual: Palette
) -> bool:
    """A scorer that also counts some further colour is no smaller game. It has left one out."""
    further = [colour for colour in usual.symbols if colour not in rival.symbols]
    wider = (Palette((*rival.symbols, colour), rival.known + 1) for colour in further)
    return len(rival.symbols) >= len(usual.symbols) or not any(
        _passes_probes(model, spelt_scorer(model, turns, request, own)[0]) for own in wider
    )


def _judge(
    model: Model, turns: Sequence[Turn], first: Scorer, request: Request, log: Log
) -> Finding:
    first = legible_scorer(model, first)
    scorers = [_placed(first, turn) for turn in turns]
    if len(turns) > 1 and turns[0]["code"] == turns[1]["code"]:
        scorers = [_after_its_earlier_turns(model, own, scorers) for own in scorers]
    finding = try_board(Board(model, scorers), request.effort, log)
    extras = () if finding.wrong else _extra_challenges(first.circuit(model))
    return finding.remarking(*filter(None, [first.keys and taken_for(first.key_notation)]), *extras)


def _placed(scorer: Scorer, turn: Turn) -> Scorer:
    """A merged cell shows its value in its first."""
    blacks, whites = (turn[f].first.area if f in turn else None for f in ("blacks", "whites"))
    code, guess, keys = turn["code"], turn["guess"], turn.get("score")
    return replace(
        scorer, code=code, guess=guess, blacks=blacks, whites=whites, keys=keys, earlier=()
    )


def _after_its_earlier_turns(model: Model, scorer: Scorer, board: Sequence[Scorer]) -> Scorer:
    others = [turn.guess for turn in board if turn.guess != scorer.guess]
    read = Circuit(model, [scorer.code, scorer.guess, *others], scorer.outputs).inputs_read
    return replace(scorer, earlier=[area for area in others if not read.isdisjoint(area.cells())])


def spelt_scorer(
    model: Model, turns: Sequence[Turn], request: Request, palette: Palette | None = None
) -> tuple[Scorer, Palette]:
    """The first turn, as a scorer that types pegs as the workbook does."""
    turn = turns[0]
    code, guess = (read_code_range(model, flag, turn[flag]) for flag in SIDES)
    later = dict.fromkeys(other[flag] for other in turns[1:TYPED_TURNS] for flag in SIDES)
    typed = [read_code_range(model, "guess", a) for a in later if a.first in model.constants]
    guess = guess if guess.held else next((own for own in typed if own.slots == guess.slots), guess)
    circuit = Circuit(model, [turn["code"], turn["guess"]], outputs_of(turn))
    palette = palette or choose_palette([code, guess, *typed], circuit, request)
    spellings = spelling_of(code, palette, guess), spelling_of(guess, palette, code)
    if spellings[0].pegs != spellings[1].pegs:
        raise InputError(
            f"--guess must have {spellings[0].pegs} cells like --code, or as many pegs in one; "
            f"{turn['guess']} has {spellings[1].pegs}"
        )
    if not request.repeats and len(palette.symbols) < spellings[0].pegs:
        raise InputError(f"without repeats it needs --colours {spellings[0].pegs} or more")
    scorer = Scorer(
        TASK,
        turn["code"],
        turn["guess"],
        colours=len(palette.symbols),
        repeats=request.repeats,
        guess_repeats=request.repeats,
        needs_both=True,
        spellings=spellings,
    )
    scorer = _placed(scorer, turn)
    if len(turns) > 1 and turns[0]["code"] == turns[1]["code"]:
        scorer = _after_its_earlier_turns(model, scorer, [_placed(scorer, own) for own in turns])
    return scorer, palette


def probed(model: Model, scorer: Scorer, outputs: Sequence[Area]) -> list[Samples]:
    """What each of some areas shows for a few pairs."""
    pairs = probe_pairs(scorer.pegs, scorer.colours, scorer.repeats)
    circuit = Circuit(model, scorer.circuit(model).inputs, outputs, scorer.texts)
    results = probe(circuit, [scorer.trial(*pair) for pair in pairs])
    scores = [score(*pair) for pair in pairs]
    return [list(zip(scores, shown, strict=True)) for shown in zip(*results, strict=True)]


def _passes_probes(model: Model, scorer: Scorer) -> bool:
    try:
        scorer = replace(legible_scorer(model, scorer), needs_both=False)
    except InputError:
        return False
    pairs = probe_pairs(scorer.pegs, scorer.colours, scorer.repeats)
    results = probe(scorer.circuit(model), [scorer.trial(*pair) for pair in pairs])
    return not any(scorer.tried(*p, own).is_wrong for p, own in zip(pairs, results, strict=True))


def legible_scorer(model: Model, scorer: Scorer) -> Scorer:
    """A scorer that also reads scores as the workbook writes them."""
    columns = probed(model, scorer, scorer.outputs)
    where = " and ".join(map(str, scorer.outputs))
    if all(value == "" for column in columns for _, values in column for value in values):
        raise InputError(f"nothing shows in {where}, whatever the pegs; {CHECK_THE_RANGE}")
    if is_switched_off(Board(model, [scorer]), 0):
        raise InputError(f"{where} show the same whatever the pegs; switch the scoring on")
    if any(all(isinstance(values[0], bool) for _, values in column) for column in columns):
        raise InputError(f"one of {where} is TRUE or FALSE; give cells with the counts")
    if counted := columns[: len(columns) - bool(scorer.keys)]:
        both = [(own[0][0], flat(v for _, v in own)) for own in zip(*counted, strict=True)]
        scorer = replace(scorer, count_notation=with_words(counts, both))
    if scorer.keys is None:
        return scorer
    survey, samples, first = Survey(model), list(columns[-1]), scorer.keys.first
    label = next(survey.looking(first, LEFT), "") or next(survey.looking(first, UP), "")
    if (notation := score_notation(samples, label)) is None:
        true, values = next((s for s in samples if s[0].whites > s[0].blacks > 0), samples[-1])
        raise InputError(
            f"cannot read the score in {scorer.keys}: it shows {shown(values)} for "
            f"{shown(true._asdict())}; give cells with the counts as --blacks and --whites"
        )
    return replace(scorer, key_notation=notation)


def _pegs_left_out(circuit: Circuit, turn: Turn) -> str:
    """Says so if the score also takes pegs from outside the ranges."""
    model, used = circuit.model, {*circuit.constants, *circuit.formulas}
    rows = {flag: peg_cells(model, turn[flag]) for flag in SIDES}
    for end, inner in ((0, 1), (-1, -2)) if min(map(len, rows.values())) > 1 else ():
        beyond = [
            row[end].moved(row[end].row - row[inner].row, row[end].column - row[inner].column)
            for row in rows.values()
        ]
        pegs = [turn[flag] for flag in SIDES]
        if all(
            cell in used and not Circuit(model, pegs, [cell.area]).inputs_read for cell in beyond
        ):
            return f"the score also reads {beyond[0]} and {beyond[1]}; {CHECK_THE_RANGE}"
    for flag, cells in rows.items():
        sources = {area for cell in cells if cell in model.formulas for area in reads(model, cell)}
        for cell in sorted(c for area in sources for c in model.filled(area) if c in used):
            if not any(changes_by_itself(model, peg) for peg in cells):
                return f"--{flag} is calculated from {cell}, which the score reads too; give that"
    return ""


def _extra_challenges(circuit: Circuit) -> list[str]:
    helpers = circuit.formulas.keys() - {cell for area in circuit.outputs for cell in area.cells()}
    met = {"no helper cells": not helpers, "no functions": not circuit.functions()}
    return [f"Meets the extra challenge: {name}." for name, is_met in met.items() if is_met]
