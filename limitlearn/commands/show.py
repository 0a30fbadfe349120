"""``limitlearn show``."""

import click

from limitlearn import options


@click.command("show")
@click.argument("model_path", metavar="MODEL")
@click.option(
    "--top", type=click.IntRange(min=0), metavar="K", help="Print the K likeliest sentences."
)
@click.option(
    "--explain",
    "sentences",
    multiple=True,
    metavar="SENTENCE",
    help="Print the likeliest parse or path of this sentence. It can be repeated.",
)
@click.option("--dot", is_flag=True, help="Print an automaton, n-gram model or HMM for Graphviz.")
@options.normalise
@options.as_json
def command(
    model_path: str,
    top: int | None,
    sentences: tuple[str, ...],
    dot: bool,
    normalise: bool,
    as_json: bool,
) -> None:
    """Print a model with its total mass, code length, entropy and mean length.

    In JSON, entropy_bits, mean_length_bounds and diff's divergence_bits have low and high, rounded
    outward to 12 digits and null if infinite. Their exact is a formula or "infinity", or null with
    a reason for an interval or past 10,000 characters. mean_length is a fraction as a string,
    "infinity", or null if it is only bounded.
    """
    from cpi.forms import Machine, form_of
    from limitlearn.report.text import model as report
    from limitlearn.report.text.mass import load_watched
    from mdl.errors import InputError, reading

    if (top is not None) + bool(sentences) + dot > 1:
        raise click.UsageError("give only one of --top, --explain and --dot")
    model = load_watched(model_path, normalise)
    with reading(model_path):
        if dot:
            if not isinstance(form := form_of(model), Machine):
                remedy = "identify the sample with --family automaton"
                raise InputError(f"a {model.family} has no graph of states", remedy)
            click.echo(form.to_dot(), nl=False)
        elif top is not None:
            report.print_likeliest(model, top, as_json)
        elif sentences:
            report.print_explanations(model, sentences, as_json)
        else:
            report.print_summary(model, as_json)
