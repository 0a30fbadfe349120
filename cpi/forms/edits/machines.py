"""The sums over a sentence's sources, by the forward algorithm."""

from collections import Counter
from fractions import Fraction

from cpi.distribution import require_computable
from cpi.forms.machine import Machine, forward
from cpi.sample import Sentence

_ANY = ""
"""Stands for every token at once. No real token is empty."""


class MachineSources:
    """Follows the paths with no edit, with a deletion and with another edit, side by side."""

    def __init__(self, machine: Machine, tokens: frozenset[str]) -> None:
        self._tokens, self._scale = tokens, machine.scale
        self._moves = []
        for row in machine.moves:
            targets = Counter[int]()
            for token in filter(None, row):
                targets.update(dict(row[token]))
            self._moves.append(row | {_ANY: list(targets.items())})

    def sums(self, sentence: Sentence) -> tuple[Fraction, Fraction]:
        """Over deletions, and over insertions and substitutions."""
        if not self._tokens.issuperset(sentence):
            return Fraction(0), Fraction(0)
        scale, moves = self._scale, self._moves
        require_computable((len(sentence) + 2) * scale.bit_length())
        clean, added = {0: 1}, dict[int, int]()
        skipped = deleted = forward(clean, moves, _ANY)
        for token in sentence:
            # An inserted token takes no arc, so its paths are brought to the common denominator.
            edited = skipped | {s: skipped.get(s, 0) + scale * w for s, w in clean.items()}
            added = forward(added, moves, token, edited)
            clean = forward(clean, moves, token)
            skipped = forward(clean, moves, _ANY)
            deleted = forward(deleted, moves, token, dict(skipped))
        whole = scale ** (len(sentence) + 1)
        shorter, others = (forward(paths, moves, None).get(0, 0) for paths in (deleted, added))
        return Fraction(shorter, whole * scale), Fraction(others, whole)
