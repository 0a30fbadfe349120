"""`prob --prefix` and `prob --by-token`."""

import pytest

from cpi import Grammar, Noisy, Table
from cpi.files import save_model


@pytest.fixture
def prob(run, tmp_path):
    def with_grammar(text, *options, stdin):
        (path := tmp_path / "model.pcfg").write_text(text)
        return run("prob", str(path), "-", *options, stdin=stdin)

    return with_grammar


LEFT = "S -> S 'b' [1/4] | 'a' [3/4]"


def test_prefixes(prob):
    assert prob(LEFT, "--prefix", stdin="a b\nε\nz\n").stdout == "a b\t1/4\nε\t1\nz\t0\n"


def test_the_table_has_every_token_and_the_end(prob):
    assert prob(LEFT, "--by-token", "--chars", stdin="ab\n\nzb\n").stdout.splitlines() == [
        "line\tposition\ttoken\tprobability\tsurprisal",
        "1\t1\ta\t1\t0.000000",
        "1\t2\tb\t1/4\t2.000000",
        "1\t3\t</s>\t3/4\t0.415037",
        "3\t1\tz\t0\tinf",
        "3\t2\tb\tNA\tNA",
        "3\t3\t</s>\tNA\tNA",
    ]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (LEFT, ["--prefix", "--by-token"], "cannot be used together"),
        ("S -> S S S [1/2] | 'a' [1/2]", ["--prefix"], "is not known as a fraction"),
    ],
)
def test_a_refusal_prints_no_result(prob, text, options, message):
    result = prob(text, *options, stdin="a")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_mass_that_is_too_hard_to_find_does_not_stop_the_scoring(prob, monkeypatch):
    monkeypatch.setattr("cpi.forms.grammar.fixed_point.MAX_CYCLE", 1)
    result = prob("S -> 'b' A A [3/4] | 'a' [1/4]\nA -> 'b' S [1]", stdin="a")
    assert result.stdout == "a\t1/4\n"
    assert "total mass is unknown" in result.stderr


def test_noise_gives_fractions_or_bounds(run, tmp_path):
    path = str(tmp_path / "model.json")
    save_model(Noisy(model=Table(entries={"a b": 1}), edits="1/10"), path)
    assert run("prob", path, "-", "--prefix", stdin="b\n").stdout == "b\t11/360\n"
    endless = Grammar.from_text("S -> 'a' S [1/2] | 'a' [1/2]")
    save_model(Noisy(model=endless, edits=1, edit_tokens="b"), path)
    # The chance is (3 ln 2 − 1) / 6.
    rows = run("prob", path, "-", "--by-token", stdin="b\n").stdout.splitlines()
    assert rows[1] == "1\t1\tb\t[0.179906, 0.179907]\t[2.47467, 2.47468]"
