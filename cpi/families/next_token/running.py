"""Compiles a program's tree to closures, and runs one step of it."""

import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

from cpi.families.next_token.tree import Definitions, Kind, Node
from cpi.families.next_token.values import MAX_STEP_WORK, SMALL, Meter, Operator, bounded, members
from cpi.forms.next_token import FailedStep
from cpi.sample import Sentence
from mdl.errors import InputError, TooLarge

MAX_CALL_DEPTH = 250
"""The most levels, in all, of the functions that a next-token program is running at one time."""

_Frame: TypeAlias = dict[int, Any]
"""The variables that are set, by slot."""
_DEPTH = -1
"""The slot for the levels of the functions that are running."""
_Run: TypeAlias = Callable[[_Frame], Any]
"""An expression gives its value. A statement gives None, or what it returns and its line."""
_CAUSES = {ZeroDivisionError: "division by 0", KeyError: "a variable is read before it is set"}
_ARITHMETIC = {
    Kind.ADD: operator.add,
    Kind.SUB: operator.sub,
    Kind.MULT: operator.mul,
    Kind.FLOORDIV: operator.floordiv,
    Kind.MOD: operator.mod,
}
_COMPARISONS = {
    Kind.EQ: operator.eq,
    Kind.NOTEQ: operator.ne,
    Kind.LT: operator.lt,
    Kind.LTE: operator.le,
    Kind.GT: operator.gt,
    Kind.GTE: operator.ge,
}
_READERS = {Kind.SUM, Kind.MIN, Kind.MAX, Kind.ALL, Kind.ANY}


def _operations(meter: Meter) -> dict[Kind, Callable[..., Any]]:
    """The other kinds that work out all their children first."""
    return {
        Kind.USUB: lambda value: -meter.number(value),
        Kind.UADD: meter.number,
        Kind.NOT: operator.not_,
        Kind.LEN: lambda value: len(members(value)),
        Kind.ABS: lambda value: abs(meter.number(value)),
        Kind.SUM: meter.total,
        Kind.MIN: partial(meter.extreme, operator.lt),
        Kind.MAX: partial(meter.extreme, operator.gt),
        Kind.ALL: all,
        Kind.ANY: any,
        Kind.DICT: meter.table,
        Kind.DIV: meter.divide,
        Kind.POW: meter.power,
        Kind.IN: meter.contains,
        Kind.NOTIN: lambda value, container: not meter.contains(value, container),
        Kind.INDEX: meter.index,
        Kind.COUNT: meter.count,
        Kind.RANGE: lambda start, stop, step: bounded(range(start, stop, step)),
        Kind.SLICE: meter.cut,
        Kind.TUPLE: lambda *values: values,
        Kind.YIELD: lambda value: (value,),
    }


def _binary(op: Operator, checked: Callable[..., Any], left: _Run, right: _Run, by: Node) -> _Run:
    """Most time goes here, so operands that need no check skip it. `by` is the right one."""
    literal, least = by.label, -SMALL

    def general(frame: _Frame) -> Any:
        a, b = left(frame), right(frame)
        if isinstance(a, int) and isinstance(b, int) and least < a < SMALL and least < b < SMALL:
            return op(a, b)
        return checked(op, a, b)

    def by_number(frame: _Frame) -> Any:
        if isinstance(a := left(frame), int) and least < a < SMALL:
            return op(a, literal)
        return checked(op, a, literal)

    if by.kind is Kind.TOKEN and op in (operator.eq, operator.ne):
        return lambda frame: op(left(frame), literal)
    return by_number if by.kind is Kind.NUMBER and literal < SMALL else general


def _bind(frame: _Frame, target: Node, value: Any) -> None:
    if target.kind is Kind.VARIABLE:
        frame[target.label] = value
    elif len(members(value)) != len(target.children):
        raise ValueError(f"{len(value)} values are unpacked into {len(target.children)}")
    else:
        for part, member in zip(target.children, value, strict=True):
            _bind(frame, part, member)


class Evaluator:
    """Runs a program. Its `meter.work` is that of all the steps so far."""

    def __init__(self, program: Definitions) -> None:
        self.meter = Meter()
        self._program, self._operations = program, _operations(self.meter)
        self._constants: dict[int, Any] = {}
        self._lets = [place for place, node in enumerate(program) if node.kind is Kind.LET]
        self._bodies: list[_Run] = []
        for node in program:
            body = node.children[0]
            if node.kind is Kind.LET:
                body = Node(Kind.BLOCK, (Node(Kind.RETURN, (body,), line=node.line),))
            self._bodies.append(self._compile(body))

    def weights(self, prefix: Sentence) -> dict[str | None, int | Fraction]:
        """The weights above 0 after this prefix. A step that fails raises `FailedStep`."""
        self.meter.limit = self.meter.work + MAX_STEP_WORK
        # The first step pays for all the constants each time, so a second try gets no further.
        if not prefix or len(self._constants) < len(self._lets):
            for place in self._lets:
                self._constants[place] = self._call(place, {_DEPTH: 0})[0]
        result, line = self._call(-1, {_DEPTH: 0, 0: prefix})
        if not isinstance(result, dict):
            raise FailedStep("the result is no dict", line=line)
        for token, weight in result.items():
            if not (token is None or isinstance(token, str)):
                raise FailedStep("a key of the result is neither a token nor None", line=line)
            if not isinstance(weight, int | Fraction) or weight < 0:
                raise FailedStep("a weight is negative, or no number", line=line)
        if not self.meter.common_total(result.values()):
            raise FailedStep("no weight is above 0", line=line)
        return {token: +weight for token, weight in result.items() if weight}

    def _call(self, place: int, frame: _Frame) -> tuple[Any, int]:
        definition = self._program[place]
        self.meter.spend(8 + definition.size)
        frame[_DEPTH] += definition.height
        if frame[_DEPTH] > MAX_CALL_DEPTH:
            raise TooLarge(f"calls nest over {MAX_CALL_DEPTH} levels deep", "use fewer functions")
        return self._bodies[place](frame) or (None, definition.line)

    def _compile(self, node: Node) -> _Run:
        parts, label = [self._compile(child) for child in node.children], node.label
        absent: _Run = len  # It stands for a child that the node lacks, and is never called.
        first, second, third = [*parts, absent, absent, absent][:3]
        if op := _ARITHMETIC.get(node.kind) or _COMPARISONS.get(node.kind):
            checked = self.meter.calculate if node.kind in _ARITHMETIC else self.meter.compare
            return _binary(op, checked, first, second, node.children[1])
        if operation := self._operations.get(node.kind):
            if node.kind in _READERS and node.children[0].kind is not Kind.EACH:
                return lambda frame: operation(self.meter.stream(first(frame)))
            if len(parts) == 1:
                return lambda frame: operation(first(frame))
            if len(parts) == 2:
                return lambda frame: operation(first(frame), second(frame))
            return lambda frame: operation(*[part(frame) for part in parts])
        spend, cost, target = self.meter.spend, node.size, (*node.children, node)[0]
        statements = list(zip(node.children, parts, strict=True))
        bind: Any = operator.setitem if target.kind is Kind.VARIABLE else _bind
        place = target.label if target.kind is Kind.VARIABLE else target

        def call(frame: _Frame) -> Any:
            inner = {slot: part(frame) for slot, part in enumerate(parts)}
            return self._call(label, inner | {_DEPTH: frame[_DEPTH]})[0]

        def each(frame: _Frame) -> Iterator[Any]:
            for value in members(second(frame)):
                spend(cost)
                bind(frame, place, value)
                yield from third(frame)

        def loop(frame: _Frame) -> Any:
            for value in members(second(frame)):
                spend(cost)
                bind(frame, place, value)
                if returned := third(frame):
                    return returned
            return None

        def block(frame: _Frame) -> Any:
            for statement, run in statements:
                try:
                    if returned := run(frame):
                        return returned
                except InputError:
                    raise
                except (ArithmeticError, LookupError, TypeError, ValueError) as error:
                    cause = _CAUSES.get(type(error)) or str(error)
                    raise FailedStep(cause, line=statement.line) from None
            return None

        runs: dict[Kind, _Run] = {
            Kind.NUMBER: lambda _: label,
            Kind.TOKEN: lambda _: label,
            Kind.NONE: lambda _: None,
            Kind.VARIABLE: operator.itemgetter(label),
            Kind.CONSTANT: lambda _: self._constants[label],
            Kind.CALL: call,
            Kind.AND: lambda frame: first(frame) and second(frame),
            Kind.OR: lambda frame: first(frame) or second(frame),
            Kind.CHOOSE: lambda frame: second(frame) if first(frame) else third(frame),
            Kind.EACH: each,
            Kind.WHEN: lambda frame: second(frame) if first(frame) else (),
            Kind.BLOCK: block,
            Kind.ASSIGN: lambda frame: bind(frame, place, second(frame)),
            Kind.IF: lambda frame: second(frame) if first(frame) else third(frame),
            Kind.FOR: loop,
            Kind.RETURN: lambda frame: (first(frame), node.line),
        }
        return runs[node.kind]
