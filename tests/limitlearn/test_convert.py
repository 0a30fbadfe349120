"""`convert`, and sentences that must survive the trip from `sample` to `prob`."""

import nltk
import pytest

THIRDS = "S -> 'a' S [1/3] | 'b' [2/3]"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.pcfg").write_text(THIRDS)


def test_a_model_goes_through_openfst_and_json_unchanged(run):
    for source, target in ("in.pcfg", "m.fst.txt"), ("m.fst.txt", "m.JSON"):
        result = run("convert", source, target)
        assert (result.exit_code, result.output) == (0, "")
        assert run("prob", target, "-", stdin="a b").stdout == "a b\t2/9\n"


def test_rounding_for_nltk_is_said_on_standard_error(run, tmp_path):
    result = run("convert", "in.pcfg", "out.pcfg")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.startswith("Warning: NLTK reads only decimals, so 2 of the weights")
    assert len(nltk.PCFG.fromstring((tmp_path / "out.pcfg").read_text()).productions()) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.pcfg"], "in.pcfg: cannot write it (it would replace an input)"),
        (["out.xml"], "out.xml: its ending names no format"),
        (["out.json", "--symbols", "in.pcfg"], "in.pcfg, line 1: it is no symbol and number"),
    ],
)
def test_a_refusal_writes_nothing(run, tmp_path, arguments, message):
    result = run("convert", "in.pcfg", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [THIRDS]


@pytest.mark.parametrize(
    ("body", "flags"),
    [("'New York' 'sleeps'", []), ("'ε'", []), ("'ab'", ["--chars"]), ("'a' ' '", ["--chars"])],
)
def test_sample_refuses_a_line_that_prob_would_misread(run, tmp_path, body, flags):
    (tmp_path / "in.pcfg").write_text(f"S -> {body} [1]", "utf-8")
    result = run("sample", "in.pcfg", "-n", 1, "--seed", 0, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "would not read back from a line of text" in result.stderr
