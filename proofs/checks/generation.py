"""Checks on cases that Hypothesis generates."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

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
    from hypothesis.errors import Unsatisfiable
    from hypothesis.strategies import SearchStrategy

    if not isinstance(cases, SearchStrategy):
        raise InputError("cases is not a Hypothesis strategy", "build one with st.tuples(...)")

    def run(claim: Claim, seed: int) -> Finding:
        trial = CaseRunner(claim, predicate, argued)
        try:
            with _scratch_storage():
                tried = _search(trial, cases, examples, seed)
        except _Broken as broken:
            return trial.broken(about, broken.args[0])
        except Unsatisfiable:
            return trial.survived(about)
        # A search that ends early has run out of cases, so more examples would add none.
        if 0 < trial.decided < _FEWEST and tried >= examples and not trial.undecided:
            return inconclusive(f"{about}: {trial.decided} of the {_FEWEST} cases needed applied")
        return trial.survived(about)

    return Check(Method.HYPOTHESIS, about, run)


def _search(trial: CaseRunner, cases: "SearchStrategy[Case]", examples: int, seed: int) -> int:
    """How many cases were tried, unless one breaks the claim."""
    import hypothesis
    from hypothesis import Phase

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
    def search(case: Case) -> None:
        nonlocal tried
        tried += 1
        if trial.breaks(case):
            raise _Broken(case)

    search()
    return tried


@contextmanager
def _scratch_storage() -> Iterator[None]:
    """Hypothesis caches in the working directory even without a database, unless moved."""
    from hypothesis.configuration import set_hypothesis_home_dir

    with TemporaryDirectory(prefix="limitlearn-") as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)
