"""The routines that the forms share."""

import pytest
from flint import fmpq

from cpi.forms.graphs import breadth_first, least_costs, productive, reachable, reachable_from
from cpi.forms.linear import identity_minus, solve
from cpi.forms.machine import forward


def test_each_node_is_expanded_once_breadth_first():
    edges, asked = {"a": "cbc", "b": "a", "c": "d", "d": "", "e": "a"}, []
    order = reachable("aa", lambda node: asked.append(node) or edges[node])
    assert order == asked == list("acbd")
    assert reachable_from([1], [(0, 1), (1, 2), (2, 3)]) == {1, 2, 3}


def test_a_walk_goes_no_further_than_it_is_asked_to():
    asked = []
    walk = breadth_first([1], lambda n: asked.append(n) or [2 * n, 2 * n + 1])
    assert (4 in walk, asked) == (True, [1, 2])


def test_each_nonterminal_that_finishes_gets_its_cheapest_derivation():
    def tokens(_, body, least):
        return sum(least.get(symbol, 1) for symbol in body)

    rules = [[("a",) * 7, (1, 1, "b"), (3,)], [("a",) * 3, (2, "a")], [("a",), (0,)], [(3, 2)]]
    assert list(least_costs(rules, tokens).items()) == [(2, 1), (1, 2), (0, 5)]
    assert productive(rules) == {0, 1, 2}


def test_entries_at_one_place_add_up_and_a_singular_system_is_refused():
    quarter = fmpq(1, 4)
    matrix = identity_minus(2, [(0, 0, quarter), (0, 0, quarter), (0, 1, quarter)])
    assert solve(matrix, [fmpq(1), fmpq(2)]) == [3, 2]
    with pytest.raises(ZeroDivisionError):
        solve(identity_minus(1, [(0, 0, fmpq(1))]), [fmpq(1)])


def test_the_forward_step_adds_into_what_it_is_given():
    moves = [{"a": [(0, 2), (1, 3)]}, {"a": [(1, 5)], "b": [(0, 7)]}]
    assert forward({0: 1, 1: 10}, moves, "a") == {0: 2, 1: 53}
    reached = {}
    forward({1: 1}, moves, "b", reached)
    assert forward({0: 1, 1: 10}, moves, "b", reached) == {0: 77}
