"""Faults that the checks on texts and on ergodic sources must catch."""

import cpi
from tests.proofs.faults import wrap


def the_first_model_is_always_guessed(patch):
    patch(cpi.Learner, "guess", lambda learner, sample: learner.models.first(1)[0].model)


def repeats_are_not_counted(patch):
    def once_each(sound, learner, sample):
        return sound(learner, cpi.Sample(dict.fromkeys(sample, 1)))

    wrap(patch, cpi.Learner, "guess", once_each)


def the_first_model_is_never_compared(patch):
    wrap(patch, cpi.MDLLearner, "_pool", lambda sound, learner, sample: sound(learner, sample)[1:])


def the_pool_never_grows(patch):
    patch(cpi.MDLLearner, "_pool", lambda learner, sample: learner.models.first(learner.reach))


FAULTS = [
    ("text-is-not-enough", the_first_model_is_always_guessed, "unchecked"),
    ("text-is-not-enough", repeats_are_not_counted, "unchecked"),
    ("stronger-than-gold", the_first_model_is_never_compared, "unchecked"),
    ("ergodic-is-enough", the_first_model_is_always_guessed, "unchecked"),
    ("ergodic-is-enough", repeats_are_not_counted, "unchecked"),
    ("ergodic-is-enough", the_pool_never_grows, "unchecked"),
]
