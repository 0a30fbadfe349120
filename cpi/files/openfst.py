"""OpenFst's text form, as `fstprint` writes it and `fstcompile` reads it.

A line is an arc or a final state, and a weight is −ln of a probability. The first line's state is
the start.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias
from warnings import warn

from flint import fmpq

from cpi.calculus.forms import machine_of, right_linear_rows
from cpi.distribution import Body, Model
from cpi.families.finite_state.automaton import Automaton, State
from cpi.families.finite_state.machine import require_few_arcs
from cpi.families.grammar.fixed_point import as_fraction, simplest_between
from cpi.families.grammar.normal_form import normal_form
from cpi.files.decimals import decimal_shares
from mdl.errors import InputError, TooLarge, quoted
from mdl.rational import format_rational

_Weights: TypeAlias = dict[Body, Fraction]

EPSILON = "<eps>"
_SILENT = {EPSILON, "<epsilon>", "@0@"}
_NUMERAL = re.compile(r"[0-9]{1,18}")
_WEIGHT = re.compile(r"(?i)\+?inf(inity)?|[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,4})?")
_LARGEST_WEIGHT = 10_000
_FEWEST_DIGITS, _SINGLE_DIGITS, _DOUBLE_DIGITS = 6, 9, 17
"""How many digits pynini prints, how many `fstprint` does, and how many a double needs."""
_SLACK = Fraction(1, 1024)
"""How far a sum may be from 1: OpenFst's own tolerance when it pushes weights."""
_WORKING = Context(2 * _DOUBLE_DIGITS)


class _FstLine(NamedTuple):
    number: int
    state: int
    target: int | None
    label: str
    weight: Decimal


def model_to_openfst(model: Model) -> str:
    """A finite-state model as text for `fstcompile`, with its tokens as both labels of each arc.

    It warns if a fraction is too long to come back from its weight.

    >>> model = Automaton(states=[{"stop": "1/2", "arcs": [("a", 0, "1/2")]}])
    >>> model_to_openfst(model).split()
    ['0', '0', 'a', 'a', '0.69314718055994531', '0', '0.69314718055994531']
    """
    if (machine := machine_of(model)) is None:
        cause = f"no automaton is known for this {model.family} model"
        raise InputError(cause, "save it as JSON, or as .pcfg if it is a grammar")
    tokens = model.vocabulary()
    if unfit := sorted(t for t in tokens if t in _SILENT or t.split() != [t]):
        raise InputError(f"OpenFst cannot hold the token {quoted(unfit[0])}", "rename the token")
    lines = []
    for state, (stop, arcs) in enumerate(machine.rows):
        lines += [f"{state}\t{to}\t{t}\t{t}\t{_weight(p)}\n" for t, to, p in arcs]
        lines += [f"{state}\t{_weight(stop)}\n"] if stop else []
    if tokens and all(map(_NUMERAL.fullmatch, tokens)):
        # An arc that is never taken shows a reader that the labels are symbols, not their numbers.
        lines.append(f"0\t0\t{EPSILON}\t{EPSILON}\tInfinity\n")
    chances = {p for stop, arcs in machine.rows for p in (stop, *(arc[2] for arc in arcs)) if p}
    if lost := [p for p in chances if _chance(_weight(p), _DOUBLE_DIGITS) != p]:
        warn(
            f"OpenFst holds logarithms, so {len(lost):,} of the fractions will read back rounded, "
            f"such as {quoted(format_rational(max(lost)))}; JSON keeps them exact",
            stacklevel=2,
        )
    return "".join(lines)


def symbol_table(model: Model) -> str:
    """The numbers of a model's tokens, for the `--isymbols` and `--osymbols` of `fstcompile`."""
    return "".join(f"{t}\t{n}\n" for n, t in enumerate([EPSILON, *sorted(model.vocabulary())]))


@lru_cache(maxsize=1 << 12)
def _weight(chance: Fraction) -> Decimal:
    return _WORKING.divide(chance.denominator, chance.numerator).ln(Context(_DOUBLE_DIGITS))


@lru_cache(maxsize=1 << 12)
def _chance(weight: Decimal, digits: int) -> Fraction:
    """The simplest fraction that could have been stored and then printed as this weight."""
    stored = Fraction(1, 2**23 if digits <= _SINGLE_DIGITS else 2**52)
    error = abs(Fraction(weight)) * (Fraction(5, 10**digits) + stored)
    middle = Fraction(_WORKING.exp(weight.copy_negate()))
    low, high = (fmpq(*(middle * (1 + e)).as_integer_ratio()) for e in (-error, error))
    return as_fraction(simplest_between(low, high))


def read_symbols(text: str) -> dict[str, str]:
    """The symbol of each number in a symbol table."""
    symbols = {}
    for number, fields in _fields(text):
        if len(fields) != 2 or not _NUMERAL.fullmatch(fields[1]):
            raise InputError("it is no symbol and number", "give a table as text", line=number)
        symbols[fields[1]] = fields[0]
    return symbols


def model_from_openfst(
    text: str, *, symbols: Mapping[str, str] | None = None, normalise: bool = False
) -> Automaton:
    """The automaton of an acceptor. Each weight becomes the simplest fraction that fits its digits.

    Each state's chances must sum to 1, or else those of all the sentences must. A miss by rounding
    is mended with a warning, and `normalise` mends any. Where all labels are numerals, 0 is silent
    and `symbols` may give the others' tokens.

    >>> print(model_from_openfst("0 0 a 1.09861\\n0 0.405465"))
    q0 -> 'a' q0 [1/3] | stop [2/3]
    """
    if not (lines := _lines(text, symbols)):
        raise InputError("it has no states", "give the text that fstprint writes")
    printed = max(len(line.weight.as_tuple().digits) for line in lines)
    digits = min(max(printed, _FEWEST_DIGITS), _DOUBLE_DIGITS)
    rules, total = _weighted_rules(lines, digits), Fraction(1)
    if any(abs(sum(row.values(), Fraction(-1))) > _SLACK for row in rules):
        rules, total = _pushed(rules, normalise)
    if not normalise and (total != 1 or any(sum(row.values()) != 1 for row in rules)):
        warn(f"no simple fractions fit, so chances are rounded to {digits} digits", stacklevel=2)
        rules = [row if sum(row.values()) == total == 1 else _rounded(row, digits) for row in rules]
    if (rows := right_linear_rows(list(map(_shares, rules)))) is None:
        raise InputError("a cycle of silent arcs has no way out", "remove it with fstconnect")
    return Automaton(states=(State(stop=stop, arcs=tuple(arcs)) for stop, arcs in rows))


def _shares(row: _Weights) -> _Weights:
    total = sum(row.values())
    return {body: weight / total for body, weight in row.items()}


def _rounded(row: _Weights, digits: int) -> _Weights:
    return dict(zip(row, map(Fraction, decimal_shares(list(row.values()), digits)), strict=True))


def _weighted_rules(lines: Sequence[_FstLine], digits: int) -> list[_Weights]:
    """The states as right-linear rules, with the start first."""
    leaving = _reachable(lines)
    numbers = {s: n for n, s in enumerate(sorted(leaving, key=lambda s: (s != lines[0].state, s)))}
    rules: list[_Weights] = [defaultdict(Fraction) for _ in numbers]
    for _, state, target, label, weight in chain.from_iterable(leaving.values()):
        step = () if target is None else (numbers[target],)
        rules[numbers[state]][(label, *step) if label else step] += _chance(weight, digits)
    return rules


def _pushed(rules: list[_Weights], normalise: bool) -> tuple[list[_Weights], Fraction]:
    """Rules that sum to 1 and keep the sentences' relative weights, and those weights' total."""
    remedy = "make it 1, or rescale it with --normalise (in Python, normalise=True)"
    if (totals := _totals(rules)) is None:
        if normalise:
            return rules, Fraction(1)
        raise InputError("the total of e^-weight from some state is 0 or infinite", remedy)
    if abs(totals[0] - 1) > _SLACK and not normalise:
        shown = _WORKING.divide(*totals[0].as_integer_ratio())
        raise InputError(f"the total of e^-weight over all sentences is {shown:.6g}", remedy)
    return [
        {b: p * (totals[int(b[-1])] if b else 1) / total for b, p in row.items()}
        for row, total in zip(rules, totals, strict=True)
    ], totals[0]


def _totals(rules: list[_Weights]) -> list[Fraction] | None:
    """The weight of all the paths from each state, if each is positive and finite.

    Without their tokens the arcs are unary rules, which the normal form sums. A series that
    diverges leaves those equations with no solution, or with one that is not positive.
    """
    unary: list[_Weights] = [defaultdict(Fraction) for _ in rules]
    for row, merged in zip(rules, unary, strict=True):
        for body, weight in row.items():
            merged[body[-1:] or ("stop",)] += weight
    try:
        solved = normal_form(unary, [Fraction(0)] * len(unary))
    except ZeroDivisionError:
        return None
    totals = [row.get(("stop",), Fraction(0)) for row in solved]
    return totals if min(totals) > 0 else None


def _reachable(lines: Sequence[_FstLine]) -> dict[int, list[_FstLine]]:
    """The lines of each state that a draw can come to, less those of chance 0."""
    leaving = defaultdict(list)
    for line in lines:
        if line.weight.is_finite():
            leaving[line.state].append(line)
    found, pending = {}, [(lines[0].state, lines[0].number)]
    for state, number in pending:
        if state not in found:
            if not leaving[state]:
                cause = f"state {state} has no arc and is not final"
                raise InputError(cause, "remove it with fstconnect", line=number)
            found[state] = leaving[state]
            pending += [(arc.target, arc.number) for arc in found[state] if arc.target is not None]
    return found


def _fields(text: str) -> Iterator[tuple[int, list[str]]]:
    return ((n, line.split()) for n, line in enumerate(text.split("\n"), 1) if line.strip())


def _lines(text: str, symbols: Mapping[str, str] | None) -> list[_FstLine]:
    """The arcs and final states, with "" as the silent label."""
    require_few_arcs(text.count("\n") // 2)
    rows = list(_fields(text))
    arcs = [fields for _, fields in rows if len(fields) > 2]
    # Four fields are two labels, or a label and a weight, and only the other arcs can tell which.
    doubled = any(len(f) > 4 for f in arcs) or all(f[2:3] == f[3:] for f in arcs)
    numeric = all(_NUMERAL.fullmatch(fields[2]) for fields in arcs)
    silent = {"0"} if numeric else _SILENT | {(symbols or {}).get("0")}
    lines = []
    for number, fields in rows:
        try:
            states, label, weight = _split(fields, 2 if doubled else 1)
            if label in silent:
                label = ""
            elif label and numeric and symbols and not (label := symbols.get(label, "")):
                raise InputError(f"the symbol table lacks {fields[2]}", "give this file's table")
        except InputError as error:
            raise type(error)(error.cause, error.remedy, line=number) from None
        lines.append(_FstLine(number, states[0], states[1] if states[1:] else None, label, weight))
    return lines


def _split(fields: list[str], labels: int) -> tuple[list[int], str, Decimal]:
    """A line's one or two states, its label and its weight."""
    first, last = (2, 2 + labels) if len(fields) > 2 else (1, 1)
    states, given, rest = fields[:first], fields[first:last], fields[last:]
    if len(fields) < last or len(rest) > 1 or not all(map(_NUMERAL.fullmatch, states)):
        raise InputError("it is no arc or final state", "give the text that fstprint writes")
    weight = rest[0] if rest else "0"
    if len(set(given)) > 1 or not _WEIGHT.fullmatch(weight):
        raise InputError(
            f"{quoted(' '.join(given + rest))} is not one label and a weight",
            "give an acceptor; fstproject makes one of a transducer",
        )
    if (value := Decimal(weight)).is_finite() and abs(value) > _LARGEST_WEIGHT:
        raise TooLarge(f"the weight is beyond ±{_LARGEST_WEIGHT:,}", "write Infinity for chance 0")
    return list(map(int, states)), given[0] if given else "", value
