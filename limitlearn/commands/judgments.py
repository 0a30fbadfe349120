"""``limitlearn judgments``."""

from copy import copy
from typing import Any

import click

from limitlearn import options, outputs


def _pairs(_: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[list[str]]:
    # A label is free text, and so may hold the sign itself.
    pairs = [
        text.rsplit("=", 1) if option.name == "labels" else text.split("=", 1) for text in given
    ]
    if any(len(pair) < 2 or not pair[0].strip(" !") for pair in pairs):
        raise click.BadParameter(f"write {option.metavar}")
    return [[part.strip() for part in pair] for pair in pairs]


class _NoOverriding(click.Command):
    """Refuses an option that is given two values. Click would keep the last."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        single = [p for p in self.params if isinstance(p, click.Option) and not p.multiple]
        repeatable = list(map(copy, self.params))
        for parameter in repeatable:
            parameter.multiple = isinstance(parameter, click.Option)
        given, _, _ = click.Command(None, params=repeatable).make_parser(ctx).parse_args([*args])
        for option in single:
            if len(set(given.get(option.name or "", ()))) > 1:
                raise click.UsageError(f"{option.opts[0]} is given twice; keep one", ctx)
        return super().parse_args(ctx, args)


@click.command("judgments", cls=_NoOverriding)
@click.argument("ratings")
@click.argument("more", metavar="[MORE]...", nargs=-1)
@click.option("--predictions", metavar="CSV", help="The predictors. Default: the scores alone.")
@click.option("--predictor", "predictors", metavar="NAME", multiple=True, help="Default: all.")
@click.option("--skip-unpredicted", is_flag=True, help="Allow constructions with no prediction.")
@click.option("--same-items", is_flag=True, help="Use only what every predictor covers.")
@click.option("--participant-column", "participant", metavar="NAME", help="Default: participant.")
@click.option("--construction-column", "construction", metavar="NAME", default="construction")
@click.option("--set-column", "set", metavar="NAME", help="Default: set.")
@click.option(
    "--role-column",
    "role",
    metavar="NAME",
    default=["role"],
    multiple=True,
    help="Twice, for two factors: the form, then the context.",
)
@click.option("--rating-column", "rating", metavar="NAME", default="rating")
@click.option("--item-column", "item", metavar="NAME", help="No roles: score items' means.")
@click.option("--wide", is_flag=True, help="A row for each participant, a column for each item.")
@click.option(
    "--role",
    "roles",
    metavar="ROLE=LABEL",
    multiple=True,
    callback=_pairs,
    help="The file's name for a role. Give a and b, or all four. With two factors, a=LEVEL,LEVEL.",
)
@click.option("--scale", metavar="LOW HIGH", nargs=2, default=("1", "5"), show_default=True)
@click.option("--high-is-acceptable", is_flag=True, help="Mirror the scale, so that high is odd.")
@click.option("--high-is-odd", is_flag=True, help="State that it needs no mirroring.")
@click.option(
    "--label",
    "labels",
    metavar="TEXT=VALUE",
    multiple=True,
    callback=_pairs,
    help="The value of an answer in words, as in 'Sounds fine=1', or NA for none, as in -99=NA.",
)
@click.option(
    "--only",
    metavar="COLUMN=VALUE",
    multiple=True,
    callback=_pairs,
    help="Keep just these rows, as in phase=test. COLUMN!=VALUE drops them. May be repeated.",
)
@click.option("--encoding", metavar="NAME", help="Of the ratings, such as latin-1. Default: UTF-8.")
@click.option("--predictions-encoding", metavar="NAME", help="Default: UTF-8.")
@click.option("--average-repeats", is_flag=True, help="Average a participant's repeated responses.")
@click.option(
    "--exclude",
    type=click.Choice(["constant", "reversed"], case_sensitive=False),
    multiple=True,
    help="Drop people who gave one rating throughout, or who ran against the others.",
)
@click.option(
    "--min-agreement", metavar="R", type=float, help="Drop those whose r with the others is lower."
)
@click.option("--min-ratings", metavar="N", default=0, help="Drop those who gave fewer.")
@click.option("--z-scores", is_flag=True, help="Standardise each participant's ratings.")
@click.option("--resamples", metavar="N", default=2000, show_default=True, help="0: no bootstrap.")
@click.option("--seed", metavar="S", default=0, show_default=True, help="Fixes every draw.")
@outputs.file("--scores", metavar="CSV", help="Save each score with its predictors.")
@outputs.file("--trials", metavar="CSV", help="Save each rating with its predictors.")
@outputs.image("--plot", help="Save the scatter plots as PNG, SVG or PDF.")
@outputs.image("--cell-plot", help="Save a plot of the cell means.")
@outputs.file("--html", help="Save a report with the plots.")
@options.as_json
def command(
    ratings: str,
    more: tuple[str, ...],
    predictions: str | None,
    encoding: str | None,
    predictions_encoding: str | None,
    predictors: tuple[str, ...],
    scores: str | None,
    trials: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Test predictors against grammaticality ratings.

    RATINGS is a file, or - for standard input, with the columns
    participant,construction,set,role,rating, or as PsychoPy, PCIbex, jsPsych, Google Forms or
    Qualtrics saves it. MORE files are joined to it. Without a participant column, each file is one
    person. Semicolons, tabs, title rows, decimal commas, repeated headers, answers such as
    "4 - Rather odd" and .gz, .xz and .bz2 files are all read. Names match whatever their case.

    The score is (a − b) − (c − d) of the cell means, or a − b if there are no other roles. The
    limits are 30 predictors, and 26 panels in a figure. Over 300 scores are not printed, but are in
    --json, --html and --scores. An option that takes one value is refused if it is given two.

    --plot names up to 30 points. Of more, it names the 25 with the greatest Cook's distance, unless
    a name would cover a dot. --cell-plot averages over the correlated constructions, and also draws
    their own cells if there are at most 32.
    """
    from limitlearn.report.text import judgments as report
    from mdl import judgments
    from mdl.judgments.ratings.cells import is_missing

    only, roles, labels = (given.pop(name) for name in ("only", "roles", "labels"))
    layout = options.taken(
        judgments.Layout,
        given,
        only=[(column, value) for column, value in only if not column.endswith("!")],
        without=[(column[:-1], value) for column, value in only if column.endswith("!")],
        roles=[(role.lower(), label) for role, label in roles],
        labels=[(text, None if is_missing(value) else value) for text, value in labels],
    )
    rules = options.taken(judgments.Exclusion, given, **dict.fromkeys(given.pop("exclude"), True))
    plot, cell_plot, html = (given.pop(name) for name in ("plot", "cell_plot", "html"))
    table = items = None
    if predictions is not None:
        key = layout.item or layout.construction
        table = judgments.read_predictions(predictions, predictors, key, predictions_encoding)
        items = next(iter(table.values()))
    elif predictors or plot:
        raise click.UsageError(f"{'--plot' if plot else '--predictor'} needs --predictions")
    responses = judgments.read_ratings([ratings, *more], layout, items, encoding)
    analysis = judgments.analyse(responses, table, exclude=rules, **given)
    if plot or cell_plot or html:
        from limitlearn.report.html.judgments import save_figures

        save_figures(analysis, plot, cell_plot, html)
    if scores:
        judgments.save_scores(analysis, table, scores)
    if trials:
        judgments.save_trials(analysis, responses, table, trials)
    report.show(analysis, as_json=as_json)
