"""Cutting a stream into pieces of whole sentences, each of which can be counted anywhere."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO

from mdl.corpus.readers.conllu_columns import DECLARATION, STANDARD, column_names
from mdl.corpus.readers.sources import ARCHIVE_FAULTS, Format, format_by_name
from mdl.errors import InputError, TooLarge
from mdl.files.compression import readable
from mdl.files.text import text_blocks

PIECE_CHARACTERS: dict[Format, int] = {"conllu": 1 << 22, "chat": 1 << 19, "text": 1 << 16}
"""Longer pieces spread the fixed cost of running the patterns, and take more memory."""

MAX_SENTENCE_CHARACTERS = 1 << 23
_CHAT_OPENING = re.compile(r"\s*(?:@(?:UTF8|Begin|Font|PID|Languages|Participants)|\*\w+:\s)", re.I)
_CONLLU_OPENING = re.compile(
    r"^(?:1(?:\t[^\t\n]*){7}|# ?(?:sent_id|global\.columns) ?=)", re.MULTILINE
)
_PARTICIPANT_HEADER = re.compile(
    r"^@(?:Begin|Participants|ID|Age of)\b.*\n(?:[\t ].*\n)*", re.I | re.MULTILINE
)
_BOUNDARIES: dict[Format, list[str]] = {
    "conllu": [r"\n[ \t]*\n"],
    "chat": [r"\n(?=\*)"],
    "text": [r"\n\n", r"\.\n", r"\n", r"\. ", " "],
}
"""What may come just before a cut, from the best place to the worst."""


@dataclass(frozen=True, slots=True)
class Piece:
    """Whole sentences of one file, as blocks of text, from this line on."""

    name: str
    format: Format
    line: int
    blocks: list[str]
    headers: str
    """From earlier in the file: who speaks in CHAT, or the columns of CoNLL-U Plus."""


def pieces_of(
    name: str, stream: IO[bytes], given: Format | None, encoding: str | None
) -> Iterator[Piece]:
    """The pieces of a stream. Unless it is given, the format is found from its name and opening."""
    with readable(name, *ARCHIVE_FAULTS):
        blocks = text_blocks(stream, name, encoding, "--encoding")
        first = next(blocks)
        kind = given or _format(name, first[1])
        declared = DECLARATION.search(first[1]) if kind == "conllu" else None
        plus = declared and column_names(declared[1]) != STANDARD
        yield from _cut(name, kind, chain([first], blocks), " ".join(STANDARD) if plus else "")


def _format(name: str, opening: str) -> Format:
    named = format_by_name(name)
    if named in ("conllu", "chat"):
        return named
    if _CHAT_OPENING.match(opening):
        return "chat"
    if _CONLLU_OPENING.search(opening):
        return "conllu"
    if named is None and name != "-":
        raise InputError(
            "it is not CoNLL-U or CHAT, and its name does not end in .txt",
            "pass --format text if it is plain text, or --counts if it holds counts",
            name,
        )
    return "text"


def _cut(
    name: str, kind: Format, blocks: Iterable[tuple[int, str]], headers: str
) -> Iterator[Piece]:
    piece, size = Piece(name, kind, 1, [], headers), 0
    for line, block in blocks:
        size += len(block)
        if size >= PIECE_CHARACTERS[kind] and (end := _last_boundary(kind, block)):
            piece.blocks.append(block[:end])
            yield piece
            piece = Piece(name, kind, line + block.count("\n", 0, end), [], _headers_after(piece))
            block, size = block[end:], len(block) - end
        piece.blocks.append(block)
        if size > PIECE_CHARACTERS[kind] + MAX_SENTENCE_CHARACTERS:
            cause = f"no sentence ends within {MAX_SENTENCE_CHARACTERS:,} characters"
            raise TooLarge(cause, "check the file's format and its line breaks", name, line)
    if size:
        yield piece


def _last_boundary(kind: Format, block: str) -> int:
    """Where the last sentence that may be unfinished begins, or 0."""
    matches = (re.match(f"(?s).*{boundary}", block) for boundary in _BOUNDARIES[kind])
    return next((match.end() for match in matches if match), 0)


def _headers_after(piece: Piece) -> str:
    if piece.format == "chat":
        return _participant_headers("".join([piece.headers, *piece.blocks]))
    return piece.headers and str([piece.headers, *DECLARATION.findall("".join(piece.blocks))][-1])


def _participant_headers(text: str) -> str:
    """The headers on participants, from the last transcript in the text."""
    headers: list[str] = []
    for header in _PARTICIPANT_HEADER.findall(text):
        if header.lower().startswith(("@begin", "@participants")):
            headers.clear()
        headers.append(header)
    return "".join(dict.fromkeys(headers))
