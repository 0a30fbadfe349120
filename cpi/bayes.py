"""Bayes' rule over a list of models: the paper's footnote 3."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from flint import fmpq

from cpi.classes import Candidate, as_candidate
from cpi.distribution import Distribution, require_distribution
from cpi.forms.machine import product_by_pairs
from cpi.judge import sample_probabilities
from cpi.sample import Sample
from mdl.errors import InputError, TooLarge
from mdl.rational import RationalLike, as_rational, from_flint, to_flint

MAX_POSTERIOR_BITS = 30_000_000
"""The most bits in the likelihood ratios, times the number of models: about ten seconds' work."""


def posterior(
    models: Iterable[Distribution | Candidate],
    sample: Sample,
    prior: Sequence[RationalLike] | None = None,
    most_bits: int = MAX_POSTERIOR_BITS,
) -> list[Fraction]:
    """The chance of each model, given that one of them drew the sample.

    The `prior` weights need not sum to 1. By default they are 2^−bits, where the bits are those of
    a model's code or of a `Candidate`, and the likeliest model is then the one that MDL chooses.
    Work past `most_bits` raises `TooLarge`.

    >>> from cpi import Table
    >>> fair = Table(entries={"a": "1/2", "b": "1/2"})
    >>> bent = Table(entries={"a": "1/3", "b": "2/3"})
    >>> posterior([fair, bent], Sample(["b", "b"]), prior=[1, 1])
    [Fraction(9, 25), Fraction(16, 25)]
    """
    if isinstance(models, Distribution) or not (models := list(models)):
        raise InputError("there is no list of models to weigh", "give one with at least one model")
    bare = [require_distribution(m[0] if isinstance(m, tuple) else m) for m in models]
    if not isinstance(sample, Sample):
        raise InputError("the sample is no Sample", "give cpi.Sample(sentences)")
    weights = _prior(models, prior)
    rows = {}
    for place, model in enumerate(bare):
        if weights[place] and all(chances := sample_probabilities(model, sample)):
            rows[place] = list(map(to_flint, chances))
    if not rows:
        raise InputError(
            "no model of positive prior can draw the sample", "add one that allows every sentence"
        )
    # Only ratios matter, so a sentence on which the models agree costs nothing however common.
    base, counts = rows[min(rows)], list(sample.values())
    ratios = {
        place: [(p / q, n) for p, q, n in zip(row, base, counts, strict=True) if p != q]
        for place, row in rows.items()
    }
    bits = sum(n * ratio.height_bits() for row in ratios.values() for ratio, n in row)
    if bits * len(rows) > most_bits:
        raise TooLarge(
            f"the exact posterior needs over {most_bits:,} bits",
            "use fewer draws, or cpi.compare, whose differences in bits are the log odds",
        )
    joint = [fmpq(0)] * len(models)
    for place, row in ratios.items():
        joint[place] = product_by_pairs([weights[place], *(ratio**n for ratio, n in row)])
    total = sum(joint)
    return [from_flint(weight / total) for weight in joint]


def _prior(
    models: Sequence[Distribution | Candidate], prior: Sequence[RationalLike] | None
) -> list[fmpq]:
    if prior is None:
        return [fmpq(1, 2) ** as_candidate(model).bits for model in models]
    weights = [as_rational(weight, "a prior weight") for weight in prior]
    if len(weights) != len(models) or min(weights) < 0:
        raise InputError("the prior does not fit the models", "give each one weight, 0 or more")
    return list(map(to_flint, weights))
