"""Sameness that the models' form proves. Where it proves none, they may still be the same."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from cpi import arithmetic
from cpi.calculus.sameness.equivalence import shortest_difference
from cpi.calculus.sameness.lumping import lump_together
from cpi.distribution import Distribution, Model
from cpi.families.geometric import Geometric
from cpi.families.mixture import Mixture
from cpi.families.noise.model import Noisy
from cpi.families.stopping import StoppingProgram
from cpi.forms import machine_of, rules_of
from cpi.forms.grammar.normal_form import normal_form
from mdl.errors import TooLarge


def structurally_same(first: Distribution, second: Distribution) -> bool:
    """Whether the models have the same rules, or are built alike from parts that are the same."""
    if first is second or (steady_stop(first) or -1) == steady_stop(second):
        return True
    if isinstance(first, Noisy) and isinstance(second, Noisy):
        return _noise(first) == _noise(second) and provably_same(first.model, second.model)
    with suppress(TooLarge):
        one, other = rules_of(first), rules_of(second)
        if one and other and one.empty[0] == other.empty[0]:
            rules = one.table, other.table
            if lump_together(*rules) or lump_together(
                normal_form(rules[0], one.empty), normal_form(rules[1], other.empty)
            ):
                return True
    if isinstance(first, Mixture) or isinstance(second, Mixture):
        return _cancel([*_parts(first, Fraction(1)), *_parts(second, Fraction(-1))])
    return isinstance(first, Model) and first == second


def provably_same(first: Distribution, second: Distribution) -> bool:
    """Whether the models are the same: decided if both are finite-state, or else by their form."""
    with suppress(TooLarge):
        if (one := machine_of(first)) and (other := machine_of(second)):
            return shortest_difference(one.rows, other.rows) is None
    return structurally_same(first, second)


def steady_stop(model: Distribution) -> Fraction | None:
    """The chance of stopping, if the model is geometric by its form."""
    if isinstance(model, StoppingProgram) and not arithmetic.variables_of(model.form.expression):
        return model.form.stop(0)
    return model.stop if isinstance(model, Geometric) else None


def _noise(model: Noisy) -> tuple[object, ...]:
    tokens = model.form.edit_tokens, model.form.stray_tokens
    return model.edits, model.strays, model.stray_length, model.may_empty, tokens


def _parts(model: Distribution, weight: Fraction) -> Iterator[tuple[Fraction, Distribution]]:
    if isinstance(model, Mixture):
        for share, part in model.components:
            yield from _parts(part, weight * share)
    else:
        yield weight, model


def _cancel(parts: list[tuple[Fraction, Distribution]]) -> bool:
    """Whether the weights sum to 0 among each set of parts that are the same."""
    totals: dict[int, Fraction] = {}
    for place, (weight, model) in enumerate(parts):
        first = next((seen for seen in totals if provably_same(parts[seen][1], model)), place)
        totals[first] = totals.get(first, 0) + weight
    return not any(totals.values())
