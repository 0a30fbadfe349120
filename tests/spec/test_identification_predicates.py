"""The predicates of the claims on identification: what is a hit, a miss, and neither."""

from fractions import Fraction
from itertools import combinations, islice

import pytest

import cpi
from cpi import Geometric, Grammar, MDLLearner, ModelClass, Noisy, Table, rational_dice
from mdl.interval import Undecided
from proofs import Dossier, audit, simulation
from spec import CLAIMS
from spec.claims.dependence import errors_on_its_toeplitz_source, escapes_its_toeplitz_source
from spec.claims.gold import misleading_text
from spec.claims.identification import are_the_truth, stays_on_the_truth
from spec.claims.noise import finds_the_clean_model, is_the_cheapest_account

TABLE = Table(entries={"a": "1/3", "b": "2/3"})
AS_A_GRAMMAR = Grammar.from_text("S -> 'a' [1/3] | 'b' [2/3]")
OTHER = Table(entries={"a": "1/2", "b": "1/2"})
HALVES = Geometric(stop="1/2")


class Opaque(cpi.Distribution):
    """`HALVES`, in a form that can only be asked about one sentence at a time."""

    def probability(self, sentence):
        return HALVES.probability(sentence)

    def draw(self, source):
        return HALVES.draw(source)


def always(model):
    return MDLLearner(ModelClass([model]))


def test_the_truth_in_another_form_is_no_miss():
    assert AS_A_GRAMMAR != TABLE
    assert stays_on_the_truth(always(AS_A_GRAMMAR), TABLE, [5, 10], 0)
    assert not stays_on_the_truth(always(OTHER), TABLE, [5, 10], 0)


def test_the_theorems_predicate_gives_any_function_the_draws_in_order():
    seen, draws = [], list(TABLE.draws(10, 0))
    assert stays_on_the_truth(lambda given: seen.append(given) or TABLE, TABLE, [5, 10], 0)
    assert seen == [draws[:5], draws]


def test_an_undecided_comparison_is_neither_a_hit_nor_a_miss():
    with pytest.raises(Undecided):
        are_the_truth([HALVES, Opaque()], HALVES)
    runs = simulation("one", lambda seed: (always(Opaque()), HALVES, [3], seed), runs=1, chance=0)
    result = audit(Dossier(CLAIMS["identifies-listed-class"], [runs]))
    assert (result.why_unchecked, result.failed) == ("inconclusive", False)


def test_a_certain_miss_counts_even_after_an_undecided_comparison():
    assert not are_the_truth([Opaque(), Geometric(stop="1/3")], HALVES)


def test_the_clean_model_in_another_form_is_found():
    truth, same, other = (Noisy(model=m, edits="1/5") for m in (AS_A_GRAMMAR, TABLE, OTHER))
    assert is_the_cheapest_account(truth, [same, truth])
    assert finds_the_clean_model(truth, [same], 10, 0)
    assert not finds_the_clean_model(truth, [other], 10, 0)


def test_under_one_light_noise_different_models_sound_different():
    languages = {"a": 1}, {"a a": 1}, {"": "1/10", "a": "4/5", "a a": "1/10"}
    pairs = [Noisy(model=Table(entries=each), edits="3/10", strays="1/5") for each in languages]
    assert {cpi.diff(*two).verdict for two in combinations(pairs, 2)} == {"different"}
    assert all(is_the_cheapest_account(pair, pairs) for pair in pairs)


def test_a_text_repeats_each_sentence_just_until_the_learner_is_misled():
    """{0} costs 2 bits more than the geometric, and gains 1 with each 0. A tie keeps the first."""
    assert misleading_text(MDLLearner(ModelClass([HALVES, Table(entries={0: 1})])), 1) == {
        ("0",): 3
    }
    assert misleading_text(always(HALVES), 1) is None


def test_a_learner_that_learns_no_cycle_gives_no_toeplitz_witness():
    fair = always(Table(entries={"h": "1/2", "t": "1/2"}))
    assert list(errors_on_its_toeplitz_source(fair)) == []
    assert escapes_its_toeplitz_source(fair, 1)


def test_a_learner_is_wrong_on_at_least_a_quarter_of_each_stage():
    errors = errors_on_its_toeplitz_source(MDLLearner(rational_dice("ht"), reach=3))
    assert next(errors) == 1  # One flip makes it certain of that side.
    assert Fraction(1, 4) <= next(errors) < 1


def test_a_text_misleads_a_plain_function_and_comes_in_order():
    seen = []

    def lists_after_a_repeat(draws):
        seen[:] = draws
        uniform = Table(entries=dict.fromkeys(draws, Fraction(1, len(set(draws)))))
        return uniform if draws[-2:-1] == draws[-1:] else HALVES

    assert misleading_text(lists_after_a_repeat, 2) == {("0",): 2, ("1",): 2}
    assert seen == [("0",), ("0",), ("1",), ("1",)]


def test_the_toeplitz_source_gives_a_plain_function_the_flips_in_order():
    seen, mdl = [], MDLLearner(rational_dice("ht"), reach=3)
    plain = errors_on_its_toeplitz_source(lambda xs: seen.append(xs) or mdl(xs))
    assert list(islice(plain, 2)) == list(islice(errors_on_its_toeplitz_source(mdl), 2))
    assert any(xs != sorted(xs) for xs in seen)
