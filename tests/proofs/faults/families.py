"""Faults in the probabilities, codes and samplers of models."""

import random
from fractions import Fraction

import cpi
from cpi.families.next_token import running as steps
from cpi.families.program import running
from cpi.forms.edits.programs import ProgramSources
from cpi.forms.grammar import rules as rules_form
from cpi.forms.machine import Machine
from cpi.source import Die
from mdl.codes import BitReader, BitWriter
from mdl.kernel import index_width
from tests.proofs.faults import wrap

roll_many = Die.roll_many
probabilities = Machine.probabilities


def modulo_bias(patch):
    patch(cpi.Source, "below", lambda source, bound: source.bits(index_width(bound)) % bound)


def biased_batched_draws(patch):
    patch(Die, "roll_many", lambda die, source, n, faces: roll_many(die, source, n, faces[::-1]))


def forward_loses_weight(patch):
    patch(Machine, "probabilities", lambda m, xs: [p * 99 / 100 for p in probabilities(m, xs)])


def mass_is_assumed(patch):
    patch(cpi.Grammar, "mass", lambda grammar: Fraction(1))


def unary_rules_lose_their_weight(patch):
    def normal_form(sound, table, empty):
        def weight(head, body, own):
            unary = len(body) == 1 and isinstance(body[0], int) and body[0] > head
            return Fraction(1) if unary and len(table) == 3 else own

        rows = enumerate(table)
        return sound([{b: weight(h, b, w) for b, w in row.items()} for h, row in rows], empty)

    wrap(patch, rules_form, "normal_form", normal_form)


def empty_rules_are_ignored(patch):
    def without(sound, table, empty):
        return sound([{b: w for b, w in row.items() if b} for row in table], [0] * len(empty))

    wrap(patch, rules_form, "normal_form", without)


def traps_are_ignored(patch):
    patch(Machine, "mass", Fraction(1))


def mixtures_take_their_first_part(patch):
    patch(cpi.Mixture, "evaluate", lambda m, xs: m.components[0][1].evaluate(xs))


def geometrics_count_from_one(patch):
    wrap(patch, cpi.Geometric, "evaluate", lambda f, m, xs: [p * (1 - m.stop) for p in f(m, xs)])


def stopping_is_always_sure(patch):
    patch(cpi.StoppingProgram, "mass", lambda model: Fraction(1))


def grammar_code_has_no_weights(patch):
    """Both directions agree, so every code still decodes to some grammar."""

    def write(sound, model, writer, alphabet):
        writer.distribution = lambda weights: None
        sound(model, writer, alphabet)
        del writer.distribution

    def read(sound, reader, alphabet):
        reader.distribution = lambda size: (Fraction(1, size),) * size
        try:
            return sound(reader, alphabet)
        finally:
            del reader.distribution

    wrap(patch, cpi.Grammar, "write_code", write)
    wrap(patch, cpi.Grammar, "read_code", read)


def flags_are_inverted(patch):
    """The code is as good as before, but it is not the released one."""
    wrap(patch, BitWriter, "flag", lambda sound, writer, value: sound(writer, not value))
    wrap(patch, BitReader, "flag", lambda sound, reader: not sound(reader))
    wrap(patch, BitReader, "gamma", gamma_by_sound_flags)


def gamma_by_sound_flags(sound, reader):
    reader.flag = lambda: reader.index(2) == 1
    try:
        return sound(reader)
    finally:
        del reader.flag


def drawing_backwards(family):
    def plant(patch):
        wrap(patch, family, "draw", lambda sound, model, source: sound(model, source)[::-1])

    plant.__name__ = f"{family.__name__}_draws_backwards"
    return plant


def dice_ignore_their_weights(patch):
    patch(Die, "roll", lambda die, source: source.below(len(die._cumulative)))


def grammars_favour_short_draws(patch):
    wrap(patch, cpi.Grammar, "draw", lambda sound, m, s: min(sound(m, s), sound(m, s), key=len))


def programs_draw_one_too_many(patch):
    wrap(patch, running, "draw_geometric", lambda sound, stop, source: sound(stop, source) + 1)


def seeds_are_ignored(patch):
    patch(cpi.Source, "bits", lambda source, width: random.getrandbits(width))


def edited_programs_lose_deletions(patch):
    wrap(patch, ProgramSources, "sums", lambda sound, *given: (Fraction(0), sound(*given)[1]))


def every_error_is_an_edit(patch):
    def errors(sound, model, sample):
        return tuple(error._replace(cause="edit") for error in sound(model, sample))

    wrap(patch, cpi.Noisy, "errors", errors)


def long_sentences_lose_a_token(patch):
    wrap(patch, Machine, "_follow_long", lambda sound, machine, x: sound(machine, x[:-2]))


def decimals_are_taken_as_written(patch):
    patch("cpi.families.grammar.notation.simplest_near", lambda weight, error: weight)


def division_by_zero_is_accepted(patch):
    patch("cpi.arithmetic.is_plain", lambda expression: True)


def wrong_result(kind):
    """A next-token operator whose numbers are 1 too large, and whose sequences lose a member."""

    def compile_node(sound, evaluator, node):
        run = sound(evaluator, node)

        def wrong(frame):
            value = run(frame)
            if isinstance(value, dict):
                return dict(list(value.items())[1:])
            return value[1:] if isinstance(value, tuple | range) else value + 1

        return wrong if node.kind is kind else run

    def plant(patch):
        wrap(patch, steps.Evaluator, "_compile", compile_node)

    plant.__name__ = f"next_token_{kind.name.lower()}_is_wrong"
    return plant


FAULTS = [
    ("families-are-distributions", wrong_result(steps.Kind.FLOORDIV), "unchecked"),
    ("families-are-distributions", edited_programs_lose_deletions, "refuted"),
    ("families-are-distributions", every_error_is_an_edit, "refuted"),
    ("families-are-distributions", long_sentences_lose_a_token, "refuted"),
    ("families-are-distributions", division_by_zero_is_accepted, "unchecked"),
    ("model-codes-decode", decimals_are_taken_as_written, "unchecked"),
    ("families-are-distributions", unary_rules_lose_their_weight, "refuted"),
    ("families-are-distributions", empty_rules_are_ignored, "refuted"),
    ("families-are-distributions", forward_loses_weight, "refuted"),
    ("families-are-distributions", traps_are_ignored, "refuted"),
    ("families-are-distributions", mixtures_take_their_first_part, "refuted"),
    ("families-are-distributions", geometrics_count_from_one, "refuted"),
    ("families-are-distributions", stopping_is_always_sure, "refuted"),
    ("model-codes-decode", grammar_code_has_no_weights, "unchecked"),
    ("model-codes-decode", flags_are_inverted, "unchecked"),
    *(
        ("learner-can-generate", drawing_backwards(family), "refuted")
        for family in (cpi.Grammar, cpi.Automaton, cpi.NGram, cpi.HiddenMarkov, cpi.Program)
    ),
    ("learner-can-generate", dice_ignore_their_weights, "refuted"),
    ("learner-can-generate", grammars_favour_short_draws, "refuted"),
    ("learner-can-generate", programs_draw_one_too_many, "refuted"),
    ("learner-can-generate", seeds_are_ignored, "refuted"),
    ("learner-can-generate", modulo_bias, "refuted"),
    ("learner-can-generate", biased_batched_draws, "refuted"),
    ("standard-models-are-computable", forward_loses_weight, "refuted"),
    ("standard-models-are-computable", mass_is_assumed, "unchecked"),
]
