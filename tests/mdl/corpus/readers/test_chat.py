import re

import pylangacq
import pytest

from mdl import InputError
from mdl.corpus import Selection, count_corpus, load_constructions
from mdl.corpus.readers.chat_tiers import analysed, parsed
from mdl.corpus.readers.chat_words import spoken

EVERYONE = Selection(speakers="all")
ONE = load_constructions(["who is"])
GIVE = (
    "*MOT:\tgive me it .\n%mor:\tv|give pro|me pro|it .\n"
    "%gra:\t1|0|ROOT 2|1|OBJ2 3|1|OBJ 4|1|PUNCT\n"
)


@pytest.mark.parametrize(
    ("tier", "words"),
    [
        ("<the [/] the cat> [//] the duck .", "the duck"),
        ("<<a b> [?] c> [///] d [!] e [/] e .", "d e"),
        ("&-um &=laughs &+fr 0is go (.) (1.5) on &*MOT:mhm . [+ bch]", "go on"),
        ("+< (be)cause doggy@c ⌈it:⌉2 °is° ↑up +//.", "because doggy it is up"),
        ("no ‡ xxx [% a, b] ice+cream, please [=! cries] !", "no ice+cream please"),
        ("wented [: went] [* m] [//] left .", "left"),
    ],
)
def test_the_words_of_a_main_tier(tier, words):
    assert [item.form for item in spoken(tier)[0] if item.kind == "word"] == words.split()


def test_a_tab_continues_the_utterance(chat):
    assert count_corpus(chat("*MOT:\tlook at\n\tthe duck .")).words == 4


@pytest.mark.parametrize("mor", ["part|go-PRESP inf|to v|eat", "verb|go-Part part|to verb|eat"])
def test_the_spoken_form_counts_not_its_replacement(mor, chat, frames):
    path = chat(f"*MOT:\tgonna [: going to] eat .\n%mor:\t{mor} .")
    assert (frames(path, "going to"), count_corpus(path).words) == ("c", 2)


def test_gra_indexes_syntactic_words(chat):
    mor, gra = "pro|she~cop|be&3S adv|here .", "1|2|SUBJ 2|0|ROOT 3|2|JCT 4|2|PUNCT"
    tokens = parsed(*analysed(spoken("she's xxx here .")[0], mor), gra)
    assert [(t.form, t.head) for t in tokens] == [
        ("she", 2),
        ("'s", 0),
        ("xxx", 0),
        ("here", 2),
        (".", 2),
    ]
    assert count_corpus(chat(f"*MOT:\tshe's here .\n%mor:\t{mor}\n%gra:\t{gra}")).words == 2


@pytest.mark.parametrize(
    "tiers",
    [
        "%mor:\tn|duck .",
        "%mor:\tadj|big n|duck .\n%gra:\t1|0|ROOT",
        "%mor:\tadj|big n|duck .\n%gra:\t1|2|MOD 2|1|MOD 3|2|PUNCT",
    ],
)
def test_misaligned_tiers_are_flagged_and_the_rest_is_read(tiers, chat):
    counts = count_corpus(chat(f"*MOT:\tbig duck .\n{tiers}\n{GIVE}"))
    assert (counts.words, counts.flagged, counts.constructions[3].counts.c) == (5, 1, 1)
    assert "talk.cha, line 7" in counts.warnings[0]


@pytest.mark.parametrize(
    ("rest", "mor", "frame"),
    [
        (".", ".", "a"),
        ("+...", "+...", ""),
        ("xxx .", ".", ""),
        ("xxx .", "unk|xxx .", ""),
        ("+/.", "+/.", ""),
    ],
)
def test_a_fragment_is_not_a_final_contraction(rest, mor, frame, chat, frames):
    assert (
        frames(chat(f"*MOT:\there it's {rest}\n%mor:\tadv|here pro|it~cop|be&3S {mor}"), "is")
        == frame
    )


def test_the_root_goes_by_its_label(chat, frames):
    assert frames(chat(GIVE.replace("1|0|ROOT", "1|3|ROOT")), "donate") == "c"


def test_one_analysis_is_used_and_bullets_are_ignored(chat, frames):
    path = chat(
        GIVE.replace("it .\n%mor", "it . \x15100_900\x15\n%mor")
        + "%umor:\tverb|give pron|I pron|it .\n%ugra:\t1|0|ROOT 2|1|IOBJ 3|1|OBJ 4|1|PUNCT"
    )
    assert (frames(path, "donate"), count_corpus(path).words) == ("c", 3)


def test_a_transcript_without_tiers_has_no_counts(chat):
    counts = count_corpus(chat("*MOT:\tgive me it ."))
    assert counts.words == 3
    assert {entry.counts for entry in counts.constructions} == {None}


def test_the_default_is_what_the_child_hears_at_its_age(chat, tmp_path):
    talk = "*CHI:\tone .\n*MOT:\tone two .\n*FAT:\tone two three four ."
    chat(talk, "young.cha", "1;11.29")
    chat(talk, "older.cha", "2;00.")

    def words(**selection):
        return count_corpus(tmp_path, selection=Selection(**selection)).words

    assert (words(), words(speakers="all"), words(speakers=["father", "Target Child"])) == (
        12,
        14,
        10,
    )
    assert (words(min_age=24), words(max_age="2;0"), words(min_age=25)) == (6, 6, 0)


def test_later_pieces_know_the_speakers_of_their_own_transcript(chat, write, request):
    first = chat(GIVE * 300).read_text()
    second = first.replace("CHI", "KID").replace("*MOT", "*KID")
    path = write("joined.cha", first + second + first)
    whole = count_corpus(path, examples=600)
    request.getfixturevalue("short_pieces")
    assert whole.words == 1800
    assert count_corpus(path, examples=600) == whole


def test_a_stray_line_is_named_or_skipped(chat):
    path = chat(f"MOT hello .\n{GIVE}")
    with pytest.raises(InputError, match="line 7: 'MOT hello"):
        count_corpus(path)
    assert count_corpus(path, skip_invalid=True).words == 3


def test_every_valid_file_reads_and_aligns(shared):
    counts = count_corpus(sorted(shared.glob("data/chat-*")), ONE, selection=EVERYONE)
    assert counts.words > 3000
    assert (counts.skipped, counts.flagged) == (0, 0)


def test_word_counts_agree_with_pylangacq(shared):
    compared = 0
    for file in sorted(shared.glob("data/chat-*/**/*.cha")):
        # pylangacq counts replacements, overlap numbers and (omitted) words.
        if not re.search(r"\[: |\[=\? |[⌈⌉⌊⌋]\d|\bXX\b|\(parens\)", file.read_text("utf-8")):
            theirs = pylangacq.read_chat(str(file), strict=False).words()
            words = sum(any(map(str.isalnum, word)) for word in theirs)
            assert count_corpus(file, [], selection=EVERYONE).words == words, file
            compared += 1
    assert compared > 300
