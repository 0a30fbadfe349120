"""``limitlearn parse``."""

from typing import Any

import click

from limitlearn import corpus_options, options, outputs


@click.command("parse")
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
# `parse_corpus` replaces only CoNLL-U files of its own, and those may lie in a folder of TEXT.
@outputs.folder(
    "--out", holds="PARSE-UNFINISHED", required=True, help="The folder for the CoNLL-U files."
)
@click.option(
    "--format",
    type=click.Choice(["text"], case_sensitive=False),
    help="Take the named files for plain text, whatever their endings.",
)
@corpus_options.encoding
@corpus_options.spacy_model
@options.jobs
@corpus_options.scheduler
@options.as_json
def command(
    texts: tuple[str, ...], out: str, format: str | None, as_json: bool, **settings: Any
) -> None:
    """Parse plain text once with spaCy, and save it as CoNLL-U for `count`.

    TEXT is in files, folders or archives. Each piece of about 65,000 characters becomes one file,
    so emma.txt gives emma.00001.conllu and so on. Subfolders are kept, and a second text of the
    same name gets ~2. A file appears whole or not at all.

    After an interruption or an edit, run the same command again. Each file begins with a hash of
    its text and of the model's files, so only pieces that are missing or have changed are parsed,
    and those past a text's new end are removed. An edit that changes a text's length can move all
    its later pieces, and a change of the model or of spaCy's version parses everything again. If a
    text is no longer named, or DIR holds other corpus files, it refuses and changes nothing.
    """
    from limitlearn.report.text.terminal import print_json
    from mdl.corpus import parse_corpus

    with corpus_options.showing_progress("files ready") as show:
        summary = parse_corpus(texts, out, any_name=bool(format), progress=show, **settings)
    if as_json:
        print_json(summary)
    else:
        click.echo(
            f"CoNLL-U files in {out}: {summary.written:,} written, {summary.kept:,} kept, "
            f"{summary.removed:,} removed as out of date\nParser: {summary.model}"
        )
