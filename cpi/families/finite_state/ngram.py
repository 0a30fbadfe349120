"""n-gram models."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from cpi.distribution import Row
from cpi.families.finite_state import rows
from cpi.families.finite_state.model import FiniteState, require_few_arcs
from cpi.forms.graphs import breadth_first
from cpi.sample import Sentence, Token, Tokens, spell
from mdl.codes import BitReader, BitWriter
from mdl.codes.stream import malformed
from mdl.errors import InputError, quoted
from mdl.rational import Frozen, Probability

MAX_ORDER = 100
"""The highest order of an n-gram model."""


class Context(Frozen):
    """What follows the tokens `after`: a stop or one of `next`, which together sum to 1."""

    after: Tokens = ()
    stop: Probability = Fraction(0)
    next: rows.Chances[Token] = ()

    @model_validator(mode="after")
    def _sums_to_one(self) -> Self:
        rows.require_sum(self.stop, self.next)
        return self


def shift(context: Sentence, token: str, order: int) -> Sentence:
    """The context after one more token. A context short of order − 1 tokens starts a sentence."""
    return (*context, token)[1:] if len(context) == order - 1 else (*context, token)


def _walk(order: int, row_of: Callable[[Sentence], Context]) -> tuple[Context, ...]:
    """The reachable contexts, in the order in which they are first reached."""
    found: dict[Sentence, Context] = {}
    start: list[Sentence] = [()]
    for after in breadth_first(start, lambda at: (shift(at, t, order) for t, _ in found[at].next)):
        found[after] = row_of(after)
    return tuple(found.values())


class NGram(FiniteState):
    """Each token, or the end, depends on the last order − 1 tokens.

    Every context that can be reached must be listed. Others have no effect and are dropped.

    >>> model = NGram(order=2, contexts=[
    ...     {"next": {"a": 1}}, {"after": "a", "stop": "1/3", "next": {"a": "2/3"}}])
    >>> model.probability("a a")
    Fraction(2, 9)
    """

    validates_rows = True
    family: Literal["ngram"] = "ngram"
    order: Annotated[int, Field(strict=True, ge=1, le=MAX_ORDER)]
    contexts: tuple[Context, ...]

    if TYPE_CHECKING:

        def __init__(
            self, *, order: int, contexts: Iterable[Context | Mapping[str, object]]
        ) -> None: ...

    @field_validator("contexts")
    @classmethod
    def _reachable(cls, contexts: tuple[Context, ...], info: ValidationInfo) -> tuple[Context, ...]:
        def row_of(context: Sentence) -> Context:
            if context not in listed:
                raise InputError(f"nothing is listed after {quoted(spell(context))}", "add its row")
            return listed[context]

        require_few_arcs(sum(len(context.next) for context in contexts))
        rows.canonical((context.after, 1) for context in contexts)
        listed = {context.after: context for context in contexts}
        return _walk(info.data["order"], row_of) if "order" in info.data else contexts

    def automaton_rows(self) -> Sequence[Row]:
        number = {context.after: index for index, context in enumerate(self.contexts)}
        return [
            (c.stop, [(token, number[shift(c.after, token, self.order)], p) for token, p in c.next])
            for c in self.contexts
        ]

    def vocabulary(self) -> set[str]:
        return {token for context in self.contexts for token, _ in context.next}

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        writer.gamma(self.order)
        for c in self.contexts:
            rows.write_row(
                writer, c.stop, c.next, lambda t: writer.index(alphabet[t], len(alphabet))
            )

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        def read_context(after: Sentence) -> Context:
            stop, moves = rows.read_row(reader, lambda: alphabet[reader.index(len(alphabet))])
            return Context(after=after, stop=stop, next=moves)

        if (order := reader.gamma()) > MAX_ORDER:
            raise malformed("the order is too high")
        return cls(order=order, contexts=_walk(order, read_context))

    def __str__(self) -> str:
        def label(after: Sentence) -> str:
            start = ["start"] if len(after) < self.order - 1 else []
            return " ".join([*start, *map(repr, after)]) or "always"

        return "\n".join(
            f"{label(c.after)} -> {rows.format_row(c.stop, ((repr(t), p) for t, p in c.next))}"
            for c in self.contexts
        )
