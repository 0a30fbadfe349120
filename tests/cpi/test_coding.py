"""The one prefix code, and the JSON form, of every family."""

from fractions import Fraction
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.random_targets import GENERATORS
from cpi import (
    Geometric,
    Grammar,
    Mixture,
    Program,
    StoppingProgram,
    all_models,
    decode_model,
    encode_model,
)
from cpi.classes import decode_all
from cpi.files import model_from_json, model_to_json
from mdl import InputError
from spec.strategies import models


@given(models())
def test_a_model_comes_back_from_its_bits_and_its_json(model):
    bits = encode_model(model)
    assert decode_model(bits) == model
    assert model_from_json(model_to_json(model)) == model
    for damaged in bits[:-1], bits + "0":
        with pytest.raises(InputError):
            decode_model(damaged)


@pytest.mark.parametrize(
    "model",
    [
        *(make(0) for make in GENERATORS.values()),
        Geometric(stop="1/3"),
        StoppingProgram(chance="1/(n + 2)"),
        Mixture(components=[(1, Geometric(stop="1/3"))]),
        Program(text="'the' 'dog' [1/3] | ε [2/3]"),
        Grammar.from_text("S -> 'the' 'dog' [1/3] | [2/3]"),
    ],
    ids=lambda model: model.family,
)
def test_probabilities_reads_sentences_as_probability_does(model, refusal):
    drawn = list(model.draws(5, seed=0))
    expected = [model.probability(sentence) for sentence in drawn]
    assert all(expected)
    for form in tuple, list, " ".join:
        assert model.probabilities([form(sentence) for sentence in drawn]) == expected
    assert model.probabilities([3, "ε"]) == [model.probability(3), model.probability("ε")]
    assert refusal(model.probabilities, [("a", 1)]) == refusal(model.probability, ("a", 1))
    assert refusal(model.probabilities, "the dog") == (
        "the sentences are one string; give a list, or call probability"
    )


@given(st.sampled_from(["1", "010101100001"]), st.text("01", max_size=60))
def test_any_bits_decode_to_their_own_model_or_are_refused(alphabet, body):
    try:
        recoded = encode_model(decode_model(alphabet + body))
    except InputError:
        return
    assert recoded == alphabet + body


@pytest.mark.parametrize("tokens", [(), ("a",)])
def test_the_listing_is_prefix_free_and_in_order(tokens):
    codes = [encode_model(model) for _, model in islice(decode_all(tokens), 6000) if model]
    assert len(codes) > 5
    assert [len(code) for code in codes] == sorted(map(len, codes))
    assert not any(second.startswith(first) for first, second in pairwise(sorted(codes)))
    assert sum(Fraction(1, 2 ** len(code)) for code in codes) < 1


def test_the_listing_reaches_a_given_model():
    assert Geometric(stop="1/3") in [candidate.model for candidate in all_models().first(40)]
