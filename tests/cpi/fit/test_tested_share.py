"""Common sentences do not vouch for the rest of a sample."""

from fractions import Fraction as F
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cpi import Candidate, Program, Sample, compare
from cpi.fit.sentences import SentenceRivals, tally
from cpi.fit.verdict import FitTest
from mdl.rational import to_flint
from proofs.cases.fit import Own, listed
from spec.reference import fit as reference


def standing(model, draws):
    return compare([Candidate(model, 0)], Sample(draws)).ranking[0]


@given(st.lists(st.tuples(st.integers(4, 140), st.integers(1, 30)), min_size=1, max_size=3))
@example([(4, 30), (8, 15), (9, 12)])
@example([(4, 25), (2**32, 3), (2**32 + 1, 1)])
@example([(4, 30), (2**33, 1)])
def test_the_share_is_the_references(cells):
    chances = {(f"s{n}",): F(1, rarity) for n, (rarity, _) in enumerate(cells)}
    draws = [x for x, (_, count) in zip(chances, cells, strict=True) for _ in range(count)]
    sample = Sample(draws)
    test = FitTest(Own(chances.get), sample, [chances[x] for x in sample])
    assert test.tested() == reference.tested_share(reference.Subject(chances.get), draws)


@pytest.mark.parametrize("level", [0, 2, 3, 4, 5, 32, 33])
def test_the_planted_fault_is_that_of_a_model_with_halved_probabilities(level):
    powers, counts = [1, 2, 3, 4, 5, 31, 32, 33], [9, 5, 3, 2, 1, 1, 2, 1]
    whole = SentenceRivals(tally((F(1, 2**n) for n in powers), counts))
    halved = SentenceRivals(tally((F(1, 2 ** (n + (n >= level))) for n in powers), counts))
    assert list(whole.weighted_leads(to_flint, level)) == list(halved.weighted_leads(to_flint))


@pytest.mark.parametrize(
    ("rarity", "draws", "due"), [(4, 16, True), (4, 15, False), (2**33, 2**20, False)]
)
def test_a_fault_is_planted_only_where_sixteen_repeats_are_due(rarity, draws, due):
    rivals = SentenceRivals(tally([F(1, 2), F(1, rarity)], [100, draws]))
    assert any(rivals.halved_leads(2, to_flint)) is due


@pytest.mark.parametrize(
    "common",
    [
        [F(1, 20)],
        [F(1, 2)],
        [F(7, 10)],
        [F(1, 25)] * 10,
        [F(1, 4), F(1, 8), F(1, 16), F(1, 32)],
        [F(1, 16 * rank) for rank in range(1, 300)],
    ],
    ids=["5%", "half", "70%", "ten alike", "halving", "a heavy tail"],
)
def test_a_pass_is_inconclusive_if_the_rest_could_be_impossible(common):
    """The model spreads the rest over 10^9 numerals, and the source over a seventh of them."""
    random, rest = Random(0), 1 - sum(common)
    chances = {(f"s{n}",): p for n, p in enumerate(common)}
    kinds = random.choices([*chances, None], [*common, rest], k=3000)
    draws = [x or (str(7 * random.randrange(10**9 // 7)),) for x in kinds]
    found = standing(Own(lambda x: chances.get(x, rest / 10**9 * x[0].isdigit())), draws)
    assert (found.rejected, found.little_power) == (False, True)
    assert 0 < found.tested <= 1 - F(kinds.count(None), 3000)


@pytest.mark.parametrize("repeats", range(3, 9))
def test_repeats_that_nearly_refute_a_model_are_no_sign_of_power(repeats):
    model = Own(lambda x: F(1, 20) if x == ("ok",) else F(19, 20 * 10**7) * (len(x[0]) == 7))
    numerals = [f"{n:07}" for n in Random(0).sample(range(10**7), 2850 - repeats)]
    counts = {"ok": 150, **dict.fromkeys(numerals, 1), **dict.fromkeys(numerals[:repeats], 2)}
    found = standing(model, counts)
    assert found.rejected or found.tested == F(1, 20)


def test_three_quarters_are_enough():
    for rare, little in (15, False), (16, True):
        others = {f"b{n}": 1 for n in range(rare)}
        model = listed(a=F(3, 4), **dict.fromkeys(others, F(1, 4096)))
        found = standing(model, {"a": 45, **others})
        assert (found.tested, found.little_power) == (F(45, 45 + rare), little)


def test_sentences_seen_once_are_tested_if_enough_like_them_repeat():
    model = Own(lambda x: F(int(x[0]) < 10_000, 10_000))
    assert standing(model, Random(0).choices(range(10_000), k=3000)).tested == 1


def test_an_ordinary_sample_of_an_infinite_language_has_power():
    model = Program(text="n ~ geometric(1/3) from 1; 'a'^n 'b'^n 'c'^n")
    assert F(9, 10) < standing(model, model.draws(1000, seed=1)).tested < 1
