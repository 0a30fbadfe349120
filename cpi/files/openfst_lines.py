"""The lines of OpenFst's text form and its symbol tables, as `fstcompile` reads them.

A line is an arc or a final state. The first line's state is the start.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from cpi.families.finite_state.model import require_few_arcs
from mdl.errors import InputError, TooLarge, quoted

EPSILON = "<eps>"
_SILENT = re.compile(r"(?i:<eps(ilon)?>)|@0@|@_EPSILON_SYMBOL_@|[εϵ]")
_MAYBE_SILENT = re.compile(r"(?i)eps(ilon)?")
_ESCAPES = {"@_SPACE_@": " ", "@_TAB_@": "\t", "@_COLON_@": ":"}
_ESCAPE = re.compile("|".join(_ESCAPES))
_NO_TOKENS = [
    (
        re.compile(r"#0|(?i:<phi>)"),
        "marks a back-off arc, which is taken only where no other fits",
        "give the ARPA file instead, or write <eps> if the arc may always be taken",
    ),
    (
        re.compile(r"@_(UNKNOWN|IDENTITY)_SYMBOL_@|(?i:<rho>|<sigma>)"),
        "stands for any symbol",
        "write an arc for each token",
    ),
    (
        re.compile(r"@[PNRDCUE]\.[^@]+@"),
        "is a flag diacritic",
        "compile the flags away, as foma's `eliminate flags` does",
    ),
]
_FIELD = re.compile(r"[^ \t\r]+")
_NUMERAL = re.compile(r"[0-9]{1,18}")
_WEIGHT = re.compile(r"(?i)\+?inf(inity)?|[+-]?([0-9]++\.?[0-9]*+|\.[0-9]++)(e[+-]?[0-9]{1,4})?")
_BLANK_LABEL = re.compile(
    rf" *+[0-9]++\t[0-9]++\t *+(\t[\t ]*+(?P<weight>{_WEIGHT.pattern[4:]})?)?\s*+"
)
LARGEST_WEIGHT = 10_000
_AS_PRINTED = "give the text that fstprint writes"


class FstLine(NamedTuple):
    """An arc, whose label is empty if it is silent, or a final state, which has no target."""

    number: int
    state: int
    target: int | None
    label: str
    weight: Decimal


def is_numeral(text: str) -> bool:
    """Whether this could be the number of a state or a label."""
    return bool(_NUMERAL.fullmatch(text))


def is_plain_label(token: str) -> bool:
    """Whether a label that is spelled so reads back as this token."""
    special = _SILENT.fullmatch(token) or any(kind.fullmatch(token) for kind, _, _ in _NO_TOKENS)
    return not (special or _ESCAPE.search(token) or re.search(r"[ \t\r\n\0]", token))


def read_symbols(text: str) -> dict[str, str]:
    """The symbol of each number in a symbol table."""
    symbols: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not (fields := _FIELD.findall(line)):
            continue
        if len(fields) != 2 or not is_numeral(fields[1]):
            raise InputError("it is no symbol and number", "give a table as text", line=number)
        if symbols.setdefault(str(int(fields[1])), fields[0]) != fields[0]:
            raise InputError(f"two symbols have the number {fields[1]}", "keep one", line=number)
    return symbols


def read_lines(text: str, symbols: Mapping[str, str] | None) -> list[FstLine]:
    """The arcs and final states in order. Of a state's final weights, only the last is kept."""
    require_few_arcs(text.count("\n") // 2)
    if not (rows := list(_rows(text))):
        raise InputError("it has no states", _AS_PRINTED)
    arcs = [fields for _, fields in rows if len(fields) > 2]
    labels, token_of = 1 + _doubled(arcs), _naming({fields[2] for fields in arcs}, symbols)
    lines: dict[tuple[int, int | None], FstLine] = {}
    for number, fields in rows:
        try:
            token = token_of(fields[2]) if fields[2:] else ""
            state, target, weight = _split(fields, labels)
        except InputError as error:
            raise type(error)(error.cause, error.remedy, line=number) from None
        key = state, None if target is None else number
        lines[key] = FstLine(number, state, target, token, weight)
    return list(lines.values())


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The fields of each line. Between tabs, an empty label is a silent one."""
    for number, line in enumerate(text.split("\n"), 1):
        fields = _FIELD.findall(line)
        if blank := _BLANK_LABEL.fullmatch(line):
            if " " in line.strip(" ") or not blank["weight"] or is_numeral(blank["weight"]):
                raise InputError(
                    "the label between the tabs is empty or a space, which OpenFst passes over",
                    f"write {EPSILON} for a silent arc or @_SPACE_@ for a space, or remove the tab",
                    line=number,
                )
            fields[2:2] = [EPSILON] * (line.strip().count("\t") - 2)
        if fields:
            yield number, fields


def _doubled(arcs: list[list[str]]) -> bool:
    """Four fields are two labels, or a label and a weight. Only the other arcs can tell which."""
    if any(len(fields) > 4 for fields in arcs) or all(f[2:3] == f[3:] for f in arcs):
        return True
    numbers = all(len(fields) == 4 and all(map(is_numeral, fields)) for fields in arcs)
    return numbers and any(int(fields[3]) for fields in arcs)


def _naming(labels: set[str], symbols: Mapping[str, str] | None) -> Callable[[str], str]:
    """A function from a label to its token. Labels that the table has as symbols are symbols."""
    table, named = symbols or {}, set((symbols or {}).values())
    # A silent label is a symbol, so it shows that the numerals beside it are too.
    numbered = all(map(is_numeral, labels)) and not labels <= named

    def token_of(label: str) -> str:
        doubtful = not int(label) if numbered else _MAYBE_SILENT.fullmatch(label)
        if numbered and table:
            if int(label) and str(int(label)) not in table:
                raise InputError(f"the symbol table lacks {label}", "give this file's table")
            label = table.get(str(int(label)), EPSILON)
        elif doubtful and label not in named:
            raise InputError(
                f"the label {label} could be silent or a token, and no symbol table says which",
                f"write {EPSILON} if it is silent, or save the table beside this file with .syms "
                "added to its name, or give it to `convert --symbols`",
            )
        if label == table.get("0") or _SILENT.fullmatch(label):
            return ""
        if "#0" in named and re.fullmatch("#[1-9][0-9]*", label):
            cause = f"the label {label} is one of Kaldi's disambiguation symbols"
            raise InputError(cause, "remove them with fstrmsymbols")
        for kind, cause, remedy in _NO_TOKENS:
            if kind.fullmatch(label):
                raise InputError(f"the label {quoted(label)} {cause}", remedy)
        return _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], label)

    return cache(token_of)


def _split(fields: list[str], labels: int) -> tuple[int, int | None, Decimal]:
    """A line's state, its target and its weight."""
    first, last = (2, 2 + labels) if len(fields) > 2 else (1, 1)
    states, given, rest = fields[:first], fields[first:last], fields[last:]
    if len(fields) < last or len(rest) > 1 or not all(map(is_numeral, states)):
        raise InputError("it is no arc or final state", _AS_PRINTED)
    weight = rest[0] if rest else "0"
    if len(set(given)) > 1 or not _WEIGHT.fullmatch(weight):
        raise InputError(
            f"{quoted(' '.join(given + rest))} is not one label and a weight",
            "give an acceptor with weights such as 0.69; fstproject makes one of a transducer",
        )
    if (value := Decimal(weight)).is_finite() and abs(value) > LARGEST_WEIGHT:
        raise TooLarge(f"the weight is beyond ±{LARGEST_WEIGHT:,}", "write Infinity for chance 0")
    return int(states[0]), int(states[1]) if states[1:] else None, value
