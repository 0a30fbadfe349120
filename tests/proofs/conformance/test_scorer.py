"""A right scorer passes, and a wrong one is reported with a program that shows its fault."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st

from cpi import Automaton, Grammar, Table, likeliest_parse
from mdl.errors import InputError
from proofs import check_scorer
from spec.strategies import grammars, tables

EIGHTHS = st.just(Table(entries={"a": "1/8", "a b": "7/8"}))
TREES = st.just(Grammar.from_text("S -> S S [1/3] | 'a' [2/3]"))


def exact(model, sentence):
    return model.probability(sentence)


def rounded(model, sentence):
    return float(model.probability(sentence))


@pytest.mark.parametrize("kind", [float, Fraction, Decimal, np.float32, np.float64, np.longdouble])
def test_any_number_is_read_exactly(kind):
    result = check_scorer(lambda *case: kind(rounded(*case)), EIGHTHS)
    assert (result.failed, result.verdict, result.basis) == (False, "holds", "tested")
    assert check_scorer(lambda *case: kind(rounded(*case) * (1 + 2**-20)), EIGHTHS).failed


@pytest.mark.parametrize("kind", [int, np.int8])
def test_so_is_an_integer(kind):
    certain = st.just(Table(entries={"a": 1}))
    assert not check_scorer(lambda *case: kind(rounded(*case)), certain).failed


def test_rounding_is_named_and_a_tolerance_allows_it(fault_of):
    assert "rounding" in fault_of(check_scorer(rounded, TREES), rounded, exact)
    assert not check_scorer(rounded, TREES, 1e-15).failed


@pytest.mark.parametrize(
    "wrong",
    [
        lambda *case: rounded(*case) + 1e-300,
        lambda *case: rounded(*case) * 1.0011,
        lambda model, x: rounded(model, x) * (len(x) < 9),
    ],
    ids=["zero", "near", "long"],
)
def test_the_tolerance_is_relative(wrong, fault_of):
    fault_of(check_scorer(wrong, TREES, Fraction(1, 1000)), wrong, rounded)


def test_underflow_is_named_and_a_tolerance_excuses_only_that_of_a_float(fault_of):
    def rare(power):
        p = Fraction(1, 2**power)
        return st.just(Automaton(states=[{"stop": 1 - p, "arcs": [("a", 0, p)]}]))

    def single(*case):
        return np.float32(rounded(*case))

    assert "underflow" in fault_of(check_scorer(single, rare(200), 1e-6), single, rounded)
    assert not check_scorer(rounded, rare(200), 1e-6).failed


@pytest.mark.parametrize("model", [Table(entries={"": 1}), Table(entries={"a": "1/2", "": "1/2"})])
def test_log_probabilities_are_named(model, fault_of):
    def logs(*case):
        return math.log(p) if (p := exact(*case)) else -math.inf

    assert "log-probabilities" in fault_of(check_scorer(logs, st.just(model)), logs, exact)


@pytest.mark.parametrize(
    "nonsense", [None, math.nan, math.inf, "1/8", -1, 1j, iter([]), [0.125], Decimal("NaN")]
)
def test_nonsense_is_reported_with_its_input(nonsense, fault_of):
    def wrong(model, x):
        return nonsense if x == ("a",) else exact(model, x)

    assert "wrong(model, ('a',)) returned" in fault_of(check_scorer(wrong, EIGHTHS), wrong, exact)


def test_so_is_an_error(fault_of):
    def wrong(model, x):
        return exact(model, x) * all({"a": 1, "b": 1}[token] for token in x)

    detail = fault_of(check_scorer(wrong, EIGHTHS), wrong, exact)
    assert detail == "wrong(model, ('z',)) raised KeyError('z')"


def test_the_model_and_the_sentence_are_shrunk(fault_of):
    def viterbi(model, x):
        return parse.probability if (parse := likeliest_parse(model, x)) else 0

    result = check_scorer(viterbi, grammars(chomsky_normal_form=True))
    assert fault_of(result, viterbi, exact).count("'a'") <= 3
    assert result.evidence[0].witness.count("/") <= 4


def test_known_tokens_that_are_run_together_are_noticed(fault_of):
    def joining(model, x):
        alike = (p for y, p in model.entries if "".join(y) == "".join(x))
        return sum(alike) if model.vocabulary().issuperset(x) else 0

    fault_of(check_scorer(joining, tables()), joining, exact)


def test_a_probability_may_have_more_digits_than_python_prints():
    rare = Fraction(1, 10**500)
    model = Automaton(states=[{"stop": 1 - rare, "arcs": [("a", 0, rare)]}])
    assert not check_scorer(exact, st.just(model)).failed


def test_the_reference_is_not_the_code_under_test(monkeypatch):
    monkeypatch.setattr(Grammar, "evaluate", lambda _, sentences: [Fraction(0)] * len(sentences))
    assert check_scorer(exact, TREES).failed


def test_a_check_of_no_model_does_not_pass():
    result = check_scorer(exact, TREES.filter(lambda _: False))
    assert (result.failed, result.verdict) == (True, "unchecked")


@pytest.mark.parametrize(
    "arguments",
    [(0.5, TREES), (exact, grammars), *((exact, TREES, t) for t in (-1, 1, math.nan, None))],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        check_scorer(*arguments)
