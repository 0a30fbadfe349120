"""The `limitlearn` program: finds and guards the commands, and turns a failure into one message."""

import io
import os
import pkgutil
import sys
import warnings
from functools import cache
from importlib import import_module
from typing import Any

import click

from limitlearn import commands
from limitlearn.outputs import guard


class _BadInput(click.ClickException):
    exit_code = 2


@cache
def _load(name: str) -> click.Command:
    return guard(import_module(f"{commands.__name__}.{name}").command)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    from limitlearn.report.text.terminal import warn

    warn(str(message))


class _Commands(click.Group):
    """Imports a command's module only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in self.list_commands(ctx) else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        except ValueError as error:
            from pydantic import ValidationError

            from mdl.errors import InputError

            if isinstance(error, ValidationError):
                raise _BadInput(str(InputError.from_validation(error))) from None
            if isinstance(error, InputError):
                raise _BadInput(str(error)) from None
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="limitlearn")
def cli() -> None:
    """Exact tools for Hsu, Chater & Vitányi's analysis of language acquisition.

    Exit status: 0 done, 1 a check failed, 2 bad input.
    """


def main() -> None:
    """Run the program. Output is UTF-8 in every locale, like the files that it reads."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # After SIGTERM, a process of Python's own frees the workers' semaphores, and would warn of it.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
    try:
        try:
            cli(prog_name="limitlearn")
        finally:
            click.echo(nl=False)  # This flushes, so that a full disk is noticed here.
    except OSError as error:
        # Python would try the unwritten output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if not isinstance(error, BrokenPipeError):
            place = error.filename or "cannot write the output"
            click.echo(f"Error: {place}: {error.strerror or error}", err=True)
        sys.exit(1 if isinstance(error, BrokenPipeError) else _BadInput.exit_code)
