"""One search, which is stopped as soon as it has the answer."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from cpi import Model, Sample, diff
from cpi.families.noise.model import clean_model
from cpi.search import identify


class Case(NamedTuple):
    """A true model, its sample, and the options of `identify`, which include a limit of steps."""

    name: str
    truth: Model
    sample: Sample
    options: Mapping
    enough: float = -inf
    """A leader of at most these bits is right too. It is for weights that few draws show."""


class _Found(Exception):
    """Carries the step. Unlike an interrupt, it spares the certificate."""


def ending_at(truth, signal, enough=-inf):
    """An `on_progress` that raises once the leader is one that `diff` does not tell from this."""
    last = None

    def look(progress):
        nonlocal last
        if progress.lead is not last:
            last = progress.lead
            model = clean_model(last.model)
            if last.total_bits <= enough or diff(model, truth).verdict != "different":
                raise signal(last.steps)

    return look


def steps_to_find(case):
    """When the leader was first right, or None if it never was."""
    ending = ending_at(case.truth, _Found, case.enough)
    try:
        identify(case.sample, **case.options, on_progress=ending)
    except _Found as found:
        return found.args[0]
    return None


def nothing(*_, **__):
    """In place of a move or a proposer: it gives no drafts, no models and no steps."""
    return iter(())


def giving(result):
    """In place of some work: it takes no steps, and returns this."""

    def work(*_, **__):
        yield from ()
        return result

    return work
