"""A power simulation as tables of constructions by participants."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import click

from limitlearn.report.text.terminal import Grid, print_grid, print_json
from mdl.judgments import Effect, Power, Raters

_Needed = dict[str, dict[int | None, int | None]]
"""The fewest constructions that reach the target, by test and number of participants."""

_TESTS = {
    "correlation": "Power to find the correlation",
    "comparison": "Power to tell the two predictors apart (Williams's test)",
}


class Settings(NamedTuple):
    """What a simulation assumed, and the power that is asked for."""

    truth: Effect
    raters: Raters
    target: float
    alpha: float
    runs: int
    seed: int


def show(
    results: Sequence[Power], settings: Settings, *, as_json: bool, needed: _Needed, most: int
) -> None:
    """Print the power of every size, and the fewest constructions that reach the target.

    `most` is the largest size that was tried.
    """
    if as_json:
        print_json(_document(results, settings, needed))
        return
    error = 0.5 / settings.runs**0.5  # That of a power of one half, where it is greatest.
    click.echo(
        f"{settings.runs:,} simulated studies of each size, at alpha = {settings.alpha:g}. "
        f"Standard errors are at most {error:.1%}.\n"
        "Columns are participants; 'unlimited' has no rating error."
    )
    for test in needed:
        headers = ["constructions", *(str(people or "unlimited") for people in needed[test])]
        rows = [
            [str(size), *(f"{getattr(result, test):.0%}" for result in row)]
            for size, row in groupby(results, lambda result: result.constructions)
        ]
        fewest = [str(size or f">{most}") for size in needed[test].values()]
        rows.append([f"needed for {settings.target:.0%}", *fewest])
        print_grid(Grid(_TESTS[test], headers, rows, names=0))


def _document(results: Sequence[Power], settings: Settings, needed: _Needed) -> dict[str, object]:
    return {
        "version": 1,
        **settings._asdict(),
        "truth": settings.truth.model_dump(),
        "raters": settings.raters.model_dump(),
        "power": [result.model_dump() for result in results],
        "needed": [
            {"test": test, "participants": people, "constructions": size}
            for test, sizes in needed.items()
            for people, size in sizes.items()
        ],
    }
