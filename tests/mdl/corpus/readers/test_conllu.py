import lzma
from itertools import pairwise

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mdl import InputError
from mdl.corpus import Selection, count_corpus, merge_counts, treebank_counts
from mdl.corpus.patterns.triggers import Triggers
from mdl.corpus.readers.conllu_check import repaired
from mdl.corpus.readers.conllu_rows import Irregular, Rows

EVERYONE = Selection(speakers="all")


def row(identifier, form, head="_", relation="_", lemma="_", upos="_", misc="_"):
    return f"{identifier}\t{form}\t{lemma}\t{upos}\t_\t_\t{head}\t{relation}\t_\t{misc}\n"


def written_words(text):
    def ignore(*_):
        return None

    total = 0
    for sentence in conllu.parse(text, field_parsers={"feats": ignore, "deps": ignore}):
        spans = [token["id"] for token in sentence if isinstance(token["id"], tuple)]
        later = {
            n for first, mark, last in spans if mark == "-" for n in range(first + 1, last + 1)
        }
        words = [token for token in sentence if isinstance(token["id"], int)]
        later |= {
            word["id"]
            for before, word in pairwise(words)
            if word["form"] in ("'d", "'m") and "SpaceAfter" in (before["misc"] or {})
        }
        total += sum(word["upos"] != "PUNCT" and word["id"] not in later for word in words)
    return total


def test_a_range_is_one_written_word_and_an_empty_node_is_none(write):
    text = row("1-2", "dalla") + row(1, "da", 2, "case") + row(2, "la", 0, "root") + row("2.1", "x")
    assert len(Rows(text.encode()).lines) == 2
    assert count_corpus(write("a.conllu", text)).words == 1


def test_a_hash_can_be_a_word(write):
    assert count_corpus(write("a.conllu", row(1, "#", 0, "root", "#", "SYM"))).words == 1


@pytest.mark.parametrize("span", ["", row("1-2", "gonna")])
def test_gonna_is_one_contraction_with_or_without_a_range(span, conllu_of, write, frames):
    tree = conllu_of("gon=go/VERB/0/root na=to/PART/3/mark eat/VERB/1/xcomp")
    path = write("a.conllu", span + tree)
    assert (count_corpus(path).words, frames(path, "going to")) == (2, "c")


@pytest.mark.parametrize(("misc", "words"), [("SpaceAfter=No", 1), ("_", 2)])
def test_a_clitic_with_no_range_counts_as_it_was_written(misc, words, write):
    assert count_corpus(write("a.conllu", row(1, "do", misc=misc) + row(2, "n't"))).words == words


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-8-sig") + b"\xef\xbb\xbf",
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.replace("\n\n", "\n" + "\t" * 9 + "\n"),
        lambda text: text.replace("\n\n", "\n\n\n"),
        str.rstrip,
        str.upper,
    ],
)
def test_ordinary_ways_of_saving_change_nothing(save, gift, write, short_pieces):
    clean = count_corpus(write("clean.conllu", gift * 300))
    assert clean.words == 1200
    assert count_corpus(write("other.conllu", save(gift * 300))) == clean


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        (row(1, "a", 2, "dep") + row(2, "b", 1, "dep"), 7, "cycle"),
        (row(1, "a", 0, "root") + row(2, "b", 2, "dep"), 8, "cycle"),
        (row(1, "a", 0, "root") + "2\tb\tb\n", 8, "3 of 10 columns"),
        (row(1, "a", 5, "dep"), 7, "the head is word 5"),
        (row(1, "a", "x", "dep"), 7, "not a word's number"),
        (row(1, "a", 0, "root") * 2, 8, "word 2 is due"),
        (row("1-3", "ab") + row(1, "a") + row(2, "b"), 7, "range"),
        (row("one", "a"), 7, "not like 1"),
    ],
)
def test_a_faulty_sentence_is_named_or_skipped(rows, line, cause, gift, write):
    path = write("bad.conllu", gift + rows + "\n" + gift)
    with pytest.raises(InputError, match=cause) as caught:
        count_corpus(path)
    assert (caught.value.path, caught.value.line) == (str(path), line)
    counts = count_corpus(path, skip_invalid=True)
    assert (counts.words, counts.skipped) == (8, 1)
    assert f"line {line}" in counts.warnings[0]


_NUMBERS = st.sampled_from(
    ["0", "1", "2", "3", "_", "", "01", "1-2", "2-3", "1.1", "2-2", "x", "1 "]
)
_LINES = st.one_of(
    st.builds(row, _NUMBERS, st.just("w"), _NUMBERS),
    st.sampled_from(["\n", "# c\n", "1\tw\n", " \n", row(1, "w", 0), row(2, "w", 1)]),
)


@given(st.lists(_LINES, max_size=6).map("".join))
def test_the_array_reader_and_the_line_checker_agree(text):
    tidy, faults = repaired(text, 1)
    kept = Rows(tidy.encode())
    try:
        assert len(Rows(text.encode()).lines) == len(kept.lines)
    except Irregular:
        assert faults or tidy != text
    else:
        assert not faults


def test_a_long_chain_is_a_tree_until_it_is_closed():
    chain = "".join(row(n, "w", n - 1, "dep") for n in range(2, 1200))
    assert len(Rows((row(1, "w", 0) + chain).encode()).lines) == 1199
    with pytest.raises(Irregular):
        Rows((row(1, "w", 1199) + chain).encode())


def test_lines_are_right_in_later_pieces(gift, write, short_pieces):
    donate = count_corpus(write("a.conllu", gift * 400), examples=400).constructions[3]
    assert [example.line for example in donate.examples] == list(range(2, 2400, 6))
    assert donate.examples[-1].sentence == "She gave me tea ."


@pytest.mark.parametrize(("byte", "cause"), [(b"\xe9", "not UTF-8"), (b"\0", "not plain text")])
def test_other_encodings_are_refused(byte, cause, gift, write):
    with pytest.raises(InputError, match=f"line 4: .*{cause}"):
        count_corpus(write("a.conllu", gift.encode().replace(b"tea", b"t" + byte)))


def test_missing_annotation_is_not_zero(conllu_of, gift, write):
    tagged = write("tagged.conllu", conllu_of("It/PRON/_/_ is=be/AUX/_/_ red/ADJ/_/_"))
    is_, _, _, donate, *_ = count_corpus(tagged).constructions
    assert (is_.counts.d, donate.counts, donate.missing) == (1, None, ("syntax",))
    is_, _, _, donate, *_ = count_corpus([tagged, write("parsed.conllu", gift)]).constructions
    assert (is_.words, donate.words, donate.counts.c) == (7, 4, 1)


def test_speakers_and_ages_come_from_comments(gift, write):
    cast = [("Mother", 20), ("Mother", 30.5), ("Target_Child", 30.5), ("Father", "nan")]
    text = "".join(f"# speaker_role = {r}\n# speaker_age = {a}\n{gift}" for r, a in cast)
    path = write("a.conllu", text)

    def sentences(**selection):
        return count_corpus(path, selection=Selection(**selection)).words // 4

    assert (sentences(), sentences(speakers="all"), sentences(speakers="MOTHER")) == (3, 4, 2)
    assert (sentences(min_age="2;6"), sentences(max_age=20), sentences(max_age=21)) == (1, 0, 1)
    assert "4 words were left out" in count_corpus(path, selection=Selection(min_age=1)).warnings[0]


def test_word_counts_agree_with_conllu(shared):
    files = sorted((shared / "data/conllu-valid-cases/valid").glob("*.conllu"))
    assert len(files) == 9
    for file in files:
        assert count_corpus(file, []).words == written_words(file.read_text("utf-8")), file
    for name in "ewt/ewt-weblog", "childes/Emma_Weist_eud_gold":
        file = shared / f"data/ud-english-{name}.conllu.xz"
        text = lzma.decompress(file.read_bytes()).decode()
        assert count_corpus(file, selection=EVERYONE).words == written_words(text)


def test_the_shipped_counts_are_those_of_the_treebanks(shared):
    parts = (count_corpus(shared / f"data/ud-english-{name}") for name in ("childes", "ewt"))
    assert merge_counts(parts).constructions == treebank_counts().constructions


def test_passing_over_sentences_with_no_trigger_loses_nothing(shared, monkeypatch):
    file = shared / "data/ud-english-ewt/ewt-answers.conllu.xz"
    quick = count_corpus(file, examples=5)
    monkeypatch.setattr(Triggers, "among", lambda self, form, lemma: form == form)
    assert count_corpus(file, examples=5) == quick
