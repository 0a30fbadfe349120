"""Plain text, through the real spaCy model."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from mdl import InputError
from mdl.corpus import apply_template, count_corpus, load_constructions

pytestmark = pytest.mark.skipif(
    not (find_spec("spacy") and find_spec("en_core_web_sm")),
    reason="spaCy and its en_core_web_sm model are not installed",
)


def test_each_example_matches_its_own_frame_and_no_near_miss_matches(write):
    cases = []
    for construction in load_constructions():
        for role, frame in zip("abcd", construction.frames, strict=True):
            assert frame.examples
            cases += [(construction.name, {role}, sentence) for sentence in frame.examples]
        cases += [(construction.name, set(), sentence) for sentence in construction.near_misses]
    path = write("examples.txt", "\n\n".join(sentence for *_, sentence in cases))
    found = {e.name: e.examples for e in count_corpus(path, examples=len(cases)).constructions}
    assert cases == [
        (name, {example.frame for example in found[name] if example.line == 2 * index + 1}, text)
        for index, (name, _, text) in enumerate(cases)
    ]


def test_sentences_that_only_look_like_a_frame(write):
    """The probes are model-written. Each has its construction, and its frame or a dash."""
    lines = Path(__file__).with_name("probes.tsv").read_text("utf-8").splitlines()
    probes = [tuple(line.split("\t")) for line in lines]
    path = write("probes.txt", "\n\n".join(text for *_, text in probes))
    wanted = load_constructions() + apply_template("passive", ["last"])
    found = {e.name: e.examples for e in count_corpus(path, wanted, examples=999).constructions}
    found["passive"] = found["last"]
    assert probes == [
        (name, "".join(e.frame for e in found[name] if e.line == 2 * index + 1) or "-", text)
        for index, (name, _, text) in enumerate(probes)
    ]


def test_words_and_lines_are_as_written(write):
    text = (
        "I don’t wanna go, and I cannot stay.\r\n"
        "It was late in the evening when the old woman gave\r\n"
        "the boy a coin. He gave it to her.\r\n"
    )
    counts = count_corpus(write("story.txt", text.encode("utf-8-sig")), examples=1)
    assert counts.words == len(text.split())
    assert [(e.frame, e.line) for e in counts.constructions[3].examples] == [("c", 2), ("d", 3)]


def test_an_unknown_model_is_named(write):
    with pytest.raises(InputError, match="no model 'absent_model'"):
        count_corpus(write("a.txt", "Hello."), spacy_model="absent_model")
