"""Each family's form, and the form of a new family that gives only rows or rules."""

from fractions import Fraction as F
from itertools import product
from typing import Any, get_args

import pytest

from cpi import (
    Automaton,
    Geometric,
    Grammar,
    HiddenMarkov,
    Mixture,
    Model,
    NextTokenDistribution,
    Noisy,
    Program,
    Source,
    StoppingProgram,
    Table,
)
from cpi.forms import (
    Edited,
    Form,
    FormedModel,
    Listed,
    Machine,
    NextTokenRule,
    Numbers,
    PatternProgram,
    Rules,
    WeightedSum,
    form_of,
    machine_of,
    rules_of,
    table_of,
)
from mdl.errors import InputError

HALF = F(1, 2)
SENTENCES = [s for n in range(5) for s in product("ab", repeat=n)]
COIN = Table(entries={"a": HALF, "b": HALF})
RUN = Automaton(states=[{"stop": HALF, "arcs": [("a", 0, HALF)]}])
NESTED = Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]")


class Toy(Model):
    family: str = "toy"
    rows: Any = None
    table: Any = None
    like: Any = None

    def automaton_rows(self):
        return self.rows

    def grammar_rules(self):
        return self.table

    def evaluate(self, sentences):
        return self.like.evaluate(sentences)

    def vocabulary(self):
        return self.like.vocabulary()

    write_code = read_code = __str__ = vocabulary  # These tests neither code nor print it.


class Silent(NextTokenDistribution):
    def weights(self, prefix):
        return {None: 1}


def test_the_families_give_every_form_and_keep_it():
    kinds = {
        Listed: COIN,
        Machine: RUN,
        Rules: NESTED,
        PatternProgram: Program(text="'a'"),
        NextTokenRule: Silent().as_model(),
        Numbers: Geometric(stop=HALF),
        WeightedSum: Mixture(components=[(1, COIN)]),
        Edited: Noisy(model=COIN, edits=HALF),
    }
    assert set(kinds) == set(get_args(Form))
    for kind, model in kinds.items():
        assert type(model.form) is kind
        assert form_of(model) is model.form
    assert (form_of(Toy()), table_of(Toy()), machine_of(Toy()), rules_of(Toy())) == (None,) * 4


def test_a_family_gives_neither_rows_nor_rules_by_default():
    assert (Model.automaton_rows(Toy()), Model.grammar_rules(Toy())) == (None, None)


def test_only_an_hmms_machine_has_hidden_states():
    hmm = HiddenMarkov(start={"next": {0: 1}}, states=[{"emit": {"a": 1}, "stop": 1}])
    assert (hmm.form.hidden_states, RUN.form.hidden_states) == (1, None)


def test_numbers_know_a_steady_chance():
    programs = [StoppingProgram(chance=text) for text in ("1/3", "0", "1/(n + 2)")]
    assert [program.form.steady for program in programs] == [F(1, 3), 0, None]
    assert programs[0].probability(100_001) == Geometric(stop="1/3").probability(100_001)


@pytest.mark.parametrize(
    ("like", "given", "kind"),
    [(RUN, {"rows": RUN.form.rows}, Machine), (NESTED, {"table": NESTED.form.table}, Rules)],
)
def test_a_new_family_gets_its_form_from_rows_or_rules(like, given, kind):
    toy, expected = Toy(like=like, **given), like.probabilities(SENTENCES)
    assert type(form_of(toy)) is kind
    assert form_of(toy) is form_of(toy)
    assert rules_of(toy).probabilities(SENTENCES) == expected
    mixed = [Mixture(components=[(HALF, COIN), (HALF, part)]) for part in (toy, like)]
    assert rules_of(mixed[0]).probabilities(SENTENCES) == mixed[1].probabilities(SENTENCES)
    noisy = [Noisy(model=part, edits=HALF) for part in (toy, like)]
    assert noisy[0].probabilities(SENTENCES) == noisy[1].probabilities(SENTENCES)


def test_a_family_with_both_keeps_its_own_rows_and_its_own_rules():
    table = [{("a", 0): HALF, (1,): HALF}, {(): F(1)}]
    toy = Toy(rows=RUN.form.rows, table=table)
    assert (machine_of(toy).rows, rules_of(toy).table) == ([(HALF, [("a", 0, HALF)])], table)


def test_repeated_arcs_add_up_and_those_of_no_chance_go():
    toy = Toy(rows=[("1/2", [("a", 0, F(1, 6)), ("b", 0, 0), ("a", 0, F(1, 3))])])
    assert form_of(toy).rows == [(HALF, [("a", 0, HALF)])]


def test_rules_are_numbered_by_first_mention_and_unused_ones_go():
    form = form_of(Toy(table=[{(3, 2): 1, (1,): 0}, {("c",): 1}, {("b",): 1}, {("a",): "1"}]))
    assert (form.table, form.names) == ([{(1, 2): 1}, {("a",): 1}, {("b",): 1}], ["S", "C", "B"])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (
            {"rows": [(1, []), (HALF, [])]},
            "the chances of state 1 sum to '1/2', not 1; rescale them to sum to 1",
        ),
        ({"rows": [(0, [("a", 1, 1)])]}, "there is no state 1; number the 1 states from 0"),
        ({"table": [{("a",): HALF}]}, "the weights of S sum to 1/2; make them sum to 1"),
        ({"table": [{(1,): 1}]}, "there is no nonterminal 1; number the 1 from 0"),
        ({"table": [{(-1,): 1}]}, "there is no nonterminal -1; number the 1 from 0"),
    ],
)
def test_rows_and_rules_that_are_no_distribution_are_refused(refusal, given, message):
    assert refusal(form_of, Toy(**given)) == message


def test_derived_rules_are_held_to_a_grammars_size(monkeypatch, refusal):
    monkeypatch.setattr("cpi.forms.grammar.rules.MAX_SIZE", 4)
    assert rules_of(COIN.model_copy()).table == table_of(COIN)
    monkeypatch.setattr("cpi.forms.grammar.rules.MAX_SIZE", 3)
    assert "over 3 symbols" in refusal(rules_of, COIN.model_copy())


def test_a_model_draws_from_its_form_only_if_that_can_draw():
    with pytest.raises(InputError, match="Table cannot be sampled"):
        FormedModel.draw(Table(entries={"a": 1}), Source(0))
