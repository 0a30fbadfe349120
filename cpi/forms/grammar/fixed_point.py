"""The chance that a nonterminal's derivation ends, exactly.

These chances are the least solution of x = f(x), where each f is a polynomial with positive
coefficients that sum to at most 1. Once the variables that are 0 are gone, each strongly connected
part is linear, or is all 1, or has exactly one solution below 1, to which Newton's method climbs
from 0 (Etessami and Yannakakis).
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from math import lcm, prod
from typing import TypeAlias

from flint import fmpq, fmpq_mat

from cpi.distribution import Numbered, require_computable
from cpi.forms.graphs import components, productive
from cpi.forms.linear import identity_minus, solve
from mdl.errors import TooLarge
from mdl.rational import from_flint, to_flint

MAX_CYCLE = 200
"""The most nonterminals that are solved for together."""
_PRECISION_BUDGET = 1 << 16
_LEAST_PRECISION = 128
_HIGHEST_DEGREE = 200
_SHRINKING_WORK = 5_000_000
"""The most products, about a second's, spent on showing that a cycle of many rules dies out."""
_MOST_GENERATIONS = 1000
_FIRST_GENERATION = 1 << 32

_Polynomial: TypeAlias = Mapping[tuple[int, ...], fmpq]
_System: TypeAlias = Sequence[_Polynomial]


class Inexact(Enum):
    """Why a chance, which is then below 1, has no fraction."""

    IRRATIONAL = "is irrational"
    UNDECIDED = "is irrational, or a fraction too long to find"
    INHERITED = "depends on one that has no fraction"


def ending_chances(table: Numbered, silently: bool) -> dict[int, Fraction | Inexact]:
    """For each nonterminal, the chance that it derives a sentence, or `silently` the empty one."""
    if silently and not any(() in bodies for bodies in table):
        return dict.fromkeys(range(len(table)), Fraction(0))
    terms = [
        [
            (tuple(s for s in body if isinstance(s, int)), weight)
            for body, weight in bodies.items()
            if not (silently and any(isinstance(s, str) for s in body))
        ]
        for bodies in table
    ]
    live = productive([[factors for factors, _ in row] for row in terms])
    system = {x: [term for term in terms[x] if live.issuperset(term[0])] for x in sorted(live)}
    edges = {x: sorted({y for factors, _ in row for y in factors}) for x, row in system.items()}
    values: dict[int, Fraction | Inexact] = dict.fromkeys(range(len(table)), Fraction(0))
    for part in components(edges):
        inner = _substituted({x: system[x] for x in part}, values)
        solution = Inexact.INHERITED if inner is None else _solve(inner)
        for place, x in enumerate(part):
            values[x] = solution if isinstance(solution, Inexact) else as_fraction(solution[place])
    return values


def as_fraction(value: fmpq) -> Fraction:
    """FLINT's rational as Python's, if it is within the limit on size."""
    require_computable(value.q.bit_length())
    return from_flint(value)


def require_solvable(size: int) -> None:
    """Refuse a cycle of too many nonterminals."""
    if size > MAX_CYCLE:
        raise TooLarge(f"over {MAX_CYCLE} nonterminals lie on one cycle of rules", "use fewer")


def _substituted(
    part: Mapping[int, Sequence[tuple[tuple[int, ...], Fraction]]],
    values: Mapping[int, Fraction | Inexact],
) -> _System | None:
    """One part's equations in its own variables, or None if they need an inexact value."""
    places = {x: place for place, x in enumerate(part)}
    system: list[defaultdict[tuple[int, ...], fmpq]] = [defaultdict(fmpq) for _ in part]
    for polynomial, row in zip(system, part.values(), strict=True):
        for factors, weight in row:
            coefficient = to_flint(weight)
            for known in (values[y] for y in factors if y not in places):
                if isinstance(known, Inexact):
                    return None
                coefficient *= to_flint(known)
                require_computable(coefficient.q.bit_length())
            polynomial[tuple(sorted(places[y] for y in factors if y in places))] += coefficient
    return system


def _solve(system: _System) -> list[fmpq] | Inexact:
    zeros, ones = [fmpq(0)] * len(system), [fmpq(1)] * len(system)
    degree = max(len(factors) for polynomial in system for factors in polynomial)
    lossless = all(sum(row.values()) == 1 for row in system)
    if lossless and (degree < 2 or (sum(map(len, system)) > MAX_CYCLE and _shrinks(system))):
        return ones
    require_solvable(len(system))
    if degree < 2:
        return solve(_slack(system, zeros), _evaluate(system, zeros))
    if lossless and _dies_out(_slack(system, ones)):
        return ones
    if degree > _HIGHEST_DEGREE:
        return Inexact.UNDECIDED
    return _below_one(system, max(_LEAST_PRECISION, _PRECISION_BUDGET // (len(system) * degree)))


def _shrinks(system: _System) -> bool:
    """Whether, after some generations, every variable is seen to expect under one descendant.

    The Jacobian at 1 then has spectral radius below 1. Rounding up keeps the numbers short.
    """
    unit = _FIRST_GENERATION
    children = [
        [(y, int((c * unit).ceil())) for factors, c in row.items() for y in factors]
        for row in system
    ]
    sizes = [unit] * len(system)
    for _ in range(min(_MOST_GENERATIONS, _SHRINKING_WORK // sum(map(len, children)))):
        sizes = [sum(c * sizes[y] for y, c in row) // unit + 1 for row in children]
        if not unit <= max(sizes) < unit**2:
            break
    return max(sizes) < unit


def _below_one(system: _System, affordable: int) -> list[fmpq] | Inexact:
    """The only solution below 1: a fraction that checks, or a proof that there is none."""
    needed = 2 * _height(system) + 1
    for low, high in _enclosures(system, affordable):
        guess = [simplest_between(a, b) for a, b in zip(low, high, strict=True)]
        if _evaluate(system, guess) == guess:
            return guess
        width = max(b - a for a, b in zip(low, high, strict=True))
        if width.q.bit_length() - width.p.bit_length() > needed:
            # So narrow an interval holds one fraction of that height at most: the simplest.
            return Inexact.IRRATIONAL
    return Inexact.UNDECIDED


def _monomial(factors: Sequence[int], point: Sequence[fmpq]) -> fmpq:
    return prod((point[y] ** power for y, power in Counter(factors).items()), start=fmpq(1))


def _evaluate(system: _System, point: Sequence[fmpq]) -> list[fmpq]:
    return [
        sum((c * _monomial(factors, point) for factors, c in row.items()), fmpq(0))
        for row in system
    ]


def _slack(system: _System, point: Sequence[fmpq]) -> fmpq_mat:
    """The identity matrix less the Jacobian."""
    jacobian = []
    for x, polynomial in enumerate(system):
        for factors, coefficient in polynomial.items():
            for y, power in Counter(factors).items():
                others = list(factors)
                others.remove(y)
                jacobian.append((x, y, coefficient * power * _monomial(others, point)))
    return identity_minus(len(system), jacobian)


def _dies_out(slack: fmpq_mat) -> bool:
    """Whether the irreducible matrix J has spectral radius at most 1, given I − J."""
    size = slack.nrows() - 1
    block = fmpq_mat(size, size, [slack[x, y] for x in range(size) for y in range(size)])
    if size and not (block.det() > 0 and min(solve(block, [fmpq(1)] * size)) > 0):
        return False
    return bool(slack.det() >= 0)


def _height(system: _System) -> int:
    """A bound on the bits of a rational solution: the arithmetic Bézout inequality."""
    scales = (lcm(*(int(c.q) for c in polynomial.values())) for polynomial in system)
    degree = prod(max(map(len, polynomial)) for polynomial in system)
    size = len(system)
    return degree * (sum(scale.bit_length() for scale in scales) + 2 * size * size.bit_length())


def _enclosures(system: _System, affordable: int) -> Iterator[tuple[list[fmpq], list[fmpq]]]:
    """Ever closer bounds on the least solution, all below 1.

    Newton's steps, rounded down, stay below it, and any point with f(x) ≤ x is above it.
    """
    low, bits = [fmpq(0)] * len(system), 32
    while bits <= affordable:
        slack = _slack(system, low)
        step = solve(slack, [y - x for x, y in zip(low, _evaluate(system, low), strict=True)])
        scale = 1 << bits
        low = [
            max(x, fmpq(((x + d) * scale).floor(), scale)) for x, d in zip(low, step, strict=True)
        ]
        if max(map(abs, step)) * (1 << bits // 2) < 1:
            rise = solve(slack, [fmpq(1, 1 << 3 * bits // 4)] * len(system))
            high = [x + fmpq((d * scale).ceil(), scale) for x, d in zip(low, rise, strict=True)]
            bounded = all(y <= x for x, y in zip(high, _evaluate(system, high), strict=True))
            if bounded and max(high) < 1:
                yield low, high
            bits *= 2


def simplest_between(low: fmpq, high: fmpq) -> fmpq:
    """The fraction of least denominator from low to high, by continued fractions."""
    a, b, c, d = int(low.p), int(low.q), int(high.p), int(high.q)
    top, bottom, last_top, last_bottom = 1, 0, 0, 1
    while (whole := -(-a // b)) * d > c:
        whole -= 1
        a, b, c, d = d, c - whole * d, b, a - whole * b
        top, last_top = whole * top + last_top, top
        bottom, last_bottom = whole * bottom + last_bottom, bottom
    return fmpq(whole * top + last_top, whole * bottom + last_bottom)


def simplest_near(value: Decimal | Fraction, share: Fraction) -> Fraction:
    """The fraction of least denominator that is within this share of a positive value."""
    low, high = (to_flint(Fraction(value) * (1 + error)) for error in (-share, share))
    return as_fraction(simplest_between(low, high))
