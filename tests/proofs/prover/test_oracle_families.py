"""The shipped families against their Lean definitions: probabilities, validity and codes.

The five families are tables, automata, n-grams, HMMs and PCFGs. A model has up to 3 states or
nonterminals, and a sentence up to 3 tokens.

- Their probabilities, and those of mixtures, are compared with `Model.probability`, `PCFG.refill`
  and `mixture`. Where cycles give a sentence infinitely many derivations, Python's values must
  solve the grammar's equations exactly, and be positive just where Lean finds a derivation.
- `cpi.encode_model` is compared with `Model.code` and `Model.Valid`, on the five families.
- Over one token and up to 30 bits, the enumeration's models of the five families are distinct,
  valid and coded as in Lean.
"""

from fractions import Fraction
from itertools import takewhile

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from cpi import Automaton, Grammar, HiddenMarkov, Mixture, NGram, Table, decode_model, encode_model
from cpi.classes import decode_all
from cpi.families.finite_state import ngram
from cpi.families.grammar.rules import Terminal
from cpi.forms.grammar import normal_form
from cpi.forms.machine import Machine
from mdl.codes import BitWriter
from spec import strategies

# In code points the last two sort as they stand, and in UTF-16 the other way round.
TOKENS = "a", "ab", "\uffee", "\U0001d54f"
NONTERMINALS, LONGEST = 3, 3
HEIGHT = NONTERMINALS * (LONGEST + 1)
"""No taller derivation is free of cycles."""

OPTIONS = {"tokens": TOKENS}
FINITE_SUMS = {
    "table": strategies.tables(**OPTIONS),
    "automaton": strategies.automata(**OPTIONS),
    "ngram": strategies.ngrams(**OPTIONS),
    "hmm": strategies.hidden_markovs(**OPTIONS),
    "grammar": strategies.grammars(cycles=False, **OPTIONS).filter(
        lambda g: len(g.form.table) <= NONTERMINALS
    ),
}
GRAMMARS = strategies.grammars(**OPTIONS).filter(lambda g: len(g.form.table) <= NONTERMINALS)


def nonterminals(grammar):
    return list(dict.fromkeys(rule.left for rule in grammar.rules))


def rules_in_lean(grammar):
    names = nonterminals(grammar)
    table = [[] for _ in names]
    for rule in grammar.rules:
        right = [s.token if isinstance(s, Terminal) else names.index(s) for s in rule.right]
        table[names.index(rule.left)].append((right, rule.weight))
    return table


def in_lean(model):
    """A `Model` in Lean's JSON, from the public fields alone."""

    def row(state):
        return {"stop": state.stop, "moves": state.next}

    match model:
        case Table():
            return {"table": {"entries": model.entries}}
        case Automaton():
            states = [
                {"stop": state.stop, "moves": [((token, to), p) for token, to, p in state.arcs]}
                for state in model.states
            ]
            return {"automaton": {"rows": states}}
        case NGram():
            return {"ngram": {"order": model.order, "rows": list(map(row, model.contexts))}}
        case HiddenMarkov():
            states = [(row(state), state.emit) for state in model.states]
            return {"hiddenMarkov": {"start": row(model.start), "states": states}}
        case Grammar():
            return {"grammar": {"rules": rules_in_lean(model)}}


@st.composite
def with_sentences(draw, models):
    model = draw(models)
    return model, [draw(strategies.sentences(model, longest=LONGEST)) for _ in range(4)]


def check_probabilities(ask, case):
    model, sentences = case
    defined = [Fraction(*p) for p in ask("probabilities", in_lean(model), HEIGHT + 2, sentences)]
    assert model.probabilities(sentences) == defined
    assert list(map(model.probability, sentences)) == defined


def check_code(ask, model):
    assert ask("modelIsValid", in_lean(model))
    bits = ask("modelCode", in_lean(model))
    assert encode_model(model) == bits
    assert decode_model(bits) == model


def check_infinite_sums(ask, case):
    """The shipped values solve the rules, and are positive just where a derivation is found.

    Where no cycle branches, the equations are linear, and only the true sums do both.
    """
    grammar, (sentence, *_) = case
    rules, names = rules_in_lean(grammar), nonterminals(grammar)
    started_at = [
        Grammar(rules=sorted(grammar.rules, key=lambda rule, name=name: rule.left != name))
        for name in names
    ]
    found = ask("refill", rules, sentence, len(names) * (len(sentence) + 1), [])
    shipped = [((n, stretch), started_at[n].probability(stretch)) for (n, stretch), _ in found]
    expanded = ask("refill", rules, sentence, 1, shipped)
    for (_, value), (_, below), (_, again) in zip(shipped, found, expanded, strict=True):
        assert Fraction(*below) <= value == Fraction(*again)
        assert bool(Fraction(*below)) == bool(value)


@pytest.mark.parametrize("family", FINITE_SUMS)
@given(data=st.data())
def test_probabilities(ask, family, data):
    check_probabilities(ask, data.draw(with_sentences(FINITE_SUMS[family])))


@given(with_sentences(GRAMMARS))
@example((Grammar.from_text("S -> S S [3/5] | [2/5]"), [()]))
@example((Grammar.from_text("S -> S S [1/2] | [3/8] | 'a' [1/8]"), [("a", "a")]))
@example((Grammar.from_text("S -> A [1/2] | 'a' [1/2]\nA -> A [1]"), [("a",)]))
def test_grammars_with_cycles(ask, case):
    check_infinite_sums(ask, case)


@given(st.lists(st.tuples(st.integers(1, 5), strategies.tables(tokens="0 1")), min_size=1))
def test_mixtures(ask, parts):
    total = sum(part for part, _ in parts)
    shipped = Mixture(components=[(Fraction(n, total), p) for n, p in parts])
    listed = [(p.probabilities(range(2)), Fraction(n, total)) for n, p in parts]
    for outcome in range(3):
        assert shipped.probability(outcome) == Fraction(*ask("mixture", listed, outcome))


@pytest.mark.parametrize("family", FINITE_SUMS)
@given(data=st.data())
def test_a_model_is_valid_and_has_the_defined_code(ask, family, data):
    models = FINITE_SUMS[family]
    check_code(ask, data.draw(models | GRAMMARS if family == "grammar" else models))


def test_the_enumeration_lists_distinct_valid_models(ask):
    """These are the hypotheses of the identification theorem that remain."""
    short = takewhile(lambda entry: entry[0] <= 30, decode_all(["a"]))
    listed = [model for _, model in short if model and model.family in FINITE_SUMS]
    assert {model.family for model in listed} == set(FINITE_SUMS)
    assert len(set(listed)) == len(listed)
    for model in listed:
        check_code(ask, model)


def test_a_grammar_without_tokens_spends_no_flags(ask):
    check_code(ask, Grammar.from_text("S -> A A [1/3] | [2/3]\nA -> [1]"))


def each_cycle_taken_once(table, part):
    return [[Fraction(head == other) for other in part] for head in part]


def nothing_omitted(body, empty):
    return [(body, 1)]


def emissions_ignored(model):
    return [
        (row.stop, [(t, to + 1, p) for to, p in row.next for t, _ in model.states[to].emit])
        for row in (model.start, *model.states)
    ]


def looked_up_backwards(table, sentences):
    return [dict(table.entries).get(sentence[::-1], Fraction(0)) for sentence in sentences]


def first_tokens_kept(context, token, order):
    return (*context, token)[: order - 1]


def no_weights(writer, weights):
    pass


PROBABILITY_FAULTS = [
    ("table", (Table, "evaluate", looked_up_backwards)),
    ("automaton", (Machine, "_forward", Machine._follow)),
    ("ngram", (ngram, "shift", first_tokens_kept)),
    ("hmm", (HiddenMarkov, "automaton_rows", emissions_ignored)),
    ("grammar", (normal_form, "_omissions", nothing_omitted)),
]


@pytest.mark.parametrize(
    ("fault", "check", "cases"),
    [
        *(
            pytest.param(fault, check_probabilities, with_sentences(FINITE_SUMS[name]), id=name)
            for name, fault in PROBABILITY_FAULTS
        ),
        pytest.param(
            (normal_form, "_visits", each_cycle_taken_once),
            check_infinite_sums,
            with_sentences(GRAMMARS),
            id="cycles",
        ),
        *(
            pytest.param(
                (BitWriter, "distribution", no_weights), check_code, models, id=f"{name} code"
            )
            for name, models in FINITE_SUMS.items()
        ),
    ],
)
def test_a_planted_fault_is_caught(ask, monkeypatch, fault, check, cases):
    @settings(max_examples=500, phases=[Phase.generate], report_multiple_bugs=False)
    @given(cases)
    def compare(case):
        check(ask, case)

    monkeypatch.setattr(*fault)
    with pytest.raises(AssertionError):
        compare()
