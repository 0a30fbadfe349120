"""Checks that the shipped code computes what the reference defines. Each predicate says what."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import mdl
from mdl import Bits
from proofs.check import Check, Finding, Shows, summary
from proofs.checks.enumeration import exhaustive
from proofs.checks.trial import Case
from spec import reference
from spec.claims.agreement import as_length
from spec.claims.claim import Claim, Predicate
from spec.reference import Length


def consequence(predicate: Predicate, cases: Callable[[], Iterable[Case]], on: str = "") -> Check:
    """Try every case of one part of a claim on our own code. `on` says what the cases cover."""
    return exhaustive(summary(predicate) + (on and f" ({on})"), cases, predicate=predicate)


def agreement(predicate: Predicate, cases: Callable[[], Iterable[Case]], on: str = "") -> Check:
    """The same for a step on which a claim rests, which is no evidence on the claim itself.

    Code that matches its definition does not make the paper right, and code that strays from it
    does not make the paper wrong. So this can spoil a verdict, but never earn one.

    >>> def is_even(n):
    ...     "It is even."
    ...     return n % 2 == 0
    >>> claim = Claim(id="any", statement="Anything.", predicate=bool)
    >>> found = agreement(is_even, lambda: [(1,)], "one").run(claim, 0)
    >>> print(found.outcome, found.shows, found.detail)
    failed fault the code strays from its definition, so this is false: It is even (one)
    """
    check = consequence(predicate, cases, on)

    def run(claim: Claim, seed: int) -> Finding:
        found = check.run(claim, seed)
        if found.shows is Shows.SUPPORT:
            return found.model_copy(update={"shows": Shows.LEMMA})
        if found.shows is Shows.COUNTEREXAMPLE:
            detail = f"the code strays from its definition, so this is false: {check.about}"
            return found.model_copy(update={"shows": Shows.FAULT, "detail": detail})
        return found

    return replace(check, run=run)


def formula(name: str, calls: Callable[[], Iterable[Case]], **options: object) -> Check:
    """Hold the function of this name in `mdl` to the reference, on each tuple of arguments."""

    def agrees(*arguments: object) -> bool:
        found = getattr(mdl, name)(*map(_shipped, arguments), **options)
        expected = getattr(reference, name)(*arguments, **options)
        if isinstance(expected, Length):
            return as_length(found) == expected
        return type(found) is type(expected) and bool(found == expected)

    agrees.__doc__ = f"`mdl.{name}` gives what the reference does."
    return agreement(agrees, calls, ", ".join(f"{key} = {value}" for key, value in options.items()))


def _shipped(value: object) -> object:
    if isinstance(value, Length):
        return Bits.log2(1 / value.chance) / value.per if value.chance else Bits.infinity()
    return list(map(_shipped, value)) if isinstance(value, list) else value
