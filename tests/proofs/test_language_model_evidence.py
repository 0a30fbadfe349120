"""The audit's check on losses and estimates passes, and notices faults planted in them."""

from fractions import Fraction

import pytest

from cpi.calculus.information import estimates, losses
from proofs.evidence.language_models import CHECKS
from spec import CLAIMS

[(CLAIM, [CHECK, ENDS])] = CHECKS.items()


@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [
        (losses, "Fraction", lambda _: Fraction(2)),
        (losses, "ideal_length", lambda p: losses.total_length([(p, 2)])),
        (estimates, "_mean", lambda values, mass, least, cap: [least] * 3),
        (estimates, "_listed", lambda p, most: ()),
    ],
    ids=["impossible", "bits", "no high end", "no list"],
)
def test_a_planted_fault_is_noticed(monkeypatch, module, name, fault):
    sound = CHECK.run(CLAIMS[CLAIM], 0)
    assert sound.detail.endswith("true in 2 cases")
    monkeypatch.setattr(module, name, fault)
    assert CHECK.run(CLAIMS[CLAIM], 0).shows != sound.shows


@pytest.mark.parametrize("factor", ["0.999", "1.001"])
@pytest.mark.parametrize("end", [1, 2], ids=["low", "high"])
def test_an_end_that_is_slightly_off_is_noticed(monkeypatch, end, factor):
    sound, mean = ENDS.run(CLAIMS[CLAIM], 0), estimates._mean
    assert sound.outcome == "passed"

    def moved(*arguments):
        ends = mean(*arguments)
        ends[end] *= estimates.arb(factor)
        return ends

    monkeypatch.setattr(estimates, "_mean", moved)
    assert ENDS.run(CLAIMS[CLAIM], 0).outcome == "failed"
