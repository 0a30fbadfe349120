"""The chance that a draw ends, and whether it is below 1 where it is no known fraction."""

from fractions import Fraction
from typing import assert_never

from cpi.distribution import Distribution
from cpi.forms import Edited, Listed, Machine, Numbers, PatternProgram, Rules, WeightedSum, form_of


def mass_of(model: Distribution) -> Fraction | None:
    """The mass that the model states, or else that of its form."""
    if (mass := model.mass()) is not None or not (form := form_of(model)):
        return mass
    if isinstance(form, Edited) and (clean := mass_of(form.model)) is not None:
        return form.strays + (1 - form.strays) * clean
    if isinstance(form, WeightedSum):
        shares = [w * m for w, part in form.components if (m := mass_of(part)) is not None]
        return sum(shares, Fraction(0)) if len(shares) == len(form.components) else None
    return form.mass


def loses_mass(model: Distribution) -> bool:
    """Whether the mass is certainly below 1.

    >>> from cpi import Grammar
    >>> leaky = Grammar.from_text("S -> S S S [1/2] | 'a' [1/2]")
    >>> leaky.mass(), loses_mass(leaky)
    (None, True)
    """
    match form := form_of(model):
        case WeightedSum():
            return any(loses_mass(part) for _, part in form.components)
        case Edited():
            return form.strays < 1 and loses_mass(form.model)
        case Machine() | Rules():
            # They always know a mass of 1, even where they cannot work out a lesser one.
            return form.mass != 1
        case Listed() | PatternProgram() | Numbers() | None:
            return (mass := model.mass()) is not None and mass < 1
        case _:
            assert_never(form)
