import csv
import io
from collections import Counter
from itertools import groupby

import pytest

from mdl import InputError
from mdl.judgments import build_lists, builtin_stimuli, latin_square, read_stimuli

SHIPPED = builtin_stimuli()


def lists(stimuli, participants, seed=1):
    trials = build_lists(stimuli, participants, seed=seed)
    return [list(own) for _, own in groupby(trials, lambda trial: trial.participant)]


@pytest.mark.parametrize("quadruplets", [1, 2, 5, 14, 32])
def test_the_conditions_share_out_any_stimuli(quadruplets):
    stimuli = SHIPPED[: 4 * quadruplets]
    conditions = latin_square(stimuli)
    assert Counter(s for condition in conditions for s in condition) == Counter(stimuli)
    for condition, own in zip(conditions, lists(stimuli, 4), strict=True):
        assert len({(s.item, s.set) for s in condition}) == quadruplets
        assert Counter(trial.stimulus for trial in own) == Counter(condition)
        assert [trial.position for trial in own] == list(range(1, quadruplets + 1))


def test_each_block_has_every_role_and_sets_do_not_mix():
    for own in lists(SHIPPED, 8):
        blocks = [sorted(t.stimulus.role for t in b) for _, b in groupby(own, lambda t: t.block)]
        assert blocks == [list("abcd")] * 8
        assert [len(list(run)) for _, run in groupby(own, lambda t: t.stimulus.set)] == [16, 16]


def test_orders_are_random_in_every_respect():
    everyone = lists(SHIPPED, 200)
    openers = [own[0].stimulus for own in everyone]
    assert Counter(own[0].condition for own in everyone) == dict.fromkeys([1, 2, 3, 4], 50)
    assert len({tuple(t.stimulus for t in own) for own in everyone}) == 200
    assert 75 < sum(s.set == "1" for s in openers) < 125
    assert min(Counter(s.role for s in openers).values()) > 30
    assert len({s.item for s in openers}) == 16


def test_a_list_depends_only_on_the_seed_and_the_participant():
    assert lists(SHIPPED, 4) == lists(SHIPPED[::-1], 9)[:4]
    assert lists(SHIPPED, 1) != lists(SHIPPED, 1, seed=2)


@pytest.mark.parametrize(
    ("stimuli", "participants", "message"),
    [
        (SHIPPED[1:], 4, "item 1 set 1, no sentence has role a"),
        ((), 4, "no stimuli"),
        (SHIPPED, 0, "participants is 0"),
        (SHIPPED, 10**9, "from 1 to 31,250"),
    ],
)
def test_an_impossible_design_is_refused(stimuli, participants, message):
    with pytest.raises(InputError, match=message):
        build_lists(stimuli, participants, seed=1)


def test_the_exported_lists_are_plain_csv(run, tmp_path):
    arguments = "stimuli", "lists", "--participants", 4, "--seed", 1
    result = run(*arguments)
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert result.stderr == ""
    assert all(name.isidentifier() for name in rows[0])
    assert [row["sentence"] for row in rows[:32]] == [
        trial.stimulus.sentence for trial in lists(SHIPPED, 1)[0]
    ]
    run(*arguments, "--folder", tmp_path / "lists")
    second = (tmp_path / "lists" / "participant-2.csv").read_text()
    assert list(csv.DictReader(io.StringIO(second))) == rows[32:64]


def test_faults_and_imbalance_are_warned_of(run, write):
    shown = run("stimuli", "show").stdout
    assert read_stimuli(write(shown)) == SHIPPED
    text = "\n".join(shown.splitlines()[:5]).replace("Nobody", "=Nobody nobody")
    result = run("stimuli", "lists", write(text), "--participants", 3, "--seed", 1)
    for warning in "twice in a row", "add 3 fillers", "cannot fill four conditions":
        assert warning in result.stderr
    assert ",'=Nobody" in result.stdout


@pytest.mark.parametrize("end", ["\n", "\r"])
@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("1,is,1,d,,0", "no sentence has role d (line 2 has a, line 3 has b, line 4 has c, line"),
        ("1,is,1,d,...,0", "line 5 has d but no words)"),
        ("1,is,1,c,z,0", "2 sentences have role c (line 2 has a, line 3 has b, line 4 has c, line"),
        ("11,is,1,d,z,0", "no sentence has role d (line 2 has a, line 3 has b, line 4 has c);"),
        ("1,is,1,d,z,0\n2,is,1,b,v,0", "item 2 set 1, no sentence has role a (line 6 has b);"),
    ],
)
def test_a_quadruplet_that_is_not_whole_is_named_by_its_lines(last, message, end, run, tmp_path):
    rows = "item,construction,set,role,sentence,starred\n1,is,1,a,w,1\n1,is,1,b,x,0\n1,is,1,c,y,0\n"
    (path := tmp_path / "own.csv").write_text(rows + last, newline=end)
    result = run("stimuli", "lists", path, "--participants", 4, "--seed", 1)
    assert result.exit_code == 2
    assert "own.csv: in item" in result.stderr
    assert message in result.stderr


def test_a_spare_row_with_no_words_takes_no_sentences_place():
    spare = SHIPPED[0].model_copy(update={"sentence": "..."})
    assert latin_square([*SHIPPED, spare]) == latin_square(SHIPPED)
