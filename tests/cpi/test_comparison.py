"""Ranking given models, and testing the fit of each."""

from fractions import Fraction as F

import pytest

from cpi import Candidate, Grammar, Program, Sample, Table, compare, encode_model, fit_is_rejected
from cpi.certificate import certify
from cpi.judge import score
from mdl import Code
from proofs.cases import fit as cases

CODES = Code.IDEAL, Code.SEQUENCE, Code.CEILING
FAIR, BENT = cases.table(a="1/2", b="1/2"), cases.table(a="1/3", b="2/3")
HALF, SURE = cases.listed(a=F(1, 2)), cases.listed(a=F(1))


def test_models_are_ranked_by_their_two_part_cost():
    models = [cases.table(c="1"), BENT, FAIR]
    ranking = compare(models, Sample({"a": 2, "b": 4})).ranking
    assert [(s.position, s.impossible) for s in ranking] == [(2, 0), (1, 0), (0, 2)]
    assert [s.model_bits for s in ranking] == [len(encode_model(m)) for m in models[::-1]]
    assert ranking[0].total_bits == len(encode_model(FAIR)) + 6


def test_the_code_decides_the_data_bits_and_only_ceilings_alter_the_changes():
    sample = Sample({"a": 2, "b": 4})
    ideal, sequence, ceiling = (compare([FAIR, BENT], sample, c) for c in CODES)
    assert ideal == compare([FAIR, BENT], sample)
    assert 5 < ideal.ranking[1].data_bits < 6
    assert [result.ranking[1].data_bits for result in (sequence, ceiling)] == [6, 8]
    assert [result.changes for result in (ideal, sequence, ceiling)] == [((49, 1, 0),)] * 2 + [()]


@pytest.mark.parametrize(
    ("pool", "changes"),
    [
        ([(SURE, 5), (HALF, 3)], [(2, 0, 1)]),
        ([(HALF, 3), (SURE, 5)], [(3, 1, 0)]),
        ([(SURE, 4), (HALF, 3)], []),
        ([(HALF, 3), (SURE, 4)], [(2, 1, 0)]),
        ([(SURE, 9), (SURE, 3), (cases.listed(), 0)], []),
        ([(SURE, 9), (HALF, 3), (SURE, 6)], [(4, 2, 1), (6, 0, 1)]),
    ],
)
def test_a_tie_goes_to_the_earlier_model(pool, changes):
    assert list(compare([Candidate(*c) for c in pool], Sample({"a": 2})).changes) == changes


def test_there_must_be_a_model(refusal):
    message = refusal(compare, [], Sample(["a"]))
    assert message == "there are no models to compare; give at least one"


def test_the_order_of_the_draws_is_tested_too():
    fair = Table(entries={"a": "1/2", "b": "1/2"})
    assert compare([fair], Sample(["a", "b"] * 50)).independence == "rejected"


def test_a_wrong_model_is_rejected_though_no_sentence_repeats():
    short = Program(text="n ~ geometric(1/2) from 0; ('a' [1/2] | 'b' [1/2])^n")
    sample = Sample({tuple(f"{n:08b}".translate({48: "a", 49: "b"})): 1 for n in range(0, 256, 13)})
    assert compare([short], sample).ranking[0].rejected
    assert certify(score(Candidate(short, 1), sample), [], sample, 0).fit == "rejected"


def test_a_verdict_draws_on_the_models_own_lengths():
    words = " | ".join(f"'w{k}' [1/200]" for k in range(200))
    model = Grammar.from_text(f"S -> W S [9/10] | [1/10]\nW -> {words}")
    sample = Sample(Program(text=f"({words})^10").draws(30, seed=0))
    assert not fit_is_rejected(cases.Own(model.probability), sample)
    assert compare([model], sample).ranking[0].rejected
    assert certify(score(Candidate(model, 0), sample), [], sample, 0).fit == "rejected"
