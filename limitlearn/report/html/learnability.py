"""Learnability results as a plot, and as one HTML file that holds it."""

from limitlearn.report.html.page import write_page
from limitlearn.report.plots.figures import data_uri, save_figure
from limitlearn.report.plots.learnability import four_panels
from limitlearn.report.text import learnability_tables as tables
from limitlearn.report.text.corpus_counts import marked_parts


def save_figures(results: tables.Results, plot: str | None, html: str | None) -> None:
    """Save the plot, and a page with it, every table and the sentences behind the counts."""
    figure = four_panels(results.ranked)
    if plot:
        save_figure(figure, plot)
    if html:
        grids = *tables.result_grids(results.ranked), *tables.register_grids(results)
        write_page(
            html,
            "learnability.html",
            title="Learnability",
            results=results,
            figure=data_uri(figure),
            notes=tables.notes(results),
            grids=[*grids, tables.sensitivity_grid(results)],
            marked_parts=marked_parts,
        )
