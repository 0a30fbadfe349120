"""``limitlearn compare``."""

import click

from limitlearn import options, outputs


@click.command("compare")
@click.argument("model_paths", metavar="MODEL...", nargs=-1, required=True)
@click.argument("samples_path", metavar="SAMPLES")
@options.chars
@options.counts
@options.normalise
@click.option(
    "--code",
    type=click.Choice(["ideal", "sequence", "ceiling"], case_sensitive=False),
    default="ideal",
    show_default=True,
    help="Round lengths up nowhere, once for the sample, or at every sentence.",
)
@click.option("--noise", is_flag=True, help="Allow for errors, at the rates that suit each model.")
@outputs.image("--plot", help="Save cost against the number of draws, as PNG, SVG or PDF.")
@options.as_json
def command(
    model_paths: tuple[str, ...],
    samples_path: str,
    chars: bool,
    counts: bool,
    normalise: bool,
    code: str,
    noise: bool,
    plot: str | None,
    as_json: bool,
) -> None:
    """Rank models by two-part cost on a sample.

    Also gives the sample sizes at which the ranking changes.
    """
    from cpi import compare
    from cpi.files import load_model
    from limitlearn.report.text.comparison import comparison_document, print_comparison
    from limitlearn.report.text.mass import warn_of_lost_mass
    from limitlearn.report.text.terminal import print_json, warn
    from mdl import Code

    models = [load_model(path, normalise=normalise) for path in model_paths]
    for model, path in zip(models, model_paths, strict=True):
        warn_of_lost_mass(model, path)
    sample = options.sample_from(samples_path, chars, counts)
    if noise:
        from cpi.search import fit_noise

        models = [fit_noise(model, sample) for model in models]
    result, heard = compare(models, sample, Code(code)), models if noise else None
    if plot:
        from limitlearn.report.plots.costs import comparison_plot
        from limitlearn.report.plots.figures import save_figure

        save_figure(comparison_plot(result, model_paths, sample.size), plot)
    if as_json:
        print_json(
            {"draws": sample.size, "code": code, **comparison_document(result, model_paths, heard)}
        )
    else:
        print_comparison(result, model_paths, heard)
    if result.ranking[0].impossible and not noise:
        warn("no model can produce every sentence; if some are slips, try --noise")
