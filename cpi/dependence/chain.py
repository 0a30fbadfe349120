"""Markov chains over a finite set of sentences."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from cpi.coding import FAMILY_SLOTS, alphabet_code, write_sentence
from cpi.families.finite_state.rows import format_row, write_row
from cpi.families.table import Table, shortest_first
from cpi.forms.linear import identity_minus
from cpi.sample import Sample, Sentence, SentenceLike, Tokens, order_of, spell
from cpi.source import Source
from mdl.bits import Bits
from mdl.codes import BitWriter
from mdl.lengths import total_length
from mdl.rational import Frozen, as_natural, to_flint


class Transition(NamedTuple):
    """The chance that one sentence comes straight after another."""

    after: Sentence
    next: Sentence
    probability: Fraction


def _from_mapping(rows: Any) -> Any:
    if not isinstance(rows, Mapping):
        return rows
    return [(x, row if isinstance(row, Table) else {"entries": row}) for x, row in rows.items()]


class MarkovChain(Frozen):
    """Each sentence is drawn from the row of the one before. A sentence with no row ends the chain.

    The first is uniform over all its sentences: one run cannot show how runs begin. A chain is no
    `Model`, because it gives chances to sequences of sentences and not to single ones.

    >>> chain = MarkovChain(rows={"hi": {"hi": "1/3", "bye": "2/3"}, "bye": {"hi": 1}})
    >>> print(chain)
    'bye' -> 'hi' [1]
    'hi' -> 'bye' [2/3] | 'hi' [1/3]
    >>> print(chain.stationary())
    2/5  bye
    3/5  hi
    """

    rows: Annotated[
        tuple[tuple[Tokens, Table], ...],
        Field(min_length=1),
        BeforeValidator(_from_mapping),
        AfterValidator(shortest_first),
    ]

    if TYPE_CHECKING:

        def __init__(
            self, *, rows: Mapping[Any, object] | Iterable[tuple[SentenceLike, Table]]
        ) -> None: ...

    @cached_property
    def transitions(self) -> tuple[Transition, ...]:
        """Every transition whose chance is above 0."""
        return tuple(Transition(x, y, p) for x, row in self.rows for y, p in row.entries)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """All that it can draw, shortest first."""
        named = {sentence for move in self.transitions for sentence in move[:2]}
        return tuple(sorted(named, key=lambda sentence: (len(sentence), sentence)))

    def draws(self, count: int, seed: int) -> Iterator[Sentence]:
        """One run of `count` sentences, or fewer if the chain ends."""
        return islice(self._run(Source(seed)), as_natural(count, "the number of draws"))

    def _run(self, source: Source) -> Iterator[Sentence]:
        rows = dict(self.rows)
        yield (sentence := self.sentences[source.below(len(self.sentences))])
        while sentence in rows:
            yield (sentence := rows[sentence].draw(source))

    def stationary(self) -> Table | None:
        """The distribution that a step leaves unchanged, or None unless there is just one.

        It gives how often each sentence comes up in a run that never ends.
        """
        size, number = len(self.sentences), {x: n for n, x in enumerate(self.sentences)}
        flows = ((number[y], number[x], to_flint(p)) for x, y, p in self.transitions)
        basis, nullity = identity_minus(size, flows).numer_denom()[0].nullspace()
        if nullity != 1:
            return None
        weights = {x: int(basis[n, 0]) for x, n in number.items()}
        total = sum(weights.values())
        return Table(entries=tuple((x, Fraction(w, total)) for x, w in weights.items()))

    def code(self) -> str:
        """The bits that describe it. With those of `encode_model`, they form one prefix code."""
        alphabet = sorted(set().union(*self.sentences))
        places, rows = {token: n for n, token in enumerate(alphabet)}, dict(self.rows)
        writer = BitWriter()
        writer.index(FAMILY_SLOTS - 1, FAMILY_SLOTS)
        writer.gamma(len(self.sentences))
        for sentence in self.sentences:
            write_sentence(writer, sentence, places)
        number = {x: n for n, x in enumerate(self.sentences)}
        moves = "".join(row_code(rows.get(x), number) for x in self.sentences)
        return alphabet_code(alphabet) + writer.bits + moves

    def data_bits(self, sample: Sample) -> Bits:
        """The ideal length of a sample that was made from draws in order."""
        order, chances = order_of(sample), {move[:2]: move[2] for move in self.transitions}
        first = Fraction(order.sentences[0] in self.sentences, len(self.sentences))
        seen = ((chances.get(pair, Fraction(0)), n) for pair, n in order.transitions().items())
        return total_length([(first, 1), *seen])

    def __str__(self) -> str:
        return "\n".join(
            f"{spell(after)!r} -> "
            + format_row(Fraction(0), ((repr(spell(x)), p) for x, p in row.entries))
            for after, row in self.rows
        )


def row_code(row: Table | None, number: Mapping[Sentence, int]) -> str:
    """The bits of one row of a chain whose sentences have these numbers."""
    writer, moves = BitWriter(), row.entries if row else ()
    write_row(writer, Fraction(not moves), moves, lambda x: writer.index(number[x], len(number)))
    return writer.bits
