"""Whether some of a model's draws never end, even where their share is no known fraction."""

from cpi.distribution import Distribution
from cpi.families.finite_state.model import FiniteState
from cpi.families.grammar import Grammar
from cpi.families.mixture import Mixture
from cpi.families.noise.model import Noisy


def loses_mass(model: Distribution) -> bool:
    """Whether the mass is certainly below 1.

    >>> leaky = Grammar.from_text("S -> S S S [1/2] | 'a' [1/2]")
    >>> leaky.mass(), loses_mass(leaky)
    (None, True)
    """
    if isinstance(model, Mixture):
        return any(loses_mass(part) for _, part in model.components)
    if isinstance(model, Noisy):
        return model.strays < 1 and loses_mass(model.model)
    # These families always know a mass of 1, even where they cannot work out a lesser one.
    mass = model.mass()
    return isinstance(model, Grammar | FiniteState) if mass is None else mass < 1
