"""Faults in chains, the test of independence and noise."""

from fractions import Fraction

import cpi
from cpi.forms.edits.channel import Channel
from cpi.order.record import Order
from tests.proofs.faults import wrap


def stationary_is_the_first_row(patch):
    patch(cpi.MarkovChain, "stationary", lambda chain: chain.rows[0][1])


def transitions_run_backwards(patch):
    def backwards(sound, order):
        return {pair[::-1]: count for pair, count in sound(order).items()}

    wrap(patch, Order, "transitions", backwards)


def everything_is_dependent(patch):
    patch(cpi.IndependenceTest, "rejects", lambda test, bits=10: True)


def edits_explain_nothing(patch):
    patch(Channel, "edited", lambda channel, sentences: [Fraction(0)] * len(sentences))


FAULTS = [
    ("dependence-washes-out", stationary_is_the_first_row, "unchecked"),
    ("markov-chain-is-identified", transitions_run_backwards, "unchecked"),
    ("independence-test-is-anytime-valid", everything_is_dependent, "unchecked"),
    ("clean-model-survives-noise", edits_explain_nothing, "unchecked"),
]
