"""Frame counts and their examples on the terminal."""

import re
from itertools import starmap

import click

from limitlearn.report.text.numbers import ABSENT
from limitlearn.report.text.terminal import print_table, print_wrapped
from mdl.corpus import ConstructionCounts, Counts
from mdl.corpus.counting.counts import Example
from mdl.corpus.patterns.constructions import FRAMES
from mdl.corpus.prediction.years import lacking, uncounted

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def frame_cells(entry: ConstructionCounts) -> list[str]:
    """The counts from a to d."""
    return [f"{getattr(entry.counts, frame):,}" if entry.counts else ABSENT for frame in FRAMES]


def coverage(entry: ConstructionCounts) -> str:
    """What to say of a construction that was not counted in the whole corpus."""
    if entry.counts is None:
        return f"not counted: {uncounted(entry)}" if entry.missing else "not counted"
    return f"counted in {entry.words:,} words; the rest have no {lacking(entry)}" * bool(
        entry.missing
    )


def print_counts(counts: Counts) -> None:
    """A row for each construction."""
    click.echo(f"{counts.words:,} words\n")
    noted = any(map(coverage, counts.constructions))
    rows = ([e.name, *frame_cells(e), *[coverage(e)] * noted] for e in counts.constructions)
    print_table(["construction", *FRAMES, *["note"] * noted], rows, right=FRAMES)
    click.echo(
        "\na: forbidden form; b: its allowed twin; c, d: the same two where both are allowed"
    )
    if absent := [entry.name for entry in counts.constructions if entry.verb_count == 0]:
        print_wrapped(f"No verb in these words has the lemma of: {', '.join(absent)}.")
    doubted = [
        f"{frame} of {entry.name}"
        for entry in counts.constructions
        for frame in entry.unreliable
        if getattr(entry.counts, frame, 0)
    ]
    if doubted:
        print_wrapped(
            "These matches may be mostly parser errors or idioms, so by default no figure rests "
            f"on them; read them with --examples: {', '.join(doubted)}."
        )


def print_examples(counts: Counts, most: int) -> None:
    """Up to `most` sentences of each frame, after their file and line."""
    for entry in counts.constructions:
        for frame in FRAMES:
            examples = [example for example in entry.examples if example.frame == frame][:most]
            if examples:
                total = getattr(entry.counts, frame, len(examples))
                click.echo(f"\n{entry.name}, frame {frame} ({len(examples)} of {total:,})")
            for example in examples:
                place = _CONTROL.sub(" ", f"  {example.file}:{example.line}: ")
                click.echo(place + "".join(starmap(_styled, marked_parts(example))))


def marked_parts(example: Example) -> list[tuple[str, bool]]:
    """The sentence in stretches, each with whether it is a word that matched."""
    parts, done = [], 0
    for start, end in sorted(example.spans):
        if done <= start < end:
            parts += [(example.sentence[done:start], False), (example.sentence[start:end], True)]
            done = end
    return [part for part in [*parts, (example.sentence[done:], False)] if part[0]]


def _styled(text: str, matched: bool) -> str:
    """Click removes the style again where the output is not a terminal."""
    plain = _CONTROL.sub(" ", text)
    return click.style(plain, bold=True, underline=True) if matched else plain
