"""Models from and to OpenFst's text form, in which a weight is −ln of a probability.

Numerals are symbols if the table has them all as symbols, and otherwise their numbers. With no
table they are tokens, and 0 is refused. The table's symbol 0 is silent, as are `<eps>`,
`<epsilon>`, `@0@`, `@_EPSILON_SYMBOL_@`, `ε`, and nothing between two tabs before a weight.
`@_SPACE_@`, `@_TAB_@` and `@_COLON_@` are those characters. Kaldi's `#0`, `<phi>`, a label for any
symbol and a flag diacritic are refused. The start must reach any state 0 that has arcs or is final,
since HFST and foma start there. Of two final weights, the last counts. A state that leads to no
final state loses its mass, to a state that repeats one token for ever. Weights that sum to 1 only
over all sentences are pushed exactly, if at most 200 states all lead to each other.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias
from warnings import warn

from cpi.distribution import Body, Model
from cpi.families.finite_state.automaton import Automaton, State
from cpi.files.decimals import DOUBLE_DIGITS, SLACK, WORKING, Precision
from cpi.files.openfst_lines import (
    EPSILON,
    LARGEST_WEIGHT,
    FstLine,
    is_numeral,
    is_plain_label,
    read_lines,
)
from cpi.forms import machine_of
from cpi.forms.grammar.fixed_point import simplest_near
from cpi.forms.grammar.normal_form import normal_form
from cpi.forms.grammar.right_linear import right_linear_rows
from cpi.forms.graphs import reachable_from
from mdl.errors import InputError, TooLarge, quoted
from mdl.rational import format_rational

_Weights: TypeAlias = dict[Body, Fraction]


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
    if machine.mass == 0:
        raise InputError("no sentence of this model ends", "save it as JSON")
    tokens = model.vocabulary()
    if unfit := sorted(t for t in tokens if not is_plain_label(t)):
        raise InputError(f"OpenFst cannot hold the token {quoted(unfit[0])}", "rename the token")
    lines = []
    for state, (stop, arcs) in enumerate(machine.rows):
        lines += [f"{state}\t{to}\t{t}\t{t}\t{_weight(p)}\n" for t, to, p in arcs]
        lines += [f"{state}\t{_weight(stop)}\n"] if stop else []
    if tokens and all(map(is_numeral, tokens)):
        # An arc that is never taken shows a reader that the labels are symbols, not their numbers.
        lines.append(f"0\t0\t{EPSILON}\t{EPSILON}\tInfinity\n")
    chances = {p for stop, arcs in machine.rows for p in (stop, *(arc[2] for arc in arcs)) if p}
    precision = Precision.of(map(_weight, chances))
    if _weight(min(chances)) > LARGEST_WEIGHT:
        raise TooLarge(f"a weight would be over {LARGEST_WEIGHT:,}", "save it as JSON")
    if lost := [p for p in chances if _chance(_weight(p), precision) != p]:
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
    return WORKING.divide(chance.denominator, chance.numerator).ln(Context(DOUBLE_DIGITS))


@lru_cache(maxsize=1 << 12)
def _chance(weight: Decimal, precision: Precision) -> Fraction:
    """The simplest fraction that could have been stored and then printed as this weight."""
    return simplest_near(WORKING.exp(weight.copy_negate()), precision.error(weight))


def model_from_openfst(
    text: str, *, symbols: Mapping[str, str] | None = None, normalise: bool = False
) -> Automaton:
    """The automaton of an acceptor. Each weight becomes the simplest fraction that fits its digits.

    Each state's chances must sum to 1, or else those of all the sentences must. A miss by rounding
    is mended with a warning, and `normalise` mends any. `symbols` is the symbol table, from numbers
    to symbols. Without it, a label 0 among numerals is ambiguous.

    >>> print(model_from_openfst("0 0 a 1.09861\\n0 0.405465"))
    q0 -> 'a' q0 [1/3] | stop [2/3]
    """
    lines = read_lines(text, symbols)
    precision = Precision.of(line.weight for line in lines)
    rules, total = _weighted_rules(lines, precision), Fraction(1)
    trap = len(rules)
    leaks = any(trap in body for row in rules for body in row)
    if (leaks and normalise) or any(abs(sum(row.values(), Fraction(-1))) > SLACK for row in rules):
        rules = [{body: p for body, p in row.items() if trap not in body} for row in rules]
        rules, total = _pushed(rules, normalise)
    elif leaks:
        # A path that cannot end goes on for ever, which is how a model loses mass.
        token = next((line.label for line in lines if line.label), EPSILON)
        rules.append({(token, trap): Fraction(1)})
    if not normalise and (total != 1 or any(sum(row.values()) != 1 for row in rules)):
        precision.warn_of_rounding()
        rules = [
            row if sum(row.values()) == total == 1 else precision.rounded(row) for row in rules
        ]
    rows = right_linear_rows(list(map(_shares, rules)))
    assert rows is not None, "every silent cycle leads to a final state"
    return Automaton(states=(State(stop=stop, arcs=tuple(arcs)) for stop, arcs in rows))


def _shares(row: _Weights) -> _Weights:
    total = sum(row.values())
    return {body: weight / total for body, weight in row.items()}


def _weighted_rules(lines: Sequence[FstLine], precision: Precision) -> list[_Weights]:
    """The states on a path from the start to a final state as right-linear rules, the start first.

    An arc to any other state leads to the number after the last, which has no rules.
    """
    start, taken = lines[0], [line for line in lines if line.weight.is_finite()]
    arcs = [(line.state, line.target) for line in taken if line.target is not None]
    if start.state and any(line.state == 0 for line in taken):
        every = [(line.state, line.target) for line in lines if line.target is not None]
        if 0 not in reachable_from([start.state], every):
            raise InputError(
                f"OpenFst would start in state {start.state} and never reach state 0, where HFST "
                "and foma would start",
                "put a line of the start first, and remove any state that it cannot reach",
                line=start.number,
            )
    finals = [line.state for line in taken if line.target is None]
    useful = reachable_from([start.state], arcs) & reachable_from(
        finals, [(to, state) for state, to in arcs]
    )
    if not useful:
        raise InputError("no path leads to a final state", "list each final state on a line")
    numbers = {s: n for n, s in enumerate(sorted(useful, key=lambda s: (s != start.state, s)))}
    rules: list[_Weights] = [defaultdict(Fraction) for _ in numbers]
    for _, state, target, label, weight in taken:
        if state in useful:
            step = () if target is None else (numbers.get(target, len(rules)),)
            rules[numbers[state]][(label, *step) if label else step] += _chance(weight, precision)
    return rules


def _pushed(rules: list[_Weights], normalise: bool) -> tuple[list[_Weights], Fraction]:
    """Rules that sum to 1 and keep the sentences' relative weights, and those weights' total."""
    remedy = "make it 1, or rescale it with --normalise (in Python, normalise=True)"
    if (totals := _totals(rules)) is None:
        if normalise:
            return rules, Fraction(1)
        raise InputError("the total of e^-weight from some state is infinite", remedy)
    if abs(totals[0] - 1) > SLACK and not normalise:
        shown = WORKING.divide(*totals[0].as_integer_ratio())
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
