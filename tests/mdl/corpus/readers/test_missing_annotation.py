"""Corpora that lack what a pattern needs give no silent zeros. The trees are model-written."""

from pathlib import Path

import pytest

from mdl import InputError
from mdl.corpus import count_corpus, load_constructions, parse_corpus

HERE = Path(__file__).parent
BY_FORM = ["is", "what is", "who is", "going to", "want to"]
SPEECH = [
    "It/PRON/3/nsubj 's=be/AUX/3/cop late/ADJ/0/root",
    "What/PRON/0/root is=be/AUX/1/cop it/PRON/1/nsubj ?/PUNCT/1/punct",
    "Who/PRON/2/nsubj 's=be/AUX/0/root there/ADV/2/advmod",
    "Going=go/VERB/0/root to/ADP/3/case school/NOUN/1/obl",
    "Who/PRON/4/obj does=do/AUX/4/aux she/PRON/4/nsubj want/VERB/0/root to/PART/6/mark "
    "see/VERB/4/xcomp",
    "She/PRON/3/nsubj 's=have/AUX/3/aux worked=work/VERB/0/root",
    "She/PRON/2/nsubj came=come/VERB/0/root",
]


def counted(path, **options):
    return {e.name: e.counts for e in count_corpus(path, **options).constructions if e.counts}


def with_lemmas(conllu, lemma):
    rows = [line.split("\t") for line in conllu.split("\n")]
    return "\n".join("\t".join([*r[:2], lemma(r), *r[3:]] if r[0] else r) for r in rows)


def test_copied_lemmas_are_not_used_and_that_is_said(frames):
    path = HERE / "lemmas-copied.conllu"
    assert (frames(path, "come"), frames(path, "is")) == (None, "c")
    assert "copy the forms" in count_corpus(path).warnings[0]


@pytest.mark.parametrize(
    "lemma",
    [
        lambda row: "_",
        lambda row: row[1],
        lambda row: row[1].lower(),
        lambda row: "_" if row[3] == "VERB" else row[2],
        lambda row: row[1] if row[3] in ("VERB", "AUX") else row[2].upper(),
    ],
)
def test_without_true_lemmas_the_contractions_are_counted_alike(lemma, conllu_of, write):
    text = "".join(map(conllu_of, SPEECH))
    whole = counted(write("whole.conllu", text))
    assert all(any(dict(whole[name]).values()) for name in BY_FORM)
    assert counted(write("a.conllu", with_lemmas(text, lemma))) == {n: whole[n] for n in BY_FORM}


def test_a_verb_with_no_lemma_leaves_its_sentence_out(conllu_of, write, frames):
    assert (
        frames(write("a.conllu", conllu_of("She/PRON/2/nsubj came=_/VERB/0/root")), "come") is None
    )


@pytest.mark.parametrize(("copies", "used"), [(4, True), (20, False)])
def test_a_few_slips_keep_the_lemmas_and_many_do_not(copies, used, conllu_of, write, gift):
    text = gift * 30 + conllu_of("She/PRON/2/nsubj came/VERB/0/root") * copies
    assert ("come" in counted(write("a.conllu", text))) == used


def test_an_object_with_a_preposition_is_no_object(conllu_of, write, frames):
    assert [frames(HERE / "tell-about.conllu", name) for name in ("suggest", "is")] == ["", ""]
    gave = conllu_of("Give/VERB/0/root it/PRON/1/obj to/ADP/4/case us/PRON/1/iobj")
    dropped = conllu_of("Drop/VERB/0/root into/ADP/3/case it/PRON/1/obj")
    path = write("a.conllu", gave + dropped)
    assert (frames(path, "donate"), frames(path, "fall")) == ("d", "d")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.cha", "@Participants:\tMOT Mother, ROS Child\n*MOT:\thi .\n*ROS:\thi .\n", True),
        ("a.cha", "@Participants:\tMOT Mother, ROS Target_Child\n*MOT:\thi .\n", False),
        ("a.cha", "*MOT:\thi .\n*CHI:\thi .\n", False),
        ("a.conllu", "# speaker_role = Child\n{0}", True),
        ("a.conllu", "# speaker = MOT\n{0}", True),
        ("a.conllu", "# speaker = MOT\n{0}# speaker = CHI\n{0}", False),
        ("a.conllu", "{0}", False),
    ],
)
def test_a_transcript_with_no_target_child_says_so(name, text, said, write, gift, chat, run):
    files = write(name, text.format(gift)), chat("*CHI:\thi .")
    assert ("nobody was left out" in " ".join(count_corpus(files).warnings)) == said
    assert "nobody" not in run("count", *files, "--speakers", "all").stderr


def test_tiers_that_do_not_align_do_not_dilute_the_rate(chat):
    good = "*MOT:\tit fell .\n%mor:\tpro|it v|fall&PAST .\n%gra:\t1|2|SUBJ 2|0|ROOT 3|2|PUNCT\n"
    counts = count_corpus(chat(good + good.replace("it fell", "then it fell")))
    assert (counts.words, {entry.words for entry in counts.constructions}) == (5, {2})


@pytest.mark.parametrize(("full", "counts"), [(4, False), (6, True)])
def test_a_corpus_that_always_writes_wanna_is_not_counted(full, counts, conllu_of, write):
    wanna = conllu_of("Wan=want/VERB/0/root na=to/PART/3/mark go/VERB/1/xcomp")
    want_to = conllu_of("Want/VERB/0/root to/PART/3/mark go/VERB/1/xcomp")
    path = write("a.conllu", wanna * (100 - full) + want_to * full)
    found = count_corpus(path, load_constructions(["want to"]))
    assert (bool(found.constructions[0].counts), not found.warnings) == (counts, counts)


def test_a_file_named_twice_is_counted_once(write, gift):
    path = write("in/a.conllu", gift)
    assert count_corpus([path, path.parent]).words == 4


@pytest.mark.parametrize(("name", "kind"), [("a.conllu", "CoNLL-U"), ("b/a.cha.gz", "CHAT")])
def test_parse_names_the_true_format_of_a_folder(name, kind, write, tmp_path):
    write(f"in/{name}", "")
    with pytest.raises(InputError, match=f"its files are {kind}, not plain text"):
        parse_corpus(tmp_path / "in", tmp_path / "out")
