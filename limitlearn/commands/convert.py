"""``limitlearn convert``."""

import click

from limitlearn import options, outputs


@click.command("convert")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=outputs.Output(beside=".syms"))
@click.option("--symbols", metavar="TABLE", help="The tokens of an OpenFst file's numeric labels.")
@options.normalise
def command(source: str, target: str, symbols: str | None, normalise: bool) -> None:
    """Write a model in another format, which the ending of OUT chooses.

    \b
    .json                   our own, which is exact
    .next                   the text of a next-token program
    .pcfg .cfg              a grammar that NLTK loads
    .att .fst .fsa .txt     OpenFst's text form, with its symbol table in OUT.syms

    A warning says if a weight was rounded.
    """
    from cpi.files import export_model, load_model

    export_model(load_model(source, normalise=normalise, symbols=symbols), target)
