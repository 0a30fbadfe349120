"""What reading a prefix gives, whichever kind of model reads it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from flint import fmpq

from cpi.distribution import Numbered, require_computable
from cpi.forms.grammar.fixed_point import Inexact, ending_chances
from cpi.sample import Sentence
from mdl.errors import InputError, TooLarge

MAX_PREFIX_BITS = 400_000_000
"""The most tokens times the bits of the numbers carried along them: some seconds of reducing."""


class Forecast(NamedTuple):
    """Ratios of prefix probabilities, in which the empty prefix counts as 1 whatever the mass."""

    steps: list[fmpq]
    """For each token before the first impossible one, the prefix with it over that without."""
    following: dict[str, fmpq]
    """The same for what may come after the whole prefix. The end of the sentence is `END`."""
    work: int = 0
    """The operations on a grammar's chart, which neither its size nor the prefix's foretells."""


Forecaster: TypeAlias = Callable[[Sentence, bool], Forecast]
"""Reads a prefix. `following` has every possible token if the flag is set, or else perhaps only the
end. It may hold 0s."""


def require_affordable(prefix: Sentence, bits: int) -> None:
    """Refuse to carry numbers of this size along the whole prefix."""
    require_computable(bits)
    if len(prefix) * bits > MAX_PREFIX_BITS:
        raise TooLarge(
            f"the prefixes of {len(prefix):,} tokens need over {MAX_PREFIX_BITS:,} bits in all",
            "use a shorter sentence or simpler weights",
        )


def masses(rules: Numbered) -> Sequence[Fraction]:
    """Each nonterminal's chance of ending. Prefix probabilities are polynomials in them."""
    chances = ending_chances(rules, silently=False).values()
    if any(isinstance(chance, Inexact) for chance in chances):
        raise unknown_mass()
    return [chance for chance in chances if isinstance(chance, Fraction)]


def unknown_mass() -> InputError:
    """The error for prefixes that rest on a mass that is no known fraction."""
    return InputError(
        "the chance that a draw ends is not known as a fraction, so nor is that of a prefix",
        "change the model so that its mass is 1",
    )
