"""Options that several commands share."""

import click

chars = click.option("--chars", is_flag=True, help="Each character is a token.")
as_is = click.option(
    "--as-is",
    is_flag=True,
    help="Take each line as it stands, though the file looks like a table or another format.",
)
counts = click.option("--counts", is_flag=True, help="Each line is a sentence, a tab and a count.")
normalise = click.option(
    "--normalise", is_flag=True, help="Rescale an NLTK or OpenFst file's weights to sum to 1."
)
jobs = click.option("--jobs", metavar="N", type=click.IntRange(1, 1024), help="Default: all cores.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
