"""The fast engine gives what formulon does, on generated formulas that the safe list trusts."""

import random
import re

import pytest

from tests.entries import write
from xlbuild.engine.comparing import agree
from xlbuild.engine.fast.engine import FastEngine
from xlbuild.engine.fast.safe_list import SAFE_LIST
from xlbuild.engine.fast.safety import assess
from xlbuild.engine.formulon.engine import FormulonEngine
from xlbuild.engine.reading.cells import Area, Cell, flat
from xlbuild.engine.reading.circuit import Circuit, calculate_once
from xlbuild.engine.reading.model import read_model

INPUTS = Area("Sheet", 1, 1, 2, 3)
# N is a number, T a text, B a test and R a range.
GRAMMAR = {
    "N": "N+N N-N N*N (N) ABS(N) INT(N/3) MOD(N,4) SUM(R) SUM(R,N) MIN(R) MIN(N,N) MAX(R,N) "
    "COUNT(R) COUNTIF(R,N) COUNTIFS(A1:C1,N,A2:C2,N) SMALL(R,N) INDEX(R,N) MATCH(N,R,0) IF(B,N,N) "
    "IFERROR(N,N) CHOOSE(N,N,N) LEN(T) FIND(N,T) VALUE(N&N) SUMPRODUCT(--(A1:C1=A2:C2),R) (B)*1 "
    "SUMPRODUCT(ABS(COUNTIF(R,A2:C2)-A1:C1))",
    "T": "N&N LEFT(T,N) RIGHT(T,1) MID(T,N,2) REPT(T,N) SUBSTITUTE(T,N,T) UPPER(T) IF(B,T,T)",
    "B": "N=N N/2=N N-N/2<N N<N N>=N T=T AND(B,B) OR(B,B) NOT(B) ISBLANK(E4)",
}
LEAVES = {
    "N": ["A1", "B1", "C1", "A2", "C2", "1", "2", "3"],
    "T": ['"ab"', "A4", '"x"'],
    "B": ["A1=A2", "B1<C2"],
    "R": ["A1:C1", "A2:C2", "B1:B2", "A3:C3"],
}


def generated(chance, kind="N", depth=3):
    if not depth or kind == "R":
        return chance.choice(LEAVES[kind])
    parts, form = [], chance.choice(GRAMMAR[kind].split())
    for at, sign in enumerate(form):
        is_slot = sign in LEAVES and not any(
            c.isalnum() for c in form[at - 1 : at] + form[at + 1 : at + 2]
        )
        inner = generated(chance, sign, chance.randrange(depth)) if is_slot else sign
        parts.append(f"({inner})" if is_slot and sign != "R" and len(inner) > 4 else inner)
    return "".join(parts)


def test_every_function_of_the_safe_list_is_generated():
    assert set(re.findall(r"([A-Z]+)\(", " ".join(GRAMMAR.values()))) == set(SAFE_LIST)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 5))]
)
def test_the_two_engines_agree(tmp_path, seed):
    chance = random.Random(seed)
    formulas = {f"H{row}": f"={generated(chance)}" for row in range(1, 501)}
    model = read_model(write(tmp_path / "a.xlsx", formulas | {"A3": [2, None, 5], "A4": "Red"}))
    cells = [Cell("Sheet", row, 8) for row in range(1, 501)]
    trusted = [c.area for c in cells if not assess(Circuit(model, [INPUTS], [c.area])).doubts]
    circuit = Circuit(model, [INPUTS], trusted)
    assert len(trusted) > 400 and len(circuit.functions()) > 0.9 * len(SAFE_LIST)
    trials = [[chance.choices(range(1, 5), k=6)] for _ in range(20)]
    fast, slow = (
        calculate_once(engine(circuit), trials) for engine in (FastEngine, FormulonEngine)
    )
    differing = {
        model.formulas[area.first]: (trial, ours, theirs)
        for trial, *results in zip(trials, fast, slow, strict=True)
        for area, [ours], [theirs] in zip(trusted, *results, strict=True)
        if not agree(ours, theirs)
    }
    assert differing == {}


@pytest.mark.parametrize("use", ["INDEX(A1:C1,{})", "INDEX(A1:C2,{},1)", "INDEX(A1:C2,1,{})"])
def test_they_agree_on_a_word_where_index_wants_a_place(tmp_path, use):
    words = ["x", "TRUE", "Jan 5", "E2"]
    cells = {f"H{n}": "=" + use.format(f'IF(A1=1,"{w}",2)') for n, w in enumerate(["", *words], 1)}
    model = read_model(write(tmp_path / "a.xlsx", cells))
    circuit = Circuit(model, [INPUTS], [Area("Sheet", 1, 8, len(cells), 8)])
    trials = [[[first, 7, 8, 9, 5, 6]] for first in (1, 2)]
    fast, slow = (calculate_once(e(circuit), trials) for e in (FastEngine, FormulonEngine))
    assert not assess(circuit).doubts
    assert fast == slow and fast[0][0][0] == "#VALUE!"


@pytest.mark.parametrize("use", ["VALUE({})", "({})+1", "2*({})", "ABS({})", "MOD({},7)"])
@pytest.mark.parametrize("sign", ["-", "/", ":", ".", ",", " ", "E", "%", "$", "x"])
def test_they_take_a_text_for_the_same_number(tmp_path, use, sign):
    model = read_model(write(tmp_path / "a.xlsx", {"H1": "=" + use.format(f'A1&"{sign}"&B1')}))
    circuit = Circuit(model, [INPUTS], [Cell("Sheet", 1, 8).area])
    trials = [[[first, second, 1, 1, 1, 1]] for first in (2, 13, -1) for second in (1, 100, "")]
    fast, slow = (calculate_once(e(circuit), trials) for e in (FastEngine, FormulonEngine))
    assert not assess(circuit).doubts
    assert all(map(agree, flat(flat(fast)), flat(flat(slow)))), (fast, slow)
