import sys
from fractions import Fraction
from itertools import product
from math import comb

import pytest
from hypothesis import strategies as st

from proofs import Dossier, audit, both_ways, exhaustive, generated, identity, simulation, witness
from proofs.check import Check, Finding, Method, Outcome, Shows
from proofs.checks.simulation import FALSE_ALARM, allowed_misses
from proofs.verdict import Evidence, weigh
from spec import Claim, Condition

SMALL = Claim(id="small", statement="Numbers are below 10.", predicate=lambda n: n < 10)
IF_DIGIT = SMALL.model_copy(
    update={"condition": Condition(statement="n is below 5.", predicate=lambda n: n < 5)}
)


def up_to(end):
    return exhaustive("", lambda: zip(range(end)))


def among(*numbers):
    return exhaustive("", lambda: zip(numbers))


@pytest.mark.parametrize(
    ("claim", "checks", "verdict", "outcomes"),
    [
        (SMALL, [], "unchecked", ""),
        (SMALL, [up_to(10)], "holds", "passed"),
        (SMALL, [up_to(0)], "unchecked", "inconclusive"),
        (SMALL, [up_to(10), up_to(11)], "refuted", "passed failed"),
        (SMALL, [up_to(10), witness("", (10,))], "refuted", "passed passed"),
        (SMALL, [up_to(10), witness("", (9,))], "unchecked", "passed failed"),
        (SMALL, [both_ways("", (1,), (10,))], "undetermined", "passed"),
        (SMALL, [both_ways("", (1,), (2,))], "unchecked", "failed"),
        (SMALL, [both_ways("", (10,), (11,))], "unchecked", "failed"),
        (IF_DIGIT, [up_to(99), witness("", (10,))], "conditional", "passed passed"),
        (IF_DIGIT, [up_to(99)], "unchecked", "passed"),
        (IF_DIGIT, [among(7), witness("", (10,))], "refuted", "inconclusive passed"),
        (SMALL, [identity("", lambda: (1, 1))], "unchecked", "passed"),
        (SMALL, [up_to(10), identity("", lambda: (1, 2))], "unchecked", "passed failed"),
        (SMALL, [generated("", st.tuples(st.integers(0, 9)))], "holds", "passed"),
        (SMALL, [generated("", st.tuples(st.integers()))], "refuted", "failed"),
    ],
)
def test_how_verdicts_are_earned(claim, checks, verdict, outcomes):
    result = audit(Dossier(claim, checks))
    assert result.verdict == verdict
    assert [item.outcome for item in result.evidence] == outcomes.split()
    assert result.failed == ("failed" in outcomes)


def test_a_witness_that_meets_the_condition_refutes():
    lax = SMALL.model_copy(update={"condition": Condition(statement="", predicate=bool)})
    assert audit(Dossier(lax, [up_to(10), witness("", (10,))])).verdict == "refuted"


def test_only_evidence_that_ran_earns_anything():
    for outcome, shows in product([Outcome.INCONCLUSIVE, Outcome.NOT_RUN], Shows):
        item = Evidence(method="lean", outcome=outcome, shows=shows, detail="")
        assert weigh([item], has_condition=False) == ("unchecked", None)


def test_faulty_code_refutes_nothing():
    broken, strayed, crashed = (
        Evidence(method="exhaustive", outcome="failed", shows=shows, detail="")
        for shows in ("counterexample", "fault", "nothing")
    )
    assert weigh([broken, strayed], has_condition=False) == ("unchecked", None)
    assert weigh([broken, crashed], has_condition=False) == ("refuted", broken)


def test_the_strongest_method_is_of_the_whole_claim_not_a_step():
    kinds = ("simulation", "support"), ("lean", "lemma"), ("exhaustive", "support")
    evidence = [Evidence(method=m, outcome="passed", shows=s, detail="") for m, s in kinds]
    assert weigh(evidence, has_condition=False) == ("holds", evidence[2])


IN_THE_END = SMALL.model_copy(update={"limit": True, "argument": "Go on for ever."})


def theorem(shows):
    passed = Finding(outcome="passed", shows=shows, detail="")
    return Check(Method.LEAN, "", lambda claim, seed: passed, deep=True, aim=shows)


@pytest.mark.parametrize(
    ("checks", "verdict", "basis", "failed"),
    [
        ([witness("", (10,))], "unchecked", None, False),
        ([up_to(10), witness("", (10,))], "unchecked", None, False),
        ([up_to(11)], "unchecked", None, True),
        ([simulation("", lambda seed: (10,), runs=3, chance=0)], "unchecked", None, True),
        ([witness("", (10,), argued=True)], "refuted", "argued", False),
        ([witness("", (9,), argued=True)], "unchecked", None, True),
        ([witness("", (10,), argued=True), theorem("counterexample")], "refuted", "proved", False),
    ],
)
def test_a_finite_run_never_refutes_a_limit(checks, verdict, basis, failed):
    result = audit(Dossier(IN_THE_END, checks), deep=True)
    assert (result.verdict, result.basis, result.failed) == (verdict, basis, failed)
    assert (result.strongest is None) == (basis in (None, "argued"))


def test_an_argued_witness_needs_an_argument_and_yields_to_a_plain_one():
    step = witness("", (10,), argued=True)
    assert audit(Dossier(SMALL, [step])).failed
    finite = IN_THE_END.model_copy(update={"limit": False})
    assert audit(Dossier(finite, [step, witness("", (11,))])).basis == "shown"


def test_a_condition_whose_exception_is_argued_is_argued():
    claim = IN_THE_END.model_copy(update={"condition": IF_DIGIT.condition})
    checks = [theorem("support"), witness("", (10,), argued=True)]
    result = audit(Dossier(claim, checks), deep=True)
    assert (result.verdict, result.basis) == ("conditional", "argued")


@pytest.mark.parametrize(
    ("aims", "covers"),
    [([], "none"), (["lemma", "exception"], "part"), (["lemma", "support"], "whole")],
)
def test_a_proof_that_was_not_run_is_reported_and_earns_nothing(aims, covers):
    result = audit(Dossier(SMALL, [up_to(10), *map(theorem, map(Shows, aims))]))
    assert (result.basis, result.proof) == ("tested", covers)
    assert result.proof_outcome == ("not-run" if aims else None)


@pytest.mark.parametrize(
    ("predicate", "case", "message"),
    [
        (lambda n: 1 / n > 0, (0,), "ZeroDivisionError: division by zero (at n = 0)"),
        (lambda n: None, (0,), "returned None, not True or False"),
        (lambda n: True, 0, "not a tuple of arguments"),
    ],
)
def test_a_broken_predicate_fails_and_refutes_nothing(predicate, case, message):
    claim = Claim(id="broken", statement="", predicate=predicate)
    checks = [exhaustive("", lambda: [case]), generated("", st.just(case)), witness("", case)]
    result = audit(Dossier(claim, checks))
    assert result.verdict == "unchecked"
    assert all(item.outcome == "failed" and message in item.detail for item in result.evidence)


def test_a_predicate_cannot_end_the_audit_with_success():
    claim = Claim(id="quits", statement="", predicate=sys.exit)
    assert audit(Dossier(claim, [among(0)])).failed


def test_an_identity_that_sympy_cannot_decide_is_inconclusive():
    from sympy import Rational, cos, pi

    unknown = identity("", lambda: (sum(cos(k * pi / 7) for k in (1, 3, 5)), Rational(1, 2)))
    assert unknown.run(SMALL, 0).outcome == "inconclusive"


@pytest.mark.parametrize("chance", [Fraction(1, 1000), Fraction(1, 10), Fraction(1, 2)])
def test_the_misses_allowed_are_the_fewest_that_keep_the_false_alarm_rate(chance):
    def more_than(k):
        return sum(comb(40, j) * chance**j * (1 - chance) ** (40 - j) for j in range(k + 1, 41))

    allowed = allowed_misses(40, chance)
    assert more_than(allowed) <= FALSE_ALARM < more_than(allowed - 1)


def test_a_simulation_tolerates_its_stated_chance_and_no_more():
    def outcome(chance, runs=200):
        one_in_four = simulation("", lambda seed: (7 + seed % 4,), runs=runs, chance=chance)
        return one_in_four.run(SMALL, 0).outcome

    assert [outcome("1/4"), outcome("1/100")] == ["passed", "failed"]
    assert outcome("1/4", runs=5) == outcome(1) == "inconclusive"


def test_random_checks_follow_the_seed():
    def cases(seed):
        seen = []
        claim = Claim(id="any", statement="", predicate=lambda n: seen.append(n) is None)
        checks = [
            simulation("", lambda seed: (seed,), runs=5, chance=0),
            generated("", st.tuples(st.integers()), examples=10),
        ]
        audit(Dossier(claim, checks), seed=seed)
        return seen[:5], seen[5:]

    assert cases(1) == cases(1)
    assert all(a != b for a, b in zip(cases(1), cases(2), strict=True))
