"""Stimuli, their faults and their lists, as tables."""

from collections import Counter
from collections.abc import Iterable, Sequence

import click

from limitlearn.report.text.terminal import print_json, print_table, warn
from mdl.files.tables import format_table
from mdl.judgments import Problem, Ratings, Stimulus, Trial
from mdl.judgments.labels import ROLES
from mdl.judgments.notes import counted

_SENTENCE = ["item", "construction", "set", "role", "sentence"]


def show_problems(problems: Sequence[Problem], sentences: int, *, as_json: bool) -> None:
    """Print the result of a check."""
    if as_json:
        print_json({"problems": problems})
        return
    if problems:
        rows = [[p.item, p.set, p.kind, p.detail] for p in problems]
        print_table(["item", "set", "kind", "detail"], rows)
    click.echo(f"{counted(len(problems), 'problem')} in {counted(sentences, 'sentence')}.")


def warn_about_design(
    stimuli: Sequence[Stimulus], participants: int, problems: Iterable[Problem]
) -> None:
    """Say what keeps a design from being sound and balanced."""
    for problem in problems:
        warn(f"item {problem.item} set {problem.set}: {problem.detail}")
    for name, size in Counter(s.set for s in stimuli if s.role == "a").items():
        if lacking := -size % len(ROLES):
            warn(
                f"set {name} has {counted(size, 'quadruplet')}, so its lists cannot have equally "
                f"many of each role; add {counted(lacking, 'filler')}"
            )
    if participants % len(ROLES):
        warn(f"{counted(participants, 'participant')} cannot fill four conditions equally")


def stimuli_table(stimuli: Iterable[Stimulus]) -> str:
    """The CSV text that `read_stimuli` reads."""
    return format_table([*_SENTENCE, "starred"], ([*_cells(s), int(s.starred)] for s in stimuli))


def trials_table(trials: Iterable[Trial]) -> str:
    """CSV text with one row a trial."""
    return format_table(
        ["participant", "condition", "position", "block", *_SENTENCE],
        ([t.participant, t.condition, t.position, t.block, *_cells(t.stimulus)] for t in trials),
    )


def _cells(stimulus: Stimulus) -> list[str]:
    return [getattr(stimulus, name) for name in _SENTENCE]


def ratings_table(ratings: Ratings) -> str:
    """The CSV text that `read_ratings` reads."""
    return format_table(
        ["participant", "construction", "set", "role", "rating"],
        ([r.participant, r.construction, r.set, r.role, r.value] for r in ratings.responses),
    )
