"""The test of fit. It is ours: the paper has none.

Each rival is another way to predict the draws. Its weighted lead is its probability of the draws
over the model's, times its share of the chance of a false alarm. All the shares sum to at most 1.
`spec/lean/Spec/Fit.lean` defines the same test, and there it is proved valid.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple, TypeAlias

from spec.reference.values import Sentence

Draws: TypeAlias = Sequence[Sentence]
STRENGTHS = [4**j for j in range(16)]
MOST_EDITED = 4096
TILTS = [Fraction(tilt) for tilt in ("1/32", "1/4", "2/3", "3/2", "4", "32")]


class Subject(NamedTuple):
    """A model, with what is known of it before any draw."""

    p: Callable[[Sentence], Fraction]
    tokens: Sequence[str] = ()
    """The tokens that it names, sorted."""
    lengths: Sequence[Fraction] = ()
    """Its chances of 0, 1, 2, … tokens, as far as they are known."""


def is_rejected(model: Subject, draws: Draws, bits: int = 10) -> bool:
    """Whether a draw is impossible, or some weighted lead reaches 2^bits.

    >>> fair = Subject(lambda sentence: Fraction(sentence in [("a",), ("b",)], 2))
    >>> [is_rejected(fair, [("a",)] * n) for n in (17, 18)]
    [False, True]
    """
    rivals = by_sentences, by_lengths, by_contexts, by_neighbours
    return not all(map(model.p, draws)) or any(max(by(model, draws)) >= 2**bits for by in rivals)


def tested_share(model: Subject, draws: Draws) -> Fraction:
    """The share of the draws in which the urns on sentences would catch halved probabilities.

    For n = 0, 1, …, halve those below 2^(1 − n). At the first miss, they are the untested ones. It
    is a miss too if the model expects few repeats among them, however many there were.
    """
    level = {x: next((n for n in range(33) if model.p(x) * 2**n >= 1), 33) for x in draws}
    for n in range(34):
        rare = [x for x in draws if level[x] >= n]
        halved = {x: Fraction(model.p(x), 2 if level[x] >= n else 1) for x in draws}
        quarters = (Fraction(len(draws), 4 << level[x]) for x in rare if level[x] < 33)
        due = sum(min(Fraction(1), quarter) for quarter in quarters)
        if due < 16 or max(by_sentences(Subject(halved.__getitem__), draws)) < 2**10:
            break
    return 1 - Fraction(len(rare), len(draws))


def has_little_power(model: Subject, draws: Draws) -> bool:
    """Whether over a quarter of the draws went untested."""
    return tested_share(model, draws) < Fraction(3, 4)


def urn(outcomes: Iterable[tuple[Hashable, Hashable, Fraction]], strength: int) -> Fraction:
    """The probability of some (context, outcome, p) in turn, with a Pólya urn for each context.

    The urn gives the outcome the chance (times it was seen + strength·p) / (draws + strength).
    """
    seen, draws, top, bottom = Counter[Hashable](), Counter[Hashable](), 1, 1
    for context, outcome, p in outcomes:
        top *= seen[context, outcome] * p.denominator + strength * p.numerator
        bottom *= (draws[context] + strength) * p.denominator
        seen[context, outcome] += 1
        draws[context] += 1
    return Fraction(top, bottom)


def _urns(outcomes: Sequence[tuple[Hashable, Fraction]], share: Fraction) -> Iterator[Fraction]:
    """The weighted leads of 16 urns round the model, given each outcome with its probability."""
    scale = share / 16 / prod(p for _, p in outcomes)
    return (scale * urn(((None, *outcome) for outcome in outcomes), a) for a in STRENGTHS)


def by_sentences(model: Subject, draws: Draws) -> Iterator[Fraction]:
    """Urns on the sentences, and again with all those of probability below 4^−j as one."""
    p = {x: model.p(x) for x in draws}
    yield from _urns([(x, p[x]) for x in draws], Fraction(1, 2))
    for kept in {frozenset(x for x in p if p[x] >= Fraction(1, 4**j)) for j in range(1, 17)}:
        if 0 < len(kept) < len(p):  # The other views cannot change the verdict.
            lump = None, Fraction(1 - sum(p[x] for x in kept))
            yield from _urns([(x, p[x]) if x in kept else lump for x in draws], Fraction(1, 64))


def by_lengths(model: Subject, draws: Draws) -> Iterator[Fraction]:
    """Urns on the lengths. Those whose chances are not known count as one."""
    masses = [*model.lengths, Fraction(1 - sum(model.lengths))]
    sizes = [min(len(x), len(model.lengths)) for x in draws]
    return _urns([(size, masses[size]) for size in sizes], Fraction(1, 16))


def _share(natural: int) -> Fraction:
    return Fraction(1, (natural + 1) * (natural + 2))


def _alphabet(model: Subject, draws: Draws) -> tuple[list[str], Fraction]:
    """The model's tokens and then the others, and the share of a rival that spells those out."""
    others = sorted({token for x in draws for token in x} - set(model.tokens))
    sizes = [len(token.encode()) for token in others]
    return [*model.tokens, *others], _share(len(others)) * prod(_share(n) / 256**n for n in sizes)


def _contexts(x: Sentence, i: int) -> list[Hashable]:
    """The six contexts of token i: what came before, its position, and its twin if it has one."""
    last, half = x[:i][-1:], (len(x) + 1) // 2
    twins: list[Hashable] = [last, last] if i < half else [x[i - half], x[len(x) - 1 - i]]
    return [(), last, x[:i][-2:], (len(x), i), *twins]


def _context_codes(draws: Draws, alphabet_size: int) -> Iterator[Fraction]:
    """The probabilities of the draws, lengths first and then tokens, each times its share."""
    lengths = urn([(None, len(x), _share(len(x))) for x in draws], 1)
    for kind in range(6):
        events = [
            (_contexts(x, i)[kind], x[i], Fraction(1, alphabet_size))
            for x in draws
            for i in range(len(x))
        ]
        yield from (lengths * urn(events, a) / (16 * 6 * 16) for a in STRENGTHS)


def by_contexts(model: Subject, draws: Draws) -> Iterator[Fraction]:
    """Codes that learn each token from a context, and each digit too if all draws are numerals."""
    likelihood = prod(map(model.p, draws))
    alphabet, share = _alphabet(model, draws)
    yield from (share * q / likelihood for q in _context_codes(draws, len(alphabet)))
    if all(len(x) == 1 and set(x[0]) <= set("0123456789") for x in draws):
        yield from (q / likelihood for q in _context_codes([tuple(x[0]) for x in draws], 10))


def edited(
    x: tuple[int, ...], tokens: Mapping[int, str], stride: int
) -> tuple[tuple[int, ...], int]:
    """A numbered sentence with 2k and 2k + 1 swapped at a position picked by a hash, and that."""
    size, hashed = len(x), [n // 2 for n in x] + list(x[8::4])
    code = (size + sum(i * n for i, n in enumerate(hashed, 1))) * 2654435761 % (2**31 - 1)
    i = code % size
    twin = [i, i, size - 1 - i, (i + (size + 1) // 2) % size][code // size % 4]
    places = () if code // size // 4 % stride else (i, twin)
    return tuple(n ^ 1 if j in places and n ^ 1 in tokens else n for j, n in enumerate(x)), i


def _descriptions(x: tuple[int, ...], i: int) -> list[tuple[int, ...]]:
    """Token i with those before it, how often it occurs, and how far back it last did."""
    gaps = tuple(gap for gap in range(i) if x[i - 1 - gap] == x[i])
    return [*(x[: i + 1][-size:] for size in (1, 2, 3, 5)), (x.count(x[i]),), gaps[:1]]


def _tilted(model: Subject, draws: Draws, tokens: Mapping[int, str]) -> Iterator[Fraction]:
    """The weighted leads of the rivals that tilt the odds between a sentence and its edit."""
    number = {token: n for n, token in tokens.items()}
    thinning = len(set(draws)) // MOST_EDITED
    for kind in range(6):
        cells: defaultdict[Hashable, list[Fraction]] = defaultdict(lambda: [Fraction(1)] * 6)
        for sentence in filter(None, draws):
            x = tuple(number[token] for token in sentence)
            y, i = edited(x, tokens, thinning + 1)
            own, other = _descriptions(x, i)[kind], _descriptions(y, i)[kind]
            if own != other and edited(y, tokens, thinning + 1) == (x, i):
                p, q = model.p(sentence), model.p(tuple(tokens[n] for n in y))
                for j, tilt in enumerate(TILTS):
                    favour = tilt if own > other else 1 / tilt
                    cells[frozenset((own, other))][j] *= favour * (p + q) / (favour * p + q)
        for doubt in Fraction(1, 2), Fraction(1, 128):
            lead = prod(1 - doubt + doubt * sum(leads) / 6 for leads in cells.values())
            yield lead * _share(thinning) / (32 * 6 * 2)


def by_neighbours(model: Subject, draws: Draws) -> Iterator[Fraction]:
    """Tilts, with tokens numbered by their places, and also by their bytes if some are unknown."""
    alphabet, share = _alphabet(model, draws)
    yield from (share * lead for lead in _tilted(model, draws, dict(enumerate(alphabet))))
    if len(alphabet) > len(model.tokens):
        spellings = [token.encode() for token in alphabet]
        spellings += [spelling[:-1] + bytes([spelling[-1] ^ 1]) for spelling in spellings]
        yield from _tilted(model, draws, {int.from_bytes(s): s.decode() for s in spellings})
