"""Tables, geometric distributions, mixtures and stopping programs."""

from collections import Counter
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from scipy.stats import chisquare

from cpi import Distribution, Geometric, Grammar, Mixture, Source, StoppingProgram, Table
from cpi.arithmetic import evaluate, format_expression, parse_expression
from cpi.coding import as_model
from mdl import InputError

COIN = Table(entries={"a": "1/3", "b": "2/3"})
expressions = st.recursive(
    st.integers(0, 4) | st.just("n"),
    lambda inner: (
        st.tuples(st.sampled_from("+-*/%"), inner, inner)
        | st.tuples(st.just("^"), inner, st.integers(0, 2))
    ),
    max_leaves=6,
)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"a": "-1/2", "b": "3/2"}, "negative"),
        ({"a": "1/2", "b": "0.495"}, "199/200"),
        ({"a": 0.5, "b": 0.5}, "float"),
        ({"a": True}, "bool"),
        ({"a": "1e999999999"}, "exponent"),
        ([("a", "1/2"), (["a"], "1/2")], "twice"),
        ([([""], 1)], "no sentence"),
        ({}, "not 1"),
    ],
)
def test_a_bad_table_cannot_be_built(entries, message):
    with pytest.raises(ValidationError, match=message):
        Table(entries=entries)


def test_tables_are_values():
    same = Table(entries=[("b", Fraction(2, 3)), ("c", 0), ("a", "2/6")])
    same.probability("a")
    assert same == COIN
    assert hash(same) == hash(COIN)
    with pytest.raises(ValidationError):
        same.entries = ()


def test_a_changed_copy_is_checked_and_keeps_nothing_stale():
    COIN.probability("a")
    assert COIN.model_copy(update={"entries": {"a": 1}}).probability("a") == 1
    with pytest.raises(ValidationError):
        COIN.model_copy(update={"entries": {"a": "1/2"}})


@pytest.mark.parametrize("denominator", [3, 1000, 2**31 - 1, 2**32 + 1, 2**63, 2**63 + 1, 10**30])
def test_batched_draws_follow_the_table_at_every_word_size(denominator):
    p = Fraction(denominator // 3, denominator)
    model = Table(entries={"a": p, "b": 1 - p})
    draws = list(model.draws(6000, seed=1))
    assert abs(draws.count(("a",)) - 2000) < 160
    assert list(model.draws(10, seed=1)) == draws[:10]
    assert list(model.draws(50, seed=2)) != draws[:50]


def test_batched_draws_give_each_ticket_to_one_outcome():
    class Counting(Source):
        tickets = iter(range(10**6))

        def bits(self, width):
            return sum(next(self.tickets) << shift for shift in range(0, width, 32))

    model = Table(entries={"a": "1/7", "b": "2/7", "c": "4/7"})
    assert Counter(model.draw_many(Counting(0), 700)) == {("a",): 100, ("b",): 200, ("c",): 400}


@pytest.mark.parametrize(
    "model",
    [
        Geometric(stop="2/5"),
        Geometric(stop="1/70"),
        StoppingProgram(chance="1/(n + 2)"),
        StoppingProgram(chance="(n % 2)/2"),
        Mixture(components=[("1/4", Geometric(stop="1/2")), ("3/4", Table(entries={3: 1}))]),
    ],
    ids=str,
)
def test_draws_of_naturals_follow_their_probabilities(model):
    drawn = Counter(int(numeral) for (numeral,) in model.draws(3000, seed=3))
    expected = {n: 3000 * p for n in range(8) if (p := model.probability(n))}
    seen = [drawn[n] for n in expected]
    assert sum(seen) == sum(drawn[n] for n in range(8))
    cells = [*map(float, expected.values()), float(3000 - sum(expected.values()))]
    assert chisquare([*seen, 3000 - sum(seen)], cells).pvalue > 1e-3


def test_a_tiny_chance_of_stopping_is_drawn_at_once():
    numbers = [int(numeral) for (numeral,) in Geometric(stop="1e-30").draws(400, seed=0)]
    assert 0.8 < sum(numbers) / 400 / 10**30 < 1.2


@pytest.mark.parametrize("sentence", ["07", "-1", "1 2", "x", "ε", "٣"])
def test_only_numerals_have_probability(sentence):
    assert Geometric(stop="1/2").probability(sentence) == 0
    assert StoppingProgram(chance="1/2").probability(sentence) == 0


def test_the_heavy_tail_is_exact():
    model = StoppingProgram(chance="1/(n+2)")
    assert all(model.probability(n) == Fraction(1, (n + 1) * (n + 2)) for n in (0, 1, 9, 5000))
    assert model.mass() == 1


@given(expressions, st.integers(0, 9))
def test_every_expression_is_a_distribution(expression, number):
    text = format_expression(expression)
    assert parse_expression(text, ["n"], "+-*/%^") == expression
    stops = [min(max(evaluate(expression, {"n": n}), 0), 1) for n in range(number + 1)]
    expected = stops[-1] * prod(1 - stop for stop in stops[:-1])
    assert as_model({"family": "stopping", "chance": text}).probability(number) == expected


@pytest.mark.parametrize(
    ("chance", "mass"),
    [("n/(n + 1)", 1), ("1/(n+2)^2", None), ("0", None), ("-n", None), ("2^(-n-1)", None)],
)
def test_mass_is_claimed_only_where_it_is_known(chance, mass):
    assert StoppingProgram(chance=chance).mass() == mass


def test_a_program_that_never_stops_does_not_hang():
    with pytest.raises(InputError, match="had not stopped"):
        StoppingProgram(chance="0").draw(Source(0))


@pytest.mark.parametrize(
    "chance", ["__import__('os')", "0.5", "m", "n +", "(" * 300 + "1" + ")" * 300, "-" * 1500 + "1"]
)
def test_only_arithmetic_is_read(chance):
    with pytest.raises(ValidationError, match="expression"):
        StoppingProgram(chance=chance)


def test_huge_numbers_are_refused():
    for model, number in [
        (Geometric(stop="1/3"), 10**12),
        (StoppingProgram(chance="1/3"), 10**12),
        (StoppingProgram(chance="9^9^9^9"), 0),
    ]:
        with pytest.raises(InputError, match="over"):
            model.probability(number)


def test_mixtures_nest_only_so_deep():
    model = COIN
    for _ in range(20):
        model = Mixture(components=[(1, model)])
    assert model.probability("a") == Fraction(1, 3)
    with pytest.raises(ValidationError, match="nested"):
        Mixture(components=[(1, model)])


def test_a_mixture_reports_the_mass_that_a_component_loses():
    leaky = Grammar.from_text("S -> S S [3/5] | 'x' [2/5]")
    model = Mixture(components=[("1/2", leaky), ("1/2", COIN)])
    assert model.mass() == Fraction(5, 6)
    with pytest.raises(InputError, match="5/6"):
        model.draw(Source(0))


def test_a_distribution_without_a_sampler_says_so():
    class Mine(Distribution):
        def probability(self, sentence):
            return Fraction(not sentence)

    with pytest.raises(InputError, match="draw method"):
        list(Mine().draws(1, seed=0))
