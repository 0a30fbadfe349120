"""The list of plausible models: what is on it, and what each weighs."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import (
    Automaton,
    Candidate,
    Grammar,
    Noisy,
    Program,
    Sample,
    Table,
    encode_model,
    posterior,
)
from cpi.classes import as_candidate
from cpi.judge import score
from cpi.search import identify
from cpi.search.beliefs import beliefs, cheapest_distinct
from cpi.search.engine import Engine
from cpi.search.growth import guesses_by_size
from cpi.search.identification import with_posterior
from mdl import InputError

COPIES = Program(text="n ~ geometric(1/3) from 1; x=('a' [1/2] | 'b' [1/2])^n x x")
FAIR, BENT = Table(entries={"a": "1/2", "b": "1/2"}), Table(entries={"a": "1/3", "b": "2/3"})


def offering(model):
    return [lambda _: iter([model])]


def varied(model, sample):
    """A search in which nothing is proposed but this model, and each leader's neighbours."""
    return Engine(sample, [(*offering(model), 1)], most_steps=5000).run()


def test_one_distribution_in_three_families_counts_once_by_its_cheapest_code():
    forms = [
        Grammar.from_text("S -> 'a' S [1/2] | [1/2]"),
        Automaton(states=[{"stop": "1/2", "arcs": [("a", 0, "1/2")]}]),
        Program(text="n ~ geometric(1/2) from 0; 'a'^n"),
    ]
    (only,) = beliefs(map(as_candidate, forms), Sample(["a", "a a"]), 3)
    assert (len(encode_model(only.model)), only.weight) == (
        min(map(len, map(encode_model, forms))),
        1,
    )


def test_distributions_that_agree_on_the_sample_are_two():
    other = Table(entries={"a": "1/2", "c": "1/2"})
    listed = beliefs([Candidate(FAIR, 4), Candidate(other, 3)], Sample(["a"]), 5)
    assert [(b.model, b.weight, b.bits_behind) for b in listed] == [
        (other, Fraction(2, 3), 0),
        (FAIR, Fraction(1, 3), 1),
    ]


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 4)), min_size=1), st.integers(1, 4))
def test_the_list_agrees_with_brute_force(entries, places):
    sample, expected = Sample({"a": 2, "b": 2}), {}
    dice = [
        Candidate(Table(entries={"a": Fraction(k, 6), "b": Fraction(6 - k, 6)}), bits)
        for k, bits in entries
    ]
    for model, bits in sorted(dice, key=lambda die: score(die, sample).total_bits):
        expected.setdefault(model, bits)
    assert [s[:2] for s in cheapest_distinct(dice, sample, places)] == [*expected.items()][:places]


@pytest.mark.parametrize("draws", [10**5, 10**30])
def test_weights_too_long_to_save_are_rounded_and_say_so(draws):
    sample = Sample({"a": draws, "b": draws})
    first, second = beliefs([Candidate(BENT, 0), Candidate(FAIR, 0)], sample, 2)
    assert (first.model, first.exact, first.weight + second.weight) == (FAIR, False, 1)
    assert 0 < second.weight < Fraction(1, 10**12)
    assert float(second.bits_behind) == pytest.approx(0.169925001 * draws)


def test_rounding_keeps_a_close_rival():
    mirror = Table(entries={"a": "2/3", "b": "1/3"})
    sample = Sample({"a": 10**9, "b": 10**9 + 1})
    listed = beliefs([Candidate(BENT, 0), Candidate(mirror, 0)], sample, 2)
    assert [b.weight for b in listed] == [Fraction(2, 3), Fraction(1, 3)]


def test_the_search_lists_over_general_rivals_and_keeps_its_course():
    sample = Sample(COPIES.draws(10, seed=2))
    plain, result = (
        identify(sample, steps=200, proposers=offering(COPIES), posterior=k) for k in (0, 4)
    )
    assert (plain.posterior, plain.found, plain.steps) == ((), result.found, result.steps)
    models = [b.model for b in result.posterior]
    assert (len(models), models[0]) == (4, result.model)
    assert [b.weight for b in result.posterior] == posterior(models, sample)
    models = [b.model for b in beliefs(result.found, sample, 100)]
    assert "a b a" not in models[0]
    assert any("a b a" in model for model in models)


@pytest.mark.parametrize("places", [-1, 1.5, True, "3"])
def test_a_bad_length_of_the_list_is_refused(places):
    with pytest.raises(InputError, match="posterior is"):
        identify(Sample(["a"]), posterior=places)


def test_belief_moves_from_an_over_general_model_to_the_right_one():
    sample = Sample(COPIES.draws(10, seed=2))
    result = identify(sample, steps=20, families=["ngram"], proposers=offering(COPIES))
    guesses = guesses_by_size(sample, result, ["ngram"], seed=0)
    assert list(guesses) == list(range(1, 11))
    assert (guesses[1][0].model.family, guesses[10][0].model) == ("ngram", result.model)
    assert result.model.family == "program"


@pytest.mark.parametrize("draws", [1, 10**30])
def test_growth_ends_at_the_whole_sample_of_any_size(draws):
    sample = Sample({"a": draws})
    guesses = guesses_by_size(sample, identify(sample, steps=5), None, seed=0)
    assert (list(guesses), max(guesses)) == (sorted(guesses), draws)


def test_the_list_of_coins_is_that_of_all_simple_coins():
    sample = Sample({"a": 3, "b": 7})
    coins = {
        Table(entries={"a": Fraction(k, n), "b": Fraction(n - k, n)})
        for n in range(2, 20)
        for k in range(1, n)
    }
    expected = sorted(coins, key=lambda coin: score(as_candidate(coin), sample).total_bits)[:4]
    assert [b.model for b in beliefs(varied(FAIR, sample).found, sample, 4)] == expected


def test_equal_weights_move_together():
    def unigram(n):
        each, stop = Fraction(n, 2 * n + 1), Fraction(1, 2 * n + 1)
        return Automaton(states=[{"stop": stop, "arcs": [("a", 0, each), ("b", 0, each)]}])

    found = varied(unigram(2), Sample(COPIES.draws(10, seed=2))).found
    assert unigram(4) in {each.model for each in found}


def test_the_search_itself_finds_the_other_weights_that_beat_its_leader():
    sample = Sample({"a": 100, "b": 200})
    result = with_posterior(varied(FAIR, sample), sample, 2)
    assert [lead.model for lead in result.leads] == [FAIR, BENT]
    assert (result.posterior[0].model, result.stopped) == (BENT, "exhausted")


def test_a_large_sample_is_spared_other_weights():
    result = varied(FAIR, Sample({"a": 10_000, "b": 20_000}))
    assert [each.model for each in result.found] == [FAIR]


@pytest.mark.parametrize("edits", [None, "1/50"])
def test_other_weights_keep_a_grammars_own_names(edits):
    def heard(more, dog):
        grammar = Grammar.from_text(
            f"Verb -> 'go' Top [1]\nTop -> Noun Top [{more}] | Noun [{1 - more}]\n"
            f"Noun -> 'dog' [{dog}] | 'cat' [{1 - dog}]"
        )
        return Noisy(model=grammar, edits=edits) if edits else grammar

    sample = Sample({"go dog": 200, "go cat": 100, "go dog dog": 34, "go dog cat": 66})
    best = varied(heard(Fraction(1, 2), Fraction(1, 2)), sample)
    expected = heard(Fraction(1, 5), Fraction(2, 3))
    assert best.model == expected
    assert sorted(str(best.model).split()) == sorted(str(expected).split())
