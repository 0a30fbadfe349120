"""Faults in chains, the test of independence and noise."""

from fractions import Fraction

import cpi
from cpi.forms.edits.channel import Channel
from cpi.order.record import Order
from tests.proofs.faults import wrap


def stationary_is_the_first_row(patch):
    patch(cpi.MarkovChain, "stationary", lambda chain: chain.rows[0][1])


def each_transition_counts_once(patch):
    wrap(patch, Order, "transitions", lambda sound, order: dict.fromkeys(sound(order), 1))


def everything_is_dependent(patch):
    patch(cpi.IndependenceTest, "rejects", lambda test, bits=10: True)


def edits_explain_nothing(patch):
    patch(Channel, "edited", lambda channel, sentences: [Fraction(0)] * len(sentences))


FAULTS = [
    ("dependence-washes-out", stationary_is_the_first_row, "unchecked"),
    ("markov-chain-is-identified", each_transition_counts_once, "unchecked"),
    ("independence-test-is-anytime-valid", everything_is_dependent, "refuted"),
    ("clean-model-survives-noise", edits_explain_nothing, "unchecked"),
]
