"""Random models over the tokens a and b, small enough for the reference definitions."""

from itertools import cycle, product

from hypothesis import reject
from hypothesis import strategies as st

from cpi import Automaton, Grammar
from cpi.families.grammar.rules import named
from cpi.files import model_to_json
from spec import strategies
from spec.reference import read_model
from spec.strategies.choices import chances

PLAIN = {"tokens": "a b", "extreme_weights": False}
AUTOMATA, GRAMMARS = strategies.automata(**PLAIN), strategies.grammars(**PLAIN)


def saved(model):
    return model.model_dump(mode="json")


def defined(model):
    return read_model(model_to_json(model))


def sentences(longest):
    return [x for n in range(longest + 1) for x in product("ab", repeat=n)]


def _finite_automaton(model):
    """Its arcs lead only to later states, or to the last, which never stops."""
    last, states = len(model.states), []
    for number, state in enumerate(model.states):
        arcs = chances(((t, min(number + 1 + to, last)), p) for t, to, p in state.arcs)
        moves = [(*arc, p * (1 - state.stop)) for arc, p in arcs.items()]
        states.append({"stop": state.stop, "arcs": moves})
    return Automaton(states=[*states, {"arcs": [("a", last, 1)]}])


def _finite_grammar(model):
    """Its sentences have at most 4 tokens."""
    rows = model.form.table[0], model.form.table[-1]
    table = [
        chances(
            (tuple(s if isinstance(s, str) else inner for s in b[:2]), p) for b, p in row.items()
        )
        for row, inner in zip(rows, (1, "b"), strict=True)
    ]
    return Grammar(rules=named(table))


def _brief_automaton(model):
    """Each state stops with chance 15/16 or more."""
    states = [
        {"stop": (15 + state.stop) / 16, "arcs": [(t, to, p / 16) for t, to, p in state.arcs]}
        for state in model.states
    ]
    return Automaton(states=states)


def _brief_grammar(model, ends):
    """Each nonterminal takes its end with chance 15/16 or more. Its bodies have up to 3 symbols."""
    rows = zip(model.form.table, cycle(ends))
    table = [chances([(end, 15), *((b[:3], p) for b, p in row.items())]) for row, end in rows]
    try:
        return Grammar(rules=named(table))
    except ValueError:
        return reject()


_ENDS = st.tuples(*[st.sampled_from([(), ("a",), ("b",)])] * 3)
FINITE = AUTOMATA.map(_finite_automaton) | GRAMMARS.map(_finite_grammar)
MOSTLY_SHORT = AUTOMATA.map(_brief_automaton) | st.builds(_brief_grammar, GRAMMARS, _ENDS)
