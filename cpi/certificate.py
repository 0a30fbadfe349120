"""What a learner reports: its best model so far, and the evidence for it."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import InstanceOf, PlainSerializer

from cpi.distribution import Distribution, Model
from cpi.fit.memorising import sign_of_memorising
from cpi.fit.power import has_little_power
from cpi.fit.verdict import FitTest
from cpi.judge import Scored, sample_probabilities
from cpi.sample import Independence, Sample
from cpi.urns import FIT_BITS
from mdl.bits import Bits
from mdl.rational import Frozen, NoTruthValue, Probability

_AnyDistribution = Annotated[
    InstanceOf[Distribution],
    PlainSerializer(
        lambda model: model.model_dump(mode="json") if isinstance(model, Model) else str(model),
        when_used="json",
    ),
]


class Fit(NoTruthValue, StrEnum):
    """How a model stands to its sample."""

    CONSISTENT = "consistent"
    """The test of fit had power, and found nothing against it. That is no proof of it."""
    REJECTED = "rejected"
    """The test of fit refutes it."""
    MEMORISED = "memorised"
    """It holds so much of the sample that passing the test means little."""
    INCONCLUSIVE = "inconclusive"
    """It passed, but over a quarter of the draws went untested."""


class Certificate(NoTruthValue, Frozen):
    """The best model so far. A learner never knows that it has converged."""

    model: _AnyDistribution
    fit: Fit
    reason: str
    """The fit, explained in one sentence."""
    draws: int
    model_bits: int
    data_bits: Bits
    runner_up: _AnyDistribution | None
    """The cheapest other model tried that gives the sample another probability, above 0."""
    margin: Bits | None
    """The runner-up's two-part cost less the model's."""
    enumerated: int
    """How many listed models were tried, from the first on and with none left out."""
    exhaustive_bits: int | None = None
    """Where the list runs by length: every model in it of up to this many bits was tried."""
    fit_bits: int = FIT_BITS
    """On independent draws, the true model is ever rejected with chance at most 2^−fit_bits."""
    little_power: bool = False
    """The model passed, but over a quarter of the draws went untested."""
    tested: Probability | None = None
    """The share of the draws in which a gross fault would show. None if the model is rejected."""
    independence: Independence | None = None
    """None if the order is unknown. If it is rejected, `fit` carries no guarantee."""


class Assessment(NamedTuple):
    """The fit of a model, why, and the share of the draws that was tested."""

    fit: Fit
    reason: str
    tested: Fraction | None


def certify(
    chosen: Scored,
    rivals: Sequence[Scored],
    sample: Sample,
    enumerated: int,
    exhaustive_bits: int | None = None,
    assessment: Assessment | None = None,
) -> Certificate:
    """The certificate of a chosen model, given the judge's leaders.

    Pass its `assessment` if that is already known.
    """
    runner_up = next((rival for rival in rivals if rival.data_bits != chosen.data_bits), None)
    comparable = runner_up is not None and chosen.data_bits.is_finite
    fit, reason, tested = assessment or assess(
        chosen, sample, sample_probabilities(chosen.model, sample)
    )
    return Certificate(
        model=chosen.model,
        fit=fit,
        reason=reason,
        draws=sample.size,
        model_bits=chosen.model_bits,
        data_bits=chosen.data_bits,
        runner_up=runner_up.model if runner_up else None,
        margin=runner_up.total_bits - chosen.total_bits if runner_up and comparable else None,
        enumerated=enumerated,
        exhaustive_bits=exhaustive_bits,
        little_power=has_little_power(tested),
        tested=tested,
        independence=sample.independence,
    )


def assess(chosen: Scored, sample: Sample, probabilities: Sequence[Fraction]) -> Assessment:
    """Test a model, given its probability of each sentence of the sample."""
    test = FitTest(chosen.model, sample, probabilities)
    if test.rejects():
        cause = (
            "the draws are not independent, so the true model might fail it too"
            if sample.independence is Independence.REJECTED
            else "the source lies outside the models tried, or the sample is too small to pay for "
            "the right one"
        )
        reason = f"The best model found fails the test of fit: {cause}."
        return Assessment(Fit.REJECTED, reason, None)
    tested = test.tested()
    if sign := sign_of_memorising(chosen.model, chosen.model_bits, sample):
        reason = f"Too little data, or a source outside the families tried: the best model {sign}."
        return Assessment(Fit.MEMORISED, reason, tested)
    if has_little_power(tested):
        reason = (
            "The test of fit has little power here: the best model found passes, but too few "
            "draws repeat a sentence to rule out a gross error."
        )
        return Assessment(Fit.INCONCLUSIVE, reason, tested)
    return Assessment(Fit.CONSISTENT, "The best model found passes the test of fit.", tested)
