"""Faults in the calculus, at least one for each of its checks."""

from fractions import Fraction

import cpi
from cpi.calculus import mass
from cpi.families import own
from cpi.forms import NextTokenRule
from mdl import Bits, Interval
from tests.proofs.faults import wrap


def entropy_is_42(patch):
    patch(cpi, "entropy", lambda model: 42)


def exact_divergence_is_given_as_bounds(patch):
    def vague(sound, *models):
        found = sound(*models)
        return Interval(low=0, high=None, reason="unknown") if isinstance(found, Bits) else found

    wrap(patch, cpi, "divergence", vague)


def cross_entropy_bounds_are_loose(patch):
    def loose(sound, *models):
        if isinstance(found := sound(*models), Interval) and found.high is not None:
            return found.model_copy(update={"high": found.high + Fraction(1, 10**9)})
        return found

    wrap(patch, cpi, "cross_entropy", loose)


def infinite_mean_length_is_0(patch):
    def finite(sound, model):
        return Fraction(0) if isinstance(found := sound(model), Bits) else found

    wrap(patch, cpi, "mean_length", finite)


def surprisals_omit_the_end(patch):
    wrap(patch, cpi, "surprisals", lambda sound, *arguments: sound(*arguments)[:-1])


def sameness_is_left_undecided(patch):
    def undecided(sound, *models, length):
        found = sound(*models, length=length)
        return found if found.witness else cpi.Sameness(verdict="same-up-to", length=length)

    wrap(patch, cpi, "diff", undecided)


def posterior_ignores_the_prior(patch):
    wrap(patch, cpi, "posterior", lambda sound, models, sample, prior=None: sound(models, sample))


def ranking_breaks_ties_backwards(patch):
    def backwards(sound, *arguments):
        return sorted(sound(*arguments), key=lambda entry: entry[::-1], reverse=True)

    wrap(patch, cpi, "likeliest_sentences", backwards)


def lengths_begin_at_1(patch):
    wrap(patch, cpi, "length_probabilities", lambda sound, model, n: sound(model, n + 1)[1:])


def an_irrational_mass_counts_as_1(patch):
    wrap(patch, mass, "mass_of", lambda sound, model: 1 if sound(model) is None else sound(model))


def path_is_reversed(patch):
    def backwards(sound, *arguments):
        return (path := sound(*arguments)) and path.model_copy(update={"states": path.states[::-1]})

    wrap(patch, cpi, "likeliest_path", backwards)


def a_rule_forgets_all_but_the_last_token(patch):
    def forgetful(sound, rule, prefix, before):
        return sound(rule, prefix[-1:], before)

    wrap(patch, NextTokenRule, "_worked_out", forgetful)


def a_float_weight_is_rounded(patch):
    wrap(patch, own, "_entry", lambda sound, key, weight, known: sound(key, round(weight), known))


NOTICED_BY = {
    entropy_is_42: "information_agrees",
    exact_divergence_is_given_as_bounds: "information_agrees",
    cross_entropy_bounds_are_loose: "information_agrees",
    infinite_mean_length_is_0: "has_known_value",
    surprisals_omit_the_end: "forecasts_agree",
    a_float_weight_is_rounded: "own_class_agrees",
    a_rule_forgets_all_but_the_last_token: "forecasts_agree",
    sameness_is_left_undecided: "sameness_agrees",
    posterior_ignores_the_prior: "posterior_agrees",
    ranking_breaks_ties_backwards: "lists_as_defined ranks_as_defined",
    lengths_begin_at_1: "lengths_agree",
    an_irrational_mass_counts_as_1: "lengths_agree",
    path_is_reversed: "derivations_agree",
}
"""Each fault, and the predicates whose checks must report it."""
FAULTS = [("calculus-meets-its-definitions", entropy_is_42, "unchecked")]
