"""The guard that every command passes before it runs: no output may cost the user a file,
or turn out to be unwritable once the work is done.

A command declares each output with `file`, `image` or `folder`. All its other text is taken to be
a possible input, so inputs need no declaring.
"""

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from os.path import exists, isdir, isfile, realpath
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NoReturn

import click
from click.decorators import FC


class Output(click.types.StringParamType):
    """The type of a path to write: a file or, with `holds`, a folder.

    A second file may be written `beside` it, with that added to the name. If `endings` are given,
    that happens only where the path has one of them.
    """

    def __init__(self, holds: str = "", beside: str = "", endings: tuple[str, ...] = ("",)) -> None:
        self.holds, self.beside, self.endings = holds, beside, endings

    def convert(self, value: Any, param: Any, ctx: Any) -> str:
        """Refuse text that would be written nowhere, or under a name that was not meant."""
        text = str(super().convert(value, param, ctx))
        if text in ("", "-") or (text.endswith(("/", os.sep)) and not (self.holds or isdir(text))):
            self.fail(f"{text!r} names no {'folder' if self.holds else 'file'}", param, ctx)
        return text


_IMAGE = Output()
file = partial(click.option, type=Output(), metavar="FILE")
image = partial(click.option, type=_IMAGE, metavar="FILE")


def folder(flag: str, *, holds: str, help: str, required: bool = False) -> Callable[[FC], FC]:
    """An option for a folder, which the command makes, of files whose names match a glob."""
    return click.option(flag, type=Output(holds), metavar="DIR", help=help, required=required)


def guard(command: click.Command) -> click.Command:
    """Make a command, and any beneath it, check its outputs before it does anything else."""
    if isinstance(command, click.Group):
        for inner in command.commands.values():
            guard(inner)
    if (run := command.callback) and any(isinstance(p.type, Output) for p in command.params):

        def checked(**values: Any) -> Any:
            _check([(p.type, t) for p in command.params for t in _texts(values.get(p.name or ""))])
            return run(**values)

        command.callback = checked
    return command


def _texts(value: object) -> list[str]:
    parts = value if isinstance(value, tuple) else [value]
    return [os.fspath(part) for part in parts if part and isinstance(part, str | Path)]


def _check(given: list[tuple[object, str]]) -> None:
    outputs = [(kind, text) for kind, text in given if isinstance(kind, Output)]
    files = [text for kind, text in outputs if not kind.holds]
    files += [
        text + kind.beside
        for kind, text in outputs
        if kind.beside and text.lower().endswith(kind.endings)
    ]
    folders = {Path(realpath(text)): kind.holds for kind, text in outputs if kind.holds}
    for kind, text in outputs:
        if kind is _IMAGE:
            from limitlearn.report.plots.figures import image_format

            image_format(text)
        parent = Path(realpath(text)).parent
        if exists(text) and isdir(text) != bool(kind.holds):
            _refuse(text, "it is not a folder" if kind.holds else "it is a folder")
        if not (kind.holds or isdir(parent) or parent in folders):
            _refuse(text, "its folder does not exist")
    for place, glob in folders.items():
        inside = [path for path in map(Path, map(realpath, files)) if path.parent == place]
        files += map(str, {place, *place.glob(glob), *(p for p in inside if p.match(glob))})
    inputs = (path for kind, text in given if not isinstance(kind, Output) for path in _read(text))
    taken = dict.fromkeys(map(_identity, inputs), "it would replace an input") if files else {}
    for path in files:
        if cause := taken.get(identity := _identity(path)):
            _refuse(path, cause)
        taken[identity] = "another output has the same path"
    for path in files:
        _require_writable(path, folder=Path(path) in folders)


def _require_writable(path: str, folder: bool) -> None:
    """A file is replaced by way of its folder, which may have to be made first."""
    from mdl.files.text import is_read_only

    if isdir(path) and not folder:
        _refuse(path, "it is a folder")
    if exists(path) and not (isfile(path) or isdir(path)):
        return  # A device or a pipe is written in place.
    if isfile(path) and is_read_only(path):
        _refuse(path, "it is read-only")
    target = Path(realpath(path))
    place = next(filter(exists, [target, *target.parents] if folder else target.parents))
    try:
        with suppress(FileNotFoundError):
            target.stat()  # This finds a name that is too long, and a loop of links.
        TemporaryFile(dir=place).close()
    except OSError as error:
        _refuse(path, str(error.strerror))
    # Some systems give these two no write bits, and count on the superuser to ignore that.
    if is_read_only(place) and str(place) not in ("/", "/root"):
        _refuse(path, f"the folder {place} is read-only")


def _read(text: str) -> Iterator[str | int]:
    """The files that a command may read when it is given this text. 0 is standard input."""
    if isdir(text):
        from mdl.corpus.readers.sources import is_corpus_file, walk

        yield from (f for f in walk(text) if is_corpus_file(f) or f.lower().endswith(".toml"))
    elif text == "-" or exists(text):
        yield 0 if text == "-" else text


def _identity(path: str | int) -> Hashable:
    """The same for every name and link of a file. A device or a pipe clashes with nothing."""
    if isfile(path):
        return os.stat(path).st_dev, os.stat(path).st_ino
    return object() if isinstance(path, int) or exists(path) else realpath(path)


def _refuse(path: str, cause: str) -> NoReturn:
    from mdl.errors import InputError

    raise InputError(f"cannot write it ({cause})", "choose another path", path)
