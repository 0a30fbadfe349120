"""An analysis of ratings as one HTML file."""

from matplotlib.figure import Figure

from limitlearn.report.html.page import write_page
from limitlearn.report.plots.figures import data_uri
from limitlearn.report.text import judgments
from mdl.files.text import StrPath
from mdl.judgments import Analysis


def write_report(
    path: StrPath, analysis: Analysis, scatter: Figure | None, cells: Figure | None
) -> None:
    """Write the warnings, the figures, the tests and the scores."""
    write_page(
        path,
        "judgments.html",
        title="Simulated judgments" if analysis.simulated else "Grammaticality judgments",
        summary=judgments.summary(analysis),
        warnings=analysis.warnings,
        scatter=data_uri(scatter) if scatter else None,
        cells=data_uri(cells) if cells else None,
        grids=[*judgments.statistics_grids(analysis), judgments.score_grid(analysis)],
    )
