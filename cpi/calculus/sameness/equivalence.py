"""Whether two machines give every sentence the same probability, by Tzeng's algorithm.

A beginning leaves a weight on each state of both machines, and the difference in probability of
any continuation is linear in that vector. So a beginning whose vector is a combination of earlier
ones can show nothing new, and no more beginnings are extended than there are states.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from flint import fmpq, fmpq_mat, fmpz, nmod_mat

from cpi.calculus.allowance import Allowance
from cpi.calculus.sameness.lumping import lump_together
from cpi.distribution import Row
from cpi.forms import Machine
from cpi.forms.machine import forward_all
from cpi.sample import Sentence
from mdl.errors import TooLarge
from mdl.rational import to_flint

MAX_STEPS = 30_000_000
"""The most products of weights in one attempt, which is about 20 seconds."""
MAX_DENSE_STATES = 1_200
"""The most states, in both machines together, that are handled as dense matrices."""
_SPARSE_STEPS = 16
"""Steps an arc before the sparse method gives way. Deterministic machines need far fewer."""
_KEPT_WEIGHT = 6
"""A sparse step may keep a number, so fewer are allowed: about 500 MB of them."""
_TASK = "comparing the automata"

_Vector: TypeAlias = dict[int, fmpq]
_Path: TypeAlias = "tuple[_Path, str] | None"
"""A beginning, linked to the one a token shorter."""
_Span: TypeAlias = Callable[[list[_Vector]], Sequence[int]]
"""Takes in vectors, and gives the places of those that are no combination of earlier ones."""


def shortest_difference(first: Sequence[Row], second: Sequence[Row]) -> Sentence | None:
    """A shortest sentence whose probabilities differ, or None if there is none. Both are exact.

    >>> from fractions import Fraction
    >>> half, one = Fraction(1, 2), Fraction(1)
    >>> shortest_difference([(half, [("a", 0, half)])], [(half, [("a", 1, half)]), (one, [])])
    ('a',)
    """
    pair = _SideBySide(first, second)
    with suppress(TooLarge):
        return pair.sparsely(Allowance(_SPARSE_STEPS * pair.arcs, _TASK))
    if lump_together(Machine(first).rules(), Machine(second).rules()):
        return None
    if len(pair.rows) > MAX_DENSE_STATES:
        return pair.sparsely(Allowance(MAX_STEPS // _KEPT_WEIGHT, _TASK))
    return pair.densely(Allowance(MAX_STEPS, _TASK))


class _SideBySide:
    """Two machines side by side, with the second's weights negative."""

    def __init__(self, first: Sequence[Row], second: Sequence[Row]) -> None:
        self.start = {0: fmpq(1), len(first): fmpq(-1)}
        self.stops = [to_flint(stop) for stop, _ in (*first, *second)]
        self.rows = [
            [(token, target + offset, to_flint(p)) for token, target, p in arcs]
            for offset, rows in ((0, first), (len(first), second))
            for _, arcs in rows
        ]
        self.arcs = len(self.rows) + sum(map(len, self.rows))

    def _search(self, span: _Span, steps: Allowance) -> Sentence | None:
        """The first difference, breadth first, among the beginnings that `span` lets through."""
        level: list[tuple[_Path, _Vector]] = [(None, self.start)]
        while level:
            for path, vector in level:
                if sum([weight * self.stops[state] for state, weight in vector.items()]):
                    return _spelled(path)
            fresh = [level[place] for place in span([vector for _, vector in level])]
            level = [
                ((path, token), after)
                for path, vector in fresh
                for token, after in self._successors(vector, steps).items()
            ]
        return None

    def _successors(self, vector: _Vector, steps: Allowance) -> dict[str, _Vector]:
        """The vector after each token. Only directions matter, so scaling keeps numbers small."""
        scale = next(iter(vector.values()))
        steps.spend(sum([len(self.rows[state]) for state in vector]) * _words(scale))
        return forward_all([(state, weight / scale) for state, weight in vector.items()], self.rows)

    def sparsely(self, steps: Allowance) -> Sentence | None:
        """Eliminate over the rationals. It is near linear if few states are in play at once."""
        ages: dict[int, int] = {}
        basis: dict[int, _Vector] = {}

        def is_new(vector: _Vector) -> bool:
            # The pivot is the state last met, so a vector with a new state needs no elimination.
            rest = {ages.setdefault(state, len(ages)): weight for state, weight in vector.items()}
            while rest and (pivot := max(rest)) in basis:
                row = basis[pivot]
                factor = rest[pivot] / row[pivot]
                steps.spend(len(row) * _words(factor))
                for age, weight in row.items():
                    if left := rest.pop(age, 0) - factor * weight:
                        rest[age] = left
            if rest:
                basis[pivot] = rest
            return bool(rest)

        return self._search(lambda level: [i for i, v in enumerate(level) if is_new(v)], steps)

    def densely(self, steps: Allowance) -> Sentence | None:
        """Choose the beginnings modulo a prime, then check the choice over the rationals."""
        primes = _primes()
        while True:
            span = _ModularSpan(len(self.rows), next(primes), steps)
            witness = self._search(span.extend, steps)
            if span.is_exact(in_order=witness is not None):
                return witness


class _ModularSpan:
    """The span of some vectors modulo a prime. It may take a new vector for an old one."""

    def __init__(self, states: int, prime: int, steps: Allowance) -> None:
        self._states, self._prime, self._steps = states, prime, steps
        self._levels: list[list[_Vector]] = []
        self._chosen: list[int] = []
        self._remainder = self._selector(range(states))
        """Sends a vector to what is left of it after elimination."""

    def _selector(self, places: Sequence[int]) -> nmod_mat:
        matrix = nmod_mat(self._states, len(places), self._prime)
        for column, place in enumerate(places):
            matrix[place, column] = 1
        return matrix

    def _matrix(self, vectors: Sequence[_Vector]) -> fmpq_mat:
        self._steps.spend(len(vectors) * self._states)
        matrix = fmpq_mat(len(vectors), self._states)
        for row, vector in enumerate(vectors):
            for state, weight in vector.items():
                matrix[row, state] = weight
        return matrix

    def extend(self, level: list[_Vector]) -> list[int]:
        """Take in these vectors, and give the places of the new ones."""
        rest = nmod_mat(self._matrix(level).numer_denom()[0], self._prime) * self._remainder
        fresh = _pivots(*rest.transpose().rref())
        reduced, rank = rest.rref()
        pivots = self._selector([*_pivots(reduced, rank), *[0] * (len(level) - rank)])
        self._remainder -= self._remainder * pivots * reduced
        before = sum(map(len, self._levels))
        self._chosen += [before + place for place in fresh]
        self._levels.append(level)
        return fresh

    def is_exact(self, in_order: bool) -> bool:
        """Whether the vectors passed over are rational combinations of the chosen ones.

        A witness is shortest if they are combinations of earlier ones, `in_order`. The last level
        does not matter then, since its sentences were compared and longer ones are not at issue.
        """
        vectors = [v for level in self._levels[: -1 if in_order else None] for v in level]
        chosen = [place for place in self._chosen if place < len(vectors)]
        matrix = self._matrix(vectors)
        if in_order:
            return len(chosen) == len(vectors) or _pivots(*matrix.transpose().rref()) == chosen
        return matrix.rref()[1] == len(chosen)


def _pivots(reduced: nmod_mat | fmpq_mat, rank: int) -> list[int]:
    """The first column with an entry in each row of an echelon form."""
    columns = iter(range(reduced.ncols()))
    return [next(c for c in columns if reduced[row, c] != 0) for row in range(rank)]


def _primes() -> Iterator[int]:
    return (n for n in range(1 << 61, 1 << 62) if fmpz(n).is_prime())


def _words(number: fmpq) -> int:
    """The cost of arithmetic on this number, in steps."""
    return 1 + number.height_bits() // 512


def _spelled(path: _Path) -> Sentence:
    tokens = []
    while path:
        path, token = path
        tokens.append(token)
    return tuple(reversed(tokens))
