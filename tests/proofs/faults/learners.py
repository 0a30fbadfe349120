"""Faults in the judge, the learners and the bound on their errors."""

import cpi
from cpi import bound, comparison, judge, learners
from spec.claims import identification
from tests.proofs.faults import wrap


def learner_never_moves(patch):
    patch(cpi.Learner, "guess", lambda learner, sample: learner.models.first(1)[0].model)


def threshold_never_narrows(patch):
    patch(learners, "_ln_bounds", lambda n, attempt: (n, n, 25))


def bounds_never_close_in(patch):
    wrap(patch, learners, "checked_bounds", lambda sound, model, seen, bits: sound(model, seen, 3))


def only_the_lower_bound_counts(patch):
    def lower(sound, *arguments):
        return [(low, low) for low, _ in sound(*arguments)]

    wrap(patch, learners, "checked_bounds", lower)


def bound_too_hopeful(patch):
    wrap(patch, identification, "error_bound", lambda sound, *a, **more: sound(*a, **more) / 1000)


def adversary_never_flips(patch):
    wrap(patch, cpi.UnboundedDiagonal, "bit", lambda sound, target, at: 0 * sound(target, at))


def adversary_tries_one_order(patch):
    def build(sound, target, learner):
        sound(target, learner)
        target._ordered = False

    wrap(patch, cpi.UnboundedDiagonal, "__init__", build)


def judge_gives_ties_to_the_later(patch):
    def leading(sound, totals, data, places):
        return [len(totals) - 1 - k for k in sound(totals[::-1], data[::-1], places)]

    wrap(patch, judge, "leading", leading)


def judge_ignores_model_bits(patch):
    wrap(patch, judge, "leading", lambda sound, totals, data, places: sound(data, data, places))


def threshold_is_a_little_wide(patch):
    wrap(patch, learners, "_ln_bounds", lambda sound, n, attempt: sound(n + n // 8, attempt))


def enumeration_skips_a_family(patch):
    def all_models(sound, tokens):
        models = (c.model for c in sound(tokens) if c.model.family != "automaton")
        return cpi.ModelClass(models, cpi.encode_model)

    wrap(patch, cpi, "all_models", all_models)


def overtaking_comes_late(patch):
    def changes(sound, *arguments):
        return [change._replace(draws=change.draws + 1) for change in sound(*arguments)]

    wrap(patch, comparison, "_changes", changes)


def bound_keeps_the_first_rival(patch):
    def listed(sound, truth, rivals, seed):
        return sound(truth, rivals[:1] if bound._is_model(truth) else rivals, seed)

    wrap(patch, bound, "_listed", listed)


def pool_stops_at_a_thousand(patch):
    wrap(patch, cpi.Learner, "_listed", lambda sound, *arguments: sound(*arguments)[:1000])


def proposals_win_ties(patch):
    def pool(sound, learner, sample):
        listed = learner._listed(sample)
        return sound(learner, sample)[len(listed) :] + listed

    wrap(patch, cpi.MDLLearner, "_pool", pool)


FAULTS = [
    ("sample-size-bound", bound_keeps_the_first_rival, "unchecked"),
    ("search-keeps-the-shortest", pool_stops_at_a_thousand, "refuted"),
    ("search-keeps-the-shortest", proposals_win_ties, "refuted"),
    ("search-keeps-the-shortest", judge_gives_ties_to_the_later, "refuted"),
    ("search-keeps-the-shortest", judge_ignores_model_bits, "refuted"),
    ("search-keeps-the-shortest", threshold_is_a_little_wide, "refuted"),
    ("search-keeps-the-shortest", enumeration_skips_a_family, "refuted"),
    ("search-keeps-the-shortest", overtaking_comes_late, "refuted"),
    ("distribution-gives-language", learner_never_moves, "refuted"),
    ("identifies-every-computable", adversary_never_flips, "unchecked"),
    ("identifies-every-computable", adversary_tries_one_order, "unchecked"),
    ("identifies-listed-class", learner_never_moves, "unchecked"),
    ("threshold-learner-converges", learner_never_moves, "unchecked"),
    ("threshold-learner-converges", threshold_never_narrows, "unchecked"),
    ("identifies-approximable-class", bounds_never_close_in, "unchecked"),
    ("identifies-approximable-class", only_the_lower_bound_counts, "unchecked"),
    ("sample-size-bound", bound_too_hopeful, "unchecked"),
    ("rational-bias-is-identifiable", learner_never_moves, "unchecked"),
]
