"""A whole corpus as a stream of pieces."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from mdl.corpus.readers.pieces import Piece, pieces_of
from mdl.corpus.readers.sources import Format, chosen_files, streams, walk
from mdl.errors import InputError
from mdl.files.text import StrPath, opened, path_list, require_encoding

UNFINISHED = "PARSE-UNFINISHED"
"""A file of this name lies in a folder of parses until all of them are written."""

_FINISH_IT = "run the same `limitlearn parse` again to finish it"


class Corpus:
    """The files at some paths. With a format, only files of that kind are taken from folders."""

    def __init__(
        self, paths: StrPath | Iterable[StrPath], given: Format | None, encoding: str | None = None
    ) -> None:
        if given not in (None, "conllu", "chat", "text"):
            raise InputError(f"there is no format {given!r}", "use conllu, chat or text")
        require_encoding(encoding)
        self._format, self._encoding = given, encoding
        self._passed: list[str] = []
        named = [file for path in path_list(paths) for file in self._files_at(path)]
        once = {os.path.realpath(path): path for path in reversed(named)}
        self._repeats = len(named) - len(once)
        self._files = list(dict.fromkeys(once[os.path.realpath(path)] for path in named))
        # Noted now, since a parse that is still running may finish while these files are read.
        parents = {Path(path).absolute().parent for path in self._files}
        folders = {folder for parent in parents for folder in (parent, *parent.parents)}
        self._unfinished = sorted(f for f in folders if os.path.isfile(f / UNFINISHED))
        self.share_read = 0.0

    def _files_at(self, path: str) -> list[str]:
        if not os.path.isdir(path):
            if path != "-" and not os.path.exists(path):
                raise InputError("there is no such file or folder", "check the path", path)
            return [path]
        try:
            return chosen_files(sorted(walk(path)), path, self._format, self._passed)
        except InputError:
            if os.path.isfile(Path(path, UNFINISHED)):
                raise InputError("its parse is unfinished", _FINISH_IT, path) from None
            raise

    def names(self) -> Iterator[str]:
        """That of each file, and of each member of an archive."""
        for path in self._files:
            with opened(path) as raw:
                yield from (name for name, _ in streams(path, raw, self._format, self._passed))

    def pieces(self, given: Format | None) -> Iterator[Piece]:
        """Every piece in order, read in the format if one is `given`. `share_read` follows them."""
        sizes = [os.path.getsize(path) if os.path.isfile(path) else 0 for path in self._files]
        done, whole = 0, sum(sizes) or 1
        for path, size in zip(self._files, sizes, strict=True):
            with opened(path) as raw:
                for name, stream in streams(path, raw, self._format, self._passed):
                    for piece in pieces_of(name, stream, given, self._encoding):
                        read = raw.tell() if raw.seekable() else 0
                        self.share_read = (done + min(read, size)) / whole
                        yield piece
            done += size

    def warnings(self) -> Iterator[str]:
        """What was left out."""
        for folder in self._unfinished:
            yield f"the parse in {folder} is unfinished, so these counts are partial; {_FINISH_IT}"
        if self._passed:
            yield (
                f"text files beside the annotated ones were not read ({len(self._passed):,}, such "
                f"as {self._passed[0]}); name them to have them parsed"
            )
        if self._repeats:
            yield "a file is named more than once, and is counted once"
