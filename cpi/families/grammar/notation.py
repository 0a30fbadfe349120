"""NLTK's notation for grammars, with fractions allowed."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from pydantic import ValidationError

from cpi.families.grammar.rules import NAME, Rule, Terminal
from cpi.forms.grammar.fixed_point import simplest_near
from cpi.forms.grammar.rules import require_size
from cpi.sample import EMPTY
from mdl.errors import InputError, quoted
from mdl.rational import format_rational, parse_rational

_NAME = r"[\w/](?:[\w/^<>]|-(?!>))*"
_OTHER_PIECES = rf"""(?P<name>{_NAME})|(?P<arrow>->|→)|(?P<bar>\|)|\[(?P<weight>[^\[\]]*)\]
    |(?P<token>'[^']*'|"[^"]*")|\$(?P<escaped>"(?:[^"\\]|\\.)*+")|(?P<joiner>\\\s*$)|\#.*|$"""
_PIECE = re.compile(rf"\s*(?:{_OTHER_PIECES})", re.VERBOSE)
# NLTK reads a backslash in a token as it stands, but prints tokens with Python's escapes.
_ESCAPES = r"""\\(?:[\\'nrt]|x[0-9a-f]{2}|u[0-9a-f]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})"""
_PRINTED_PIECE = re.compile(
    rf"""\s*(?:(?P<printed>(?P<mark>['"])(?:(?!(?P=mark))[^\\\0\ud800-\udfff]|{_ESCAPES})++(?P=mark))
    |{_OTHER_PIECES})""",
    re.VERBOSE,
)
_PRINTED = re.compile(r"\s*Grammar with \d+ productions \(start state = (\S+)\)\s*(?:#.*)?")
_START = re.compile(r"\s*%\s*start\s+([^\s#]+)\s*(?:#.*)?")
_HEAD = re.compile(r"\s*(\S+)\s+->\s.*\]\s*")
_WORD = re.compile(r"\s*(?P<name>\S+)")
_EXAMPLE = "write a rule as S -> 'a' S [1/2] | 'b' [1/2]"
_PRINTING_ERROR = Fraction(1, 10**14)
"""How far a printed double may be from the chance that it stands for. R prints 15 digits, and
Python up to 17."""
_SMALL_WEIGHT = Fraction(1, 10**5)
"""Below this, the error shrinks with the weight."""
_ALL_DIGITS = re.compile(r"[^/1-9]*+[1-9]\.?[0-9]{11}[^/]*")
"""A decimal so long that a program printed it."""
_WEIGHT_FIRST = re.compile(
    r"\s*+(?:\[?[0-9.]++(?:[eE/][-+]?[0-9]++)?\]?\s++){1,2}\S++\s++(?:-+>|→)"
)

_Piece = tuple[str, str, int]
"""A kind, its text and its line."""


@dataclass
class _Written:
    """One alternative, as it stands in the text."""

    left: str
    line: int
    right: list[str | Terminal] = field(default_factory=list)
    weight: Fraction | None = None
    printed: bool = False


def parse(text: str, normalise: bool, skeleton: bool) -> tuple[list[Rule], dict[str, int]]:
    """The rules, the start symbol's first, and the line to blame for each nonterminal."""
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    written = [each for pieces in _statements(lines) for each in _alternatives(pieces)]
    places = {each.left: each.line for each in reversed(written)}
    require_size(len(places), sum(1 + len(each.right) for each in written))
    _start_first(written, lines)
    if EMPTY not in places:
        for each in written:
            each.right = [symbol for symbol in each.right if symbol != EMPTY]
    mentions = {
        s: each.line for each in reversed(written) for s in each.right if isinstance(s, str)
    }
    rules = []
    for each, weight in zip(written, _weights(written, normalise, skeleton), strict=True):
        with _on_line(each.line):
            rules.append(Rule(left=each.left, right=tuple(each.right), weight=weight))
    return rules, mentions | places


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    """Give this line to an error that does not know its place."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.remedy, line=line) from None
    except ValidationError as error:
        cause = f"{quoted(error.errors()[0]['input'])} holds a character that is not allowed"
        raise InputError(cause, "remove it", line=line) from None


def _start(line: str) -> re.Match[str] | None:
    return _START.fullmatch(line) or _PRINTED.fullmatch(line)


def _start_first(written: list[_Written], lines: Sequence[str]) -> None:
    for number, line in enumerate(lines, 1):
        if match := _start(line):
            start = match[1]
            written.sort(key=lambda each: each.left != start)
            if not written or written[0].left != start:
                raise InputError(f"the start symbol {start} has no rules", _EXAMPLE, line=number)


def _statements(lines: Sequence[str]) -> Iterator[list[_Piece]]:
    """The pieces of each rule, which goes on after a final backslash or before a leading bar."""
    pattern = _PRINTED_PIECE if any(map(_PRINTED.fullmatch, lines)) else _PIECE
    heads = {match[1] for match in map(_HEAD.fullmatch, lines) if match}
    names = set(filter(NAME.fullmatch, heads))
    statement: list[_Piece] = []
    for number, line in enumerate(lines, 1):
        if _WEIGHT_FIRST.match(line):
            cause = "the weight comes first, and NLTK's notation has it last, in square brackets"
            raise InputError(cause, _EXAMPLE, line=number)
        pieces = [] if _start(line) else list(_pieces(line, number, pattern, names))
        if statement and statement[-1][0] == "joiner":
            statement.pop()
        elif statement and pieces and pieces[0][0] != "bar":
            yield statement
            statement = []
        statement += pieces
    if statement := [piece for piece in statement if piece[0] != "joiner"]:
        yield statement


def _pieces(
    line: str, number: int, pattern: re.Pattern[str], names: Collection[str]
) -> Iterator[_Piece]:
    """A word that heads some rule is a nonterminal, whatever signs it holds."""

    def next_piece() -> re.Match[str] | None:
        word = _WORD.match(line, position)
        return word if word and word["name"] in names else pattern.match(line, position)

    position = 0
    while match := next_piece():
        if not match.lastgroup:
            return
        yield match.lastgroup, match[match.lastgroup], number
        position = match.end()
    rest = line[position:].strip()
    if rest[0] in "'\"[":
        raise InputError(f"the {rest[0]} of {quoted(rest)} is not closed", "close it", line=number)
    remedy = "put tokens in straight quotes and weights in square brackets"
    raise InputError(f"{quoted(rest)} is no symbol or weight", remedy, line=number)


def _alternatives(pieces: Sequence[_Piece]) -> list[_Written]:
    _, left, line = pieces[0]
    if [kind for kind, _, _ in pieces[:2]] != ["name", "arrow"]:
        raise InputError("it does not begin with a nonterminal and ->", _EXAMPLE, line=line)
    written = [_Written(left, line)]
    for kind, text, line in pieces[2:]:
        if kind == "bar":
            written.append(_Written(left, line))
        else:
            with _on_line(line):
                _extend(written[-1], kind, text)
    return written


def _extend(written: _Written, kind: str, text: str) -> None:
    if kind == "arrow":
        raise InputError("there is a second ->", "begin each rule on its own line")
    if written.weight is not None:
        remedy = "put each weight after its symbols, and | between alternatives"
        raise InputError(f"{quoted(text)} follows a weight", remedy)
    if kind == "weight":
        written.weight, written.printed = parse_rational(text), bool(_ALL_DIGITS.fullmatch(text))
        if written.weight < 0:
            raise InputError(f"the weight {quoted(text)} is negative", "give 0 or more")
    elif kind == "name":
        written.right.append(text)
    elif kind == "printed":
        written.right.append(Terminal(token=ast.literal_eval(text)))
    elif token := text[1:-1] if kind == "token" else _unescaped(text):
        written.right.append(Terminal(token=token))


def _unescaped(text: str) -> str:
    try:
        return str(json.loads(text)).encode().decode()
    except ValueError:
        raise InputError(f"{quoted(text)} has a bad escape", "escape it as in JSON") from None


def _weights(written: Sequence[_Written], normalise: bool, skeleton: bool) -> Iterator[Fraction]:
    rows: defaultdict[str, list[_Written]] = defaultdict(list)
    for each in written:
        rows[each.left].append(each)
    shares = {left: iter(_shares(row, normalise, skeleton)) for left, row in rows.items()}
    return (next(shares[each.left]) for each in written)


def _shares(row: Sequence[_Written], normalise: bool, skeleton: bool) -> list[Fraction]:
    """The weights of one nonterminal's rules."""
    weights = []
    for each in row:
        if (weight := Fraction(1) if skeleton else each.weight) is None:
            raise InputError(f"a rule of {each.left} has no weight", _EXAMPLE, line=each.line)
        weights.append(weight)
    if (total := sum(weights)) in (0, 1):
        return weights
    if abs(total - 1) <= _PRINTING_ERROR and any(each.printed for each in row):
        meant = [
            simplest_near(w, _PRINTING_ERROR / max(w, _SMALL_WEIGHT)) if each.printed else w
            for each, w in zip(row, weights, strict=True)
        ]
        if sum(meant) == 1:
            return meant
    elif not (normalise or skeleton):
        raise InputError(
            f"the weights of {row[0].left} sum to {format_rational(total)}",
            "make them sum to 1, or rescale them with --normalise (in Python, normalise=True)",
            line=row[0].line,
        )
    return [weight / total for weight in weights]


def unparse(rules: Sequence[Rule]) -> str:
    """One line for each nonterminal."""
    return "\n".join(
        f"{left} -> {' | '.join(map(_alternative, group))}"
        for left, group in groupby(rules, key=lambda rule: rule.left)
    )


def _alternative(rule: Rule) -> str:
    symbols = [_quote(s.token) if isinstance(s, Terminal) else s for s in rule.right]
    return " ".join([*symbols, f"[{format_rational(rule.weight)}]"])


def _quote(token: str) -> str:
    if token.isprintable():
        for mark in "'\"":
            if mark not in token:
                return mark + token + mark
    return "$" + json.dumps(token)
