"""Faults in the code that puts sound formulas together, or that show only on large samples."""

import pytest
from scipy import special

from cpi.fit.verdict import FitTest
from mdl import acquisition
from mdl.corpus.prediction import years
from mdl.corpus.prediction.savings import FrameWeights
from proofs import audit, paper_dossiers


def predictions_turn_q_upside_down(plant):
    plant(FrameWeights, "q", property(lambda weights: weights.d / (weights.c + weights.d)))


def predictions_negate_learnability(plant):
    class Negated:
        def __getattr__(self, name):
            return getattr(acquisition, "entrenchment" if name == "learnability" else name)

    plant(years, "acquisition", Negated())


def predictions_ignore_the_total_symbols(plant):
    cost = years._cost
    plant(years, "_cost", lambda entry, assumptions: cost(entry, years.Assumptions()))


def williams_has_one_tail(plant):
    tail = special.stdtr
    plant(special, "stdtr", lambda freedom, t: tail(freedom, t) / 2)


def large_samples_are_never_rejected(plant):
    rejects = FitTest.rejects
    plant(
        FitTest, "rejects", lambda test, *bits: test._sample.size < 10**5 and rejects(test, *bits)
    )


@pytest.mark.parametrize(
    ("claim", "plant"),
    [
        ("three-factors", predictions_turn_q_upside_down),
        ("three-factors", predictions_negate_learnability),
        ("three-factors", predictions_ignore_the_total_symbols),
        ("learnability-beats-frequency", williams_has_one_tail),
        ("fit-test-has-power", large_samples_are_never_rejected),
    ],
)
def test_the_audit_finds_that_the_code_strays(monkeypatch, claim, plant):
    plant(monkeypatch.setattr)
    result = audit(paper_dossiers()[claim])
    assert result.verdict == "unchecked"
    assert any("strays from its definition" in item.detail for item in result.evidence)
