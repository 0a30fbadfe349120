"""The unbounded diagonal and the forced changes of mind against their Lean definitions.

- `cpi.UnboundedDiagonal` is compared with `diagonal`, on 8 bits, against MDL and erratic learners.
- `spec.reference.diagonal.forced_stages` is compared with `forcedStages` and `changeChance`, on up
  to 3 bits, against learners that toss coins.
"""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpi import MDLLearner, ModelClass, Table, UnboundedDiagonal, adversary
from cpi.adversary import Diagonal
from spec.reference.diagonal import forced_stages

NUMBERS = list(range(16))
"""Both numbers at each position up to 7, whose bit depends on samples of three draws."""
seldom = settings(max_examples=20)


@st.composite
def guesses(draw):
    """At each position, the even number has all of its chance, or none, or half."""
    shares = draw(st.lists(st.sampled_from([2, 0, 1]), min_size=8, max_size=8))
    pairs = [(share, 2 - share) for share in shares]
    entries = {str(x): Fraction(pairs[x // 2][x % 2], 4 << x // 2) for x in NUMBERS}
    return Table(entries=entries | {"further": Fraction(1, 256)})


def chances(model):
    return model.probabilities([(str(x),) for x in NUMBERS])


def assert_same_diagonal(ask, models):
    def by_residue(draws):
        total = sum(int(x) ** 2 << later for later, (x,) in enumerate(reversed(draws)))
        return models[total % len(models)]

    defined = ask("diagonal", [chances(model) for model in models], NUMBERS)
    assert chances(UnboundedDiagonal(by_residue)) == [Fraction(*p) for p in defined]


@seldom
@given(st.lists(guesses(), min_size=1, max_size=7))
def test_the_diagonal_of_an_erratic_learner(ask, models):
    assert_same_diagonal(ask, models)


@seldom
@given(st.lists(guesses(), min_size=3, max_size=5), st.integers(0, 2))
def test_the_diagonal_of_the_mdl_learner(ask, models, reach):
    learner = MDLLearner(ModelClass(models), reach=reach)
    listed = [(bits, chances(model)) for model, bits in learner.models]
    defined = ask("diagonalOfMdl", listed, reach, NUMBERS)
    assert chances(UnboundedDiagonal(learner)) == [Fraction(*p) for p in defined]


def test_the_comparison_catches_a_planted_fault(ask, monkeypatch):
    assert_same_diagonal(ask, [Diagonal(())])
    monkeypatch.setattr(adversary, "_MARGIN", 3)
    with pytest.raises(AssertionError):
        assert_same_diagonal(ask, [Diagonal(())])


def assert_same_stages(ask, weights, divisor, search=forced_stages):
    def by_quotient(seen):
        return sum(weights[2 * x + toss] for x, toss in seen) // divisor

    stages, before = list(search(by_quotient, 3)), ""
    for number, (bits, chance) in enumerate(stages, 1):
        assert Fraction(*ask("changeChance", weights, divisor, len(before), bits)) == chance
        assert ask("forcedStages", weights, divisor, number) == bits
        before = bits
    # Lean's search has no limit, so where Python's stops, ask about each extension that it refused.
    for length in range(len(before) + 1, 4):
        for bit in "01":
            refused = ask("changeChance", weights, divisor, len(before), before.ljust(length, bit))
            assert Fraction(*refused) < Fraction(1, 8)
    return [bits for bits, _ in stages]


@given(st.lists(st.integers(0, 3), min_size=12, max_size=12), st.integers(1, 6))
def test_the_forced_stages_of_a_learner_that_tosses_coins(ask, weights, divisor):
    assert_same_stages(ask, weights, divisor)


def test_a_chance_of_exactly_one_eighth_forces_a_change(ask):
    weights = [0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 0]
    assert ask("changeChance", weights, 3, 0, "11") == [1, 8]
    assert assert_same_stages(ask, weights, 3)[0] == "11"


def test_the_comparison_catches_a_search_that_ignores_the_tosses(ask):
    def without_tosses(learner, longest):
        return forced_stages(lambda seen: learner([(x, 0) for x, _ in seen]), longest)

    assert assert_same_stages(ask, [0, 1] * 6, 1) == ["0", "00", "000"]
    with pytest.raises(AssertionError):
        assert_same_stages(ask, [0, 1] * 6, 1, without_tosses)
