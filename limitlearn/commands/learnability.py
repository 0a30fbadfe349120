"""``limitlearn learnability``."""

from typing import Any

import click

from limitlearn import outputs
from limitlearn.corpus_options import corpus_options, counts_for
from limitlearn.options import taken

_EXAMPLES_IN_A_REPORT = 3


@click.command("learnability", context_settings={"show_default": True})
@corpus_options
@click.option("--words-per-year", metavar="N", default=6_000_000, help="Words heard in a year.")
@click.option("--total-symbols", metavar="N", default=100_000, help="A symbol costs log2 N bits.")
@click.option("--smoothing", metavar="X", default="0", help="Add X to c and to d, but never to b.")
@click.option(
    "--q",
    type=click.Choice(["fixed", "pooled"]),
    default="fixed",
    help="Take the old grammar's rate from c and d, or refit it on the pooled counts.",
)
@click.option("--trust-frames", is_flag=True, help="Use frames whose matches are unreliable too.")
@click.option(
    "--trust-free-text", is_flag=True, help="Price free text even if it has foreign words."
)
@click.option(
    "--sensitivity", is_flag=True, help="Show the ranks with one assumption changed at a time."
)
@outputs.file(
    "--predictions", metavar="CSV", help="Save the predictors for `limitlearn judgments`."
)
@outputs.file("--csv", "table", metavar="CSV", help="Save every figure, as decimals.")
@outputs.file("--html", help="Save one page with the plot, the tables and the marked examples.")
@outputs.image("--plot", help="Save the four panels of the paper's Figure 2 as PNG, SVG or PDF.")
def command(
    as_json: bool,
    sensitivity: bool,
    predictions: str | None,
    table: str | None,
    html: str | None,
    plot: str | None,
    **options: Any,
) -> None:
    """Predict the years of input that a child needs to learn each restriction.

    With no CORPUS and no --counts, it uses shipped counts from four public corpora. A plot holds up
    to 60 constructions. The HTML report has 3 examples of each frame, unless --examples is given.

    --predictions saves the columns construction, learnability, entrenchment, log_odds,
    verb_frequency and reason. A missing value is an empty cell. In --csv, a bound is in
    years_at_least or years_at_most, with bound_confidence.
    """
    from limitlearn.report.text import learnability as report
    from limitlearn.report.text.learnability_tables import Results
    from mdl import corpus
    from mdl.corpus.counting.shipped import credit
    from mdl.corpus.prediction.rankings import agreements, ranking_of
    from mdl.files.text import write_atomically

    assumptions = taken(corpus.Assumptions, options)
    shown = options["examples"]
    if html and shown is None:
        options["examples"] = _EXAMPLES_IN_A_REPORT
    sources = [*options["corpus"], *options["saved"]]
    part = options["shipped"] or (None if sources else "all")
    counts = counts_for(**options)
    said = [credit(part)] if part else []
    if sources:
        said.append(
            f"{'Added to them are counts' if part else 'Counts'} from {', '.join(sources)}."
        )
    predicted = corpus.predict(counts, assumptions)
    varied = sensitivity or html
    rankings = corpus.sensitivity(counts, assumptions) if varied else (ranking_of(predicted),)
    results = Results(counts, assumptions, " ".join(said), predicted, rankings)
    if part == "all" and not (sources or options["constructions"] or options["template"]):
        registers = {name: corpus.shipped_counts(name) for name in ("speech", "writing")}
        results = results._replace(registers=agreements(registers, assumptions))
    if as_json and part:
        click.echo(results.source, err=True)
    try:
        report.show(results, as_json=as_json, sensitivity=sensitivity, examples=shown or 0)
    finally:
        # A closed pipe must not cost the files.
        if predictions:
            write_atomically(predictions, report.predictors_table(results))
        if table:
            write_atomically(table, report.full_table(results))
        if plot or html:
            from limitlearn.report.html.learnability import save_figures

            save_figures(results, plot, html)
