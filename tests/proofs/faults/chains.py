"""Faults in Markov chains and in the test of independence, which the reference shows."""

from fractions import Fraction

import cpi
from cpi.dependence import chain, choice
from cpi.order.history import History
from cpi.sample import order_of
from tests.proofs.faults import wrap


def first_sentence_is_free(patch):
    wrap(patch, cpi.MarkovChain, "data_bits", lambda sound, *run: sound(*run) - 2)


def independence_rivals_pay_no_share(patch):
    patch("cpi.order.classes._SHARE", Fraction(1))


def far_rivals_pay_no_share(patch):
    patch("cpi.order.history._SHARE", Fraction(1))


def rows_are_coded_backwards(patch):
    wrap(patch, chain, "row_code", lambda sound, *row: sound(*row)[::-1])


def runs_begin_with_the_first_sentence(patch):
    def draws(sound, model, count, seed):
        return iter([model.sentences[0], *sound(model, count, seed)][:count])

    wrap(patch, cpi.MarkovChain, "draws", draws)


def rows_take_the_last_proposal(patch):
    patch(choice, "choose", lambda candidates, sample: list(candidates)[-1])


def a_table_is_judged_by_its_transitions(patch):
    def assess(sound, found, sample, _):
        return sound(found, sample, list(order_of(sample).transitions().values()))

    wrap(patch, choice, "_assess", assess)


def late_draws_are_forgotten(patch):
    def add(sound, history, rows, draws):
        if history._draws < 2**15:
            sound(history, rows, draws)

    wrap(patch, History, "add", add)


FAULTS = [
    ("chains-are-as-defined", plant, "refuted")
    for plant in (
        first_sentence_is_free,
        independence_rivals_pay_no_share,
        far_rivals_pay_no_share,
        rows_are_coded_backwards,
        runs_begin_with_the_first_sentence,
        rows_take_the_last_proposal,
        a_table_is_judged_by_its_transitions,
        late_draws_are_forgotten,
    )
]
