"""A check that could not have caught a gross error supports nothing."""

from fractions import Fraction as F
from math import comb

import pytest
from hypothesis import strategies as st

from limitlearn.report.text.audit import basis
from mdl import Interval
from proofs import Dossier, audit, both_ways, exhaustive, generated, simulation, witness
from proofs.checks.simulation import FALSE_ALARM, rate_ruled_out
from spec import Claim, Condition

HEADS = Claim(id="heads", statement="It lands heads 9 times in 10.", predicate=lambda n: n == 0)
SMALL = Claim(id="small", statement="Numbers are below 10.", predicate=lambda n: n < 10)
DIGITS = exhaustive("", lambda: zip(range(10)))


def changed(claim, **fields):
    return claim.model_copy(update=fields)


def found(claim, *checks):
    result = audit(Dossier(claim, checks))
    return result.verdict, basis(result), *(item.outcome for item in result.evidence)


def with_misses(misses, runs, chance):
    flips = iter([1] * misses + [0] * runs)
    return simulation("", lambda _: (next(flips),), runs=runs, chance=chance).run(HEADS, 0)


def test_ten_flips_never_uphold_nine_heads_in_ten():
    outcomes = [with_misses(misses, 10, "1/10").outcome for misses in range(11)]
    assert outcomes == ["inconclusive"] * 8 + ["failed"] * 3
    flips = simulation("a fair coin", lambda seed: (seed % 2,), runs=10, chance="1/10")
    assert found(HEADS, flips) == ("unchecked", "inconclusive", "inconclusive")


@pytest.mark.parametrize("runs", [0, 1, 19, 20, 40, 100])
def test_a_fair_coin_seldom_passes_at_any_number_of_runs(runs):
    passing = [k for k in range(runs + 1) if with_misses(k, runs, "1/10").outcome == "passed"]
    assert sum(comb(runs, k) for k in passing) < F(2**runs, 10**4)
    assert bool(passing) == (runs >= 19)


def test_a_pass_prints_the_rate_that_it_rules_out():
    assert with_misses(0, 20, 0).detail.endswith("rules out a miss rate of 499/1000 or more")
    assert with_misses(0, 19, 0).detail.endswith("leaves open a miss rate of 1/2, so add runs")
    assert with_misses(25, 100, "1/10").detail.endswith(
        "too many to support the claim, so add runs"
    )


@pytest.mark.parametrize(("runs", "misses"), [(20, 0), (25, 1), (100, 10), (300, 150)])
def test_the_rate_ruled_out_is_the_least(runs, misses):
    def so_few(p):
        return sum(comb(runs, k) * p**k * (1 - p) ** (runs - k) for k in range(misses + 1))

    rate = rate_ruled_out(runs, misses)
    assert so_few(rate) <= FALSE_ALARM < so_few(rate - F(1, 1000))


def test_cases_outside_the_condition_give_no_power():
    rare = changed(SMALL, condition=Condition(statement="", predicate=lambda n: n == 0))
    checks = (
        simulation("", lambda seed: (seed % 20,), runs=100, chance=0),
        generated("", st.tuples(st.integers(0))),
    )
    assert found(rare, *checks) == ("unchecked", *["inconclusive"] * 3)


@pytest.mark.parametrize(
    ("numbers", "examples", "outcome"),
    [
        (st.integers(0), 1, "inconclusive"),
        (st.nothing(), 100, "inconclusive"),
        (st.integers().filter(lambda _: False), 100, "inconclusive"),
        (st.integers(0, 3), 100, "passed"),
        (st.integers(max_value=9), 20, "passed"),
    ],
)
def test_generated_cases_must_be_enough_or_all_there_are(numbers, examples, outcome):
    assert found(SMALL, generated("", st.tuples(numbers), examples=examples))[2] == outcome


@pytest.mark.parametrize(
    "make",
    [
        lambda **how: exhaustive("", lambda: zip(range(10)), **how),
        lambda **how: generated("", st.tuples(st.integers(0, 9)), **how),
        lambda **how: simulation("", lambda seed: (seed % 10,), runs=30, chance=0, **how),
    ],
)
def test_only_an_argument_carries_finite_runs_to_a_limit(make):
    bare = changed(SMALL, limit=True)
    reasoned = changed(bare, argument="And so on for ever.")
    for claim in bare, reasoned:
        assert found(claim, make()) == ("unchecked", "only finite runs", "passed")
    assert found(reasoned, make(argued=True)) == ("holds", "argued", "passed")
    assert found(bare, make(argued=True)) == ("unchecked", "a check failed", "failed")


def test_finite_cases_do_not_show_a_limit_to_be_undetermined():
    assert found(changed(SMALL, limit=True), both_ways("", (1,), (10,)))[0] == "unchecked"


def test_a_condition_without_a_witness_says_so():
    claim = changed(SMALL, condition=Condition(statement="", predicate=lambda n: n < 5))
    assert found(claim, DIGITS) == ("unchecked", "a witness is missing", "passed")
    assert found(claim) == ("unchecked", "no evidence")


@pytest.mark.parametrize("predicate", [lambda a, b: a == b, lambda a, b: a != b])
def test_an_undecided_comparison_neither_upholds_nor_refutes(predicate):
    case = Interval(low=0, high=None), Interval(low=0, high=None)
    checks = (
        exhaustive("", lambda: [(1, 1 + predicate(1, 2)), case]),
        generated("", st.just(case)),
        simulation("", lambda _: case, runs=30, chance=0),
        witness("", case),
        both_ways("", case, case),
    )
    assert found(changed(SMALL, predicate=predicate), *checks) == (
        "unchecked",
        *["inconclusive"] * 6,
    )


def test_an_undecided_case_hides_no_counterexample():
    cases = exhaustive("", lambda: [(Interval(low=0, high=20),), (Interval(low=11, high=20),)])
    assert found(SMALL, cases)[0] == "refuted"


def test_no_result_passes_for_a_yes():
    result = audit(Dossier(SMALL, [witness("", (10,))]))
    for value in result, result.verdict, result.evidence[0], result.evidence[0].outcome:
        with pytest.raises(TypeError, match="neither true nor false"):
            bool(value)


def test_runs_outside_the_condition_earn_no_allowance():
    claim = changed(HEADS, condition=Condition(statement="A flip.", predicate=lambda n: n < 2))
    rare = simulation("", lambda seed: (seed % 20,), runs=1000, chance="1/10")
    assert found(claim, rare) == ("refuted", "shown (simulation)", "failed")


def test_support_that_falls_short_does_not_turn_a_conditional_claim_into_a_refuted_one():
    claim = changed(SMALL, condition=Condition(statement="A digit.", predicate=lambda n: n < 10))
    ten = witness("", (10,))
    few, enough = (simulation("", lambda s: (s % 10,), runs=n, chance=0) for n in (10, 20))
    assert found(claim, enough, ten)[0] == "conditional"
    assert found(claim, few, ten)[:2] == ("unchecked", "inconclusive")
    assert found(claim, ten)[0] == "refuted"
    limit = changed(claim, limit=True, argument="Ten stays too large.")
    assert found(limit, enough, witness("", (10,), argued=True))[:2] == (
        "unchecked",
        "only finite runs",
    )
