"""A source's derivations, each paired with the derivation that a model has for its sentence."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.ambiguity import moves_of
from cpi.calculus.derivations.expectation import Charge, Derivations
from cpi.calculus.derivations.rules import nonterminals, trimmed
from cpi.distribution import Body, Numbered
from cpi.forms.graphs import reachable

MAX_STEPS = 300_000
"""The rules, whole or in part, that a pairing may try: about a second."""
_END = ""
_ACCEPTED, _REJECTED = "accepted", "rejected"
_Step: TypeAlias = Callable[[Any, str], Iterable[tuple[Hashable, Fraction | int]]]
"""The states that a token leads to from a state, and their chances. `_END` is the last token."""
_Paired: TypeAlias = list[dict[Body, tuple[Fraction, Fraction]]]
"""Rules, each with the source's weight and the model's."""


def escapes(source: Numbered, machine: Numbered) -> bool:
    """Whether the source derives a sentence that a machine's rules do not."""
    moves = moves_of(machine)

    def step(states: frozenset[int], token: str) -> list[tuple[Hashable, int]]:
        if token == _END:
            return [(_ACCEPTED if any(() in machine[s] for s in states) else _REJECTED, 1)]
        return [(frozenset(to for s in states for to in moves[s].get(token, ())), 1)]

    return bool(_product(source, frozenset([0]), step, _REJECTED)[0])


def along_paths(source: Numbered, machine: Numbered) -> tuple[Derivations, Charge]:
    """The source's derivations, charged with the paths of an unambiguous machine."""
    moves = moves_of(machine)

    def step(state: int, token: str) -> list[tuple[Hashable, Fraction]]:
        row = machine[state]
        if token == _END:
            return [(_ACCEPTED, row[()])] if () in row else []
        return [(to, row[token, to]) for to in moves[state].get(token, ())]

    return _charged(_product(source, 0, step, _ACCEPTED))


def _product(source: Numbered, start: Hashable, step: _Step, goal: Hashable) -> _Paired:
    """Bar-Hillel's intersection, with only the nonterminals that Earley's algorithm finds.

    A call is a state, a head, and whether the sentence ends with it. With the state that it
    leaves the machine in, it makes a nonterminal.
    """
    allowance = Allowance(MAX_STEPS, "the product of the models")
    root = start, 0, True
    numbers: dict[Hashable, int] = {(root, goal): 0}
    paired: _Paired = [{}]
    callers: dict[Hashable, list[Any]] = {}
    exits: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
    pending: list[Any] = []

    def enter(call: tuple[Hashable, int, bool]) -> None:
        callers[call] = []
        for body, p in source[call[1]].items():
            closing = call[2] and not nonterminals(body[-1:])
            pending.append((call, p, (*body, _END) if closing else body, (), Fraction(1), call[0]))

    def resume(item: Any, inner: Hashable, state: Hashable) -> None:
        pending.append((*item[:3], (*item[3], numbers[inner, state]), item[4], state))

    enter(root)
    while pending:
        allowance.spend(1)
        call, p, body, done, q, state = item = pending.pop()
        if len(done) == len(body):
            if (head := numbers.setdefault((call, state), len(paired))) == len(paired):
                paired.append({})
            if not paired[head]:
                exits[call].append(state)
                for caller in callers[call]:
                    resume(caller, call, state)
            paired[head][done] = p, q
        elif isinstance(symbol := body[len(done)], str):
            pending += (
                (call, p, body, (*done, symbol), q * w, to) for to, w in step(state, symbol)
            )
        else:
            if (inner := (state, symbol, call[2] and len(done) + 1 == len(body))) not in callers:
                enter(inner)
            callers[inner].append(item)
            for left_in in exits[inner]:
                resume(item, inner, left_in)
    return paired


def along_rules(
    source: Numbered, model: Numbered, namesakes: Mapping[int, int]
) -> tuple[Derivations, Charge] | None:
    """The source's derivations, charged with distinct ones of the model, if it has their rules.

    Of several rules that fit, that of the `namesakes` is taken, or else the nearest in weight. A
    pair of nonterminals that turns out not to match is barred, and the search restarts.
    """
    allowance = Allowance(MAX_STEPS, "matching the models' rules")
    barred: set[tuple[int, int]] = set()

    def matched(pair: tuple[int, int]) -> Iterator[tuple[int, int]]:
        """Add the pair's rules, and give the pairs within them."""
        mine, theirs = pair
        allowance.spend(len(model[theirs]))
        unused: defaultdict[Body, dict[Body, Fraction]] = defaultdict(dict)
        for body, q in model[theirs].items():
            unused[_outline(body)][body] = q
        paired.append({})
        for body, p in source[mine].items():
            options = unused[_outline(body)]
            twin = tuple(namesakes.get(s, s) if isinstance(s, int) else s for s in body)
            if twin not in options or not barred.isdisjoint(_aligned(body, twin)):
                allowance.spend(4 * len(options))
                fitting = [b for b in options if barred.isdisjoint(_aligned(body, b))]
                if not fitting:
                    barred.add(pair)
                    return
                twin = min(fitting, key=lambda b: abs(options[b] - p))
            yield from (inner := _aligned(body, twin))
            parts = (numbers.setdefault(each, len(numbers)) for each in inner)
            renamed = tuple(next(parts) if isinstance(s, int) else s for s in body)
            paired[-1][renamed] = p, options.pop(twin)

    while (0, 0) not in barred:
        numbers = {(0, 0): 0}
        paired: _Paired = []
        if barred.isdisjoint(reachable([(0, 0)], matched)):
            return _charged(paired)
    return None


def _outline(body: Body) -> Body:
    """The body with all its nonterminals made alike."""
    return tuple(0 if isinstance(symbol, int) else symbol for symbol in body)


def _aligned(body: Body, other: Body) -> list[tuple[int, int]]:
    return list(zip(nonterminals(body), nonterminals(other), strict=True))


def _charged(paired: _Paired) -> tuple[Derivations, Charge]:
    rules = trimmed([{body: p for body, (p, _) in row.items()} for row in paired])
    return Derivations(rules), lambda head, body: paired[head][body][1]
