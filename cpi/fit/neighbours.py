"""Rivals that trust the model in all but the choice between a sentence and its neighbour.

A fixed edit sorts the sentences into pairs that differ in one token, or in a token and its copy.
A rival gives each pair the model's total, and only tilts the odds within it. So it loses nothing
where the model is right, and it needs only the model's probability of one more sentence.

To learn anything it must pool the pairs. It describes the edited token in both sentences, say by
how often it occurs there. Pairs with the same two descriptions form a cell, and each cell learns
its own tilt towards the greater description. So it can favour repeats, or runs of up to 5 tokens.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import prod
from operator import mul
from typing import NamedTuple, TypeAlias

from cpi.distribution import Distribution
from cpi.fit.alphabet import share_of, spelling
from cpi.judge import sample_probabilities
from cpi.numeric import Arithmetic, Number
from cpi.sample import Sample, Sentence

Indices: TypeAlias = tuple[int, ...]
"""A sentence, with each token as its number."""

MOST_EDITED = 4096
"""About the most sentences that are edited. More would find smaller faults, and take longer."""
_MULTIPLIER, _MODULUS = 2_654_435_761, 2**31 - 1
"""These only scatter the edits. Any values would be valid."""
_TILTS = tuple(map(Fraction, ("1/32", "1/4", "2/3", "3/2", "4", "32")))
"""Factors on the odds, from a near ban to a slight bias. Reversing the list inverts each."""
_DOUBTS = Fraction(1, 2), Fraction(1, 128)
"""The prior chance that a cell needs a tilt: for a fault in many cells, and for one in a few."""

_DESCRIPTIONS: tuple[Callable[[Indices, int], Indices], ...] = (
    # The token with 0, 1, 2 or 4 tokens before it,
    lambda x, at: x[: at + 1][-1:],
    lambda x, at: x[: at + 1][-2:],
    lambda x, at: x[: at + 1][-3:],
    lambda x, at: x[: at + 1][-5:],
    # how often it occurs, and how far back it last did.
    lambda x, at: (x.count(x[at]),),
    lambda x, at: (x[:at][::-1].index(x[at]),) if x[at] in x[:at] else (),
)
_SHARE = Fraction(1, 32) / len(_DESCRIPTIONS) / len(_DOUBTS)


class Swap(NamedTuple):
    """Which token takes the place of which. Partners are numbered 2k and 2k + 1."""

    numbers: Mapping[str, int]
    partner: Mapping[str, str]

    @classmethod
    def by_place(cls, tokens: Sequence[str]) -> "Swap":
        """The first token of an alphabet for the second, the third for the fourth, and so on."""
        index = {token: place for place, token in enumerate(tokens)}
        return cls(
            index, {t: tokens[min(place ^ 1, len(tokens) - 1)] for t, place in index.items()}
        )

    @classmethod
    def by_spelling(cls, tokens: Sequence[str]) -> "Swap":
        """w0 for w1, b for c, and so on. This rule needs no alphabet, so it pays for none."""
        partner = {token: token[:-1] + chr(ord(token[-1]) ^ 1) for token in tokens}
        partner |= {other: token for token, other in partner.items()}
        return cls({token: int.from_bytes(spelling(token)) for token in partner}, partner)

    def indices(self, sentence: Sentence) -> Indices:
        """Each token's number."""
        return tuple(map(self.numbers.__getitem__, sentence))

    def edited(self, sentence: Sentence, stride: int) -> tuple[Sentence, int]:
        """The sentence after the edit, and the edit's position.

        A hash that a swap seldom changes picks the position. It also picks whether to swap again
        where a mirrored or copied string would repeat the token, and edits only 1 in `stride`.
        """
        size, indices = len(sentence), self.indices(sentence)
        # Every fourth token from the ninth on is hashed whole, or two tokens would give one hash.
        hashed = [index // 2 for index in indices] + list(indices[8::4])
        choices = (size + sum(map(mul, hashed, count(1)))) * _MULTIPLIER % _MODULUS
        choices, at = divmod(choices, size)
        choices, kind = divmod(choices, 4)
        if choices % stride:
            return sentence, at
        result = list(sentence)
        for place in at, (at, at, size - 1 - at, (at + (size + 1) // 2) % size)[kind]:
            result[place] = self.partner[sentence[place]]
        return tuple(result), at


class _Pair(NamedTuple):
    """A sentence of the sample and its neighbour, with the model's probability of each."""

    drawn: Indices
    neighbour: Indices
    position: int
    times: int
    p: Fraction
    q: Fraction


def weighted_leads(
    model: Distribution,
    sample: Sample,
    probabilities: Sequence[Fraction],
    swap: Swap,
    number: Arithmetic[Number],
) -> Iterator[Number]:
    """Each rival's lead times its share."""
    thinning = len(sample) // MOST_EDITED
    pairs = _pairs(model, sample, probabilities, swap, thinning + 1)
    share, tilts = number(_SHARE * share_of(thinning)), list(map(number, _TILTS))
    gains = [_gains(number(pair.q) / number(pair.p), pair.times, tilts) for pair in pairs]
    for describe in _DESCRIPTIONS:
        cells: dict[tuple[Indices, Indices], list[Number]] = {}
        for (drawn, neighbour, at, *_), gain in zip(pairs, gains, strict=True):
            own, other = describe(drawn, at), describe(neighbour, at)
            if own != other:
                cell = min(own, other), max(own, other)
                upwards = gain if own > other else gain[::-1]
                cells[cell] = list(map(mul, cells[cell], upwards)) if cell in cells else upwards
        tilted = [sum(leads, number(0)) / len(tilts) for leads in cells.values()]
        for doubt in map(number, _DOUBTS):
            yield prod((1 + doubt * (lead - 1) for lead in tilted), start=share)


def _pairs(
    model: Distribution,
    sample: Sample,
    probabilities: Sequence[Fraction],
    swap: Swap,
    stride: int,
) -> list[_Pair]:
    """Each sentence whose edit is undone by a second edit, if its neighbour is possible."""
    found = []
    for sentence in filter(None, sample):
        neighbour, at = swap.edited(sentence, stride)
        if neighbour != sentence and swap.edited(neighbour, stride) == (sentence, at):
            found.append((sentence, neighbour, at))
    p = dict(zip(sample, probabilities, strict=True))
    if unseen := [neighbour for _, neighbour, _ in found if neighbour not in p]:
        asked = Sample(unseen)
        p.update(zip(asked, sample_probabilities(model, asked), strict=True))
    return [
        _Pair(swap.indices(x), swap.indices(y), at, sample[x], p[x], p[y])
        for x, y, at in found
        if p[y]
    ]


def _gains(odds: Number, times: int, tilts: Sequence[Number]) -> list[Number]:
    """A sentence's part in the lead for each tilt towards it, given its neighbour's odds."""
    return [(tilt * (1 + odds) / (tilt + odds)) ** times for tilt in tilts]
