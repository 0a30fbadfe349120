"""Parts of the methods: pairing runs, floors under a chance, best derivations and windows."""

from fractions import Fraction as F
from math import isnan

import pytest
from flint import fmpq

from cpi import (
    Program,
)
from cpi.arithmetic import parse_expression
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations import beliefs
from cpi.calculus.derivations.rules import best_weights
from cpi.calculus.information import markov_bounds, measures, tail_bounds
from tests.cpi.calculus.information.examples import (
    ABC,
    N,
)


def test_programs_of_unlike_form_are_not_paired_by_their_runs():
    unlike = Program(text=f"{N} 'a'^n 'b'^n 'c'^(2*n)")
    alike = Program(text=f"{N} 'a'^n 'b'^n 'c'^n")
    assert measures._by_runs(ABC, unlike) is None
    assert measures._by_runs(ABC, alike) == 3


@pytest.mark.parametrize(
    ("chance", "rate", "first", "above"),
    [
        ("1/(n + 2)", F(1, 2), 1, True),
        ("1/(n + 2)", F(1, 2), 0, False),
        ("1/(n + 2)", F(1), 5, False),
        ("1/(n + 2)", F(3, 2), 0, False),
        ("(n*n + 1)/(n + 1)", F(1, 2), 0, True),
        ("1", F(1, 2), 0, True),
        ("1 + 0/(n - 9)", F(1, 2), 9, False),
        ("1 + 0/(n - 9)", F(1, 2), 10, True),
        ("1 + 0/(9 - n)", F(1, 2), 10, True),
        ("1/(2/(n*n - 81) * (n*n - 81))", F(1, 4), 9, False),
        ("(1/(n - 9)) * (n - 9)", F(1, 2), 9, False),
        ("1 + 0 * 1", F(1, 2), 0, True),
    ],
)
def test_a_floor_under_the_chance_of_stopping(chance, rate, first, above):
    assert tail_bounds._stays_above(parse_expression(chance, "n", "+-*/"), rate, first) is above


def test_a_division_is_found_at_any_depth():
    found = tail_bounds._divisors(parse_expression("1/2 + 3 * (4/5)", "n", "+-*/"))
    assert list(found) == [2, 5]


def test_the_likeliest_derivation_of_each_nonterminal():
    rules = [{(1, 1): F(1, 2), (1,): F(1, 16)}, {("a",): F(1, 3)}, {(2,): F(1)}]
    assert {head: str(p) for head, p in best_weights(rules).items()} == {0: "1/18", 1: "1/3"}


def test_windows_that_meet_add_their_weights():
    def costs(rows, starts, model=None, origins=()):
        rows, model = (
            beliefs.arcs_of([{b: F(*p) for b, p in r.items()} for r in m or ()])
            for m in (rows, model)
        )
        found = markov_bounds._costs(rows, starts, model, origins, Allowance(1000, "the test"))
        return float(next(found)), float(next(found))

    coin = [{("a", 0): (1, 4), ("b", 0): (1, 4), (): (1, 2)}]
    assert costs(coin, [{0: fmpq(1)}] * 2) == pytest.approx((3, 1.5))
    assert isnan(costs(coin, [{0: fmpq(1)}], [*coin, {(): (1, 1)}], [0, 1])[0])
