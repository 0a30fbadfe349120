"""Evidence on the two-part code."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations, product
from typing import Any

from hypothesis import strategies as st

import mdl
from cpi import encode_model
from mdl import Code
from proofs import exhaustive, generated, identity, witness
from proofs.cases.distributions import every_distribution
from proofs.checks.agreement import agreement, formula
from proofs.checks.trial import Case
from proofs.evidence.code_lengths import FAIR, MEANS_AGREE, SUMS, THIRDS, THREE_SIDED
from spec.claims.agreement import arithmetic_agrees
from spec.claims.chances import coin
from spec.claims.code_lengths import Chances, mean_length, posteriors
from spec.reference import Length, ideal_length
from spec.reference.bound import Priced

_RATES = [Length.of(1), ideal_length("1/3"), Length.of(2), ideal_length(0)]


def _rates(source: Chances, model: Chances, code: Code) -> str:
    own, other = (mean_length(source, coder, code) for coder in (source, model))
    return f"a draw averages {own} bits under the truth, and {other} under the wrong model"


def _never_overtakes(truth: Priced, rival: Priced) -> str:
    return f"{_rates(truth[1], rival[1], Code.CEILING)}, so more data only widens the gap"


def _disagreement(models: Sequence[Priced], counts: Sequence[int], code: Code) -> str:
    costs = [mdl.two_part_cost(bits, zip(q, counts, strict=True), code) for bits, q in models]
    first, second = posteriors(models, counts)
    return (
        f"the models cost {costs[0]} and {costs[1]} bits, "
        f"yet the second is {second / first} times as probable"
    )


def _small_comparisons() -> Iterator[Case]:
    pairs = permutations(every_distribution(4, 2), 2)
    for (one, other), bits, heads, tails in product(pairs, (1, 2), range(4), range(4)):
        yield ((1, one), (bits, other)), (heads, tails), Code.IDEAL


def _observations() -> Iterator[Case]:
    chances = Fraction(0), Fraction(1, 4), Fraction(2, 3), Fraction(1)
    pairs = list(product(chances, (0, 1, 7)))
    yield from ((seen, code) for seen in permutations(pairs, 2) for code in Code)
    yield ((),)
    yield (((Fraction(1, 3), 5),),)


def _crossover_rate() -> tuple[Any, Any]:
    from sympy import Rational, log

    closed_form = Rational(5, 3) - log(3) / log(2)
    return mdl.divergence(THIRDS, FAIR).to_sympy(), closed_form


CHECKS = {
    "ceiling-mdl-identifies": [
        MEANS_AGREE,
        witness(
            "a fair coin on data of bias 1/3",
            lambda: tuple((len(encode_model(coin(q[0]))), q) for q in (THIRDS, FAIR)),
            explain=_never_overtakes,
            argued=True,
        ),
        formula("data_bits", _observations),
    ],
    "mdl-equals-map": [
        exhaustive("two coins in quarters or coarser, up to 3 of each face", _small_comparisons),
        generated(
            "up to 4 dice, and up to 40 of each face",
            st.tuples(
                st.lists(st.tuples(st.integers(2, 60), THREE_SIDED), min_size=2, max_size=4),
                st.tuples(*[st.integers(0, 40)] * 3),
                st.just(Code.IDEAL),
            ),
            examples=40,
        ),
        witness(
            "one head and two tails, with ceilings",
            (((1, FAIR), (1, THIRDS)), (1, 2), Code.CEILING),
            explain=_disagreement,
        ),
        formula("two_part_cost", lambda: ((5, *call) for call in _observations())),
        formula("cheapest", lambda: zip(map(list, product(_RATES, repeat=3)))),
        agreement(
            arithmetic_agrees,
            lambda: ((*pair, Fraction(-3, 2)) for pair in product(SUMS, repeat=2)),
            "ties and near misses",
        ),
    ],
    "simple-then-accurate": [
        MEANS_AGREE,
        exhaustive(
            "every two coins in sixths or coarser, 1 or 30 bits apart",
            lambda: (
                (*coins, extra, Code.IDEAL)
                for coins in permutations(every_distribution(6, 2), 2)
                for extra in (1, 30)
            ),
        ),
        generated(
            "three-sided dice, up to a million bits apart",
            st.tuples(THREE_SIDED, THREE_SIDED, st.integers(1, 10**6), st.just(Code.IDEAL)).filter(
                lambda c: c[0] != c[1]
            ),
            examples=30,
        ),
        identity("a fair coin wastes 5/3 − log2(3) bits a draw on bias 1/3", _crossover_rate),
        witness(
            "with ceilings, a fair coin on data of bias 1/3 is never overtaken",
            (THIRDS, FAIR, 4, Code.CEILING),
            explain=lambda source, cheap, _, code: _rates(source, cheap, code),
        ),
        formula("crossover", lambda: product((3, 10), _RATES, (2, 3, 4, 40), _RATES)),
    ],
}
