"""The options and the progress bar that `parse`, `count` and `learnability` share."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from limitlearn.options import as_json, jobs, taken

if TYPE_CHECKING:
    from mdl.corpus import Counts

_SECONDS_BETWEEN_LINES = 10

encoding = click.option(
    "--encoding", metavar="NAME", help="Of the corpus's files, such as latin-1. Default: UTF-8."
)
spacy_model = click.option(
    "--spacy-model", metavar="NAME", default="en_core_web_sm", help="English parser for plain text."
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")

_OPTIONS = (
    click.argument("corpus", nargs=-1),
    click.option(
        "--counts",
        "saved",
        metavar="FILE",
        multiple=True,
        help="Saved counts, as CSV or JSON. Several are added together, and to CORPUS.",
    ),
    click.option(
        "--shipped",
        metavar="PART",
        type=str.lower,
        help="Add shipped counts: all, speech, writing, treebanks, ewt, childes, oanc, gutenberg.",
    ),
    click.option(
        "--construction",
        "constructions",
        metavar="NAME|FILE",
        multiple=True,
        help="A shipped construction, a TOML file or a folder of them. Default: the paper's 15.",
    ),
    click.option(
        "--template",
        metavar="NAME|FILE",
        help="Apply to each of --verbs: dative, benefactive, causative, locative or passive.",
    ),
    click.option("--verbs", metavar="LIST|FILE", help="Lemmas, split by commas or line breaks."),
    click.option("--like", metavar="LIST|FILE", help="The alternating verbs that give q."),
    click.option(
        "--preposition", metavar="LIST", help="The template's preposition in b and d, such as à."
    ),
    click.option("--with-preposition", metavar="LIST", help="The locative's in a and c."),
    click.option("--case", metavar="NAME", help="The recipient's case in a and c, such as Dat."),
    click.option(
        "--speakers",
        metavar="ROLES",
        multiple=True,
        help="Roles split by commas, or 'all'. Default: all but the target child.",
    ),
    click.option(
        "--min-age", metavar="AGE", help="The child's least age: months, or 'years;months'."
    ),
    click.option("--max-age", metavar="AGE", help="Count only while the child is younger."),
    click.option(
        "--format",
        type=click.Choice(["conllu", "chat", "text"], case_sensitive=False),
        help="Overrides the files' endings. Default: by each file's name and first lines.",
    ),
    encoding,
    click.option("--skip-invalid", is_flag=True, help="Skip and count malformed sentences."),
    spacy_model,
    click.option(
        "--examples",
        metavar="N",
        type=click.IntRange(0),
        help="Show the first N sentences of each frame, with file and line.",
    ),
    click.option(
        "--seed",
        metavar="S",
        type=click.IntRange(0),
        help="Sample the examples at random, instead of taking the first.",
    ),
    jobs,
    scheduler,
    as_json,
)


def corpus_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command ``--json`` and the options that `counts_for` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def counts_for(
    constructions: tuple[str, ...], template: str | None, examples: int | None, **options: Any
) -> "Counts":
    """Call `gather_counts` as the options say, and show its progress and its warnings."""
    from limitlearn.report.text.terminal import warn
    from limitlearn.restrictions import check_grammars
    from mdl.corpus import Selection, apply_template, gather_counts, load_constructions

    verbs, like = options.pop("verbs"), options.pop("like")
    language = {k: _split(options.pop(k)) for k in ("preposition", "with_preposition", "case")}
    if bool(template) != bool(verbs) or (like and not template):
        raise click.UsageError("--template and --verbs go together, and --like needs both")
    if any(language.values()) and not template:
        raise click.UsageError("--preposition, --with-preposition and --case need a --template")
    wanted = load_constructions(constructions, check=check_grammars)
    if template:
        verbs, like = _lemmas(verbs), _lemmas(like)
        wanted += apply_template(template, verbs, like, check=check_grammars, **language)
    roles = tuple(_split(",".join(options.pop("speakers"))))
    options["selection"] = taken(Selection, options, speakers=roles)
    with showing_progress("words counted") as show:
        counts = gather_counts(
            constructions=wanted or None, examples=examples or 0, progress=show, **options
        )
    for warning in counts.warnings:
        warn(warning)
    return counts


def _split(given: str | None) -> list[str]:
    return [word.strip() for word in (given or "").split(",") if word.strip()]


def _lemmas(given: str | None) -> list[str]:
    from mdl.corpus.patterns.verb_lists import read_verbs, split_verbs

    if not given:
        return []
    is_file = "," not in given and (Path(given).is_file() or any(mark in given for mark in "./\\"))
    return read_verbs(given) if is_file else split_verbs(given)


@contextmanager
def showing_progress(unit: str) -> Iterator[Callable[[float, int], None]]:
    """A bar on a terminal. A log gets a line every few seconds."""
    from limitlearn.report.text.terminal import progress

    last_line = time.monotonic()
    with progress(1) as update:

        def show(share: float, done: int) -> None:
            nonlocal last_line
            label = f"{done:,} {unit}" + (f", {share:.0%} read" if share else "")
            update(share, label)
            if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES and not sys.stderr.isatty():
                click.echo(label, err=True)
                last_line = time.monotonic()

        yield show
