"""One row of a finite-state model: a chance of stopping, and chances of going on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from cpi.families.finite_state.model import require_few_arcs
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError, quoted
from mdl.lengths import as_distribution
from mdl.rational import Probability, format_rational

Key = TypeVar("Key")
StateNumber = Annotated[int, Field(strict=True, ge=0)]


def _as_pairs(value: Any) -> Any:
    return tuple(value.items()) if isinstance(value, Mapping) else value


FROM_MAPPING = BeforeValidator(_as_pairs)
"""Lets a field of pairs be given as a mapping."""


def canonical(entries: Iterable[tuple[Any, ...]]) -> tuple[Any, ...]:
    """Entries that end in a probability: sorted, without zeros, and refused if a key repeats."""
    ordered = sorted(entries)
    for first, second in pairwise(ordered):
        if first[:-1] == second[:-1]:
            raise InputError(
                f"{', '.join(map(quoted, first[:-1]))} is listed twice", "list it once"
            )
    return tuple(entry for entry in ordered if entry[-1])


Chances = Annotated[tuple[tuple[Key, Probability], ...], FROM_MAPPING, AfterValidator(canonical)]
"""A field of `canonical` pairs."""


def require_sum(stop: Fraction, entries: Iterable[tuple[Any, ...]]) -> None:
    """Refuse a row that does not sum to 1."""
    as_distribution([stop, *(entry[-1] for entry in entries)])


def write_row(
    writer: BitWriter,
    stop: Fraction,
    moves: Sequence[tuple[Key, Fraction]],
    write_key: Callable[[Key], None],
) -> None:
    """Write whether the row can stop, its keys, then its weights."""
    writer.flag(stop > 0)
    writer.gamma(len(moves) + (stop > 0))
    for key, _ in moves:
        write_key(key)
    writer.distribution([p for _, p in moves] + ([stop] if stop else []))


def read_row(
    reader: BitReader, read_key: Callable[[], Key]
) -> tuple[Fraction, tuple[tuple[Key, Fraction], ...]]:
    """Undo `write_row`."""
    stops, size = reader.flag(), reader.gamma()
    require_few_arcs(size)
    keys = [read_key() for _ in range(size - stops)]
    weights = reader.distribution(size)
    return weights[-1] if stops else Fraction(0), tuple(zip(keys, weights, strict=False))


def format_row(stop: Fraction, moves: Iterable[tuple[str, Fraction]]) -> str:
    """Alternatives with their weights, such as ``'a' [2/3] | stop [1/3]``."""
    options = [*moves, ("stop", stop)]
    return " | ".join(f"{text} [{format_rational(p)}]" for text, p in options if p)
