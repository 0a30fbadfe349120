"""A program's fingerprints, without listing its sentences.

A kept string may be emitted again elsewhere, reversed or relabelled. So what follows it is run
first, knowing only its length, to learn where its copies go. The string is then run once, and each
of its tokens takes the residues of all its places.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from cpi.calculus.allowance import Allowance
from cpi.families.program.checking import shortest
from cpi.forms.pattern import tree

Residue: TypeAlias = Any
"""An `nmod`, or an `fmpq` where the sums are wanted exactly."""
Residues: TypeAlias = Sequence[Mapping[str, Residue]]
"""For each position, each token's residue. A token that is left out counts as 0."""

_CALL_STEPS = 4
"""What visiting a node costs beyond its runs, as measured."""


class _Placement(NamedTuple):
    """Token t at index i of a string shows as labels[t] at position origin + direction · i."""

    origin: int
    direction: int
    labels: tuple[str, ...]

    def moved(self, index: int, direction: int = 1) -> "_Placement":
        return _Placement(
            self.origin + self.direction * index, self.direction * direction, self.labels
        )


_Run: TypeAlias = tuple[int, tuple[tuple[int, _Placement], ...]]
"""The tokens emitted so far, and where the kept string of each slot has been copied to."""
_Runs: TypeAlias = dict[_Run, Residue]


@dataclass(frozen=True)
class _Surroundings:
    room: int
    """The most tokens in the string that is being emitted."""
    placements: Sequence[_Placement]
    counts: Mapping[str, int]
    kept: tuple[int, ...]
    """The length of each kept string."""

    def counting(self, value: int) -> "_Surroundings":
        counts = tree.with_count(self.counts, value)
        return _Surroundings(self.room, self.placements, counts, self.kept)


def program_fingerprints(
    root: tree.Node,
    tokens: Sequence[str],
    residue: Callable[[Fraction], Residue],
    residues: Residues,
    steps: Allowance,
) -> list[Residue]:
    """The fingerprint of each length from 0 to the number of positions."""
    number, one = {token: index for index, token in enumerate(tokens)}, residue(Fraction(1))

    def run(node: tree.Node, runs: _Runs, scope: _Surroundings) -> _Runs:
        steps.spend(_CALL_STEPS + len(runs) * (1 + len(scope.placements)))
        after: _Runs = {}
        for key, weight in outcomes(node, runs, scope) if runs else ():
            if weight and key[0] <= scope.room:
                after[key] = after[key] + weight if key in after else weight
        return after

    def outcomes(
        node: tree.Node, runs: _Runs, scope: _Surroundings
    ) -> Iterator[tuple[_Run, Residue]]:
        match node:
            case tree.Word(word):
                for (at, copies), weight in runs.items():
                    for index, token in enumerate(word[: scope.room - at], at):
                        for origin, direction, labels in scope.placements:
                            position = residues[origin + direction * index]
                            weight *= position.get(labels[number[token]], 0)
                    yield (at + len(word), copies), weight
            case tree.Choice(options, chances):
                for option, chance in zip(options, map(residue, chances), strict=True):
                    yield from ((key, w * chance) for key, w in run(option, runs, scope).items())
            case tree.Chain(parts):
                for part in parts:
                    runs = run(part, runs, scope)
                yield from runs.items()
            case tree.Repeat(body, times) | tree.Loop(body, times):
                index, rounds = 0, tree.count_value(times, scope.counts)
                while runs and (index := index + 1) <= rounds:
                    inner = scope.counting(index) if isinstance(node, tree.Loop) else scope
                    runs = run(body, runs, inner)
                yield from runs.items()
            case tree.Draw():
                yield from drawn(node, runs, scope)
            case tree.Keep():
                for key, weight in runs.items():
                    yield from ((end, weight * w) for end, w in keep(node, key, scope))
            case _:
                size, renamed = scope.kept[node.slot], dict(node.relabel)
                for (at, copies), weight in runs.items():
                    for old in scope.placements:
                        new = old.moved(at + size - 1, -1) if node.reverse else old.moved(at)
                        labels = tuple([old.labels[number[renamed.get(t, t)]] for t in tokens])
                        copies = (*copies, (node.slot, new._replace(labels=labels)))
                    yield (at + size, copies), weight

    def drawn(node: tree.Draw, runs: _Runs, scope: _Surroundings) -> Iterator[tuple[_Run, Residue]]:
        room, stop, beyond = scope.room - min(runs)[0], residue(node.stop), one
        for extra in range(room + 2):
            inner = scope.counting(node.least + extra)
            if shortest(node.body, inner.counts, scope.kept) > room:
                return
            # A count past the room cannot show in the string, so one value stands for all those.
            chance = beyond * stop if extra <= room else beyond
            yield from ((key, w * chance) for key, w in run(node.body, runs, inner).items())
            beyond -= chance

    def keep(node: tree.Keep, start: _Run, scope: _Surroundings) -> Iterator[tuple[_Run, Residue]]:
        (at, copies), slot = start, len(scope.kept)
        unplaced = replace(scope, room=scope.room - at, placements=())
        for size, _ in run(node.first, {(0, ()): one}, unplaced):
            onward = replace(scope, kept=(*scope.kept, size))
            for (end, made), weight in run(node.rest, {(at + size, copies): one}, onward).items():
                places = [old.moved(at) for old in scope.placements]
                places += [place for owner, place in made if owner == slot]
                others = tuple(copy for copy in made if copy[0] != slot)
                inner = replace(scope, room=size, placements=places)
                for (length, rest), w in run(node.first, {(0, others): weight}, inner).items():
                    if length == size:
                        yield (end, rest), w

    whole = _Surroundings(len(residues), [_Placement(0, 1, tuple(tokens))], {}, ())
    ends = run(root, {(0, ()): one}, whole)
    return [ends.get((length, ()), 0 * one) for length in range(len(residues) + 1)]
