"""A whole corpus as a stream of pieces."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from mdl.corpus.readers.pieces import Piece, pieces_of
from mdl.corpus.readers.sources import Format, corpus_files, streams
from mdl.errors import InputError
from mdl.files.text import StrPath, offering_encoding, path_list, recoded, require_encoding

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
        try:
            self._files, self._passed = corpus_files(path_list(paths), given)
        except InputError as error:
            if error.path and Path(error.path, UNFINISHED).is_file():
                raise InputError("its parse is unfinished", _FINISH_IT, error.path) from None
            raise
        once = {os.path.realpath(path): path for path in reversed(self._files)}
        self._repeats = len(self._files) - len(once)
        self._files = list(dict.fromkeys(once[os.path.realpath(path)] for path in self._files))
        # Noted now, since a parse that is still running may finish while these files are read.
        parents = {Path(path).absolute().parent for path in self._files}
        folders = {folder for parent in parents for folder in (parent, *parent.parents)}
        self._unfinished = sorted(f for f in folders if os.path.isfile(f / UNFINISHED))
        self._format, self._encoding = given, encoding
        self._share: Callable[[], float] = float
        self.share_read = 0.0

    def streams(self) -> Iterator[tuple[str, IO[bytes]]]:
        """The name and content of each file, and of each member of an archive."""
        sizes = [os.path.getsize(path) if os.path.isfile(path) else 0 for path in self._files]
        done, whole = 0, sum(sizes) or 1

        def share(done: int, size: int, position: Callable[[], int]) -> float:
            return (done + min(position(), size)) / whole

        for path, size in zip(self._files, sizes, strict=True):
            for name, stream, position in streams(path, self._format, self._passed):
                self._share = partial(share, done, size, position)
                yield name, stream
            done += size

    def pieces(self) -> Iterator[Piece]:
        """Every piece, in order."""
        for name, stream in self.streams():
            yield from self.pieces_of(name, stream, self._format)

    def pieces_of(self, name: str, stream: IO[bytes], given: Format | None) -> Iterator[Piece]:
        """The pieces of the latest of `streams`. `share_read` follows them."""
        with offering_encoding(self._encoding):
            for piece in pieces_of(name, recoded(stream, self._encoding), given):
                self.share_read = self._share()
                yield piece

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
