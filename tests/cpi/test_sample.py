"""Sentences, and samples held as counts."""

import sys

import pytest

from cpi import Sample
from cpi.order.counter import DrawCounter
from cpi.sample import as_number, as_sentence, spell, too_long


@pytest.mark.parametrize(
    ("value", "tokens"),
    [(" a \t b ", ("a", "b")), (" ε ", ()), ("", ()), (["a b", "ε"], ("a b", "ε")), (0, ("0",))],
)
def test_the_forms_of_a_sentence(value, tokens):
    assert as_sentence(value) == tokens


@pytest.mark.parametrize("value", [None, ["a", ""], ["a", 1], {"a"}])
def test_what_is_no_sentence(refusal, value):
    message = f"{value!r} is no sentence; give a string, or non-empty tokens"
    assert refusal(as_sentence, value) == message


def test_only_one_plain_numeral_is_a_number():
    assert [as_number((text,)) for text in ("0", "7", "10")] == [0, 7, 10]
    assert {as_number(as_sentence(text)) for text in ("", "1 2", "01", "-1", "x", "٣")} == {None}


def test_spelling():
    assert [spell(("a", "b")), spell(("a", "b"), ""), spell(())] == ["a b", "ab", "ε"]


def test_a_sample_lists_the_commonest_first_then_the_shortest():
    sample = Sample(["a a", "c", ["z", "y"], "b", ("z", "y"), "z y"])
    assert repr(sample) == "Sample({('z', 'y'): 3, ('b',): 1, ('c',): 1, ('a', 'a'): 1})"
    assert (sample.size, len(sample), sample["z", "y"]) == (6, 4, 3)
    assert sample.alphabet == ("a", "b", "c", "y", "z")


def test_counts_of_zero_are_dropped():
    assert list(Sample({"a": 0, "b": 2})) == [("b",)]


def test_refusals(refusal):
    natural = "give a whole number, 0 or more"
    assert refusal(Sample, "a b") == "the sample is one string; give a list of sentences"
    assert refusal(Sample, {"a": 0}) == "the sample is empty; give at least one sentence"
    assert refusal(Sample, {"a": -1}) == f"a count is -1; {natural}"
    assert refusal(Sample, [-1]) == f"the outcome is -1; {natural}"
    assert str(too_long()) == "a sentence has over 100,000 tokens; use shorter sentences"


def test_the_counts_of_two_spellings_are_added():
    assert Sample({"a b": 2, ("a", "b"): 3}) == {("a", "b"): 5}


def test_without_numpy_draws_are_counted_and_their_order_is_refused(monkeypatch):
    monkeypatch.setattr("cpi.order.counter._BATCH", 2)
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.delitem(sys.modules, "cpi.order.record", raising=False)
    sample = Sample(list("abacaba"))
    assert sample == Sample({"a": 4, "b": 2, "c": 1})
    with pytest.raises(ModuleNotFoundError, match="numpy"):
        _ = sample.independence


def test_a_sample_takes_over_draws_that_are_already_counted():
    draws, counter = ["yes", "no"] * 50, DrawCounter()
    counter.extend(map(counter.numbering(lambda word: (word,)), draws))
    assert (sample := Sample(counter)) == Sample(draws)
    assert sample.independence == "rejected"
