"""Growing a draft by one repair or generalisation at a time."""

from functools import partial
from random import Random

from cpi.search.effort import Work
from cpi.search.grammars.draft import Draft, stacking_bits
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.neighbours import Neighbourhood

_PRICES = (8, 4, 40), (14, 2, 40), (8, 4, 0), (14, 2, 0)
"""The bits of a rule and of a symbol, by turns. Dear symbols make phrases early, and dear rules
keep choices open. Each leads into traps that the other avoids. From six toy languages."""
_SOFTNESS = 600
"""More lets growth go on by smaller gains, and so by more patches. From six toy languages."""


def grown(histogram: Histogram, turn: int, random: Random) -> Work[Draft]:
    """From the first sentence of a partial histogram, keep moving to a better neighbour."""
    price = partial(_price, *_PRICES[turn % len(_PRICES)])
    space = Neighbourhood(histogram, price, _SOFTNESS * histogram.breadth, random)
    fit = yield from space.tried({(0, histogram.words[0]): 1.0})
    while fit:
        score = space.score(fit.draft, fit.misfit)
        for draft in space.nearest(fit.draft):
            if not isinstance(draft, dict):
                yield draft
            elif (new := (yield from space.tried(draft, fit))) and (
                space.score(new.draft, new.misfit) < score - 1
            ):
                fit = new
                break
        else:
            return fit.draft
    return {}


def _price(rule: int, symbol: int, empty: int, draft: Draft) -> float:
    return sum([rule + (symbol * len(body) or empty) for _, body in draft]) + stacking_bits(draft)
