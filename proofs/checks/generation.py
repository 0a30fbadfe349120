"""Checks on cases that Hypothesis generates."""

from collections.abc import Callable
from contextlib import suppress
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


class _Broken(Exception):
    """Tells Hypothesis to shrink the case."""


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
        trial = CaseRunner(claim, predicate, argued)
        broken, tried = smallest(cases, trial.breaks, examples, seed)
        if broken:
            return trial.broken(about, *broken)
        # A search that ends early has run out of cases, so more examples would add none.
        if 0 < trial.decided < _FEWEST and tried >= examples and not trial.undecided:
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
) -> tuple[tuple[Any, ...], int]:
    """The shrunk case that `breaks`, in a tuple that is empty if none does, and the cases tried."""
    import hypothesis
    from hypothesis import Phase
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.errors import Unsatisfiable

    tried = 0

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(cases)
    def search(case: object) -> None:
        nonlocal tried
        tried += 1
        if breaks(case):
            raise _Broken(case)

    # Hypothesis caches in the working directory even without a database, unless moved.
    with TemporaryDirectory(prefix="limitlearn-") as folder, suppress(Unsatisfiable):
        set_hypothesis_home_dir(folder)
        try:
            search()
        except _Broken as broken:
            return broken.args, tried
        finally:
            set_hypothesis_home_dir(None)
    return (), tried
