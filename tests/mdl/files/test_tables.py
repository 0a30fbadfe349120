from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mdl import InputError
from mdl.files.cells import read_count, read_number
from mdl.files.tables import Row, format_table, parse_table
from mdl.files.text import read_text

CLEAN = "verb,total count\ngive,12\nsay,3\n"


@pytest.fixture
def read(tmp_path):
    def from_content(content, required=("verb", "total_count"), **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return parse_table(read_text(path), path, required, **options)

    return from_content


def cell(text, delimiter=","):
    return Row("table.csv", 2, {"n": text}, delimiter)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n\n,,\n"),
        CLEAN.rstrip(),
        '"Do you consent?\nTick one","verb","total count"\n"Yes","give",12\n"Yes","say",3\n',
        "note;verb;note;total count;Verb\nx;give;y;12;give\nx;say;z;3;say\n",
        "Counts, by verb\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"","Total-Count","VERB"\n"1",12,"give"\n"2",3,"say"\n',
        "verb,total count\ngive,12\n\ufeffverb,total count\nsay,3\n",
        'verb,total count,note\ngive,12,"two\nlines"\nsay,3\n',
    ],
)
def test_ordinary_files_read_like_clean_ones(read, content):
    rows = read(content).rows
    assert [(r.text("verb"), r.text("total count")) for r in rows] == [("give", "12"), ("say", "3")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("verb,n\ngive,1\n", "line 1: no header row has the column total_count"),
        (CLEAN + 'tell,"1', "line 4: the row is not CSV.*open quote"),
        ('"' + CLEAN, "line 1: its first row is not CSV"),
        (CLEAN + "tell,1,2\n", "line 4: the row has 3 cells"),
        (CLEAN + '"tell,1\nask,2\n', "line 4: the row is not CSV"),
        (CLEAN + '"tell,1\nask,2\n"show",3\n', "line 4: the row is not CSV"),
        (CLEAN.encode() + b"caf\xe9,1\n", "line 4: the text is not UTF-8"),
        (CLEAN + "a\0,1\n", "line 4: the file is not plain text"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_column_that_appears_twice_is_refused_where_it_is_used_and_differs(read):
    same, different = read("verb,Verb,total count\ngive,give,1\nsay,tell,2\n").rows
    assert (same.text("verb"), different.text("total count")) == ("give", "2")
    with pytest.raises(InputError, match="line 3: column 'verb' appears twice"):
        different.text("verb")


def test_rows_know_their_line_after_titles_and_line_breaks(read):
    table = read('Title\n\nverb,total count\n"a\nb",1\n\nc,2\n')
    assert [row.line for row in table.rows] == [4, 7]


def test_one_of_several_names_will_do(read):
    assert read(CLEAN, [], one_of=["lemma", "verb"]).has("Verb")
    with pytest.raises(InputError, match="column lemma or word"):
        read(CLEAN, [], one_of=["lemma", "word"])


@pytest.mark.parametrize(
    ("text", "delimiter", "value"),
    [
        ("0.1", ",", "1/10"),
        ("−2,5", ",", "-5/2"),
        ("1,250", ";", "5/4"),
        ("1e-3", ",", "1/1000"),
        ("1,200.5", ",", "2401/2"),
        ("1.200,5", ";", "2401/2"),
        ("1.250", ";", "5/4"),
    ],
)
def test_numbers_are_exact(text, delimiter, value):
    assert cell(text, delimiter).value("n", read_number) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "delimiter"), [("1,200", ","), ("1.200", ";"), ("1 200", ","), ("1200.0", ",")]
)
def test_counts_may_be_grouped(text, delimiter):
    assert cell(text, delimiter).value("n", read_count) == 1200


@pytest.mark.parametrize(
    ("method", "text", "message"),
    [
        (read_number, "1,250", "thousands or for decimals"),
        (read_count, "2.000", "thousands or for decimals"),
        (read_count, "-1", "whole number"),
        (read_count, "n/a", "whole number"),
        (read_count, "2.5", "whole number"),
        (read_number, "many", "line 2: column n: 'many' is not"),
    ],
)
def test_a_doubtful_number_is_refused(method, text, message):
    with pytest.raises(InputError, match=message):
        cell(text).value("n", method)


@given(st.lists(st.text("ab1 ,;\"'=+-@\n").map(str.strip), max_size=4))
def test_written_text_is_no_formula_and_reads_back(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    path.write_text(format_table(["n", "text"], enumerate(texts)))
    assert [
        row.text("text") for row in parse_table(read_text(path), path, ["n", "text"]).rows
    ] == texts
    for text in texts:
        assert format_table([text], []).removeprefix('"')[0] not in "=+-@"
