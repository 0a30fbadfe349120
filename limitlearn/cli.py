"""The `limitlearn` program: finds the commands, and guards them."""

import errno
import io
import os
import pkgutil
import sys
import warnings
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import click

from limitlearn import commands
from limitlearn.failures import Crash, reported
from limitlearn.outputs import guard


@cache
def _load(name: str) -> click.Command:
    return guard(import_module(f"{commands.__name__}.{name}").command)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    from limitlearn.report.text.terminal import warn

    with suppress(OSError):  # The work that warned may yet write a file.
        warn(str(message))


class _Commands(click.Group):
    """Imports a command's module only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in self.list_commands(ctx) else None

    def make_context(self, *arguments: Any, **settings: Any) -> click.Context:
        with reported():
            if sys.stdout is None:  # Python would drop all that is printed.
                raise OSError(errno.EBADF, "standard output is closed")
            return super().make_context(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        with reported(), warnings.catch_warnings():
            warnings.showwarning = _show_warning
            try:
                return super().invoke(ctx)
            finally:
                click.echo(nl=False)  # This flushes, so that a full disk is noticed here.


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="limitlearn")
def cli() -> None:
    """Exact tools for Hsu, Chater & Vitányi's analysis of language acquisition.

    Exit status: 0 done, 1 a check failed, 2 bad input, 3 a crash, 130 interrupted.
    Status 2 also covers a limit or an output that cannot be written, and 3 a lack of memory or a
    lost worker. A closed pipe gives 141, silently. LIMITLEARN_TRACEBACK=1 shows where a crash was.
    """


def main() -> None:
    """Run the program. Output is UTF-8 in every locale, like the files that it reads."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # After SIGTERM, a process of Python's own frees the workers' semaphores, and would warn of it.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
    try:
        cli(prog_name="limitlearn")
    except OSError:  # Not even the message could be written.
        sys.exit(Crash.exit_code)
    finally:
        # Python would try any unwritten output again as it exits, and complain.
        for descriptor in 1, 2:
            try:
                click.echo(nl=False, err=descriptor == 2)
            except OSError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
