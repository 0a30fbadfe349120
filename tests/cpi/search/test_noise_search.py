"""Finding the clean model and the rates behind errorful samples."""

from fractions import Fraction
from functools import partial
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import Fit, Geometric, Grammar, Model, Noisy, Program, Sample, Table, encode_model
from cpi.search import fit_noise, identify
from cpi.search.encoded import Encoded
from cpi.search.noise.edit_graph import EditGraph
from cpi.search.noise.rates import NoiseFitter
from cpi.search.noise.reweighting import reweighted
from cpi.search.noise.signs import suggests_noise
from cpi.search.proposer import Search
from mdl import InputError

NESTED = Grammar.from_text("S -> 'a' 'b' [2/3] | 'a' S 'b' [1/3]")
PHRASES = Table(entries={"the dog runs": "1/2", "a cat sleeps": "1/3", "go": "1/6"})
SAID = list(PHRASES.draws(3000, seed=0))


def heard(model, draws=5000, **noise):
    return Sample(Noisy(model=model, **noise).draws(draws, seed=1))


@given(st.dictionaries(st.text("abc", max_size=4).map(tuple), st.integers(1, 9), min_size=1))
def test_the_graph_moves_weight_as_one_edit_does(counts):
    sample = Sample(counts)
    table = Table(entries={x: Fraction(n, sample.size) for x, n in sample.items()})
    noisy = Noisy(model=table, edits=1, edit_tokens="a b c", may_empty=() in sample)
    exact = noisy.probabilities(list(sample))
    data = Encoded.of(sample)
    assert np.allclose(EditGraph(data).edited(data.counts / sample.size, 3), np.array(exact, float))


def test_the_rates_and_the_new_tokens_of_a_given_model_are_found():
    noise = {"edit_tokens": "c", "stray_tokens": "x y z", "stray_length": 7}
    found = fit_noise(NESTED, heard(NESTED, 20_000, edits="1/10", strays="1/40", **noise))
    assert (found.model, found.edit_tokens, found.stray_tokens) == (NESTED, ("c",), tuple("xyz"))
    assert (found.edits, found.stray_length) == (Fraction(1, 10), 7)
    assert 36 <= 1 / found.strays <= 44


def test_a_model_is_not_wrapped_without_need_or_twice():
    assert fit_noise(PHRASES, Sample(SAID)) is PHRASES
    noisy = Noisy(model=PHRASES, edits="1/2")
    assert fit_noise(noisy, Sample(SAID)) is noisy
    with pytest.raises(InputError, match="no model of a family"):
        fit_noise("model.json", Sample(SAID))


def test_a_model_of_nothing_in_the_sample_takes_it_all_for_strays():
    assert fit_noise(PHRASES, Sample({"x y z": 50})).strays > Fraction(9, 10)


def test_a_grammar_is_found_beneath_edits_and_strays():
    sample = heard(NESTED, edits="1/20", strays="1/100", stray_tokens="x")
    result = identify(sample, steps=1000, families=["grammar"], noise=True)
    assert (result.model, result.fit) == (NESTED, Fit.CONSISTENT)
    assert 17 <= 1 / result.noise.edits <= 23
    assert result.model_bits == len(encode_model(result.leads[-1].model))
    assert {e.sentence for e in result.noise.errors} == {
        x for x in sample if not NESTED.probability(x)
    }


@pytest.mark.parametrize(
    "text",
    [
        "n ~ geometric({}) from 1; x=('a' [{}] | 'b' [{}])^n x",
        "S -> 'a' [{}] | A S 'c' [{rest}]\nA -> 'a' [{}] | 'b' [{}]",
    ],
)
def test_reweighting_restores_the_weights_of_the_sample(text):
    read = Grammar.from_text if text.startswith("S") else lambda text: Program(text=text)
    truth = read(text.format("2/5", "1/4", "3/4", rest="3/5"))
    biased = read(text.format("1/2", "1/2", "1/2", rest="1/2"))
    proposals = reweighted(biased, Search(Sample(truth.draws(3000, seed=0))))
    assert next(each for each in proposals if isinstance(each, Model)) == truth


def test_reweighting_handles_a_wide_choice_and_keeps_a_row_with_an_unused_weight():
    text = "('a' [{}] | 'b' [{}] | 'c' [{}]) ('x' [1/3] | 'y' [2/3])"
    sample = Sample({"a x": 1000, "b x": 2000, "c x": 4000})
    *_, found = reweighted(Program(text=text.format("1/3", "1/3", "1/3")), Search(sample))
    assert found == Program(text=text.format("1/7", "2/7", "4/7"))


def test_the_rate_is_found_in_text_that_has_lost_its_empty_lines():
    truth = Grammar.from_text("S -> 'a' [1/3] | 'b' [1/3] | 'b' S [1/6] | 'a' 'b' S [1/6]")
    found = fit_noise(truth, Sample(filter(None, Noisy(model=truth, edits="1/20").draws(9000, 0))))
    assert not found.may_empty
    assert 17 <= 1 / found.edits <= 23


def test_a_skeleton_is_fitted_in_noise_though_no_sentence_repeats():
    word = "W -> " + " | ".join(f"'w{k}'" for k in range(10))
    said = Grammar.from_text(f"S -> 'a' W W W W W W W 'b'\n{word}", skeleton=True)
    sample = heard(said, draws=400, edits="1/10")
    assert max(sample.values()) == 1
    found = identify(sample, steps=3000, skeleton=said, noise=True)
    assert found.model == said
    assert found.noise.edits > 0


def test_a_fault_in_a_proposer_is_reported_with_noise_too():
    with pytest.raises(InputError, match="has no code"):
        identify(Sample(SAID), steps=500, noise=True, proposers=[lambda _: iter(["a"])])


def test_the_weights_of_a_skeleton_play_no_part_in_noise():
    skeleton = Grammar.from_text("S -> 'a' S 'b' [999/1000] | 'a' 'b' [1/1000]")
    found = identify(heard(NESTED, edits="1/20"), steps=600, skeleton=skeleton, noise=True)
    assert set(found.model.rules) == set(NESTED.rules)


def nested(*sizes):
    return {"a " * n + "b " * n: 2 ** (20 - n) for n in sizes}


def test_a_rare_rule_of_a_skeleton_is_not_taken_for_noise():
    skeleton = Grammar.from_text("S -> 'a' S 'b' | 'a' 'b' | 'c'", skeleton=True)
    sample = Sample(nested(*range(1, 21)) | {"c": 10, "a c b": 5, "a a c b b": 2})
    found = identify(sample, steps=2000, skeleton=skeleton, noise=True)
    assert found.model.probability("c")
    assert found.noise.errors == ()


@pytest.mark.parametrize("slip", ["x", "a"])
def test_a_slip_in_a_sentence_too_long_to_fit_is_an_error(slip):
    long = ("a",) * 35 + (slip,) + ("b",) * 35
    sample = Sample(dict.fromkeys([*nested(*range(1, 21)), long], 1))
    found = identify(sample, steps=2000, skeleton=NESTED, noise=True)
    assert [error.sentence for error in found.noise.errors] == [long]


def test_the_search_behind_a_suggestion_runs_with_a_skeleton_too(monkeypatch):
    skeleton = Grammar.from_text("S -> 'a' 'b' 'c' | 'c' 'c' 'a' | 'a' 'b'", skeleton=True)
    sample = Sample({"a b c": 2000, "c c a": 1000, "a b": 12})
    found = identify(sample, skeleton=skeleton)
    assert found.fit is Fit.CONSISTENT
    stages = []
    traced = partial(identify, on_progress=stages.append)
    monkeypatch.setattr("cpi.search.noise.signs.identify", traced)
    suggests_noise(sample, found, skeleton=skeleton)
    assert stages[-1].lead


def test_a_skeleton_that_is_too_large_is_refused_with_noise_too(monkeypatch):
    monkeypatch.setattr("cpi.search.grammars.skeleton.MAX_RULES", 1)
    with pytest.raises(InputError, match="over 1 rules"):
        identify(heard(NESTED, edits="1/20"), steps=600, skeleton=NESTED, noise=True)


def test_a_skeleton_is_fitted_despite_sentences_that_it_cannot_derive():
    skeleton = Grammar.from_text("S -> 'a' 'b' | 'a' S 'b'", skeleton=True)
    found = identify(heard(NESTED, edits="1/20"), steps=600, skeleton=skeleton, noise=True)
    assert found.model == NESTED
    with pytest.raises(InputError, match="skeleton"):
        identify(Sample(SAID), steps=5000, skeleton=skeleton, noise=True)


@pytest.mark.parametrize(("slip", "cause"), [("the dog rnus", "edit"), ("oh dear me", "stray")])
def test_one_slip_is_named_and_is_no_sign_of_memorising(slip, cause):
    sample = Sample([*SAID, slip])
    result = identify(sample, steps=300, families=["table"], noise=True)
    assert (result.model, result.fit) == (PHRASES, Fit.CONSISTENT)
    assert result.noise.errors == ((tuple(slip.split()), 1, cause),)
    assert not suggests_noise(sample, result)


def test_a_word_among_numerals_is_a_stray():
    model = Geometric(stop="1/3")
    sample = Sample([*model.draws(3000, seed=0), "n/a"])
    assert identify(sample, steps=500, families=["geometric"], noise=True).model == model


def test_a_clean_sample_shows_no_noise():
    result = identify(Sample(SAID), steps=300, families=["table"], noise=True)
    assert (result.model, result.noise.edits, result.noise.strays) == (PHRASES, 0, 0)


@pytest.mark.parametrize(
    ("sample", "suggested"),
    [
        (Sample(SAID), False),
        (Sample([*SAID, "the dog rnus"]), True),
        (Sample({"a b": 10**5, "a a": 10**3}), False),
        (heard(Table(entries={"a b": 1}), edits="1/10"), True),
    ],
)
def test_a_plain_search_suggests_noise_only_where_it_would_help(sample, suggested):
    result = identify(sample, steps=2000, families=["table"])
    assert suggests_noise(sample, result, families=["table"]) == suggested


def test_the_search_behind_a_suggestion_needs_time_and_may_find_nothing():
    sample = heard(Table(entries={"a b": 1}), edits="1/10")
    result = identify(sample, steps=2000, families=["table"])
    assert result.fit is Fit.CONSISTENT
    assert not suggests_noise(sample, result, seconds=0, families=["table"])
    assert not suggests_noise(sample, result, families=["geometric"])


def test_a_large_sample_gets_a_model_within_a_short_limit():
    words = " | ".join(f"'w{n}' S [1/25]" for n in range(20))
    sample = Sample(Grammar.from_text(f"S -> {words} | [1/5]").draws(100_000, seed=0))
    result = identify(sample, noise=True, seconds=0.5)
    assert (result.stopped, result.model.family) == ("seconds", "ngram")


def test_the_first_model_is_that_of_a_plain_search_however_slow_the_noise_is_to_fit(monkeypatch):
    monkeypatch.setattr(NoiseFitter, "estimated", lambda *_: repeat(50.0))
    source = Grammar.from_text("S -> 'one' S 'two' [1/2] | 'three' [1/2]")
    sample = Sample(source.draws(200, seed=0))
    for options in {"families": ["automaton"]}, {"skeleton": source}:
        plain = identify(sample, steps=0, **options)
        for steps in 0, 3000:
            noisy = identify(sample, steps=steps, noise=True, **options)
            assert noisy.leads[0].model == plain.leads[0].model


@pytest.mark.parametrize(
    ("sample", "options", "fit", "undecided"),
    [
        (Sample(SAID), {"steps": 10_000, "families": ["table"]}, "consistent", False),
        (
            Sample(SAID),
            {"steps": 3000, "families": ["table"], "thorough": True},
            "consistent",
            False,
        ),
        (Sample(SAID), {"steps": 0, "families": ["table"]}, "consistent", True),
        (Sample({"5": 500}), {"steps": 3000, "families": ["geometric"]}, "rejected", True),
    ],
)
def test_finding_no_noise_counts_only_if_a_model_that_fits_has_stood(
    sample, options, fit, undecided
):
    result = identify(sample, noise=True, **options)
    assert (result.fit, result.noise.errors, result.noise.undecided) == (fit, (), undecided)
