"""Whether some of a model's draws never end, even where their share is no known fraction."""

from typing import assert_never

from cpi.distribution import Distribution
from cpi.forms import (
    Edited,
    Listed,
    Machine,
    Numbers,
    Pattern,
    Rules,
    WeightedSum,
    form_of,
)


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
        case Listed() | Pattern() | Numbers() | None:
            return (mass := model.mass()) is not None and mass < 1
        case _:
            assert_never(form)
