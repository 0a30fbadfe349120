"""Options that several commands share."""

from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from pydantic import BaseModel

_Settings = TypeVar("_Settings", bound="BaseModel")

chars = click.option("--chars", is_flag=True, help="Each character is a token.")
as_is = click.option(
    "--as-is",
    is_flag=True,
    help="Take each line as it stands, though the file looks like a table or another format.",
)
counts = click.option("--counts", is_flag=True, help="Each line is a sentence, a tab and a count.")
normalise = click.option(
    "--normalise", is_flag=True, help="Rescale an NLTK or OpenFst file's weights to sum to 1."
)
jobs = click.option("--jobs", metavar="N", type=click.IntRange(1, 1024), help="Default: all cores.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def taken(kind: type[_Settings], given: dict[str, Any], **others: Any) -> _Settings:
    """A pydantic model of the options that are named like its fields. They leave `given`."""
    named = {name: given.pop(name) for name in kind.model_fields if name in given}
    return kind(**named, **others)
