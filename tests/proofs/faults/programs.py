"""Faults that the checks on next-token programs must catch."""

import cpi
from cpi.families.next_token.running import Evaluator
from tests.proofs.faults import wrap


def the_shortest_program_always_wins(patch):
    def shortest(learner, sample):
        return min(learner.models, key=lambda candidate: candidate.bits).model

    patch(cpi.Learner, "guess", shortest)


def a_program_sees_only_four_tokens(patch):
    wrap(patch, Evaluator, "weights", lambda sound, evaluator, prefix: sound(evaluator, prefix[:4]))


FAULTS = [
    ("identifies-every-total-program", the_shortest_program_always_wins, "unchecked"),
    ("identifies-every-total-program", a_program_sees_only_four_tokens, "unchecked"),
]
