"""OpenFst's text form, against pynini where it is installed."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import random_models
from cpi import Grammar, Table
from cpi.files import export_model, load_model, model_from_openfst, model_to_openfst

models = st.builds(
    lambda kind, seed: getattr(random_models, f"random_{kind}")(seed),
    st.sampled_from(["table", "ngram", "automaton", "nondeterministic", "hmm"]),
    st.integers(0, 10**6),
)
capped = settings(max_examples=min(settings.default.max_examples, 200))


@pytest.fixture(scope="module")
def pynini():
    return pytest.importorskip("pynini")


@given(models)
@capped
def test_pynini_gives_the_models_probabilities_and_its_print_reads_back(
    pynini, tmp_path_factory, model
):
    import pywrapfst

    export_model(model, path := tmp_path_factory.getbasetemp() / "model.att")
    table = pywrapfst.SymbolTable.read_text(f"{path}.syms")
    compiler = pywrapfst.Compiler(arc_type="log64", isymbols=table, osymbols=table)
    compiler.write(path.read_text("utf-8"))
    fst = pynini.Fst.from_pywrapfst(compiler.compile()).arcsort()
    sentences = list(model.draws(3, seed=0))
    expected = model.probabilities(sentences)
    assert load_model(path).probabilities(sentences) == expected
    for sentence, chance in zip(sentences, expected, strict=True):
        paths = pynini.accep(" ".join(sentence), arc_type="log64", token_type=table) @ fst
        weight = pynini.shortestdistance(paths, delta=1e-12, reverse=True)[paths.start()]
        assert float(weight) == pytest.approx(-math.log(chance), rel=1e-5, abs=1e-5)
    for acceptor in False, True:
        path.write_text(fst.print(acceptor=acceptor), "utf-8")
        assert load_model(path, symbols=f"{path}.syms").probabilities(sentences) == expected


def test_an_acceptor_built_in_pynini_with_silent_arcs(pynini):
    def word(text, chance):
        return pynini.accep(text, weight=-math.log(chance))

    fst = pynini.closure(word("ab", 1 / 3)) + word("c", 2 / 3)
    assert "\t0\t0" in fst.print()
    model = model_from_openfst(fst.print(), symbols={str(ord(c)): c for c in "abc"})
    assert model.probability("a b a b c") == Fraction(2, 27)


@pytest.mark.parametrize(
    "text",
    [
        "0 0 a 1.09861\n0 0.405465",
        "\n7\t7\ta\ta\t1.09861231\r\n7\t0.405465096\r\n3\tInfinity\r\n",
        "2 1 <eps> 0.693147\n2 1 @0@ 0.693147\n1 2 a 1.09861\n1 0 b inf\n1 4.05465E-1",
        "0 1 <eps> <eps>\n1 1 <eps> <eps> 0.693147\n1 0 a a 1.79176\n1 1.09861",
    ],
)
def test_other_spellings_are_the_same_distribution(text):
    expected = [Fraction(2, 3), Fraction(2, 27)]
    assert model_from_openfst(text).probabilities(["ε", "a a"]) == expected


@pytest.mark.parametrize("entries", [{"0 1": "1/3", "0": "2/3"}, {"ε": 1}, {"1": 1}, {"->": 1}])
def test_awkward_tokens_come_back(tmp_path, entries):
    export_model(table := Table(entries=entries), tmp_path / "m.FST")
    assert load_model(tmp_path / "m.FST").probabilities(list(entries)) == table.probabilities(
        list(entries)
    )


def test_rounding_is_said_both_ways():
    chance = Fraction(10**15, 3 * 10**15 + 7777777)
    with pytest.warns(UserWarning, match="will read back rounded"):
        model_to_openfst(Table(entries={"a": chance, "b": 1 - chance}))
    with pytest.warns(UserWarning, match="chances are rounded to 6 digits"):
        model = model_from_openfst("0 0 a 1.2345\n0 0 b 0.98765\n0 1.0890")
    assert model.probability("ε") == pytest.approx(math.exp(-1.089), rel=1e-3)


def test_weights_that_sum_to_1_only_over_all_sentences_are_pushed():
    with pytest.warns(UserWarning, match="rounded to 6 digits"):
        model = model_from_openfst("0 1 a 0.5\n1 1 a 1.2345\n1 -0.156139")
    assert model.probability("a") == pytest.approx(math.exp(-0.5 + 0.156139), rel=1e-3)


def test_an_unweighted_acceptor_is_even_over_its_sentences_or_else_over_each_states_arcs():
    finite = model_from_openfst("0 1 a\n1 2 a\n1 2 b\n0\n2", normalise=True)
    assert finite.probabilities(["ε", "a a", "a b"]) == [Fraction(1, 3)] * 3
    assert model_from_openfst("0 0 a\n0 0 b\n0", normalise=True).probability("a") == Fraction(1, 9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it has no states"),
        ("0 1 a\n1 1 a\n1", "the total of e^-weight from some state is 0 or infinite; make"),
        ("0 0 a\n0 0 b\n0", "the total of e^-weight from some state is 0 or infinite; make"),
        ("0 1 a\n0 1 b\n1", "the total of e^-weight over all sentences is 2; make it 1, or"),
        ("0 1 a b\n1", "line 1: 'a b' is not one label and a weight; give an acceptor"),
        ("0 1 a b 0\n1", "line 1: 'a b 0' is not one label and a weight"),
        ("0 1 a\n1 nan", "line 2: 'nan' is not one label and a weight"),
        ("0 1 a\nq1", "line 2: it is no arc or final state"),
        ("0 1 a a 0\n1 2 a\n2", "line 2: it is no arc or final state"),
        ("0 1 a a 0 0", "line 1: it is no arc or final state"),
        ("0 1 a 1e99\n1", "line 1: the weight is beyond ±10,000"),
        ("0 1 a\n1 2 b", "line 2: state 2 has no arc and is not final; remove it"),
        ("0 1 a\n1 1 <eps>", "a cycle of silent arcs has no way out"),
        ("0 1 5\n1", "line 1: the symbol table lacks 5"),
    ],
)
def test_an_error_names_its_line_and_cause(refusal, text, message):
    assert refusal(model_from_openfst, text, symbols={"1": "a"}).startswith(message)


def test_what_openfst_cannot_hold_is_refused(refusal):
    nested = Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]")
    assert "no automaton is known for this grammar" in refusal(model_to_openfst, nested)
    for token in "New York", "<eps>":
        assert "cannot hold the token" in refusal(model_to_openfst, Table(entries={(token,): 1}))
