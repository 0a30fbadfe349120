"""The mean of a cost that adds up over the rules of a derivation.

Given that it ends, a derivation is drawn by the same rules with other weights. The mean number of
visits to each nonterminal then solves a linear system, and the cost is their weighted sum.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import lcm, prod
from operator import mul
from typing import TypeAlias

from flint import arb, ctx, fmpq

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.rules import cycles, nonterminals, useful_rules
from cpi.distribution import Body, Model, Numbered
from cpi.forms import kept_with_model
from cpi.forms.grammar.fixed_point import as_fraction, ending_chances
from cpi.forms.linear import identity_minus, solve
from cpi.numeric import Arithmetic, Number
from mdl.bits import Bits, ball_of
from mdl.errors import TooLarge
from mdl.interval import Interval
from mdl.lengths import total_length
from mdl.rational import to_flint

Charge: TypeAlias = Callable[[int, Body], Fraction]
"""For a rule's head and body, the positive number whose −log2 is the rule's cost."""

MAX_SOLVED = 2_000_000
"""The most nonterminals on a cycle times bits in their denominators, for an exact solution.
That is 300 states with denominators of a million, and takes about a second."""
MAX_ITERATED = 2_000_000
"""The products spent on iterating where there is no exact solution: about two seconds."""
PRECISION = 128
"""The bits of the arithmetic on intervals."""
NARROW = fmpq(1, 1 << 40)
"""A width at which bounds are not worth more work: about the last digit that JSON shows."""


class Derivations:
    """The finished derivations of `trimmed` rules, whose total weight from any head is ≤ 1."""

    def __init__(self, rules: Numbered) -> None:
        self.rules = rules
        self._cycles = cycles(rules)[::-1]
        self.recursive = any(
            len(cycle) > 1 or any(cycle[0] in body for body in rules[cycle[0]])
            for cycle in self._cycles
        )

    def mean(self, charge: Charge) -> Bits | Interval:
        """The sum over derivations of weight times cost. It raises `TooLarge` if out of reach."""
        with suppress(TooLarge):
            return self._exact_mean(charge)
        with ctx.workprec(PRECISION):
            return self._bounded_mean(charge)

    def bounds(self, charge: Charge) -> Bits | Interval:
        """`mean`, for a caller that needs no formula. That saves adding long fractions."""
        with suppress(TooLarge), ctx.workprec(PRECISION):
            if None not in self.visits.values():
                costs = (
                    arb(visits or 0) * p * ball_bits(charge(head, body))
                    for head, visits in self.visits.items()
                    for body, p in self.proper[head].items()
                )
                return Interval.around(sum(costs, arb()))
        return self.mean(charge)

    @cached_property
    def ends(self) -> list[Fraction] | None:
        """The total weight of each nonterminal's derivations, if all are known as fractions."""
        # `ending_chances` solves a cycle that branches only if its weights are probabilities.
        for cycle in map(set, self._cycles):
            rows = [self.rules[head] for head in cycle]
            branches = any(sum(s in cycle for s in body) > 1 for row in rows for body in row)
            if branches and any(sum(row.values()) > 1 for row in rows):
                return None
        with suppress(TooLarge):
            chances = ending_chances(self.rules, silently=False).values()
            if len(ends := [end for end in chances if isinstance(end, Fraction)]) == len(chances):
                return ends
        return None

    def _given_ending(
        self, ends: Sequence[Number], number: Arithmetic[Number]
    ) -> list[dict[Body, Number]]:
        return [
            {
                body: prod((ends[s] for s in nonterminals(body)), start=number(p)) / ends[head]
                for body, p in bodies.items()
            }
            for head, bodies in enumerate(self.rules)
        ]

    @cached_property
    def proper(self) -> list[dict[Body, fmpq]]:
        """The chance of each rule, given that the derivation ends."""
        if self.ends is None:
            raise TooLarge("the chance that a draw ends is not known as a fraction")
        return self._given_ending(list(map(to_flint, self.ends)), to_flint)

    @cached_property
    def visits(self) -> dict[int, fmpq | None]:
        """The sum over derivations of weight times visits to each head. None is infinity."""
        children = [_children(bodies) for bodies in self.proper]
        visits: dict[int, fmpq | None] = {}
        inflow = defaultdict(fmpq, {0: to_flint(self.ends[0] if self.ends else 0)})
        endless: set[int] = set()
        for cycle in self._cycles:
            found = endless.isdisjoint(cycle) and _solved(cycle, children, inflow)
            for place, head in enumerate(cycle):
                visits[head] = found[place] if found else None
                for child, times in children[head].items():
                    if found:
                        inflow[child] += found[place] * times
                    else:
                        endless.add(child)
        return visits

    def _exact_mean(self, charge: Charge) -> Bits:
        uses: defaultdict[Fraction, fmpq] = defaultdict(fmpq)
        endless = []
        for head, visits in self.visits.items():
            row = [(charge(head, body), p) for body, p in self.proper[head].items()]
            if visits is None:
                endless.append(total_length((chance, as_fraction(p)) for chance, p in row))
            else:
                for chance, p in row:
                    uses[chance] += visits * p
        if any(cost < 0 for cost in endless):
            raise TooLarge("the mean is a difference of infinities")
        if any(endless):
            return Bits.infinity()
        return total_length((chance, as_fraction(times)) for chance, times in uses.items())

    def _bounded_mean(self, charge: Charge) -> Interval:
        """Value iteration with bounds (Quatmann and Katoen).

        After n rounds x = a + Mⁿx. Once Mⁿ1 = w is below 1, all of x lies among the a / (1 − w).
        """
        reason = "the system is too large to solve" if self.ends else "the mass is not a fraction"
        allowance = Allowance(MAX_ITERATED, "solving the model's equations")
        ends = list(map(ball_of, self.ends)) if self.ends else self._bounded_ends(allowance)
        rules = self._given_ending(ends, ball_of)
        costs = [
            sum((p * ball_bits(charge(head, body)) for body, p in bodies.items()), arb())
            for head, bodies in enumerate(rules)
        ]
        children = [_children(bodies) for bodies in rules]
        gathered, left = costs, _times(children, [arb(1)] * len(rules))
        bounds = arb("nan")
        with suppress(TooLarge):
            while not bounds.rad() < NARROW:
                allowance.spend(2 * sum(map(len, children)) + 8 * len(rules))
                if all(w < 1 for w in left):
                    limits = [
                        a / (1 - w) for a, w, r in zip(gathered, left, rules, strict=True) if r
                    ]
                    bounds = ends[0] * (gathered[0] + left[0] * _hull(limits))
                gathered = list(map(arb.__add__, costs, _times(children, gathered)))
                left = _times(children, left)
        if not bounds.is_finite():
            raise TooLarge(reason)
        return Interval.around(bounds).because(reason)

    def _bounded_ends(self, allowance: Allowance) -> list[arb]:
        """Iterates of x = f(x) from 0 are below the least solution, and x ≥ f(x) is above it."""
        terms = [[(ball_of(p), nonterminals(b)) for b, p in row.items()] for row in self.rules]

        def step(point: Sequence[arb]) -> list[arb]:
            allowance.spend(4 * sum(map(len, terms)))
            return [
                sum((prod((point[s] for s in parts), start=p) for p, parts in row), arb())
                for row in terms
            ]

        low = high = [arb()] * len(terms)
        while True:
            low, above = [x.lower() for x in step(low)], step(high)
            if all(y <= x or x == 1 for x, y in zip(high, above, strict=True)):
                return list(map(arb.union, low, high))
            high = [(y + NARROW**2).upper().min(arb(1)) for y in above]


@kept_with_model
def derivations_of(model: Model) -> Derivations | None:
    """The derivations of a model that has a machine or rules."""
    return Derivations(rules) if (rules := useful_rules(model)) else None


def ball_bits(chance: Fraction | fmpq) -> arb:
    """−log2 of a positive rational, at the working precision."""
    return -arb(fmpq(chance.numerator, chance.denominator)).log() / arb.const_log2()


def _hull(balls: Sequence[arb]) -> arb:
    return min(ball.lower() for ball in balls).union(max(ball.upper() for ball in balls))


def _children(bodies: Mapping[Body, Number]) -> dict[int, Number]:
    """How often each nonterminal is a child, on average."""
    children: dict[int, Number] = {}
    for body, p in bodies.items():
        for child in nonterminals(body):
            children[child] = children.get(child, 0) + p
    return children


def _times(matrix: Sequence[Mapping[int, arb]], vector: Sequence[arb]) -> list[arb]:
    return [sum(map(mul, row.values(), map(vector.__getitem__, row)), arb()) for row in matrix]


def _solved(
    cycle: Sequence[int], children: Sequence[Mapping[int, fmpq]], inflow: Mapping[int, fmpq]
) -> list[fmpq] | None:
    """The visits to a cycle's heads, or None if they are infinite.

    Derivations end, so the spectral radius is at most 1, and it is 1 just if I − M is singular.
    """
    size = len(cycle)
    bits = sum(lcm(*(int(p.q) for p in children[head].values())).bit_length() for head in cycle)
    if size * max(bits, size) > MAX_SOLVED:
        raise TooLarge("the system is too large to solve")
    place = {head: index for index, head in enumerate(cycle)}
    flows = ((place[c], place[h], n) for h in cycle for c, n in children[h].items() if c in place)
    try:
        return solve(identity_minus(size, flows), [inflow[head] for head in cycle])
    except ZeroDivisionError:
        return None
