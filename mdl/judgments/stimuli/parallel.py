"""Whether a quadruplet is the analogy a : b :: c : d that its score assumes."""

from collections import Counter
from collections.abc import Hashable
from enum import IntEnum
from itertools import pairwise

from mdl.judgments.stimuli.words import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, PRONOUNS, Words


class _Depth(IntEnum):
    """How far a change reaches, from pure form to pure vocabulary."""

    CONTRACTION = 0
    FUNCTION_WORD = 1
    STRUCTURE = 2
    VOCABULARY = 3


class _Change:
    """What turns one sentence into another."""

    def __init__(self, first: Words, second: Words) -> None:
        before, after = Counter(first.full), Counter(second.full)
        anchors = {word for word in before if before[word] == after[word] == 1} - DETERMINERS
        old, new = ([word for word in words.full if word in anchors] for words in (first, second))
        self.removed, self.added = set(before - after), set(after - before)
        self.reordered = old != new
        self.contracted = first.contractions != second.contractions

    @property
    def depth(self) -> _Depth:
        if self.reordered:
            return _Depth.STRUCTURE
        if self.removed - FUNCTION_WORDS and self.added - FUNCTION_WORDS:
            return _Depth.VOCABULARY
        if (self.removed and self.added) or (self.removed | self.added) - FUNCTION_WORDS:
            return _Depth.STRUCTURE
        return _Depth.FUNCTION_WORD if self.removed or self.added else _Depth.CONTRACTION

    @property
    def traits(self) -> dict[str, bool]:
        """What two parallel changes have in common, whichever words they use."""
        return {
            "differ by a contraction alone": self.contracted and self.depth is _Depth.CONTRACTION,
            "differ in word order": self.reordered,
            "differ by a new content word": bool(self.added - FUNCTION_WORDS),
            "differ by a dropped phrase": bool(self.removed - (FUNCTION_WORDS - PRONOUNS)),
            "differ by a new preposition": bool(self.added & PREPOSITIONS),
            "differ by a dropped preposition": bool(self.removed & PREPOSITIONS),
        }


def crossed_roles(a: Words, b: Words, c: Words, d: Words) -> str | None:
    """Say so if the analogy would fit better with d in the place of b or c."""
    as_given = _misfit(a, b, c, d)
    reversed_pair, crossed_pairs = _misfit(a, b, d, c), _misfit(a, d, c, b)
    if as_given <= min(reversed_pair, crossed_pairs):
        return None
    if reversed_pair <= crossed_pairs:
        return "a/b and c/d change in opposite directions: c and d (or a and b) look swapped"
    return "a pairs with d, and c with b: b and d (or a and c) look swapped"


def transposed_roles(a: Words, b: Words, c: Words, d: Words) -> str | None:
    """Say so if the form changes from a to c and the context from a to b.

    The analogy holds either way round, so it cannot show this fault.
    """
    within = min(_Change(a, b).depth, _Change(c, d).depth)
    across = max(_Change(a, c).depth, _Change(b, d).depth)
    if across < within:
        return "a/c and b/d are the pairs that differ in form only: b and c look swapped"
    return None


def unlike_changes(a: Words, b: Words, c: Words, d: Words) -> str | None:
    """Say so if one pair makes a kind of change that the other does not."""
    first, second = _Change(a, b).traits, _Change(c, d).traits
    for trait in first:
        if first[trait] != second[trait]:
            does, lacks = ("a and b", "c and d") if first[trait] else ("c and d", "a and b")
            return f"{does} {trait}, but {lacks} do not"
    return None


def _misfit(a: Words, b: Words, c: Words, d: Words) -> int:
    """The squared length of (a − b) − (c − d), over counts of features."""
    residue = _features(a) + _features(d)
    residue.subtract(_features(b) + _features(c))
    return sum(count * count for count in residue.values())


def _features(words: Words) -> Counter[Hashable]:
    features: Counter[Hashable] = Counter(words.full)
    features.update(pairwise(("", *words.full, "")))
    # These two still speak when the pairs share no word, so they outweigh one chance match.
    features["(length)"] = 2 * len(words.full)
    features["(contractions)"] = 2 * words.contractions
    return features
