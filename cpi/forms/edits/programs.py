"""The sums over a sentence's sources, by running a program against all of them at once."""

from fractions import Fraction
from typing import NamedTuple, cast

from flint import fmpq

from cpi.forms.pattern import tree
from cpi.forms.pattern.matching import Draws, Matcher, Runs
from cpi.sample import Sentence
from mdl.rational import from_flint


class _Beginning(NamedTuple):
    """How a source begins, and in how many ways each edit makes that begin the sentence."""

    tokens: Sentence
    unedited: int
    deletions: int
    substitutions: int
    insertions: int
    following: dict[str, int]
    """The number of the beginning that is longer by a token, or 0 if no source has it."""


class ProgramSources(Matcher):
    """A matcher in which a run's position is the number of a beginning of some source."""

    def __init__(self, root: tree.Node, tokens: frozenset[str]) -> None:
        super().__init__(root)
        self._tokens = tokens
        self._beginnings: list[_Beginning] = []
        self._longest = 0
        """No run may pass this many tokens."""
        self._doubled: set[int] = set()
        """The parts whose output is sure to be emitted again."""

    def sums(self, sentence: Sentence) -> tuple[Fraction, Fraction]:
        """Over deletions, and over insertions and substitutions."""
        deleted = added = fmpq(0)
        if self._tokens.issuperset(sentence):
            # Padded, so that a look just past either end finds no token.
            self.sentence, self.work = (*sentence, "", ""), 0
            self._beginnings, self._longest = [_Beginning((), 1, 0, 0, 1, {})], len(sentence) + 1
            for (at, _, _), p in self.match(self.root, {(0, (), ()): fmpq(1)}, ()).items():
                source = self._beginnings[at]
                surplus = len(source.tokens) - len(sentence)
                deleted += p * source.deletions * (surplus == 1)
                added += p * {0: source.substitutions, -1: source.insertions}.get(surplus, 0)
        return from_flint(deleted), from_flint(added)

    def keep(self, node: tree.Keep, runs: Runs, draws: Draws) -> Runs:
        rest = node.rest.parts if isinstance(node.rest, tree.Chain) else [node.rest]
        slots = {len(kept) for _, _, kept in runs}
        if any(isinstance(part, tree.Reuse) and part.slot in slots for part in rest):
            self._doubled.add(id(node.first))
        return super().keep(node, runs, draws)

    def match(self, node: tree.Node, runs: Runs, draws: Draws) -> Runs:
        longest = self._longest
        if id(node) in self._doubled:
            # Half the room is needed for the copy, which spares three quarters of the runs.
            self._longest = (longest + len(self._beginnings[next(iter(runs))[0]].tokens)) // 2
        after = self._follow(node, runs, draws)
        self._longest = longest
        return after

    def _follow(self, node: tree.Node, runs: Runs, draws: Draws) -> Runs:
        chances = self.token_chances.get(id(node))
        if not chances and not isinstance(node, tree.Word | tree.Reuse):
            return super().match(node, runs, draws)
        self.spend(len(runs))
        after: Runs = {}
        for (at, counts, kept), chance in runs.items():
            if chances:
                for token, p in chances.items():
                    if reach := self._after(at, token):
                        after[reach, counts, kept] = chance * p
                continue
            for token in self._emitted(node, kept):
                if not (at := self._after(at, token)):
                    break
            else:
                after[at, counts, kept] = chance
        return after

    def _emitted(self, node: tree.Node, kept: tuple[tuple[int, int], ...]) -> Sentence:
        if isinstance(node, tree.Reuse):
            start, end = (self._beginnings[at].tokens for at in kept[node.slot])
            return node.applied_to(end[len(start) :])
        return cast(tree.Word, node).tokens

    def _after(self, at: int, token: str) -> int:
        tokens, unedited, deletions, substitutions, insertions, following = self._beginnings[at]
        if len(tokens) == self._longest:
            return 0
        if token not in following:
            text, size = self.sentence, len(tokens)
            same = token == text[size]
            ways = (
                unedited * same,
                deletions * (token == text[size - 1]) + unedited,
                substitutions * same + unedited,
                insertions * (token == text[size + 1]) + unedited * same,
            )
            following[token] = len(self._beginnings) if any(ways) else 0
            if following[token]:
                self._beginnings.append(_Beginning((*tokens, token), *ways, {}))
        return following[token]
