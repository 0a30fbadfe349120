"""The labelled sample is of today's patterns, and decides which frames are trusted."""

import runpy
from pathlib import Path

from mdl.corpus import count_corpus

ROOT = Path(__file__).parents[4]
BENCHMARK = runpy.run_path(str(ROOT / "benchmarks/corpus_precision.py"))


def test_no_frame_that_was_mostly_wrong_is_trusted(write, gift):
    counts = count_corpus(write("a.conllu", gift), BENCHMARK["constructions"]())
    for entry in counts.constructions:
        own = [row for row in BENCHMARK["labels"]() if row["construction"] == entry.name]
        for frame in {"b", "c", "d"} - set(entry.unreliable):
            verdicts = [row["correct"] == "1" for row in own if row["frame"] == frame]
            assert 2 * sum(verdicts) >= len(verdicts), (entry.name, frame)
        assert "a" in entry.unreliable


def test_the_sample_was_drawn_with_todays_patterns(write, gift):
    counts = count_corpus(write("a.conllu", gift), BENCHMARK["constructions"]())
    today = {(entry.name, entry.patterns) for entry in counts.constructions}
    assert {(row["construction"], row["patterns"]) for row in BENCHMARK["labels"]()} == today
