"""The table of `prob --by-token`, with tabs between its columns."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest

from cpi import Sentence, Surprisal
from mdl import Interval
from mdl.rational import format_rational

HEADER = "line\tposition\ttoken\tprobability\tsurprisal"
_END = "</s>"


def chance_text(chance: Fraction | Interval) -> str:
    """A fraction, or bounds that are rounded outward."""
    return str(chance) if isinstance(chance, Interval) else format_rational(chance)


def surprisal_rows(line: int, sentence: Sentence, scored: Sequence[Surprisal]) -> Iterator[str]:
    """A row for each token and one for the end. After an impossible token, the values are NA."""
    for position, (token, each) in enumerate(zip_longest((*sentence, _END), scored), 1):
        values = "NA\tNA"
        if each:
            bits = each.bits if isinstance(each.bits, Interval) else f"{each.bits:.6f}"
            values = f"{chance_text(each.probability)}\t{bits}"
        yield f"{line}\t{position}\t{token}\t{values}"
