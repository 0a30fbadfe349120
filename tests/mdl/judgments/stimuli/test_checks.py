import json
from itertools import combinations, permutations

import pytest

from mdl import InputError
from mdl.judgments import Stimulus, builtin_stimuli, check_stimuli, read_stimuli

SHIPPED = builtin_stimuli()
HEADER = "item,construction,set,role,sentence,starred\n"

# Model-written, in shapes that the shipped stimuli lack.
SOUND = [
    "The clown giggled the baby.|The baby giggled.|Mia bounced a ball.|A ball bounced.",
    "He slept the dog.|The dog slept.|The guard opened it.|It opened.",
    "She filled tea into the cup.|She filled the cup with tea.|"
    "He packed some toys into a box.|He packed a box with toys.",
    "Jo explained me the rule.|Jo explained the rule to me.|"
    "Al baked his son a pie.|Al baked a pie for his son.",
    "Jo described her her room.|Jo described her room to her.|"
    "Jo showed her her room.|Jo showed her room to her.",
    "He is taller than I’m.|He is taller than I am.|He knows I’m tall.|He knows I am tall.",
    "I have less than she's.|I have less than she has.|I hear she's left.|I hear she has left.",
    "Guess where the cat's.|Guess where the cat is.|"
    "Guess where Tom's cat's hiding.|Guess where Tom's cat is hiding.",
    "Sam looked up it.|Sam looked it up.|Sam looked up the word.|Sam looked the word up.",
    "I saw the asleep cat.|I saw the cat that was asleep.|"
    "I saw the hungry cat.|I saw the cat that was hungry.",
    "Ed unsqueezed the toy.|Ed squeezed the toy.|Ed unwrapped the toy.|Ed wrapped the toy.",
    "Who do you hope that won?|Who do you hope won?|I hope that that horse won.|"
    "I hope that horse won.",
    "No, no, Max said Bo hello.|No, no, Max said hello to Bo.|"
    "No, no, Max threw Bo a towel.|No, no, Max threw a towel to Bo.",
    "The mayor's aide vanished the file.|The file vanished.|The aide burned the file.|"
    "The file burned.",
]


def quadruplet(text, item="1"):
    return [
        Stimulus(item=item, construction=item, set="1", role=role, sentence=s, starred=role == "a")
        for role, s in zip("abcd", text.split("|"), strict=True)
    ]


def edited(stimuli, index, **changes):
    return [s.model_copy(update=changes) if at == index else s for at, s in enumerate(stimuli)]


def swapped(group, i, j):
    return edited(edited(group, i, sentence=group[j].sentence), j, sentence=group[i].sentence)


def found(stimuli):
    return [(p.item, p.set, p.kind) for p in check_stimuli(stimuli)]


def test_the_shipped_stimuli_are_whole_and_sound(run):
    assert len({s.sentence for s in SHIPPED}) == 128
    assert len({(s.construction, s.set) for s in SHIPPED}) == 32
    result = run("stimuli", "check", "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"problems": []})


def test_the_printed_table_has_exactly_its_five_faults(run, shared):
    result = run("stimuli", "check", shared / "paper" / "table1.csv", "--json")
    problems = json.loads(result.stdout)["problems"]
    assert result.exit_code == 1
    assert [(p["item"], p["set"], p["kind"]) for p in problems] == [
        ("6", "1", "not-parallel"),
        ("11", "1", "not-parallel"),
        ("11", "2", "not-parallel"),
        ("14", "1", "repeated-quadruplet"),
        ("15", "1", "doubled-word"),
    ]
    assert "c and d" in problems[0]["detail"]
    assert "b and c" in problems[1]["detail"]


def test_no_shipped_sentence_is_the_papers(shared):
    printed = read_stimuli(shared / "paper" / "table1.csv")
    assert not {s.sentence for s in printed} & {s.sentence for s in SHIPPED}
    assert [s.construction for s in printed] == [s.construction for s in SHIPPED]


@pytest.mark.parametrize("text", SOUND)
def test_other_sound_quadruplets_pass_until_a_pair_is_reversed(text):
    assert found(quadruplet(text)) == []
    if "unsqueezed" not in text:  # There the contrast lies inside a word.
        assert len(found(swapped(quadruplet(text), 2, 3))) == 1


@pytest.mark.parametrize(("i", "j"), list(combinations(range(4), 2)))
def test_every_swap_in_every_scored_quadruplet_is_found(i, j):
    for start in range(0, 120, 4):
        group = SHIPPED[start : start + 4]
        assert found(swapped(group, i, j)) == [(group[0].item, group[0].set, "not-parallel")]


@pytest.mark.parametrize(
    ("first", "second"), list(permutations(["is", "come", "donate", "pour", "that"], 2))
)
def test_controls_from_another_alternation_are_found(first, second):
    restricted, controls = ([s for s in SHIPPED if s.construction == n] for n in (first, second))
    text = "|".join(s.sentence for s in restricted[:2] + controls[2:4])
    assert found(quadruplet(text)) == [("1", "1", "not-parallel")]


def test_every_doubled_word_is_found():
    for start in range(0, 128, 4):
        group = SHIPPED[start : start + 4]
        for index, stimulus in enumerate(group):
            words = stimulus.sentence.split()
            for at, word in enumerate(words):
                sentence = " ".join([*words[:at], word.strip(".?"), *words[at:]])
                kinds = [kind for *_, kind in found(edited(group, index, sentence=sentence))]
                assert kinds == ["doubled-word"], sentence


def test_an_unrelated_sentence_is_found_in_every_place():
    for start in range(0, 120, 4):
        group = SHIPPED[start : start + 4]
        for index in range(4):
            stimuli = edited(group, index, sentence="Penguins huddle during storms.")
            assert [kind for *_, kind in found(stimuli)] == ["not-parallel"], (start, index)


@pytest.mark.parametrize(
    ("index", "changes", "kinds"),
    [
        (8, {"starred": False}, ["misplaced-star"]),
        (9, {"starred": True}, ["misplaced-star"]),
        (8, {"sentence": "*" + SHIPPED[8].sentence}, ["misplaced-star"]),
        (9, {"sentence": ""}, ["missing-role"]),
        (9, {"role": "c"}, ["missing-role", "repeated-role"]),
        (9, {"construction": "come"}, ["mixed-constructions"]),
        (9, {"sentence": SHIPPED[8].sentence.upper()}, ["repeated-sentence"]),
        (11, {"sentence": "The driver stopped the tram at the depot."}, ["not-parallel"]),
    ],
)
def test_a_planted_fault_is_reported_in_its_place(index, changes, kinds):
    assert found(edited(SHIPPED, index, **changes)) == [("2", "1", kind) for kind in kinds]


def test_repeats_are_reported_at_their_second_use():
    first = quadruplet(SOUND[0])
    half = quadruplet(
        "Bo laughed the baby.|The baby laughed.|Mia bounced a ball|A ball bounced", "2"
    )
    assert found(first + half) == [("2", "1", "repeated-sentence")] * 2
    assert found(first + quadruplet(SOUND[0], "2")) == [("2", "1", "repeated-quadruplet")]


def test_a_quadruplet_that_one_set_lacks_is_found():
    assert found(SHIPPED[:12] + SHIPPED[16:]) == [("2", "2", "missing-role")]
    assert found(SHIPPED[:4] + SHIPPED[12:16]) == []  # These sets share no construction.


def test_a_spreadsheets_spellings_are_read(write):
    text = "My stimuli\nItem;Construction;Set;Role;Sentence;Starred\n1;is;1;(A);x;TRUE\n"
    first, second = read_stimuli(write(text + "01;IS;1.0;b);y;\n"))
    assert (first.role, first.starred, second.role, second.starred) == ("a", True, "b", False)
    assert (second.item, second.construction, second.set) == ("1", "is", "1")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("", "no stimuli"),
        ("1,is,1,e,x,0", "line 2: unknown role 'e'"),
        ("1,is,1,a,x,maybe", "line 2: column starred is 'maybe'"),
        (",is,1,a,x,1", "line 2: column item is empty"),
        (f"1,is,1,a,{'x' * 2001},1", "line 2: the sentence has over 2,000"),
    ],
)
def test_bad_stimuli_are_refused(write, row, message):
    with pytest.raises(InputError, match=message):
        read_stimuli(write(HEADER + row))
