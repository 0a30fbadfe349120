"""Random programs."""

from fractions import Fraction

from hypothesis import assume
from hypothesis import strategies as st
from pydantic import ValidationError

from cpi import Program
from cpi.families.program.printing import format_program
from cpi.forms.pattern import tree


@st.composite
def nodes(draw, counts=0, strings=0, depth=4):
    def inner(more_counts=0, more_strings=0):
        return draw(nodes(counts + more_counts, strings + more_strings, depth - 1))

    leaf = st.sampled_from([*tree.count_names(counts) * 3, 1, 2])
    times = leaf | st.tuples(st.sampled_from("++*^"), leaf, leaf)
    kinds = ["word"] + ["reuse"] * bool(strings)
    if depth:
        kinds = (
            ["draw"] * (counts < 2) * depth + ["repeat", "chain", "keep", "choice", "loop"] + kinds
        )
    match draw(st.sampled_from(kinds)):
        case "word":
            return tree.Word(draw(st.sampled_from([("a",), ("b",), ("a", "b"), ("a",), ()])))
        case "reuse":
            relabel = draw(st.sampled_from([(), (("a", "b"),), (("a", "b"), ("b", "a"))]))
            return tree.Reuse(draw(st.integers(0, strings - 1)), draw(st.booleans()), relabel)
        case "chain":
            return tree.Chain((inner(), inner()))
        case "choice":
            return tree.Choice((inner(), inner()), (Fraction(1, 4), Fraction(3, 4)))
        case "repeat":
            return tree.Repeat(inner(), draw(times))
        case "loop":
            return tree.Loop(inner(1), draw(times))
        case "draw":
            return tree.Draw(Fraction(2, 5), draw(st.integers(0, 2)), inner(1))
        case "keep":
            return tree.Keep(inner(), inner(0, 1))


def valid(node):
    try:
        return Program(text=format_program(node))
    except ValidationError:
        assume(False)
