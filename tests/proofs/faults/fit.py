"""Faults in the test of fit."""

from fractions import Fraction

from cpi.fit.verdict import FitTest
from tests.proofs.faults import wrap


def fit_test_too_eager(patch):
    patch(FitTest, "rejects", lambda test, bits=10: test._sample.size > 3)


def fit_test_never_rejects(patch):
    patch("cpi.fit.verdict.FitTest.rejects", lambda test, bits=10: False)


def fit_test_sees_only_repeats(patch):
    for rivals in "by_lengths", "by_contexts", "by_neighbours":
        patch(f"cpi.fit.verdict.FitTest.{rivals}", lambda test, number: iter(()))


def rival_overbets(patch):
    patch("cpi.fit.sentences._WHOLE_SHARE", Fraction(1))


def common_draws_vouch_for_all(patch):
    wrap(patch, FitTest, "tested", lambda sound, test: Fraction(sound(test) > 0))


FAULTS = [
    ("fit-test-is-anytime-valid", common_draws_vouch_for_all, "refuted"),
    ("fit-test-is-anytime-valid", fit_test_too_eager, "refuted"),
    ("fit-test-is-anytime-valid", rival_overbets, "refuted"),
    ("fit-test-has-power", fit_test_never_rejects, "unchecked"),
    ("fit-test-has-power", fit_test_sees_only_repeats, "unchecked"),
]
