"""The reference for the command line, from each command's own help."""

import inspect
import json
from collections import defaultdict
from collections.abc import Iterator

import click
from click.testing import CliRunner

from docs.generate.shipped import table
from limitlearn.cli import cli
from limitlearn.report.text.audit import print_document
from mdl.corpus import ConstructionCounts, Counts, GrammarSize
from mdl.corpus.counting.counts import Example

_WIDTH = 96
_SAVED = {
    "The top level": Counts,
    "`constructions`": ConstructionCounts,
    "`grammar`": GrammarSize,
    "`examples`": Example,
}
_JSON = """## JSON of counts and years

`count --json` prints, and `count --out` saves, the fields of `mdl.corpus.Counts`. The CSV has no
examples, warnings or `missing`. `learnability --json` adds the keys of the last column, which
`mdl.corpus.Prediction` explains. They are null where a figure is missing.

{keys}

`q`, `occurrences_per_year` and `years` are fractions in strings, and an `_exact` key holds an
expression such as `"18 + log2(25)"`. An example's `spans` give the start and end of each matched
word. `registers` compares speech with writing, and is empty but for the whole shipped counts.
`sensitivity` comes on request."""


def commands_page() -> str:
    top = click.Context(cli, info_name="limitlearn", terminal_width=_WIDTH, **cli.context_settings)
    opening = "This page is each command's `--help`, collected by `python -m docs.generate`."
    return "\n\n".join(["# Commands", opening, *_sections(top), _audit_keys(), _json_keys()]) + "\n"


def _sections(context: click.Context) -> Iterator[str]:
    """A command's help, and then that of its subcommands under their names."""
    yield f"```text\n{context.get_help()}\n```"
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            inner = click.Context(group.get_command(context, name), parent=context, info_name=name)
            yield f"## {inner.command_path.removeprefix('limitlearn ')}"
            yield from _sections(inner)


def _audit_keys() -> str:
    """The keys are read off the audit of one claim."""
    options = ["audit", "--claim", "ceiling-code-is-optimal", "--json"]
    document = json.loads(CliRunner().invoke(cli, options).stdout)
    [claim] = document["claims"]
    objects = {"`claims`": claim, "`proof`": claim["proof"], "`evidence`": claim["evidence"][0]}
    rows = ((name, ", ".join(f"`{key}`" for key in keys)) for name, keys in objects.items())
    meaning = inspect.getdoc(print_document)
    return f"## JSON of the audit\n\n{meaning}\n\n{table('Object | Keys', rows)}"


def _json_keys() -> str:
    """The keys are read off a run on the shipped counts, in which every kind of figure occurs."""
    options = ["learnability", "--json", "--sensitivity", "--trust-frames"]
    document = json.loads(CliRunner().invoke(cli, options).stdout)
    printed = defaultdict(dict, {"The top level": document})
    for construction in document["constructions"]:
        printed["`constructions`"] |= construction
        for key, value in construction.items():
            if isinstance(value, dict) and key != "counts":
                printed[f"`{key}`"] |= value
    rows = []
    for name in _SAVED | printed:
        saved = _SAVED[name].model_fields if name in _SAVED else {}
        added = [key for key in printed[name] if key not in saved]
        rows.append((name, *(", ".join(f"`{key}`" for key in keys) for keys in (saved, added))))
    return _JSON.format(keys=table("Object | Saved counts | Added by `learnability`", rows))
