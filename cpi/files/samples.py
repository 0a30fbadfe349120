"""Files of sentences, one a line, read as a stream."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING
from unicodedata import normalize

from cpi.sample import EMPTY, MAX_TOKENS, Sample, Sentence, as_sentence, spell, too_long
from mdl.errors import InputError, TooLarge, quoted, reading
from mdl.files.cells import is_total, read_count
from mdl.files.text import StrPath, opened, text_blocks

if TYPE_CHECKING:
    from cpi.dependence.order import Order

MAX_LINE_CHARACTERS = 1_000_000
MAX_DISTINCT = 2_000_000
"""The most distinct lines in a sample."""
MAX_COUNT = 10**18
_BLOCKS_AT_ONCE = 8
"""Blocks split into lines together. More would be a little faster, and hold more memory."""
_COUNT_NAMES = {"count", "counts", "n", "freq", "frequency"}
_MOST_TITLE_LINES = 10
_QUOTED = re.compile(r'"((?! )(?:[^"]|"")*+)"')


def read_sentences(path: StrPath, *, chars: bool = False) -> Iterator[tuple[int, Sentence]]:
    """Each sentence of a file in order, with its line number. Blank lines are skipped."""
    for first, lines in _blocks(path):
        for number, line in enumerate(lines, first):
            if line.strip():
                with reading(path, number):
                    yield number, _tokens(line, chars)


def read_sample(path: StrPath, *, chars: bool = False, counts: bool = False) -> Sample:
    """Read a sample. Memory grows with its distinct sentences only.

    Tokens are split on white space, or are the characters of the trimmed line with `chars`. With
    `counts`, a line is a sentence, a tab and a count, and the sample has no order. ``ε`` alone is
    the empty sentence.
    """
    draws = _read_counts(path, chars) if counts else _read_draws(path, chars)
    with reading(path):
        return Sample(draws)


def _read_draws(path: StrPath, chars: bool) -> "Order":
    from cpi.dependence.order import Order

    def sentence_of(line: str) -> Sentence:
        try:
            return _tokens(line, chars)
        except InputError as error:
            raise error.at(path, first + lines.index(line)) from None

    order = Order()
    number_of = order.numbering(sentence_of)
    for first, lines in _blocks(path):  # noqa: B007  (`sentence_of` reads `first`)
        order.extend(map(number_of, filter(str.strip, lines)))
        _require_few(len(order.sentences), path)
    return order


def _read_counts(path: StrPath, chars: bool) -> Counter[Sentence]:
    tally: Counter[Sentence] = Counter()
    for first, lines in _blocks(path):
        if first == 1:
            _blank_the_header(lines)
        for line, times in Counter(lines).items():
            # A spreadsheet writes an empty row as its delimiters alone.
            if not line.replace(";", "").strip():
                continue
            try:
                text, count = _split_count(line)
                tally[_tokens(text, chars)] += times * count
            except InputError as error:
                raise error.at(path, first + lines.index(line)) from None
        _require_few(len(tally), path)
    for sentence, count in tally.most_common(2):
        label = spell(sentence, "" if chars else " ")
        # In lower case it is more likely a word in a list of frequencies.
        if is_total(label) and not label.islower() and 2 * count == tally.total() > 2:
            raise InputError("a row gives the total of the others", "remove that row", path)
    return tally


def _require_few(distinct: int, path: StrPath) -> None:
    if distinct > MAX_DISTINCT:
        raise TooLarge(f"it has over {MAX_DISTINCT:,} distinct sentences", "use fewer", path)


def sentence_lines(sentences: Sequence[Sentence], *, chars: bool = False) -> str:
    """The text of a file of these sentences. One that would read back as another is refused."""
    lines = {sentence: spell(sentence, "" if chars else " ") for sentence in sentences}
    for sentence, line in lines.items():
        if re.search(r"[\t\n\r\0]", line) or _tokens(line, chars) != sentence:
            remedy = "rename any token that holds white space or is ε"
            raise InputError(
                f"the tokens {quoted(list(sentence))} would not read back from a line of text",
                f"leave out --chars, or {remedy}" if chars else remedy,
            )
    return "".join(lines[sentence] + "\n" for sentence in sentences)


def sample_warnings(sample: Sample, *, chars: bool, counts: bool) -> Iterator[str]:
    """Signs that a file which was read with these options does not hold what its user means."""
    separator = "" if chars else " "
    if not counts and sample.size == len(sample):
        if all(len(sentence) > 1 and sentence[-1].isdigit() for sentence in sample):
            yield "every line ends in a number; if those are counts, use --counts"
        elif all(re.match(r"\d+ ", spell(sentence, separator)) for sentence in sample):
            yield (
                "every line begins with a number, as after `uniq -c`; if those are counts, put "
                "each after its sentence and a tab, and use --counts"
            )
    if composed := [c for c in set("".join(sample.alphabet)) if normalize("NFD", c) != c]:
        text = "\n".join(spell(sentence, separator) for sentence in sample)
        if both := next((c for c in sorted(composed) if normalize("NFD", c) in text), None):
            yield (
                f"{quoted(both)} is written in two Unicode forms, so tokens that look alike "
                "differ; normalise the file to NFC"
            )


def _blocks(path: StrPath) -> Iterator[tuple[int, list[str]]]:
    """Runs of whole lines, each with the number of its first."""
    first, unfinished = 1, ""
    with opened(path) as stream:
        blocks = (block for _, block in text_blocks(stream, path))
        while run := list(islice(blocks, _BLOCKS_AT_ONCE)):
            lines = "".join([unfinished, *run]).split("\n")
            if len(lines[0]) > MAX_LINE_CHARACTERS:
                cause = f"the line has over {MAX_LINE_CHARACTERS:,} characters"
                raise TooLarge(cause, "put one sentence on each line", path, first)
            unfinished = lines.pop()
            yield first, lines
            first += len(lines)
    yield first, [unfinished]


def _tokens(text: str, chars: bool) -> Sentence:
    text = text.strip()
    if chars and "\t" in text:
        raise InputError("the sentence holds a tab", "use --counts if a count follows it")
    tokens = tuple(text) if chars and text != EMPTY else as_sentence(text)
    if len(tokens) > MAX_TOKENS:
        raise too_long()
    return tuple(map(sys.intern, tokens))


def _blank_the_header(lines: list[str]) -> None:
    """Blank a title that ends in an empty line, and a header such as "sentence, count"."""
    for index, line in enumerate(lines[:_MOST_TITLE_LINES]):
        field = _cells(line)[2]
        if field.casefold() in _COUNT_NAMES or not line.strip():
            lines[: index + 1] = [""] * (index + 1)
        elif field:
            return


def _cells(line: str) -> tuple[str, str, str]:
    """A line's sentence, its delimiter and its count, which is empty if there is none."""
    line = line.rstrip()
    text, delimiter, field = line.rpartition("\t" if "\t" in line else ";")
    return (_unquoted(text), delimiter, _unquoted(field)) if delimiter else (line, "", "")


def _unquoted(cell: str) -> str:
    """Take off a spreadsheet's quotes. A CSV reader would take those of a bare sentence too."""
    inner = _QUOTED.fullmatch(cell := cell.strip())
    return inner[1].replace('""', '"') if inner else cell


def _split_count(line: str) -> tuple[str, int]:
    text, delimiter, field = _cells(line)
    if not field:
        raise InputError("the line has no count", "write the sentence, a tab, then its count")
    if (count := read_count(field, delimiter)) > MAX_COUNT:
        raise TooLarge(f"the count is {quoted(field)}", "write a whole number up to 10^18")
    return text, count
