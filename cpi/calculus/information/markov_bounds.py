"""Bounds for ambiguous machines, from the last k tokens before each position.

The first k positions are summed exactly. Each later one is predicted from a window of k tokens,
which begins in a state drawn by the mean visits. The bounds close as a machine forgets its state.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from flint import arb, ctx, fmpq

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.beliefs import Belief, arcs_of, normalised, successors
from cpi.calculus.derivations.expectation import NARROW, PRECISION, Derivations, ball_bits
from cpi.distribution import Numbered
from cpi.forms.grammar.trie import END
from cpi.forms.machine import Arcs
from mdl.errors import TooLarge
from mdl.interval import Interval

MAX_STEPS = 500_000
"""The work on windows: about a second. That is k near 9 for three states and two tokens."""
_Windows: TypeAlias = dict[tuple[Belief, frozenset[Belief]], fmpq]
"""The weight of each belief of the source's, with the beliefs that the model may then have."""


def entropy_bounds(paths: Derivations) -> Interval:
    """Knowing the state where the window begins lowers the entropy. Forgetting it raises it."""
    allowance, source, visits, mass = _prepared(paths)
    with ctx.workprec(PRECISION):
        starts = [{0: mass}], [visits], [{state: times} for state, times in visits.items()]
        exact, most, least = (_costs(source, start, (), (), allowance) for start in starts)
        return _narrowest(mass * ball_bits(mass), exact, map(arb.union, most, least))


def cross_entropy_bounds(paths: Derivations, machine: Numbered) -> Interval:
    """The model's prediction lies among those that it would make from each of its states."""
    allowance, source, visits, mass = _prepared(paths)
    if not mass:
        return Interval(low=0, high=0)
    rows = arcs_of(machine)
    with ctx.workprec(PRECISION):
        exact = _costs(source, [{0: mass}], rows, [0], allowance)
        later = _costs(source, [visits], rows, range(len(rows)), allowance)
        return _narrowest(arb(), exact, later)


def _prepared(paths: Derivations) -> tuple[Allowance, Arcs, dict[int, fmpq], fmpq]:
    visits = {state: times for state, times in paths.visits.items() if times}
    mass = sum(times * paths.proper[state].get((), 0) for state, times in visits.items())
    return Allowance(MAX_STEPS, "summing over windows"), arcs_of(paths.proper), visits, fmpq(mass)


def _narrowest(total: arb, firsts: Iterator[arb], rests: Iterator[arb]) -> Interval:
    """From the cost of position k, and bounds on that of all positions from k on."""
    bounds = Interval(low=0, high=None)
    with suppress(TooLarge):
        while True:
            exact, later = next(firsts), next(rests)
            if (ball := total + later).is_finite():
                bounds &= Interval.around(ball)
            if later.rad() < NARROW:
                break
            total += exact
    return bounds.because("a sentence can take several paths")


def _costs(
    source: Arcs,
    starts: Sequence[Mapping[int, fmpq]],
    model: Arcs,
    origins: Sequence[int],
    allowance: Allowance,
) -> Iterator[arb]:
    """The cost of the token after k others, for each k. With no model, the source predicts it."""
    rivals = frozenset(frozenset([(state, fmpq(1))]) for state in origins)
    windows: _Windows = defaultdict(fmpq)
    for start in starts:
        weight, belief = normalised(start)
        windows[belief, rivals] += weight
    while True:
        cost = arb()
        longer: _Windows = defaultdict(fmpq)
        for (belief, rivals), weight in windows.items():
            predictions = [successors(model, rival, allowance) for rival in rivals]
            for token, (p, after) in successors(source, belief, allowance).items():
                known = [row[token] for row in predictions if token in row]
                chances = [q for q, _ in known] or [p]
                bits = ball_bits(min(chances)).union(ball_bits(max(chances)))
                cost += weight * p * (bits if len(known) == len(rivals) else arb("nan"))
                if token != END:
                    longer[after, frozenset(rival for _, rival in known)] += weight * p
        yield cost
        windows = longer
