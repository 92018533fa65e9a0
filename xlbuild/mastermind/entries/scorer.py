"""Judges someone else's scorer."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from xlbuild.engine.choice import Runner, choose_runner
from xlbuild.engine.reading.cells import Area, Trial, flat, is_error
from xlbuild.engine.reading.circuit import Circuit, calculate_once, reads
from xlbuild.engine.reading.model import Model
from xlbuild.errors import InputError
from xlbuild.mastermind.entries.notation import (
    Notation,
    Samples,
    counts,
    is_illegible,
    score_notation,
    with_words,
)
from xlbuild.mastermind.entries.palette import (
    MAX_CELLS,
    Palette,
    choose_palette,
    in_numbers,
    peg_cells,
    read_code_range,
    spelling_of,
)
from xlbuild.mastermind.rules import Score, score
from xlbuild.mastermind.tasks.every_pair import try_pairs
from xlbuild.mastermind.tasks.scoring import Pair, Scorer, check_pairs, near, sample_pairs
from xlbuild.verdicts.labels import Survey
from xlbuild.verdicts.ranges import (
    CHECK_THE_RANGE,
    areas_of,
    ignores,
    moved,
    require_apart,
    require_formulas,
    visible,
)
from xlbuild.verdicts.report import Finding, shown
from xlbuild.verdicts.tasks import Flags, Request, decide

TASK, SUBJECT = "scorer", "The scorer"
PROBES_PER_SCORE = 6


def judge_flags(model: Model, flags: Flags, request: Request) -> Finding:
    """As `judge_scorer`, for ranges that may have been mistyped."""
    areas = areas_of(model, flags)
    scorer, _ = spelt_scorer(model, areas, request)
    for flag in flags.keys() - {"code", "guess"}:
        area, is_score = areas[flag], flag == "score"
        if area.size > MAX_CELLS or (len(visible(model, area)) != 1 and not is_score):
            holds = "one cell or a row of key cells" if is_score else "one cell that holds a count"
            raise InputError(f"--{flag} must be {holds}, not {area}")
        require_formulas(model, flag, area)
    require_apart(areas)
    circuit = scorer.circuit(model)
    for flag in ("code", "guess"):
        if ignores(circuit, areas[flag]):
            raise InputError(f"neither score depends on --{flag} {areas[flag]}; {CHECK_THE_RANGE}")
    finding = judge_scorer(model, areas, request)
    doubt = finding.wrong and _pegs_left_out(circuit, areas)
    return finding.withheld(doubt) if doubt else finding


def _pegs_left_out(circuit: Circuit, areas: Mapping[str, Area]) -> str:
    """Says so if the score also takes pegs from outside the ranges."""
    model, used = circuit.model, {*circuit.constants, *circuit.formulas}
    rows = {flag: peg_cells(model, areas[flag]) for flag in ("code", "guess")}
    for end, inner in ((0, 1), (-1, -2)) if min(map(len, rows.values())) > 1 else ():
        beyond = [
            moved(row[end], row[end].row - row[inner].row, row[end].column - row[inner].column)
            for row in rows.values()
        ]
        if all(cell in used and not _reads_any(model, cell.area, areas) for cell in beyond):
            return f"the score also reads {beyond[0]} and {beyond[1]}; {CHECK_THE_RANGE}"
    for flag, cells in rows.items():
        sources = {area for cell in cells if cell in model.formulas for area in reads(model, cell)}
        for cell in sorted(c for area in sources for c in model.filled(area) if c in used):
            if not any("RAND" in model.formulas.get(peg, "").upper() for peg in cells):
                return f"--{flag} is calculated from {cell}, which the score reads too; give that"
    return ""


def _reads_any(model: Model, area: Area, areas: Mapping[str, Area]) -> bool:
    return bool(Circuit(model, [areas["code"], areas["guess"]], [area]).inputs_read)


def judge_scorer(
    model: Model,
    areas: Mapping[str, Area],
    request: Request,
    subject: str = SUBJECT,
    pairs: Sequence[Pair] | None = None,
) -> Finding:
    """`areas` has "code" and "guess", and "score" or one or both of "blacks" and "whites"."""
    return decide(TASK, subject, lambda: _judge(model, areas, request, subject, pairs))


def spelt_scorer(
    model: Model, areas: Mapping[str, Area], request: Request, outputs: Sequence[Area] = ()
) -> tuple[Scorer, Palette]:
    """A scorer that types pegs as the workbook does. Give `outputs` if `areas` has none yet."""
    blacks, whites = (  # A merged cell shows its value in its first.
        areas[flag].first.area if flag in areas else None for flag in ("blacks", "whites")
    )
    bare = Scorer(SUBJECT, areas["code"], areas["guess"], blacks, whites, areas.get("score"))
    code, guess = (read_code_range(model, flag, areas[flag]) for flag in ("code", "guess"))
    circuit = Circuit(model, [bare.code, bare.guess], outputs or bare.outputs)
    palette = choose_palette([code, guess], circuit, request)
    spellings = spelling_of(code, palette, guess), spelling_of(guess, palette, code)
    if spellings[0].pegs != spellings[1].pegs:
        raise InputError(
            f"--guess must have {spellings[0].pegs} cells like --code, or as many pegs in one; "
            f"{bare.guess} has {spellings[1].pegs}"
        )
    if spellings[0].symbols != spellings[1].symbols and not palette.note:
        palette = replace(palette, note="one of the code and the guess holds its digits as text")
    return replace(bare, colours=len(palette.symbols), spellings=spellings), palette


@cache
def probe_pairs(pegs: int, colours: int) -> list[Pair]:
    """A few pairs for each score, enough to see how a workbook writes things."""
    chance = random.Random(2)
    by_score: dict[Score, list[Pair]] = {}
    for _ in range(300):
        code = tuple(chance.choices(range(1, colours + 1), k=pegs))
        for guess in (near(code, colours, chance), tuple(chance.sample(code, pegs))):
            by_score.setdefault(score(code, guess), []).append((code, guess))
    return [pair for _, some in sorted(by_score.items()) for pair in some[:PROBES_PER_SCORE]]


def calculate(runner: Runner, scorer: Scorer, pairs: Sequence[Pair]) -> list[Trial]:
    return calculate_once(runner.start(), [scorer.trial(*pair) for pair in pairs])


def legible_scorer(
    model: Model, areas: Mapping[str, Area], request: Request
) -> tuple[Scorer, Palette]:
    """A scorer that also reads scores as the workbook writes them."""
    scorer, palette = spelt_scorer(model, areas, request)
    probes = probe_pairs(scorer.pegs, scorer.colours)
    results = calculate(choose_runner(scorer.circuit(model)), scorer, probes)
    samples = [(score(*pair), flat(cells)) for pair, cells in zip(probes, results, strict=True)]
    return replace(scorer, notation=_notation(model, scorer, samples)), palette


def _judge(
    model: Model,
    areas: Mapping[str, Area],
    request: Request,
    subject: str,
    pairs: Sequence[Pair] | None,
) -> Finding:
    scorer, palette = legible_scorer(model, areas, request)
    scorer, runner = replace(scorer, subject=subject), choose_runner(scorer.circuit(model))
    finding = check_pairs(model, scorer, pairs, lambda _: runner) if pairs else None
    if finding is None or (request.effort.exhaustive and not finding.wrong):
        finding = try_pairs(model, scorer, request.effort)
    if not finding.wrong:
        probes = probe_pairs(scorer.pegs, scorer.colours)
        results = calculate(runner, scorer, probes)
        witness = runner.confirm_sample([scorer.trial(*pair) for pair in probes], results)
        return replace(finding, witness=witness, remarks=_extra_challenges(model, scorer))
    if palette.known < scorer.colours:
        among_known = sample_pairs(scorer.pegs, palette.known) if palette.known > 1 else []
        if not among_known or not (finding := check_pairs(model, scorer, among_known)).wrong:
            raise InputError(palette.advice)
    notes = [palette.note] if palette.note else []
    return replace(confirmed(finding, scorer, runner), warnings=[*finding.warnings, *notes])


def _notation(model: Model, scorer: Scorer, samples: Samples) -> Notation:
    if all(value == "" for _, values in samples for value in values):
        where = " and ".join(map(str, scorer.outputs))
        raise InputError(f"nothing shows in {where}, whatever the pegs; {CHECK_THE_RANGE}")
    if scorer.keys is None:
        return with_words(counts, samples)
    notation = score_notation(samples, " ".join(Survey(model).labels(scorer.keys)[:1]))
    if notation is None:
        true, values = next((s for s in samples if s[0].whites > s[0].blacks > 0), samples[-1])
        raise InputError(
            f"cannot read --score {scorer.keys}: it shows {shown(values)} for "
            f"{shown(true._asdict())}; give cells with the counts as --blacks and --whites"
        )
    return notation


def confirmed(finding: Finding, scorer: Scorer, runner: Runner) -> Finding:
    """With its example in the workbook's own colours, once a second engine has seen it."""
    assert finding.example and scorer.spellings
    example = dict(finding.example)
    code, guess, got = example["code"], example["guess"], example["got"]
    assert isinstance(code, tuple) and isinstance(guess, tuple) and isinstance(got, Mapping)
    name = in_numbers(scorer.spellings[0]).name
    for flag, value in got.items():
        if is_illegible(value):
            flag, area = ("score", scorer.keys) if scorer.keys else (flag, getattr(scorer, flag))
            raise InputError(
                f"--{flag} {area} shows {value} for the code {shown(name(code))} and the guess "
                f"{shown(name(guess))}; give cells with the counts"
            )
    [result] = calculate(runner, scorer, [(code, guess)])
    example |= {"code": name(code), "guess": name(guess)}
    if scorer.keys and not any(map(is_error, got.values())):
        example["shown"] = result[0]
    witness = runner.confirm(scorer.trial(code, guess), result)
    return replace(finding, example=example, witness=witness)


def _extra_challenges(model: Model, scorer: Scorer) -> list[str]:
    circuit = scorer.circuit(model)
    if not (scorer.keys or (scorer.blacks and scorer.whites)):
        return []
    helpers = circuit.formulas.keys() - {cell for area in scorer.outputs for cell in area.cells()}
    met = {"no helper cells": not helpers, "no functions": not circuit.functions()}
    return [f"Meets the extra challenge: {name}." for name, is_met in met.items() if is_met]
