"""``limitlearn diff``."""

import click

from limitlearn import options


@click.command("diff")
@click.argument("first_path", metavar="A")
@click.argument("second_path", metavar="B")
@click.option(
    "--length",
    type=click.IntRange(min=0),
    help="Where sameness cannot be decided, work hard to compare all sentences up to this length.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Seeds that comparison.")
@options.normalise
@options.as_json
def command(
    first_path: str, second_path: str, length: int | None, seed: int, normalise: bool, as_json: bool
) -> None:
    """Say whether two models are the same distribution, and give their divergence.

    If they are not, exit with 1, and print a sentence on which they differ if one is in reach.
    """
    from cpi import Sameness, diff
    from cpi.calculus.information.measures import divergence_given
    from limitlearn.report.text.mass import load_with_warning
    from limitlearn.report.text.quantities import bounds_document, quantity_text
    from limitlearn.report.text.sameness import sameness_document, sameness_text
    from limitlearn.report.text.terminal import print_json
    from mdl import Interval

    first, second = (load_with_warning(path, normalise) for path in (first_path, second_path))
    result = diff(first, second, length=length, seed=seed)
    bits = divergence_given(result, first, second)
    if result.verdict == "same-up-to" and (0 not in bits if isinstance(bits, Interval) else bits):
        result = Sameness(verdict="different")
    if as_json:
        print_json(sameness_document(result) | {"divergence_bits": bounds_document(bits)})
    else:
        click.echo(sameness_text(result, first_path, second_path))
        click.echo(f"Divergence D({first_path} || {second_path}): {quantity_text(bits, 'bits')}")
    click.get_current_context().exit(int(result.verdict == "different"))
