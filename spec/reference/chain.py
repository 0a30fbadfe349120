"""Markov chains over sentences, and their test of fit. They are ours: the paper has neither."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import TypeAlias

from spec.reference import codes
from spec.reference.families.finite_state import row_code
from spec.reference.fit import STRENGTHS, Draws, urn
from spec.reference.values import Sentence

Transitions: TypeAlias = Mapping[tuple[Sentence, Sentence], Fraction]
"""The chance, above 0, that the second sentence comes straight after the first."""


def chain_probability(chain: Transitions, draws: Draws) -> Fraction:
    """The first draw is uniform over the chain's sentences, and each other follows the last."""
    sentences = {x for pair in chain for x in pair}
    first = Fraction(draws[0] in sentences, len(sentences))
    return prod((chain.get(pair, Fraction(0)) for pair in pairwise(draws)), start=first)


def chain_code(chain: Transitions) -> str:
    """Its tokens, the last number that a family may have, its sentences, then the row of each."""
    sentences = sorted({x for pair in chain for x in pair}, key=lambda x: (len(x), x))
    alphabet, size = sorted(set().union(*sentences)), len(sentences)
    bits = codes.spelling(alphabet) + codes.index(15, 16) + codes.gamma(size)
    bits += "".join(codes.sentence(x, alphabet) for x in sentences)
    for x in sentences:
        row = [(n, chain[x, y]) for n, y in enumerate(sentences) if (x, y) in chain]
        bits += row_code(Fraction(not row), row, lambda n: codes.index(n, size))
    return bits


def chain_leads(chain: Transitions, draws: Draws) -> Iterator[Fraction]:
    """The weighted leads of 16 rivals, each with an urn round the chain's row for every context.

    A context is the last sentence, and the number modulo 8 of the one before it. Sentences are
    numbered from 0 as they first come.
    """
    earlier = [0, *(list(dict.fromkeys(draws)).index(x) % 8 for x in draws)]
    events = [((earlier[t], x), y, chain[x, y]) for t, (x, y) in enumerate(pairwise(draws))]
    likelihood = prod(p for _, _, p in events)
    return (urn(events, strength) / likelihood / 16 for strength in STRENGTHS)


def chain_tested_share(chain: Transitions, draws: Draws) -> Fraction:
    """The share of the transitions in which those rivals would catch halved chances.

    For n = …, 2, 1, halve those seen under 2^n times. At the first miss, those are untested.
    """
    seen = Counter(pairwise(draws))
    for n in range(len(draws).bit_length(), 0, -1):
        rare = {move for move in seen if seen[move] < 2**n}
        halved = {move: chain[move] / (2 if move in rare else 1) for move in seen}
        if max(chain_leads(halved, draws)) < 2**10:
            return 1 - Fraction(sum(seen[move] for move in rare), seen.total())
    return Fraction(1)
