"""``limitlearn compare``."""

import click

from limitlearn import options, outputs


@click.command("compare")
@click.argument("model_paths", metavar="MODEL...", nargs=-1, required=True)
@click.argument("samples_path", metavar="SAMPLES")
@options.chars
@options.counts
@options.as_is
@options.normalise
@click.option(
    "--code",
    type=click.Choice(["ideal", "sequence", "ceiling"], case_sensitive=False),
    default="ideal",
    show_default=True,
    help="Round lengths up nowhere, once for the sample, or at every sentence.",
)
@click.option(
    "--model-code",
    type=click.Choice(["bits", "symbols"], case_sensitive=False),
    default="bits",
    show_default=True,
    help="Price each model by our bit code, or each grammar by the paper's symbol code.",
)
@click.option(
    "--total-symbols",
    metavar="N",
    type=click.IntRange(2, 10**15),
    help="In the symbol code, a symbol costs log2 N bits. Default: 100000.",
)
@click.option(
    "--words-per-year",
    metavar="N",
    type=click.IntRange(1),
    help="Give each change in years too, for a learner who hears N tokens a year.",
)
@click.option("--noise", is_flag=True, help="Allow for errors, at the rates that suit each model.")
@outputs.image("--plot", help="Save cost against the number of draws, as PNG, SVG or PDF.")
@options.as_json
def command(
    model_paths: tuple[str, ...],
    samples_path: str,
    normalise: bool,
    code: str,
    model_code: str,
    total_symbols: int | None,
    words_per_year: int | None,
    noise: bool,
    plot: str | None,
    as_json: bool,
    **layout: bool,
) -> None:
    """Rank models by two-part cost on a sample.

    Also gives the sample sizes at which the ranking changes, and on request the years of input.
    """
    from cpi import compare, symbol_bits, years_to_hear
    from cpi.files import read_sample
    from limitlearn.report.text.comparison import comparison_document, print_comparison
    from limitlearn.report.text.mass import load_with_warning
    from limitlearn.report.text.noise import rates
    from limitlearn.report.text.terminal import print_json, warn
    from mdl import Code
    from mdl.acquisition import TOTAL_SYMBOLS
    from mdl.errors import reading

    if model_code == "symbols":
        total_symbols = total_symbols or TOTAL_SYMBOLS
    elif total_symbols:
        raise click.UsageError("--total-symbols needs --model-code symbols")
    models = [load_with_warning(path, normalise) for path in model_paths]
    if total_symbols:
        for model, path in zip(models, model_paths, strict=True):
            with reading(path):  # A model that is no grammar is refused by the name of its file.
                symbol_bits(model, total_symbols)
    sample = read_sample(samples_path, **layout)
    if noise:
        from cpi.search import fit_noise

        models = [fit_noise(model, sample) for model in models]
    result = compare(models, sample, Code(code), total_symbols=total_symbols)
    noises = [rates(model) if noise else {} for model in models]
    years = [
        years_to_hear(c.draws, sample, words_per_year) for c in result.changes if words_per_year
    ]
    if plot:
        from limitlearn.report.plots.costs import comparison_plot
        from limitlearn.report.plots.figures import save_figure

        save_figure(comparison_plot(result, model_paths, sample.size), plot)
    if as_json:
        codes = {"code": code, "model_code": model_code, "total_symbols": total_symbols}
        document = comparison_document(result, model_paths, noises, years)
        print_json({"draws": sample.size, **codes, "words_per_year": words_per_year, **document})
    else:
        print_comparison(result, model_paths, noises, years)
    if result.ranking[0].impossible and not noise:
        warn("no model can produce every sentence; if some are slips, try --noise")
