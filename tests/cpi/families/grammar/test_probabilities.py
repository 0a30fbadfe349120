"""Exact probabilities: known values, the reference and NLTK."""

from fractions import Fraction
from itertools import product
from math import comb
from types import SimpleNamespace

import pytest
from flint import nmod
from hypothesis import given
from hypothesis import strategies as st

from cpi import Grammar, decode_model, encode_model
from cpi.files import model_from_json, model_to_json
from cpi.forms.grammar import inside, trie
from cpi.forms.graphs import components
from mdl.errors import TooLarge
from spec.strategies import grammars

TREES = Grammar.from_text("S -> S S [2/5] | 'a' [3/5]")
SHORT = [s for n in range(4) for s in product("ab", repeat=n)]


@pytest.mark.parametrize(
    ("text", "sentence", "expected"),
    [
        ("S -> 'a' [1/3] | 'b' [1/3] | 'c' [1/3]", "a", "1/3"),
        ("S -> 'x' S [1/2] | [1/2]", "x", "1/4"),
        ("S -> 'x' S [1/2] | [1/2]", "ε", "1/2"),
        ("S -> A [1/2] | 'x' [1/2]\nA -> S [1]", "x", "1"),
        ("S -> S 'x' [1/3] | 'y' [2/3]", "y x x", "2/27"),
        ("S -> 'x' [1]", "unknown", "0"),
        ("S -> A [1/2] | 'x' [1/2]\nA -> A [1]", "x", "1/2"),
        ("S -> S [1]", "ε", "0"),
        ("S -> S S [1/2] | [1/2]", "ε", "1"),
        ("S -> S S [1/2] | 'x' [1/8] | [3/8]", "ε", "1/2"),
        ("S -> S S [1/2] | 'x' [1/8] | [3/8]", "x", "1/4"),
        ("S -> A 'x' A A A A [1]\nA -> 'a' [1/3] | [2/3]", "x a", "64/243"),
        ("S -> A A A A 'x' [1]\nA -> 'a' [1/3] | [2/3]", "x", "16/81"),
        ("S -> A [1/3] | B [1/3] | 'x' [1/3]\nA -> 'x' [1]\nB -> S [1/2] | A [1/2]", "x", "1"),
        ("S -> A 'x' [1/2] | 'x' A [1/2]\nA -> [1]", "x", "1"),
        ("S -> A 'x' A A A A [1]\nA -> 'a' [1/3] | [2/3]", "a", "0"),
        ("S -> 'a' S 'b' [1/2] | 'c' [1/2]", "a c", "0"),
        ("S -> A B [1]\nA -> 'a' [1]\nB -> 'b' [1]", "b a", "0"),
        ("S -> " + "A " * 40 + "[1]\nA -> 'a' [1/2] | [1/2]", "a a a", f"{comb(40, 3)}/{2**40}"),
    ],
)
def test_known_probabilities(text, sentence, expected):
    assert Grammar.from_text(text).probability(sentence) == Fraction(expected)


@pytest.mark.parametrize("n", [1, 2, 7, 40, 100])
def test_ambiguity_sums_every_tree(n):
    catalan = comb(2 * n - 2, n - 1) // n
    assert TREES.probability(["a"] * n) == catalan * Fraction(2, 5) ** (n - 1) * Fraction(3, 5) ** n


def work_of(trie, sentence):
    return inside.chart(trie, sentence, "")[-1].work


def test_an_irrational_probability_is_refused_with_that_reason(refusal):
    assert refusal(Grammar.from_text, "T -> S [1]\nS -> S S [1/4] | 'x' [1/2] | [1/4]") == (
        "line 2: the chance that S derives the empty sentence is irrational, "
        "so the probabilities are not exact fractions; "
        "change the weights, or rewrite the grammar without empty rules"
    )


def test_many_emissions_do_not_underflow():
    coins = Grammar.from_text("S -> " + "C " * 1100 + "[1]\nC -> '0' [1/2] | '1' [1/2]")
    assert coins.probability(list("01" * 550)) == Fraction(1, 2**1100)


@pytest.mark.parametrize("rule", ["'a' S 'b'", "'a' 'b' S", "S 'a' 'b'"])
def test_simple_grammars_take_long_sentences(rule):
    n = 5000
    sentence = "a" * n + "b" * n if rule == "'a' S 'b'" else "ab" * n
    grammar = Grammar.from_text(f"S -> {rule} [2/3] | [1/3]")
    assert grammar.probability(list(sentence)) == Fraction(2, 3) ** n / 3


@pytest.mark.parametrize(("length", "limit"), [(700, "operations"), (100_001, "tokens")])
def test_a_sentence_past_a_limit_is_refused(length, limit):
    with pytest.raises(TooLarge, match=f"over [0-9,]+ {limit}"):
        TREES.probability(["a"] * length)


def test_work_is_foreseen_to_grow_as_it_has_so_far(monkeypatch, refusal):
    """A sentence is let through at the work that it needs, and refused at two thirds of it."""
    linear = Grammar.from_text("S -> S 'a' [1/2] | 'a' [1/2]")
    square = Grammar.from_text("S -> 'a' S 'a' [1/2] | 'a' 'a' [1/2]")
    for grammar, length in (linear, 200), (square, 60), (TREES, 60):
        sentence = ("a",) * length
        work = work_of(grammar.form.trie, sentence)
        with monkeypatch.context() as patch:
            patch.setattr(inside, "TRIAL_SHARE", 2)
            patch.setattr(inside, "MAX_WORK", work * 5 // 4)
            assert grammar.probability(sentence) > 0
            patch.setattr(inside, "MAX_WORK", work * 2 // 3)
            assert refusal(grammar.probability, sentence) == (
                f"a sentence of {length} tokens would take this grammar over {work * 2 // 3:,} "
                "operations; use a shorter sentence or a less ambiguous grammar"
            )


@pytest.mark.parametrize(("half", "power"), [(60, 1), (40, 1), (39, 2), (20, 2), (19, 3)])
def test_the_power_of_the_growth_comes_from_the_last_doubling(half, power):
    columns = [SimpleNamespace(work=work) for work in (0, 1, 2, half, 100, 110, 120)]
    assert inside.foreseen(columns, 6, 60) == 120 * 10**power


def test_long_numbers_count_as_more_work(monkeypatch):
    """Each of the three columns after the first adds 150 bits to the scale."""
    tiny = Fraction(1, 2**150)
    rules = Grammar.from_text(f"S -> S 'a' [{tiny}] | 'a' [{1 - tiny}]").form.trie
    plain = [column.work for column in inside.chart(rules, ("a",) * 3, "")]
    assert plain == [0, 17, 34, 51]
    monkeypatch.setattr(inside, "_CHEAP_BITS", 301)
    assert work_of(rules, ("a",) * 3) == 17 * (1 + 2 + 2)


def test_only_items_that_fit_the_next_token_are_built():
    """Each `a` costs one item, 8. Only at the end are 5 rules finished, and 5 parents made."""
    rules = Grammar.from_text("S -> 'a' S [1/2] | 'a' [1/2]").form.trie
    assert work_of(rules, ("a",) * 5) == 5 * 8 + 9 * 8 + 5 + 4


def test_rules_that_nothing_predicts_cost_no_work():
    plain = Grammar.from_text("S -> 'a' 'b' 'c' [1]")
    padded = Grammar.from_text(
        "S -> 'a' 'b' 'c' [1/2] | 'z' T 'c' [1/2]\n"
        "T -> 'a' 'b' [1/3] | 'a' 'b' 'd' [1/3] | 'b' 'c' [1/3]"
    )
    for sentence in ("a", "b", "c"), ("a", "b", "d"), ("b", "c"):
        assert work_of(padded.form.trie, sentence) == work_of(plain.form.trie, sentence)


def test_an_empty_batch():
    assert TREES.probabilities([]) == []


def test_sentences_that_begin_alike_share_their_columns(monkeypatch):
    tokens, next_column = [], inside.next_column

    def counted(trie, columns, token, values):
        tokens.append(token or "$")
        return next_column(trie, columns, token, values)

    monkeypatch.setattr(inside, "next_column", counted)
    grammar = Grammar.from_text("S -> S S [1/3] | 'a' [1/3] | 'b' [1/3]")
    grammar.probabilities(["a b b", "b", "a b a", "a b b", "a z"])
    assert "".join(tokens) == "aba$" + "b$" + "b$"


def test_a_sparse_chart_gives_the_same_answer(monkeypatch):
    monkeypatch.setattr(inside, "_LONGEST_LIST", 0)
    monkeypatch.setattr(inside, "MAX_TOKENS", 3)
    assert TREES.probability("a a a") == Fraction(216, 3125)


def test_a_probability_has_a_limit_on_its_size(monkeypatch, refusal):
    """Each of the three branchings takes 2 bits, and each of the four tokens 1."""
    text = "S -> A A [1/3] | A A A [2/3]\nA -> 'a' [1/2] | 'b' [1/2]"
    monkeypatch.setattr("cpi.distribution.MAX_PROBABILITY_BITS", 10)
    assert Grammar.from_text(text).probabilities(["a b a", "a b a b"]) == [Fraction(1, 12), 0]
    monkeypatch.setattr("cpi.distribution.MAX_PROBABILITY_BITS", 9)
    assert "over 9 bits" in refusal(Grammar.from_text(text).probability, "a b a b")


def test_unary_rules_multiply_out_up_to_a_limit(monkeypatch, refusal):
    """Both members of the cycle get both its ways out, and S gets A's two."""
    text = "S -> A [1]\nA -> B [1/2] | 'a' [1/2]\nB -> A [1/2] | 'b' [1/2]"
    monkeypatch.setattr("cpi.forms.grammar.normal_form.MAX_EXPANDED", 6)
    assert Grammar.from_text(text).probability("a") == Fraction(2, 3)
    monkeypatch.setattr("cpi.forms.grammar.normal_form.MAX_EXPANDED", 5)
    message = "the unary and empty rules multiply out to over 5 rules; use fewer of them"
    assert refusal(Grammar.from_text(text).probability, "a") == message


def test_components_are_the_classes_of_mutual_reach_with_the_reached_first():
    edges = {0: [1, 4], 1: [2], 2: [3, 1], 3: [], 4: [3, 5], 5: [6], 6: [5, 0], 7: [7, 2]}
    assert list(components(edges)) == [[3], [1, 2], [0, 4, 5, 6], [7]]


@given(grammars(tokens="a b"), st.permutations(SHORT))
def test_scales_that_the_parser_finds_give_the_same_probabilities(grammar, short):
    sentences = [*short, tuple("aababab"), tuple("aabbaa")]
    expected = grammar.probabilities(sentences)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trie, "PLAIN_BITS", 0)
        assert grammar.model_copy().probabilities(sentences) == expected


def test_any_semiring_can_be_summed():
    counting = trie.RuleTrie([{(0, 0): nmod(1, 11), ("a",): nmod(1, 11)}])
    assert inside.totals(counting, [("a",) * 5, ("b",)]) == {("a",) * 5: 14 % 11, ("b",): 0}


@given(
    grammars(tokens="a b"),
    st.permutations(SHORT),
    st.lists(st.sampled_from("ab"), max_size=6).map(tuple),
)
def test_a_batch_in_any_order_has_the_probabilities_of_the_reference(
    check_against_reference, grammar, short, longer
):
    check_against_reference(grammar, [longer, *short, longer[:-1], longer])


@given(grammars())
def test_code_text_and_json_round_trip(grammar):
    assert decode_model(encode_model(grammar)) == grammar
    assert Grammar.from_text(str(grammar)).rules == grammar.rules
    assert model_from_json(model_to_json(grammar)).rules == grammar.rules


def test_nltk_agrees_on_an_ambiguous_grammar():
    nltk = pytest.importorskip("nltk")
    text = """
        S -> NP VP [1.0]
        VP -> V NP [0.5] | VP PP [0.25] | V NP PP [0.125] | V [0.125]
        NP -> NP PP [0.25] | 'she' [0.25] | 'the' N [0.5]
        PP -> 'with' NP [1.0]
        N -> 'fork' [0.75] | 'fish' [0.25]
        V -> 'eats' [0.5] | 'fish' [0.5]
    """
    theirs = nltk.PCFG.fromstring(text)
    ours = Grammar.from_text(text)
    assert Grammar.from_text(str(theirs)) == ours
    parser = nltk.InsideChartParser(theirs)
    sentences = {s for s in ours.draws(60, seed=1) if len(s) < 11}
    assert max(len(list(parser.parse(s))) for s in sentences) > 2
    for sentence in sentences:
        total = sum(Fraction(tree.prob()) for tree in parser.parse(sentence))
        assert ours.probability(sentence) == total


def test_the_next_token_prunes_what_cannot_use_it():
    rules = Grammar.from_text(
        "S -> 'a' A [1/4] | 'a' B [1/4] | 'a' 'e' [1/2]\nA -> 'c' [1/2] | 'k' [1/2]\nB -> 'd' [1]"
    ).form.trie
    waiting = [inside.chart(rules, ("a",), token)[-1].waiting for token in ("c", "e", "", None)]
    assert list(map(set, waiting)) == [{1}, set(), set(), {1, 2, "e"}]
    assert rules.before("c") is rules.before("k")
    assert (rules.divisors, rules.heads[:3]) == ((), [0, 0, 0])


def test_a_column_is_scaled_by_no_more_than_its_divisors_need(monkeypatch):
    monkeypatch.setattr(trie, "PLAIN_BITS", 2)
    assert not Grammar.from_text("S -> 'a' [1/3] | 'b' [2/3]").form.trie.divisors
    rules = Grammar.from_text("S -> 'a' [2/5] | A 'c' [3/5]\nA -> 'a' [1/7] | 'b' [6/7]").form.trie
    assert inside.chart(rules, ("a",), trie.END)[-1].scale == 5
    assert work_of(rules, ("a",)) == 17
    rescaled = []
    with monkeypatch.context() as patch:
        patch.setattr(inside, "_rescale", lambda *given: rescaled.append(given) or 100)
        assert work_of(rules, ("a",)) == 17 + 100 * len(rescaled) > 17
    lists = [[(0, 1), (1, 2)]]
    assert (inside._rescale(3, [-1], values := [0, 5], lists), values[1]) == (3, 15)
    assert lists == [[(0, 3), (1, 6)]]


def test_a_sentence_with_an_unknown_token_is_0_however_long(monkeypatch):
    monkeypatch.setattr("cpi.distribution.MAX_PROBABILITY_BITS", 20)
    assert TREES.probability("z " * 50) == 0
