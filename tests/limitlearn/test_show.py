"""What `show` says of a model's information, likeliest sentences and parses."""

import json
from fractions import Fraction

import pytest

from cpi import Automaton, Geometric, Noisy, Program, Table
from cpi.files import save_model
from cpi.forms import Machine


@pytest.fixture
def show(run, tmp_path):
    def invoke(model, *options):
        if isinstance(model, str):
            (path := tmp_path / "model.pcfg").write_text(model)
        else:
            save_model(model, path := tmp_path / "model.json")
        return run("show", path, *options)

    return invoke


BALANCED = "S -> 'a' S 'b' [1/3] | [2/3]"


def test_exact_information(show):
    document = json.loads(show(BALANCED, "--json").stdout)
    ends = {"low": 1.37744375108, "high": 1.37744375109}
    assert document["entropy_bits"] == ends | {"exact": "-1 + 3/2*log2(3)", "reason": None}
    assert document["mean_length"] == "1"
    lines = "Entropy: 1.37744 bits (exactly -1 + 3/2*log2(3))\nMean length: 1 tokens\n"
    assert show(BALANCED).stdout.endswith(lines)


def test_infinite_lost_and_bounded_information(show):
    critical = json.loads(show("S -> 'a' S S [1/2] | 'b' [1/2]", "--json").stdout)
    assert (critical["mean_length"], critical["entropy_bits"]["exact"]) == ("infinity",) * 2
    assert "never ends adds nothing" in show("S -> 'a' S S [3/4] | 'b' [1/4]").stdout
    doubling = Program(text="n ~ geometric(2/3) from 0; 'a'^(2^n)")
    document = json.loads(show(doubling, "--json").stdout)
    assert (document["mean_length"], document["mean_length_bounds"]["high"]) == (None, None)
    noisy = Noisy(model=Table(entries={"a": 1}), strays="1/10", stray_tokens=["b"])
    assert "bits (the model has noise)" in show(noisy).stdout


def test_top_prints_only_the_sentences(show):
    assert show(BALANCED, "--top", 2).stdout == "ε\t2/3\na b\t2/9\n"
    listed = json.loads(show(BALANCED, "--top", 1, "--json").stdout)
    assert listed == {"top": [{"sentence": "ε", "probability": "2/3"}]}


def test_explain_prints_a_parse_or_a_path(show):
    printed = show(BALANCED, "--explain", "a b", "--explain", "b").stdout
    assert printed == "a b\t2/9\t(S a (S) b)\nb\t0\t–\n"
    loop = Automaton(states=[{"stop": "1/2", "arcs": [("a", 0, "1/2")]}])
    assert show(loop, "--explain", "a").stdout == "a\t1/4\t0 0\n"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--top", -1], "-1 is not in the range"),
        (["--top", 1, "--dot"], "only one of"),
        (["--explain", "1"], "model.json: the model has no context-free rules"),
    ],
)
def test_bad_requests_are_refused(show, options, complaint):
    result = show(Geometric(stop="1/2"), *options)
    assert (result.exit_code, complaint in result.stderr) == (2, True)


def test_a_very_long_formula_is_left_out(show):
    model = Table(entries={n: Fraction(n, 2000 * 2001 // 2) for n in range(1, 2001)})
    bits = json.loads(show(model, "--json").stdout)["entropy_bits"]
    assert (bits["exact"], bits["reason"]) == (None, "the formula is too long")
    assert 0 < bits["high"] - bits["low"] < 1e-9


def test_diff_gives_the_divergence(run, tmp_path):
    paths = tmp_path / "a.json", tmp_path / "b.json"
    for stop, path in zip(["1/3", "1/2"], paths, strict=True):
        save_model(Geometric(stop=stop), path)
    assert run("diff", *paths).stdout.endswith("b.json): 0.245112 bits (exactly 5 - 3*log2(3))\n")
    document = json.loads(run("diff", *paths, "--json").stdout)
    assert document["divergence_bits"]["exact"] == "5 - 3*log2(3)"


def test_a_graph_needs_only_the_form_of_an_automaton(run, monkeypatch):
    machine = Machine([(Fraction(1, 2), [("a", 0, Fraction(1, 2))])])

    class Unrelated(Geometric):
        @property
        def form(self):
            return machine

    monkeypatch.setattr(
        "limitlearn.report.text.mass.load_model", lambda *_, **__: Unrelated(stop="1/2")
    )
    assert run("show", "model.json", "--dot").stdout == machine.to_dot()
