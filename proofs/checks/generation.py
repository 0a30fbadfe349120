"""Checks on cases that Hypothesis generates."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from mdl.errors import InputError
from proofs.check import Check, Finding, Method, inconclusive
from proofs.checks.trial import Case, CaseRunner
from spec.claims.claim import Claim, Predicate

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


_FEWEST = 20
"""Fewer cases could well all miss a fault that half of them have, as in `simulation`."""


def generated(
    about: str,
    cases: "SearchStrategy[Case]",
    *,
    examples: int = 100,
    predicate: Predicate | None = None,
    argued: bool = False,
) -> Check:
    """Try cases from a Hypothesis strategy of tuples, and shrink any that breaks the claim.

    >>> from hypothesis import strategies as st
    >>> claim = Claim(id="small", statement="Naturals are below 99.", predicate=lambda n: n < 99)
    >>> generated("any natural", st.tuples(st.integers(0))).run(claim, 0).witness
    'n = 99'
    """
    require_strategy(cases, "cases", "build one with st.tuples(...)")

    def run(claim: Claim, seed: int) -> Finding:
        trial, tried = CaseRunner(claim, predicate, argued), list[Case]()

        def breaks(case: Case) -> bool:
            tried.append(case)
            return trial.breaks(case)

        if broken := smallest(cases, breaks, examples, seed):
            return trial.broken(about, *broken)
        # A search that ends early has run out of cases, so more examples would add none.
        if 0 < trial.decided < _FEWEST and len(tried) >= examples and not trial.undecided:
            return inconclusive(f"{about}: {trial.decided} of the {_FEWEST} cases needed applied")
        return trial.survived(about)

    return Check(Method.HYPOTHESIS, about, run)


def require_strategy(
    value: object, name: str = "models", remedy: str = "call one of spec.strategies, or st.just"
) -> None:
    """Refuse anything else, such as one model."""
    from hypothesis.strategies import SearchStrategy

    if not isinstance(value, SearchStrategy):
        raise InputError(f"{name} is not a Hypothesis strategy", remedy)


def smallest(
    cases: "SearchStrategy[Any]", breaks: Callable[[Any], bool], examples: int, seed: int
) -> tuple[Any, ...]:
    """The shrunk case that `breaks`, in a tuple that is empty if none does."""
    from hypothesis import Phase, Verbosity, find, settings
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.errors import NoSuchExample, Unsatisfiable

    silent = settings(database=None, deadline=None, verbosity=Verbosity.quiet)
    options = settings(silent, max_examples=examples, phases=[Phase.generate, Phase.shrink])
    # Hypothesis caches in the working directory even without a database, unless moved.
    with TemporaryDirectory(prefix="limitlearn-") as folder, suppress(NoSuchExample, Unsatisfiable):
        set_hypothesis_home_dir(folder)
        try:
            return (find(cases, breaks, settings=options, random=Random(seed)),)
        finally:
            set_hypothesis_home_dir(None)
    return ()
