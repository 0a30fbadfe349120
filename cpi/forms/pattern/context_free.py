"""The grammar of a program whose dependencies nest.

A count that shows in one place is a right-recursive rule, and one that shows in two is a rule that
grows at both ends. Rules are built from the right, so that they are right-linear where they can be.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import cast

from cpi.distribution import Body, Numbered
from cpi.forms.pattern import tree
from cpi.forms.pattern.unrolling import (
    NoGrammar,
    Part,
    Parts,
    Pick,
    Rounds,
    Unroller,
    Variable,
    variables,
)


def program_rules(root: tree.Node) -> Numbered | None:
    """Rules with the program's probabilities, or None if its form gives none."""
    builder = _RuleBuilder()
    try:
        start = builder.fresh()
        builder.rules[start][builder.body(builder.parts(root, {}, ()), ())] = Fraction(1)
    except (NoGrammar, RecursionError):
        return None
    return [{body: p for body, p in bodies.items() if p} for bodies in builder.rules]


class _RuleBuilder(Unroller):
    def __init__(self) -> None:
        super().__init__()
        self.rules: list[defaultdict[Body, Fraction]] = []

    def fresh(self) -> int:
        self.rules.append(defaultdict(Fraction))
        return len(self.rules) - 1

    def body(self, parts: Parts, then: Body) -> Body:
        """Symbols that derive the parts and then `then`. No variable of theirs is used outside."""
        self.spend(len(parts) + len(then))
        for group in reversed(list(_groups(_merged(parts)))):
            if isinstance(group[0], int | str):
                then = (*cast(Body, group), *then)
            elif pick := _deciding(group):
                then = self._choice(group, pick, then)
            else:
                then = self._recursion(group, then)
        return then

    def _choice(self, group: Parts, pick: Pick, then: Body) -> Body:
        if len(then) > 1:
            self.rules[shared := self.fresh()][then] = Fraction(1)
            then = (shared,)
        head = self.fresh()
        for place, weight in enumerate(pick.weights):
            self.rules[head][self.body(_chosen(group, pick, place), then)] += weight
        return (head,)

    def _recursion(self, group: Parts, then: Body) -> Body:
        """The rule for the count of the first power that reaches furthest."""
        powers = {place: part for place, part in enumerate(group) if isinstance(part, Rounds)}
        first = powers[0]
        places = {v: [i for i, power in powers.items() if v in power.times] for v in first.times}
        variable = max(places, key=lambda v: places[v][-1])
        head, end = self.fresh(), places[variable][-1]
        last = powers[end]
        inner = (_without(first, Counter({variable: first.times[variable]})), *group[1:end])
        grown: Body = (head,)
        if not end:
            for _ in range(first.times[variable]):
                grown = self.body(first.body, grown)
            rest, then = self.body(inner + group[1:], then), ()
        else:
            closed = variables(inner)
            closing = Counter({v: n for v, n in last.times.items() if v in closed})
            outer = _without(last, closing + Counter({variable: last.times[variable]}))
            after = (outer, *group[end + 1 :])
            copied = variables(first.body) & variables(last.body)
            if (
                variable in closed
                or closed & variables(after)
                or (copied and first.backward == last.backward)
            ):
                raise NoGrammar
            for done in range(max(first.times[variable], last.times[variable])):
                left, right = (p.body if done < p.times[variable] else () for p in (first, last))
                grown = self.body((*left, *grown, *right), ())
            rest = self.body((*inner, replace(last, times=closing)), ())
            then = self.body(after, then)
        self.rules[head].update({grown: 1 - variable.stop, rest: variable.stop})
        return (head, *then)


def _without(power: Rounds, times: Counter[Variable]) -> Rounds:
    return replace(power, times=power.times - times)


def _merged(parts: Parts) -> Parts:
    """Without powers that never run, and with the powers in a run of one fixed body joined."""
    merged: list[Part] = []
    for part in parts:
        if not isinstance(part, Rounds):
            merged.append(part)
        elif part.times:
            place, size = len(merged), len(part.body)
            while tuple(merged[place - size : place]) == part.body:
                place -= size
            last = merged[place - 1] if place else None
            if isinstance(last, Rounds) and last.body == part.body and not variables(part.body):
                merged[place - 1] = replace(last, times=last.times + part.times)
            else:
                merged.append(part)
    return tuple(merged)


def _groups(parts: Parts) -> Iterator[Parts]:
    """Runs of plain symbols, and the shortest runs of other parts that share no variable."""
    used = [variables([part]) for part in parts]
    last = {variable: place for place, own in enumerate(used) for variable in own}
    start = end = 0
    for place, own in enumerate(used):
        end = max(end, place, *(last[variable] for variable in own))
        if end == place and (own or place + 1 == len(parts) or used[place + 1]):
            yield parts[start : end + 1]
            start = end + 1


def _deciding(group: Parts) -> Pick | None:
    """The first pick that stands alone, or that shares a variable with another part."""
    uses = Counter(variable for part in group for variable in variables([part]))
    picks = (part for part in group if isinstance(part, Pick))
    tied = (p for p in picks if len(group) == 1 or any(uses[v] > 1 for v in variables([p])))
    return next(tied, None)


def _chosen(parts: Parts, pick: Pick, place: int) -> Parts:
    """The parts, once a pick and all its copies have taken one option."""
    chosen: list[Part] = []
    for part in parts:
        if not isinstance(part, Pick):
            chosen.append(part)
        elif part.variable == pick.variable:
            chosen += part.options[place]
        else:
            options = tuple(_chosen(option, pick, place) for option in part.options)
            chosen.append(replace(part, options=options))
    return tuple(chosen)
