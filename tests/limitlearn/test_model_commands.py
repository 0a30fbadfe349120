"""The commands on models and samples keep their contract."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest

from cpi import Automaton, Sample, Table, compare, encode_model
from cpi.files import load_model, save_model
from mdl import Code, two_part_cost


@pytest.fixture
def write(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def balanced(write):
    return write("balanced.pcfg", "S -> 'a' S 'b' [2/3] | [1/3]")


def test_help_loads_nothing_heavy():
    script = (
        "import sys; from limitlearn.cli import cli; cli(['--help'], standalone_mode=False);"
        "print({'sympy', 'matplotlib', 'numpy', 'scipy', 'pydantic'} & set(sys.modules))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "identify" in output
    assert output.endswith("set()\n")


def test_codelength(run):
    result = run("codelength", "1", "0.25", f"1/{2**31 + 1}", "1e-5000")
    assert (result.exit_code, result.stdout) == (0, "0\n2\n32\n16610\n")


@pytest.mark.parametrize("value", ["0", "-1/2", "3/2", "1/0", "nan", "1e999999999", ""])
def test_codelength_refuses_what_is_no_probability(run, value):
    result = run("codelength", "1/2", value)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_prob(run, write, balanced):
    result = run("prob", balanced, write("s.txt", "ab\n\nε\nzz\nab\n"), "--chars")
    assert result.stdout == "ab\t2/9\nε\t1/3\nzz\t0\nab\t2/9\n"
    assert run("prob", balanced, "-", stdin="a  a b b\n").stdout == "a a b b\t4/27\n"


def test_prob_prints_fractions_of_any_size(run, write):
    model = write("g.pcfg", "S -> 'a' S [1e-100] | [0." + "9" * 100 + "]")
    fraction = run("prob", model, "-", "--chars", stdin="a" * 50).stdout.split()[1]
    assert fraction == "9" * 100 + "/1" + "0" * 5100


def test_weights_are_normalised_only_on_request(run, write):
    model = write("g.pcfg", "S -> 'a' [0.5] | 'b' [0.495]")
    refused = run("prob", model, "-", stdin="a")
    assert refused.exit_code == 2
    assert all(part in refused.stderr for part in ("g.pcfg, line 1", " S ", "199/200"))
    assert run("prob", model, "-", "--normalise", stdin="a").stdout == "a\t100/199\n"


def test_lost_mass_is_reported_and_never_sampled(run, write):
    model = write("g.pcfg", "S -> S S [3/5] | 'x' [2/5]")
    assert "mass 2/3" in run("prob", model, "-", stdin="x").stderr
    assert json.loads(run("show", model, "--json").stdout)["mass"] == "2/3"
    refused = run("sample", model, "-n", 1, "--seed", 0)
    assert (refused.exit_code, "mass 2/3" in refused.stderr) == (2, True)


def test_a_sample_is_identified_and_its_model_saved(run, write, balanced, tmp_path):
    drawn = run("sample", balanced, "-n", 3000, "--seed", 5, "--chars").stdout
    assert drawn == run("sample", balanced, "-n", 3000, "--seed", 5, "--chars").stdout
    assert len(drawn.splitlines()) == 3000
    out, plot = tmp_path / "m.json", tmp_path / "growth.svg"
    arguments = ["--chars", "--steps", 1200, "--out", out, "--plot", plot, "--json"]
    document = json.loads(run("identify", write("s.txt", drawn), *arguments).stdout)
    assert document["fit"] == "consistent"
    assert document["model"] == json.loads(out.read_text())
    assert document["model_bits"] == len(encode_model(load_model(out)))
    assert load_model(out).probability("a a b b") == Fraction(4, 27)
    assert "The guess as the sample grows" in plot.read_text()


def test_a_poor_fit_is_said_first(run, write):
    result = run("identify", write("s.txt", "the cat sat\nthe dog ran\n"), "--steps", 100)
    assert result.stdout.startswith("Fit: MEMORISED. Too little data")


def test_counts_read_as_words_draw_a_warning(run, write):
    result = run("identify", write("s.txt", "a\t57\nb\t29\n"), "--steps", 10)
    assert "--counts" in result.stderr


def test_a_bad_output_is_refused_before_the_search(run, write, tmp_path):
    sample = write("s.txt", "a\n")
    for option, path in ("--out", sample), ("--out", tmp_path / "no" / "m"), ("--plot", "p.doc"):
        result = run("identify", sample, option, path)
        assert (result.exit_code, result.stdout) == (2, "")
    assert sample.read_text() == "a\n"


def test_show_draws_only_machines(run, balanced, tmp_path):
    save_model(Automaton(states=[{"stop": "1/2", "arcs": [("a", 0, "1/2")]}]), tmp_path / "a.json")
    assert '0 -> 0 [label="a  1/2"]' in run("show", tmp_path / "a.json", "--dot").stdout
    assert run("show", balanced, "--dot").exit_code == 2


def test_compare_ranks_and_names_the_change(run, write):
    fair = write("fair.pcfg", "S -> 'a' [1/2] | 'b' [1/2]")
    bent = write("bent.pcfg", "S -> 'a' [1/3] | 'b' [2/3]")
    narrow, sample = write("narrow.pcfg", "S -> 'a' [1]"), write("s.txt", "a\t1000\nb\t2000\n")
    document = json.loads(run("compare", narrow, fair, bent, sample, "--counts", "--json").stdout)
    assert [entry["model"] for entry in document["ranking"]] == list(map(str, [bent, fair, narrow]))
    assert document["ranking"][2]["total_bits"] is None
    assert document["changes"] == [{"draws": 49, "winner": str(bent), "loser": str(fair)}]
    assert "from 49 draws on" in run("compare", fair, bent, sample, "--counts").stdout


@pytest.mark.parametrize("code", [Code.IDEAL, Code.CEILING])
@pytest.mark.parametrize("step", [1, -1])
def test_a_change_of_rank_is_at_the_exact_draw(code, step):
    models = [
        Table(entries={"a": "1/2", "b": "1/4", "c": "1/4"}),
        Table(entries={"a": "1/4", "b": "3/4"}),
    ][::step]

    def leader(draws):
        costs = [
            two_part_cost(len(encode_model(m)), [(m.probability("a"), draws)], code) for m in models
        ]
        return costs.index(min(costs))

    ((draws, winner, loser),) = compare(models, Sample({"a": 7}), code).changes
    assert (leader(draws - 1), leader(draws)) == (loser, winner)
