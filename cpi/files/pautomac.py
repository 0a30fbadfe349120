"""Samples in the formats of the PAutomaC and Abbadingo contests.

The header gives the number of strings and the size of the alphabet, and both are checked. Each line
then has a string's length and its symbols. Abbadingo puts a label first, which must be 1: positive.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cpi.files.lines import AS_IS, MOST_TITLE_LINES, as_tokens
from cpi.sample import Sentence
from mdl.errors import InputError, quoted

_HEADER = re.compile(r"[\s#]*+([1-9][0-9]{0,17})[ \t]++([1-9][0-9]{0,17})\s*")
_POSITIVE = ("1", "+", "+1")
_KINDS = {"0": "negative", "-": "negative", "-1": "unlabelled", "?": "unlabelled"}
_FEWEST_LENGTHS = 3
"""This many different lengths at the starts of lines are no coincidence."""


class Header(NamedTuple):
    """Where a header stands, the strings and symbols that it promises, and if there are labels."""

    line: int
    strings: int
    symbols: int
    labelled: bool

    def sentence(self, text: str) -> Sentence:
        """The string on a line below."""
        fields = text.split()
        if not _has_length(fields, self.labelled):
            form = "a label, a length" if self.labelled else "a length"
            cause = f"the line is not {form} and that many symbols, as the header calls for"
            raise InputError(cause, f"correct it, or {AS_IS}")
        if self.labelled and fields[0] not in _POSITIVE:
            kind = _KINDS.get(fields[0], f"labelled {quoted(fields[0])}")
            raise InputError(
                f"the example is {kind}, and a sample holds only positive ones",
                "keep the lines labelled 1, and correct their number in the header",
            )
        return as_tokens(fields[1 + self.labelled :])

    def require(self, strings: int, symbols: int) -> None:
        """Refuse a file that was cut short or added to, or that only seemed to have a header."""
        if strings != self.strings:
            cause = f"the header promises {self.strings:,} strings, but {strings:,} follow"
        elif symbols > self.symbols:
            cause = f"the header promises {self.symbols:,} symbols, but {symbols:,} are used"
        else:
            return
        raise InputError(cause, f"correct it, or {AS_IS}", line=self.line)


def find_header(head: Sequence[tuple[int, str]]) -> Header | None:
    """The header among a file's first lines, if those below it give their lengths."""
    rows = [text.split() for _, text in head]
    for index, (line, text) in enumerate(head[:MOST_TITLE_LINES]):
        numbers = _HEADER.fullmatch(text)
        if numbers and (header := _header(line, list(numbers.groups()), rows[index + 1 :])):
            return header
        if rows[index][0].isdigit():
            break  # No title begins with a number.
    for at in 0, 1:
        if all(_has_length(row, at) for row in rows) and _many_lengths(rows, at):
            raise InputError(
                "each line gives its own length, as in PAutomaC's format, but there is no header",
                f"begin with the number of strings and the size of the alphabet, or {AS_IS}",
                line=head[0][0],
            )
    return None


def _header(line: int, numbers: list[str], body: list[list[str]]) -> Header | None:
    """None if these two numbers are more likely a sentence like those below."""
    plain, labelled = ([row for row in body if _has_length(row, at)] for at in (0, 1))
    strings, at = (labelled, 1) if len(labelled) > max(len(plain), len(body) // 2) else (plain, 0)
    familiar = numbers == ["1", "1"] or set().union(*body).issuperset(numbers)
    alike = len(strings) < len(body) or all(len(row) <= len(numbers) for row in body)
    if familiar and alike and not _many_lengths(strings, at):
        return None
    if body and all(row == ["1", "0"] for row in body):
        cause = "the strings are all 0 if this is PAutomaC's, and empty if Abbadingo's"
        raise InputError(cause, f"write one sentence on each line, or {AS_IS}", line=line)
    counted = int(numbers[0]) == len(body) and any(len(row) != len(numbers) for row in body)
    if 2 * len(strings) > len(body) or (counted and not familiar and len(body) > 2):
        return Header(line, int(numbers[0]), int(numbers[1]), bool(at))
    return None


def _many_lengths(rows: list[list[str]], position: int) -> bool:
    return len({row[position] for row in rows}) >= _FEWEST_LENGTHS


def _has_length(fields: list[str], position: int) -> bool:
    return len(fields) > position and fields[position] == str(len(fields) - position - 1)
