"""``limitlearn stimuli``."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from limitlearn import outputs
from limitlearn.options import as_json as json_option

if TYPE_CHECKING:
    from mdl.judgments import Stimulus

_file = click.argument("path", metavar="[CSV]", required=False)
_participants = click.option(
    "--participants", metavar="N", type=int, required=True, help="Best a multiple of 4."
)
_seed = click.option("--seed", metavar="S", type=int, required=True, help="Fixes every draw.")
_out = outputs.file("--out", metavar="CSV", help="Save to this file instead of printing.")


@click.group("stimuli")
def command() -> None:
    """Check stimuli, and build the lists of a judgment experiment.

    CSV has the columns item,construction,set,role,sentence,starred. Without it, the shipped
    model-written stimuli are used.
    """


@command.command()
@_out
def show(out: str | None) -> None:
    """Print the shipped stimuli as CSV, to use or to edit."""
    from limitlearn.report.text import stimuli as report

    _deliver(report.stimuli_table(_stimuli(None)), out)


@command.command()
@_file
@json_option
def check(path: str | None, as_json: bool) -> None:
    """Find faults in quadruplets. Exit status 1 if there are any.

    \b
    missing-role, repeated-role: A quadruplet lacks exactly one sentence for
      each role, or a set lacks a construction that the others have.
    mixed-constructions: A quadruplet's rows name different constructions.
    repeated-sentence, repeated-quadruplet: The same words came earlier,
      whatever their case and punctuation.
    misplaced-star: Role a has no star, another role has, or the text has a *.
    doubled-word: A word comes twice in a row. "Had had" and the like pass if
      the other three sentences account for them.
    not-parallel: The analogy a : b :: c : d fits better with two roles swapped,
      or the pairs make different kinds of change, which only a filler may do.
    """
    from limitlearn.report.text import stimuli as report
    from mdl.judgments import builtin_stimuli, check_stimuli, read_stimuli

    stimuli = builtin_stimuli() if path is None else read_stimuli(path)
    problems = check_stimuli(stimuli)
    report.show_problems(problems, len(stimuli), as_json=as_json)
    if problems:
        raise SystemExit(1)


@command.command()
@_file
@_participants
@_seed
@_out
@outputs.folder(
    "--folder", holds="participant-*.csv", help="Save one file for each participant here."
)
def lists(
    path: str | None, participants: int, seed: int, out: str | None, folder: str | None
) -> None:
    """Give each participant a Latin-square list, randomised in blocks."""
    from limitlearn.report.text import stimuli as report
    from mdl.judgments import build_lists, check_stimuli

    stimuli = _stimuli(path)
    trials = build_lists(stimuli, participants, seed=seed)
    report.warn_about_design(stimuli, participants, check_stimuli(stimuli))
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for number, own in groupby(trials, lambda trial: trial.participant):
            _deliver(report.trials_table(own), f"{folder}/participant-{number}.csv")
    if out or not folder:
        _deliver(report.trials_table(trials), out)


@command.command()
@_file
@click.option("--predictions", metavar="CSV", required=True, help="The table of predictors.")
@click.option("--predictor", metavar="NAME", help="The true one. Default: the first.")
@click.option("--r", type=float, required=True, help="Its correlation with the true scores.")
@_participants
@_seed
@_out
def simulate(
    path: str | None, predictions: str, predictor: str | None, out: str | None, **design: Any
) -> None:
    """Make simulated ratings, to rehearse an analysis before recruiting."""
    from limitlearn.report.text import stimuli as report
    from mdl.judgments import read_predictions, simulate_ratings

    truth, *_ = read_predictions(predictions, [predictor] if predictor else []).values()
    _deliver(report.ratings_table(simulate_ratings(_stimuli(path), truth, **design)), out)


def _stimuli(path: str | None) -> "tuple[Stimulus, ...]":
    from mdl.judgments import builtin_stimuli
    from mdl.judgments.stimuli.design import read_whole_quadruplets

    return builtin_stimuli() if path is None else read_whole_quadruplets(path)


def _deliver(text: str, path: str | None) -> None:
    from mdl.files.text import write_atomically

    if path:
        write_atomically(path, text)
    else:
        click.echo(text, nl=False)
