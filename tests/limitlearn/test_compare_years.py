"""Years and the symbol code in ``limitlearn compare``."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
GRAMMARS = EXAMPLES / "going-to/over-general.pcfg", EXAMPLES / "going-to/restricted.pcfg"
HEARD = EXAMPLES / "going-to/heard.tsv", "--counts"


def test_years_are_given_only_on_request_and_under_our_code_by_default(run):
    plain = json.loads(run("compare", *GRAMMARS, *HEARD, "--json").stdout)
    assert [list(change) for change in plain["changes"]] == [["draws", "winner", "loser"]]
    assert "years" not in run("compare", *GRAMMARS, *HEARD).stdout
    given = "compare", *GRAMMARS, *HEARD, "--words-per-year", 33
    timed = json.loads(run(*given, "--json").stdout)
    assert timed["changes"] == [plain["changes"][0] | {"years": "57/8"}]
    assert [repr(standing["model_bits"]) for standing in timed["ranking"]] == ["555", "541"]
    assert "from 57 draws (7.12 years) on" in run(*given).stdout


def test_every_change_has_its_own_years(run, tmp_path):
    for name, weight in ("x", "1/2"), ("y", "2/3"), ("z", "7/10"):
        text = f"S -> 'a' 'a' 'a' [{weight}] | 'b' [{1 - Fraction(weight)}]"
        (tmp_path / f"{name}.pcfg").write_text(text)
    (tmp_path / "heard.txt").write_text("a a a\t7\nb\t3\n")
    files = *sorted(tmp_path.glob("*.pcfg")), tmp_path / "heard.txt", "--counts"
    changes = json.loads(run("compare", *files, "--words-per-year", 6, "--json").stdout)["changes"]
    assert len({change["draws"] for change in changes}) == 3
    assert {Fraction(c["years"]) / c["draws"] for c in changes} == {Fraction(24, 10) / 6}


def test_years_too_many_for_a_float_are_still_printed(run, tmp_path):
    near = Fraction(1, 2) + Fraction(1, 10**400)
    for name, weight in ("x", Fraction(1, 2)), ("y", near):
        (tmp_path / f"{name}.pcfg").write_text(f"S -> 'a' [{weight}] | 'b' [{1 - weight}]")
    (tmp_path / "heard.txt").write_text("a\n")
    result = run("compare", *sorted(tmp_path.iterdir(), reverse=True), "--words-per-year", 1)
    assert "(over 1e+300 years)" in result.stdout


def test_the_symbol_code_takes_noise_and_is_plotted(run, tmp_path):
    slips = EXAMPLES / "going-to/slips.tsv", "--counts", "--noise"
    options = "--model-code", "symbols", "--total-symbols", 256, "--plot", tmp_path / "p.svg"
    noisy, plain = json.loads(run("compare", *GRAMMARS, *slips, *options, "--json").stdout)[
        "ranking"
    ]
    assert noisy["model_bits"] - plain["model_bits"] == pytest.approx(5 * 8 + 582 - 555)
    assert plain["model_bits_exact"] == "274 + 5*log2(25)"
    assert "crossover" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--words-per-year", 0], "--words-per-year"),
        (["--total-symbols", 200], "needs --model-code symbols"),
        (["--model-code", "symbols", "--total-symbols", 1], "--total-symbols"),
        (["--model-code", "symbols", EXAMPLES / "anbncn.json"], "anbncn.json: the symbol code"),
    ],
)
def test_bad_options_exit_with_2(more, message, run):
    result = run("compare", *more, *GRAMMARS, *HEARD)
    assert (result.exit_code, message in result.stderr) == (2, True)
