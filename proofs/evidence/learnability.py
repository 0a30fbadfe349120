"""Evidence on the learnability formulas."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import Any

from hypothesis import strategies as st

import mdl
from mdl import Code
from proofs import exhaustive, generated, identity, witness
from proofs.cases.distributions import every_chance
from proofs.checks.agreement import agreement, formula
from proofs.checks.symbolic import contract
from proofs.checks.trial import Case
from proofs.contracts import close_calls
from spec.claims.learnability import FEW_SYMBOLS, MANY_SYMBOLS, Restriction, shrinkage, years_agree
from spec.reference import Length, ideal_length

_HALF = Fraction(1, 2)
_COUNTS, _TOTALS = st.integers(1, 10**6), st.integers(2, 10**9)

_PLAIN, _WITH_FIXED_BITS = Restriction(10, 0, _HALF, 1000), Restriction(5, 60, _HALF, 1000)
_AMOUNTS = 1, 8, Fraction(1, 3), Fraction(285, 2)
_YEARS_AGREE = agreement(
    years_agree,
    lambda: product(
        (_PLAIN, Restriction(5, 60, Fraction(1, 7), 3)),
        (FEW_SYMBOLS, MANY_SYMBOLS),
        (Code.IDEAL, Code.CEILING),
    ),
)


def _rates(largest: int) -> list[Fraction]:
    return every_chance(largest)[1:-1]


def _any_rate(most_c: int, most_d: int) -> st.SearchStrategy[Fraction]:
    return st.builds(
        lambda c, d: Fraction(c, c + d), st.integers(1, most_c), st.integers(1, most_d)
    )


def _any_rule(fewest_symbols: int, fixed_bits: int) -> st.SearchStrategy[Restriction]:
    symbols, fixed = st.integers(fewest_symbols, 500), st.integers(0, fixed_bits)
    return st.builds(Restriction, symbols, fixed, _any_rate(10**6, 10**6), _COUNTS)


def _with_higher_q(rule: Restriction, share: Fraction) -> Case:
    return rule, rule.q + share * (1 - rule.q), Code.IDEAL


def _small_pairs() -> Iterator[Case]:
    rules = [Restriction(n, 0, q, b) for n, q, b in product((2, 3, 7), _rates(3), (2, 3))]
    return ((*pair, FEW_SYMBOLS, MANY_SYMBOLS) for pair in combinations(rules, 2))


def _same_saving(rule: Restriction, higher_q: Fraction, code: Code) -> str:
    low, high = (mdl.saving(q, code) for q in (rule.q, higher_q))
    return f"each b saves {low} bit at q = {rule.q}, and {high} at q = {higher_q}"


def _both_orders(first: Restriction, second: Restriction, *totals: int) -> str:
    needs = (f"{first.needed(s)} against {second.needed(s)} at {s:,} symbols" for s in totals)
    return f"they need {', but '.join(needs)}"


def _cost_ratio() -> tuple[Any, Any]:
    from sympy import log

    few, many = (mdl.grammar_cost(7, total_symbols=s) for s in (FEW_SYMBOLS, MANY_SYMBOLS))
    return few.to_sympy() / many.to_sympy(), log(FEW_SYMBOLS) / log(MANY_SYMBOLS)


CHECKS = {
    "occurrences-needed-is-least": [
        _YEARS_AGREE,
        exhaustive(
            "every cost up to 24 bits and every q in eighths or coarser",
            lambda: product(range(25), _rates(8)),
        ),
        generated(
            "costs of up to 300 bits, with c up to a million and d up to 50",
            st.tuples(st.integers(0, 300), _any_rate(10**6, 50)),
            examples=40,
        ),
        formula(
            "occurrences_needed",
            lambda: product(
                (-5, 0, 1, 100, ideal_length("1/27")),
                (Length.of(2), ideal_length("1/3"), ideal_length("9/10")),
            ),
        ),
        contract(close_calls.occurrences_needed_is_least),
        contract(close_calls.savings_meet_the_cost_exactly),
    ],
    "three-factors": [
        _YEARS_AGREE,
        exhaustive(
            "every two rates in sevenths or coarser",
            lambda: (
                (Restriction(3, 0, q, 5), up, Code.IDEAL) for q, up in combinations(_rates(7), 2)
            ),
        ),
        generated(
            "rules of up to 500 symbols, with counts up to a million",
            st.builds(_with_higher_q, _any_rule(1, 100), _any_rate(10**6, 10**6)),
            examples=30,
        ),
        witness(
            "with ceilings, q has no effect up to 1/2",
            (Restriction(10, 0, Fraction(1, 100), 1000), _HALF, Code.CEILING),
            explain=_same_saving,
        ),
        formula(
            "expected_rate",
            lambda: [*product((0, 1, 30), (1, 7)), (3, 0), (0, 0, 1), (1, 4, _HALF), (1, 4, 3)],
        ),
        formula(
            "saving", lambda: [(_HALF / 5,), *product([0, *_rates(7)], (Code.IDEAL, Code.CEILING))]
        ),
        formula("occurrences_per_year", lambda: [(0, 1), (77, 385_000_000), (3, 7, 11)]),
    ],
    "fewer-symbols-halve-years": [
        _YEARS_AGREE,
        exhaustive(
            "rules of up to 20 symbols, with q in quarters or coarser",
            lambda: ((Restriction(n, 0, q, 1),) for n, q in product(range(1, 21), _rates(4))),
        ),
        generated(
            "rules of 10 to 500 symbols, with counts up to a million",
            st.tuples(_any_rule(10, 0)),
            examples=30,
        ),
        identity("the ratio of the costs is log 200 / log 100,000", _cost_ratio),
        witness(
            "a cost of 5 symbols and 60 fixed bits",
            (_WITH_FIXED_BITS,),
            explain=lambda rule: f"the years fall only to {shrinkage(rule)} of what they were",
        ),
        formula("grammar_cost", lambda: [(0,), (7,), (7, 2)]),
        formula("years_needed", lambda: product((0, 1, 171), _AMOUNTS)),
    ],
    "ranking-ignores-symbols": [
        _YEARS_AGREE,
        exhaustive("every two of 18 small rules, at 200 and 100,000 symbols", _small_pairs),
        generated(
            "two rules of up to 500 symbols, at totals of up to a billion",
            st.tuples(_any_rule(1, 0), _any_rule(1, 0), _TOTALS, _TOTALS),
            examples=30,
        ),
        witness(
            "a cost of 10 symbols, against one of 5 symbols and 60 fixed bits",
            (_PLAIN, _WITH_FIXED_BITS, FEW_SYMBOLS, MANY_SYMBOLS),
            explain=_both_orders,
        ),
        *(
            formula(
                "grammar_cost",
                lambda: [(3,), *product((0, 5), (1, 3))],
                total_symbols=total,
                probability_bits=7,
            )
            for total in (2, FEW_SYMBOLS)
        ),
    ],
    "learnability-differs-from-frequency": [
        _YEARS_AGREE,
        exhaustive(
            "a rule half as frequent as another, with a higher q or a lower cost",
            lambda: [
                (Restriction(10, 0, Fraction(9, 10), 500), _PLAIN),
                (Restriction(10, 0, _HALF, 500), Restriction(30, 0, _HALF, 1000)),
            ],
        ),
        formula("learnability", lambda: zip(_AMOUNTS)),
        formula("entrenchment", lambda: zip(_AMOUNTS)),
    ],
}
