"""The inside algorithm over any semiring, in Earley's order with one token of lookahead.

An item is a trie node and the position where its match began, packed as origin · nodes + node.
Its value is the total weight of its derivations. Only items that fit the tokens so far and the
next one are built, so simple grammars take linear time, and any grammar at most cubic time.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from cpi.distribution import Symbol, require_computable
from cpi.forms.grammar.trie import END, RuleTrie, Trie, Weight
from cpi.sample import MAX_TOKENS, Sentence, too_long
from mdl.errors import TooLarge
from mdl.rational import from_flint

MAX_WORK = 30_000_000
"""The most products for one sentence. An item counts as 8."""
TRIAL_SHARE = 30
"""After this part of the limit, a sentence is refused as soon as it is on course to pass it."""
_ITEM_WORK = 8
_CHEAP_BITS = 16_384
"""A column's work counts once more for each so many bits of its scale, as products slow down."""
_LONGEST_LIST = 1 << 22

_Values: TypeAlias = list[Any] | defaultdict[int, Any]
"""The value of each item that is on the agenda, and 0 for the others."""
Items: TypeAlias = list[tuple[int, Any]]
"""Items with their values, the later origins first."""


class EarleySet(NamedTuple):
    """The chart at one position, which depends only on the tokens up to the next one."""

    predicted: int
    waiting: dict[Symbol, Items]
    """For each nonterminal, the items that it would make, with the values so far."""
    scanned: Items
    """The items that have taken the next token."""
    whole: Any
    """The start symbol's weight over all the tokens so far."""
    scale: Any
    """Values are multiplied by this, over the scale at their origin, to clear the divisors."""
    work: int


_NOTHING_YET = EarleySet(0, {}, [], 0, 1, 0)


def totals(trie: RuleTrie[Weight], sentences: Sequence[Sentence]) -> dict[Sentence, Weight | int]:
    """The weight of each non-empty sentence, or 0. Products are rule · children, in order."""
    return dict.fromkeys(sentences, 0) | {s: last.whole for s, last in _ends(trie, sentences)}


def inside(trie: Trie, sentences: Sequence[Sentence]) -> dict[Sentence, Fraction]:
    """The rational weight of each non-empty sentence."""
    weights = dict.fromkeys(sentences, Fraction(0))
    # A sentence whose denominator is past the limit is refused before it is parsed.
    lengths = {len(s) for s in weights if 0 < len(s) <= MAX_TOKENS and trie.tokens.issuperset(s)}
    denominators = {length: trie.denominator(length) for length in lengths}
    for sentence, last in _ends(trie, sentences):
        weights[sentence] = from_flint(fmpq(last.whole, denominators[len(sentence)] * last.scale))
    return weights


def chart(trie: Trie, prefix: Sentence, following: str | None) -> list[EarleySet]:
    """The columns of a prefix, as far as it parses. If `following` is None, any token may."""
    columns: list[EarleySet] = []
    _parse(trie, columns, prefix, _blank(trie, len(prefix)), following)
    return columns


def shared_start(one: Sentence, other: Sentence) -> int:
    """How many tokens they begin with alike. Those are parsed once."""
    return sum(takewhile(bool, map(eq, one, other)))


def _ends(
    trie: RuleTrie[Weight], sentences: Sequence[Sentence]
) -> Iterator[tuple[Sentence, EarleySet]]:
    """The last column of each sentence that parses. Those that begin alike share columns."""
    values = _blank(trie, max(map(len, sentences), default=0))
    columns: list[EarleySet] = []
    previous: Sentence = ()
    for sentence in sorted(set(sentences)):
        if sentence and trie.tokens.issuperset(sentence):
            del columns[shared_start(previous, sentence) :]
            previous = sentence
            if _parse(trie, columns, sentence, values, END):
                yield sentence, columns[-1]


def _blank(trie: RuleTrie[Weight], length: int) -> _Values:
    if length > MAX_TOKENS:
        raise too_long()
    items = length * len(trie.heads)
    return [0] * items if items <= _LONGEST_LIST else defaultdict(int)


def _parse(
    trie: RuleTrie[Weight],
    columns: list[EarleySet],
    sentence: Sentence,
    values: _Values,
    following: str | None,
) -> bool:
    """Add the columns that are missing, and say whether every token was scanned."""
    trial = MAX_WORK // TRIAL_SHARE
    for position, token in enumerate(sentence):
        if position == len(columns):
            columns.append(next_column(trie, columns, token, values))
        column = columns[position]
        if not column.scanned:
            return False
        if column.work > trial and foreseen(columns, position, len(sentence)) > MAX_WORK:
            raise TooLarge(
                f"a sentence of {len(sentence):,} tokens would take this grammar "
                f"over {MAX_WORK:,} operations",
                "use a shorter sentence or a less ambiguous grammar",
            )
    columns.append(next_column(trie, columns, following, values))
    return True


def foreseen(columns: list[EarleySet], position: int, length: int) -> int:
    """The work of the whole sentence, if it goes on growing linearly, as a square or as a cube."""
    work, half = columns[position].work, columns[position // 2].work
    power = 1 + (work > 3 * half) + (work > 6 * half)
    return int(work * length**power // position**power)


def next_column(
    trie: RuleTrie[Weight], columns: list[EarleySet], token: str | None, values: _Values
) -> EarleySet:
    """Complete what the last token ended, then predict and scan this one.

    Items are taken in falling order. Later origins come first, and at one origin the lone
    nonterminals come last, so an item's value is whole before it is used.
    """
    heads, options, lone, size = trie.heads, trie.before(token), trie.nonterminals, len(trie.heads)
    _, _, begun, _, scale, earlier = columns[-1] if columns else _NOTHING_YET
    agenda: list[int] = []
    for item, value in begun:
        values[item] = value
        heappush(agenda, -item)
    waiting: dict[Symbol, Items] = {}
    scanned: Items = []
    divisors = trie.divisors
    whole = work = 0
    while agenda:
        item = -heappop(agenda)
        value, values[item] = values[item], 0
        origin, node = divmod(item, size)
        base, column = item - node, columns[origin]
        predicted = column.predicted
        finish, expect, scan = options(node)
        if node < lone:
            if divisors:
                if value % divisors[node]:
                    # Every item of this column covers the last token, so its scale can still grow.
                    lacking = _lacking([*(values[i] for i in range(base, item)), value], divisors)
                    work += _rescale(lacking, agenda, values, [scanned, *waiting.values()])
                    value, scale = value * lacking, scale * lacking
                value //= divisors[node]
            parents = column.waiting.get(node, [])
            whole = whole if item else value
        else:
            parents = [(base + head, weight) for head, weight in finish if predicted >> head & 1]
        work += _ITEM_WORK + len(parents)
        for parent, factor in parents:
            if known := values[parent]:
                values[parent] = known + factor * value
            else:
                values[parent] = factor * value
                heappush(agenda, -parent)
        for symbol, onward in expect:
            if heads[onward] & predicted:
                waiting.setdefault(symbol, []).append((base + onward, value))
        if scan is not None and heads[scan] & predicted:
            scanned.append((base + scan, value))
    predicted = 0 if columns else trie.corners[0]
    for symbol in waiting:
        predicted |= trie.corners.get(symbol, 0)
    if (first := trie.root.get(token or END)) is not None and heads[first] & predicted:
        scanned.insert(0, (len(columns) * size + first, 1))
    if divisors:
        require_computable(bits := scale.bit_length())
        work *= 1 + bits // _CHEAP_BITS
    return EarleySet(predicted, waiting, scanned, whole, scale, earlier + work)


def _lacking(values: Sequence[Any], divisors: Sequence[Any]) -> Any:
    """The least factor that makes each value a multiple of its divisor."""
    factor = 1
    for value, divisor in zip(values, divisors, strict=False):
        if value:
            factor = (divisor // divisor.gcd(value)).lcm(factor)
    return factor


def _rescale(factor: Any, agenda: list[int], values: _Values, lists: list[Items]) -> int:
    """Multiply every value of an unfinished column, and return their number."""
    for item in agenda:
        values[-item] *= factor
    for items in lists:
        items[:] = [(item, value * factor) for item, value in items]
    return len(agenda) + sum(map(len, lists))
