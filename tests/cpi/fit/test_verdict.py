"""The test of fit equals its reference definition, and stays exact and quick at the extremes."""

from fractions import Fraction as F
from math import isqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpi import Program, Sample, fit_is_rejected, urns
from cpi.fit import lengths
from cpi.fit.verdict import FitTest
from mdl.errors import InputError, TooLarge
from mdl.rational import to_flint
from proofs.cases import fit as cases
from proofs.cases.fit import RARE, Own, listed
from spec.claims.fit import is_the_defined_test

FAIR = cases.table(a="1/2", b="1/2")
NUDGES = [-F(1, 2**300), 0, F(1, 2**300)]


@pytest.mark.parametrize(("model", "sample"), [*cases.small_samples(), *cases.near_ties()])
def test_every_lead_is_the_references(model, sample):
    assert is_the_defined_test(model, sample)


@settings(max_examples=12)
@given(
    st.dictionaries(
        st.lists(st.sampled_from(["a", "b", "c", "10", "é"]), max_size=14).map(tuple),
        st.integers(1, 3),
        min_size=1,
        max_size=5,
    )
)
def test_every_lead_is_the_references_on_any_small_sample(counts):
    assert is_the_defined_test(Own(cases.uneven), Sample(counts))


def test_a_tie_on_the_sample_as_it_is_rejects():
    # On two equal draws the weakest urn leads by (1 + p) / 2p, here 2^(3 + 1 + 4).
    models = [listed(a=F(1, 511) + nudge) for nudge in NUDGES]
    assert [fit_is_rejected(m, Sample({"a": 2}), 3) for m in models] == [True, True, False]


def test_a_tie_on_a_coarsening_rejects():
    # On one kept draw and two in a lump of mass m, it is (1 + m) / 6m, here 2^(3 + 6 + 4).
    masses = [F(1, 6 * 2**13 - 1) + nudge for nudge in NUDGES]
    models = [listed(aaaaaaaa=1 - m, b=RARE, c=RARE) for m in masses]
    sample = Sample(["aaaaaaaa", "b", "c"])
    assert [fit_is_rejected(m, sample, 3) for m in models] == [True, True, False]


def test_a_tie_too_long_to_multiply_out_is_not_rejected(monkeypatch):
    tied, sample = listed(a=F(1, 511)), Sample({"a": 2})
    monkeypatch.setattr(urns, "MOST_DRAWS_MULTIPLIED", 2)
    assert fit_is_rejected(tied, sample, 3)
    monkeypatch.setattr(urns, "MOST_DRAWS_MULTIPLIED", 1)
    assert not fit_is_rejected(tied, sample, 3)
    assert fit_is_rejected(listed(a=F(1, 511) - F(1, 2**150)), sample, 3)


def test_intervals_too_wide_to_decide_change_no_verdict(monkeypatch):
    monkeypatch.setattr(urns, "_PRECISION", -2)
    assert [fit_is_rejected(FAIR, Sample({"a": n})) for n in (17, 18)] == [False, True]


def test_a_coarsening_that_leaves_the_lump_no_mass_is_left_out():
    test = FitTest(FAIR, Sample({"a": 1, "b": 1, "c": 2}), [F(1, 2**200), F(1, 2), F(1, 2)])
    assert len(list(test.by_sentences(to_flint))) == len(urns.STRENGTHS)


def test_an_impossible_sentence_is_rejected_at_any_level():
    assert fit_is_rejected(FAIR, Sample(["a", "c"]), 1000)


@pytest.mark.parametrize("sentence", ["a", "ε"])
def test_a_sure_sentence_is_never_rejected(sentence):
    assert not fit_is_rejected(cases.table(**{sentence: "1"}), Sample({sentence: 10**9}), 0)


def test_the_default_level_is_ten_bits():
    samples = [Sample({"a": n}) for n in (17, 18)]
    assert [fit_is_rejected(FAIR, sample) for sample in samples] == [False, True]
    assert [FitTest(FAIR, sample, [F(1, 2)]).rejects() for sample in samples] == [False, True]
    assert not fit_is_rejected(FAIR, samples[1], 11)


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match=r"^bits is -1"):
        fit_is_rejected(FAIR, Sample(["a"]), -1)
    with pytest.raises(ValueError, match="longer"):
        FitTest(FAIR, Sample(["a", "b"]), [F(1, 2)])


@pytest.mark.parametrize("n", [10**9, 10**40, 10**400])
def test_huge_counts_are_decided_by_intervals(n):
    assert not fit_is_rejected(FAIR, Sample({"a": n + isqrt(n), "b": n}))
    assert fit_is_rejected(FAIR, Sample({"a": n + 1000 * isqrt(n), "b": n}))


def test_a_distribution_with_no_answer_for_unseen_sentences_is_still_tested():
    known = {("b",): F(1, 2), ("x",): F(1, 2)}
    for model in Own(known.__getitem__), Own(lambda x: F(known.get(x))):
        assert [fit_is_rejected(model, Sample({"b": n})) for n in (5, 50)] == [False, True]


def test_lengths_past_a_size_limit_are_left_out(monkeypatch):
    def too_large(*_):
        raise TooLarge("too large", "use less")

    monkeypatch.setattr(lengths, "length_chances", too_large)
    assert not fit_is_rejected(FAIR, Sample(["a", "b"]))


def test_a_token_that_is_no_valid_unicode_can_be_spelled():
    assert not fit_is_rejected(Own(lambda x: F(x == ("\udc80",))), Sample({"\udc80": 9}))


def little_power(model, sample):
    return FitTest(model, sample, model.probabilities(list(sample))).tested() == 0


def test_only_repeats_rule_out_a_gross_fault():
    assert [little_power(listed(a=F(1)), Sample({"a": n})) for n in (17, 18)] == [True, False]
    small = Program(text=f"{cases.any_of('ab')}^2")
    assert [little_power(small, Sample(small.draws(n, 0))) for n in (10, 100)] == [True, False]


def test_a_model_that_wastes_half_its_probability_unseen_does_not_pass_in_silence():
    free = Program(text=f"{cases.any_of('abcd')}^20")
    even = Sample(x for x in free.draws(400, 0) if (x.count("a") + x.count("b")) % 2 == 0)
    assert not fit_is_rejected(free, even)
    assert little_power(free, even)


def test_a_clear_verdict_needs_no_exact_arithmetic(monkeypatch):
    monkeypatch.setattr(urns, "to_flint", None)
    assert [fit_is_rejected(FAIR, Sample({"a": n})) for n in (17, 18)] == [False, True]


def test_rivals_pay_to_spell_only_the_tokens_that_the_model_does_not_name():
    assert FitTest(FAIR, Sample(["a c"]), [F(0)])._alphabet == (["a", "b"], ["c"])
