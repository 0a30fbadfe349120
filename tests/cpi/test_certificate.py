"""What a certificate says of its model."""

from fractions import Fraction as F

import pytest

from cpi import Candidate, Sample
from cpi.certificate import assess, certify
from cpi.judge import score
from proofs.cases import fit as cases
from spec.claims.fit import is_certified_as_defined

FAIR = cases.table(a="1/2", b="1/2")


def certificate(model, counts, **options):
    sample = Sample(counts)
    return certify(score(Candidate(model, 0), sample), [], sample, 0, **options)


@pytest.mark.parametrize(("pool", "sample", "memorised"), list(cases.certified()))
def test_every_field_is_as_defined(pool, sample, memorised):
    assert is_certified_as_defined(pool, sample, memorised)


def test_each_verdict_has_its_reason():
    samples = {"a": 50}, {"a": 2, "b": 1}, {"a": 2, "b": 2}, {"a": 50, "b": 50}
    assert [certificate(FAIR, counts).reason for counts in samples] == [
        "The best model found fails the test of fit: the source lies outside the models tried, or "
        "the sample is too small to pay for the right one.",
        "Too little data, or a source outside the families tried: the best model lists sentences "
        "that were seen only once, so others are likely to be missing.",
        "The test of fit has little power here: the best model found passes, but too few draws "
        "repeat a sentence to rule out a gross error.",
        "The best model found passes the test of fit.",
    ]


def test_a_model_is_not_blamed_for_dependent_draws():
    assert certificate(FAIR, ["a", "a", "a", "a", "b"] * 100).reason == (
        "The best model found fails the test of fit: the draws are not independent, so the true "
        "model might fail it too."
    )


def test_an_assessment_that_is_given_is_not_made_again():
    model, sample = cases.listed(a=F(1, 2)), Sample({"a": 50})
    given = assess(score(Candidate(model, 0), sample), sample, [F(1)])
    assert certificate(model, sample).fit == "rejected"
    assert certificate(model, sample, assessment=given).fit == "consistent"


def test_any_distribution_goes_into_json():
    own = cases.listed(a=F(1))
    assert certificate(FAIR, {"a": 2}).model_dump(mode="json")["model"]["family"] == "table"
    assert certificate(own, {"a": 2}).model_dump(mode="json")["model"] == str(own)
