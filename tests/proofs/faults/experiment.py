"""Faults in the experiment's design and statistics."""

from mdl import judgments
from mdl.judgments.ratings import scores
from mdl.judgments.stimuli import design

latin_square = design.latin_square
p_value = judgments.correlation_p_value


def one_sided_p(patch):
    patch(judgments, "correlation_p_value", lambda r, n: p_value(r, n) / 2)


def predictors_taken_as_independent(patch):
    williams = judgments.williams_test
    patch(judgments, "williams_test", lambda a, b, between, n: williams(a, b, 0, n))


def one_condition_for_all(patch):
    patch(design, "latin_square", lambda stimuli: latin_square(stimuli)[:1] * 4)


def score_adds_the_control(patch):
    patch(scores, "SIGNS", {**scores.SIGNS, "c": 1, "d": -1})


FAULTS = [
    ("score-cancels-additive-effects", score_adds_the_control, "refuted"),
    ("reported-p-values", one_sided_p, "refuted"),
    ("learnability-beats-frequency", predictors_taken_as_independent, "unchecked"),
    ("latin-square-is-balanced", one_condition_for_all, "refuted"),
]
