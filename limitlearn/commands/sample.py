"""``limitlearn sample``."""

import sys
from itertools import islice

import click

from limitlearn import options

_LINES_PER_WRITE = 10_000


@click.command("sample")
@click.argument("model_path", metavar="MODEL")
@click.option("-n", "count", type=click.IntRange(min=0), required=True, help="How many draws.")
@click.option("--seed", type=click.IntRange(min=0), required=True, help="Fixes the draws.")
@options.chars
@options.normalise
def command(model_path: str, count: int, seed: int, chars: bool, normalise: bool) -> None:
    """Print exact draws from a model, one a line."""
    from cpi.files.samples import sentence_lines
    from limitlearn.report.text.mass import load_watched
    from mdl.errors import reading

    draws = load_watched(model_path, normalise).draws(count, seed)
    with reading(model_path):
        while block := list(islice(draws, _LINES_PER_WRITE)):
            sys.stdout.write(sentence_lines(block, chars=chars))
