"""The shipped patterns on model-written analyses, in each scheme that corpora use."""

import pytest

from mdl.corpus import apply_template, count_corpus

WHO = "Who/PRON/{} do/AUX/4/aux you/PRON/4/nsubj"
THINK, WANT = WHO + " think/VERB/0/root ", WHO + " want/VERB/0/root to/PART/6/mark "
WANNA = WHO + " wan=want/VERB/0/root na=to/PART/6/mark "
SHE = "She/PRON/2/nsubj "
WHERE = "Guess/VERB/0/root where/ADV/4/advmod she/PRON/4/nsubj "

UNIVERSAL = [
    ("is", "a", WHERE + "'s=be/AUX/1/ccomp ./PUNCT/1/punct"),
    ("is", "a", WHERE + "’s=be/AUX/1/ccomp"),
    ("is", "b", WHERE + "IS=be/AUX/1/ccomp !/PUNCT/1/punct"),
    ("is", "c", "She/PRON/3/nsubj ’s=be/AUX/3/cop here/ADV/0/root"),
    ("is", "d", "She/PRON/3/nsubj is=be/AUX/3/cop here/ADV/0/root"),
    ("is", "", "She/PRON/3/nsubj 's=have/AUX/3/aux left=leave/VERB/0/root"),
    ("is", "", "Let/VERB/0/root ’s=we/PRON/1/obj ./PUNCT/1/punct"),
    ("is", "", "Ann/PROPN/0/root 's/PART/1/case ./PUNCT/1/punct"),
    ("is", "", "Is=be/AUX/3/cop she/PRON/3/nsubj here/ADV/0/root"),
    ("is", "", "It/PRON/2/nsubj is=be/AUX/0/root n't=not/PART/2/advmod"),
    ("is", "", "She/PRON/3/nsubj 's=be/AUX/3/aux eaten=eat/VERB.VBN/0/root it/PRON/3/obj"),
    ("is", "c", "It/PRON/3/nsubj 's=be/AUX/3/aux:pass eaten=eat/VERB.VBN/0/root"),
    ("is", "", "That/PRON/2/nsubj 's=be/AUX/0/root ./PUNCT/2/punct"),
    ("come", "b", "Along/ADV/2/advmod came=come/VERB/0/root a/DET/4/det frog/NOUN/2/obj"),
    ("fall", "b", SHE + "fell=fall/VERB/0/root victim/NOUN/2/obj"),
    ("donate", "", SHE + "gave=give/VERB/0/root rise/NOUN/2/obj to/ADP/5/case it/PRON/2/obl"),
    ("suggest", "", "Tell/VERB/0/root me/PRON/1/iobj what/PRON/1/obj fell=fall/VERB/3/acl"),
    ("donate", "c", "Give/VERB/0/root me/PRON/1/iobj what/PRON/1/obj fell=fall/VERB/3/acl"),
    ("what is", "a", "What/PRON/0/root 's=be/AUX/1/cop it/PRON/1/nsubj ?/PUNCT/1/punct"),
    ("what is", "b", "What/PRON/0/root is=be/AUX/1/cop it/PRON/1/nsubj Sam/PROPN/1/vocative"),
    ("what is", "c", "What/PRON/0/root 's=be/AUX/1/cop it/PRON/1/nsubj for/ADP/1/case"),
    ("who is", "d", "Who/PRON/3/nsubj is=be/AUX/3/cop there/ADV/0/root"),
    ("going to", "a", "Gon=go/VERB/0/root na=to/ADP/3/case school/NOUN/1/obl"),
    ("going to", "b", "Going=go/VERB/0/root to/ADP/3/case school/NOUN/1/obl"),
    ("going to", "c", "Gon=go/VERB/0/root na=to/PART/3/mark eat/VERB/1/xcomp"),
    ("going to", "c", "Gonna/VERB/0/root eat/VERB/1/xcomp"),
    ("going to", "d", "Going=go/VERB/0/root to/PART/3/mark eat/VERB/1/xcomp"),
    ("fall", "a", SHE + "fell=fall/VERB/0/root it/PRON/2/obj"),
    ("fall", "b", SHE + "fell=fall/VERB/0/root"),
    ("fall", "c", SHE + "dropped=drop/VERB/0/root it/PRON/2/dobj"),
    ("fall", "d", SHE + "dropped=drop/VERB/0/root"),
    ("fall", "", "It/PRON/3/nsubj:pass was=be/AUX/3/aux:pass dropped=drop/VERB/0/root"),
    ("fall", "", "cups/NOUN/0/root she/PRON/3/nsubj dropped=drop/VERB/1/acl:relcl"),
    ("vanish", "", "gold/NOUN/0/root hidden=hide/VERB.VBN/1/acl here/ADV/2/advmod"),
    ("donate", "a", SHE + "donated=donate/VERB/0/root us/PRON/2/iobj it/PRON/2/obj"),
    ("donate", "b", "Donate/VERB/0/root it/PRON/1/obj to/ADP/4/case us/PRON/1/obl:arg"),
    ("donate", "d", "Give/VERB/0/root it/PRON/1/dobj to/ADP/1/dative us/PRON/3/pobj"),
    ("donate", "c", "Give/VERB/0/root us/PRON/1/dative it/PRON/1/dobj"),
    ("suggest", "", "Tell/VERB/0/root me/PRON/1/iobj"),
    ("suggest", "", "Tell/VERB/0/root me/PRON/1/iobj it/PRON/4/nsubj works=work/VERB/1/ccomp"),
    ("donate", "", "I/PRON/3/nsubj:pass was/AUX/3/aux:pass given=give/VERB/0/root it/PRON/3/obj"),
    ("donate", "", "It/PRON/3/obj was/AUX/3/aux:pass given=give/VERB/0/root me/PRON/3/iobj"),
    ("create", "b", "Create/VERB/0/root it/PRON/1/obj for/ADP/4/case us/PRON/1/obl"),
    ("create", "c", "Make/VERB/0/root us/PRON/1/iobj tea/NOUN/1/obj"),
    ("create", "", "Make/VERB/0/root it/PRON/1/obj for/ADP/4/case lunch/NOUN/1/obl"),
    ("pour", "a", "Pour/VERB/0/root it/PRON/1/obj with/ADP/4/case tea/NOUN/1/obl"),
    ("pour", "d", "Load/VERB/0/root it/PRON/1/obj onto/ADP/4/case carts/NOUN/1/obl"),
    ("that", "a", THINK.format("6/nsubj") + "that/SCONJ/6/mark won/VERB/4/ccomp"),
    ("that", "b", THINK.format("5/nsubj") + "won/VERB/4/ccomp"),
    ("that", "b", THINK.format("6/nsubj") + "is=be/AUX/6/cop kind/ADJ/4/ccomp"),
    ("that", "c", THINK.format("7/obj") + "that/SCONJ/7/mark I/PRON/7/nsubj saw/VERB/4/ccomp"),
    ("that", "d", THINK.format("6/obj") + "I/PRON/6/nsubj saw/VERB/4/ccomp"),
    ("that", "d", THINK.format("4/ccomp") + "that/PRON/1/nsubj is=be/AUX/1/cop ?/PUNCT/4/punct"),
    ("that", "d", THINK.format("6/obj") + "that/PRON/6/nsubj is=be/AUX/4/ccomp ?/PUNCT/4/punct"),
    ("that", "d", THINK.format("6/obj") + "that/PRON/6/nsubj scared=scare/VERB/4/ccomp"),
    ("want to", "a", WANNA.format("4/obj") + "sing/VERB/4/xcomp"),
    ("want to", "b", WANT.format("4/obj") + "sing/VERB/4/xcomp"),
    ("want to", "b", WANT.format("6/nsubj") + "help/VERB/4/xcomp"),
    ("want to", "c", WANNA.format("6/obj") + "tickle/VERB/4/xcomp"),
    ("want to", "d", WANT.format("6/obl") + "go/VERB/4/xcomp with/ADP/1/case"),
]

OLD_THINK = "pro:int|{} mod|do pro:per|you v|think "
OLD_ASKS = "2|4|AUX 3|4|SUBJ 4|0|ROOT "
OLDER_CHAT = [
    ("donate", "c", "give me it", "v|give pro:obj|me pro:per|it", "1|0|ROOT 2|1|OBJ 3|1|OBJ"),
    ("donate", "c", "give me it", "v|give pro:obj|me pro:per|it", "1|0|ROOT 2|1|OBJ2 3|1|OBJ"),
    ("donate", "c", "gimme it", "v|give~pro:obj|me pro:per|it", "1|0|ROOT 2|1|OBJ 3|1|OBJ2"),
    (
        *("donate", "d", "give it to me", "v|give pro:per|it prep|to pro:obj|me"),
        "1|0|ROOT 2|1|OBJ 3|1|JCT 4|3|POBJ",
    ),
    (
        *("donate", "d", "give it to me", "v|give pro|it prep|to pro|me"),
        "1|0|ROOT 2|1|OBJ 3|1|IOBJ 4|3|POBJ",
    ),
    ("suggest", "", "tell me", "v|tell pro:obj|me", "1|0|ROOT 2|1|OBJ2"),
    ("fall", "b", "it fell", "pro:per|it v|fall&PAST", "1|2|SUBJ 2|0|ROOT"),
    ("come", "b", "coming", "part|come-PRESP", "1|0|INCROOT"),
    (
        *("fall", "", "it was dropped", "pro:per|it aux|be&PAST&13S part|drop-PASTP"),
        "1|3|SUBJ 2|3|AUX 3|0|ROOT",
    ),
    (
        *("pour", "b", "pour it in here", "v|pour pro:per|it prep|in n|here"),
        "1|0|ROOT 2|1|OBJ 3|1|LOC 4|3|POBJ",
    ),
    ("is", "b", "there it is", "adv|there pro:per|it cop|be&3S", "1|3|JCT 2|3|SUBJ 3|0|ROOT"),
    ("is", "d", "it is red", "pro:per|it cop|be&3S adj|red", "1|2|SUBJ 2|0|ROOT 3|2|PRED"),
    (
        "what is",
        "b",
        "what is it",
        "pro:int|what cop|be&3S pro:per|it",
        "1|2|SUBJ 2|0|ROOT 3|2|PRED",
    ),
    ("going to", "b", "going to bed", "part|go-PRESP prep|to n|bed", "1|0|ROOT 2|1|JCT 3|2|POBJ"),
    ("going to", "c", "gonna eat", "part|go-PRESP~inf|to v|eat", "1|0|ROOT 2|3|INF 3|1|COMP"),
    ("want to", "c", "wanna eat", "v|want~inf|to v|eat", "1|0|ROOT 2|3|INF 3|1|COMP"),
    (
        *("that", "b", "who do you think is sad", OLD_THINK.format("who") + "cop|be&3S adj|sad"),
        "1|4|LINK " + OLD_ASKS + "5|4|COMP 6|5|PRED",
    ),
    (
        *(
            "that",
            "d",
            "what do you think that is",
            OLD_THINK.format("what") + "pro:dem|that cop|be&3S",
        ),
        "1|4|OBJ " + OLD_ASKS + "5|6|SUBJ 6|4|COMP",
    ),
    (
        *(
            "want to",
            "b",
            "who do you want to come",
            "pro:int|who mod|do pro:per|you v|want inf|to v|come",
        ),
        "1|4|OBJ " + OLD_ASKS + "5|6|INF 6|4|COMP",
    ),
]


@pytest.mark.parametrize(("name", "frame", "tree"), UNIVERSAL)
def test_conllu(name, frame, tree, conllu_of, write, frames):
    assert frames(write("one.conllu", conllu_of(tree)), name) == frame


@pytest.mark.parametrize(("name", "frame", "said", "mor", "gra"), OLDER_CHAT)
def test_older_chat_tiers(name, frame, said, mor, gra, chat, frames):
    last = f"{len(gra.split()) + 1}|1|PUNCT"
    assert frames(chat(f"*MOT:\t{said} .\n%mor:\t{mor} .\n%gra:\t{gra} {last}"), name) == frame


def test_newer_chat_tiers(chat, frames):
    path = chat(
        "*MOT:\tit was hidden .\n"
        "%mor:\tpron|it-Prs-Nom-S3 aux|be-Fin-Ind-Past-S3 verb|hide-Part-Past-S .\n"
        "%gra:\t1|3|NSUBJ-PASS 2|3|AUX-PASS 3|0|ROOT 4|3|PUNCT\n"
        "*MOT:\tshe's gonna hide it .\n"
        "%mor:\tpron|she~aux|be-Fin verb|go-Part-Pres-S~part|to verb|hide-Inf-S pron|it .\n"
        "%gra:\t1|3|NSUBJ 2|3|AUX 3|0|ROOT 4|5|MARK 5|3|XCOMP 6|5|OBJ 7|3|PUNCT"
    )
    assert [frames(path, name) for name in ("vanish", "going to", "is")] == ["c", "c", "c"]


def test_a_sentence_that_trails_off_does_not_end_its_clause(conllu_of, write, frames):
    tree = WHERE + "'s=be/AUX/1/ccomp ./PUNCT/1/punct"
    assert frames(write("whole.conllu", conllu_of(tree, ["type = declarative"])), "is") == "a"
    assert frames(write("cut.conllu", conllu_of(tree, ["type = trail off"])), "is") == ""


@pytest.mark.parametrize("verb", ["think", "come"])
@pytest.mark.parametrize("rest", ["", "left/VERB/2/ccomp", "it/PRON/2/obj", "home/NOUN/2/obj"])
def test_the_causative_frames_treat_both_kinds_of_verb_alike(verb, rest, conllu_of, write):
    path = write("one.conllu", conllu_of(f"{SHE}{verb}/VERB/0/root {rest}"))
    found = count_corpus(path, apply_template("causative", [verb], [verb])).constructions[0].counts
    assert (found.a, found.b) == (found.c, found.d)
    assert rest or found.b == 1
