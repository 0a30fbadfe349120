"""The weighted automaton beneath every finite-state family, on integers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from math import lcm
from operator import mul
from typing import Any, TypeAlias, TypeVar

from flint import fmpq, fmpz, fmpz_mat

from cpi.distribution import Numbered, Row, deficient, require_computable
from cpi.forms.graphs import reachable_from
from cpi.forms.linear import identity_minus, solve
from cpi.sample import MAX_TOKENS, Sentence, too_long
from cpi.source import Die, Source
from mdl.errors import InputError
from mdl.lengths import as_distribution
from mdl.rational import format_rational, from_flint, to_flint

MAX_SOLVED_STATES = 500
"""The most states over which a mass below 1 is solved for."""
_LONG = 300
"""Past this many tokens, growing integers cost more than FLINT's overhead, as measured."""
_STATES_PER_ARC = 25
"""Matrices beat loops on short sentences too, up to this many states for each arc that a state has
on a token, as measured."""
_BRANCHING = 3
"""The arcs on a token from which they do so even if the tokens are too many to keep them all."""
_WIDEST_BLOCK = 100
_MOST_BLOCKS = 1 << 12
"""These two bound the memory of the kept matrices, at about 330 MB."""
_ratio = lru_cache(maxsize=1 << 14)(Fraction)
Arcs: TypeAlias = Sequence[Sequence[tuple[str, int, fmpq]]]
"""Each state's tokens, with their targets and weights."""
_Label = TypeVar("_Label")
_Weight = TypeVar("_Weight")
_Moves: TypeAlias = Mapping[_Label, Iterable[tuple[int, Any]]]
"""A state's (target, factor) pairs for each token."""
_Factor = TypeVar("_Factor", fmpz, fmpq, fmpz_mat)


class Machine:
    """Rows that each sum to 1. Every draw starts in state 0."""

    def __init__(self, rows: Sequence[Row], hidden_states: int | None = None) -> None:
        self.rows = rows
        self.hidden_states = hidden_states
        """An HMM's number of states. State n + 1 is its state n, and an arc moves, then emits."""
        self.deterministic = all(len({a[0] for a in arcs}) == len(arcs) for _, arcs in rows)
        self._block = lru_cache(_MOST_BLOCKS)(self._new_block)

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        require_computable((1 + max(map(len, sentences), default=0)) * self._widest)
        return list(map(self._follow if self.deterministic else self._forward, sentences))

    def rules(self) -> Numbered:
        """The same distribution as right-linear rules, with a nonterminal for each state."""
        return [
            {(token, to): p for token, to, p in arcs} | ({(): stop} if stop else {})
            for stop, arcs in self.rows
        ]

    @cached_property
    def _denominators(self) -> set[int]:
        return {p.denominator for stop, arcs in self.rows for p in (stop, *(a[2] for a in arcs))}

    @cached_property
    def _widest(self) -> int:
        return (max(self._denominators) if self.deterministic else self.scale).bit_length()

    @cached_property
    def scale(self) -> int:
        """The least common denominator of the weights."""
        return lcm(*self._denominators)

    @cached_property
    def _steps(self) -> list[dict[str, tuple[int, int, int]]]:
        return [{t: (to, p.numerator, p.denominator) for t, to, p in arcs} for _, arcs in self.rows]

    def _follow(self, sentence: Sentence) -> Fraction:
        """The product along the only path."""
        if len(sentence) > _LONG:
            return self._follow_long(sentence)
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

    def _follow_long(self, sentence: Sentence) -> Fraction:
        """The same product, with each weight raised to the number of its uses."""
        steps, state, path = self._steps, 0, []
        try:
            for token in sentence:
                path.append(step := steps[state][token])
                state = step[0]
        except KeyError:
            return Fraction(0)
        uses = Counter(path).items()
        top, bottom = (product_by_pairs([fmpz(step[i]) ** n for step, n in uses]) for i in (1, 2))
        return from_flint(fmpq(top, bottom) * to_flint(self.rows[state][0]))

    @cached_property
    def moves(self) -> list[dict[str | None, list[tuple[int, int]]]]:
        """For each state and token, the (target, weight · scale) pairs. None stands for the end."""
        table = []
        for stop, arcs in self.rows:
            row: dict[str | None, list[tuple[int, int]]] = {None: [(0, self._times_scale(stop))]}
            for token, target, p in arcs:
                row.setdefault(token, []).append((target, self._times_scale(p)))
            table.append(row)
        return table

    def _times_scale(self, p: Fraction) -> int:
        return self.scale // p.denominator * p.numerator

    def _forward(self, sentence: Sentence) -> Fraction:
        """The forward algorithm, with every weight over one denominator."""
        long = len(sentence) > _LONG
        if (long or self._branches) and (blocks := self._blocks_of(sentence)):
            whole = product_by_pairs(blocks) if long else reduce(mul, blocks)
            return from_flint(fmpq(whole[0, 0], fmpz(self.scale) ** len(blocks)))
        moves, weights = self.moves, {0: 1}
        for token in (*sentence, None):
            weights = forward(weights, moves, token)
        return Fraction(weights.get(0, 0), self.scale ** (len(sentence) + 1))

    @cached_property
    def _branches(self) -> bool:
        sizes = [len(arcs) for row in self.moves for token, arcs in row.items() if token]
        states, tokens = len(self.rows), set().union(*self.moves)
        needed = (
            _BRANCHING if len(tokens) ** 2 > _MOST_BLOCKS else Fraction(states, _STATES_PER_ARC)
        )
        return states <= _WIDEST_BLOCK and sum(sizes) >= needed * len(sizes)

    def _blocks_of(self, sentence: Sentence) -> list[fmpz_mat] | None:
        """Each token's matrix, cut down to the states in play. None if those are too many."""
        states: tuple[int, ...] = (0,)
        blocks = []
        for token in (*sentence, None):
            if (step := self._block(states, token)) is None:
                return None
            blocks.append(step[0])
            states = step[1]
        return blocks

    def _new_block(
        self, states: tuple[int, ...], token: str | None
    ) -> tuple[fmpz_mat, tuple[int, ...]] | None:
        moves = [self.moves[state].get(token, ()) for state in states]
        # Where arcs branch, few sets of states would recur, so take all that the token leads to.
        leads = [row.get(token, ()) for row in self.moves] if self._branches else moves
        targets = tuple(sorted({target for arcs in leads for target, _ in arcs})) or (0,)
        if len(targets) > _WIDEST_BLOCK:
            return None
        place = {target: column for column, target in enumerate(targets)}
        block = [[0] * len(targets) for _ in states]
        for row, arcs in zip(block, moves, strict=True):
            for target, factor in arcs:
                row[place[target]] = factor
        return fmpz_mat(block), targets

    @cached_property
    def mass(self) -> Fraction | None:
        """The chance of ever stopping. It is None if it is below 1 and the machine is too large."""
        edges = [(state, arc[1]) for state, (_, arcs) in enumerate(self.rows) for arc in arcs]
        reachable = reachable_from([0], edges)
        stopping = (state for state, (stop, _) in enumerate(self.rows) if stop)
        live = reachable & reachable_from(stopping, [(b, a) for a, b in edges])
        if live == reachable or not live:
            return Fraction(bool(live))
        return self._solve(sorted(live)) if len(live) <= MAX_SOLVED_STATES else None

    def _solve(self, live: list[int]) -> Fraction:
        """Solve m = stop + arcs · m over the states that can stop, where it has one solution."""
        place = {state: index for index, state in enumerate(live)}
        arcs = (
            (index, place[target], to_flint(p))
            for state, index in place.items()
            for _, target, p in self.rows[state][1]
            if target in place
        )
        stops = [to_flint(self.rows[state][0]) for state in live]
        return from_flint(solve(identity_minus(len(live), arcs), stops)[0])

    @cached_property
    def _dice(self) -> list[Die]:
        if self.mass != 1:
            raise deficient(self.mass)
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

    def to_dot(self) -> str:
        """The machine in Graphviz's DOT language."""
        lines = ["digraph automaton {", "  rankdir=LR;", "  start [shape=point];", "  start -> 0;"]
        for state, (stop, arcs) in enumerate(self.rows):
            label = f"q{state}" + (f"\\nstop {format_rational(stop)}" if stop else "")
            lines.append(f'  {state} [shape={"double" if stop else ""}circle, label="{label}"];')
            for token, target, p in arcs:
                text = token.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
                lines.append(f'  {state} -> {target} [label="{text}  {format_rational(p)}"];')
        return "\n".join([*lines, "}", ""])


def checked_machine(rows: Sequence[Row]) -> Machine:
    """The machine of rows that each sum to 1. Repeated arcs add up, and those of chance 0 go."""
    checked = []
    for state, (stop, arcs) in enumerate(rows):
        given = [stop, *(arc[2] for arc in arcs)]
        stop, *chances = as_distribution(given, f"the chances of state {state}")
        require_states((arc[1] for arc in arcs), len(rows))
        totals = defaultdict[tuple[str, int], Fraction](Fraction)
        for (token, target, _), p in zip(arcs, chances, strict=True):
            totals[token, target] += p
        checked.append((stop, [(*arc, p) for arc, p in totals.items() if p]))
    return Machine(checked)


def require_states(targets: Iterable[int], states: int) -> None:
    """Refuse a move to a state that does not exist."""
    if missing := [target for target in targets if not 0 <= target < states]:
        raise InputError(f"there is no state {max(missing)}", f"number the {states} states from 0")


def forward(
    weights: Mapping[int, _Weight],
    moves: Sequence[_Moves[_Label]] | Mapping[int, _Moves[_Label]],
    token: _Label,
    reached: dict[int, _Weight] | None = None,
) -> dict[int, _Weight]:
    """The forward step: the weight of each state after the token, added to `reached` if given."""
    after: dict[int, Any] = {} if reached is None else reached
    for state, weight in weights.items():
        for target, factor in moves[state].get(token, ()):
            after[target] = after.get(target, 0) + weight * factor
    return after


def forward_all(weights: Iterable[tuple[int, fmpq]], arcs: Arcs) -> dict[str, dict[int, fmpq]]:
    """`forward` on every token that can come next, in one pass over the arcs."""
    reached: dict[str, dict[int, fmpq]] = {}
    for state, weight in weights:
        for token, target, p in arcs[state]:
            after = reached.setdefault(token, {})
            after[target] = after[target] + weight * p if target in after else weight * p
    return reached


def product_by_pairs(factors: list[_Factor]) -> _Factor:
    """The product in order, by pairs, so that the numbers multiplied are alike in size."""
    while len(factors) > 1:
        pairs: list[_Factor] = list(map(mul, factors[::2], factors[1::2]))
        factors = pairs + factors[2 * len(pairs) :]
    return factors[0]
