"""Whether a draw may never end, even where the chance of that is no known fraction."""

from cpi.distribution import Distribution
from cpi.forms import Machine, Rules, form_of
from cpi.forms.models import clean_parts, mass_of


def loses_mass(model: Distribution) -> bool:
    """Whether the mass is certainly below 1.

    >>> from cpi import Grammar
    >>> leaky = Grammar.from_text("S -> S S S [1/2] | 'a' [1/2]")
    >>> leaky.mass(), loses_mass(leaky)
    (None, True)
    """
    # Machines and rules always know a mass of 1, even where they cannot work out a lesser one.
    return any(
        isinstance(form_of(part), Machine | Rules) if (mass := mass_of(part)) is None else mass < 1
        for weight, part in clean_parts(model)
        if weight
    )
