"""Evidence on code lengths."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, permutations, product

from hypothesis import strategies as st

from mdl import Code
from proofs import exhaustive, generated, witness
from proofs.cases.distributions import any_distribution, every_distribution, normalised
from proofs.checks.agreement import agreement, formula
from proofs.checks.symbolic import contract
from proofs.checks.trial import Case
from proofs.contracts import lengths
from spec.claims import code_lengths as claims
from spec.claims.agreement import Logs, rounding_agrees
from spec.claims.code_lengths import Chances, mean_length

THIRDS, FAIR = normalised([1, 2]), normalised([1, 1])
THREE_SIDED = any_distribution(3, 3)
_ONE_DISTRIBUTION = [
    exhaustive("every distribution in ninths or coarser", lambda: zip(every_distribution(9))),
    generated(
        "up to 8 outcomes, weights of up to 200 bits",
        st.tuples(any_distribution(1, 8)),
        examples=40,
    ),
]
MEANS_AGREE = agreement(
    claims.mean_length_agrees,
    lambda: product((THIRDS, FAIR), (THIRDS, FAIR, normalised([9, 1])), Code),
)
SUMS: list[Logs] = [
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
_CHANCES = [
    *(Fraction(k, n) for n in range(1, 10) for k in range(1, n + 1)),
    *(Fraction(1, 2**power + step) for power in (10, 53, 200) for step in (-1, 0, 1)),
    *(1, "2/6", " +3/4 ", "0.125", ".5", "1.", "25e-2", "1.5E-3", "0.01e+1", "0.003e2"),
]


def _against_huffman(source: Chances) -> str:
    ceiling = mean_length(source, source, Code.CEILING)
    huffman = claims.huffman_mean_length(source)
    return f"the ceiling code averages {ceiling} bits, and Huffman's {huffman}"


def _nearer_rates(source: Chances, nearer: Chances, further: Chances, _: str, code: Code) -> str:
    near, far = (mean_length(source, model, code) for model in (nearer, further))
    return f"a draw averages {near:.3f} bits under the nearer model, and {far:.3f} under the other"


def _sources_and_models() -> Iterator[Case]:
    dice = [*every_distribution(4, 3), normalised([0, 1, 2]), normalised([0, 0, 1])]
    return product(dice, [*dice, normalised([1, 2, 3, 1])[:3]])


CHECKS = {
    "ceiling-code-is-prefix-free": [
        *_ONE_DISTRIBUTION,
        formula("code_length", lambda: zip(_CHANCES)),
        agreement(claims.shannon_words_agree, lambda: zip(every_distribution(7))),
        agreement(claims.elias_codes_agree, lambda: zip(range(1, 70))),
        contract(lengths.code_length_is_least),
        contract(lengths.leading_bits_round_down),
    ],
    "ceiling-code-within-one-bit": [
        MEANS_AGREE,
        *_ONE_DISTRIBUTION,
        formula("ideal_length", lambda: zip([0, *_CHANCES])),
        formula("entropy", lambda: zip([*every_distribution(6), normalised([0, 1])])),
        agreement(rounding_agrees, lambda: zip(SUMS)),
    ],
    "ceiling-code-is-optimal": [
        MEANS_AGREE,
        witness(
            "a coin of bias 9/10", ((Fraction(9, 10), Fraction(1, 10)),), explain=_against_huffman
        ),
        agreement(
            claims.huffman_is_shortest,
            lambda: zip(chain(*(every_distribution(7, size) for size in (2, 3, 4)))),
            "up to 4 outcomes",
        ),
    ],
    "accurate-models-code-shorter": [
        MEANS_AGREE,
        exhaustive(
            "the truth against a model, for all three-sided dice in sixths or coarser",
            lambda: (
                (truth, truth, model, "divergence", Code.IDEAL)
                for truth, model in permutations(every_distribution(6, 3), 2)
            ),
        ),
        generated(
            "a source and two models among three-sided dice, weights of up to 200 bits",
            st.tuples(
                THREE_SIDED, THREE_SIDED, THREE_SIDED, st.just("divergence"), st.just(Code.IDEAL)
            ),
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
            claims.arithmetic_code_agrees,
            lambda: product(
                every_distribution(5, 3),
                [message for size in range(4) for message in product(range(3), repeat=size)],
            ),
            "up to 3 throws of a die",
        ),
        contract(lengths.ceiling_quotient_is_least),
    ],
}
