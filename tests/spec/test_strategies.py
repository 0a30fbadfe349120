"""What the strategies reach, what their options bar, and how far they shrink."""

import json
import subprocess
import sys
import tomllib
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import cpi
from cpi.coding import families
from cpi.files import model_to_json
from cpi.forms.graphs import reachable
from mdl import InputError
from spec import reference, strategies
from spec.strategies import automata, grammars, hidden_markovs, models, programs, sentences
from spec.strategies.choices import Choices
from spec.strategies.generators import GENERATORS, random_model

FAMILIES = list(families().values())
SEARCH = settings(max_examples=2000, phases=[Phase.generate, Phase.shrink])
UNSHRUNK = settings(SEARCH, phases=[Phase.generate])
ANBN = cpi.Grammar.from_text("S -> 'a' S 'b' [1/2] | 'a' 'b' [1/2]")


def rules(grammar):
    return [(head, body) for head, row in enumerate(grammar.form.table) for body in row]


def has_unit_rule(grammar):
    return any(len(body) == 1 and isinstance(body[0], int) for _, body in rules(grammar))


def has_cycle(grammar):
    """Whether a nonterminal derives just itself."""

    def alone(head):
        for body in grammar.form.table[head]:
            if all(isinstance(symbol, int) for symbol in body):
                for place, symbol in enumerate(body):
                    if all(grammar.form.empty[s] for s in body[:place] + body[place + 1 :]):
                        yield symbol

    return any(head in reachable(alone(head), alone) for head, _ in rules(grammar))


def is_ambiguous(grammar):
    short = [(token,) * size for token in grammar.vocabulary() for size in (1, 2, 3)]
    parses = ((x, cpi.likeliest_parse(grammar, x)) for x in short)
    return any(parse and parse.probability < grammar.probability(x) for x, parse in parses)


def has_unreachable_state(model):
    return len(reachable([0], lambda q: [to for _, to, _ in model.form.rows[q][1]])) < len(
        model.form.rows
    )


AWKWARD = {
    "empty sentence": (cpi.Grammar, lambda g: () in g),
    "unit rule": (cpi.Grammar, has_unit_rule),
    "cycle": (cpi.Grammar, lambda g: has_cycle(g) and g.mass() == 1),
    "left recursion": (cpi.Grammar, lambda g: any(b[:1] == (h,) and b[1:] for h, b in rules(g))),
    "ambiguity": (cpi.Grammar, is_ambiguous),
    "irrational mass": (cpi.Grammar, lambda g: g.mass() is None),
    "token like a nonterminal": (cpi.Grammar, lambda g: g.rules[-1].left in g.vocabulary()),
    "another start symbol": (cpi.Grammar, lambda g: g.rules[0].left != "S"),
    "long chain": (cpi.Grammar, lambda g: len(g.form.table) > 4),
    "tiny weight": (cpi.Grammar, lambda g: min(r.weight for r in g.rules) < Fraction(1, 10**29)),
    "leak": (cpi.Automaton, lambda m: 0 < m.mass() < 1),
    "no mass": (cpi.NGram, lambda m: m.mass() == 0),
    "nondeterminism": (cpi.Automaton, lambda m: not m.form.deterministic),
    "unreachable state": (cpi.Automaton, has_unreachable_state),
    "unreachable hidden state": (cpi.HiddenMarkov, has_unreachable_state),
    "token with a space": (cpi.Table, lambda m: "a b" in m.vocabulary()),
    "copy": (cpi.Program, lambda m: "reverse" in m.text and "geometric" in m.text),
    "failing step": (cpi.NextTokenProgram, lambda m: m.mass() not in (None, 1)),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_models_are_common(name):
    family, awkward = AWKWARD[name]
    choose = Choices(cpi.Source(0).below)
    assert any(awkward(random_model(GENERATORS[family], choose)) for _ in range(100))


def test_a_token_may_be_two_others_joined_unless_the_tokens_are_given():
    def is_joined(tokens):
        return any(x + y == z for x, y, z in permutations(tokens, 3))

    find(strategies.tables(), lambda m: is_joined(m.vocabulary() - {"ab"}), settings=UNSHRUNK)
    find(strategies.tables(tokens="x y ab"), lambda m: "ab" in m.vocabulary(), settings=UNSHRUNK)


@given(models(), st.data())
def test_the_reference_agrees_on_any_model_and_sentence(model, data):
    sentence = data.draw(sentences(model))
    defined = reference.read_model(model_to_json(model))
    assert model.probability(sentence) == defined.probability(sentence)


@given(grammars())
def test_a_grammar_comes_back_from_the_text_that_a_failed_check_prints(grammar):
    assert model_to_json(cpi.Grammar.from_text(str(grammar))) == model_to_json(grammar)


SMALLEST = {
    "table": (strategies.tables(), bool, "1  ε"),
    "ngram": (strategies.ngrams(), bool, "always -> stop [1]"),
    "hmm": (
        hidden_markovs(),
        lambda m: "a" in m,
        "start -> h0 [1]\nh0 emits 'a' [1]\nh0 -> stop [1]",
    ),
    "program": (programs(), lambda m: "a" in m, "'a'"),
    "any model": (models(), bool, "1  ε"),
    "trap": (automata(), lambda m: not m.mass(), "q0 -> 'a' q0 [1]"),
    "unit rule": (grammars(), has_cycle, "S -> S [1]"),
    "empty rule": (grammars(), lambda g: () in g, "S -> [1]"),
    "cycle": (grammars(proper=True), has_cycle, "S -> 'a' [1/2] | S [1/2]"),
    "ambiguity": (grammars(chomsky_normal_form=True), is_ambiguous, "S -> 'a' [1/2] | S S [1/2]"),
}


@pytest.mark.parametrize("name", SMALLEST)
def test_a_model_shrinks_to_the_smallest(name):
    strategy, condition, text = SMALLEST[name]
    assert str(find(strategy, condition, settings=SEARCH)) == text


@pytest.mark.parametrize(
    ("condition", "smallest"),
    [
        (lambda x: True, ""),
        (lambda x: x in ANBN, "a b"),
        (lambda x: x in ANBN and len(x) > 4, "a a a b b b"),
        (lambda x: "z" in x, "z"),
    ],
    ids=["any", "member", "long member", "foreign"],
)
def test_a_sentence_shrinks_to_the_smallest(condition, smallest):
    assert " ".join(find(sentences(ANBN), condition, settings=SEARCH)) == smallest


def test_a_sentence_may_be_one_edit_from_a_member():
    model = cpi.Table(entries={"a b c d e f": 1})
    find(sentences(model), lambda x: len(x) == 5 == len(set(x) - {"z"}), settings=UNSHRUNK)
    find(sentences(model), lambda x: len(x) == 7 and x.count("z") == 1, settings=UNSHRUNK)


def test_a_member_is_found_however_unlikely():
    rare = Fraction(1, 10**40)
    assert find(
        sentences(cpi.Table(entries={"": 1 - rare, "b a b a": rare})),
        lambda x: x == tuple("baba"),
        settings=UNSHRUNK,
    )


class Endless(cpi.NextTokenDistribution):
    def weights(self, prefix):
        return {"a": 1}


class Unsampled(cpi.Distribution):
    def probability(self, sentence):
        return Fraction(sentence == ("a",))


@pytest.mark.parametrize(
    "model",
    [
        cpi.Grammar.from_text("S -> S S [1]"),
        cpi.Grammar.from_text("S -> S S S [9/10] | 'z' [1/10]"),
        cpi.Program(text="n ~ geometric(1/99999999999) from 9; 'a'^(2^n)"),
        cpi.StoppingProgram(chance="0"),
        Endless(),
        Unsampled(),
    ],
    ids=["no end", "branching", "huge count", "no stop", "own rule", "no sampler"],
)
@settings(max_examples=10)
@given(data=st.data())
def test_sentences_end_though_draws_do_not(model, data):
    assert len(data.draw(sentences(model, longest=5))) <= 5


@pytest.mark.parametrize(
    ("strategy", "holds"),
    [
        (grammars(empty_rules=False), lambda g: all(body for _, body in rules(g))),
        (grammars(unit_rules=False), lambda g: not has_unit_rule(g)),
        (grammars(cycles=False), lambda g: not has_cycle(g)),
        (
            grammars(chomsky_normal_form=True, cycles=False),
            lambda g: all([*map(type, body)] in ([str], [int, int]) for _, body in rules(g)),
        ),
        (grammars(extreme_weights=False), lambda g: all(r.weight > 0.01 for r in g.rules)),
        (grammars(tokens="a b"), lambda g: g.rules[0].left == "S"),
        (automata(deterministic=True), lambda m: m.form.deterministic),
        (models(proper=True, tokens="x y"), lambda m: m.mass() == 1 and m.vocabulary() <= {*"xy"}),
    ],
    ids=[
        "empty",
        "unit",
        "cycles",
        "normal form",
        "weights",
        "start",
        "deterministic",
        "proper, tokens",
    ],
)
@given(data=st.data())
def test_an_option_is_obeyed(strategy, holds, data):
    assert holds(data.draw(strategy))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: grammars(tokens=""), "tokens is empty"),
        (lambda: models("grammar"), "family"),
        (lambda: sentences(grammars()), "is no model"),
        (lambda: sentences(ANBN, longest=-1), "longest"),
    ],
    ids=["tokens", "family", "model", "longest"],
)
def test_a_bad_argument_is_refused_at_once(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("kind", [*FAMILIES, cpi.Model, cpi.Distribution])
def test_from_type_gives_a_model_of_that_type(kind):
    assert isinstance(find(st.from_type(kind), bool, settings=UNSHRUNK), kind)


def test_a_failure_shows_the_whole_model():
    @UNSHRUNK
    @given(grammars())
    def fails(grammar):
        assert len(grammar.rules) < 2

    with pytest.raises(AssertionError) as caught:
        fails()
    assert any(note.startswith("S -> ") for note in caught.value.__notes__)


def test_the_entry_point_imports_cpi_only_when_asked():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    script = f"""
import json, pkgutil, sys, hypothesis
pkgutil.resolve_name({project["project"]["entry-points"]["hypothesis"]["limitlearn"]!r})()
early = "cpi" in sys.modules
import cpi
found = hypothesis.find(
    hypothesis.strategies.from_type(cpi.Grammar), bool, settings=hypothesis.settings(database=None)
)
print(json.dumps([early, found.family]))"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert json.loads(printed.stdout) == [False, "grammar"]
