"""Probabilistic automata, deterministic or not."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from cpi.distribution import Row
from cpi.families.finite_state import rows
from cpi.families.finite_state.model import FiniteState, require_few_arcs
from cpi.forms.machine import require_states
from cpi.sample import Token
from mdl.codes import BitReader, BitWriter
from mdl.rational import Frozen, Probability


class State(Frozen):
    """A chance of stopping and arcs (token, next state, probability), which together sum to 1."""

    stop: Probability = Fraction(0)
    arcs: Annotated[
        tuple[tuple[Token, rows.StateNumber, Probability], ...], AfterValidator(rows.canonical)
    ] = ()

    @model_validator(mode="after")
    def _sums_to_one(self) -> Self:
        rows.require_sum(self.stop, self.arcs)
        return self


class Automaton(FiniteState):
    """Starts in state 0, and in each state either stops or emits a token and moves.

    >>> model = Automaton(states=[{"stop": "1/3", "arcs": [("a", 0, "2/3")]}])
    >>> model.probability("a a")
    Fraction(4, 27)
    >>> print(model)
    q0 -> 'a' q0 [2/3] | stop [1/3]
    """

    validates_rows = True
    family: Literal["automaton"] = "automaton"
    states: Annotated[tuple[State, ...], Field(min_length=1)]

    if TYPE_CHECKING:

        def __init__(self, *, states: Iterable[State | Mapping[str, object]]) -> None: ...

    @model_validator(mode="after")
    def _closed(self) -> Self:
        require_few_arcs(sum(len(state.arcs) for state in self.states))
        require_states((arc[1] for s in self.states for arc in s.arcs), len(self.states))
        return self

    def automaton_rows(self) -> Sequence[Row]:
        return [(state.stop, state.arcs) for state in self.states]

    def vocabulary(self) -> set[str]:
        return {arc[0] for state in self.states for arc in state.arcs}

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        def write_arc(arc: tuple[str, int]) -> None:
            writer.index(alphabet[arc[0]], len(alphabet))
            writer.index(arc[1], len(self.states))

        writer.gamma(len(self.states))
        for state in self.states:
            rows.write_row(writer, state.stop, [((t, to), p) for t, to, p in state.arcs], write_arc)

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        def read_arc() -> tuple[str, int]:
            return alphabet[reader.index(len(alphabet))], reader.index(size)

        size = reader.gamma()
        read = [rows.read_row(reader, read_arc) for _ in range(size)]
        states = (State(stop=stop, arcs=tuple((*a, p) for a, p in arcs)) for stop, arcs in read)
        return cls(states=tuple(states))

    def __str__(self) -> str:
        return "\n".join(
            f"q{number} -> {rows.format_row(s.stop, ((f'{t!r} q{to}', p) for t, to, p in s.arcs))}"
            for number, s in enumerate(self.states)
        )
