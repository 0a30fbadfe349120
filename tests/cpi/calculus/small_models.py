"""Random models over the tokens a and b, small enough for the reference definitions."""

from fractions import Fraction as F
from itertools import product

from hypothesis import reject
from hypothesis import strategies as st

from cpi import Automaton, Grammar
from cpi.families.grammar.rules import named
from cpi.files import model_to_json
from spec.reference import read_model

TOKEN = st.sampled_from("ab")
QUARTERS = [F(1, 4)] * 4
BRIEF = [F(15, 16), F(1, 32), F(1, 64), F(1, 64)]
"""The first option never recurses, so nearly all the mass is on short sentences."""


def saved(model):
    return model.model_dump(mode="json")


def defined(model):
    return read_model(model_to_json(model))


def sentences(longest):
    return [x for n in range(longest + 1) for x in product("ab", repeat=n)]


def _row(options, weights):
    row = {}
    for option, weight in zip(options, weights, strict=True):
        row[option] = row.get(option, 0) + weight
    return row


@st.composite
def automata(draw, finite=False, weights=QUARTERS):
    """A finite one's arcs lead only to later states, or to the last, which never stops."""
    states = []
    for state in range(3):
        arc = st.tuples(TOKEN, st.integers(state + 1 if finite else 0, 3))
        options = [draw(st.none() | arc) for _ in weights]
        row = _row([None, *options[1:]] if weights is BRIEF else options, weights)
        states.append({"stop": row.pop(None, 0), "arcs": [(*a, p) for a, p in row.items()]})
    return Automaton(states=[*states, {"arcs": [("a", 3, 1)]}])


@st.composite
def grammars(draw, finite=False, weights=QUARTERS):
    table = []
    for head in range(2):
        symbol = TOKEN if finite and head else TOKEN | st.integers(finite, 1)
        body = st.lists(symbol, max_size=2 if finite else 3).map(tuple)
        options = [draw(body) for _ in weights]
        if weights is BRIEF:
            options[0] = tuple(draw(st.lists(TOKEN, max_size=1)))
        table.append(_row(options, weights))
    try:
        return Grammar(rules=named(table))
    except ValueError:
        return reject()


FINITE = automata(finite=True) | grammars(finite=True)
MOSTLY_SHORT = automata(weights=BRIEF) | grammars(weights=BRIEF)
ANY = automata() | grammars()
