"""Fresh drafts, by inside–outside EM from random weights on short rules."""

from functools import partial
from itertools import product, repeat
from random import Random

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.encoded import Floats
from cpi.search.grammars.circuit import Circuit
from cpi.search.grammars.draft import Draft, productive, tidy
from cpi.search.grammars.histogram import Histogram
from cpi.search.weights.em import Expected, maximised

_MOST_BODIES = 200
"""The most right sides of each length that a nonterminal starts with. More is slower. A guess."""
_STAGES, _ROUNDS = 10, 8
"""The rules out of use are dropped after each stage of rounds, so that later ones are quick."""
_LEAST_USE, _DEAD_USE = 2e-3, 1e-5
"""The uses a draw that keep a rule at the end, and between stages. Guesses, not tuned."""
_MOST_RULES = 36
"""The most rules kept. A larger draft is seldom tidy enough to repay its pruning. A guess."""


def random_start(histogram: Histogram, heads: int, random: Random) -> Work[Draft]:
    """The rules of 1 to 3 symbols still in use after one run, which leans to few as it ends."""
    symbols, power = range(-histogram.terminals, heads), random.choice([1, 3, 8])
    draft: Draft = {}
    for length, share in (1, 4 / 9), (2, 3 / 9), (3, 2 / 9):
        bodies = [body for body in product(symbols, repeat=length) if length > 1 or body[0] < 0]
        bodies = random.sample(bodies, min(len(bodies), _MOST_BODIES))
        for rule in product(range(heads), bodies):
            draft[rule] = share * (power + 1) / len(bodies) * random.random() ** power
    for stage in range(_STAGES):
        circuit = Circuit(draft, histogram.terminals)
        children = np.array([[body.count(head) for _, body in draft] for head in range(heads)])
        yield steps(len(draft) * (2 + heads / 10))
        rounds = repeat(partial(_uses, circuit, histogram, children), _ROUNDS)
        uses, lean = np.array(list(draft.values())), max(0, 2 * stage / _STAGES - 1) * _LEAST_USE
        _, uses = yield from maximised(rounds, uses, circuit.heads, rate=1.5, sparsity=lean)
        least = _DEAD_USE if stage < _STAGES - 1 else _LEAST_USE
        draft = productive({r: u for r, u in zip(draft, uses.tolist(), strict=True) if u > least})
        if not draft:
            return {}
    return tidy(dict(sorted(draft.items(), key=lambda item: -round(item[1], 9))[:_MOST_RULES]))


def _uses(
    circuit: Circuit, histogram: Histogram, children: Floats, weights: Floats
) -> Work[Expected]:
    """Each rule's expected uses a draw."""
    parses, seen = [], np.zeros(len(weights))
    for table in histogram.tables:
        parses.append((yield from circuit.inside(table, weights)))
    chances, _, misfit, _ = histogram.prediction(np.concatenate([own for own, _ in parses]))
    slopes = histogram.counts / histogram.size / np.where(chances > 0, chances, np.inf)
    factors = histogram.by_table(histogram.pull_back(slopes))
    for table, (_, chart), each in zip(histogram.tables, parses, factors, strict=True):
        seen += (yield from circuit.outside(table, weights, chart, each))[0][0]
    # The longest draws are all draws less the short ones, so they need the uses in a free draw.
    # Those are infinite while the rules branch too fast, so the branching is held under 1.
    same = np.eye(len(children))
    offspring = (children * weights) @ same[circuit.heads]
    growth = float(np.abs(np.linalg.eigvals(offspring)).max())
    visits = np.linalg.solve(same - offspring * 0.97 / max(growth, 0.97), same[0])
    yield steps(50)
    return Expected(misfit, weights * np.maximum(seen + slopes[-1] * visits[circuit.heads], 1e-12))
