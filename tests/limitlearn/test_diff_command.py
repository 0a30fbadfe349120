"""`limitlearn diff` keeps its contract."""

import json

import pytest

from cpi.coding import as_model
from cpi.files import save_model

NESTED = "S -> 'a' S 'b' [1/2] | [1/2]"


@pytest.fixture
def diff(run, tmp_path, monkeypatch):
    def compare(first, second, *options):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "a.pcfg").write_text(first)
        (tmp_path / "b.pcfg").write_text(second)
        return run("diff", "a.pcfg", "b.pcfg", *options)

    return compare


def test_the_same(diff):
    result = diff(NESTED, "T -> [1/2] | 'a' T 'b' [1/2]", "--json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["verdict"], document["witness"]) == (0, "same", None)
    assert diff(NESTED, NESTED).stdout.startswith("same\n")


def test_a_difference_exits_with_1(diff):
    models = "S -> 'a' 'b' [1/3] | 'c' [2/3]", "S -> 'a' 'b' [1/6] | 'c' [2/3] | 'd' 'd' 'd' [1/6]"
    result = diff(*models, "--json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["verdict"], document["length"]) == (1, "different", 2)
    assert document["witness"] == {
        "sentence": "a b",
        "first": "1/3",
        "second": "1/6",
        "shortest": True,
    }
    assert "A shortest witness: a b\n  a.pcfg: 1/3\n  b.pcfg: 1/6\n" in diff(*models).stdout


def test_agreement_comes_with_its_length_and_its_chance_of_error(diff):
    unrolled = "S -> 'a' 'a' S 'b' 'b' [1/4] | 'a' 'b' [1/4] | [1/2]"
    result = diff(NESTED, unrolled, "--length", 30)
    assert result.exit_code == 0
    assert "up to length 30, with a chance of error below 9.1e-13.\n" in result.stdout
    document = json.loads(diff(NESTED, unrolled, "--length", 30, "--json").stdout)
    assert (document["verdict"], document["length"]) == ("same-up-to", 30)


def test_a_large_automaton_with_a_trap_is_warned_of(run, tmp_path):
    states = [{"stop": "1/2", "arcs": [["a", n + 1, "1/2"]]} for n in range(600)]
    model = {"family": "automaton", "states": [*states, {"arcs": [["a", 600, "1"]]}]}
    mixture = {"family": "mixture", "components": [["1", model]]}
    for name, fields in ("a.json", model), ("b.json", mixture):
        save_model(as_model(fields), tmp_path / name)
    result = run("diff", tmp_path / "a.json", tmp_path / "b.json")
    assert result.stdout.startswith("same\n")
    assert result.stderr.count("has total mass below 1;") == 2


def test_a_divergence_above_0_settles_what_no_witness_in_reach_does(run, tmp_path):
    doubling = "".join(f"N{i} -> N{i + 1} N{i + 1} [1]\n" for i in range(60))
    (one := tmp_path / "one.pcfg").write_text(doubling + "N60 -> 'a' [1]")
    (other := tmp_path / "other.pcfg").write_text(doubling + "N60 -> 'a' [1/3] | 'b' [2/3]")
    result = run("diff", str(one), str(other), "--length", "4")
    assert (result.exit_code, result.stdout.splitlines()[:2]) == (
        1,
        ["different", "No witness is within reach, but their divergence is not 0."],
    )
