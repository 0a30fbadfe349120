"""Faults in the learnability formulas."""

import mdl
from tests.proofs.faults import wrap

grammar_cost = mdl.grammar_cost
needed = mdl.occurrences_needed


def one_occurrence_too_many(patch):
    patch(mdl, "occurrences_needed", lambda cost, saving: needed(cost, saving) + 1)


def years_multiply(patch):
    patch(mdl, "years_needed", lambda occurrences, per_year: occurrences * per_year)


def symbols_are_ignored(patch):
    def cost(*counts, total_symbols, **options):
        return grammar_cost(*counts, **options)

    patch(mdl, "grammar_cost", cost)


def q_is_upside_down(patch):
    wrap(patch, mdl, "expected_rate", lambda sound, c, d, *smoothing: sound(d, c, *smoothing))


def saving_is_halved(patch):
    wrap(patch, mdl, "saving", lambda sound, *arguments: sound(*arguments) / 2)


def a_year_is_twice_as_long(patch):
    wrap(patch, mdl, "occurrences_per_year", lambda sound, *arguments: 2 * sound(*arguments))


def learnability_has_the_wrong_sign(patch):
    patch(mdl, "learnability", mdl.Bits.log2)


FAULTS = [
    ("three-factors", q_is_upside_down, "unchecked"),
    ("three-factors", saving_is_halved, "unchecked"),
    ("three-factors", a_year_is_twice_as_long, "unchecked"),
    ("learnability-differs-from-frequency", learnability_has_the_wrong_sign, "unchecked"),
    ("occurrences-needed-is-least", one_occurrence_too_many, "unchecked"),
    ("three-factors", years_multiply, "unchecked"),
    ("fewer-symbols-halve-years", symbols_are_ignored, "unchecked"),
    ("ranking-ignores-symbols", symbols_are_ignored, "unchecked"),
]
