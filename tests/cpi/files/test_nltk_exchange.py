"""Grammars go to NLTK and come from it."""

import warnings
from fractions import Fraction
from pathlib import Path

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import Geometric, Grammar, Mixture, Table
from cpi.families.grammar.rules import named
from cpi.files import load_model, model_to_nltk

TAGS = [",", ".", ":", "''", "``", "#", "$", "PRP$", "-LRB-", "S|<NN-V>", "NP+NN", "A->B", "NP^<S>"]


def printed_by_nltk(tree):
    return str(nltk.induce_pcfg(nltk.Nonterminal(tree.label()), tree.productions()))


@pytest.mark.parametrize("binary", [False, True])
def test_a_treebanks_symbols_are_read_and_go_back_renamed(binary):
    words = ["1\\/2", "it's", "''", "#", "|", "[1]", "->", "a'\"b", "é\t", "\\", "x", "y", "z"]
    tree = nltk.Tree("-TOP-", [nltk.Tree(t, [w]) for t, w in zip(TAGS, words, strict=True)])
    if binary:
        tree.chomsky_normal_form()
    grammar = Grammar.from_text(text := printed_by_nltk(tree))
    assert grammar.probability(words) == 1
    assert str(Grammar.from_text(str(grammar))) == str(grammar)
    with pytest.warns(UserWarning, match="renamed, such as -TOP- to _TOP-"):
        written = model_to_nltk(Grammar.from_text(text.replace("""a\\'"b""", "ab")))
    words[7] = "ab"
    assert next(nltk.ViterbiParser(nltk.PCFG.fromstring(written)).parse(words)).prob() == 1


@given(st.text(min_size=1))
def test_any_token_that_nltk_prints_is_read(token):
    assert Grammar.from_text(printed_by_nltk(nltk.Tree("S", [token]))).probability([token]) == 1


def test_files_that_nltk_printed(refusal):
    folder = Path(__file__).parent / "nltk"
    assert load_model(folder / "nltk-cnf.pcfg").probability("a cat naps") == 1
    assert load_model(folder / "nltk-backslash.pcfg").probability(r"1\/2 cup") == 1
    assert "--normalise" in refusal(load_model, thirds := folder / "nltk-thirds.pcfg")
    assert load_model(thirds, normalise=True).probability("owls nap") == Fraction(1, 3)


def test_without_nltks_heading_a_backslash_is_itself():
    assert Grammar.from_text(r"S -> 'a\\b' , [1]" + "\n, -> 'c' [1]").probability(r"a\\b c") == 1


def test_a_rule_in_a_comment_stays_a_comment():
    text = "#S -> 'b' [1]\n##S -> 'b' [1]\n# -> a note\nS -> 'a' [1] # too"
    assert str(Grammar.from_text(text)) == "S -> 'a' [1]"


@pytest.mark.parametrize("name", ["a b", "|", "->", "'a'", '"a"', "[1]", "#S", "\\"])
def test_a_name_that_the_text_could_not_hold_is_refused(name):
    with pytest.raises(ValueError, match="cannot name a nonterminal; leave out its spaces, quotes"):
        Grammar(rules=[{"left": name, "right": [], "weight": 1}])


@given(st.lists(st.integers(1, 10**30), min_size=1, max_size=5))
def test_weights_load_in_nltk_and_here_and_any_rounding_is_said(counts):
    weights = [Fraction(count, sum(counts)) for count in counts]
    grammar = Grammar(rules=named([{("a",) * n: p for n, p in enumerate(weights)}]))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        text = model_to_nltk(grammar)
    loaded = [rule.prob() for rule in nltk.PCFG.fromstring(text).productions()]
    assert loaded == pytest.approx(weights, rel=1e-14, abs=0)
    assert bool(said) == (Grammar.from_text(text) != grammar)


def test_a_new_name_is_not_one_in_use():
    with pytest.warns(UserWarning, match="such as , to __"):
        text = model_to_nltk(Grammar.from_text("_ -> , . [1]\n, -> 'a' [1]\n. -> 'b' [1]"))
    assert Grammar.from_text(text).probability("a b") == 1


def test_other_families_become_grammars():
    parts = [("1/4", Table(entries={"a b": 1})), ("3/4", Table(entries={"ε": "1/2", "c": "1/2"}))]
    (parse,) = nltk.ViterbiParser(
        nltk.PCFG.fromstring(model_to_nltk(Mixture(components=parts)))
    ).parse(["c"])
    assert parse.prob() == 3 / 8


def test_what_nltk_cannot_hold_is_refused(refusal):
    assert "no grammar is known" in refusal(model_to_nltk, Geometric(stop="1/2"))
    for token in "'\"", "a\nb":
        assert "NLTK cannot read the token" in refusal(model_to_nltk, Table(entries={(token,): 1}))


def test_thirds_as_python_prints_them():
    grammar = load_model(Path(__file__).parent / "nltk" / "printed-thirds.pcfg")
    assert grammar.probabilities(["a", "b"]) == [Fraction(1, 3), Fraction(2, 3)]
