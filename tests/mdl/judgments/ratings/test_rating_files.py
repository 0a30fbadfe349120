from fractions import Fraction

import pytest

from mdl import InputError
from mdl.judgments import Layout, read_predictions, read_ratings, score_ratings

HEADER = "participant,construction,set,role,rating\n"
CLEAN = HEADER + "p1,what is,1,a,5\np2,what is,1,b,1\np3,what is,1,c,2\np4,what is,1,d,1\n"
SURVEY = (
    "ResponseId,Duration,what is_1_a,what is_1_b,what is_1_c,what is_1_d\n"
    "Response ID,Seconds,How odd?,How odd?,How odd?,How odd?\n"
    '"{""ImportId"":""_recordId""}",,,,,\n'
    "R_1,90,5 - Very odd,,2 - Mostly fine,\nR_2,75,,1 - Fine,,1 - Fine\n"
)


def scores(path, items=None, **layout):
    ratings = read_ratings(path, Layout(**layout), items)
    return {s.construction: s.score for s in score_ratings(ratings.responses)}, ratings.notes


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffStudy 1\r\n\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(HEADER, HEADER.title()).replace("p3,what is,1,c", "p3, What_Is ,1.0,C"),
        CLEAN.replace(",5\n", ",5) Sounds odd (ungrammatical)\n").replace(",2\n", ',"2,0"\n'),
        CLEAN.replace("p3", HEADER + "p3"),
    ],
)
def test_ordinary_files_read_like_clean_ones(write, text):
    assert scores(write(text)) == ({"what is": 3}, ())


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("p5,what is,1,a,6", "line 6: column rating: the rating '6' is off the scale from 1 to 5"),
        ("p5,what is,1,a,0", "off the scale"),
        ("P1,What is,1,a,4", "line 6: repeated response: participant 'p1' .* on line 2"),
        ("p5,what is,1,e,4", "line 6: unknown role 'e'"),
        ("p5,what is,1,a,3 or 4", "line 6: column rating: '3 or 4' is not"),
        ("p5,what is,1,a,3-4", "'3-4' is not"),
        ("p5,what is,1,a,1e-999", "over 100 digits"),
        ("p5,,1,a,4", "line 6: column construction is empty"),
        (",what is,1,a,4", "line 6: column participant is empty"),
        ("Mean,what is,1,a,4", "looks like a summary"),
    ],
)
def test_a_bad_row_is_named(write, row, message):
    with pytest.raises(InputError, match=message):
        read_ratings(write(CLEAN + row))


@pytest.mark.parametrize("blank", ["", "NA", "n/a", "NaN", "null"])
def test_a_missing_rating_is_kept_as_missing(write, blank):
    path = write(CLEAN + f"p5,what is,1,a,{blank}\n")
    assert read_ratings(path).responses[-1].value is None
    assert scores(path)[0] == {"what is": 3}


def test_repeats_can_be_averaged_within_a_participant(write):
    path = write(CLEAN + "p1,what is,1,a,4\np5,what is,1,a,3\n")
    found, [note] = scores(path, average_repeats=True)
    assert found == {"what is": Fraction(15, 4) - 2}
    assert "averaged 1 repeated response" in note


def test_two_items_of_one_construction_are_no_repeat(write):
    path = write("item," + HEADER + "1,p1,come,1,a,5\n2,p1,come,1,a,4\n")
    assert [rating.value for rating in read_ratings(path).responses] == [5, 4]


def test_a_log_of_instruction_screens_is_noted(write):
    assert scores(write(CLEAN + "p1,,,,\n"))[1] == (
        "left out lines with neither a construction nor a rating: 6",
    )


def test_a_survey_export_has_a_column_for_each_sentence(write):
    found, notes = scores(write(SURVEY), wide=True, participant="ResponseId")
    assert found == {"what is": 3}
    assert "line 3" in notes[0]
    assert "Duration" in scores(write(SURVEY), ["what is"], wide=True)[1][1]


def test_items_may_be_rows_or_columns(write):
    long = write("who,verb,slider\n1,give,80\n2,give,75\n1,say,0\n", "long.csv")
    wide = write("who,age,give,say\n1,300,80,0\n2,41,75,\n", "wide.csv")
    means = {"give": Fraction(155, 2), "say": 0}
    layout = {"participant": "who", "scale": (0, 100)}
    assert scores(long, item="verb", rating="slider", **layout) == (means, ())
    assert scores(wide, ["Give", "say"], wide=True, **layout)[0] == means
    with pytest.raises(InputError, match="no column is named after a predicted item"):
        scores(wide, ["tell"], wide=True, **layout)


def test_rows_can_be_chosen(write):
    path = write("participant,verb,rating,l1\n1,give,1,en\n2,give,2,EN\n3,give,5,fr\n")
    assert scores(path, item="verb", only=[("L1", "en")]) == (
        {"give": Fraction(3, 2)},
        ("left out 1 row with another l1",),
    )
    with pytest.raises(InputError, match="no row has 'de' in column l1; choose from 'en'"):
        scores(path, item="verb", only=[("l1", "de")])


def test_a_named_column_must_exist(write):
    with pytest.raises(InputError, match="no header row has the column list"):
        scores(write(CLEAN), set="list")


def test_predictions_are_exact_and_may_be_chosen(write):
    path = write("Verb;x;Log Y;remarks\ngive;0,1;NA;checked\nsay;-2;1/3;\n")
    assert read_predictions(path, key="verb") == {
        "x": {"give": Fraction(1, 10), "say": -2},
        "Log Y": {"give": None, "say": Fraction(1, 3)},
        "remarks": {"give": None, "say": None},
    }
    assert list(read_predictions(path, ["log_y"], key="verb")) == ["Log Y"]
    with pytest.raises(InputError, match="line 2: column remarks"):
        read_predictions(path, ["remarks"], key="verb")


def test_the_reason_for_a_missing_prediction_is_no_predictor(write):
    assert list(read_predictions(write("construction,x,reason\ncome,1,\npour,,b = 0\n"))) == ["x"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("construction,x\n", "no predictions"),
        ("construction\ncome\n", "no predictor"),
        ("construction,x\ncome,1\nCome,2\n", "line 3: 'Come' is already on line 2"),
        ("construction,x\ncome,1\nfall,high\n", "line 3: column x: 'high'"),
        ("construction,x\ncome,1\nfall,-inf\n", "line 3: column x: '-inf'"),
        ('construction,x\ncome,"1,250"\n', "thousands or for decimals"),
        ("construction," + ",".join(f"x{i}" for i in range(31)), "at most 30"),
    ],
)
def test_bad_predictions_are_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_predictions(write(text))


def test_rows_can_be_dropped(write):
    path = write("participant,verb,rating,l1\n1,give,1,en\n2,give,2,\n3,give,5,FR\n")
    assert scores(path, item="verb", without=[("l1", "fr"), ("l1", "de")]) == (
        {"give": Fraction(3, 2)},
        ("left out 1 row whose l1 is 'fr' or 'de'",),
    )


def test_answers_in_words_take_the_values_given(write):
    path = write("verb,rating\ngive,Sounds  completely FINE\ngive,2\ngive,-99\nsay,Odd\n")
    labels = [("sounds completely fine", 1), ("-99", None)]
    with pytest.raises(InputError, match=r"line 5: column rating: 'Odd' .*--label"):
        scores(path, item="verb", labels=labels)
    found, _ = scores(path, item="verb", labels=[*labels, ("odd", 5)])
    assert found == {"give": Fraction(3, 2), "say": 5}


def test_a_scale_on_which_high_is_acceptable_is_mirrored(write):
    assert scores(write(CLEAN), scale=(1, 7), high_is_acceptable=True)[0] == {"what is": -3}
    ratings = read_ratings(write(CLEAN), Layout(scale=(1, 7), high_is_acceptable=True))
    assert [rating.value for rating in ratings.responses] == [3, 7, 6, 7]


def test_the_files_own_labels_become_roles(write):
    roles = [("a", "NP Ved NP"), ("b", "NP Ved")]
    rows = "1,come,np ved np,5\n1,come,NP Ved,2\n1,,filler,1\n1,,filler,3\n"
    long = write("participant,construction,role,rating\n" + rows, "long.csv")
    wide = write("participant,come_NP_Ved_NP,come NP Ved\n1,5,2\n", "wide.csv")
    for path, layout in (wide, Layout(roles=roles, wide=True)), (long, Layout(roles=roles)):
        ratings = read_ratings(path, layout, ["come"])
        assert [score.score for score in score_ratings(ratings.responses, "ab")] == [3]
    assert [rating.value for rating in ratings.unscored] == [1, 3]
    assert ratings.notes == ("did not score 2 rows whose role is not mapped: 'filler'",)
    with pytest.raises(InputError, match="no row has 'np v' in column role; choose from"):
        read_ratings(long, Layout(roles=[("a", "NP V"), ("b", "NP Ved")]))


def test_two_labels_of_one_role_are_no_repeat(write):
    path = write("participant,construction,role,rating\n1,come,x,5\n1,come,y,4\n1,come,z,1\n")
    ratings = read_ratings(path, Layout(roles=[("a", "x"), ("a", "y"), ("b", "z")]))
    assert score_ratings(ratings.responses, "ab")[0].score == Fraction(7, 2)
