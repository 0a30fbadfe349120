"""Each frame's recall, on a seeded sample of words in text held out from tuning.

Each word was labelled before the patterns' answer was shown, and one oversight was corrected
afterwards.

The words are drawn by their spelling, with no use of the patterns or the tags, and are
model-labelled with their true frame in benchmarks/recall_labels.csv. With a folder in which
`limitlearn parse` has saved the OANC and Gutenberg texts, the sample is drawn and matched again,
and the words that have no label are printed for labelling.

Double objects are often missed because an object is fronted, as in *the news which he had to tell
his sisters*. Other known misses are a final *'s* that the tagger takes for a possessive, *"Tell us
a story!" said the Hare*, where the parser hangs the second clause from *tell*, and *Who do you
think left?*, where it takes *who* for the object.

Usage: python -m benchmarks.corpus_recall [FOLDER]
"""

import csv
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpus_precision import constructions, digest_of, held_out, share
from mdl.corpus import count_corpus

LABELS = Path(__file__).with_name("recall_labels.csv")
SEED = 1
_MAKE = "ma[kd]es?|making"
SEARCHES = {
    "*'s* after *it, he, she, that, there*": (
        r"(?:(?<=\bit)|(?<=he)|(?<=that)|(?<=there))'s",
        50,
        ["is"],
    ),
    "*is*": ("is", 25, ["is"]),
    "*is* before punctuation": (r"is(?=[,.;:?!])", 40, ["is"]),
    "*'s* or *is* after *what* or *who*": (
        r"(?:(?<=\bwhat)|(?<=\bwho))'s|(?:(?<=\bwhat )|(?<=\bwho ))is",
        25,
        ["what is", "who is"],
    ),
    "*to* after *going*": ("(?<=going )to", 25, ["going to"]),
    "*want* before *to*": ("want(?= to )", 10, ["want to"]),
    "*think, believe, suppose*": ("thinks?|thought|(?:believe|suppose)[sd]?", 50, ["that"]),
    "*come, fall, arrive*": (
        "c[oa]mes?|coming|f[ae]ll(?:s|en|ing)?|arriv(?:e[sd]?|ing)",
        30,
        ["come", "fall", "arrive"],
    ),
    "*drop, hide*": ("drop(?:s|ped|ping)?|hid(?:es?|den|ing)?", 50, ["fall", "vanish"]),
    "*give*": ("g[ia]ve[sn]?|giving", 60, ["donate"]),
    "*tell*": ("tell(?:s|ing)?|told", 50, ["suggest"]),
    "*pour, load*": ("(?:pour|load)(?:s|ed|ing)?", 40, ["pour"]),
    "*make* before a pronoun and *a* or *some*": (
        rf"(?:{_MAKE})(?= (?:me|you|him|her|us|them|\w+self) (?:an?|some) )",
        30,
        ["create"],
    ),
    "*make* or *create* up to five words before *for*": (
        rf"(?:{_MAKE}|creat(?:e[sd]?|ing))(?=(?: \w+){{1,4}} for )",
        50,
        ["create"],
    ),
    "*carry, push, wash*": ("carr(?:y|ie[sd]|ying)|(?:push|wash)(?:e[sd]|ing)?", 40, ["cost"]),
    "*cost, resemble, weigh*": (
        "cost(?:s|ing)?|resembl(?:e[sd]?|ing)|weigh(?:s|ed|ing)?",
        40,
        ["cost", "resemble", "weigh"],
    ),
}
"""What is looked for, how many are drawn, and the constructions that could match them."""


def sample(folder: Path) -> Iterator[tuple[str, str, str]]:
    """Each word's search, its sentence with the word in braces, and the frames that matched it."""
    files = held_out(folder)
    texts = [t for f in files for t in re.findall("(?m)^# text = (.*)", f.read_text("utf-8"))]
    matched = defaultdict(set)
    for entry in count_corpus(files, constructions(), examples=10**6).constructions:
        for example in entry.examples:
            for start, _ in example.spans:
                matched[entry.name, example.sentence, start].add(example.frame)
    for search, (spelling, size, names) in SEARCHES.items():
        word = re.compile(rf"\b(?:{spelling})\b", re.IGNORECASE)
        hits = [hit for text in texts for hit in word.finditer(text)]
        for hit in random.Random(SEED).sample(hits, min(size, len(hits))):
            text, (start, end) = hit.string, hit.span()
            frames = sorted({frame for name in names for frame in matched[name, text, start]})
            yield search, f"{text[:start]}{{{hit[0]}}}{text[end:]}", "".join(frames)


def labels() -> list[dict[str, str]]:
    """The labelled words. `frame` is the true one, if any, and `matched` what the patterns gave."""
    with LABELS.open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def table(rows: list[dict[str, str]]) -> str:
    """A row for each search: the words read, and how many of each frame's were found."""
    lines = []
    for search in SEARCHES:
        own = [row for row in rows if row["search"] == search]
        cells = (share([f in row["matched"] for row in own if row["frame"] == f]) for f in "bcd")
        lines.append(f"| {search} | {len(own)} | {' | '.join(cells)} |\n")
    return "".join(lines)


def main() -> None:
    """Print the table, for the labelled sample or for what a new one shares with it."""
    rows = labels()
    if sys.argv[1:]:
        known = {(row["search"], row["word"]): row for row in rows}
        rows = []
        for search, text, matched in sample(Path(sys.argv[1])):
            if row := known.get((search, digest_of(text))):
                rows.append(row | {"matched": matched})
            else:
                print("unlabelled:", search, digest_of(text), text)
    print(table(rows), end="")


if __name__ == "__main__":
    main()
