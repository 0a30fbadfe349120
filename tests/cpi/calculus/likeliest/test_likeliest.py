"""The likeliest sentences, parses and paths."""

from fractions import Fraction as F
from unittest.mock import patch

import nltk
import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from cpi import (
    Geometric,
    Grammar,
    HiddenMarkov,
    Mixture,
    Noisy,
    Program,
    StoppingProgram,
    Table,
    likeliest_parse,
    likeliest_path,
    likeliest_sentences,
)
from cpi.calculus.allowance import Allowance
from cpi.calculus.likeliest import pruning, viterbi
from cpi.calculus.likeliest import sentences as likeliest
from mdl import InputError, TooLarge
from proofs.cases.fit import Own, automaton
from spec.claims.calculus import derivations_agree
from spec.reference import information as reference
from tests.cpi.calculus import small_models
from tests.cpi.calculus.small_models import AUTOMATA, GRAMMARS, saved

G = Grammar.from_text
TREES = G("S -> S S [2/5] | 'a' [3/5]")
SHORT = st.sampled_from(small_models.sentences(3))


@settings(max_examples=30)
@given(small_models.FINITE | small_models.MOSTLY_SHORT, st.integers(0, 4))
def test_the_likeliest_sentences_are_those_defined(model, wanted):
    assert likeliest_sentences(model, wanted) == reference.likeliest_sentences(model, "ab", wanted)


@settings(max_examples=30)
@given(GRAMMARS, SHORT, st.sampled_from([1, 1 << 20]), st.sampled_from([0, 10**6]))
def test_no_derivation_is_likelier_than_the_parse(model, sentence, units, cells):
    with patch.object(pruning, "UNITS", units), patch.object(viterbi, "MAX_CELLS", cells):
        assert derivations_agree(saved(model), sentence)
        parse = likeliest_parse(model, sentence)
    if parse:
        assert tuple(nltk.Tree.fromstring(str(parse)).leaves()) == sentence
        assert set(parse.rules) <= set(model.rules)


@settings(max_examples=30)
@given(AUTOMATA, SHORT)
def test_no_path_is_likelier_than_the_one_given(model, sentence):
    assert derivations_agree(saved(model), sentence)


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (Table(entries={"b": "1/4", "a a": "1/4", "c": "1/2"}), ["c", "a a", "b"]),
        (Geometric(stop=F(1, 10**12)), ["0", "1", "2"]),
        (StoppingProgram(chance="n/4"), ["2", "3", "1"]),
        (
            Program(text="n ~ geometric(1/3) from 0; 'a'^n 'b' 'a'^n 'a'^n"),
            ["b", "a b a a", "a a b a a a a"],
        ),
        (Mixture(components=[("1/2", Geometric(stop="1/2")), ("1/2", TREES)]), ["a", "0", "1"]),
        (
            Mixture(components=[("1/2", Geometric(stop="1/2")), ("1/2", Table(entries={3: 1}))]),
            ["3", "0", "1"],
        ),
        (G("S -> 'a' S [1]"), []),
    ],
)
def test_every_family_lists_its_sentences(model, expected):
    wanted = [(tuple(x.split()), model.probability(x)) for x in expected]
    assert likeliest_sentences(model, 3) == wanted


def test_ties_among_countless_sentences_take_little_work(monkeypatch):
    monkeypatch.setattr(likeliest, "MAX_STEPS", 50_000)
    digits = " | ".join(f"'{n}'" for n in range(10))
    wide = G(f"S -> {'D ' * 12}\nD -> {digits}", skeleton=True)
    arcs = [[(t, n + step, "1/4") for t in "ab" for step in (1, 31)] for n in range(29)]
    layers = [*[(0, row) for row in arcs], (1, [])]
    assert [x[-2:] for x, _ in likeliest_sentences(wide, 2)] == [("0", "0"), ("0", "1")]
    assert likeliest_sentences(automaton(*layers, *layers), 1) == [(("a",) * 29, F(1, 2**29))]


def test_work_past_the_limits_is_refused(monkeypatch):
    monkeypatch.setattr(likeliest, "MAX_STEPS", 1000)
    monkeypatch.setattr(viterbi, "MAX_STEPS", 30)
    with pytest.raises(TooLarge, match="sentences takes over 1,000 steps; ask for fewer"):
        likeliest_sentences(TREES, 10**30)
    with pytest.raises(TooLarge, match="parse takes over 30 steps; use a shorter sentence"):
        likeliest_parse(TREES, "a a a")
    with pytest.raises(TooLarge, match="path takes over 30 steps; use a shorter sentence"):
        likeliest_path(automaton(("1/2", [("a", 0, "1/2")])), "a " * 30)


def test_what_has_no_answer_is_refused():
    with pytest.raises(InputError, match="the number of sentences is -1"):
        likeliest_sentences(TREES, -1)
    with pytest.raises(InputError, match="not known for Own"):
        likeliest_sentences(Own(TREES.probability), 1)
    with pytest.raises(InputError, match="no context-free rules; give a grammar"):
        likeliest_parse(Geometric(stop="1/2"), "1")
    with pytest.raises(InputError, match="no states; give an automaton, an n-gram model or an HMM"):
        likeliest_path(TREES, "a")


def test_a_parse_keeps_the_users_names_and_escapes_brackets():
    model = G("Top -> Top [1/2] | '(' Gap Word ')' [1/2]\nGap -> [1]\nWord -> 'New York' [1]")
    parse = likeliest_parse(model, ["(", "New York", ")"])
    assert (str(parse), parse.probability) == ("(Top -LRB- (Gap) (Word New_York) -RRB-)", F(1, 2))


def test_a_deep_parse_needs_no_recursion():
    parse = likeliest_parse(G("S -> 'a' S 'b' [1/2] | [1/2]"), "a " * 1500 + "b " * 1500)
    assert str(parse).count("(S") == 1501


def test_an_hmms_path_has_a_state_for_each_token():
    states = [{"emit": {token: 1}, "stop": "1/2", "next": {0: "1/4", 1: "1/4"}} for token in "ab"]
    path = likeliest_path(HiddenMarkov(start={"next": {1: 1}}, states=states), "b b a")
    assert (path.states, path.probability) == ((1, 1, 0), F(1, 32))


@settings(max_examples=30)
@given(small_models.FINITE, st.sampled_from([(F(1, 2), 0), (1, 0), (F(1, 8), F(1, 8))]))
def test_a_noisy_models_likeliest_sentences_are_those_defined(clean, rates):
    model = Noisy(
        model=clean, edits=rates[0], strays=rates[1], edit_tokens=("a", "b"), stray_length=1
    )
    assert likeliest_sentences(model, 5) == reference.likeliest_sentences(model, "ab", 5)


def test_edits_of_many_sentences_can_add_up_to_the_likeliest():
    model = Noisy(model=Table(entries={"z z z": "1/5", **dict.fromkeys("abcd", "1/5")}), edits=1)
    assert likeliest_sentences(model, 1) == [((), F(4, 15))]


def test_a_long_list_is_refused_for_the_length_of_its_sentences(monkeypatch):
    monkeypatch.setattr(likeliest, "MAX_STEPS", 20_000)
    with pytest.raises(TooLarge):
        likeliest_sentences(G("S -> 'a' S 'b' [1/2] | [1/2]"), 1000)


def test_rounded_costs_never_decide_between_parses(monkeypatch):
    monkeypatch.setattr(pruning, "UNITS", 1)
    model = G(
        "S -> A [3/5] | B [2/5]\nA -> C [3/5] | 'x' [2/5]\nB -> 'a' [1]\nC -> 'a' [3/5] | 'x' [2/5]"
    )
    assert str(likeliest_parse(model, "a")) == "(S (B a))"


def test_the_shortlist_holds_only_the_cheapest_constituents():
    rules = [(F(1, 2), 0, (1, 2)), (F(1, 4), 0, (2, 1)), (F(1), 1, ("a",)), (F(1), 2, ("a", "a"))]
    costs, spare = pruning.Costs(rules, ("a",) * 3), Allowance(100, "the test")
    costs.fill()
    best = {(0, 0, 3), (1, 0, 1), (2, 1, 3)}
    assert costs.cells == 70
    assert costs.constituents(None, spare) == costs.constituents(F(1, 3), spare) == best
    assert costs.constituents(F(1, 4), spare) == best | {(2, 0, 2), (1, 2, 3)}


def test_a_shortlist_spares_the_exact_search(monkeypatch):
    model = G("S -> 'a' S [1/2] | S S [1/8] | 'a' [3/8]")
    monkeypatch.setattr(viterbi, "MAX_STEPS", 6000)
    assert likeliest_parse(model, "a " * 20).probability == F(3, 2**22)
    for limit in "MAX_CELLS", "MAX_PRUNED":
        with patch.object(viterbi, limit, 19), pytest.raises(TooLarge):
            likeliest_parse(model, "a " * 20)


def test_of_two_paths_that_meet_the_likelier_is_kept_or_else_the_first():
    for share, middle in (F(3, 4), 1), (F(1, 2), 1), (F(1, 4), 2):
        fork = (0, [("a", 1, share), ("a", 2, 1 - share)])
        model = automaton(fork, (0, [("b", 3, 1)]), (0, [("b", 3, 1)]), (1, []))
        assert likeliest_path(model, "a b").states == (0, middle, 3)


def test_long_weights_count_as_more_steps(monkeypatch):
    monkeypatch.setattr(viterbi, "MAX_STEPS", 6)
    rare = F(1, 2**4095)
    assert likeliest_path(automaton((1 - rare, [("a", 0, rare)])), "a a").states == (0, 0, 0)
    with pytest.raises(TooLarge):
        likeliest_path(automaton((1 - rare, [("a", 0, rare)])), "a a a")


def test_a_rules_weight_is_paid_as_early_as_can_be():
    rules = [(F(1, 8), 1, ("a", "b")), (F(1, 2), 0, ("a",))]
    first, paid = viterbi._body_prefixes(rules).onward["a"]
    second, rest = first.onward["b"]
    shares = paid, first.finished[0][2], rest, second.finished[0][2]
    assert list(map(str, shares)) == ["1/2", "1", "1/4", "1"]


def test_a_sentence_of_many_unlikely_paths_comes_first():
    spread = (0, [("b", 2, "1/2"), ("b", 3, "1/2")])
    start = ("2/5", [("a", 1, "3/5")])
    assert likeliest_sentences(automaton(start, spread, (1, []), (1, [])), 1)[0][0] == ("a", "b")


def test_a_long_ceiling_is_rounded_up_a_little():
    value = fmpq(3**400, 5**300)
    assert value < likeliest._rounded_up(value) < value * (1 + fmpq(1, 2**250))


def test_a_component_may_have_no_sentence():
    model = Mixture(components=[("1/2", G("S -> 'a' S [1]")), ("1/2", Geometric(stop="1/2"))])
    assert likeliest_sentences(model, 1) == [(("0",), F(1, 4))]


def test_scoring_is_charged_by_the_size_of_the_grammar():
    words = " | ".join(f"'{n}'" for n in range(99))
    steps = likeliest.scoring_steps(G(f"S -> S S | {words}", skeleton=True))
    assert steps(()) == 3 * likeliest.scoring_steps(TREES)(())


def test_a_parse_with_more_rules_can_win_when_none_is_ruled_out_first(monkeypatch):
    monkeypatch.setattr(viterbi, "MAX_PRUNED", 0)
    grammar = G("S -> 'a' 'a' 'a' [2/5] | A A A [3/5]\nA -> 'a' [1]")
    assert likeliest_parse(grammar, "a a a").probability == F(3, 5)


def test_a_machine_with_work_for_one_round_of_ceilings_is_ranked_alike(monkeypatch):
    guessing = automaton((0, [("a", 0, "1/4"), ("a", 1, "3/4")]), ("1/2", [("a", 1, "1/2")]))
    ranking = likeliest_sentences(guessing, 3)
    monkeypatch.setattr(likeliest, "_CEILING_STEPS", 1)
    assert likeliest_sentences(guessing, 3) == ranking
