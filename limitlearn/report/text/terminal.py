"""Tables and JSON on standard output; warnings and progress on standard error."""

import json
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

import click
from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from mdl.rational import format_rational

_PIPED_WIDTH, _PROSE_WIDTH = 200, 80


class Grid(NamedTuple):
    """A titled table for a terminal or a page. Its first `names` columns are not numbers."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""
    names: int = 1


def print_json(document: object) -> None:
    """Print one JSON object, which may hold pydantic models. A `Fraction` is like ``"2/9"``."""
    click.echo(json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False, default=_exact))


def _exact(value: object) -> object:
    if isinstance(value, BaseModel):
        value.model_rebuild()  # Pydantic 2.9 would not build a deferred schema by itself here.
    return format_rational(value) if isinstance(value, Fraction) else to_jsonable_python(value)


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[str]], right: Collection[str] = ()
) -> None:
    """Print a table, with the `right` columns aligned right. Cells are never read as markup."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        table.add_column(
            Text(header), justify="right" if header in right else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console()
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    console.print(table)


def print_grid(grid: Grid) -> None:
    """Print a table with its title and note."""
    click.secho(f"\n{grid.title}", bold=True)
    print_table(grid.headers, grid.rows, right=grid.headers[grid.names :])
    print_wrapped(grid.note)


def print_wrapped(text: str) -> None:
    """Print each line as a paragraph."""
    wrapper = textwrap.TextWrapper(_PROSE_WIDTH, break_long_words=False, break_on_hyphens=False)
    for line in text.splitlines():
        click.echo(wrapper.fill(line))


def warn(message: str) -> None:
    """Print a warning."""
    click.echo(f"Warning: {message}", err=True)


@contextmanager
def progress(total: float | None) -> Iterator[Callable[[float, str], None]]:
    """A bar, shown only on a terminal. Yields a function of (amount done, label)."""
    console = Console(stderr=True)
    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, label: bar.update(task, completed=done, description=label)
