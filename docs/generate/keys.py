"""The keys of construction files and patterns, from the classes that validate them."""

import ast
import inspect
from collections.abc import Iterator
from itertools import zip_longest

from pydantic import BaseModel

from docs.generate.shipped import table
from mdl.corpus.patterns.constructions import FRAMES, Construction, Frame
from mdl.corpus.patterns.grammars import Fragments
from mdl.corpus.patterns.pattern import Neighbour, Pattern
from mdl.corpus.patterns.templates import Heading

_PAGE = """# The keys of a construction's file

[Your own construction](constructions.md#your-own-construction) shows a file at work. This page is
generated from the classes that read it, by `python -m docs.generate`.

## The file

The keys `a`, `b`, `c` and `d` hold the frames.

{file}

## Templates

{templates}

## Frames

{frame} Its `match` is [a pattern](#patterns).

{frames}

## Grammars in free text

{fragments}

## Patterns

{pattern}
The [shipped terms](../mdl/corpus/data/terms.toml) include `transitive`, `passive` and
`wh-word`. Regular expressions are in [Rust's syntax](https://docs.rs/regex), which is much like
Python's with no look-around or backreferences. So matching takes time in proportion to the word.

{patterns}
"""


def keys_page() -> str:
    return _PAGE.format(
        file=_table(Construction),
        templates=_table(Heading),
        frame=inspect.getdoc(Frame),
        frames=_table(Frame),
        fragments=inspect.getdoc(Fragments),
        pattern=inspect.getdoc(Pattern),
        patterns=_table(Pattern, Neighbour),
    )


def meanings(model: type[BaseModel]) -> Iterator[tuple[str, str]]:
    """Each field that the class declares: its key in a file, and its docstring if it has one."""
    [declared] = ast.parse(inspect.getsource(model)).body
    for statement, following in zip_longest(declared.body, declared.body[1:]):
        if isinstance(statement, ast.AnnAssign):
            field = model.model_fields[name := statement.target.id]
            plain = "Required" if field.is_required() else "Optional"
            written = following.value.value if isinstance(following, ast.Expr) else plain
            yield field.alias or name, " ".join(written.split())


def _table(*models: type[BaseModel]) -> str:
    rows = (
        (f"`{key}`", meaning.replace("|", r"\|"))
        for model in models
        for key, meaning in meanings(model)
        if key not in FRAMES
    )
    return table("Key | Meaning", rows)
