"""Sample files, clean and as people save them."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import random_models
from cpi import Grammar, Sample
from cpi.files import read_sample, read_sentences
from cpi.files.samples import sentence_lines
from mdl import InputError
from mdl.corpus import read_counts

CASES = Path(__file__).parent / "samples"
PAUTOMAC = (CASES / "pautomac.txt").read_text()
SIX_DRAWS = Sample({"ε": 3, "0 1": 2, "0 1 0 1": 1})
ANIMALS = Sample({"the dog runs": 700, "the cat sleeps": 300})


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "s.txt").write_text(text, "utf-8")
        return tmp_path / "s.txt"

    return save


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


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "id-column.tsv").read_text(),
        (CASES / "header.tsv").read_text(),
        "Sentence\tFrequency\tRank\nthe dog runs\t700\t1\nthe cat sleeps\t300\t2\n",
        "Experiment 2\n\n" + (CASES / "header.tsv").read_text(),
        "count;words\n700;the dog runs\n300;the cat sleeps\n",
        'Pets\n,text,n\n0,"the dog runs",700\n,,\n,text,n\n1,the cat sleeps,300\n',
        "Made on 2024-01-05 10:30\t\n\t\nthe dog runs\t\t700\nthe cat sleeps\t300\t\n",
    ],
)
def test_columns_are_found_by_the_header(text, saved):
    assert read_sample(saved(text), counts=True) == ANIMALS


def test_a_column_named_n_holds_the_numbers_that_were_counted(saved):
    assert read_sample(saved("n\tcount\n0\t5\n1\t3\n"), counts=True) == Sample({0: 5, 1: 3})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((CASES / "rows-above-a-gap.txt").read_text(), "line 1: the line may hold data"),
        ("Title\n700 c\n\na\t1\n", "line 2: the line may hold data"),
        ("c,700\nsentence\tcount\na\t1\n", "line 1: the line may hold data"),
        ("c 900 0.9\n\na\t60\n", "line 1: the line may hold data"),
        ("0110:900\n\n01\t60\n", "line 1: the line may hold data"),
        ("The dog 7\n\ntext\tn\na dog\t1\n", "line 1: the line may hold data"),
        ("b a\n\na b\t1\n", "line 1: the line may hold data"),
        ("a\t5\nsentence\tcount\nb\t1\n", "line 2: the count is 'count'"),
        (
            (CASES / "rank-column.tsv").read_text(),
            "line 1: the line has 3 columns, and there is no",
        ),
        ("1;the dog;700\n", "line 1: the line has 3 columns"),
        ("text\nthe text\na text\n", "line 1: the line has no count"),
        ("a b,700\nb,1", "line 1: the line has no count"),
        (
            "sentence\tn\tfreq\na\t1\t2\n",
            "line 1: the header does not say which column is the count",
        ),
        (
            "form\tgloss\tn\na\tb\t2\n",
            "line 1: the header does not say which column is the sentence",
        ),
        ("sentence,count\nwell, no,2\n", "line 2: the row has 3 cells but the header has 2"),
        ("id\tcount\n1\t5\n", "line 1: the header does not say which column is the sentence"),
        ("id\ttext\tn\n1\t\t5\n2\t\t3\n", "line 3: a second row has no sentence"),
        ("a\t2\nb\t3\ntotal\t5\n", "a row gives the total"),
        ("id\ttext\tn\n1\ta\t2\n2\tb\t3\nTotal\t\t5\n", "a row gives the total"),
    ],
)
def test_no_count_is_skipped_or_guessed(text, message, saved, refusal):
    assert message in refusal(read_sample, saved(text), counts=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((CASES / "header.tsv").read_text(), "header of a table; use --counts"),
        ("Title\n\nsentence,count\na,3\n", "line 3: it is the header of a table; use --counts"),
        ("sentence\na\na\n", "header of a table; keep only the sentences"),
        ("a b 12\na 3\n", "use --counts"),
        ("0 1\t700\n1 1\t1\n", "use --counts"),
        ("".join(f"w{n} x 300\n" for n in range(50)) + "Total: all draws\n", "use --counts"),
        ("ab\t1\nba\t2\nab\t1\n", "several columns"),
        ("s1\tab\ns2\tba\n", "several columns"),
        ("sentence count\na b 3\n", "header of a table; use --counts"),
        ("3 2\n0 1\n1 1 1\n0 1\n", "line 2: the line is not a length"),
        ("a b;12\na;3\n", "use --counts"),
        ("     12 a b\n      3 a\n", "uniq -c"),
        ("1\ta\n2\tb\n3\ta\n", "begin with numbers"),
        ("a b\tmother\na b\tmother\n", "several columns"),
        ("2 0 1\n0\n1 1\n0\n", "PAutomaC's format, but there is no header"),
        ("word,count\nab,3\nb,2\nab,1\n", "line 1: it is the header of a table; use --counts"),
        ("sentence,probability\na b,0.5\nb,0.5\n", "header of a table; keep only"),
        ("a b 0.5\na a b b .3\nb 2e-1\n", "end in probabilities"),
        ("9/10  ε\n1/10  b a\n", "begin or end in probabilities"),
        ("0.2 a\n0.5 b a\n0.3 b\n", "begin or end in probabilities"),
        ("a b -0.69\nb -1.38\n", "begin or end in probabilities"),
        ("a b 3 (75%)\nb 1 (25%)\n", "begin or end in probabilities"),
        ("5 b\n9 a b\n3 c\n", "begin with numbers"),
        ("| phrase | times |\n|-|-|\n| a b | 5 |\n| b | 9 |\n| c | 2 |\n", "end in numbers"),
        ('{"a": "b c", "k": 5}\n{"a": "c", "k": 9}\n', "end in numbers"),
        ("speaker,text\nAnn,a b\nBo,b\n", "header of a table; keep only the sentences"),
        ("a b,27,train\nb,3,test\na a b,9,train\n", "several columns"),
        ('Mine;;\n"a; b";0.5;dev\nb;3;dev\nc;3;test\n', "several columns"),
        ("( a ),27,100,x\nb 1,3,250,y\n( b ),9,300,x\n", "several columns"),
        ('train,27,"Well, no."\ntest,3,"Go, go!"\ntrain,9,Who is it?\n', "several columns"),
        pytest.param("1000\n" + "0.001\n" * 1000, "end in probabilities", id="long solution"),
        ("3\n0.25\n1.5e-05\n0.25\n", "end in probabilities"),
        ("a b;1e3\nb;2e2\n", "several columns"),
        ("a b,1/2\nb,1/2\n", "end in probabilities"),
        ("a b,5\na a b b,3\na b,2\n", "several columns"),
        ('"a, b",5\na,3\na,2\n', "several columns"),
        ("5,a b\n9,b\n3,a a b\n", "begin with numbers"),
        ("0 1,5\n1 1 0,9\n0,3\n", "several columns"),
        ("3 2\n1 0\n1 1\n1 2\n", "line 1: the header promises 2 symbols, but 3 are used"),
        ("café\ncafe\u0301\n", "two Unicode forms"),
    ],
)
def test_a_file_that_would_be_misread_is_refused_unless_taken_as_is(text, message, saved, refusal):
    said = refusal(read_sample, saved(text))
    assert message in said
    assert "--as-is" in said
    assert read_sample(saved(text), as_is=True) == Sample(filter(str.strip, text.split("\n")))


@pytest.mark.parametrize(
    "text",
    [
        "café\nthé\n3 a\n",
        "1 1\n0\n",
        "0 1 1\n1 0\n",
        "a 1\nb 2\na 1\n",
        "3\n10\n",
        "a\tb\na\tb\tc\n",
        "2 1\n1 2\n1 1\n",
        "string , int\nint\n",
        "1 + 2\n3\n2 * 4\n",
        "now, count\nyes\n",
        "a,1\nb,2\na,1\na,1\nb,2\n",
        "1,0,1\n0,1\n1,1,0,0\n",
        "1,0,1\n0,1,1\n1,1,0\n",
        "a,1,b\nb,2,a,a\nb,1,b\n",
        "a,1,b\nb,2,a\na,1,b\nb,2,a\na,1,b\n",
        "1\n1/2\n1/3\n",
        "100\n0.5\n25%\n1/3\n",
        "it costs 1,000,000 dollars\nhe paid 2,500,000 euros\nwe are 8,100,250 people\n",
        "main street, 12, rome\nhigh road, 7, leeds\nmill lane, 30, york\n",
        "On May 3, 1999, we left.\nSmith, 42, was there!\nWas it June 1, 2001, or not?\n",
        "f(g(1),2,a)\ng(2,2,b)\nf(3,1,a)\n",
        "[1,2,3]\n[2,2,1]\n[3,1,1]\n",
        "n,v,n\nv,n\nd,n,v\n",
        "count text\ntext me\ncount sheep\n",
        "send a text,now\ncall,now\n",
        "1/2 + 1/3 = 5/6\n1/4 + 1/4 = 1/2\n",
        "3 cats\n5 dogs\n9 cats\n",
        "p 0.5\nq 0.5\np 0.25\n",
    ],
)
def test_sentences_that_only_hold_numbers_or_tabs_are_read(text, saved):
    assert read_sample(saved(text)) == Sample(text.splitlines())


@given(st.sampled_from(["table", "ngram", "automaton"]), st.integers(0, 10**6))
def test_draws_read_back_from_lines_and_from_pautomacs_format(tmp_path_factory, kind, seed):
    draws = list(getattr(random_models, f"random_{kind}")(seed).draws(30, seed))
    path = tmp_path_factory.getbasetemp() / "draws.txt"
    lines = "".join(" ".join([str(len(draw)), *draw]) + "\n" for draw in draws)
    for text in sentence_lines(draws), f"30 26\n{lines}":
        path.write_text(text, "utf-8")
        assert [sentence for _, sentence in read_sentences(path)] == draws
        assert read_sample(path) == Sample(draws)


@pytest.mark.parametrize(
    "text",
    [
        PAUTOMAC,
        "\ufeffProblem one\r\n\r\n" + PAUTOMAC.replace(" ", "\t").replace("\n", " \r\n"),
        PAUTOMAC.rstrip().replace("\n", "\n1 "),
    ],
)
@pytest.mark.parametrize("chars", [False, True])
def test_pautomacs_and_abbadingos_formats(text, chars, saved):
    assert read_sample(saved(text), chars=chars) == SIX_DRAWS


def test_a_long_pautomac_file_is_whole_and_in_order(saved):
    sample = read_sample(saved("200000 2\n" + "2 0 1\n0\n" * 100_000))
    assert (sample, sample.independence) == (Sample({"0 1": 10**5, "ε": 10**5}), "rejected")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 2\n1 1 0\n0 2 0 1\n1 0\n", "line 3: the example is negative"),
        ("2 2\n-1 1 0\n-1 0\n", "line 2: the example is unlabelled"),
        (PAUTOMAC.replace("6", "7"), "line 1: the header promises 7 strings, but 6 follow"),
        (PAUTOMAC.replace("4", "5"), "line 4: the line is not a length and that many symbols"),
        ("2 2\n1 0\n1 0\n", "line 1: the strings are all 0 if this is PAutomaC's"),
    ],
)
def test_a_faulty_pautomac_file_is_refused(text, message, saved, refusal):
    assert f"s.txt, {message}" in refusal(read_sample, saved(text))
    assert f"s.txt, {message}" in refusal(list, read_sentences(saved(text)))


def test_the_commands_read_pautomacs_format_or_take_it_as_is(run, saved, tmp_path):
    model = tmp_path / "m.json"
    assert run("identify", CASES / "pautomac.txt", "--steps", 5, "--out", model).exit_code == 0
    scored = run("prob", model, CASES / "pautomac.txt").stdout.splitlines()
    assert [line.split("\t")[0] for line in scored] == ["0 1", "ε", "0 1 0 1", "0 1", "ε", "ε"]
    assert run("prob", model, CASES / "pautomac.txt", "--as-is").stdout.startswith("6 2\t0\n")
    for command in ["identify", "--steps", 5], ["compare", model], ["prob", model]:
        refused = run(*command, CASES / "header.tsv")
        assert (refused.exit_code, refused.stdout) == (2, "")
        assert run(*command, CASES / "header.tsv", "--as-is").exit_code == 0


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("size", [30, 300])
@pytest.mark.parametrize(
    ("body", "weights"), [("D D", [0, 4, 1]), ("D D", [1] * 1000), ("D 'cats' D", [1] * 100)]
)
def test_draws_of_numerals_are_taken_for_no_other_format(body, weights, size, seed, saved):
    numerals = " | ".join(f"'{n}' [{weight}]" for n, weight in enumerate(weights))
    grammar = Grammar.from_text(f"S -> {body} [1]\nD -> {numerals}", normalise=True)
    draws = list(grammar.draws(size, seed))
    assert read_sample(saved(sentence_lines(draws))) == Sample(draws)
