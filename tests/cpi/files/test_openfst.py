"""OpenFst's text form, against pynini where it is installed."""

import math
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from cpi import Automaton, Grammar, HiddenMarkov, NGram, Table
from cpi.files import export_model, load_model, model_from_openfst, model_to_openfst
from mdl import InputError
from spec import strategies

CASES = Path(__file__).parent / "openfst"
models = strategies.models(
    Table, NGram, Automaton, HiddenMarkov, tokens="a b 0", proper=True, extreme_weights=False
)


@pytest.fixture(scope="module")
def pynini():
    return pytest.importorskip("pynini")


@given(models)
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
        ("0 1 a\n1 1 a\n1", "the total of e^-weight from some state is infinite; make"),
        ("0 0 a\n0 0 b\n0", "the total of e^-weight from some state is infinite; make"),
        ("0 1 a\n0 1 b\n1", "the total of e^-weight over all sentences is 2; make it 1, or"),
        ("0 1 a b\n1", "line 1: 'a b' is not one label and a weight; give an acceptor"),
        ("0 1 a b 0\n1", "line 1: 'a b 0' is not one label and a weight"),
        ("0 1 a\n1 nan", "line 2: 'nan' is not one label and a weight"),
        ("0 1 a\nq1", "line 2: it is no arc or final state"),
        ("0 1 a a 0\n1 2 a\n2", "line 2: it is no arc or final state"),
        ("0 1 a a 0 0", "line 1: it is no arc or final state"),
        ("0 1 a 1e99\n1", "line 1: the weight is beyond ±10,000"),
        ("0 1 a\n1 2 b", "no path leads to a final state"),
        ("0 1 a\n1\n1 inf", "no path leads to a final state"),
        ("0 1 #0 <eps> 0\n1", "line 1: the label '#0' marks a back-off arc"),
        ("0 1 <phi>\n1", "line 1: the label '<phi>' marks a back-off arc"),
        ("0 1 @_IDENTITY_SYMBOL_@\n1", "line 1: the label '@_IDENTITY_SYMBOL_@' stands for any"),
        ("0 1 @P.CASE.NOM@\n1", "line 1: the label '@P.CASE.NOM@' is a flag diacritic"),
        ("0 1 eps\n1", "line 1: the label eps could be silent or a token"),
        ("0\t1\t \t \t0.0\n1", "line 1: the label between the tabs is empty or a space"),
        ("0\t1\ta\n1\t2\t\n2", "line 2: the label between the tabs is empty"),
        ("0 1 1 2\n1", "line 1: '1 2' is not one label and a weight; give an acceptor"),
        ("0 1 5\n1", "line 1: the symbol table lacks 5"),
    ],
)
def test_an_error_names_its_line_and_cause(refusal, text, message):
    assert refusal(model_from_openfst, text, symbols={"1": "a"}).startswith(message)


def test_what_openfst_cannot_hold_is_refused(refusal):
    nested = Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]")
    assert "no automaton is known for this grammar" in refusal(model_to_openfst, nested)
    for token in "New York", "<eps>", "#0", "ε", "@_SPACE_@":
        assert "cannot hold the token" in refusal(model_to_openfst, Table(entries={(token,): 1}))


@pytest.mark.parametrize(
    ("name", "sentence", "chance"),
    [
        ("bits", "0 1", "1/32"),
        ("hfst-epsilon", "b", "1/2"),
        ("empty-label", "b", "1/2"),
        ("final-twice", "a b", "1/4"),
        ("no-break-space", ["10\u00a0000"], "1"),
        ("dead-state", "a", "1/2"),
        ("dead-state", "b", "0"),
    ],
)
def test_files_as_other_programs_write_them(name, sentence, chance):
    assert load_model(CASES / f"{name}.att").probability(sentence) == Fraction(chance)


def test_a_label_0_needs_a_table(refusal, tmp_path):
    path = shutil.copy(CASES / "bits.att", tmp_path)
    assert "line 1: the label 0 could be silent or a token" in refusal(load_model, path)
    assert load_model(path, symbols=CASES / "bits.att.syms").probability("0 1") == Fraction(1, 32)
    (tmp_path / "bits.syms").write_text("<eps> 0\nx 1\n")
    assert load_model(path).probability("x") == Fraction(2, 9)
    (tmp_path / "bits.syms").write_text("<eps> 0\nx 1\ny 1\n")
    assert "bits.syms, line 3: two symbols have the number 1" in refusal(load_model, path)


def test_a_start_on_which_programs_disagree_is_refused(refusal):
    assert "line 1: OpenFst would start in state 2" in refusal(
        load_model, CASES / "start-not-first.att"
    )


@pytest.mark.parametrize(
    ("label", "symbols", "tokens"),
    [
        ("ε", None, []),
        ("<EPS>", None, []),
        ("-", {"0": "-"}, []),
        ("eps", {"0": "<eps>", "1": "eps"}, ["eps"]),
        ("@_SPACE_@", None, [" "]),
        ("1", {"1": "New@_SPACE_@York"}, ["New York"]),
    ],
)
def test_special_labels(label, symbols, tokens):
    assert model_from_openfst(f"0 1 {label} {label}\n1", symbols=symbols).probability(tokens) == 1


def test_paths_that_never_end_lose_their_mass_unless_it_is_rescaled():
    text = "0 1 a 0.693147\n0 2 <eps> 0.693147\n2 2 <eps>\n1"
    assert model_from_openfst(text).mass() == Fraction(1, 2)
    assert model_from_openfst(text, normalise=True).probability("a") == 1
    assert model_from_openfst("0 1 a\n0 2 b\n1").probability("a") == 1


@st.composite
def untidy_texts(draw):
    """Lines in any order, with silent arcs, dead states and final states that are listed twice."""
    states, lines = range(draw(st.integers(1, 4))), []
    for state in states:
        labels = draw(st.lists(st.sampled_from(["a", "b", "<eps>"]), max_size=3))
        final = draw(st.booleans())
        weight = f"{math.log(max(1, len(labels) + final)):.9g}"
        lines += [f"{state} {draw(st.sampled_from(states))} {t} {t} {weight}" for t in labels]
        lines += [f"{state}\t{weight}"] * (final + draw(st.booleans()) if final else 0)
    return "\n".join(draw(st.permutations(lines))) + "\n"


@given(untidy_texts())
@settings(suppress_health_check=list(HealthCheck))
def test_untidy_text_means_what_it_does_to_fstcompile(pynini, text):
    import pywrapfst

    try:
        model = model_from_openfst(text)
    except InputError as error:
        assume(not error.cause.startswith(("it has no states", "no path", "OpenFst would start")))
        raise
    table = pywrapfst.SymbolTable()
    for symbol in "<eps>", "a", "b":
        table.add_symbol(symbol)
    compiler = pywrapfst.Compiler(arc_type="log64", isymbols=table, osymbols=table)
    compiler.write(text)
    fst = pynini.Fst.from_pywrapfst(compiler.compile()).arcsort()
    for sentence in "", "a", "b", "a b", "b b a":
        paths, expected = pynini.accep(sentence, arc_type="log64", token_type=table) @ fst, 0
        if paths.num_states():
            weight = pynini.shortestdistance(paths, delta=1e-12, reverse=True)[paths.start()]
            expected = math.exp(-float(weight))
        assert model.probability(sentence) == pytest.approx(expected, rel=1e-4)


def test_weights_printed_to_six_places_come_back():
    assert model_from_openfst("0 0 a a 0.010050\n0 4.605170").probability("ε") == Fraction(1, 100)


def test_what_would_not_read_back_is_not_written(refusal):
    tiny = Fraction(1, 10**6000)
    assert "over 10,000" in refusal(model_to_openfst, Table(entries={"a": tiny, "b": 1 - tiny}))
    assert "no sentence" in refusal(model_to_openfst, Grammar.from_text("S -> 'a' S [1]"))


def test_kaldis_disambiguation_symbols_are_no_tokens(refusal):
    table = {"1": "#0", "2": "#1"}
    assert "disambiguation" in refusal(model_from_openfst, "0 1 #1\n1", symbols=table)
