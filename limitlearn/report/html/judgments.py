"""An analysis of ratings as figures, and as one HTML file that holds them."""

from limitlearn.report.html.page import write_page
from limitlearn.report.plots.cells import cell_plots, plotted_scores
from limitlearn.report.plots.figures import data_uri, save_figure
from limitlearn.report.plots.scatter import scatter_plots
from limitlearn.report.text import judgments
from mdl.judgments import Analysis


def save_figures(
    analysis: Analysis, plot: str | None, cell_plot: str | None, html: str | None
) -> None:
    """Save each figure that has a path, and a page of the warnings, figures, tests and scores."""
    cells = cell_plots(analysis) if cell_plot or (html and plotted_scores(analysis)) else None
    scatter = scatter_plots(analysis) if plot or (html and analysis.correlations) else None
    if scatter and plot:
        save_figure(scatter, plot)
    if html:
        write_page(
            html,
            "judgments.html",
            title="Simulated judgments" if analysis.simulated else "Grammaticality judgments",
            summary=judgments.summary(analysis),
            warnings=analysis.warnings,
            scatter=scatter and data_uri(scatter),
            cells=cells and data_uri(cells),
            grids=[*judgments.statistics_grids(analysis), judgments.score_grid(analysis)],
        )
    if cells and cell_plot:
        save_figure(cells, cell_plot)
