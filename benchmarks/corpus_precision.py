"""Each frame's precision, on a seeded sample of its matches in text held out from tuning.

The patterns were tuned on UD English EWT, UD English CHILDES, five Gutenberg books, a third of the
OANC's non-fiction, its travel guides and model-written sentences, and then fixed. The sample is up
to 20 random matches of each frame in six other books and the rest of the non-fiction, all parsed by
spaCy's `en_core_web_sm` 3.8.0. Some of those texts share an author with the ones used for tuning,
and they also measured earlier patterns, whose errors showed what to mend.

The sample is model-labelled, in benchmarks/precision_labels.csv, which names each match by its
source and a digest. With a folder in which `limitlearn parse` has saved the OANC and Gutenberg
texts, the sample is drawn again, and the matches that have no label are printed for labelling.

Usage: python -m benchmarks.corpus_precision [FOLDER]
"""

import csv
import hashlib
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from scipy.stats import binomtest

from limitlearn.report.text.corpus_counts import marked_parts
from mdl.corpus import Construction, apply_template, count_corpus, load_constructions

LABELS = Path(__file__).with_name("precision_labels.csv")
SAMPLE, SEED = 20, 3
HELD_OUT_BOOKS = (
    *("austen-persuasion", "austen-sense", "burgess-busterbrown"),
    *("chesterton-ball", "chesterton-thursday", "edgeworth-parents"),
)
KEY = ("construction", "patterns", "frame", "source", "match")


def source_of(file: Path) -> str:
    """The name of the text that a file of parses comes from."""
    return file.name.partition(".")[0]


def is_held_out(file: Path) -> bool:
    """Whole texts are held out: some books, and two thirds of the OANC's non-fiction, by name."""
    if "non-fiction" in file.parts:
        return zlib.crc32(source_of(file).encode()) % 3 != 0
    return source_of(file) in HELD_OUT_BOOKS


def held_out(folder: Path) -> list[Path]:
    """The files of parses that no pattern was tuned on."""
    return sorted(filter(is_held_out, folder.rglob("*.conllu")))


def constructions() -> tuple[Construction, ...]:
    """The paper's 15, and the passive template on four verbs."""
    return load_constructions() + apply_template("passive", ["cost", "last", "resemble", "weigh"])


def digest_of(text: str) -> str:
    """A name for a marked sentence. The letter keeps a spreadsheet from reading it as a number."""
    return "m" + hashlib.sha256(text.encode()).hexdigest()[:11]


def sample(folder: Path) -> Iterator[tuple[tuple[str, ...], str]]:
    """The key of each match in the sample, and its sentence with the matched words in braces."""
    counts = count_corpus(held_out(folder), constructions(), examples=SAMPLE, seed=SEED)
    for entry in counts.constructions:
        for example in entry.examples:
            text = "".join(
                f"{{{part}}}" if found else part for part, found in marked_parts(example)
            )
            source = source_of(Path(example.file))
            yield (entry.name, str(entry.patterns), example.frame, source, digest_of(text)), text


def labels() -> list[dict[str, str]]:
    """The labelled matches. `correct` is 1 for an instance of the frame."""
    with LABELS.open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def table(rows: list[dict[str, str]]) -> str:
    """A row for each construction, and each frame's total over distinct matches."""
    lines = []
    for name in [construction.name for construction in constructions()] + ["all"]:
        own = [row for row in rows if name in (row["construction"], "all")]
        frames = ({r["match"]: r["correct"] == "1" for r in own if r["frame"] == f} for f in "abcd")
        lines.append(f"| {name} | {' | '.join(share([*found.values()]) for found in frames)} |\n")
    return "".join(lines)


def share(verdicts: list[bool]) -> str:
    """How many are true, of how many, with a 95% Wilson interval."""
    if not verdicts:
        return "–"
    low, high = binomtest(sum(verdicts), len(verdicts)).proportion_ci(method="wilson")
    return f"{sum(verdicts)}/{len(verdicts)} ({100 * low:.0f}–{100 * high:.0f})"


def main() -> None:
    """Print the table, for the labelled sample or for what a new one shares with it."""
    rows = labels()
    if sys.argv[1:]:
        known = {tuple(row[column] for column in KEY): row for row in rows}
        drawn = dict(sample(Path(sys.argv[1])))
        rows = [known[key] for key in drawn if key in known]
        for key in (key for key in drawn if key not in known):
            print("unlabelled:", ",".join(key), drawn[key])
    print(table(rows), end="")


if __name__ == "__main__":
    main()
