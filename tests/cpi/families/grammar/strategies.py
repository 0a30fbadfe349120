"""Random grammars."""

from fractions import Fraction

from hypothesis import assume
from hypothesis import strategies as st
from pydantic import ValidationError

from cpi import Grammar
from cpi.families.grammar.rules import named


@st.composite
def grammars(draw):
    size = draw(st.integers(1, 3))
    symbols = st.sampled_from(["a", "b", *range(size)])
    bodies = st.lists(symbols, max_size=4).map(tuple)
    rows = [
        draw(st.dictionaries(bodies, st.integers(1, 4), min_size=1, max_size=3))
        | {draw(st.sampled_from([("a",), ("b",), ()])): 2}
        for _ in range(size)
    ]
    table = [{body: Fraction(n, sum(row.values())) for body, n in row.items()} for row in rows]
    try:
        return Grammar(rules=named(table))
    except ValidationError:
        return assume(False)
