"""The edit that pairs sentences, and its thinning on large samples."""

from fractions import Fraction as F
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import Sample
from cpi.fit import neighbours
from cpi.fit.neighbours import Swap
from mdl.rational import to_flint
from proofs.cases.fit import Own, uneven
from spec.reference import fit as reference

TOKENS = dict(enumerate("abcde"))


@given(st.lists(st.integers(0, 4), min_size=1, max_size=30).map(tuple), st.integers(1, 3))
def test_the_edit_is_the_references(numbers, stride):
    swap = Swap.by_place("abcde")
    sentence, position = swap.edited(tuple(TOKENS[n] for n in numbers), stride)
    assert (swap.indices(sentence), position) == reference.edited(numbers, TOKENS, stride)


def test_a_swap_by_spelling_goes_both_ways():
    assert Swap.by_spelling(["w0", "é"]).partner == {"w0": "w1", "w1": "w0", "é": "è", "è": "é"}


@pytest.mark.parametrize("most", [20, 21, 40, 41])
def test_a_large_sample_is_thinned_as_the_reference_says(monkeypatch, most):
    monkeypatch.setattr(neighbours, "MOST_EDITED", most)
    monkeypatch.setattr(reference, "MOST_EDITED", most)
    sample = Sample(list(product("abcde", repeat=3))[2:122:3])
    probabilities, swap = list(map(uneven, sample)), Swap.by_place("abcde")
    shipped = neighbours.weighted_leads(Own(uneven), sample, probabilities, swap, to_flint)
    defined = reference.by_neighbours(reference.Subject(uneven, "abcde"), list(sample))
    assert list(shipped) == [to_flint(lead / F(1, 2)) for lead in defined]


def test_the_reference_thins_from_the_same_size():
    assert neighbours.MOST_EDITED == reference.MOST_EDITED


def test_long_sentences_are_edited_and_paired_as_the_reference_says():
    random, swap = Random(0), Swap.by_place("abcde")
    sample = Sample(random.choices("abcde", k=size) for size in range(9, 40))
    for sentence in sample:
        edited, position = swap.edited(sentence, 1)
        defined = reference.edited(swap.indices(sentence), TOKENS, 1)
        assert (swap.indices(edited), position) == defined
    shipped = neighbours.weighted_leads(
        Own(uneven), sample, list(map(uneven, sample)), swap, to_flint
    )
    defined = reference.by_neighbours(reference.Subject(uneven, "abcde"), list(sample))
    assert list(shipped) == [to_flint(lead / F(1, 2)) for lead in defined]
