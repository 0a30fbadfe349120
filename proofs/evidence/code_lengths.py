"""Evidence on code lengths and the two-part code."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, permutations, product
from typing import Any

from hypothesis import strategies as st

import mdl
from cpi import encode_model
from mdl import Code
from proofs.cases.distributions import any_distribution, every_distribution, normalised
from proofs.checks.agreement import agreement, formula
from proofs.checks.algebra import identity
from proofs.checks.enumeration import exhaustive
from proofs.checks.generation import generated
from proofs.checks.trial import Case
from proofs.checks.witnesses import witness
from spec.claims.agreement import Logs, arithmetic_agrees, rounding_agrees
from spec.claims.chances import coin
from spec.claims.code_lengths import (
    Chances,
    arithmetic_code_agrees,
    elias_codes_agree,
    huffman_is_shortest,
    huffman_mean_length,
    mean_length,
    mean_length_agrees,
    posteriors,
    shannon_words_agree,
)
from spec.reference import Length, ideal_length
from spec.reference.bound import Priced

THIRDS, FAIR = normalised([1, 2]), normalised([1, 1])
_THREE = any_distribution(3, 3)
_ONE_DISTRIBUTION = [
    exhaustive("every distribution in ninths or coarser", lambda: zip(every_distribution(9))),
    generated(
        "up to 8 outcomes, weights of up to 200 bits",
        st.tuples(any_distribution(1, 8)),
        examples=40,
    ),
]
_MEANS_AGREE = agreement(
    "the mean length of a draw against the reference",
    lambda: product((THIRDS, FAIR), (THIRDS, FAIR, normalised([9, 1])), Code),
    mean_length_agrees,
)
_CHANCES = [
    *(Fraction(k, n) for n in range(1, 10) for k in range(1, n + 1)),
    *(Fraction(1, 2**power + step) for power in (10, 53, 200) for step in (-1, 0, 1)),
    *(1, "2/6", " +3/4 ", "0.125", ".5", "1.", "25e-2", "1.5E-3", "0.01e+1", "0.003e2"),
]
_SUMS: list[Logs] = [
    [],
    [(1, 2)],
    [(Fraction(-3, 2), 8)],
    [(1, Fraction(8, 3))],
    [(2, 3), (Fraction(-1, 2), 5), (1, 7)],
    # Ties that only common factors show.
    [(3, 3)],
    [(1, 27)],
    [(1, 3**7 * 5**2), (-1, 45), (-1, 3**2 * 5)],
    [(1, 21), (1, 55), (-1, 15), (-1, 77)],
    [(Fraction(1, 2), 9), (-1, 6)],
    # Misses that are too near for the first precision tried.
    [(1, 2**300)],
    [(1, 2**300 + 1)],
    [(1, 2**300 - 1)],
    [(1, 2**300 + 1), (-299, 2)],
]
_RATES = [Length.of(1), ideal_length("1/3"), Length.of(2), ideal_length(0)]


def _against_huffman(source: Chances) -> str:
    ceiling = mean_length(source, source, Code.CEILING)
    return f"the ceiling code averages {ceiling} bits, and Huffman's {huffman_mean_length(source)}"


def _rates(source: Chances, model: Chances, code: Code) -> str:
    own, other = (mean_length(source, coder, code) for coder in (source, model))
    return f"a draw averages {own} bits under the truth, and {other} under the wrong model"


def _nearer_rates(source: Chances, nearer: Chances, further: Chances, _: str, code: Code) -> str:
    near, far = (mean_length(source, model, code) for model in (nearer, further))
    return f"a draw averages {near:.3f} bits under the nearer model, and {far:.3f} under the other"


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


def _sources_and_models() -> Iterator[Case]:
    dice = [*every_distribution(4, 3), normalised([0, 1, 2]), normalised([0, 0, 1])]
    return product(dice, [*dice, normalised([1, 2, 3, 1])[:3]])


def _crossover_rate() -> tuple[Any, Any]:
    from sympy import Rational, log

    closed_form = Rational(5, 3) - log(3) / log(2)
    return mdl.divergence(THIRDS, FAIR).to_sympy(), closed_form


CHECKS = {
    "ceiling-code-is-prefix-free": [
        *_ONE_DISTRIBUTION,
        formula("code_length", lambda: zip(_CHANCES)),
        agreement("Shannon's codewords", lambda: zip(every_distribution(7)), shannon_words_agree),
        agreement("Elias's codewords", lambda: zip(range(1, 70)), elias_codes_agree),
    ],
    "ceiling-code-within-one-bit": [
        _MEANS_AGREE,
        *_ONE_DISTRIBUTION,
        formula("ideal_length", lambda: zip([0, *_CHANCES])),
        formula("entropy", lambda: zip([*every_distribution(6), normalised([0, 1])])),
        agreement("rounding exact bits", lambda: zip(_SUMS), rounding_agrees),
    ],
    "ceiling-code-is-optimal": [
        _MEANS_AGREE,
        witness(
            "a coin of bias 9/10", ((Fraction(9, 10), Fraction(1, 10)),), explain=_against_huffman
        ),
        agreement(
            "Huffman's code against all others, on up to 4 outcomes",
            lambda: zip(chain(*(every_distribution(7, size) for size in (2, 3, 4)))),
            huffman_is_shortest,
        ),
    ],
    "accurate-models-code-shorter": [
        _MEANS_AGREE,
        exhaustive(
            "the truth against a model, for all three-sided dice in sixths or coarser",
            lambda: (
                (truth, truth, model, "divergence", Code.IDEAL)
                for truth, model in permutations(every_distribution(6, 3), 2)
            ),
        ),
        generated(
            "a source and two models among three-sided dice, weights of up to 200 bits",
            st.tuples(_THREE, _THREE, _THREE, st.just("divergence"), st.just(Code.IDEAL)),
            examples=30,
        ),
        witness(
            "a fair coin on data of bias 1/3",
            (THIRDS, THIRDS, FAIR, "divergence", Code.CEILING),
            explain=_nearer_rates,
        ),
        witness(
            "on data of bias 0.9, the bias 0.99 is nearer than 0.75 by absolute error",
            (*map(normalised, ([9, 1], [99, 1], [3, 1])), "absolute", Code.IDEAL),
            explain=_nearer_rates,
        ),
        formula("cross_entropy", _sources_and_models),
        formula("divergence", _sources_and_models),
        agreement(
            "arithmetic codes of up to 3 throws of a die",
            lambda: product(
                every_distribution(5, 3),
                [message for size in range(4) for message in product(range(3), repeat=size)],
            ),
            arithmetic_code_agrees,
        ),
    ],
    "ceiling-mdl-identifies": [
        _MEANS_AGREE,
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
                st.lists(st.tuples(st.integers(2, 60), _THREE), min_size=2, max_size=4),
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
            "sums and comparisons of exact bits, with ties and near misses",
            lambda: ((*pair, Fraction(-3, 2)) for pair in product(_SUMS, repeat=2)),
            arithmetic_agrees,
        ),
    ],
    "simple-then-accurate": [
        _MEANS_AGREE,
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
            st.tuples(_THREE, _THREE, st.integers(1, 10**6), st.just(Code.IDEAL)).filter(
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
