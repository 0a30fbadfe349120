"""Model and sample files, clean and as people save them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from cpi import Grammar, Sample, Table
from cpi.files import load_model, model_to_json, read_sample, save_model
from mdl import InputError
from mdl.corpus import read_counts

SAVED = Path(__file__).parent / "version-1-models.jsonl"
HEAD = '{"format": "limitlearn-model", "version": 1, '


@pytest.mark.parametrize("line", SAVED.read_text("utf-8").splitlines(), ids=lambda line: line[:20])
def test_version_1_files_still_open(line, tmp_path):
    sentence, probability, document = json.loads(line)
    (tmp_path / "m.json").write_text(json.dumps(document))
    assert load_model(tmp_path / "m.json").probability(sentence) == Fraction(probability)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "limitlearn-model", "version": 2}', "version 2 is unknown"),
        ('{"format": "limitlearn-model", "version": true}', "version True is unknown"),
        ("[]", "not a model"),
        ('{\n"format": }', "line 2: it is not valid JSON"),
        (HEAD + '"family": "os.system"}', "not a model family"),
        (HEAD + '"family": "geometric", "stop": 0.5}', "'stop'.*float"),
        (HEAD + '"family": "geometric", "stop": "1e999999999"}', "exponent"),
        (HEAD + '"family": "geometric", "stop": 1e999999999}', "float"),
        (HEAD + '"family": "geometric", "stop": "1/2", "stop": "1/3"}', "twice"),
        (HEAD + '"family": "geometric", "stop": "1/2", "step": 1}', "'step'"),
        (HEAD + '"family": "geometric", "stop": ' + "1" * 5000 + "}", "digits"),
        (HEAD + '"family": "table", "entries": [[["\\ud800"], 1]]}', "entries"),
        (HEAD + '"family": "mixture", "components": [[1, {"family": "table"}]]}', "entries"),
        ("[" * 100_000, "nested"),
        ("S -> 'a' [0.5] | 'b' [0.495]", "199/200"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_model_file_is_named_with_its_fault(text, message, tmp_path):
    (tmp_path / "m.json").write_text(text)
    with pytest.raises(InputError, match=rf"m\.json.*{message}"):
        load_model(tmp_path / "m.json")


def test_fractions_of_any_size_are_saved(tmp_path):
    tiny = Fraction(1, 10**6000)
    model = Table(entries={"a": tiny, "b": 1 - tiny})
    save_model(model, tmp_path / "m.json")
    assert load_model(tmp_path / "m.json") == model


def test_a_grammar_is_saved_in_the_form_that_its_name_asks_for(tmp_path):
    grammar = Grammar.from_text("S -> 'a' S [1/3] | [2/3]")
    for name, text in ("g.PCFG", str(grammar)), ("g.json", model_to_json(grammar)):
        save_model(grammar, tmp_path / name)
        assert (tmp_path / name).read_text().strip() == text
        assert load_model(tmp_path / name) == grammar


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "m.json").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(InputError, match="No space"):
        save_model(Table(entries={"a": 1}), tmp_path / "m.json")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("m.json", "old")]


@pytest.mark.parametrize(
    "content",
    [
        "ab\t2\nε\t1\nab\t1\n".encode(),
        "\ufeffab\t3\r\n\r\nε\t1".encode(),
        "ab\t3\rε\t1\r".encode(),
        "ab\t3\r\nε\t1\r\n".encode("utf-16"),
        " ab \t 3.0 \t\n\t\nε\t1\nzero\t0\n".encode(),
        "My sample\t\n\nString\tCount\nab\t3\nε\t1\n".encode(),
        '"ab"\t"3"\n"ε"\t"1"\n'.encode(),
        "My sample\n\nab\t3\nε\t1\n".encode(),
        "sentence;count\nab;3\nε;1\n".encode(),
    ],
)
def test_counts_read_alike_however_they_were_saved(content, tmp_path):
    (tmp_path / "s.txt").write_bytes(content)
    assert read_sample(tmp_path / "s.txt", chars=True, counts=True) == Sample({"a b": 3, "ε": 1})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n \n", "empty"),
        (b"a\t0\n", "empty"),
        (b"a\t2\nb\t3\nTotal\t5\n", "total of the others"),
        (b"a\t1\nb\n", "line 2: the line has no count"),
        (b"b\na\t1\n", "line 1: the line has no count"),
        (b"a\t1\nb\t-2\n", "line 2: the count is '-2'"),
        (b"a\t1\nb\t1e999999999\n", "line 2"),
        (b"a\t1.000\n", "line 1"),
        (b"a\t1\ncaf\xe9\t1\n", "line 2: the text is not UTF-8"),
        (b"a\t1\nb\0\t1\n", "line 2: the file is not plain text"),
        (b"a\t1\n" * 100_000 + b"b\tx\n", "line 100001"),
        (b"a\t1\n" + b"a" * 100_001 + b"\t1\n", "line 2: a sentence has over"),
        (b"a" * 3_000_000, "line 1: the line has over"),
    ],
    ids=lambda value: str(value[-20:]),
)
def test_a_bad_sample_is_named_with_its_line(content, message, tmp_path):
    (tmp_path / "s.txt").write_bytes(content)
    with pytest.raises(InputError, match=rf"s\.txt.*{message}"):
        read_sample(tmp_path / "s.txt", chars=True, counts=True)


def test_lines_are_whole_across_blocks(tmp_path):
    (tmp_path / "s.txt").write_text("the cat\nsat  down\n" * 50_000)
    assert read_sample(tmp_path / "s.txt") == Sample({"the cat": 50_000, "sat down": 50_000})


@pytest.mark.parametrize("delimiter", "\t;")
def test_a_spreadsheets_empty_rows_are_skipped(delimiter, tmp_path):
    (tmp_path / "s.txt").write_text("a,2\n,\nb,3\n,\n".replace(",", delimiter))
    assert read_sample(tmp_path / "s.txt", counts=True) == Sample({"a": 2, "b": 3})


def test_counts_may_group_their_thousands(tmp_path):
    (tmp_path / "s.txt").write_text("a\t1,500\nb\t2.000.000\nc\t3 000\n")
    sample = read_sample(tmp_path / "s.txt", counts=True)
    assert sample == Sample({"a": 1500, "b": 2_000_000, "c": 3000})


@pytest.mark.parametrize(
    ("cell", "delimiter", "count"),
    [
        ("2.500", "\t", 2500),
        ("2.500", ";", 2500),
        ("2,000", "\t", 2000),
        ("2.000", ";", 2000),
        ("2,000", ";", None),
        ("2.000", "\t", None),
    ],
)
def test_samples_and_tables_read_a_count_alike(cell, delimiter, count, tmp_path):
    table = "construction a b c d words\nis 0 0 0 0 ".replace(" ", delimiter) + cell
    (tmp_path / "t.csv").write_text(table)
    (tmp_path / "s.txt").write_text(f"a{delimiter}{cell}")
    for read in (
        lambda: read_sample(tmp_path / "s.txt", counts=True).size,
        lambda: read_counts(tmp_path / "t.csv").words,
    ):
        if count:
            assert read() == count
        else:
            with pytest.raises(InputError, match="thousands or for decimals"):
                read()


def test_a_spreadsheets_quotes_come_off_and_a_sentences_own_stay(tmp_path):
    lines = '"""hi"" she said"\t3', '"she left, quickly"\t1', '"no" he said\t2', '" oh "\t4'
    (tmp_path / "s.tsv").write_text("\n".join(lines))
    meant = {'"hi" she said': 3, "she left, quickly": 1, '"no" he said': 2, '" oh "': 4}
    assert read_sample(tmp_path / "s.tsv", counts=True) == Sample(meant)


@pytest.mark.parametrize("options", [[], ["--chars"]])
@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("café\ncafe\u0301\n", "two Unicode forms"),
        ("     12 a b\n      3 a\n", "uniq -c"),
        ("a b 12\na 3\n", "use --counts"),
        ("café\nthé\n3 a\n", None),
    ],
)
def test_a_sample_that_looks_misread_gets_a_warning(text, warning, options, run, tmp_path):
    save_model(Table(entries={"a": 1}), tmp_path / "m.json")
    printed = run("compare", tmp_path / "m.json", "-", "--noise", *options, stdin=text).stderr
    assert warning in printed if warning else not printed
