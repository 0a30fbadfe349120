"""Rules that a draft could gain, and still derive little but what the sample has.

They lead from one grammar of an ambiguous language to another, as when a phrase is to be attached
somewhere else: the new rule is added, and the fit then shows which old ones it has made needless.
"""

from itertools import combinations
from math import log

import numpy as np

from cpi.search.effort import Work, steps
from cpi.search.grammars.circuit import TRACE, Circuit, predicted
from cpi.search.grammars.draft import Body, Draft, Production, by_head
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.moves import absorbed, derives, foldings, fresh
from cpi.search.weights.em import normalised

_MOST_BODIES, _LONGEST_PART = 2500, 3
"""The right sides that are scored, and their lengths. Time and memory grow with both. Guesses."""
_LEAST_PRECISION = 0.5
"""The share of a rule's sentences that the sample must bear out. It is a noisy estimate."""
_RULE_BITS, _SYMBOL_BITS = 9, 5
"""About what `model_bits` charges."""
_MOST_TESTED = 150
"""The rules whose gain is foreseen. More miss fewer, and all share one slower pass. A guess."""
_TEST_WEIGHT, _NEW_WEIGHT = 1e-5, 0.2
"""A new rule's weight while its gain is foreseen, and where its fit starts. The second is enough
to take over from an old rule, where both fit as well."""


def additions(draft: Draft, histogram: Histogram, most: int) -> Work[list[Draft]]:
    """The draft with one such rule each, by the bits that they should save, and then with all."""
    if not (rules := (yield from _precise_rules(draft, histogram))):
        return []
    circuit = Circuit([*draft, *rules], histogram.terminals)
    old, new = slice(len(draft)), slice(len(draft), None)
    weights = np.pad(list(draft.values()), (0, len(rules)), constant_values=_TEST_WEIGHT)
    fit = yield from circuit.likelihood(histogram, normalised(weights, circuit.heads))
    covariance = fit.covariance(np.arange(len(weights)) >= len(draft))[old, old]
    # A score test: how the old weights make way for each new one, and what is left to gain.
    unit = _NEW_WEIGHT / _TEST_WEIGHT
    overlaps = fit.information[old, new] * unit
    shifts = covariance @ overlaps
    stiffness = 1 + np.maximum(
        fit.information.diagonal()[new] * unit**2 - (overlaps * shifts).sum(0), 0
    )
    sizes = np.maximum(fit.gradient[new] * unit - fit.gradient[old] @ shifts, 0) / stiffness
    variances = covariance.diagonal()[:, None] + shifts.clip(0) ** 2 / stiffness + 1e-12
    losses = (1 - shifts * sizes).clip(0) ** 2 / variances / (2 * log(2))
    prices = np.array([_RULE_BITS + _SYMBOL_BITS * len(body) for _, body in circuit.rules])
    gains = sizes**2 * stiffness / (2 * log(2)) + (prices[old, None] - losses).clip(0).sum(0)
    yield steps(100, 20 * fit.information.size)
    ranked = [rules[i] for i in np.argsort((prices[new] - gains).round(2), kind="stable")[:most]]
    # Agreement asks for the same change in several places, and each alone may gain too little.
    groups = [*([rule] for rule in ranked), ranked]
    return [absorbed(draft | dict.fromkeys(group, _NEW_WEIGHT), group) for group in groups]


def _precise_rules(draft: Draft, histogram: Histogram) -> Work[list[Production]]:
    """New rules whose sentences the sample bears out, the shortest and most precise first."""
    bodies, weights = _bodies(draft), np.array(list(draft.values()))
    circuit = Circuit(draft, histogram.terminals)
    wider = Circuit([*draft, *((0, body) for body in bodies)], histogram.terminals)
    yield steps(4 * len(bodies))
    # Both are derivatives in a new rule's weight: of the draws that it explains, and would make.
    borne, made = np.zeros((2, fresh(draft), len(bodies)))
    factors = histogram.precision_factors((yield from predicted(draft, histogram)))
    for table, *pair in zip(histogram.tables, *map(histogram.by_table, factors), strict=True):
        _, chart = yield from circuit.inside(table, weights, TRACE)
        _, (inside, lines, _) = yield from wider.inside(table, np.pad(weights, (0, len(bodies))))
        for total, each in zip((borne, made), pair, strict=True):
            _, outside = yield from circuit.outside(table, weights, chart, each)
            around = outside[np.flatnonzero(lines >= 0), circuit.nonterminals]
            total += (around.T @ inside[:-1])[:, wider.bodies[len(draft) :]]
        yield steps(20, 4 * inside.size)
    precision = np.minimum(borne / np.maximum(made, 1e-300), 1.1).round(3) * (made > 1e-9)
    ranked = sorted(
        (len(bodies[body]) - 4 * precision[head, body], head, bodies[body])
        for head, body in np.argwhere(precision > _LEAST_PRECISION).tolist()
    )
    rows, rules = by_head(draft), list[Production]()
    for _, head, body in ranked:
        if len(rules) < _MOST_TESTED and not any(
            derives(old, body, rows) for old in [(head,), *rows[head]]
        ):
            rules.append((head, body))
    yield steps(20 * len(ranked))
    return rules


def _bodies(draft: Draft) -> list[Body]:
    """Parts of the draft's right sides: alone, folded, and next to a nonterminal."""
    heads, old = range(fresh(draft)), [body for _, body in draft]
    parts = [b[i:j] for b in old for i, j in combinations(range(len(b) + 1), 2)]
    found = [(), *((head,) for head in heads), *old, *parts]
    found += [new for body in old for new in foldings(body, draft) if len(new) <= len(body)]
    for length in range(1, _LONGEST_PART + 1):
        ends = dict.fromkeys(
            end for b in old if len(b) > length for end in (b[:length], b[-length:])
        )
        found += [new for end in ends for head in heads for new in ((head, *end), (*end, head))]
    return list(dict.fromkeys(found))[:_MOST_BODIES]
