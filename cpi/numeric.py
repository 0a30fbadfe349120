"""The two kinds of number in which one formula may be computed."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias, TypeVar

from flint import arb, fmpq

Number = TypeVar("Number", arb, fmpq)
"""An interval, which is fast, or an exact rational, which settles what an interval cannot."""
Arithmetic: TypeAlias = Callable[[Fraction | int], Number]
"""Turns a rational into one kind of number."""
