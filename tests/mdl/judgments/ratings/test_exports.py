"""Each tool's own file is read as it was saved. PsychoPy wrote its one; the rest are mock-ups."""

import csv
import io
import json
import lzma
from pathlib import Path

import pytest

from mdl import InputError
from mdl.judgments import Layout, read_ratings

FILES = Path(__file__).parent / "exports"
VERBS = ["give", "send", "toss", "say", "shout", "explain"]
IBEX = (
    "# Columns below this comment are as follows:\n# 1. Results reception time.\n"
    "# 2. MD5 hash of participant's IP address.\n# 3. PennElementType.\n# 4. Parameter.\n"
    "# 5. Value.\n# 6. Comments.\n"
)
QUALTRICS = (
    "ResponseId,Status,Finished,Q1_1\nResponse ID,Type,Finished,How odd? - give\n"
    '"{""ImportId"":1}"\n'
)


def rated(path, items=VERBS, **layout):
    ratings = read_ratings(path, Layout(**layout), items)
    return [(r.participant, r.construction, r.value) for r in ratings.responses], ratings.notes


def values(path, **layout):
    return [value for _, _, value in rated(path, **layout)[0]]


@pytest.mark.parametrize(
    ("name", "options", "warning"),
    [
        ("pcibex", "--item-column construction", "column Value"),
        ("jspsych", "--item-column construction", "its 0 is read as 1"),
        ("jspsych", "--item-column construction --rating-column response", "no construction: 2"),
        ("forms-grid", "", ""),
        ("forms-grid", "--wide --participant-column Timestamp", ""),
        ("forms-line-break", "", "Do you consent?"),
        ("qualtrics-preview", "", "a preview, a test or spam: 4"),
        ("qualtrics-preview", "--wide --participant-column ResponseId", "a preview"),
    ],
)
def test_every_tool_gives_the_same_study(run, name, options, warning):
    files = FILES / f"{name}.csv", "--predictions", FILES / "predictions.csv"
    result = run("judgments", *files, *options.split(), "--json")
    document = json.loads(result.stdout)
    assert [s["score"] for s in document["scores"]] == ["4/3", "4/3", "7/3", "11/3", "4", "14/3"]
    assert (document["participants"], round(document["correlations"][0]["r"], 3)) == (3, 0.976)
    assert warning in result.stderr


def test_psychopy_repeats_columns_and_headers():
    responses = read_ratings(FILES / "psychopy.csv").responses
    assert (len(responses), len({r.participant for r in responses})) == (256, 8)
    assert (responses[0].construction, responses[0].role, responses[0].value) == ("suggest", "a", 3)


def test_two_sliders_are_not_chosen_between(write):
    path = write("participant,verb,thisN,odd.response,sure.response\n1,give,0,2,5\n")
    with pytest.raises(InputError, match=r"could be in odd\.response, sure\.response"):
        values(path, item="verb")
    assert values(path, item="verb", rating="sure.response") == [5]


def test_files_of_one_person_each_are_joined_whatever_their_columns(write):
    first = write("verb,trial_type,response\ngive,html-slider-response,2\n", "ann.csv")
    second = write("response,rt,verb,trial_type\n4,9,Give,html-slider-response\n", "bo.csv")
    found, notes = rated([first, second], item="verb")
    assert "each file is read as one person" in notes[-1]
    assert found == [(str(first), "give", 2), (str(second), "give", 4)]


def test_a_repeat_in_another_file_names_both(write):
    paths = [write("participant,verb,rating\n1,give,2\n", name) for name in ("x.csv", "y.csv")]
    with pytest.raises(InputError, match=r"y\.csv, line 2: repeated .* line 2 of .*x\.csv"):
        values(paths, item="verb")


def test_pcibex_logs_other_events_and_renames_columns_on_the_way(write):
    path = write(
        IBEX + "1,h,PennController,_Trial_,Start,NULL\n# 6. verb.\n# 7. Comments.\n"
        '1,h,Scale,Choice,odd%2C very,give,"NULL\n1,h,Key,PressedKey,4,give,NULL\n'
        "1,h,PennController,_Trial_,End,give,NULL\n2,h,Scale,Choice,NA,give,NULL\n"
    )
    found, notes = rated(path, item="verb", labels=[("odd, very", 5)])
    assert found == [("line 11", "give", 5), ("line 14", "give", None)]
    assert "left out 3 events other than a Scale's Choice" in notes
    assert values(path, item="verb", only=[("PennElementType", "Key")]) == [4]
    with pytest.raises(InputError, match=r"line 11: column Value: 'odd, very' .*--label"):
        values(path, item="verb")


def test_ibex_lines_may_take_formats_in_turn(write):
    start = "#     Col. 1: MD5 hash of participant's IP address.\n#     Col. 2: Type.\n"
    path = write(
        f"# The lines below this comment are in groups of 2.\n# Line 1:\n{start}"
        f"#     Col. 3: Sentence.\n# Line 2:\n{start}#     Col. 3: Answer.\n"
        "h,give,1\nh,give,2\nh,say,1\nh,say,5\n"
    )
    assert values(path, item="Type") == [2, 5]


def test_a_pcibex_row_that_its_comments_do_not_cover_is_refused(write):
    with pytest.raises(InputError, match="line 8: the row has 7 cells, and the comments name 6"):
        values(write(IBEX + "1,h,Scale,Choice,2,give,NULL\n"), item="Comments")


@pytest.mark.parametrize(
    ("kind", "response", "scale", "value"),
    [
        ("survey-likert", '{"Q0":0}', (0, 4), 0),
        ("survey-likert", '{"odd":6}', (-3, 3), 3),
        ("survey-likert", '{"Q0":""}', (1, 5), None),
        ("html-button-response", "1", (1, 5), 2),
        ("html-keyboard-response", "1", (1, 5), 1),
        ("survey-multi-choice", '{"Q0":"4 - odd"}', (1, 5), 4),
        ("survey", '{"Q0":1}', (1, 5), 1),
    ],
)
def test_jspsych_positions_count_from_the_start_of_the_scale(write, kind, response, scale, value):
    cell = response.replace('"', '""')
    path = write(f'trial_type,verb,response\nhtml-button-response,,0\n{kind},give,"{cell}"\n')
    assert values(path, item="verb", scale=scale) == [value]


def test_a_jspsych_page_of_several_questions_needs_a_choice(write):
    path = write('participant,trial_type,verb,response\n1,x,toss,"{""give"":0,""say"":3}"\n')
    with pytest.raises(InputError, match=r"line 2: .*choose one of its questions"):
        values(path, item="verb")
    assert values(path, item="verb", rating="say") == [4]
    assert rated(path, wide=True)[0] == [("1", "give", 1), ("1", "say", 4)]


def test_two_google_forms_may_arrive_in_one_second(write):
    path = write("Timestamp,Odd? [give],Odd? [give_2_a]\n9:00,1,3\n9:00,2,4\n")
    assert rated(path)[0] == [("line 2", "give", 1), ("line 3", "give", 2)]
    assert values(path, items=["say"]) == [3, 4]


def test_a_row_of_means_below_a_form_is_no_person(write):
    with pytest.raises(InputError, match="line 3: 'Average' looks like a summary"):
        values(write("Timestamp,give\n9:00,1\nAverage,1\n"))


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("split_at", ",;")
def test_a_spreadsheet_may_save_a_pcibex_file_again(write, split_at, delimiter, quoting):
    text = (FILES / "pcibex.csv").read_text().replace("Monday", "(X11; KHTML, like Gecko)")
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows(
        [*line.split(split_at), "", ""] for line in text.splitlines()
    )
    assert rated(write(saved.getvalue()), item="construction") == rated(
        FILES / "pcibex.csv", item="construction"
    )


@pytest.mark.parametrize("row", ["1;h;Scale;Choice;4;give", '"1","h","Scale","Choice","4","give"'])
def test_pcibex_rows_may_be_saved_again_below_untouched_comments(write, row):
    assert values(write(IBEX + row), item="Comments") == [4]


def test_pcibex_needs_neither_its_opening_comment_nor_a_scale(write):
    rows = "1,h,PennController,_Trial_,Start,give\n1,h,Key,PressedKey,4,give\n"
    assert values(write(IBEX.partition("\n")[2] + rows), item="Comments") == [4]


def buttons(write, answers):
    rows = (f"html-button-response,give,{answer}\n" for answer in answers.split())
    return write("trial_type,verb,response\nhtml-button-response,,0\n" + "".join(rows))


@pytest.mark.parametrize(
    ("answers", "scale", "expected"),
    [("0.0 4.0", (1, 5), [1, 5]), ("1 5", (1, 5), [1, 5]), ("-1 2", (-3, 3), [-1, 2])],
)
def test_jspsych_buttons_are_positions_unless_they_were_recoded(write, answers, scale, expected):
    assert values(buttons(write, answers), item="verb", scale=scale) == expected


def test_a_position_off_the_scale_is_quoted_as_the_file_has_it(write):
    with pytest.raises(InputError, match="line 4: column response: the position '5' is off"):
        values(buttons(write, "0 5"), item="verb")


def test_labels_name_jspsych_positions_as_the_file_has_them(write):
    assert values(buttons(write, "1 4 5"), item="verb", labels=[("5", None)]) == [2, 5, None]


def test_early_jspsych_saved_positions_in_other_ways(write):
    path = write(
        'trial_type,verb,responses,button_pressed\nsurvey-likert,give,"{""Q0"":""2""}",\n'
        "html-button-response,say,,0\n"
    )
    assert values(path, item="verb") == [3, None]
    assert values(path, item="verb", rating="button_pressed") == [None, 1]


def test_forms_of_one_name_in_two_folders_are_by_different_people(tmp_path):
    paths = [tmp_path / verb / "form.csv" for verb in ("give", "say")]
    for path in paths:
        path.parent.mkdir()
        path.write_text(f"Timestamp,{path.parent.name}\n9:00,1\n")
    assert len({person for person, _, value in rated(paths)[0] if value}) == 2


def test_each_qualtrics_survey_goes_by_its_own_questions(write):
    give, say = QUALTRICS + "R_1,0,1,2\n", QUALTRICS.replace("give", "say") + "R_2,0,1,5\n"
    expected = [("R_1", "give", 2), ("R_2", "say", 5)]
    assert rated([write(give, "1.csv"), write(say, "2.csv")])[0] == expected
    assert rated(write(give + say))[0] == expected
    with pytest.raises(InputError, match=r"3\.csv: no column is named after a predicted item"):
        rated([write(give, "1.csv"), write("ResponseId,Q1_1\nR_3,4\n", "3.csv")])


def test_the_display_order_of_a_matrix_is_no_rating(write):
    path = write(
        "ResponseId,Q1_1,Q1_DO_1\nResponse ID,Odd? - give,Odd? - Display Order - give\nR_1,5,1\n"
    )
    assert values(path, average_repeats=True) == [5]


@pytest.mark.parametrize("header", ["StartDate,Status", "Start Date,Response Type"])
def test_a_preview_is_found_in_a_trimmed_export(write, header):
    path = write(f"{header},participant,give\nx,Survey Preview,1,5\nx,IP Address,2,3\n")
    assert values(path, wide=True) == [3]


@pytest.mark.parametrize("status", ["1", "test"])
def test_a_studys_own_status_column_marks_no_preview(write, status):
    assert values(write(f"ResponseId,status,verb,rating\n1,{status},give,4\n"), item="verb") == [4]


def test_ratings_may_be_compressed(tmp_path):
    (path := tmp_path / "ratings.tsv.xz").write_bytes(lzma.compress(b"verb\trating\ngive\t4\n"))
    assert values(path, item="verb") == [4]


def test_two_grids_about_one_item_are_not_mixed(write):
    with pytest.raises(InputError, match=r"line 2: repeated .* in column Odd\? \[give\]"):
        values(write("Timestamp,Odd? [give],Sure? [give]\n9:00,1,3\n"))


@pytest.mark.parametrize("status", ["Survey Preview", "Survey Test", "Spam", "1", "2", "8", "17"])
def test_qualtrics_rows_that_are_no_people_are_left_out(write, status):
    path = write(QUALTRICS + f"R_1,{status},1,5\nR_2,0,1,1\nR_3,Imported,False,2\n")
    found, notes = rated(path)
    assert found == [("R_2", "give", 1), ("R_3", "give", 2)]
    assert [note[-3:] for note in notes[1:3]] == [": 4", ": 6"]
    assert values(path, only=[("Status", status)]) == [5]


def test_qualtrics_may_omit_its_import_ids(write):
    assert values(write("ResponseId,give\nResponse ID,How odd?\nR_1,3\n")) == [3]


def test_plain_column_names_win_over_a_tools(write):
    header = "Timestamp,trial_type,response,participant,construction,set,role,rating\n"
    assert rated(write(header + "9:00,test,1,p,give,1,a,5\n")) == ([("p", "give", 5)], ())


@pytest.mark.parametrize("average", [False, True])
def test_two_pcibex_scales_are_not_averaged(average):
    path, layout = FILES / "pcibex-two-scales.csv", {"item": "construction"}
    with pytest.raises(InputError, match=r"'s', 'confidence'.*--only PennElementName=NAME"):
        values(path, average_repeats=average, **layout)
    assert values(path, only=[("PennElementName", "s")], **layout)[:4] == [1, 2, 3, 4]


def test_two_jspsych_questions_are_not_averaged(write):
    trial = {"trial_type": "survey-likert", "participant": 1, "verb": "give"}
    path = write(json.dumps([trial | {"response": {name: 3}} for name in ("odd", "sure")]))
    with pytest.raises(InputError, match=r"trial 2: .*'odd', 'sure'.*--only question=NAME"):
        values(path, item="verb", average_repeats=True)
    assert values(path, item="verb", only=[("question", "odd")]) == [4]


@pytest.mark.parametrize(
    ("answers", "comment", "scale", "expected"),
    [
        ("1 3", "slider", (1, 5), [2, 4]),
        ("1 3", "412", (1, 5), [2, 4]),
        ("0 4", "NULL", (1, 5), [1, 5]),
        ("1 3", "NULL", (1, 5), [1, 3]),
        ("0 99", "412", (0, 100), [0, 99]),
        ("0 6", "412", (-3, 3), [-3, 3]),
        ("0 3", "NULL", (-3, 3), [0, 3]),
    ],
)
def test_a_pcibex_slider_counts_from_0(write, answers, comment, scale, expected):
    rows = (f"{n},h,Scale,Choice,{n},give,{comment}\n" for n in answers.split())
    path = write(IBEX + "# 6. verb.\n# 7. Comments.\n" + "".join(rows))
    assert values(path, item="verb", scale=scale) == expected


TRIALS = json.loads((FILES / "jspsych.json").read_text())
SESSIONS = [
    [{key: v for key, v in trial.items() if key != "participant"} for trial in TRIALS[at : at + 4]]
    for at in (0, 4, 8)
]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(TRIALS),
        "\ufeff" + json.dumps([{"trial_type": "instructions", "rt": 1.5}, *TRIALS], indent=2),
        json.dumps({"trials": TRIALS}),
        json.dumps(SESSIONS),
        "\r\n".join(map(json.dumps, SESSIONS)),
        "\n".join(map(json.dumps, TRIALS)),
    ],
    ids=["plain", "indented", "collection", "nested", "a list a line", "a trial a line"],
)
def test_jspsych_may_save_json(write, text):
    found, _ = rated(write(text, "data.json"), item="construction")
    assert [value for _, _, value in found] == [1, 2, 3, 4, 2, 2, 2, 3, 1, 3, 3, 4]
    assert len({person for person, _, _ in found}) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(TRIALS)[:-9], "not valid JSON .*line 1 column"),
        ("[" * 100_000, "not valid JSON"),
        ("[{}, 3]", "trial 2 is not an object"),
        ("[]", "no header row"),
        (json.dumps(TRIALS * 2), "trial 13: repeated response: .* on trial 1"),
    ],
    ids=range(5),
)
def test_bad_json_is_placed(write, text, message):
    with pytest.raises(InputError, match=message):
        values(write(text), item="construction")


def test_questions_that_name_sentences_may_be_averaged(write):
    trial = {"trial_type": "survey-likert", "participant": 1, "verb": "give"}
    path = write(json.dumps([trial | {"response": {f"give{at}": at}} for at in range(3)]))
    assert values(path, item="verb", average_repeats=True) == [2]
