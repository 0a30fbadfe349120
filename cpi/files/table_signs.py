"""The signs that a file which is to be read as sentences is really a table.

The first 200 lines are searched for a header, for columns, and for numbers at either end that look
like ids, counts or probabilities. A sample is also refused for a letter written in two Unicode
forms or, with `--counts`, for a row that is the total of the others.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from cpi.files.counts import COUNT_NAMES, NUMBERING_NAMES, SENTENCE_NAMES, cells_of, header_cells
from cpi.files.lines import AS_IS, MOST_TITLE_LINES
from mdl.errors import InputError

_Key = TypeVar("_Key", int, str, tuple[int, str])

_SEPARATORS = re.compile(r'[\s,;|"]+')
_NUMBER = r"[0-9]{1,18}(?:[,.][0-9]{3}){0,5}(?:\.0{1,9})?"
_ENDS_IN_NUMBER = re.compile(
    rf'(?P<rest>.+?)(?:[\s,;|(]|(?<![0-9])[:=])"?(?P<number>{_NUMBER})["),;|}} ]{{0,9}}'
)
_BEGINS_WITH_NUMBER = re.compile(rf'"?(?P<number>{_NUMBER})"?[.:)]?[\s,;|](?P<rest>.+)')
_FIGURE = r'"?-?(?:[0-9]{1,18}(?:[./][0-9]{1,18})?|\.[0-9]{1,18})(?:[eE][-+]?[0-9]{1,3})?%?"?'
_CELL = r'(?:"[^"]*+"|[^,;|]*+)'
_TWO_CELLS = re.compile(rf"{_CELL}(?<! )(?:[,;|]|;[0-9]++,){_FIGURE}|{_FIGURE}[,;|](?! ){_CELL}")
_WEIGHT = re.compile(
    r"\(?(?:(?:0?\.|-[0-9]{1,9}\.|[0-9]{1,99}/|[0-9.]{1,20}[eE]-)[0-9]{1,99}|[0-9.]{1,20}%)\)?"
)
"""A probability as a decimal, a logarithm, a fraction or a percentage."""
_WEIGHTED = (
    re.compile(rf"(?P<rest>.*)[\s,;|]{_WEIGHT.pattern}"),
    re.compile(rf"{_WEIGHT.pattern}[\s,;|](?P<rest>.*)"),
)
_THOUSANDS = re.compile(r"(?<![0-9,;])[0-9]{1,3}(?:,[0-9]{3})++(?![0-9])")
HEAD_LINES = 200
"""The lines from which a file's layout is told. More would slow the reading of small samples."""
_LONGEST_GLANCE = 2000
"""The signs are sought in this many characters of a line, from the end concerned."""
_MOST_FOOTER_LINES = 3


def refuse_table(head: Sequence[tuple[int, str]]) -> None:
    """Refuse a file whose first lines have a header, counts, ids or other columns."""
    texts = [text.strip() for _, text in head]
    for line, text in head[:MOST_TITLE_LINES] if len(head) > 1 else ():
        remedy = texts.count(text.strip()) == 1 and _header_remedy(text, line == head[0][0])
        if remedy and not _has_familiar_tokens(text.strip(), texts):
            raise InputError("it is the header of a table", f"{remedy}; or {AS_IS}", line=line)
    starts, ends = [t[:_LONGEST_GLANCE] for t in texts], [t[-_LONGEST_GLANCE:] for t in texts]
    if _counted(_rows(ends, _ENDS_IN_NUMBER), texts):
        cause, remedy = "its lines end in numbers", "use --counts if those are counts, after a tab"
    elif _listed(_rows(starts, _BEGINS_WITH_NUMBER), head):
        cause = "its lines begin with numbers, as ids or the output of `uniq -c` do"
        remedy = "remove ids, or put each count after its sentence and a tab and use --counts"
    elif any(map(_weighted, (ends, starts), _WEIGHTED)) or _is_a_solution(starts):
        cause = "its lines begin or end in probabilities"
        remedy = "give the draws themselves, or whole counts after a tab with --counts"
    elif _in_columns(texts) or _has_a_column_of_figures(ends):
        cause = "its lines have several columns"
        remedy = "keep only the sentences, or use --counts if a column has counts"
    else:
        return
    raise InputError(cause, f"{remedy}; or {AS_IS}", line=head[0][0])


def _header_remedy(text: str, first: bool) -> str | None:
    """What to do if this line names columns."""
    text = text[:_LONGEST_GLANCE]
    names, tabbed = _tokens(text), first and "\t" in text.strip()
    unspaced = first and not re.search(" [,;]|[,;] ", text)
    known = names & SENTENCE_NAMES and names <= COUNT_NAMES | SENTENCE_NAMES | NUMBERING_NAMES
    counts = COUNT_NAMES if known else COUNT_NAMES - {"n"}
    if (unspaced and header_cells(text)) or ((known or tabbed) and names & counts):
        return "use --counts"
    cells = names if known or tabbed else re.split('[,;"]', text.strip().casefold())
    if (unspaced or (first and (known or tabbed))) and SENTENCE_NAMES.intersection(cells):
        return "keep only the sentences, one a line"
    return None


def _has_familiar_tokens(text: str, texts: list[str]) -> bool:
    """Whether the line has several tokens and other lines use them all, as in tags like n,v,n."""
    others = set().union(*(_tokens(other) for other in texts if other != text))
    return len(own := _tokens(text)) > 1 and own <= others


def _tokens(text: str) -> set[str]:
    return set(_SEPARATORS.split(text[:_LONGEST_GLANCE].casefold())) - {""}


def _matches(texts: list[str], pattern: re.Pattern[str]) -> list[re.Match[str]]:
    """The lines that match, if they are most of them, and the rest may be a title and a footer."""
    if not all(map(pattern.fullmatch, texts[MOST_TITLE_LINES:-_MOST_FOOTER_LINES])):
        return []
    matches = list(filter(None, map(pattern.fullmatch, texts)))
    return matches if 2 * len(matches) > len(texts) else []


def _rows(texts: list[str], pattern: re.Pattern[str]) -> list[tuple[int, str]]:
    """Each line's number and the rest. There are none if the largest is also a token in a line."""
    matches = _matches(texts, pattern)
    rows = [(int(re.sub(r"\.0+$|[,.]", "", row["number"])), row["rest"]) for row in matches]
    largest = str(max((number for number, _ in rows), default=0))
    return [] if any(largest in _SEPARATORS.split(rest) for _, rest in rows) else rows


def _counted(rows: list[tuple[int, str]], texts: list[str]) -> bool:
    """Draws repeat, and the sentences of a table do not. Among numerals it must be sorted too."""
    numbers, rests = [number for number, _ in rows], [rest for _, rest in rows]
    if not 1 < len(set(rests)) == len(rests):
        return False
    numerals = all(any(map(str.isdigit, _SEPARATORS.split(rest))) for rest in rests)
    if numerals and any(map(str.isdigit, texts)):
        return False  # A number alone is a sentence, and no title.
    by_length = [(len(rest), rest) for rest in rests]
    return not numerals or _in_order(numbers) or _in_order(rests) or _in_order(by_length)


def _listed(rows: list[tuple[int, str]], head: Sequence[tuple[int, str]]) -> bool:
    """Ids count up one by one. `uniq -c` indents its counts. Other counts are as at the end."""
    counts_up = all(b == a + 1 for (a, _), (b, _) in pairwise(rows))
    if len(rows) > 1 and (counts_up or all(text[0] == " " for _, text in head)):
        return True
    return _counted(rows, [text.strip() for _, text in head])


def _weighted(texts: list[str], pattern: re.Pattern[str]) -> bool:
    """Sentences that all differ each have a probability beside them, and none within them."""
    rests = [tuple(_SEPARATORS.split(row["rest"].strip())) for row in _matches(texts, pattern)]
    within = any(_WEIGHT.fullmatch(token) for rest in rests for token in rest)
    return 1 < len(set(rests)) == len(rests) and not within


def _is_a_solution(texts: list[str]) -> bool:
    """PAutomaC's give the number of probabilities, and then one on each line."""
    promised = int(texts[0]) if texts and texts[0].isdecimal() else 0
    kept = min(promised, HEAD_LINES - 1) == len(texts) - 1 > 1
    return kept and all(map(_WEIGHT.fullmatch, texts[1:]))


def _has_a_column_of_figures(texts: list[str]) -> bool:
    """Lines that mostly differ are cut as in a CSV file, with numbers in one column."""
    rows = [row[0] for row in _matches(texts, _TWO_CELLS)]
    in_two = 2 * len(set(rows)) > max(len(rows), 2)
    return in_two or any(_has_mixed_columns(texts, delimiter) for delimiter in ",;")


def _has_mixed_columns(texts: list[str], delimiter: str) -> bool:
    """Lines that mostly differ have as many cells each, over two. Some columns are of numbers."""
    rows = list(filter(None, (_wide_row(text, delimiter) for text in set(texts))))
    if 2 * len(rows) <= max(len(texts), 2) or len(set(map(len, rows))) > 1:
        return False
    figures = [sum(bool(re.fullmatch(_FIGURE, c)) for c in own) for own in zip(*rows, strict=True)]
    return min(figures) <= len(rows) // 2 < max(figures)


def _wide_row(text: str, delimiter: str) -> list[str]:
    """A line's cells, if over two. Marks with spaces, in 1,000,000 or in f(1,2,3) part none."""
    marks = text.count(delimiter)
    if marks < 2 or f" {delimiter}" in text or text.count(f"{delimiter} ") == marks:
        return []
    cells = cells_of(_THOUSANDS.sub("1", text), delimiter)
    closed = all(sum(map(c.count, "([{")) == sum(map(c.count, ")]}")) for c in cells)
    return cells if closed and len(cells) > 2 else []


def _in_order(keys: list[_Key]) -> bool:
    return sorted(keys) in (keys, keys[::-1])


def _in_columns(texts: list[str]) -> bool:
    """Tabs between tokens would vary in number, and would not stand beside spaces."""
    tabbed = [text for text in texts if "\t" in text]
    if 2 * len(tabbed) <= len(texts):
        return False
    last_is_number = all(text.rpartition("\t")[2].isdigit() for text in tabbed)
    fixed = len({text.count("\t") for text in tabbed}) == 1 and (len(tabbed) > 1 or last_is_number)
    return fixed or any(" " in text for text in tabbed)
