"""The shipped counts are those of their corpora under today's patterns."""

import json

import pytest

from mdl.corpus import count_corpus, gather_counts, shipped_counts, treebank_counts
from mdl.corpus.counting.shipped import SOURCES


@pytest.mark.parametrize("name", SOURCES)
def test_each_corpus_was_counted_with_todays_patterns(name, write, gift):
    """If not, run `python -m benchmarks.shipped_counts`."""

    def definitions(counts):
        return [(e.name, e.patterns, e.grammar, e.verb_count is None) for e in counts.constructions]

    assert definitions(shipped_counts(name)) == definitions(count_corpus(write("a.conllu", gift)))


def test_the_default_is_all_four_and_the_treebanks_stay_two():
    words = {name: shipped_counts(name).words for name in SOURCES}
    assert gather_counts().words == sum(words.values())
    assert treebank_counts().words == words["ewt"] + words["childes"]


def test_a_part_is_credited_and_can_be_added_to_a_corpus(run, write, gift):
    def document(*arguments):
        return json.loads(run("learnability", *arguments, "--json").stdout)

    whole, speech = document(), document("--shipped", "Speech")
    assert ("A model" in whole["source"], "A model" in speech["source"]) == (True, False)
    assert [row["corpus"] for row in whole["registers"]] == ["speech", "writing"]
    assert whole["registers"][0]["spearman_with_paper"] == speech["spearman_with_paper"]
    assert document(write("a.conllu", gift), "--shipped", "speech")["words"] == speech["words"] + 4
    assert "no part 'prose'" in run("count", "--shipped", "prose").stderr


@pytest.mark.parametrize(
    ("arguments", "refused"),
    [
        ("--template passive --verbs come", True),
        ("--template dative --verbs donate --like send", True),
        ("--template dative --verbs donate --like give", False),
        ("--construction donate", False),
    ],
)
def test_they_are_not_given_for_other_patterns_of_the_same_name(arguments, refused, run):
    result = run("learnability", *arguments.split())
    assert (result.exit_code, "of other patterns" in result.stderr) == (2 * refused, refused)


@pytest.mark.parametrize("name", ["counts.csv", "counts.json"])
def test_saved_counts_of_other_patterns_give_a_warning(name, run, write, gift, tmp_path):
    passive, path = ["--template", "passive", "--verbs", "come"], tmp_path / name
    run("count", write("a.conllu", gift), *passive, "--out", path)
    for arguments in [], passive:
        result = run("learnability", "--counts", path, *arguments)
        assert (result.exit_code, result.stderr) == (0, "")
    result = run("learnability", "--counts", path, "--construction", "come")
    assert result.exit_code == 0
    assert f"{name}: the counts of 'come' are of other patterns" in result.stderr


def test_typed_counts_have_no_patterns_to_differ(run, write):
    path = write("typed.csv", "construction,a,b,c,d,words\ncome,0,9,5,5,1000\n")
    result = run("learnability", "--counts", path, "--construction", "come")
    assert (result.exit_code, result.stderr) == (0, "")
