"""Saying when a model's draws may never end."""

from cpi import Distribution, Grammar, Mixture, Model
from cpi.families.finite_state.machine import FiniteState
from limitlearn.report.text.terminal import warn
from mdl.errors import TooLarge
from mdl.rational import format_rational


def mass_text(model: Model) -> str:
    """The total mass, or as much as is known of it."""
    if (mass := model.mass()) is not None:
        return format_rational(mass)
    return "below 1" if _loses_mass(model) else "at most 1"


def _loses_mass(model: Distribution) -> bool:
    if isinstance(model, Mixture):
        return any(_loses_mass(part) for _, part in model.components)
    # These families always know a mass of 1, even where they cannot work out a lesser one.
    mass = model.mass()
    return isinstance(model, Grammar | FiniteState) if mass is None else mass < 1


def warn_of_lost_mass(model: Model, path: str) -> None:
    """Warn if the total mass is known to be below 1, or is too hard to find."""
    try:
        mass = mass_text(model)
    except TooLarge as error:
        warn(f"{path}: the total mass is unknown, since {error.cause}")
        return
    if mass not in ("1", "at most 1"):
        warn(f"{path} has total mass {mass}; the rest goes to draws that never end")
