"""Finding a corpus's files in folders and archives, and opening them as streams of bytes."""

import os
import tarfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, Literal, Self, TypeAlias

from mdl.errors import InputError
from mdl.files.compression import DECOMPRESSORS, decompressed, readable

Format: TypeAlias = Literal["conllu", "chat", "text"]

_FORMATS: dict[str, Format] = {
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".conll": "conllu",
    ".cha": "chat",
    ".txt": "text",
}
_NAMES: dict[Format, str] = {"conllu": "CoNLL-U", "chat": "CHAT", "text": "plain text"}
_ARCHIVES = (".zip", ".tar", ".tgz")
_NOT_CORPORA = ("readme", "license", "licence", "copying")
ARCHIVE_FAULTS = (zipfile.BadZipFile, tarfile.TarError)


def _ending(name: str) -> str:
    """A file's ending in lower case, under any compression."""
    path = PurePosixPath(name.lower())
    return (path.with_suffix("") if path.suffix in DECOMPRESSORS else path).suffix


def format_by_name(name: str) -> Format | None:
    """The format that a file's name implies."""
    return _FORMATS.get(_ending(name))


def is_corpus_file(name: str) -> bool:
    """Whether a file of this name may be read as part of a folder."""
    return _ending(name) in (*_FORMATS, *_ARCHIVES)


def walk(folder: str) -> Iterator[str]:
    """The files in a folder at any depth, through links too, but for hidden ones."""

    def refuse(error: OSError) -> None:
        with readable(error.filename):
            raise error

    seen = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        seen.add(os.path.realpath(parent))
        fresh = (name for name in folders if os.path.realpath(Path(parent, name)) not in seen)
        folders[:] = sorted(name for name in fresh if not _is_hidden(name))
        yield from (os.path.join(parent, name) for name in names if not _is_hidden(name))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def chosen_files(
    names: Sequence[str], place: str, only: Format | None, passed: list[str]
) -> list[str]:
    """The corpus files of a folder or archive. Text beside annotated files goes in `passed`."""
    names = [name for name in names if not Path(name).name.lower().startswith(_NOT_CORPORA)]
    texts = [name for name in names if format_by_name(name) == "text"]
    wanted = (only,) if only else ("conllu", "chat")
    chosen = [n for n in names if format_by_name(n) in wanted or _ending(n) in _ARCHIVES]
    if chosen and not only:
        passed.extend(texts)
    if chosen or texts:
        return chosen or texts
    if only and (other := next(filter(None, map(format_by_name, names)), None)):
        cause = f"its files are {_NAMES[other]}, not {_NAMES[only]}"
        raise InputError(cause, "they need no parsing: `count` reads them without --format", place)
    cause = "it holds no .conllu, .cha or .txt file, other than hidden, readme and licence files"
    raise InputError(cause, "rename the files, or name each one", place)


def streams(
    path: str, raw: IO[bytes], only: Format | None, passed: list[str]
) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and content of an open file, or of each file in it if it is an archive."""
    if _ending(path) not in _ARCHIVES:
        yield path, decompressed(path, raw)
        return
    with readable(path, *ARCHIVE_FAULTS):
        members = _members(path, raw)
        visible = [m for m in members if not any(map(_is_hidden, PurePosixPath(m).parts))]
        for member in chosen_files(visible, path, only, passed):
            name = f"{path}/{member}"
            with _member(name, members[member]) as content:
                yield name, decompressed(name, content)


class _TarHeader(tarfile.TarInfo):
    """Left alone, `tarfile` takes a cut or damaged header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError:
            raise tarfile.ReadError("a member's header is cut off or damaged") from None


def _members(path: str, raw: IO[bytes]) -> dict[str, Callable[[], Any]]:
    """How to open each file of an archive. Of two with one name, only the last is unpacked."""
    if _ending(path) == ".zip":
        zipped = zipfile.ZipFile(raw)
        return {e.filename: partial(zipped.open, e) for e in zipped.infolist() if not e.is_dir()}
    tarred = tarfile.open(fileobj=raw, tarinfo=_TarHeader)  # noqa: SIM115
    return {e.name: partial(tarred.extractfile, e) for e in tarred if e.isfile()}


def _member(name: str, extract: Callable[[], IO[bytes]]) -> IO[bytes]:
    if _ending(name) in _ARCHIVES:
        raise InputError("it is an archive inside an archive", "unpack the outer one", name)
    try:
        return extract()
    except RuntimeError:
        raise InputError(
            "it is encrypted or packed by an unknown method", "unpack the archive first", name
        ) from None
