"""The counts that come with the package, and whose work they rest on."""

from mdl.corpus.counting.count_files import read_counts
from mdl.corpus.counting.counts import Counts, merge_counts
from mdl.corpus.patterns.construction_files import DATA
from mdl.errors import InputError, quoted

COUNTS = DATA / "counts"
SOURCES = {
    "ewt": "UD English EWT (Silveira et al. 2014, CC BY-SA 4.0)",
    "childes": "what children hear in UD English CHILDES (Yang et al. 2025, CC BY-SA 4.0)",
    "oanc": "part of the Open American National Corpus (anc.org)",
    "gutenberg": "eleven public-domain books from Project Gutenberg",
}
PARTS = {
    "all": tuple(SOURCES),
    "speech": ("childes",),
    "writing": ("ewt", "oanc", "gutenberg"),
    "treebanks": ("ewt", "childes"),
} | {name: (name,) for name in SOURCES}


def shipped_counts(part: str = "all") -> Counts:
    """The 15 constructions in four public corpora, most of whose words were parsed by a model.

    `part` is all, speech, writing, treebanks, or one corpus: ewt, childes, oanc or gutenberg.

    >>> shipped_counts("speech").words + shipped_counts("writing").words == shipped_counts().words
    True
    """
    if part not in PARTS:
        raise InputError(
            f"the shipped counts have no part {quoted(part)}", f"give one of: {', '.join(PARTS)}"
        )
    return merge_counts(read_counts(COUNTS / f"{name}.csv") for name in PARTS[part])


def treebank_counts() -> Counts:
    """The 15 constructions in UD English EWT and in what children hear in UD English CHILDES.

    >>> treebank_counts().words < 500_000
    True
    """
    return shipped_counts("treebanks")


def credit(part: str) -> str:
    """Where a part of the shipped counts comes from, and how much of it a model parsed."""
    words = {name: shipped_counts(name).words for name in PARTS[part]}
    parsed = sum(size for name, size in words.items() if name not in PARTS["treebanks"])
    sources = "; ".join(SOURCES[name] for name in words)
    errors = (
        f" A model, spaCy's en_core_web_sm, parsed {parsed / sum(words.values()):.0%} of the "
        "words, and its errors are in the counts."
    )
    return f"These are the shipped counts, from {sources}.{errors if parsed else ''}"
