"""Runs of annealing: which draws each sees, and what goes on to the judge."""

from math import inf
from random import Random

import numpy as np

from cpi.search.effort import Work
from cpi.search.encoded import Encoded, Floats, Ints
from cpi.search.programs.fitting import WORK_PER_STEP, fitted, previewed
from cpi.search.programs.outlines import ROOT, scratch
from cpi.search.programs.pool import Pool
from cpi.search.programs.spells import Spell, anneal
from cpi.search.programs.stock import STOCK_STEPS, blank
from cpi.search.proposer import Proposals, Search
from cpi.search.scheduler import Activity, Pause, Task, interleaved

_RUNS, _STEPS = 1500, 15
"""Many short runs do better than a few long ones. Each has about twice these steps in all."""
_REMAINDER = 0.6
"""The chance that a run is for a remainder of the draws, which finds the branches of a choice."""
_FEW, _EMPHASIS = (5, 10, 20, 30), 10
"""The draws that a run may start on. They count as this many times the root of their number, so
that half a structure pays for itself. More emphasis has them memorised."""
_SPARE_ROWS = 32
"""Room in an outline beyond two choices among all the tokens."""
_TEMPERATURE = 6.0
"""In bits. Much more fills an outline with parts that do nothing."""
_WORK_PER_TOKEN = 50
"""A program that needs more on a sentence is too ambiguous to be worth its time."""
_TOKENS = 3000
"""The excerpt on which results are compared. A larger one shows rarer branches, in more time."""
_LONG, _LONGEST = 100, 1000
"""If every sentence is past the first length, runs grow in proportion, to try as many edits. Past
the second, a sentence's chance under a rough outline may well underflow."""
_NEAR_BITS = 6
"""The estimate of a cost may be out by this much, so a result so near the best is judged too."""
_FREE_STEPS, _LONGEST_WAIT = 300, 1000
"""Less judging is not worth putting off, and a result that has stood for more is seldom beaten.
The other proposers spend several times these steps meanwhile."""


def annealed(search: Search) -> Proposals:
    """Ever better programs. The runs go on while one is fitted, in case a better comes."""
    tasks = list[Task]()
    tasks.append(Task(_runs(search, tasks), 1))
    return interleaved(tasks)


def _runs(search: Search, tasks: list[Task]) -> Activity:
    """The first of the tasks. It adds one for each cover that may lead, and ends those it beats."""
    data, random = search.encoded, Random(0)
    if not (excerpt := _excerpt(data)).lengths.any():
        return
    stretch = float(np.clip(excerpt.lengths.min(), _LONG, _LONGEST)) / _LONG
    record, pool = inf, Pool(excerpt, random)
    yield STOCK_STEPS
    for _ in range(_RUNS):
        steps = _STEPS * stretch * 2 ** random.uniform(-1, 1)
        counts = pool.remainder(random) if random.random() < _REMAINDER else pool.data.counts
        is_new = yield from pool.add((yield from _run(pool, counts, steps, random)), counts)
        cost, cover = (yield from pool.cover()) if is_new else (inf, [])
        if cost < record + _NEAR_BITS:
            judging, lacking = yield from previewed(cover, data)
            if len(lacking.counts):
                record, pool = inf, (yield from pool.widened(lacking, random))
            elif cost < record + _NEAR_BITS * max(-2, 1 - judging / _FREE_STEPS):
                # The slower the judge, the surer the gain had to be.
                if cost < record - 2 * _NEAR_BITS:
                    del tasks[1:]
                record, wait = min(record, cost), min(judging - _FREE_STEPS, _LONGEST_WAIT)
                if wait > 0 and search.best is None:  # A rough answer now beats none.
                    yield from fitted(cover, search, rounds=1)
                due = tasks[0].due + max(0, wait)
                tasks.append(Task(fitted(cover, search), 1, due=due))
                yield Pause(0)


def _excerpt(data: Encoded) -> Encoded:
    """Some draws, without the longest, which cost much and show nothing new."""
    cutoff = np.quantile(data.lengths, 0.8, weights=data.counts, method="inverted_cdf")
    longest = max(40, min(cutoff, _LONGEST), data.lengths.min())
    counts = np.where(data.lengths <= longest, data.counts, 0)
    return data.reweighted(counts).thinned(tokens=_TOKENS, draws=2000)


def _run(pool: Pool, counts: Floats, steps: float, random: Random) -> Work[Ints]:
    """One branch, for the draws with these counts."""
    outline = blank(ROOT + _SPARE_ROWS + 2 * pool.data.end, pool.data.end)
    # Rare sentences are mostly long. They show more structure, but may be too ambiguous to match.
    few = _drawn(counts ** random.choice((0.5, 1)), random.choice(_FEW), random)
    few *= _EMPHASIS * 2 ** random.uniform(-1, 1) / np.sqrt(few.sum())
    # Stopping short is nearly free at first, then dear, and at last all but ruled out.
    spells = (
        (few, 0.8, _TEMPERATURE, steps),
        (few, 2.0**-5, _TEMPERATURE, steps / 3),
        (_drawn(counts, 100, random), 2.0**-30, 1.0, steps / 3),
    )
    data, stock, space = pool.data, pool.stock, scratch(outline)
    for seen, shortfall, temperature, effort in spells:
        # Short and common sentences refute most edits soonest, but each order has blind spots.
        order = np.flatnonzero(seen)
        keys = [random.random() for _ in order] * data.lengths[order] / seen[order]
        order = order[np.argsort(keys, kind="stable")]
        most = _WORK_PER_TOKEN * (data.lengths[order] + 10)
        draws = data.tokens, pool.rest, data.starts[order], most, seen[order]
        work = int(effort * WORK_PER_STEP)
        spell = Spell(shortfall, temperature, work, random.getrandbits(31))
        anneal(outline, space, (stock.rows, stock.heads, stock.edits), draws, spell)
        yield effort + 0.3
    return outline


def _drawn(counts: Floats, draws: int, random: Random) -> Floats:
    """The counts of this many random draws, or of all if there are no more."""
    if counts.sum() <= draws:
        return counts.copy()
    chosen = random.choices(range(len(counts)), counts.tolist(), k=draws)
    return np.bincount(chosen, minlength=len(counts)).astype(float)
