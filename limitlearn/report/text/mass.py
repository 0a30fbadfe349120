"""Saying when a model's draws may never end, or may meet a failed step."""

import sys

import click

from cpi import Model
from cpi.calculus.mass import loses_mass
from cpi.files import load_model
from cpi.forms import NextTokenRule
from cpi.forms.models import clean_forms
from limitlearn.report.text.terminal import warn
from mdl.errors import TooLarge
from mdl.rational import format_rational


def mass_text(model: Model) -> str:
    """The total mass, or as much as is known of it."""
    if (mass := model.mass()) is not None:
        return format_rational(mass)
    return "below 1" if loses_mass(model) else "at most 1"


def load_watched(path: str, normalise: bool) -> Model:
    """A model. As the command ends, each program in it reports its first failed step."""
    model = load_model(path, normalise=normalise)

    @click.get_current_context().call_on_close
    def report() -> None:
        for form in clean_forms(model):
            failure = form.failure if isinstance(form, NextTokenRule) else None
            if failure and failure.cause not in str(sys.exception()):  # An error may say it too.
                warn(str(failure.at(path)))

    return model


def load_with_warning(path: str, normalise: bool) -> Model:
    """A model, with a warning if its total mass is known to be below 1, or is too hard to find."""
    model = load_watched(path, normalise)
    try:
        mass = mass_text(model)
    except TooLarge as error:
        warn(f"{path}: the total mass is unknown, since {error.cause}")
        return model
    if mass not in ("1", "at most 1"):
        warn(f"{path} has total mass {mass}; the rest goes to draws that never end")
    return model
