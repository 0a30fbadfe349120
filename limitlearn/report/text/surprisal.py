"""The table of `prob --by-token`, with tabs between its columns."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from cpi import Sentence, Surprisal
from mdl.rational import format_rational

HEADER = "line\tposition\ttoken\tprobability\tsurprisal"
_END = "</s>"


def surprisal_rows(line: int, sentence: Sentence, scored: Sequence[Surprisal]) -> Iterator[str]:
    """A row for each token and one for the end. After an impossible token, the values are NA."""
    for position, (token, each) in enumerate(zip_longest((*sentence, _END), scored), 1):
        values = f"{format_rational(each.probability)}\t{each.bits:.6f}" if each else "NA\tNA"
        yield f"{line}\t{position}\t{token}\t{values}"
