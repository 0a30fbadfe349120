"""Rivals that relearn how often each length comes up, and trust the model for all the rest.

They are urns round the model's own distribution of lengths, and the lengths that are out of reach
count as one. So these rivals never lead a `Distribution` that has no form.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from operator import mul

from cpi.calculus.lengths import length_chances
from cpi.distribution import Distribution
from cpi.numeric import Arithmetic, Number
from cpi.sample import Sample
from cpi.urns import cell_factors, empty_urns

_SHARE = Fraction(1, 16)


def weighted_leads(
    model: Distribution, sample: Sample, number: Arithmetic[Number]
) -> Iterator[Number]:
    """Each urn's lead times its share."""
    masses = list(islice(length_chances(model, number), max(map(len, sample)) + 1))
    lengths: Counter[int] = Counter()
    for sentence, times in sample.items():
        lengths[min(len(sentence), len(masses))] += times
    masses.append(1 - sum(masses, number(0)))
    factors = cell_factors(((masses[length], n, 1) for length, n in lengths.items()), number)
    for lead in map(mul, empty_urns(sample.size, number), factors):
        yield lead * number(_SHARE)
