from fractions import Fraction
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import (
    Candidate,
    Geometric,
    Grammar,
    Table,
    bound,
    encode_model,
    expected_overgeneralisation,
    overgeneralisation_bound,
)
from mdl import TooLarge
from spec import reference

STRICT = Candidate(Table(entries={"a": 1}), 1)
LOOSE = Candidate(Table(entries={"a": "1/2", "b": "1/2"}), 1)
dice = st.lists(st.integers(0, 4), min_size=3, max_size=3).filter(any)
priced = st.tuples(st.integers(2, 9), dice.map(lambda w: [Fraction(x, sum(w)) for x in w]))


def candidate(bits, die):
    return Candidate(
        Table(entries={face: p for face, p in zip("abc", die, strict=True) if p}), bits
    )


@given(st.lists(priced, min_size=1, max_size=4), st.integers(0, 4))
def test_it_is_the_sum_over_every_sample(models, draws):
    truth, *rivals = (candidate(*model) for model in models)
    expected = expected_overgeneralisation(truth, iter(rivals), draws)
    assert expected == reference.expected_overgeneralisation(models[0], models[1:], draws)
    assert expected <= overgeneralisation_bound(truth)


def test_the_bound_is_the_truths_own_code_times_just_over_ln_2():
    model = Geometric(stop="1/3")
    assert overgeneralisation_bound(model) / len(encode_model(model)) == Fraction("0.6932") > log(2)


def test_a_rival_that_seldom_errs_comes_near_the_bound():
    rival = Candidate(Table(entries={"a": "49/50", "b": "1/50"}), 1)
    assert 0.68 < expected_overgeneralisation(STRICT, [rival], 250) < log(2)


def test_a_rival_may_be_infinite_and_its_lost_mass_is_impossible():
    rival = Grammar.from_text("S -> S S [3/5] | 'a' [2/5]")
    assert expected_overgeneralisation(STRICT, [Candidate(rival, 1)], 1) == Fraction(3, 10)


def test_sentences_that_scale_the_weights_alike_cost_as_one():
    truth = Table(entries={f"w{k}": "1/500" for k in range(500)})
    rival = Table(entries={f"w{k}": "1/1000" for k in range(1000)})
    wide = expected_overgeneralisation(Candidate(truth, 1), [Candidate(rival, 1)], 30)
    assert wide == expected_overgeneralisation(STRICT, [LOOSE], 30)


@pytest.mark.parametrize(
    ("truth", "draws"), [(STRICT, 10**9), (Candidate(Geometric(stop="1/2"), 1), 1)]
)
def test_many_draws_or_an_infinite_language_are_too_large(truth, draws, monkeypatch):
    monkeypatch.setattr(bound, "MAX_STEPS", 1000)
    with pytest.raises(TooLarge) as caught:
        expected_overgeneralisation(truth, [LOOSE], draws)
    assert str(caught.value) == (
        "the expected overgeneralisation takes over 1,000 steps; "
        "use fewer draws and a small finite language, or cpi.overgeneralisation_bound"
    )


def test_each_refusal_has_its_remedy(refusal):
    assert refusal(expected_overgeneralisation, STRICT, LOOSE.model, 1) == (
        "the rivals are no list of models; give a list, even of one"
    )
    assert refusal(expected_overgeneralisation, STRICT, [LOOSE, LOOSE], 1) == (
        "the models' weights 2^-bits sum to more than 1; give longer codes"
    )
    assert refusal(expected_overgeneralisation, STRICT, [LOOSE], -1).startswith("draws")
    leaky = Grammar.from_text("S -> 'a' [1/4] | B [3/4] \n B -> 'b' B [1]")
    assert "1/4" in refusal(expected_overgeneralisation, leaky, [], 1)
