"""A power simulation as tables of constructions by participants."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import click

from limitlearn.report.text.terminal import Grid, print_grid, print_json
from mdl.judgments import Power

_Needed = dict[str, dict[int | None, int | None]]
"""The fewest constructions that reach the target, by test and number of participants."""

_TESTS = {
    "correlation": "Power to find the correlation",
    "comparison": "Power to tell the two predictors apart (Williams's test)",
}


def show(
    results: Sequence[Power], needed: _Needed, most: int, settings: dict[str, Any], as_json: bool
) -> None:
    """Print the power of every size, and the fewest constructions that reach the target.

    `most` is the largest size that was tried, and `settings` what the simulation assumed.
    """
    if as_json:
        enough = [
            {"test": test, "participants": people, "constructions": size}
            for test, sizes in needed.items()
            for people, size in sizes.items()
        ]
        print_json({"version": 1, **settings, "power": results, "needed": enough})
        return
    runs, alpha, target = settings["runs"], settings["alpha"], settings["target"]
    error = 0.5 / runs**0.5  # That of a power of one half, where it is greatest.
    click.echo(
        f"{runs:,} simulated studies of each size, at alpha = {alpha:g}. "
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
        rows.append([f"needed for {target:.0%}", *fewest])
        print_grid(Grid(_TESTS[test], headers, rows, names=0))
