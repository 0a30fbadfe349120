"""Text files: decoding as editors save them, and atomic writing."""

import errno
import io
import os
import secrets
import shutil
import sys
from codecs import iterdecode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, TypeAlias

from webencodings import iter_decode

from mdl.errors import InputError, TooLarge, quoted
from mdl.files.compression import decompressed, readable

StrPath: TypeAlias = str | os.PathLike[str]
MAX_FILE_CHARACTERS = 64_000_000
"""The limit on a file that is read whole."""

BLOCK_BYTES = 1 << 15
"""Longer blocks mean fewer Python steps. Shorter ones are more often ASCII, which is quickest."""

_ICONV = "; for Latin-1, `iconv -f latin1 -t utf-8` does that"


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


def text_blocks(
    stream: IO[bytes], name: StrPath, encoding: str | None = None, option: str = ""
) -> Iterator[tuple[int, str]]:
    """Text as blocks with ``\\n`` line endings, and the line where each starts.

    All reading of text goes through here. A block may end in the middle of a line. Without an
    `encoding` it is UTF-8 or marked UTF-16. Errors advise the user's `option` for it, if any.
    """
    require_encoding(encoding)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line, data = 1, iter(lambda: stream.read(BLOCK_BYTES), b"")
    try:
        blocks = iterdecode(data, encoding) if encoding else iter_decode(data, "utf-8", "strict")[0]
        for block in map(newlines.decode, blocks):
            if "\0" in block:
                line += block.count("\n", 0, block.index("\0"))
                raise InputError("the file is not plain text", "save it as UTF-8 text", name, line)
            # Files that were joined end to end have a byte-order mark where each part begins.
            yield line, block.removeprefix("\ufeff").replace("\n\ufeff", "\n")
            line += block.count("\n")
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            before = error.object[: error.start].decode(error.encoding, "replace")
            line += newlines.decode(before, final=True).count("\n")
        advice = f", or name its {option}, such as latin-1" if option else _ICONV
        cause = f"the text is not {encoding or 'UTF-8'}"
        raise InputError(cause, f"save it as UTF-8{advice}", name, line) from None
    yield line, newlines.decode("", final=True)


def require_encoding(encoding: str | None) -> None:
    """Refuse a name that is no text encoding."""
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        cause = f"there is no text encoding {quoted(encoding)}"
        raise InputError(cause, "give one such as latin-1 or cp1252") from None


def read_text(
    path: StrPath,
    limit: int = MAX_FILE_CHARACTERS,
    *,
    unpack: bool = False,
    encoding: str | None = None,
    option: str = "",
) -> str:
    """A whole file of at most `limit` characters, with ``\\n`` line endings.

    With `unpack` it is decompressed if its name says so. What we save is plain under any name.
    """
    text = io.StringIO()
    with opened(path) as stream, readable(path):
        content = decompressed(path, stream) if unpack else stream
        for _, block in text_blocks(content, path, encoding, option):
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
