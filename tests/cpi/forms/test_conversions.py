"""A model's machine and grammar give the model's probabilities."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import Automaton, Distribution, Geometric, Grammar, HiddenMarkov, Mixture, NGram, Table
from cpi.families.grammar.model import grammar_of
from cpi.forms import kept_with_model, machine_of, rules_of
from spec import strategies

finite_state = strategies.models(Table, NGram, Automaton, HiddenMarkov)
mixtures = st.builds(
    lambda a, b: Mixture(components=[("1/3", a), ("2/3", b)]), finite_state, finite_state
)


@given(finite_state | mixtures, st.data())
def test_both_forms_have_the_models_probabilities(model, data):
    sentences = [(), *(data.draw(strategies.sentences(model)) for _ in range(6))]
    expected = model.probabilities(sentences)
    assert machine_of(model).probabilities(sentences) == expected
    assert grammar_of(model).probabilities(sentences) == expected
    assert all(stop + sum(arc[2] for arc in arcs) == 1 for stop, arcs in machine_of(model).rows)


def test_a_right_linear_grammar_with_unary_cycles_and_empty_rules_is_a_machine():
    grammar = Grammar.from_text(
        "S -> 'a' 'b' S [1/6] | 'a' A [1/6] | 'a' [1/6] | A [1/2]\n"
        "A -> S [1/3] | [1/3] | 'b' 'b' 'a' [1/3]"
    )
    sentences = [s for n in range(6) for s in product("ab", repeat=n)]
    assert machine_of(grammar).probabilities(sentences) == grammar.probabilities(sentences)
    assert rules_of(grammar) is grammar.form


def test_a_table_is_a_tree_of_its_sentences():
    table = Table(entries={"a": "1/6", "a b": "1/3", "c": "1/2"})
    half, third = Fraction(1, 2), Fraction(1, 3)
    assert machine_of(table).rows == [
        (0, [("a", 1, half), ("c", 2, half)]),
        (third, [("b", 3, 2 * third)]),
        (1, []),
        (1, []),
    ]
    assert machine_of(table) is machine_of(table)


@pytest.mark.parametrize(
    "text", ["S -> 'a' S 'b' [1/2] | [1/2]", "S -> 'a' [1/2] | A [1/2]\nA -> A [1]"]
)
def test_other_grammars_have_no_machine(text):
    assert machine_of(Grammar.from_text(text)) is None


def test_models_of_numerals_and_your_own_distributions_have_neither_form():
    class Own(Distribution):
        def probability(self, sentence):
            return Fraction(sentence == ())

    geometric = Geometric(stop="1/2")
    mixture = Mixture(components=[("1/2", Table(entries={"a": 1})), ("1/2", geometric)])
    for model in Own(), geometric, mixture:
        assert (machine_of(model), grammar_of(model)) == (None, None)


def test_a_form_is_built_once_for_each_model_and_for_nothing_else():
    built = []

    def size(model):
        built.append(model)
        return len(model.vocabulary())

    kept, coin = kept_with_model(size), Table(entries={"a": "1/2", "b": "1/2"})
    assert [kept(coin), kept(coin), kept("a.json")] == [2, 2, None]
    assert (built, kept.__name__) == ([coin], "size")
