"""The sameness of two large automata against scoring, and scoring against the sentence's length.

Run `python -m benchmarks.finite_state`. It exits with 1 if a verdict is wrong or a target missed.
"""

import random
import sys
from fractions import Fraction

from benchmarks.random_models import weights
from benchmarks.timing import cpu_seconds
from cpi import Automaton, diff

TOKENS = "abcd"


def random_rows(rng, size, branching):
    """Each state stops with chance 1/10, and has `branching` arcs for each token."""
    rows = []
    for _ in range(size):
        arcs = [(token, to) for token in TOKENS for to in rng.sample(range(size), branching)]
        shares = weights(rng, len(arcs), 4 * len(arcs))
        rows.append(
            (Fraction(1, 10), [(*a, p * 9 / 10) for a, p in zip(arcs, shares, strict=True)])
        )
    return rows


def permuted(rng, rows):
    place = [0, *rng.sample(range(1, len(rows)), len(rows) - 1)]
    moved = {place[s]: (p, [(t, place[to], q) for t, to, q in a]) for s, (p, a) in enumerate(rows)}
    return [moved[state] for state in range(len(rows))]


def split(rng, rows):
    """Ten states get a twin, which takes about half of the arcs into them."""
    twins = {s: len(rows) + n for n, s in enumerate(rng.sample(range(len(rows)), 10))}
    return [
        (stop, [(t, rng.choice([to, twins.get(to, to)]), p) for t, to, p in arcs])
        for stop, arcs in [*rows, *(rows[state] for state in twins)]
    ]


def foreseeing(rng, rows):
    """One state is split by whether it will stop, so no merging of states undoes the change."""
    state = rng.randrange(1, len(rows))
    stop, arcs = rows[state]
    rows = [*rows[:state], (0, [(t, to, p / (1 - stop)) for t, to, p in arcs]), *rows[state + 1 :]]

    def parts(token, to, p):
        twins = [(token, to, p * (1 - stop)), (token, len(rows), p * stop)]
        return twins if to == state else [(token, to, p)]

    return [(p, [part for arc in arcs for part in parts(*arc)]) for p, arcs in rows] + [(1, [])]


def nudged(rng, rows):
    """10^-30 moves between two arcs of the state that is furthest from the start."""
    order = [0]
    for state in order:
        order += sorted({to for _, to, _ in rows[state][1]} - set(order))
    stop, ((a, b, p), *middle, (c, d, q)) = rows[order[-1]]
    row = stop, [(a, b, p + Fraction(1, 10**30)), *middle, (c, d, q - Fraction(1, 10**30))]
    return [row if state == order[-1] else old for state, old in enumerate(rows)]


def automaton(rows):
    return Automaton(states=[{"stop": stop, "arcs": arcs} for stop, arcs in rows])


def sameness(name, branching):
    rng, met = random.Random(1), True
    rows = random_rows(rng, 200, branching)
    model = automaton(rows)
    sentences = list(model.draws(10_000, seed=1))
    scoring = cpu_seconds(lambda: model.probabilities(sentences), 5 if branching == 1 else 1)
    print(f"{name}, 200 states: 10,000 sentences in {1000 * scoring:,.0f} ms")
    for change in permuted, split, foreseeing, nudged:
        other = automaton(permuted(rng, change(rng, rows)))
        took = cpu_seconds(lambda other=other: diff(model, other), 3)
        verdict = diff(model, other).verdict
        print(
            f"  {change.__name__:11}{verdict:10}{1000 * took:6.0f} ms, ratio {took / scoring:.2f}"
        )
        met &= took <= scoring and verdict == ("different" if change is nudged else "same")
    return met


def scaling(name, branching):
    rng = random.Random(1)
    model = automaton(random_rows(rng, 5, branching))
    times = []
    for length in 5_000, 50_000:
        sentences = [rng.choices(TOKENS, k=length) for _ in range(20)]
        times.append(cpu_seconds(lambda batch=sentences: model.probabilities(batch), 1))
    print(f"{name}, 5 states: 20 × 5,000 tokens {times[0]:.2f} s, 20 × 50,000 {times[1]:.2f} s")
    return times[1] < 30 * times[0]


if __name__ == "__main__":
    kinds = {"deterministic": 1, "nondeterministic": 2}
    sys.exit(not all([run(*kind) for run in (sameness, scaling) for kind in kinds.items()]))  # noqa: C419
