"""Rivals that know nothing of the model, and learn each token from a short context.

Such a rival predicts a sentence's length with one urn. Then it predicts each token with the urn of
its context, which starts out uniform over the alphabet. The context is the last 0, 1 or 2 tokens;
the token's position in a sentence of that length; or, in the second half of a sentence, the token
that it would repeat if that half copied or mirrored the first.

A numeral is a single token, which leaves nothing to learn. So numerals are also read as digits.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, count, repeat
from math import prod
from typing import TypeAlias

from cpi.fit.alphabet import share_of
from cpi.numeric import Arithmetic, Number
from cpi.urns import STRENGTHS, Urns, rising

_Event: TypeAlias = tuple[Hashable, ...]
"""A context, and last the token that came in it."""


def _halves(tokens: Sequence[str], step: int) -> Iterator[_Event]:
    """In the first half the last token; in the second its twin, read forwards (1) or back (−1)."""
    first, second = tokens[: (len(tokens) + 1) // 2], tokens[(len(tokens) + 1) // 2 :]
    twins = first[: len(second)][::step]
    return chain(zip((None, *first), first, strict=False), zip(repeat("twin"), twins, second))


_CONTEXTS: tuple[Callable[[Sequence[str]], Iterable[_Event]], ...] = (
    zip,
    lambda tokens: zip((None, *tokens), tokens, strict=False),
    lambda tokens: zip((None, None, *tokens), (None, *tokens), tokens, strict=False),
    lambda tokens: zip(repeat(len(tokens)), count(), tokens),
    lambda tokens: _halves(tokens, 1),
    lambda tokens: _halves(tokens, -1),
)
_SHARE = Fraction(1, 16) / len(_CONTEXTS) / len(STRENGTHS)


class ContextRivals:
    """The rivals' counts on one sample, whose tokens all lie in an alphabet of a given size."""

    def __init__(self, counts: Iterable[tuple[Sequence[str], int]], alphabet_size: int) -> None:
        alike = defaultdict(list)
        self._lengths: Counter[int] = Counter()
        for sentence, times in counts:
            alike[times].append(sentence)
            self._lengths[len(sentence)] += times
        self._alphabet_size = alphabet_size
        self._tallies = [_tally(alike, events) for events in _CONTEXTS]

    def weighted_probabilities(self, number: Arithmetic[Number]) -> Iterator[Number]:
        """Each rival's probability of the sample, times its share."""
        lengths = prod(
            (rising(number(share_of(length)), n) for length, n in self._lengths.items()),
            start=number(_SHARE) / rising(number(1), self._lengths.total()),
        )
        urns = Urns(number)
        for events, contexts in self._tallies:
            for strength in STRENGTHS:
                yield lengths * urns.probability(strength, self._alphabet_size, events, contexts)


def _tally(
    alike: Mapping[int, Sequence[Sequence[str]]],
    events_of: Callable[[Sequence[str]], Iterable[_Event]],
) -> tuple[Counter[int], Counter[int]]:
    """How many events, and how many contexts, came up each number of times.

    `alike` holds the sentences that have each count, so that `Counter` does most of the work.
    """
    events: Counter[_Event] = Counter()
    for times, sentences in alike.items():
        found = chain.from_iterable(map(events_of, sentences))
        events.update(found if times == 1 else {e: n * times for e, n in Counter(found).items()})
    contexts: Counter[_Event] = Counter()
    for event, n in events.items():
        contexts[event[:-1]] = contexts.get(event[:-1], 0) + n
    return Counter(events.values()), Counter(contexts.values())
