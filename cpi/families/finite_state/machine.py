"""The weighted automaton beneath every finite-state family, on integers."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm

from flint import fmpq, fmpq_mat

from cpi.distribution import Model, Numbered, deficient, require_computable
from cpi.distribution import Row as Row
from cpi.sample import MAX_TOKENS, Sentence, too_long
from cpi.source import Die, Source
from mdl.errors import TooLarge
from mdl.rational import format_rational

MAX_ARCS = 1_000_000
MAX_SOLVED_STATES = 500
"""The most states over which a mass below 1 is solved for."""
_ratio = lru_cache(maxsize=1 << 14)(Fraction)


class Machine:
    """Rows that each sum to 1. Every draw starts in state 0."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self._deterministic = all(len({a[0] for a in arcs}) == len(arcs) for _, arcs in rows)

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        require_computable((1 + max(map(len, sentences), default=0)) * self._widest)
        return list(map(self._follow if self._deterministic else self._forward, sentences))

    @cached_property
    def _denominators(self) -> set[int]:
        return {p.denominator for stop, arcs in self.rows for p in (stop, *(a[2] for a in arcs))}

    @cached_property
    def _widest(self) -> int:
        return (max(self._denominators) if self._deterministic else self._scale).bit_length()

    @cached_property
    def _scale(self) -> int:
        return lcm(*self._denominators)

    @cached_property
    def _steps(self) -> list[dict[str, tuple[int, int, int]]]:
        return [{t: (to, p.numerator, p.denominator) for t, to, p in arcs} for _, arcs in self.rows]

    def _follow(self, sentence: Sentence) -> Fraction:
        """The product along the only path."""
        steps, state, top, bottom = self._steps, 0, 1, 1
        try:
            for token in sentence:
                state, numerator, denominator = steps[state][token]
                top *= numerator
                bottom *= denominator
        except KeyError:
            return Fraction(0)
        stop = self.rows[state][0]
        return _ratio(top * stop.numerator, bottom * stop.denominator)

    @cached_property
    def _scaled(self) -> list[dict[str | None, list[tuple[int, int]]]]:
        """For each state and token, the (target, weight · scale) pairs. None stands for the end."""
        table = []
        for stop, arcs in self.rows:
            row: dict[str | None, list[tuple[int, int]]] = {None: [(0, int(stop * self._scale))]}
            for token, target, p in arcs:
                row.setdefault(token, []).append((target, int(p * self._scale)))
            table.append(row)
        return table

    def _forward(self, sentence: Sentence) -> Fraction:
        """The forward algorithm, with every weight over one denominator."""
        table, weights = self._scaled, {0: 1}
        for token in (*sentence, None):
            reached: dict[int, int] = {}
            for state, weight in weights.items():
                for target, factor in table[state].get(token, ()):
                    reached[target] = reached.get(target, 0) + weight * factor
            weights = reached
        return Fraction(weights.get(0, 0), self._scale ** (len(sentence) + 1))

    @cached_property
    def mass(self) -> Fraction | None:
        """The chance of ever stopping. It is None if it is below 1 and the machine is too large."""
        forward = [(state, arc[1]) for state, (_, arcs) in enumerate(self.rows) for arc in arcs]
        reachable = _closure([0], forward)
        stopping = (state for state, (stop, _) in enumerate(self.rows) if stop)
        live = reachable & _closure(stopping, [(b, a) for a, b in forward])
        if live == reachable or not live:
            return Fraction(bool(live))
        return self._solve(sorted(live)) if len(live) <= MAX_SOLVED_STATES else None

    def _solve(self, live: list[int]) -> Fraction:
        """Solve m = stop + arcs · m over the states that can stop, where it has one solution."""
        place = {state: index for index, state in enumerate(live)}
        system, stops = fmpq_mat(len(live), len(live)), fmpq_mat(len(live), 1)
        for state, index in place.items():
            stop, arcs = self.rows[state]
            system[index, index], stops[index, 0] = 1, fmpq(stop.numerator, stop.denominator)
            for _, target, p in arcs:
                if target in place:
                    system[index, place[target]] -= fmpq(p.numerator, p.denominator)
        mass = system.solve(stops)[0, 0]
        return Fraction(int(mass.p), int(mass.q))

    @cached_property
    def _dice(self) -> list[Die]:
        if self.mass != 1:
            raise deficient("below 1" if self.mass is None else format_rational(self.mass))
        return [Die([*(arc[2] for arc in arcs), stop]) for stop, arcs in self.rows]

    def draw(self, source: Source) -> Sentence:
        """One sentence."""
        state = 0
        tokens: list[str] = []
        while (face := self._dice[state].roll(source)) < len(arcs := self.rows[state][1]):
            if len(tokens) == MAX_TOKENS:
                raise too_long()
            token, state, _ = arcs[face]
            tokens.append(token)
        return tuple(tokens)


def _closure(starts: Iterable[int], edges: Iterable[tuple[int, int]]) -> set[int]:
    successors: dict[int, list[int]] = {}
    for source, target in edges:
        successors.setdefault(source, []).append(target)
    seen = set(starts)
    pending = list(seen)
    while pending:
        fresh = set(successors.get(pending.pop(), ())) - seen
        seen |= fresh
        pending += fresh
    return seen


class FiniteState(Model):
    """A model that is an automaton underneath."""

    @abstractmethod
    def automaton_rows(self) -> Sequence[Row]:
        """The model as an automaton, with no arc of probability 0."""

    @cached_property
    def _machine(self) -> Machine:
        return Machine(self.automaton_rows())

    def grammar_rules(self) -> Numbered:
        return [
            {(token, to): p for token, to, p in arcs} | ({(): stop} if stop else {})
            for stop, arcs in self._machine.rows
        ]

    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        return self._machine.probabilities(sentences)

    def mass(self) -> Fraction | None:
        """The chance that a draw ever ends."""
        return self._machine.mass

    def draw(self, source: Source) -> Sentence:
        """One sentence. A model of mass below 1 refuses."""
        return self._machine.draw(source)

    def to_dot(self) -> str:
        """The model as an automaton, in Graphviz's DOT language."""
        lines = ["digraph automaton {", "  rankdir=LR;", "  start [shape=point];", "  start -> 0;"]
        for state, (stop, arcs) in enumerate(self._machine.rows):
            label = f"q{state}" + (f"\\nstop {format_rational(stop)}" if stop else "")
            lines.append(f'  {state} [shape={"double" if stop else ""}circle, label="{label}"];')
            for token, target, p in arcs:
                text = token.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
                lines.append(f'  {state} -> {target} [label="{text}  {format_rational(p)}"];')
        return "\n".join([*lines, "}", ""])


def require_few_arcs(arcs: int) -> None:
    """Refuse a model whose automaton would be too large to build quickly."""
    if arcs > MAX_ARCS:
        raise TooLarge(f"the model has over {MAX_ARCS:,} arcs", "use fewer states or tokens")
