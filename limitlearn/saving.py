"""Saving what a search found, so that a refused file costs none of its work."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from secrets import token_hex
from tempfile import gettempdir

from cpi import Model
from cpi.files import save_model
from limitlearn.report.text.terminal import warn
from mdl.errors import InputError


@contextmanager
def saving(outputs: Iterable[str | None]) -> Iterator[Callable[[Model, str], None]]:
    """Yields a function that saves a model to one of the command's `outputs`.

    Its refusals wait for the end of the block. The last is then raised, unless the block failed,
    and any that is not raised becomes a warning.
    """
    planned = {os.path.realpath(path) for path in outputs if path}
    refusals: list[InputError] = []

    def save(model: Model, path: str) -> None:
        try:
            _save(model, path, planned)
        except InputError as refusal:
            refusals.append(refusal)

    try:
        yield save
        if refusals:
            raise refusals.pop()
    finally:
        for refusal in refusals:
            warn(str(refusal))


def _save(model: Model, path: str, planned: Collection[str]) -> None:
    """A model that cannot be saved as asked is kept as JSON, under a name that no other gets."""
    try:
        save_model(model, path)
    except InputError as refusal:
        names = (f"{path}.{number}.json" if number else f"{path}.json" for number in count())
        places = [os.path.join(gettempdir(), f"limitlearn-{token_hex(8)}.json")]
        if os.path.isfile(path) or not os.path.exists(path):  # Nothing belongs beside a device.
            unplanned = (name for name in names if os.path.realpath(name) not in planned)
            places.insert(0, next(name for name in unplanned if not os.path.lexists(name)))
        for place in places:
            with suppress(InputError):
                save_model(model, place)
                break
        else:
            raise
        remedy = f"the model was saved as {place} instead"
        raise InputError(refusal.cause, remedy, path) from None
