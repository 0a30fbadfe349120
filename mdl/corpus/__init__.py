"""Learnability from a corpus: constructions, their counts, and the years of input they need."""

from mdl.corpus.counting.count import count_corpus, gather_counts
from mdl.corpus.counting.count_files import read_counts, save_counts
from mdl.corpus.counting.counts import ConstructionCounts, Counts, FrameCounts, merge_counts
from mdl.corpus.counting.parse import ParseSummary, parse_corpus
from mdl.corpus.counting.shipped import shipped_counts, treebank_counts
from mdl.corpus.patterns.construction_files import apply_template, load_constructions
from mdl.corpus.patterns.constructions import Construction
from mdl.corpus.patterns.grammars import GrammarPair, GrammarSize
from mdl.corpus.prediction.rankings import sensitivity
from mdl.corpus.prediction.years import Assumptions, Prediction, predict
from mdl.corpus.readers.speakers import Selection

__all__ = [
    "Assumptions",
    "Construction",
    "ConstructionCounts",
    "Counts",
    "FrameCounts",
    "GrammarPair",
    "GrammarSize",
    "ParseSummary",
    "Prediction",
    "Selection",
    "apply_template",
    "count_corpus",
    "gather_counts",
    "load_constructions",
    "merge_counts",
    "parse_corpus",
    "predict",
    "read_counts",
    "save_counts",
    "sensitivity",
    "shipped_counts",
    "treebank_counts",
]
