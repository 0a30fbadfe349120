"""n-gram models and hidden Markov models (footnote 1), and automata ("Gold revisited").

The paper only names them. These are the usual definitions, with a chance of stopping.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Annotated, Any, Generic, TypeVar

from pydantic import NonNegativeInt, PositiveInt

from spec.reference import codes
from spec.reference.equations import least_solution
from spec.reference.families.model import Model
from spec.reference.values import PAIRS, Frozen, Probability, Sentence, Tokens, require_distribution

Next = TypeVar("Next")


def _possible(options: Iterable[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """The options whose chance, which comes last in each, is above 0. They are sorted."""
    return sorted(option for option in options if option[-1])


def row_code(stop: Fraction, options: Iterable[tuple[Any, ...]], name: Callable[..., str]) -> str:
    """Whether a row can stop, its number of choices, each option's name, and the chances."""
    listed = _possible(options)
    chances = [option[-1] for option in listed] + [stop] * (stop > 0)
    names = "".join(name(*option[:-1]) for option in listed)
    return codes.flag(stop > 0) + codes.gamma(len(chances)) + names + codes.weights(chances)


class State(Frozen):
    """A chance of stopping, and arcs (token, next state, chance)."""

    stop: Probability = Fraction(0)
    arcs: tuple[tuple[str, NonNegativeInt, Probability], ...] = ()

    def model_post_init(self, context: object) -> None:
        require_distribution([self.stop, *(p for _, _, p in self.arcs)])


class Automaton(Model):
    """Starts in state 0. In each state it stops, or follows an arc and emits its token.

    >>> Automaton(states=[{"stop": "1/3", "arcs": [("a", 0, "2/3")]}]).probability("a a")
    Fraction(4, 27)
    """

    family: str = "automaton"
    states: tuple[State, ...]

    def _probability(self, sentence: Sentence) -> Fraction:
        rest = [state.stop for state in self.states]  # From each state, the chance of the rest.
        for token in reversed(sentence):
            rest = [
                sum((p * rest[to] for emitted, to, p in s.arcs if emitted == token), Fraction(0))
                for s in self.states
            ]
        return rest[0]

    def mass(self) -> Fraction:
        """The chance of ever stopping."""
        ends = {
            number: [(state.stop, ()), *((p, (to,)) for _, to, p in state.arcs)]
            for number, state in enumerate(self.states)
        }
        return least_solution(ends)[0]

    def vocabulary(self) -> set[str]:
        return {token for state in self.states for token, _, p in state.arcs if p}

    def code(self, alphabet: Sequence[str]) -> str:
        def arc(token: str, to: int) -> str:
            return codes.token(token, alphabet) + codes.index(to, len(self.states))

        rows = (row_code(state.stop, state.arcs, arc) for state in self.states)
        return codes.gamma(len(self.states)) + "".join(rows)


class Moves(Frozen, Generic[Next]):
    """The chance of stopping, and of each next token or state."""

    stop: Probability = Fraction(0)
    next: Annotated[tuple[tuple[Next, Probability], ...], PAIRS] = ()

    def model_post_init(self, context: object) -> None:
        require_distribution([self.stop, *(p for _, p in self.next)])


class Context(Moves[str]):
    """What may follow some tokens."""

    after: Tokens = ()


class NGram(Model):
    """Each token, and the end, has a chance that depends on the last order − 1 tokens.

    >>> contexts = [{"next": {"a": 1}}, {"after": "a", "stop": "1/3", "next": {"a": "2/3"}}]
    >>> NGram(order=2, contexts=contexts).probability("a a")
    Fraction(2, 9)
    """

    family: str = "ngram"
    order: PositiveInt
    contexts: tuple[Context, ...]

    def _after(self, history: Sentence) -> Context:
        last = history[max(0, len(history) - (self.order - 1)) :]
        return {context.after: context for context in self.contexts}[last]

    def _probability(self, sentence: Sentence) -> Fraction:
        chance = Fraction(1)
        for place, token in enumerate(sentence):
            chance *= dict(self._after(sentence[:place]).next).get(token, 0)
            if not chance:
                return chance
        return chance * self._after(sentence).stop

    def _reached(self) -> list[Context]:
        """The contexts that can come up, breadth first."""
        found = [self._after(())]
        for context in found:
            for token, _ in _possible(context.next):
                if (following := self._after((*context.after, token))) not in found:
                    found.append(following)
        return found

    def mass(self) -> Fraction:
        """The chance of ever stopping."""
        ends = {
            c.after: [(c.stop, ())]
            + [(p, (self._after((*c.after, token)).after,)) for token, p in _possible(c.next)]
            for c in self._reached()
        }
        return least_solution(ends)[()]

    def vocabulary(self) -> set[str]:
        return {token for context in self._reached() for token, p in context.next if p}

    def code(self, alphabet: Sequence[str]) -> str:
        return codes.gamma(self.order) + "".join(
            row_code(context.stop, context.next, lambda token: codes.token(token, alphabet))
            for context in self._reached()
        )


class HiddenState(Moves[NonNegativeInt]):
    """A state, with the chance of each token that it may emit."""

    emit: Annotated[tuple[tuple[str, Probability], ...], PAIRS]

    def model_post_init(self, context: object) -> None:
        super().model_post_init(context)
        require_distribution(p for _, p in self.emit)


class HiddenMarkov(Model):
    """Moves by `start`. In each state that it enters, it emits a token and then moves again.

    >>> state = {"emit": {"a": "1/2", "b": "1/2"}, "stop": "1/3", "next": {0: "2/3"}}
    >>> HiddenMarkov(start={"next": {0: 1}}, states=[state]).probability("a b")
    Fraction(1, 18)
    """

    family: str = "hmm"
    start: Moves[NonNegativeInt]
    states: tuple[HiddenState, ...]

    def _probability(self, sentence: Sentence) -> Fraction:
        # The start comes last, so that each state keeps its number.
        everywhere = (*self.states, self.start)
        rest = [moves.stop for moves in everywhere]
        for token in reversed(sentence):
            emits = [dict(state.emit).get(token, 0) for state in self.states]
            rest = [
                sum((p * emits[to] * rest[to] for to, p in moves.next), Fraction(0))
                for moves in everywhere
            ]
        return rest[-1]

    def mass(self) -> Fraction:
        """The chance of ever stopping."""
        ends = {
            number: [(moves.stop, ()), *((p, (to,)) for to, p in moves.next)]
            for number, moves in enumerate((*self.states, self.start))
        }
        return least_solution(ends)[len(self.states)]

    def vocabulary(self) -> set[str]:
        return {token for state in self.states for token, p in state.emit if p}

    def code(self, alphabet: Sequence[str]) -> str:
        bits = codes.natural(len(self.states))
        for moves in (self.start, *self.states):
            bits += row_code(moves.stop, moves.next, lambda to: codes.index(to, len(self.states)))
        for state in self.states:
            tokens, chances = zip(*_possible(state.emit), strict=True)
            bits += codes.gamma(len(tokens)) + "".join(codes.token(t, alphabet) for t in tokens)
            bits += codes.weights(chances)
        return bits
