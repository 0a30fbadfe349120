"""Word classes: tokens that stand in for each other anywhere, and so make one terminal."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import TypeAlias

import numpy as np

from cpi.sample import Sample
from cpi.search.effort import Work, steps
from cpi.search.encoded import Encoded, Floats, Ints
from cpi.search.grammars.selection import TerminalSample, TerminalString

Classes: TypeAlias = Sequence[Sequence[str]]

_MOST_CLASSES, _MOST_TOKENS, _MOST_POSITIONS = 48, 5000, 1_000_000
"""Limits that keep the finding of classes to about a second."""
_OFFSETS, _LANDMARKS = (-8, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 8), 40
"""Where to look, and how many tokens to tell apart there. More sees more, slower. Guesses."""
_PASSES = 2
"""More passes over a large vocabulary, each of about half a second. A guess."""
_SIGMAS = 5
"""Lower splits true classes by chance, among thousands of tests. Higher joins rare words."""


def word_classes(encoded: Encoded) -> Work[Classes]:
    """Groups of tokens whose neighbours do not differ significantly, or none if too many."""
    if not 0 < encoded.end <= _MOST_TOKENS:
        return []
    part = encoded.thinned(tokens=_MOST_POSITIONS)
    order = np.argsort([-count for count in token_counts(part).values()], kind="stable")
    kinds = np.minimum(np.argsort(np.append(order, part.end)), _LANDMARKS)
    groups = yield from _clusters(order, (yield from _profiles(part, kinds)))
    # Rare neighbours are told apart by the classes of the last pass.
    for _ in range(_PASSES if part.end > 2 * _LANDMARKS else 0):
        for number, members in enumerate(groups):
            kinds[members] = number
        groups = (yield from _clusters(order, (yield from _profiles(part, kinds)))) or groups
    return [sorted(part.spelled(members)) for members in groups]


def _clusters(order: Ints, profiles: Floats) -> Work[list[list[int]]]:
    """Each token in turn joins the nearest group, or begins one if it differs from all.

    Then each chooses again, since its own group may have begun after it.
    """
    groups: list[list[int]] = []
    pooled, homes = profiles[:0], dict[int, int]()
    for token in order.tolist() * 2:
        yield steps(20, 12 * pooled.size)
        if token in homes:
            if groups[homes[token]] == [token]:
                continue
            groups[homes[token]].remove(token)
            pooled[homes[token]] -= profiles[token]
        surprises = _surprises(profiles[token], pooled)
        if groups and surprises.min() < _SIGMAS:
            homes[token] = int(surprises.round(6).argmin())
            groups[homes[token]].append(token)
            pooled[homes[token]] += profiles[token]
        elif len(groups) == _MOST_CLASSES:
            return []
        else:
            homes[token] = len(groups)
            groups.append([token])
            pooled = np.concatenate([pooled, profiles[token : token + 1]])
    return groups


def _profiles(part: Encoded, kind: Ints) -> Work[Floats]:
    """For each token and offset, how often each kind of token, or none, is there."""
    kinds = int(kind.max()) + 2
    place = part.places()
    length, seen = np.repeat(part.lengths, part.lengths + 1), kind[part.tokens]
    tables = []
    for offset in _OFFSETS:
        within = (place + offset >= 0) & (place + offset < length)
        cells = part.tokens * kinds + np.where(within, np.roll(seen, -offset), kinds - 1)
        tables.append(np.bincount(cells, part.weights, (part.end + 1) * kinds).reshape(-1, kinds))
        yield steps(20, 50 * len(cells))
    return np.stack(tables, axis=1).astype(float)


def _surprises(profile: Floats, pooled: Floats) -> Floats:
    """For each class, the largest χ² of any offset against the profile, in standard deviations."""
    both = pooled + profile
    share = profile.sum(axis=1)[:, None] / np.maximum(both.sum(axis=2, keepdims=True), 1)
    # The added half keeps one stray neighbour of a rare token from deciding.
    terms = (profile - share * both) ** 2 / (both * share * (1 - share) + 0.5)
    freedom = np.maximum((both * share >= 0.5).sum(axis=2) - 1, 1)
    spread = 2 / (9 * freedom)
    sigmas = (np.cbrt(terms.sum(axis=2) / freedom) - 1 + spread) / np.sqrt(spread)
    return np.asarray(sigmas.max(axis=1))


def token_counts(encoded: Encoded) -> dict[str, int]:
    """How often each token occurs in all the draws."""
    counts = np.bincount(encoded.tokens, encoded.weights, encoded.end + 1)[:-1]
    return dict(zip(encoded.alphabet, map(int, counts), strict=True))


def collapsed(sample: Sample, classes: Classes) -> Work[TerminalSample]:
    """The sample with each token replaced by the terminal of its class."""
    terminal = {token: ~number for number, members in enumerate(classes) for token in members}
    counts: Counter[TerminalString] = Counter()
    entries = iter(sample.items())
    while batch := list(islice(entries, 100)):
        for sentence, count in batch:
            counts[tuple(map(terminal.__getitem__, sentence))] += count
        yield steps(len(batch), 60 * sum(len(sentence) for sentence, _ in batch))
    return TerminalSample(counts, len(classes))
