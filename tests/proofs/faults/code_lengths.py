"""Faults in code lengths and the two-part cost."""

import mdl

crossover = mdl.crossover


def floor_length(numerator, denominator):
    return (denominator // numerator).bit_length() - 1


def floor_for_ceiling(patch):
    patch("mdl.kernel.code_length", floor_length)


def one_bit_too_many(patch):
    patch("mdl.kernel.code_length", lambda n, d: ((d - 1) // n).bit_length() + 1)


def codes_are_confused(patch):
    data_bits = mdl.data_bits
    patch(mdl, "data_bits", lambda observations, code: data_bits(observations))


def ties_go_to_the_later(patch):
    patch(mdl, "cheapest", lambda costs: max(k for k, c in enumerate(costs) if c == min(costs)))


def crossover_one_late(patch):
    patch(mdl, "crossover", lambda *arguments: crossover(*arguments) + 1)


FAULTS = [
    ("ceiling-code-is-prefix-free", floor_for_ceiling, "unchecked"),
    ("ceiling-code-within-one-bit", floor_for_ceiling, "unchecked"),
    ("ceiling-code-within-one-bit", one_bit_too_many, "unchecked"),
    ("ceiling-code-is-optimal", floor_for_ceiling, "unchecked"),
    ("accurate-models-code-shorter", codes_are_confused, "unchecked"),
    ("ceiling-mdl-identifies", codes_are_confused, "unchecked"),
    ("mdl-equals-map", ties_go_to_the_later, "unchecked"),
    ("simple-then-accurate", crossover_one_late, "unchecked"),
]
