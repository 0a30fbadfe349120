"""The reference for the command line, from each command's own help."""

import click

from limitlearn.cli import cli

_WIDTH = 96


def commands_page() -> str:
    top = click.Context(cli, info_name="limitlearn", terminal_width=_WIDTH)
    parts = [
        "# Commands",
        "This page is each command's `--help`, collected by `python -m docs.generate`.",
        _help(top),
    ]
    for name in cli.list_commands(top):
        context = click.Context(cli.get_command(top, name), parent=top, info_name=name)
        parts += [f"## {name}", _help(context)]
    return "\n\n".join(parts) + "\n"


def _help(context: click.Context) -> str:
    return f"```text\n{context.get_help()}\n```"
