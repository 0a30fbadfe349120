"""A model's nearest rivals: the same structure, with slightly other weights."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product

from cpi.coding import read_body, write_body
from cpi.distribution import Model
from mdl.codes.stream import BitReader, BitWriter, common_scale


class _Rewritten(BitWriter):
    """A model's code with some `rows` of weights replaced. Every family writes its rows alike."""

    def __init__(self, model: Model, changed: Mapping[int, list[int]]) -> None:
        super().__init__()
        self._changed, self.rows = changed, list[list[int]]()
        write_body(self, model, {token: i for i, token in enumerate(sorted(model.vocabulary()))})

    def distribution(self, probabilities: Sequence[Fraction]) -> None:
        self.rows.append(row := self._changed.get(len(self.rows), common_scale(probabilities)[0]))
        total = sum(row)
        super().distribution([Fraction(n, total) for n in row])


def neighbours(model: Model) -> Iterator[Model]:
    """The model with 1 more or less in one numerator of a row, or in several that are equal."""
    for place, row in enumerate(_Rewritten(model, {}).rows):
        for keys in row, range(len(row)):
            for moved, step in product(dict.fromkeys(keys), (1, -1)):
                new = [max(1, n + step * (key == moved)) for n, key in zip(row, keys, strict=True)]
                with suppress(ValueError):  # A grammar's mass may become irrational.
                    reader = BitReader(_Rewritten(model, {place: new}).bits)
                    yield read_body(reader, sorted(model.vocabulary()))
