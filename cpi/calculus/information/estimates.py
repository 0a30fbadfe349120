"""A confidence interval for a divergence: the mean of Y = log2(p(x) / q(x)) over p's sentences.

Those that can be listed before any draw are summed. The draws outside the list bound the rest, as
`spec.reference.information.rules_out_divergence` defines and explains.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import chain, islice
from math import isqrt, prod
from typing import NamedTuple

from flint import arb, ctx

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.rules import useful_rules
from cpi.calculus.likeliest.sentences import ranked
from cpi.calculus.mass import loses_mass
from cpi.calculus.sameness.probes import covering
from cpi.calculus.sameness.structural import provably_same
from cpi.distribution import Distribution, checked_probabilities, deficient, require_distribution
from cpi.forms import NextTokenRule, form_of
from cpi.sample import Sentence, as_sentence, spell
from mdl.bits import Bits, ball_of, integer_below
from mdl.errors import BadAnswer, InputError, quoted
from mdl.rational import as_natural

_LISTING_STEPS, _SENTENCE_STEPS, _MOST_RULES = 200_000, 100, 200
"""A longer list narrows the interval. This one takes a toy grammar some tenths of a second."""
_PRECISION, _SCALE = 128, 10**9


class DivergenceEstimate(NamedTuple):
    """Bits for each sentence, to nine places or infinite. `cap` is over twice any log ratio met."""

    bits: Fraction | Bits
    low: Fraction | Bits
    high: Fraction | Bits
    cap: int

    def __str__(self) -> str:
        return "{:.4f} bits, 95% interval [{:.4f}, {:.4f}]".format(*map(Bits.of, self[:3]))


def estimate_divergence(
    p: Distribution, q: Distribution, *, draws: int = 10_000, seed: int = 0, cap: int = 16
) -> DivergenceEstimate:
    """The `divergence` from a source p, whose draws must end, to a model q that need only score.

    With chance at least 95% over the seed, `low` is at most the divergence, and `high` is at least
    the divergence with each log2(p(x) / q(x)) cut down to the result's `cap`. No draws can rule out
    a rare sentence that costs more, so raise `cap` if you know of any. The answer is infinite if q
    forbids a sentence that was listed or drawn, and 0 for models that are proved the same.

    >>> from cpi import Geometric
    >>> print(estimate_divergence(Geometric(stop="1/3"), Geometric(stop="1/2")))
    0.2451 bits, 95% interval [0.2451, 0.2451]
    """
    as_natural(draws, "the number of draws", least=1)
    cap, drawn = as_natural(cap, "the cap"), require_distribution(p).draws(draws, seed)
    if loses_mass(p):
        raise deficient(p.mass())
    own = isinstance(form := form_of(q), NextTokenRule) and form.batch
    if p is require_distribution(q) or (not own and provably_same(p, q)):  # A proof cannot batch.
        return DivergenceEstimate(Fraction(0), Fraction(0), Fraction(0), cap)
    listed, counts = dict.fromkeys(_listed(p, draws)), Counter(map(as_sentence, drawn))
    met = list(listed | counts)
    mine = dict(zip(met, checked_probabilities(p, met), strict=True))
    for x in (x for x in met if not mine[x]):
        raise BadAnswer(f"p drew {quoted(spell(x))}, but gives it no chance", "mend its draw")
    theirs = dict(zip(met, checked_probabilities(q, met), strict=True))
    if not all(theirs.values()):
        return DivergenceEstimate(Bits.infinity(), Bits.infinity(), Bits.infinity(), cap)
    with ctx.workprec(_PRECISION):
        logs = {x: ball_of(mine[x] / theirs[x]).log_base(2) for x in met}
        cap = max([cap, *(2 * integer_below(y) + 4 for y in logs.values())])
        ends = [sum((ball_of(mine[x]) * logs[x] for x in listed), arb(0))] * 3
        if (mass := ball_of(1 - sum(mine[x] for x in listed))) > 0:
            # The rest diverge at least as they do when taken as one.
            spare = arb(2) ** -_PRECISION + 1 - sum(ball_of(theirs[x]) for x in listed)
            least = (mass / spare.upper()).log_base(2)
            rest = [(logs[x], n) for x, n in counts.items() if x not in listed]
            ends = [ends[0] + mass * y for y in _mean(rest, mass, least, cap)]
        bits, low, high = (end * _SCALE for end in ends)
        rounded = integer_below(bits + arb(1) / 2), integer_below(low), -integer_below(-high)
    return DivergenceEstimate._make([*(Fraction(max(n, 0), _SCALE) for n in rounded), cap])


def _listed(p: Distribution, most: int) -> Iterator[Sentence]:
    """A sentence for each rule, however rare, and then the likeliest sentences."""
    allowance = Allowance(_LISTING_STEPS, "listing the sentences")
    try:
        likeliest = (x for x, _ in islice(ranked(p, allowance), most))
        for x in chain(islice(covering(useful_rules(p) or [{}]), _MOST_RULES), likeliest):
            allowance.spend(_SENTENCE_STEPS + len(x) ** 2)
            yield x
    except InputError as refusal:
        if isinstance(refusal, BadAnswer):
            raise


def _mean(values: list[tuple[arb, int]], mass: arb, least: arb, cap: int) -> list[arb]:
    """The mean of the drawn values, with their counts, and its two ends. None is below `least`."""
    if not (n := sum(times for _, times in values)):
        return [least, least, least.max(cap)]

    def floor(k: int, sign: int) -> arb:
        product = prod((((8 << k) + sign * y).max(0) ** c for y, c in values), start=arb(1))
        return ((product / (40 * k * (k + 1))).root(n) if product > 0 else arb(0)) - (8 << k)

    ks = range(1, (max(cap, 16) * isqrt(n)).bit_length() - 1)  # Up to about the best shift.
    low = reduce(arb.max, (floor(k, 1) - arb(2) ** -(8 << k) / mass for k in ks))
    high = reduce(arb.min, (-floor(k, -1) for k in ks if 8 << k >= cap))
    return [least.max(y) for y in (sum(y * c for y, c in values) / n, low, high)]
