"""What `identify` and `compare` say of dependent sentences."""

import json

import pytest

from cpi import Geometric, MarkovChain, Table
from cpi.files import save_model

STICKY = MarkovChain(rows={"a": {"a": "99/100", "b": "1/100"}, "b": {"a": "1/100", "b": "99/100"}})
FAIR = Table(entries={"a": "1/2", "b": "1/2"})
DIALOGUE = "how are you\nfine\n" * 100
QUICK = "--family", "table", "--steps", 20


def lines(sentences):
    return "".join(" ".join(sentence) + "\n" for sentence in sentences)


@pytest.mark.parametrize(
    ("text", "options", "verdict"),
    [
        (DIALOGUE, [], "rejected"),
        (DIALOGUE.replace("\n", " \r\n\r\n"), [], "rejected"),
        (lines(FAIR.draws(200, seed=0)), [], "consistent"),
        ("a\t100\nb\t100\n", ["--counts"], None),
    ],
)
def test_the_verdict_is_reported_and_a_rejection_comes_first(run, tmp_path, text, options, verdict):
    save_model(FAIR, path := tmp_path / "fair.json")
    for command in ["identify", "-", *QUICK, *options], ["compare", path, "-", *options]:
        assert json.loads(run(*command, "--json", stdin=text).stdout)["independence"] == verdict
        report = run(*command, stdin=text).stdout
        assert report.startswith("Independence: REJECTED.") == (verdict == "rejected")


def test_a_true_distribution_that_is_rejected_has_the_cause_named(run, tmp_path):
    save_model(FAIR, path := tmp_path / "fair.json")
    report = run("compare", path, "-", stdin=lines(STICKY.draws(5000, seed=0))).stdout
    notice, table = report.split("\n\n")[:2]
    assert "rejected" in table
    assert all(words in notice for words in ("test of fit", "sample size", "--order 1", "sorted"))


def test_a_pasted_sample_is_blamed_before_the_true_model(run):
    text = lines(Geometric(stop="1/50").draws(500, seed=0)) * 6
    report = run("identify", "-", "--family", "geometric", "--steps", 20, stdin=text).stdout
    assert report.startswith("Independence: REJECTED.")
    assert "the draws are not independent, so the true model might fail it too" in report


def test_order_1_gives_the_transitions(run):
    document = json.loads(run("identify", "-", "--order", 1, "--json", stdin=DIALOGUE).stdout)
    assert document["transitions"] == [
        {"after": "fine", "next": "how are you", "probability": "1"},
        {"after": "how are you", "next": "fine", "probability": "1"},
    ]
    assert [document[key] for key in ("order", "fit", "independence")] == [
        1,
        "consistent",
        "rejected",
    ]
    report = run("identify", "-", "--order", 1, stdin=DIALOGUE + "bye\n").stdout
    assert "'how are you' -> 'fine' [1]" in report
    assert "what follows 'bye' is unknown" in report
    assert report.splitlines()[0].endswith("99% of the sample was tested.")
    assert document["tested"] == "1"


def test_sentences_are_spelled_as_they_were_read(run):
    result = run("identify", "-", "--order", 1, "--chars", "--json", stdin="ab\nε\n" * 50)
    moves = json.loads(result.stdout)["transitions"]
    assert [(move["after"], move["next"]) for move in moves] == [("ε", "ab"), ("ab", "ε")]


def test_order_1_says_when_order_0_is_cheaper(run):
    report = run("identify", "-", "--order", 1, stdin=lines(FAIR.draws(500, seed=0))).stdout
    assert "independent draws (order 0). After any sentence:\n  1/2  a\n  1/2  b" in report


@pytest.mark.parametrize(
    "option",
    [
        "--counts",
        "--out m.json",
        "--plot p.png",
        "--family table",
        "--skeleton g.pcfg",
        "--order 2",
    ],
)
def test_what_does_not_go_with_a_chain_is_refused_before_reading(
    run, tmp_path, monkeypatch, option
):
    monkeypatch.chdir(tmp_path)
    result = run("identify", "missing.txt", "--order", 1, *option.split())
    assert result.exit_code == 2
    assert option.split()[0] in result.stderr.splitlines()[-1]
