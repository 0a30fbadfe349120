"""A program as a flat run of tokens, picks and powers, in which every random draw is named.

A reused string becomes a copy of its parts with the same names, so parts depend on each other
exactly where they share a name. Only programs whose counts are linear have this form.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeAlias

from cpi.arithmetic import Expression
from cpi.distribution import Symbol
from cpi.forms.pattern import tree

MAX_PARTS = 50_000
"""The most parts handled in making a grammar. Giving up then takes about a tenth of a second."""


class NoGrammar(Exception):
    """The program's form does not show it to be context-free, or its grammar would be too large."""


class Variable(NamedTuple):
    """A random draw. A count is geometric from 0, with this chance of stopping."""

    serial: int
    stop: Fraction = Fraction(1)


@dataclass(frozen=True)
class Pick:
    """One of some options. Picks with one variable all take the option in the same place."""

    variable: Variable
    options: tuple["Parts", ...]
    weights: tuple[Fraction, ...]


@dataclass(frozen=True)
class Rounds:
    """A body, run afresh a number of times. A reversed copy takes those runs `backward`."""

    body: "Parts"
    times: Counter[Variable]
    backward: bool = False


Part: TypeAlias = Symbol | Pick | Rounds
Parts: TypeAlias = tuple[Part, ...]
_Linear: TypeAlias = tuple[int, Counter[Variable]]
"""A constant, and each variable's coefficient."""


def variables(parts: Iterable[Part]) -> set[Variable]:
    """The draws that the parts depend on, apart from those made afresh in a power's body."""
    found: set[Variable] = set()
    for part in parts:
        if isinstance(part, Rounds):
            found.update(part.times)
        elif isinstance(part, Pick):
            found.update([part.variable], *map(variables, part.options))
    return found


class Unroller:
    """Unrolls the nodes of one program, within `MAX_PARTS`."""

    def __init__(self) -> None:
        self._spent, self._serials = 0, count()

    def spend(self, parts: int) -> None:
        """Count some work, and give up past the limit."""
        self._spent += parts
        if self._spent > MAX_PARTS:
            raise NoGrammar

    def parts(
        self, node: tree.Node, counts: Mapping[str, _Linear | None], kept: tuple[Parts, ...]
    ) -> Parts:
        """The node's parts. A count of None is the index of a loop of random length."""
        parts: Parts
        match node:
            case tree.Word(tokens):
                parts = tokens
            case tree.Chain(nodes):
                parts = tuple(part for inner in nodes for part in self.parts(inner, counts, kept))
            case tree.Choice(nodes, weights):
                options = tuple(self.parts(inner, counts, kept) for inner in nodes)
                parts = (Pick(Variable(next(self._serials)), options, weights),)
            case tree.Repeat() | tree.Loop():
                parts = self._repeated(node, counts, kept)
            case tree.Draw(stop, least, body):
                drawn = least, Counter([Variable(next(self._serials), stop)])
                parts = self.parts(body, tree.with_count(counts, drawn), kept)
            case tree.Keep(first, rest):
                parts = self.parts(first, counts, kept)
                parts += self.parts(rest, counts, (*kept, parts))
            case _:
                parts = self._reused(kept[node.slot], node)
        self.spend(1 + len(parts))
        return parts

    def _repeated(
        self,
        node: tree.Repeat | tree.Loop,
        counts: Mapping[str, _Linear | None],
        kept: tuple[Parts, ...],
    ) -> Parts:
        def body(index: _Linear | None) -> Parts:
            own = {tree.count_name(len(counts)): index} if isinstance(node, tree.Loop) else {}
            return self.parts(node.body, {**counts, **own}, kept)

        constant, times = _linear(node.times, counts)
        parts = tuple(part for done in range(constant) for part in body((done + 1, Counter())))
        if not times:
            return parts
        outside, power = next(self._serials), Rounds(body(None), times)
        if any(variable.serial < outside for variable in variables(power.body)):
            raise NoGrammar
        return (*parts, power)

    def _reused(self, parts: Parts, reuse: tree.Reuse) -> Parts:
        self.spend(len(parts))
        copy: list[Part] = []
        for part in parts:
            if isinstance(part, Pick):
                options = tuple(self._reused(option, reuse) for option in part.options)
                copy.append(replace(part, options=options))
            elif isinstance(part, Rounds):
                backward = part.backward != reuse.reverse
                copy.append(Rounds(self._reused(part.body, reuse), part.times, backward))
            else:
                copy += reuse.applied_to((str(part),))
        return tuple(copy[::-1] if reuse.reverse else copy)


def _linear(expression: Expression, counts: Mapping[str, _Linear | None]) -> _Linear:
    if isinstance(expression, int):
        return expression, Counter()
    if isinstance(expression, str):
        if (value := counts[expression]) is None:
            raise NoGrammar
        return value
    operator = expression[0]
    (a, left), (b, right) = _linear(expression[1], counts), _linear(expression[2], counts)
    constant = tree.count_value((operator, a, b), {})
    if operator == "+":
        return constant, left + right
    if (left and right) or (operator == "^" and (right or (left and b != 1))):
        raise NoGrammar
    return constant, Counter({v: b * left[v] + a * right[v] for v in left + right})
