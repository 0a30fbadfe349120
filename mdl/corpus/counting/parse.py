"""Saving spaCy's parses of a corpus, so that it is parsed once and counted often.

Each piece of text becomes one CoNLL-U file, written atomically, whose header holds a digest of
all that decides its content. So the files are their own record of what is done.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, count, groupby
from pathlib import Path
from typing import NamedTuple

from mdl.corpus.counting.corpus import UNFINISHED, Corpus
from mdl.corpus.counting.workers import results_of
from mdl.corpus.readers.pieces import Piece
from mdl.corpus.readers.plain import DEFAULT_MODEL, model_identity, parse_text
from mdl.corpus.readers.sources import format_by_name, is_corpus_file, walk
from mdl.errors import InputError
from mdl.files.text import StrPath, opened, path_list, write_atomically
from mdl.rational import Frozen

_SIGNATURE = "# limitlearn_parse = "
_VERSION = 1
"""Raise it when the same text and model would give other CoNLL-U, and old files are redone."""

_ENDINGS = re.compile(r"(\.(txt|tar|tgz|zip|gz|xz|bz2))+$", re.IGNORECASE)
_PASSED_OVER = re.compile(r"^(?=$|\.|readme|licen[cs]e|copying)", re.IGNORECASE)
"""The start of a name that `count` would pass over in a folder."""

_PART = re.compile(r"(.*)\.\d{5,}\.conllu")
_DRAFT = f".{'[0-9a-f]' * 16}.tmp"


class ParseSummary(Frozen):
    """How many CoNLL-U files a run wrote, kept from an earlier run, and removed as out of date.

    >>> ParseSummary(written=2, kept=5, removed=0, model="en_core_web_sm 3.8.0").kept
    5
    """

    written: int
    kept: int
    removed: int
    model: str


class _NamedPiece(NamedTuple):
    """A piece of text, with the name and the opening comments of its file."""

    piece: Piece
    name: str
    header: str


def parse_corpus(
    texts: StrPath | Iterable[StrPath],
    folder: StrPath,
    *,
    any_name: bool = False,
    encoding: str | None = None,
    spacy_model: str = DEFAULT_MODEL,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Callable[[float, int], None] | None = None,
) -> ParseSummary:
    """Parse plain text, in files, folders or archives, into CoNLL-U files in `folder`.

    Counting the folder then gives the counts of the text. Files that an earlier run made from the
    same text with the same model are kept, so an interrupted run resumes. With `any_name`, a named
    file is taken for text whatever its ending. `progress` is told the share read and the number of
    files that are ready. The other options are those of `count_corpus`.

    >>> parse_corpus("absent.txt", "parsed")
    Traceback (most recent call last):
    mdl.errors.InputError: absent.txt: there is no such file or folder; check the path
    """
    paths = path_list(texts)
    corpus = Corpus(paths, "text", encoding)
    stems = _stems(corpus.names(), paths)
    out = Path(folder)
    # The earlier files that this run has not yet kept or replaced.
    stale, ready = _earlier_parses(out, set(stems.values())), Counter[str]()
    model = model_identity(spacy_model)

    def note(file: Path, outcome: str) -> None:
        stale.discard(file)
        ready[outcome] += 1
        if progress:
            progress(corpus.share_read, ready.total())

    def missing() -> Iterator[_NamedPiece]:
        for part in _parts(corpus.pieces("text" if any_name else None), stems, model):
            if (file := out / f"{part.name}.conllu") in stale and _begins(file, part.header):
                note(file, "kept")
            else:
                _mark_unfinished(out)
                yield part

    work = partial(_parsed, spacy_model)
    results = results_of(work, missing(), lambda: corpus.share_read, jobs, scheduler)
    with closing(results):
        for name, conllu in results:
            if conllu:
                _write(file := out / f"{name}.conllu", conllu)
                note(file, "written")
    _mark_unfinished(out)
    # The parses of text that is gone, the drafts of a killed run, and last the mark.
    for file in *stale, *out.rglob(_DRAFT), out / UNFINISHED:
        file.unlink(missing_ok=True)
    return ParseSummary(
        written=ready["written"], kept=ready["kept"], removed=len(stale), model=model
    )


def _stems(sources: Iterable[str], paths: list[str]) -> dict[str, str]:
    """A distinct name for each text: its path within what was named, without its endings."""
    stems: dict[str, tuple[str, str]] = {}
    roots = {path: path if path.is_dir() else path.parent for path in map(Path, paths)}
    for text in sources:
        source = Path(text)
        inside = source.relative_to(next(roots[p] for p in (source, *source.parents) if p in roots))
        names = ("stdin" if name == "-" else name for name in inside.parts if name != "..")
        stem = "/".join(_PASSED_OVER.sub("_", _ENDINGS.sub("", name)) for name in names)
        stem = re.sub(r"[\s\ud800-\udfff]", "_", stem)
        choices = chain([stem], (f"{stem}~{number}" for number in count(2)))
        # Some file systems ignore the letter case.
        stem = next(choice for choice in choices if choice.casefold() not in stems)
        stems[stem.casefold()] = text, stem
    return dict(stems.values())


def _parts(pieces: Iterable[Piece], stems: dict[str, str], model: str) -> Iterator[_NamedPiece]:
    for source, own in groupby(pieces, lambda piece: piece.name):
        for number, piece in enumerate(own, 1):
            if piece.format != "text":
                raise InputError(
                    "it is CoNLL-U or CHAT, not plain text", "count it as it is", source
                )
            name = f"{stems[source]}.{number:05}"
            digest = hashlib.sha256(json.dumps([name, piece.line, "".join(piece.blocks)]).encode())
            header = f"{_SIGNATURE}{_VERSION} {digest.hexdigest()}\n# parser = {model}\n"
            yield _NamedPiece(piece, name, header)


def _parsed(model: str, _: int, part: _NamedPiece) -> tuple[str, str]:
    """A part's name and its file, which is empty if the piece is only white space."""
    sentences = parse_text("".join(part.piece.blocks), part.piece.line, model)
    # In a sentence's ID, Universal Dependencies keeps the slash for parallel treebanks.
    prefix = part.name.replace("/", ":")
    conllu = "".join(
        f"# sent_id = {prefix}-{number}\n# source_line = {sentence.line}\n{sentence.conllu}"
        for number, sentence in enumerate(sentences, 1)
    )
    return part.name, conllu and part.header + conllu


def _earlier_parses(folder: Path, stems: set[str]) -> set[Path]:
    """Refuse a folder that holds anything else that `count` would read."""
    found = map(Path, walk(str(folder)) if folder.is_dir() else ())
    files = {f for f in found if is_corpus_file(f.name) and format_by_name(f.name) != "text"}
    for file in sorted(files):
        part = _PART.fullmatch(file.relative_to(folder).as_posix())
        if not (part and part[1] in stems and _begins(file, _SIGNATURE)):
            raise InputError(
                "it is in the output folder, and is no parse of the texts given",
                "name its text too, remove it, or choose another folder",
                file,
            )
    return files


def _mark_unfinished(folder: Path) -> None:
    if not (folder / UNFINISHED).exists():
        _write(folder / UNFINISHED, "Run the same `limitlearn parse` again to finish.\n")


def _begins(file: Path, text: str) -> bool:
    with opened(file) as stream:
        return stream.read(len(text.encode())) == text.encode()


def _write(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"cannot make the folder ({error.strerror})"
        raise InputError(cause, "choose another path", file.parent) from None
    write_atomically(file, text)
