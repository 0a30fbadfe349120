"""The claim that bounds on a number never say more than they know."""

from fractions import Fraction
from math import inf
from typing import TypeAlias

from mdl import Interval, Undecided
from spec.claims.agreement import ORDERS
from spec.claims.claim import claim

Ends: TypeAlias = tuple[Fraction, Fraction | None]

_POINTS: list[Fraction | float] = [*(Fraction(k, 6) for k in range(-6, 7)), inf]
"""Enough to stand for all numbers, given that the ends are thirds between −1 and 1."""


@claim(
    id="intervals-are-sound",
    statement="Bounds on a number answer a comparison only if they settle it, and are rounded "
    "outward when printed.",
    code=("mdl.Interval",),
)
def intervals_agree(first: Ends, second: Ends) -> bool:
    """A comparison has the answer of every two numbers within the bounds, or is undecided."""
    a, b = (Interval(low=low, high=high) for low, high in (first, second))
    xs, ys = (
        {x for x in _POINTS if low <= x and (high is None or x <= high)}
        for low, high in (first, second)
    )
    for order in ORDERS:
        try:
            found = {order(a, b.low if len(ys) == 1 else b)}
        except Undecided:
            found = {True, False}
        if found != {order(x, y) for x in xs for y in ys}:
            return False
    both, (low, high) = a & b.because("why") if xs & ys else None, a.decimals(2)
    return (
        all((x in a) == (x in xs) for x in _POINTS[:-1])
        and (both is None or (both.low, both.reason) == (min(xs & ys), "why"))
        and (both is None or (inf if both.high is None else both.high) == max(xs & ys))
        and a.low - Fraction(1, 100) < Fraction(low) <= a.low
        and (high == inf if a.high is None else 0 <= Fraction(high) - a.high < Fraction(1, 100))
        and repr(a) == "<Interval [{}, {}]>".format(*a.decimals(6))
    )
