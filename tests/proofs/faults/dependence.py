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


def first_sentence_is_free(patch):
    wrap(patch, cpi.MarkovChain, "data_bits", lambda sound, *run: sound(*run) - 2)


def independence_rivals_pay_no_share(patch):
    patch("cpi.order.classes._SHARE", Fraction(1))


def far_rivals_pay_no_share(patch):
    patch("cpi.order.history._SHARE", Fraction(1))


def everything_is_dependent(patch):
    patch(cpi.IndependenceTest, "rejects", lambda test, bits=10: True)


def edits_explain_nothing(patch):
    patch(Channel, "edited", lambda channel, sentences: [Fraction(0)] * len(sentences))


FAULTS = [
    ("dependence-washes-out", stationary_is_the_first_row, "unchecked"),
    ("markov-chain-is-identified", transitions_run_backwards, "unchecked"),
    ("markov-chain-is-identified", first_sentence_is_free, "unchecked"),
    ("independence-test-is-anytime-valid", independence_rivals_pay_no_share, "unchecked"),
    ("independence-test-is-anytime-valid", far_rivals_pay_no_share, "unchecked"),
    ("independence-test-is-anytime-valid", everything_is_dependent, "unchecked"),
    ("clean-model-survives-noise", edits_explain_nothing, "unchecked"),
]
