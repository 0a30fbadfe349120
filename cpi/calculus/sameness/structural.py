"""Sameness that the models' form proves. Where it proves none, they may still be the same."""

from contextlib import suppress
from fractions import Fraction

from cpi.calculus.sameness.equivalence import shortest_difference
from cpi.calculus.sameness.lumping import lump_together
from cpi.distribution import Distribution, Model
from cpi.forms import Edited, NextTokenRule, Numbers, WeightedSum, form_of, machine_of, rules_of
from cpi.forms.models import parts_of
from mdl.errors import TooLarge


def structurally_same(first: Distribution, second: Distribution) -> bool:
    """Whether the models have the same rules, or are built alike from parts that are the same."""
    if first is second or (steady_stop(first) or -1) == steady_stop(second):
        return True
    mine, theirs = form_of(first), form_of(second)
    if isinstance(mine, Edited) and isinstance(theirs, Edited):
        return _noise(mine) == _noise(theirs) and provably_same(mine.model, theirs.model)
    finite = [form.entries for form in (mine, theirs) if isinstance(form, NextTokenRule)]
    if len(finite) == 2 and None not in finite:
        return finite[0] == finite[1]
    with suppress(TooLarge):
        one, other = rules_of(first), rules_of(second)
        if (
            one
            and other
            and one.empty[0] == other.empty[0]
            and (lump_together(one.table, other.table) or lump_together(one.normal, other.normal))
        ):
            return True
    if isinstance(mine, WeightedSum) or isinstance(theirs, WeightedSum):
        return _cancel([*parts_of(first, Fraction(1)), *parts_of(second, Fraction(-1))])
    return isinstance(first, Model) and first == second


def provably_same(first: Distribution, second: Distribution) -> bool:
    """Whether the models are the same: decided if both are finite-state, or else by their form."""
    with suppress(TooLarge):
        if (one := machine_of(first)) and (other := machine_of(second)):
            return shortest_difference(one.rows, other.rows) is None
    return structurally_same(first, second)


def steady_stop(model: Distribution) -> Fraction | None:
    """The chance of stopping, if the model is geometric by its form."""
    return form.steady if isinstance(form := form_of(model), Numbers) else None


def _noise(model: Edited) -> tuple[object, ...]:
    tokens = model.edit_tokens, model.stray_tokens
    return model.edits, model.strays, model.stray_length, model.may_empty, tokens


def _cancel(parts: list[tuple[Fraction, Distribution]]) -> bool:
    """Whether the weights sum to 0 among each set of parts that are the same."""
    totals: dict[int, Fraction] = {}
    for place, (weight, model) in enumerate(parts):
        first = next((seen for seen in totals if provably_same(parts[seen][1], model)), place)
        totals[first] = totals.get(first, 0) + weight
    return not any(totals.values())
