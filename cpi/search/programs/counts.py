"""The arithmetic that an item's count may be, enumerated bottom-up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cpi.arithmetic import Expression, variables_of, write_expression
from cpi.families.program.checking import rises
from cpi.forms.pattern.tree import OPERATORS, count_name, count_names
from cpi.search.encoded import Floats, Ints
from mdl.codes import BitWriter

MOST_VARIABLES = 4
"""Drawn counts in one branch. Each one more multiplies the ways in which a sentence matches."""
_CONSTANTS = (1, 2, 3, 4, 5)
"""The numbers in a count. The expressions to try grow with the square of their number."""
_GRID = 40
"""The values of a new variable that are tried. The sentences in view are seldom longer."""
_HUGE = 1e9
"""Caps a count, above any run in a sentence, so that powers do not overflow."""
_OPERATIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "+": np.add,
    "*": np.multiply,
    "^": lambda base, exponent: base ** np.minimum(exponent, 30),
}


class RepeatCount(NamedTuple):
    """An expression, and the least value of each variable that is drawn just for it."""

    expression: Expression
    fresh: tuple[int, ...] = ()


def evaluate(expression: Expression, columns: Sequence[Floats]) -> Floats:
    """A count's value on each row, given a column for each variable. Huge values are capped."""
    if isinstance(expression, tuple):
        left, right = evaluate(expression[1], columns), evaluate(expression[2], columns)
        value: Floats = np.minimum(_OPERATIONS[expression[0]](left, right), _HUGE)
        return value
    if isinstance(expression, str):
        return columns[count_names(len(columns)).index(expression)]
    return np.array(float(expression))


def substituted(count: Expression, meanings: Mapping[str, Expression]) -> Expression:
    """A count with each variable replaced."""
    if isinstance(count, tuple):
        return count[0], substituted(count[1], meanings), substituted(count[2], meanings)
    return meanings[count] if isinstance(count, str) else count


@lru_cache(maxsize=1 << 16)
def expression_bits(expression: Expression, variables: int) -> int:
    """The length of an expression's code."""
    writer = BitWriter()
    write_expression(writer, expression, count_names(variables), OPERATORS)
    return len(writer.bits)


def plain_counts(leasts: tuple[int, ...]) -> Iterator[RepeatCount]:
    """The counts that are worth trying even where they do not end a run."""
    names, new = count_names(len(leasts)), count_name(len(leasts))
    yield from (RepeatCount(name) for name in names)
    yield from (RepeatCount(("*", k, name)) for name in names for k in _CONSTANTS[1:])
    if len(leasts) < MOST_VARIABLES:
        yield from (RepeatCount(new, (least,)) for least in (1, 0))


def joint_counts(leasts: tuple[int, ...]) -> Iterator[RepeatCount]:
    """Counts that draw two variables at once, for later items to tell apart."""
    if len(leasts) + 2 <= MOST_VARIABLES:
        first, second = count_name(len(leasts)), count_name(len(leasts) + 1)
        yield from (RepeatCount(("+", first, second), fresh) for fresh in ((1, 1), (1, 0), (0, 0)))
        yield RepeatCount(("*", first, second), (1, 1))


class Arithmetic:
    """Every small count over the variables so far and perhaps one more, without duplicates."""

    def __init__(self, leasts: tuple[int, ...], fresh: tuple[int, ...]) -> None:
        self._fresh = fresh
        self._grid = [np.arange(least, least + _GRID, dtype=float) for least in fresh]
        needed = {count_name(len(leasts))} if fresh else set()
        found = _enumerate(leasts + fresh)
        self.counts = [RepeatCount(e, fresh) for e in found if needed <= variables_of(e)]
        self.multiples = [
            i for i, count in enumerate(self.counts) if _is_multiple(count.expression)
        ]
        self._plan = _plan([count.expression for count in self.counts], len(leasts + fresh))
        self._table = lru_cache(maxsize=256)(self._tabulate)
        self.solve = lru_cache(maxsize=4096)(self._solve)

    def _tabulate(self, values: tuple[int, ...]) -> Floats:
        """Each count (a row) at each value of the new variable (a column)."""
        size, levels, outputs = self._plan
        table = np.empty((size, _GRID if self._fresh else 1))
        leaves: list[int | Floats] = [*_CONSTANTS, *values, *self._grid]
        for row, leaf in enumerate(leaves):
            table[row] = leaf
        for operator, (rows, left, right) in levels:
            table[rows] = np.minimum(_OPERATIONS[operator](table[left], table[right]), _HUGE)
        return table[outputs]

    def _solve(self, values: tuple[int, ...], target: int) -> Ints:
        """For each count, how far above its least the new variable makes it the target, or −1."""
        hits = self._table(values) == target
        return np.where(hits.any(axis=1), hits.argmax(axis=1), -1)


arithmetic = lru_cache(maxsize=64)(Arithmetic)


def _is_multiple(expression: Expression) -> bool:
    return (
        isinstance(expression, tuple)
        and expression[0] == "*"
        and (expression[1] in _CONSTANTS and isinstance(expression[2], str))
    )


def _enumerate(leasts: tuple[int, ...]) -> list[Expression]:
    """Expressions of up to two operators, and sums of two multiples, cheapest first."""
    names = count_names(len(leasts))
    least = dict(zip(names, leasts, strict=True))
    probes = list(np.random.RandomState(0).randint(1, 7, (len(names), 24)).astype(float))
    known: dict[bytes, Expression] = {}

    def admit(candidates: list[Expression]) -> list[Expression]:
        before = len(known)
        for expression in sorted(candidates, key=lambda e: expression_bits(e, len(names))):
            if variables_of(expression) and rises(expression, least):
                known.setdefault(evaluate(expression, probes).tobytes(), expression)
        return list(known.values())[before:]

    leaves: list[Expression] = [*_CONSTANTS, *admit(list(names))]
    single = admit(list(product(OPERATORS, leaves, leaves)))
    admit([*product(OPERATORS, single, leaves), *product("^", leaves, single)])
    multiples = [e for e in single if _is_multiple(e)]
    admit(list(product("+", multiples, multiples)))
    return list(known.values())


def _plan(
    expressions: list[Expression], variables: int
) -> tuple[int, list[tuple[str, Ints]], Ints]:
    """How to evaluate many expressions in a few array operations, with shared parts done once."""
    leaves: list[Expression] = [*_CONSTANTS, *count_names(variables)]
    placed = {leaf: (row, 0) for row, leaf in enumerate(leaves)}
    levels: dict[tuple[int, str], list[tuple[int, int, int]]] = {}

    def place(expression: Expression) -> tuple[int, int]:
        if isinstance(expression, tuple) and expression not in placed:
            (left, left_depth), (right, right_depth) = place(expression[1]), place(expression[2])
            placed[expression] = row, depth = len(placed), max(left_depth, right_depth) + 1
            levels.setdefault((depth, expression[0]), []).append((row, left, right))
        return placed[expression]

    outputs = np.array([place(expression)[0] for expression in expressions], np.int64)
    steps = [(operator, np.array(rows).T) for (_, operator), rows in sorted(levels.items())]
    return len(placed), steps, outputs
