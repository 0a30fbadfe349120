"""Files of sentences, read as a stream."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

from cpi.files.counts import read_counts, require_few
from cpi.files.lines import Lines, runs_of_lines, tokens_of
from cpi.files.pautomac import Header, find_header
from cpi.files.table_signs import HEAD_LINES, refuse_table
from cpi.order.counter import DrawCounter
from cpi.sample import Sample, Sentence, spell
from mdl.errors import InputError, quoted, reading
from mdl.files.text import StrPath


class _DrawnLines(NamedTuple):
    """The lines that hold draws, how to read one, and the header that counts them, if any."""

    runs: Iterable[Lines]
    sentence: Callable[[str], Sentence]
    header: Header | None


def read_sentences(
    path: StrPath, *, chars: bool = False, as_is: bool = False
) -> Iterator[tuple[int, Sentence]]:
    """Each sentence of a file in order, with its line number. The options are `read_sample`'s."""
    with reading(path):
        draws, count = _draws(path, chars, as_is, drawn=False), 0
        symbols: set[str] = set()
        for lines in draws.runs:
            for number, text in lines.filled():
                count += 1
                with reading(path, number):
                    sentence = draws.sentence(text)
                symbols.update(sentence if draws.header else ())
                yield number, sentence
        if draws.header:
            draws.header.require(count, len(symbols))


def read_sample(
    path: StrPath, *, chars: bool = False, counts: bool = False, as_is: bool = False
) -> Sample:
    """Read one sentence a line, or PAutomaC's or Abbadingo's format.

    Tokens are split on white space, or are the characters of the trimmed line with `chars`. With
    `counts`, a line is a sentence, a tab and a count, and the sample has no order. ``ε`` alone is
    the empty sentence. A file that looks as if it would be misread is refused, unless it is to be
    taken `as_is`. Memory grows with the distinct sentences only.
    """
    with reading(path):
        if counts:
            sample = Sample(read_counts(runs_of_lines(path), chars, as_is))
        else:
            draws = _draws(path, chars, as_is, drawn=True)
            sample = Sample(_in_order(draws, path))
            if draws.header:
                draws.header.require(sample.size, len(set().union(*sample)))
        if not as_is:
            _refuse_two_forms(sample, "" if chars else " ")
        return sample


def _draws(path: StrPath, chars: bool, as_is: bool, *, drawn: bool) -> _DrawnLines:
    runs = runs_of_lines(path)
    start = next(runs)
    if not as_is:
        head = list(islice(start.filled(), HEAD_LINES))
        if header := find_header(head):
            return _DrawnLines(chain([start.after(header.line)], runs), header.sentence, header)
        # Unlike draws, a list of sentences need not repeat itself, so only tabs betray a table.
        if drawn or any("\t" in text.strip() for _, text in head):
            refuse_table(head)
    return _DrawnLines(chain([start], runs), partial(tokens_of, chars=chars), None)


def _in_order(draws: _DrawnLines, path: StrPath) -> DrawCounter:
    def sentence_of(text: str) -> Sentence:
        try:
            return draws.sentence(text)
        except InputError as error:
            raise error.at(path, lines.number_of(text)) from None

    counter = DrawCounter()
    number_of = counter.numbering(sentence_of)
    for lines in draws.runs:
        counter.extend(map(number_of, filter(str.strip, lines.texts)))
        require_few(len(counter.sentences))
    return counter


def _refuse_two_forms(sample: Sample, separator: str) -> None:
    if all(map(str.isascii, map("".join, sample))):
        return
    text = "\n".join(map(separator.join, sample))
    for letter in sorted(set(text)):
        if (parts := normalize("NFD", letter)) != letter and parts in text:
            raise InputError(
                f"{quoted(letter)} is written in two Unicode forms, which look alike but differ",
                "normalise the file to NFC, or use --as-is to keep them apart",
            )


def sentence_lines(sentences: Sequence[Sentence], *, chars: bool = False) -> str:
    """The text of a file of these sentences. One that would read back as another is refused."""
    lines = {sentence: spell(sentence, "" if chars else " ") for sentence in sentences}
    for sentence, line in lines.items():
        if re.search(r"[\t\n\r\0]", line) or tokens_of(line, chars) != sentence:
            remedy = "rename any token that holds white space or is ε"
            raise InputError(
                f"the tokens {quoted(list(sentence))} would not read back from a line of text",
                f"leave out --chars, or {remedy}" if chars else remedy,
            )
    return "".join(lines[sentence] + "\n" for sentence in sentences)
