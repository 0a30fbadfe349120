"""Hidden Markov models."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Self

from pydantic import model_validator

from cpi.distribution import Row
from cpi.families.finite_state import rows
from cpi.families.finite_state.model import FiniteState, require_few_arcs
from cpi.forms import Machine
from cpi.forms.machine import require_states
from cpi.sample import Token
from mdl.codes import BitReader, BitWriter
from mdl.rational import Frozen, Probability


class Moves(Frozen):
    """A chance of stopping and chances of each `next` state, which together sum to 1."""

    stop: Probability = Fraction(0)
    next: rows.Chances[rows.StateNumber] = ()

    @model_validator(mode="after")
    def _sums_to_one(self) -> Self:
        rows.require_sum(self.stop, self.next)
        return self


class HiddenState(Moves):
    """A state, which emits one token and then moves."""

    emit: rows.Chances[Token]

    @model_validator(mode="after")
    def _emits(self) -> Self:
        rows.require_sum(Fraction(0), self.emit)
        return self


class HiddenMarkov(FiniteState):
    """Moves by `start`, then emits a token and moves on in each state that it enters.

    >>> state = {"emit": {"a": "1/2", "b": "1/2"}, "stop": "1/3", "next": {0: "2/3"}}
    >>> HiddenMarkov(start={"next": {0: 1}}, states=[state]).probability("a b")
    Fraction(1, 18)
    """

    family: Literal["hmm"] = "hmm"
    start: Moves
    states: tuple[HiddenState, ...]

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            start: Moves | Mapping[str, object],
            states: Iterable[HiddenState | Mapping[str, object]],
        ) -> None: ...

    @model_validator(mode="after")
    def _closed(self) -> Self:
        targets = [target for moves in (self.start, *self.states) for target, _ in moves.next]
        require_states(targets, len(self.states))
        require_few_arcs(sum(len(self.states[target].emit) for target in targets))
        return self

    def automaton_rows(self) -> Sequence[Row]:
        return [
            (m.stop, [(t, to + 1, p * e) for to, p in m.next for t, e in self.states[to].emit])
            for m in (self.start, *self.states)
        ]

    @cached_property
    def form(self) -> Machine:
        return Machine(self.automaton_rows(), len(self.states))

    def vocabulary(self) -> set[str]:
        return {token for state in self.states for token, _ in state.emit}

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        size = len(self.states)
        writer.natural(size)
        for moves in (self.start, *self.states):
            rows.write_row(writer, moves.stop, moves.next, lambda to: writer.index(to, size))
        for state in self.states:
            writer.gamma(len(state.emit))
            for token, _ in state.emit:
                writer.index(alphabet[token], len(alphabet))
            writer.distribution([p for _, p in state.emit])

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        def read_state(stop: Fraction, moves: tuple[tuple[int, Fraction], ...]) -> HiddenState:
            require_few_arcs(emitted := reader.gamma())
            tokens = [alphabet[reader.index(len(alphabet))] for _ in range(emitted)]
            emit = tuple(zip(tokens, reader.distribution(emitted), strict=True))
            return HiddenState(stop=stop, next=moves, emit=emit)

        size = reader.natural()
        start, *others = (
            rows.read_row(reader, lambda: reader.index(size)) for _ in range(size + 1)
        )
        states = tuple(read_state(*row) for row in others)
        return cls(start=Moves(stop=start[0], next=start[1]), states=states)

    def __str__(self) -> str:
        def moves_text(moves: Moves) -> str:
            return rows.format_row(moves.stop, ((f"h{to}", p) for to, p in moves.next))

        lines = [f"start -> {moves_text(self.start)}"]
        for number, state in enumerate(self.states):
            emitted = rows.format_row(Fraction(0), ((repr(token), p) for token, p in state.emit))
            lines += [f"h{number} emits {emitted}", f"h{number} -> {moves_text(state)}"]
        return "\n".join(lines)
