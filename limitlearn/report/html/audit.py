"""An audit's results as one HTML file."""

from collections.abc import Sequence
from importlib.metadata import version

from limitlearn.report.html.page import write_page
from limitlearn.report.plots.audit import PLOTS
from limitlearn.report.text import audit
from mdl.files.text import StrPath
from proofs import Result
from proofs.dependencies import dependencies
from proofs.overview import cannot_check, overview
from spec import CLAIMS


def write_report(path: StrPath, results: Sequence[Result], *, seed: int, deep: bool) -> None:
    """Write the opening, the graph of what each verdict rests on, and each claim folded."""
    built_in = all(CLAIMS.get(result.claim.id) is result.claim for result in results)
    # Code that has just failed a check cannot be trusted to draw a picture of itself.
    drawn = built_in and not any(result.failed for result in results)
    write_page(
        path,
        "audit.html",
        title="An audit of Hsu, Chater & Vitányi (2011)" if built_in else "An audit of claims",
        results=results,
        overview=overview(results),
        needs=cannot_check(results),
        uses=dependencies([result.claim for result in results]),
        plots={
            r.claim.id: PLOTS[r.claim.id](seed) for r in results if drawn and r.claim.id in PLOTS
        },
        words=audit,
        version=version("limitlearn"),
        seed=seed,
        deep=deep,
    )
