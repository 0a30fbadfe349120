"""Samples as tables of sentences and counts.

With a header, the columns may be more than two, in any order, and separated by commas too. Name one
`count`, `frequency` or `n`, and one `sentence`, `string` or `text`. A title above the header or
above an empty line is skipped. A line that could be data is refused instead: one that has only
tokens of the sample, or has a number and is no heading above a header. A count may group its
thousands, as in `2,500` or `2.500`, but `2.000` is refused, since it could be 2. The quotes that a
spreadsheet puts round a whole cell are removed.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from cpi.files.lines import MOST_TITLE_LINES, Lines, tokens_of
from cpi.sample import Sentence, spell
from mdl.errors import InputError, TooLarge, quoted
from mdl.files.cells import is_total, name_key, read_count

MAX_COUNT = 10**18
"""The most draws of one sentence."""
MAX_DISTINCT = 2_000_000
"""The most distinct sentences in a sample."""
COUNT_NAMES = {"count", "counts", "n", "freq", "frequency", "occurrences", "draws"}
SENTENCE_NAMES = {"sentence", "sentences", "string", "strings", "text", "utterance"}
NUMBERING_NAMES = {"", "#", "id", "index", "no", "no.", "rank", "row"}
_QUOTED = r'"(?! )(?:[^"]|"")*+"'
_CELLS = {d: re.compile(rf"(?:^|{d})(?: *({_QUOTED}) *(?={d}|$)|([^{d}]*))") for d in "\t;,"}
_USUAL_ROW = re.compile(r'([^\t"]++)\t([0-9]{1,18})')
_DATE_OR_TIME = re.compile(r"\b(?:\d{1,4}[-/]\d\d?[-/]\d{1,4}|\d\d?:\d\d(?::\d\d)?)\b")
_NAME_THEM = "add a header that names the columns sentence and count"


class _Columns(NamedTuple):
    cells: list[str]
    delimiter: str
    sentence: int
    count_at: int

    def row(self, text: str) -> tuple[str, int] | None:
        """A line's sentence and count. The header itself, as in joined files, gives None."""
        if (cells := cells_of(text, self.delimiter)) == self.cells or not any(cells):
            return None
        if any(cells[len(self.cells) :]):
            raise InputError(
                f"the row has {len(cells)} cells but the header has {len(self.cells)}",
                f"put quotes round any cell that holds {self.delimiter!r}",
            )
        cells += [""] * len(self.cells)
        return cells[self.sentence], _count(cells[self.count_at], self.delimiter)


def read_counts(runs: Iterable[Lines], chars: bool, as_is: bool) -> Counter[Sentence]:
    """The counts of a table, whose columns are two or are named by a header."""
    start = next(runs := iter(runs))
    header, titles, end = _top(start)
    read_row = header.row if header else _bare_row
    tally: Counter[Sentence] = Counter()
    blanks, last = 0, None
    for lines in chain([start.after(end)], runs):
        for text, times in Counter(lines.texts).items():
            try:
                if row := read_row(text):
                    tally[tokens_of(row[0], chars)] += times * row[1]
                    blanks, last = blanks + (not row[0]), row[0]
                    if blanks > 1:
                        raise InputError(
                            "a second row has no sentence", "write ε for the empty one"
                        )
            except InputError as error:
                raise type(error)(error.cause, error.remedy, line=lines.number_of(text)) from None
        require_few(len(tally))
    if titles and not tally and not header:
        raise _no_count(titles[0][0])
    if titles:
        _require_titles(titles, set().union(*tally), chars, bool(header))
    if not as_is:
        _refuse_total(tally, chars, unlabelled_last=last == "")
    return tally


def require_few(distinct: int) -> None:
    """Refuse a sample past the limit on distinct sentences."""
    if distinct > MAX_DISTINCT:
        raise TooLarge(f"it has over {MAX_DISTINCT:,} distinct sentences", "use fewer")


def _top(lines: Lines) -> tuple[_Columns | None, list[tuple[int, str]], int]:
    """The header, the titles above it or above an empty line, and the last line of them all."""
    above: list[tuple[int, str]] = []
    end = 0
    for line, text in islice(enumerate(lines.texts, 1), MOST_TITLE_LINES):
        if found := header_cells(text):
            return _header(*found, line), above, line
        cells = [cell for cell in cells_of(text, "\t" if "\t" in text else ";") if cell]
        if len(cells) > 1:
            break
        if cells:
            above.append((line, cells[0]))
        else:
            end = line
    return None, [title for title in above if title[0] < end], end


def _require_titles(
    titles: list[tuple[int, str]], alphabet: set[str], chars: bool, above_header: bool
) -> None:
    """Refuse a line that could be a sentence of the sample, or could hold a count."""
    for line, title in titles:
        words = set(title.split())
        # A header shows where the data begin, so a heading above it may have a number.
        heading = above_header and title.lstrip("# ")[:1].isupper() and alphabet.isdisjoint(words)
        numbered = re.search("[0-9]", _DATE_OR_TIME.sub("", title)) and not heading
        if numbered or alphabet.issuperset(title if chars else words):
            cause = "the line may hold data, but has no count after a tab"
            remedy = "put a tab before its count, or remove it if it is a title"
            raise InputError(cause, remedy, line=line)


def header_cells(text: str) -> tuple[list[str], str] | None:
    """The cells and delimiter of a line that names a column of counts, and holds no number."""
    for delimiter in _CELLS:
        cells = cells_of(text, delimiter)
        names = list(map(name_key, cells))
        numbers = any(name[:1].isdigit() for name in names)
        if any(cells[1:]) and not numbers and not COUNT_NAMES.isdisjoint(names):
            return cells, delimiter
    return None


def _header(cells: list[str], delimiter: str, line: int) -> _Columns:
    names = list(map(name_key, cells))
    counts = [at for at, name in enumerate(names) if name in COUNT_NAMES]
    others = [at for at in range(len(names)) if at not in counts]
    if len(counts) == 2 == len(names) and "n" in names:  # A sample of numbers.
        counts, others = [1 - names.index("n")], [names.index("n")]
    sentences = (
        [at for at in others if names[at] in SENTENCE_NAMES]
        or [at for at in others if names[at] not in NUMBERING_NAMES]
        or [at for at in others[:1] if not names[at]]
    )
    for found, name in (counts, "count"), (sentences, "sentence"):
        if len(found) != 1:
            cause = f"the header does not say which column is the {name}"
            raise InputError(cause, f"name that column {name}, and no other like it", line=line)
    return _Columns(cells, delimiter, sentences[0], counts[0])


def _bare_row(text: str) -> tuple[str, int] | None:
    """The sentence and count of a line that has no header above it."""
    if usual := _USUAL_ROW.fullmatch(text):
        return usual[1].strip(), int(usual[2])  # Much quicker, for tables of a million rows.
    delimiter = "\t" if "\t" in text.rstrip() else ";"
    cells = cells_of(text, delimiter)
    if len(cells) != 2 or not cells[1]:
        if not any(cells):
            return None
        cells = [cells[0], *filter(None, cells[1:])]
    if len(cells) > 2:
        raise InputError(f"the line has {len(cells)} columns, and there is no header", _NAME_THEM)
    return cells[0], _count(cells[1] if cells[1:] else "", delimiter)


def cells_of(text: str, delimiter: str) -> list[str]:
    """Without a spreadsheet's quotes. A CSV reader would take those of a bare sentence too."""
    if '"' not in text:
        return list(map(str.strip, text.split(delimiter)))
    found = _CELLS[delimiter].findall(text)
    return [(inner[1:-1].replace('""', '"') or bare).strip() for inner, bare in found]


def _count(cell: str, delimiter: str) -> int:
    if not cell:
        raise _no_count()
    if (count := read_count(cell, delimiter)) > MAX_COUNT:
        raise TooLarge(f"the count is {quoted(cell)}", "write a whole number up to 10^18")
    return count


def _no_count(line: int | None = None) -> InputError:
    remedy = f"write the sentence, a tab, then its count; with commas, {_NAME_THEM}"
    return InputError("the line has no count", remedy, line=line)


def _refuse_total(tally: Counter[Sentence], chars: bool, unlabelled_last: bool) -> None:
    for sentence, count in tally.most_common(2):
        labelled = is_total(spell(sentence, "" if chars else " ")) if sentence else unlabelled_last
        if labelled and 2 * count == tally.total() > 2:
            remedy = "remove that row, or use --as-is if it is a sentence"
            raise InputError("a row gives the total of the others", remedy)
