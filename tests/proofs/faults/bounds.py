"""Faults in the bound on overgeneralisation, and in the two lower bounds."""

import cpi
import mdl
from cpi import bound
from tests.proofs.faults import wrap


def ln_2_is_a_half(patch):
    wrap(patch, cpi, "overgeneralisation_bound", lambda sound, truth: sound(truth) * 5000 / 6932)


def the_last_rival_is_not_mixed(patch):
    def first_only(sound, truth, rivals, draws):
        return sound(truth, rivals[:1], draws)

    wrap(patch, cpi, "expected_overgeneralisation", first_only)


def one_draw_is_not_counted(patch):
    def short(sound, truth, rivals, draws):
        return sound(truth, rivals, max(draws - 1, 0))

    wrap(patch, cpi, "expected_overgeneralisation", short)


def the_overlap_is_not_squared(patch):
    wrap(patch, bound, "occurrences_needed", lambda sound, cost, saving: sound(cost, saving / 2))


def the_nearest_rival_is_missed(patch):
    wrap(patch, cpi, "necessary_draws", lambda sound, p, rivals, sure: sound(p, rivals[:1], sure))


def the_formula_waits_one_more(patch):
    wrap(patch, mdl, "occurrences_needed", lambda sound, cost, saving: sound(cost, saving) + 1)


def retreat_comes_one_early(patch):
    wrap(patch, mdl, "occurrences_to_retreat", lambda sound, q, risk: sound(q, risk) - 1)


def divergence_is_taken_backwards(patch):
    def backwards(sound, source, model):
        return sound(model, source) if sum(model) == 1 else sound(source, model)

    wrap(patch, mdl, "divergence", backwards)


FAULTS = [
    ("overgeneralisation-is-bounded", ln_2_is_a_half, "unchecked"),
    ("overgeneralisation-is-bounded", the_last_rival_is_not_mixed, "unchecked"),
    ("overgeneralisation-is-bounded", one_draw_is_not_counted, "unchecked"),
    ("sample-size-lower-bound", the_overlap_is_not_squared, "unchecked"),
    ("sample-size-lower-bound", the_nearest_rival_is_missed, "unchecked"),
    ("ideal-learner-is-an-upper-bound", the_formula_waits_one_more, "refuted"),
    ("ideal-learner-is-an-upper-bound", retreat_comes_one_early, "unchecked"),
    ("accurate-models-code-shorter", divergence_is_taken_backwards, "unchecked"),
]
