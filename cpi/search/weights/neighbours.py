"""Proposing a leader's nearest rivals: the same structure, with slightly other weights."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from typing import Any

from cpi import Grammar, Model, Noisy
from cpi.coding import read_body, write_body
from cpi.families.grammar.rules import named
from cpi.forms.graphs import breadth_first
from cpi.search.proposer import Proposals, Search
from mdl.codes.stream import BitReader, BitWriter, common_scale, in_proportion

_MOST_TRIES, _WORK = 300, 3_000_000
"""Tries fall as the draws grow, to about 150 on 100 short ones and none on 10,000. Snapping is then
seldom wrong, and other weights are far behind. More would delay the other proposers."""


def neighbouring(leader: Model, search: Search) -> Proposals:
    """Models ever further from the leader in their weights, for as long as it leads."""
    data = search.encoded
    tries = min(_MOST_TRIES, int(_WORK / (data.counts @ (data.lengths + 10) ** 2)))
    if tries < sum(map(len, Rewritten(leader, {}).rows)):
        return  # A few of many weights would gain little, and each gain starts the tries again.
    for model in islice(breadth_first([leader], _neighbours), 1, 1 + tries):
        yield from (model, 1.0)
        if search.best is not leader:
            return


class Rewritten(BitWriter):
    """A model's code with some `rows` of weights replaced. Every family writes its rows alike."""

    def __init__(self, model: Model, changed: Mapping[int, list[int]]) -> None:
        super().__init__()
        self._changed, self.rows = changed, list[list[int]]()
        write_body(self, model, {token: i for i, token in enumerate(sorted(model.vocabulary()))})

    def distribution(self, probabilities: Sequence[Fraction]) -> None:
        self.rows.append(row := self._changed.get(len(self.rows), common_scale(probabilities)[0]))
        super().distribution(in_proportion(row))


def with_rows(model: Model, rows: Mapping[int, list[int]]) -> Model:
    """The model with these rows of weights, in place of those with the same numbers."""
    return read_body(BitReader(Rewritten(model, rows).bits), sorted(model.vocabulary()))


def _neighbours(model: Model) -> Iterator[Model]:
    """The model with 1 more or less in one numerator of a row, or in several that are equal."""
    for place, row in enumerate(Rewritten(model, {}).rows):
        equal = (tuple(i for i, n in enumerate(row) if n == value) for value in dict.fromkeys(row))
        for moved, step in product(dict.fromkeys([*equal, *zip(range(len(row)))]), (1, -1)):
            new = [max(1, n + step) if i in moved else n for i, n in enumerate(row)]
            with suppress(ValueError):  # A grammar's mass may become irrational.
                yield _named_like(model, with_rows(model, {place: new}))


def _named_like(old: Any, new: Model) -> Model:
    """A code holds no names of nonterminals, so those of a user's skeleton are put back."""
    if isinstance(new, Noisy):
        return new.model_copy(update={"model": _named_like(old.model, new.model)})
    return Grammar(rules=named(new.form.table, old.form.names)) if isinstance(new, Grammar) else new
