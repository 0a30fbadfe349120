"""Faults that the forced changes of mind, and the claims about a coin's bias, must catch."""

import cpi
from tests.proofs.faults import wrap
from tests.proofs.faults.learners import learner_never_moves


def tables_lose_half_their_mass(patch):
    wrap(patch, cpi.Table, "probabilities", lambda sound, *given: [p / 2 for p in sound(*given)])


def learner_reads_only_its_least_draw(patch):
    def least(sound, learner, sample):
        return sound(learner, cpi.Sample([min(sample)]))

    wrap(patch, cpi.Learner, "guess", least)


FAULTS = [
    ("real-bias-is-out-of-reach", tables_lose_half_their_mass, "unchecked"),
    ("computable-bias-is-identifiable", learner_never_moves, "unchecked"),
    ("computable-bias-is-identifiable", learner_reads_only_its_least_draw, "unchecked"),
    ("identifies-every-computable", learner_never_moves, "unchecked"),
]
