import csv
import json
import math
from fractions import Fraction
from pathlib import Path

import pytest

from mdl import InputError
from mdl.corpus import read_counts

HEADER = "construction,a,b,c,d,words,cost_bits\n"


@pytest.fixture
def corpus(write, gift, conllu_of):
    twin = "{}/VERB/0/root it/PRON/1/obj to/ADP/4/case us/PRON/1/obl"
    return write(
        "a.conllu", gift * 3 + conllu_of(twin.format("give")) + conllu_of(twin.format("donate"))
    )


def document(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_count_and_learnability_keep_the_contract(run, corpus):
    counted = document(run("count", corpus, "--json"))
    assert counted["words"] == 20
    assert counted["constructions"][3]["counts"] == {"a": 0, "b": 1, "c": 3, "d": 1}
    is_, _, _, donate, *_ = document(run("learnability", corpus, "--json"))["constructions"]
    assert donate["ideal"]["occurrences_needed"] == donate["ceiling"]["occurrences_needed"] == 59
    assert Fraction(donate["ideal"]["years"]) == Fraction(59 * 20, 6_000_000)
    assert (is_["ideal"], is_["ceiling"]) == (None, None)


def test_examples_have_file_and_line(run, corpus):
    lines = run("count", corpus, "--examples", 2, "--construction", "donate").stdout.splitlines()
    start = lines.index("donate, frame c (2 of 3)")
    assert lines[start + 1 : start + 3] == [f"  {corpus}:{n}: She gave me tea ." for n in (2, 8)]


@pytest.mark.parametrize("name", ["saved.json", "saved.csv"])
def test_saved_counts_merge_and_feed_back(name, run, corpus, write, tmp_path):
    verbs = "--template", "dative", "--verbs", write("verbs.csv", "Verb;class\r\ndonate;x\r\nsay;y")
    saved = tmp_path / name
    run("count", corpus, *verbs, "--out", saved)
    copy = write("copy.conllu", Path(corpus).read_text())
    direct = document(run("learnability", corpus, copy, *verbs, "--json"))
    merged = document(run("learnability", "--counts", saved, "--counts", saved, "--json"))
    assert merged["constructions"] == direct["constructions"]
    assert [entry["counts"]["c"] for entry in merged["constructions"]] == [6, 6]
    clash = run("count", corpus, *verbs, "--like", "send", "--counts", saved)
    assert (clash.exit_code, "differ in their patterns" in clash.stderr) == (2, True)


def test_what_was_not_counted_stays_so_when_saved(run, chat, tmp_path):
    shown = run("count", chat("*MOT:\thello ."), "--out", tmp_path / "saved.csv").stdout
    assert "not counted: the corpus has no lemmas" in shown
    assert {entry.counts for entry in read_counts(tmp_path / "saved.csv").constructions} == {None}


def test_counts_from_a_spreadsheet(write):
    clean = write("clean.csv", HEADER + "what is,0,1200,30,10,385000000,12.5\n")
    saved = "\ufeffCOCA counts\r\n\r\nConstruction;A;B;C;D;Words;Cost bits\r\n"
    saved += "what is;0;1 200;30;10;385.000.000;12,5\r\n;;;;;;\r\n"
    assert read_counts(write("saved.csv", saved)) == read_counts(clean)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("is,0,-1,1,1,9,", "line 2: column b"),
        ("is,0,,1,1,9,", "line 2: column b is empty"),
        ("is,0,900,1,1,385,", "line 2.*not in millions"),
        ("is,0,1,1,1,9,0", "line 2.*cost_bits"),
        ("is,0,1,1,1,9,\nIS,0,1,1,1,9,", "line 3.*earlier row"),
        (",0,1,1,1,9,", "line 2.*construction is empty"),
        ("is,0,1,1,1,9,\nTotal,0,1,1,1,9,", "line 3.*a total"),
        ("is,0,1,1,1,9,\nSource: COCA", "line 3.*words is empty"),
        ("\x1b[32mis,0,1,1,1,9,", "line 2.*control character"),
        ("", "no rows"),
    ],
)
def test_bad_counts_name_the_line(rows, message, write):
    with pytest.raises(InputError, match=message):
        read_counts(write("bad.csv", HEADER + rows))


def test_with_no_corpus_it_says_whose_counts_it_uses(run):
    shown = " ".join(run("learnability", "--sensitivity").stdout.split())
    for phrase in "shipped counts", "CC BY-SA", "want to: no estimate (b = 0", "q pooled":
        assert phrase in shown
    assert "shipped counts" in run("learnability", "--json").stderr


def test_options_change_the_assumptions(run, write):
    counts = write("counts.csv", HEADER + "donate,0,10,2,0,1000,")
    options = "--words-per-year", 100, "--total-symbols", 4, "--smoothing", "1", "--q", "pooled"
    (donate,) = document(run("learnability", "--counts", counts, *options, "--json"))[
        "constructions"
    ]
    assert (donate["q"], donate["occurrences_per_year"]) == ("3/14", "1")
    assert donate["grammar_cost_exact"] == "14"


def test_files_keep_users_text_as_text(run, write, tmp_path):
    counts = write("counts.csv", HEADER + "=<b>$x^$,0,6,3,1,6000000,48\nrare,0,0,3,1,6000000,48")
    files = {"predictions": "p.csv", "csv": "all.csv", "html": "r.html", "plot": "f.png"}
    flags = [word for flag, name in files.items() for word in (f"--{flag}", tmp_path / name)]
    assert run("learnability", "--counts", counts, *flags).exit_code == 0
    header, first, second = csv.reader((tmp_path / "p.csv").read_text().splitlines())
    assert header[:4] == ["construction", "learnability", "entrenchment", "log_odds"]
    assert (first[:2], second[:4]) == (["'=<b>$x^$", "-2.0"], ["rare", "", "", ""])
    assert (
        next(csv.DictReader((tmp_path / "all.csv").read_text().splitlines()))["ideal_years"]
        == "4.0"
    )
    page = (tmp_path / "r.html").read_text()
    assert ("=&lt;b&gt;" in page, "<b>" in page, "data:image/svg" in page) == (True, False, True)
    assert (tmp_path / "f.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["count"], "give a CORPUS"),
        (["learnability", "--smoothing", "-1"], "smoothing"),
        (["learnability", "--total-symbols", "1"], "total_symbols"),
        (["learnability", "--speakers", "Mother"], "cannot be filtered"),
        (["learnability", "--template", "dative", "--verbs", "say"], "no construction 'say'"),
        (["count", ".", "--verbs", "say"], "go together"),
        (["count", ".", "--min-age", "two"], "not an age"),
        (["count", ".", "--construction", "donat"], "neither a file nor"),
    ],
)
def test_bad_options_exit_with_2(arguments, message, run):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.fixture
def every_output(run, write, tmp_path):
    """What each output says of one row of counts."""

    def outputs(row):
        given = "learnability", "--counts", write("counts.csv", HEADER + row)
        flags = "predictions", "csv", "html"
        saving = [word for flag in flags for word in (f"--{flag}", tmp_path / flag)]
        screen = " ".join(run(*given, *saving, "--plot", tmp_path / "f.svg").stdout.split())
        predictions, table, page = ((tmp_path / flag).read_text() for flag in flags)
        rows = [next(csv.DictReader(text.splitlines())) for text in (predictions, table)]
        (entry,) = document(run(*given, "--json"))["constructions"]
        return screen, page, (tmp_path / "f.svg").read_text(), entry, *rows

    return outputs


def test_with_no_b_every_output_gives_a_bound_and_none_an_estimate(every_output):
    screen, page, figure, entry, predictors, table = every_output("x,0,0,300,300,3000000,100")
    for text in screen, page:
        assert ("≥ 11.6" in text, "lower bound, with 95% confidence" in text) == (True, True)
    assert "95% bound" in figure
    assert (entry["lower_bound"]["years"], entry["lower_bound"]["confidence"]) == ("58/5", "19/20")
    assert (table["years_at_least"], table["bound_confidence"]) == ("11.6", "0.95")
    assert entry["ideal"] is entry["rank"] is entry["years_interval"] is None
    assert predictors["learnability"] == table["ideal_years"] == ""


def test_with_no_d_every_output_gives_an_upper_bound(every_output):
    screen, page, figure, entry, predictors, table = every_output("x,0,25,1,0,3000000,100")
    for text in screen, page:
        assert ("≤ 99.6" in text, "upper bound, with 95% confidence" in text) == (True, True)
    assert "95% bound" in figure
    assert (entry["upper_bound"]["years"], entry["lower_bound"]) == ("498/5", None)
    assert (table["years_at_most"], table["bound_confidence"]) == ("99.6", "0.95")
    assert entry["ideal"] is entry["rank"] is entry["years_interval"] is None
    assert predictors["learnability"] == table["years_at_least"] == ""


def test_with_no_restriction_every_output_gives_the_reason_and_no_value(every_output):
    screen, page, figure, entry, predictors, table = every_output("x,141,61,316,317,3000000,100")
    for text in screen, page, entry["reason"], predictors["reason"], table["reason"]:
        assert "no restriction" in text
    assert "no estimate" in figure
    assert entry["ideal"] is entry["ceiling"] is entry["rank"] is entry["learnability"] is None
    assert predictors["learnability"] == table["learnability"] == table["ideal_years"] == ""


def test_the_verbs_frequency_covers_every_frame_and_survives_saving(
    run, write, conllu_of, tmp_path
):
    uses = "It/PRON/2/nsubj fell=fall/VERB/0/root", "fall/VERB/0/root it/PRON/1/obj"
    others = "fallen=fall/VERB.VBN/2/amod trees/NOUN/0/root", "a/DET/2/det fall/NOUN/0/root"
    saved, out = tmp_path / "saved.csv", tmp_path / "p.csv"
    run("count", write("a.conllu", "".join(map(conllu_of, uses + others))), "--out", saved)

    def frequencies(*more):
        run("learnability", "--counts", saved, *more, "--words-per-year", 8, "--predictions", out)
        rows = csv.DictReader(out.read_text().splitlines())
        return {r["construction"]: float(r["verb_frequency"]) for r in rows if r["verb_frequency"]}

    assert frequencies() == frequencies("--counts", saved) == {"fall": pytest.approx(math.log2(3))}
    assert frequencies("--counts", write("old.csv", HEADER + "fall,0,1,1,1,9,")) == {}


def test_adding_counts_of_unknown_patterns_is_warned_of(run, corpus, write):
    typed = write("typed.csv", HEADER + "fall,0,1,1,1,9,")
    assert "do not record their patterns" in run("count", corpus, "--counts", typed).stderr
    assert run("count", "--counts", typed, "--counts", typed).stderr == ""


def test_the_page_marks_the_matched_words(run, write, gift, tmp_path):
    corpus = write("a.conllu", gift.replace("tea", "<i>"))
    run("learnability", corpus, "--construction", "donate", "--html", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert ("<mark>gave</mark>" in page, "&lt;i&gt;" in page, "<i>" in page) == (True, True, False)


def test_a_verb_that_never_occurs_is_named(run, write, gift):
    verbs = "--template", "dative", "--verbs", "give,gave,turn-out"
    assert "the lemma of: gave, turn-out." in run("count", write("a.conllu", gift), *verbs).stdout
