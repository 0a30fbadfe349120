"""The reference for the command line, from each command's own help."""

from collections.abc import Iterator

import click

from limitlearn.cli import cli

_WIDTH = 96


def commands_page() -> str:
    top = click.Context(cli, info_name="limitlearn", terminal_width=_WIDTH, **cli.context_settings)
    opening = "This page is each command's `--help`, collected by `python -m docs.generate`."
    return "\n\n".join(["# Commands", opening, *_sections(top)]) + "\n"


def _sections(context: click.Context) -> Iterator[str]:
    """A command's help, and then that of its subcommands under their names."""
    yield f"```text\n{context.get_help()}\n```"
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            inner = click.Context(group.get_command(context, name), parent=context, info_name=name)
            yield f"## {inner.command_path.removeprefix('limitlearn ')}"
            yield from _sections(inner)
