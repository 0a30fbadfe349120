"""``limitlearn count``."""

from typing import Any

import click

from limitlearn import outputs
from limitlearn.corpus_options import corpus_options, counts_for


@click.command("count")
@corpus_options
@outputs.file("--out", help="Save the counts: JSON if FILE ends in .json, else CSV.")
def command(as_json: bool, out: str | None, **options: Any) -> None:
    """Count the four frames of each construction in a corpus.

    CORPUS is CoNLL-U (.conllu, .conll), CoNLL-U Plus (.conllup), CHAT (.cha) or plain text (.txt,
    or - for standard input). Text that begins like one of the other formats is read as that. A
    file may be compressed (.gz, .xz, .bz2). It is in UTF-8, or in UTF-16 with a byte-order mark,
    and may have any line endings. A file that is named twice is counted once.

    A folder or archive (.zip, .tar, .tar.gz) is searched at any depth. Hidden, readme and licence
    files are passed over, and so are .txt files that have an annotated file or an archive beside
    them. An archive that is cut short, or is inside another, is refused. So is a sentence that
    runs on for 8 million characters past the end of the piece that is being read.
    """
    from limitlearn.report.text.corpus_counts import print_counts, print_examples
    from limitlearn.report.text.terminal import print_json
    from mdl.corpus import save_counts

    if not (options["corpus"] or options["saved"] or options["shipped"]):
        raise click.UsageError("give a CORPUS to count, or --counts files to merge")
    counts = counts_for(**options)
    try:
        if as_json:
            print_json(counts)
        else:
            print_counts(counts)
            print_examples(counts, options["examples"] or 0)
    finally:
        # A closed pipe must not cost the counts.
        if out:
            save_counts(counts, out)
