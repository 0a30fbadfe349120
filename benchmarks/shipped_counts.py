"""Derive the shipped counts from the public corpora: `python -m benchmarks.shipped_counts DIR`.

DIR keeps the parses of the plain text, so only the first run takes minutes.
"""

import sys
from pathlib import Path

from benchmarks.public_data import dataset
from limitlearn.corpus_options import showing_progress
from mdl.corpus import count_corpus, parse_corpus, save_counts
from mdl.corpus.counting.shipped import COUNTS

TREEBANKS = {"ewt": "ud-english-ewt", "childes": "ud-english-childes"}
# One of the books is in Latin-1, and the others are in ASCII.
ENCODINGS = {"oanc": None, "gutenberg": "latin-1"}


def main(parses):
    corpora = {name: dataset(folder) for name, folder in TREEBANKS.items()}
    for name, encoding in ENCODINGS.items():
        corpora[name] = Path(parses, name)
        with showing_progress(f"files of {name} ready") as show:
            done = parse_corpus(
                dataset(name), corpora[name], encoding=encoding, jobs=None, progress=show
            )
        print(f"{name}: {done.written} files parsed and {done.kept} kept, by {done.model}")
    for name, corpus in corpora.items():
        counts = count_corpus(corpus)
        save_counts(counts, COUNTS / f"{name}.csv")
        print(f"{name}: {counts.words:,} words", *counts.warnings, sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
