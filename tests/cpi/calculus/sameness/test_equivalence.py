"""Each way to decide whether two machines are the same, against the definition."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import finite_state as large
from cpi import Automaton
from cpi.calculus.allowance import Allowance
from cpi.calculus.sameness import equivalence, lumping
from cpi.calculus.sameness.equivalence import _SideBySide, shortest_difference
from cpi.calculus.sameness.lumping import lump_together
from mdl.errors import TooLarge
from spec import reference
from tests.cpi.calculus.small_models import AUTOMATA

HALF, ONE = Fraction(1, 2), Fraction(1)
METHODS = [
    shortest_difference,
    lambda *rows: _SideBySide(*rows).sparsely(Allowance(10**7, "")),
    lambda *rows: _SideBySide(*rows).densely(Allowance(10**7, "")),
]


@given(AUTOMATA, AUTOMATA, st.integers(0, 3), st.randoms())
def test_the_witness_is_a_shortest_difference_of_the_reference(one, other, shared, rng):
    """The machines share their first states, so they may be the same, or differ only late."""
    first, longer = sorted((one.automaton_rows(), other.automaton_rows()), key=len)
    kept = first[:shared]
    second = large.permuted(rng, [*kept, *longer[len(kept) :]])
    defined = [reference.read_model(large.automaton(r).model_dump_json()) for r in (first, second)]
    unequal = list(reference.differences(*defined, "ab", 5))
    shortest = [sentence for sentence in unequal if len(sentence) == len(unequal[0])]
    for method in METHODS:
        assert method(first, second) in (shortest or [None])


@pytest.mark.parametrize("branching", [1, 2])
@pytest.mark.parametrize("change", [large.permuted, large.split, large.foreseeing, large.nudged])
def test_the_methods_agree_on_larger_machines(branching, change):
    rng = random.Random(0)
    rows = large.random_rows(rng, 14, branching)
    found = [method(rows, change(random.Random(1), rows)) for method in METHODS]
    assert found == found[:1] * 3
    assert (found[0] is None) == (change is not large.nudged)


def ring(size, last=HALF):
    rows = [(HALF, [("a", state + 1, HALF)]) for state in range(size - 1)]
    return [*rows, (1 - last, [("a", 0, last)])]


def test_deterministic_machines_of_thousands_of_states_take_few_steps(monkeypatch):
    monkeypatch.setattr(equivalence, "MAX_STEPS", 0)
    assert shortest_difference(ring(3), ring(3000)) is None
    assert shortest_difference(ring(1), ring(3000, Fraction(1, 3))) == ("a",) * 2999


def test_machines_that_differ_only_in_their_traps_are_the_same():
    def trapped(token):
        return [(HALF, [(token, 1, HALF)]), (Fraction(0), [(token, 1, ONE)])]

    assert [method(trapped("a"), trapped("b")) for method in METHODS] == [None] * 3


@pytest.mark.parametrize("longer", [False, True])
def test_a_difference_that_the_prime_divides_is_found(longer):
    """Modulo the prime, "b" leaves the weights that "a" left. A `longer` witness does show."""
    tiny, third = Fraction(next(equivalence._primes()), 10**30), Fraction(1, 3)

    def rows(shift, last):
        split = [("b", 1, third / 2 + shift), ("b", 2, third / 2 - shift)]
        start = [("a", 1, third / 2), ("a", 2, third / 2), *split, ("c", 4, third)]
        tail = [(0, [("c", state, ONE)]) for state in (5, 6, 7)]
        branches = [(0, [("x", 3, ONE)]), (0, [("y", 3, ONE)])]
        return [(0, start), *branches, (ONE, []), *tail, (0, [(last, 3, ONE)])]

    assert METHODS[2](rows(0, "c"), rows(tiny, "d" if longer else "c")) == ("b", "x")


def test_work_past_the_limit_is_refused(monkeypatch):
    rng = random.Random(0)
    rows = large.random_rows(rng, 14, 2)
    unlumpable = large.foreseeing(rng, rows)
    monkeypatch.setattr(equivalence, "_SPARSE_STEPS", 0)
    monkeypatch.setattr(equivalence, "MAX_STEPS", 20_000)
    monkeypatch.setattr(equivalence, "MAX_DENSE_STATES", 29)
    assert shortest_difference(rows, unlumpable) is None
    monkeypatch.setattr(equivalence, "MAX_DENSE_STATES", 28)
    with pytest.raises(TooLarge, match="comparing the automata takes over 3,333 steps"):
        shortest_difference(rows, unlumpable)
    assert shortest_difference(rows, large.split(rng, rows)) is None


def test_rules_lump_only_where_their_weights_add_up(monkeypatch):
    one = [{("a", 0, 0): Fraction(1, 3), ("b",): Fraction(2, 3)}]
    twin = {("b",): Fraction(2, 3), ("a", 0, 1): Fraction(1, 6), ("a", 1, 1): Fraction(1, 6)}
    assert lump_together(one, [twin, *one])
    assert not lump_together(one, [twin, {("a", 0, 0): HALF, ("b",): HALF}])
    chain = Automaton(states=[*({"arcs": [("a", n + 1, 1)]} for n in range(16)), {"stop": 1}])
    rules = chain.grammar_rules()
    assert lump_together(rules, rules)
    monkeypatch.setattr(lumping, "_MOST_STEPS", 0)
    assert not lump_together(rules, rules)
