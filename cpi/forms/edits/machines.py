"""The sums over a sentence's sources, by the forward algorithm."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from cpi.distribution import Row, require_computable
from cpi.sample import Sentence

_Weights: TypeAlias = dict[int, int]
_ANY = ""
"""Stands for every token at once. No real token is empty."""


class MachineSources:
    """Follows the paths with no edit, with a deletion and with another edit, side by side."""

    def __init__(self, rows: Sequence[Row], tokens: frozenset[str]) -> None:
        self._tokens = tokens
        self._scale = lcm(*(p.denominator for s, arcs in rows for p in (s, *(a[2] for a in arcs))))
        self._stops = [int(stop * self._scale) for stop, _ in rows]
        self._moves = [defaultdict[str, Counter[int]](Counter) for _ in rows]
        for moves, (_, arcs) in zip(self._moves, rows, strict=True):
            for token, target, p in arcs:
                for label in token, _ANY:
                    moves[label][target] += int(p * self._scale)

    def sums(self, sentence: Sentence) -> tuple[Fraction, Fraction]:
        """Over deletions, and over insertions and substitutions."""
        if not self._tokens.issuperset(sentence):
            return Fraction(0), Fraction(0)
        scale = self._scale
        require_computable((len(sentence) + 2) * scale.bit_length())
        clean, added = {0: 1}, _Weights()
        skipped = deleted = self._step(clean, _ANY, {})
        for token in sentence:
            # An inserted token takes no arc, so its paths are brought to the common denominator.
            edited = skipped | {s: skipped.get(s, 0) + scale * w for s, w in clean.items()}
            added = self._step(added, token, edited)
            clean = self._step(clean, token, {})
            skipped = self._step(clean, _ANY, {})
            deleted = self._step(deleted, token, dict(skipped))
        whole = scale ** (len(sentence) + 1)
        return Fraction(self._stop(deleted), whole * scale), Fraction(self._stop(added), whole)

    def _step(self, weights: _Weights, label: str, reached: _Weights) -> _Weights:
        """Add to `reached` the weights after one more arc."""
        for state, weight in weights.items():
            if targets := self._moves[state].get(label):
                for target, factor in targets.items():
                    reached[target] = reached.get(target, 0) + weight * factor
        return reached

    def _stop(self, weights: _Weights) -> int:
        return sum(weight * self._stops[state] for state, weight in weights.items())
