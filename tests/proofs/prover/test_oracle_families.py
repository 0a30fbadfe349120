"""The shipped families against their Lean definitions: probabilities, validity and codes."""

from fractions import Fraction
from itertools import product, takewhile

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from cpi import Automaton, Grammar, HiddenMarkov, Mixture, NGram, Table, decode_model, encode_model
from cpi.classes import decode_all
from cpi.families.finite_state import ngram
from cpi.families.grammar.rules import Terminal, named
from cpi.forms.grammar import normal_form
from cpi.forms.machine import Machine
from mdl.codes import BitWriter

# In code points the last two sort as they stand, and in UTF-16 the other way round.
TOKENS = "a", "ab", "\uffee", "\U0001d54f"
NONTERMINALS, LONGEST = 3, 3
HEIGHT = NONTERMINALS * (LONGEST + 1)
"""No taller derivation is free of cycles."""

alphabets = st.lists(st.sampled_from(TOKENS), min_size=1, max_size=3, unique=True)


def sentences_of(tokens):
    return st.lists(st.sampled_from(tokens), max_size=LONGEST).map(tuple)


def distributions(keys):
    return st.dictionaries(keys, st.integers(1, 5), min_size=1, max_size=4).map(
        lambda parts: {key: Fraction(part, sum(parts.values())) for key, part in parts.items()}
    )


def rows(keys):
    return distributions(st.none() | keys).map(lambda row: {"stop": row.pop(None, 0), "next": row})


tables = alphabets.map(sentences_of).flatmap(distributions).map(lambda rows: Table(entries=rows))


@st.composite
def automata(draw):
    size = draw(st.integers(1, 3))
    arcs = st.tuples(st.sampled_from(draw(alphabets)), st.integers(0, size - 1))
    states = (draw(rows(arcs)) for _ in range(size))
    return Automaton(
        states=[
            {"stop": row["stop"], "arcs": [(*arc, p) for arc, p in row["next"].items()]}
            for row in states
        ]
    )


@st.composite
def ngrams(draw):
    order, tokens = draw(st.integers(1, 3)), draw(alphabets)[:2]
    contexts = (after for size in range(order) for after in product(tokens, repeat=size))
    row = rows(st.sampled_from(tokens))
    return NGram(order=order, contexts=[{"after": after, **draw(row)} for after in contexts])


@st.composite
def hidden_markov_models(draw):
    size = draw(st.integers(1, 3))
    moves, emit = rows(st.integers(0, size - 1)), distributions(st.sampled_from(draw(alphabets)))
    states = [{"emit": draw(emit), **draw(moves)} for _ in range(size)]
    return HiddenMarkov(start=draw(moves), states=states)


@st.composite
def grammars(draw, cycles):
    """Grammars with empty and unary rules, and with or without cycles that emit nothing.

    With empty rules, a cycle through a rule that branches mostly gives irrational probabilities.
    So such a rule leads only downwards, or else the grammar has no empty rules.
    """
    size, empty = draw(st.integers(1, NONTERMINALS)), draw(st.booleans())
    tokens = draw(alphabets)[:2]

    def repaired(head, body):
        if any(isinstance(symbol, str) for symbol in body):
            return body
        if len(body) == 1:
            allowed = cycles or body[0] > head
        elif empty:
            allowed = not body or (not cycles and min(body) > head)
        else:
            allowed = bool(body)
        return body if allowed else (*body, tokens[0])

    symbols = st.integers(0, size - 1) | st.sampled_from(tokens)
    bodies = st.tuples(symbols) | st.lists(symbols, max_size=3).map(tuple)
    table = [
        draw(distributions(bodies.map(lambda body, head=head: repaired(head, body))))
        for head in range(size)
    ]
    return Grammar(rules=named(table))


FINITE_SUMS = {
    "table": tables,
    "automaton": automata(),
    "ngram": ngrams(),
    "hmm": hidden_markov_models(),
    "grammar": grammars(cycles=False),
}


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
    """A model, up to three short sentences that it can give, and one that it may not."""
    model = draw(models)
    tokens = sorted(model.vocabulary()) or TOKENS[:1]
    short = [s for size in range(LONGEST, -1, -1) for s in product(tokens, repeat=size)]
    possible = [s for s, p in zip(short, model.probabilities(short), strict=True) if p] or short
    chosen = draw(st.lists(st.sampled_from(possible), min_size=1, max_size=3, unique=True))
    return model, [*chosen, draw(sentences_of(tokens))]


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


@given(with_sentences(grammars(cycles=True)))
@example((Grammar.from_text("S -> S S [3/5] | [2/5]"), [()]))
@example((Grammar.from_text("S -> S S [1/2] | [3/8] | 'a' [1/8]"), [("a", "a")]))
@example((Grammar.from_text("S -> A [1/2] | 'a' [1/2]\nA -> A [1]"), [("a",)]))
def test_grammars_with_cycles(ask, case):
    check_infinite_sums(ask, case)


@given(st.lists(st.tuples(st.integers(1, 5), distributions(st.integers(0, 3))), min_size=1))
def test_mixtures(ask, parts):
    total = sum(part for part, _ in parts)
    shipped = Mixture(components=[(Fraction(n, total), Table(entries=p)) for n, p in parts])
    listed = [([p.get(x, Fraction(0)) for x in range(4)], Fraction(n, total)) for n, p in parts]
    for outcome in range(5):
        assert shipped.probability(outcome) == Fraction(*ask("mixture", listed, outcome))


@pytest.mark.parametrize("family", FINITE_SUMS)
@given(data=st.data())
def test_a_model_is_valid_and_has_the_defined_code(ask, family, data):
    models = FINITE_SUMS[family]
    check_code(ask, data.draw(models | grammars(cycles=True) if family == "grammar" else models))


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
            with_sentences(grammars(cycles=True)),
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
