"""Samples as tables of sentences and counts, and the signs that a file is such a table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from cpi.files.lines import Lines, tokens_of
from cpi.sample import Sentence, spell
from mdl.errors import InputError, TooLarge, quoted
from mdl.files.cells import is_total, name_key, read_count

MAX_COUNT = 10**18
MAX_DISTINCT = 2_000_000
"""The most distinct sentences in a sample."""
_COUNT_NAMES = {"count", "counts", "n", "freq", "frequency", "occurrences", "draws"}
_SENTENCE_NAMES = {"sentence", "sentences", "string", "strings", "text", "utterance", "sequence"}
_NUMBERING_NAMES = {"", "#", "id", "index", "no", "no.", "rank", "row"}
_MOST_TITLE_LINES = 10
_QUOTED = r'"(?! )(?:[^"]|"")*+"'
_CELLS = {d: re.compile(rf"(?:^|{d})(?: *({_QUOTED}) *(?={d}|$)|([^{d}]*))") for d in "\t;,"}
_USUAL_ROW = re.compile(r'([^\t"]++)\t([0-9]{1,18})')
_NUMBER = r"[0-9]+(?:[,.][0-9]{3})*(?:\.0+)?"
_ENDS_IN_NUMBER = re.compile(
    rf'(?P<rest>.+?)(?:[\s,;|(]|(?<![0-9])[:=])"?(?P<number>{_NUMBER})["),;]*'
)
_BEGINS_WITH_NUMBER = re.compile(rf'"?(?P<number>{_NUMBER})"?[.:)]?[\s,;|](?P<rest>.+)')
_LONGEST_GLANCE = 2000
"""The signs of a table are sought in this many characters of a line, from the end concerned."""
_AS_IS = "if each line is a sentence as it stands, use --as-is"
_NAME_THEM = "add a header that names the columns sentence and count"


class _Columns(NamedTuple):
    cells: list[str]
    delimiter: str
    sentence: int
    count_at: int

    def row(self, text: str) -> tuple[str, int] | None:
        """A line's sentence and count. The header itself, as in joined files, gives None."""
        if (cells := _cells(text, self.delimiter)) == self.cells or not any(cells):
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
    alphabet = set().union(*tally) if titles else set()
    for line, title in titles:
        if alphabet.issuperset(title if chars else title.split()):
            raise _no_title(line)
    if not as_is:
        _refuse_total(tally, chars, unlabelled_last=last == "")
    return tally


def require_few(distinct: int) -> None:
    """Refuse a sample past the limit on distinct sentences."""
    if distinct > MAX_DISTINCT:
        raise TooLarge(f"it has over {MAX_DISTINCT:,} distinct sentences", "use fewer")


def refuse_table(head: Sequence[tuple[int, str]]) -> None:
    """Refuse a file of sentences whose first lines look like rows with counts or other columns."""
    texts = [text.strip() for _, text in head]
    for (line, _), text in zip(head[:_MOST_TITLE_LINES], texts, strict=False):
        names = {name_key(cell) for d in _CELLS for cell in _cells(text, d)}
        if texts.count(text) == 1 and len(texts) > 1:
            if _header_cells(text) and not names.isdisjoint(_COUNT_NAMES - {"n"} | _SENTENCE_NAMES):
                raise InputError(
                    "it is the header of a table", f"use --counts; {_AS_IS}", line=line
                )
            if line == head[0][0] and not names.isdisjoint(_SENTENCE_NAMES):
                remedy = f"keep only the sentences, one a line; {_AS_IS}"
                raise InputError("it is the header of a table", remedy, line=line)
    tabbed = [text for text in texts if "\t" in text]
    columns = 2 * len(tabbed) > len(texts) and any(" " in text for text in tabbed)
    if _numbered([text[-_LONGEST_GLANCE:] for text in texts], _ENDS_IN_NUMBER):
        cause, remedy = "its lines end in numbers", "use --counts if those are counts, after a tab"
    elif _numbered([text[:_LONGEST_GLANCE] for text in texts], _BEGINS_WITH_NUMBER):
        cause = "its lines begin with numbers, as ids or the output of `uniq -c` do"
        remedy = "remove ids, or put each count after its sentence and a tab and use --counts"
    elif columns:
        cause = "its lines have several columns"
        remedy = "keep only the sentences, or use --counts if a column has counts"
    else:
        return
    raise InputError(cause, f"{remedy}; {_AS_IS}", line=head[0][0])


def _numbered(texts: list[str], pattern: re.Pattern[str]) -> bool:
    """Whether the rows, below any title, each have a number that is no ordinary token of theirs."""
    if not all(map(pattern.fullmatch, texts[_MOST_TITLE_LINES:])):
        return False
    rows = [match for match in map(pattern.fullmatch, texts) if match]
    if 2 * len(rows) <= len(texts):
        return False
    largest = max((row["number"] for row in rows), key=lambda number: (len(number), number))
    if any(largest in re.split(r"[\s,;|]", row["rest"]) for row in rows):
        return False
    if all(row.string.count("\t") == 1 for row in rows):
        return len({row["number"] for row in rows}) > 2 or len(set(texts)) == len(texts)
    # Draws repeat, and the rows of a table do not.
    return len(set(texts)) == len(texts) and len({row["rest"] for row in rows}) > 1


def _top(lines: Lines) -> tuple[_Columns | None, list[tuple[int, str]], int]:
    """The header, the titles above it or above an empty line, and the last line of them all."""
    above: list[tuple[int, str]] = []
    end = 0
    for line, text in islice(enumerate(lines.texts, 1), _MOST_TITLE_LINES):
        if found := _header_cells(text):
            return _header(*found, line), _titles(above), line
        cells = [cell for cell in _cells(text, "\t" if "\t" in text else ";") if cell]
        if len(cells) > 1:
            break
        if cells:
            above.append((line, cells[0]))
        else:
            end = line
    return None, _titles([title for title in above if title[0] < end]), end


def _titles(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    for line, text in lines:
        if _ENDS_IN_NUMBER.fullmatch(f"_ {text}"[-_LONGEST_GLANCE:]) or (
            _BEGINS_WITH_NUMBER.fullmatch(text)
        ):
            raise _no_title(line)
    return lines


def _no_title(line: int) -> InputError:
    cause = "the line may hold data, but has no count after a tab"
    return InputError(cause, "put a tab before its count, or remove it if it is a title", line=line)


def _header_cells(text: str) -> tuple[list[str], str] | None:
    """The cells and delimiter of a line that names a column of counts, and holds no number."""
    for delimiter in _CELLS:
        cells = _cells(text, delimiter)
        names = list(map(name_key, cells))
        numbers = any(name[:1].isdigit() for name in names)
        if any(cells[1:]) and not numbers and not _COUNT_NAMES.isdisjoint(names):
            return cells, delimiter
    return None


def _header(cells: list[str], delimiter: str, line: int) -> _Columns:
    names = list(map(name_key, cells))
    counts = [at for at, name in enumerate(names) if name in _COUNT_NAMES]
    others = [at for at in range(len(names)) if at not in counts]
    if len(counts) == 2 == len(names) and "n" in names:  # A sample of numbers.
        counts, others = [1 - names.index("n")], [names.index("n")]
    sentences = (
        [at for at in others if names[at] in _SENTENCE_NAMES]
        or [at for at in others if names[at] not in _NUMBERING_NAMES]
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
    cells = _cells(text, delimiter)
    if len(cells) != 2 or not cells[1]:
        if not any(cells):
            return None
        cells = [cells[0], *filter(None, cells[1:])]
    if len(cells) > 2:
        raise InputError(f"the line has {len(cells)} columns, and there is no header", _NAME_THEM)
    return cells[0], _count(cells[1] if cells[1:] else "", delimiter)


def _cells(text: str, delimiter: str) -> list[str]:
    """Without a spreadsheet's quotes. A CSV reader would take those of a bare sentence too."""
    if '"' not in text:
        return list(map(str.strip, text.split(delimiter)))
    found = _CELLS[delimiter].findall(text)
    return [(inner[1:-1].replace('""', '"') or bare).strip() for inner, bare in found]


def _count(cell: str, delimiter: str) -> int:
    if not cell:
        remedy = f"write the sentence, a tab, then its count; with commas, {_NAME_THEM}"
        raise InputError("the line has no count", remedy)
    if (count := read_count(cell, delimiter)) > MAX_COUNT:
        raise TooLarge(f"the count is {quoted(cell)}", "write a whole number up to 10^18")
    return count


def _refuse_total(tally: Counter[Sentence], chars: bool, unlabelled_last: bool) -> None:
    for sentence, count in tally.most_common(2):
        labelled = is_total(spell(sentence, "" if chars else " ")) if sentence else unlabelled_last
        if labelled and 2 * count == tally.total() > 2:
            remedy = "remove that row, or use --as-is if it is a sentence"
            raise InputError("a row gives the total of the others", remedy)
