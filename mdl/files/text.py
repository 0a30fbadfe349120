"""Text files: decoding as editors save them, and atomic writing."""

import codecs
import errno
import io
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, TypeAlias, cast

from webencodings import iter_decode

from mdl.errors import InputError, TooLarge, quoted
from mdl.files.compression import decompressed, readable

StrPath: TypeAlias = str | os.PathLike[str]
MAX_FILE_CHARACTERS = 64_000_000
"""The limit on a file that is read whole."""

BLOCK_BYTES = 1 << 15
"""Longer blocks mean fewer Python steps. Shorter ones are more often ASCII, which is quickest."""


def path_list(paths: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or several, as a list."""
    return [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


@contextmanager
def opened(path: StrPath) -> Iterator[IO[bytes]]:
    """The bytes of a file, or of standard input for ``-``. A failure becomes `InputError`."""
    if os.fspath(path) == "-" and sys.stdin is None:
        raise InputError("standard input is closed", "name a file")
    try:
        with nullcontext(sys.stdin.buffer) if os.fspath(path) == "-" else open(path, "rb") as raw:
            yield raw
    except OSError as error:
        raise InputError(f"cannot read it ({error.strerror})", "check the path", path) from None


def text_blocks(stream: IO[bytes], name: StrPath) -> Iterator[tuple[int, str]]:
    """UTF-8 or marked UTF-16 as blocks with ``\\n`` line endings, and the line where each starts.

    All reading of text goes through here. A block may end in the middle of a line.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        blocks, _ = iter_decode(iter(lambda: stream.read(BLOCK_BYTES), b""), "utf-8", "strict")
        for block in map(newlines.decode, blocks):
            if "\0" in block:
                line += block.count("\n", 0, block.index("\0"))
                raise InputError("the file is not plain text", "save it as UTF-8 text", name, line)
            # Files that were joined end to end have a byte-order mark where each part begins.
            yield line, block.removeprefix("\ufeff").replace("\n\ufeff", "\n")
            line += block.count("\n")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        line += newlines.decode(before, final=True).count("\n")
        remedy = "save it as UTF-8; for Latin-1, `iconv -f latin1 -t utf-8` does that"
        raise InputError("the text is not UTF-8", remedy, name, line) from None
    yield line, newlines.decode("", final=True)


def require_encoding(encoding: str | None) -> None:
    """Refuse a name that is no text encoding."""
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        cause = f"there is no text encoding {quoted(encoding)}"
        raise InputError(cause, "give one such as latin-1 or cp1252") from None


def recoded(stream: IO[bytes], encoding: str | None) -> IO[bytes]:
    """A stream as UTF-8, if the user named its encoding."""
    require_encoding(encoding)
    return cast("IO[bytes]", codecs.EncodedFile(stream, "utf-8", encoding)) if encoding else stream


@contextmanager
def offering_encoding(encoding: str | None, option: str = "--encoding") -> Iterator[None]:
    """Where the block cannot decode a file, advise the option that names its encoding."""
    try:
        yield
    except InputError as error:
        if not isinstance(error.__context__, UnicodeError):
            raise
        cause = f"the text is not {encoding or 'UTF-8'}"
        remedy = f"save it as UTF-8, or name its {option}, such as latin-1"
        raise InputError(cause, remedy, error.path, error.line) from None


def read_text(
    path: StrPath,
    limit: int = MAX_FILE_CHARACTERS,
    *,
    unpack: bool = False,
    encoding: str | None = None,
) -> str:
    """A whole file of at most `limit` characters, with ``\\n`` line endings.

    With `unpack` it is decompressed if its name says so. What we save is plain under any name.
    """
    text = io.StringIO()
    with opened(path) as stream, readable(path):
        content = recoded(decompressed(path, stream) if unpack else stream, encoding)
        for _, block in text_blocks(content, path):
            text.write(block)
            if text.tell() > limit:
                raise TooLarge(f"the file has over {limit:,} characters", "use a smaller one", path)
    return text.getvalue()


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not replaced.
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise InputError(
            f"cannot write it ({error.strerror})", "choose a file in a writable folder", path
        ) from None


def is_read_only(path: StrPath) -> bool:
    """Whether a file or folder is closed to writing. Root, who could write it, heeds that too."""
    return not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222)


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and is_read_only(target):
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
