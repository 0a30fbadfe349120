"""The sections and lines of an ARPA file."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import repeat
from typing import NamedTuple

from cpi.families.finite_state.model import require_few_arcs
from cpi.families.finite_state.ngram import MAX_ORDER
from cpi.sample import Sentence
from mdl.errors import InputError, TooLarge, quoted

ARPA_START = re.compile(r"(?im)^[ \t]*\\data\\[ \t\r]*$")
BEGIN, END = "<s>", "</s>"
LOG_OF_ZERO = -99
_SIZE = re.compile(r"(?i)ngram +([0-9]{1,9}) *= *([0-9]{1,18})")
_FIELD = re.compile(r"[^ \t\r]+")
_LOGARITHM = re.compile(
    r"(?i)-inf(inity)?|[+-]?([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30})(e[+-]?[0-9]{1,3})?"
)
_WHOLE = "give the whole file, as KenLM or SRILM wrote it"


class ArpaEntry(NamedTuple):
    """An n-gram's line, and the logarithms of its chance and its back-off weight."""

    line: int
    chance: Decimal
    backoff: Decimal


def read_entries(text: str) -> tuple[int, dict[Sentence, ArpaEntry]]:
    """The order, and the n-grams of every section, checked against the header."""
    if not (start := ARPA_START.search(text)):
        raise InputError("no line says \\data\\", _WHOLE)
    lines = _filled(text[start.end() :], text.count("\n", 0, start.end()) + 1)
    sizes: list[int] = []
    number, fields = next(lines)
    while size := _SIZE.fullmatch(" ".join(fields)):
        if int(size[1]) != len(sizes) + 1:
            raise InputError(f"the number of {len(sizes) + 1}-grams is due", _WHOLE, line=number)
        sizes.append(int(size[2]))
        if len(sizes) > MAX_ORDER:
            raise TooLarge(f"the order is over {MAX_ORDER}", "use a lower one", line=number)
        require_few_arcs(sum(sizes))
        number, fields = next(lines)
    entries: dict[Sentence, ArpaEntry] = {}
    for length, promised in enumerate(sizes, 1):
        _expect(f"\\{length}-grams:", fields, heading := number)
        before = len(entries)
        for number, fields in lines:
            if not fields or fields[0].startswith("\\"):
                break
            _add(entries, fields, length, number, highest=length == len(sizes))
        if (found := len(entries) - before) != promised:
            cause = f"the header promises {promised:,} {length}-grams, but {found:,} follow"
            raise InputError(cause, _WHOLE, line=heading)
    _expect("\\end\\" if sizes else "ngram 1=…", fields, number)
    if (rest := next(lines))[1]:
        raise InputError("there is more after \\end\\", "keep one model in a file", line=rest[0])
    if (END,) not in entries:
        raise InputError(f"{END} is no 1-gram, so no sentence ends", "train with sentence marks")
    return len(sizes), entries


def _filled(text: str, first: int) -> Iterator[tuple[int, list[str]]]:
    """The fields of the lines that have some, and then none for the end of the file."""
    for number, line in enumerate(text.split("\n"), first):
        if fields := _FIELD.findall(line):
            yield number, fields
    yield from repeat((first + text.rstrip().count("\n"), []))


def _expect(heading: str, fields: list[str], number: int) -> None:
    if " ".join(fields).lower() != heading:
        raise InputError(f"{heading} is missing here", _WHOLE, line=number)


def _add(
    entries: dict[Sentence, ArpaEntry], fields: list[str], length: int, number: int, highest: bool
) -> None:
    words, numbers = tuple(fields[1 : length + 1]), [fields[0], *(fields[length + 1 :] or ["0"])]
    if len(words) < length or len(numbers) > 2 or not all(map(_LOGARITHM.fullmatch, numbers)):
        cause = f"it is not a logarithm, {length} word{'s' * (length > 1)} and any back-off weight"
        raise InputError(cause, "correct the line", line=number)
    entry = ArpaEntry(number, *map(Decimal, numbers))
    if entry.chance > 0:
        cause = "the chance is above 1"
    elif entry.backoff > -LOG_OF_ZERO:
        cause = f"the back-off weight is above 10^{-LOG_OF_ZERO}"
    elif highest and entry.backoff:
        cause = "an n-gram of the highest order has a back-off weight"
    elif entries.setdefault(words, entry) is not entry:
        cause = f"{quoted(' '.join(words))} is listed twice"
    elif unknown := [word for word in words if (word,) not in entries]:
        cause = f"{quoted(unknown[0])} is not among the 1-grams"
    else:
        return
    raise InputError(
        cause, "correct the line, whose numbers are logarithms to base 10", line=number
    )
