"""Evidence that the judge, the learners and the search choose as the reference does."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations, product

from cpi.coding import as_model
from mdl import Code
from proofs import exhaustive
from proofs.cases.distributions import normalised
from proofs.cases.models import geometric, grammar, mixture, stopping, table
from proofs.checks.agreement import agreement, consequence
from proofs.checks.trial import Case
from spec.claims import learners as claims
from spec.claims.families import Saved


def _die(*weights: int) -> Saved:
    return table(dict(enumerate(normalised(weights))))


def _counts(counts: Sequence[int]) -> dict[str, int]:
    return {str(face): count for face, count in enumerate(counts) if count}


_COINS = [_die(1, 0), _die(1, 1), _die(1, 2), _die(2, 1), geometric("1/2"), _die(1, 9), _die(1, 1)]


def _searches() -> Iterator[Case]:
    tied = [table({"a": "1/3", "b": "2/3"}), table({"a": "2/3", "b": "1/3"})]
    for proposed in permutations(tied):
        yield proposed, {"a": 20, "b": 20}
    yield tied, {"a": 100, "b": 200}
    nested = [grammar(f"S a S b {p}, S {1 - p}") for p in (Fraction(1, 2), Fraction(1, 3))]
    yield [*tied, *nested], {"ε": 162, "a b": 54, "a a b b": 18, "a a a b b b": 6}
    yield [table({"ε": "1/2", "a": "1/4", "a a": "1/4"})], {"ε": 2, "a": 1, "a a": 1}


def _small_contests() -> Iterator[Case]:
    for pair, bits, counts in product(
        permutations(_COINS[:5], 2), (3, 4), ([1], [0, 2], [2, 2], [1, 0, 1])
    ):
        yield list(zip(pair, (4, bits), strict=True)), _counts(counts)


def _close_contests() -> Iterator[Case]:
    """The judge drops a model part way through a large sample, by bounds that are tight here."""
    for size, scale in product((3, 5, 24, 90), (1, 7)):
        counts = [scale * (1 + 40 // (face + 1)) for face in range(size)]
        exact, flat = _die(*counts), _die(*[1] * size)
        near, wasteful = _die(*counts[:-1], counts[-1] + 1), _die(*counts, 1)
        for pool in (
            [(flat, 9), (near, 9), (exact, 9), (near, 9)],
            [(exact, 10), (exact, 9), (wasteful, 8)],
            [(exact, 11), (wasteful, 9), (_die(*counts[:-1]), 0)],
        ):
            yield pool, _counts(counts)


def _samples() -> Iterator[Case]:
    for draws in (1, 2, 3, 4, 8, 9, 17):
        yield from ((_COINS, _counts([k, draws - k]), draws % 3) for k in range(draws + 1))
    # Each side of where the threshold first excludes the fair coin, and then the coin in thirds.
    for counts in ([62, 124], [63, 126], [1, 2, 1], [7, 63], [8, 72], [40, 360]):
        yield _COINS, _counts(counts), 5
    yield _COINS[:2], _counts([1, 1, 1]), 0


def _streams() -> Iterator[Case]:
    """In the second, the listed coin and the proposed one tie at every other draw."""
    yield _COINS[:2], _COINS[2:], list("001" + "1" * 30)
    yield [_die(1, 2)], [_die(2, 1)], list("0110")


def _late() -> Iterator[Case]:
    """Place p comes into view at (p + 1 − reach)² draws. The default reach is 1,000."""
    yield from ((1004, draws, {}) for draws in (24, 25))
    yield from ((1004, draws, {"reach": 0}) for draws in (1005**2 - 1, 1005**2))


def _rivals() -> Iterator[Case]:
    """Several forms are the truth in turn, with a rival of the same distribution, or many draws."""
    halves = mixture(("1/2", _die(1)), ("1/2", _die(0, 1, 3)))
    models = [_die(1, 1), stopping("(n + 1)/3"), halves, grammar("S 0 1/2, S 1 1/2"), _die(1, 2)]
    for turn in range(3):
        yield models[turn:] + models[:turn], list("012"), 6000
    endless = [grammar(f"S a S {p}, S {1 - p}") for p in (Fraction(7, 10), Fraction(3, 4))]
    drawn = {x for saved in endless for x in as_model(saved).draws(1000, seed=0) if len(x) <= 40}
    yield from ((pair, drawn, 10**5) for pair in permutations(endless))


CHECKS = {
    "sample-size-bound": [
        agreement(claims.bound_agrees, _rivals, "each form, with several rivals")
    ],
    "search-keeps-the-shortest": [
        exhaustive("searches with tied, better and worse proposals", _searches),
        consequence(claims.lists_every_model, lambda: [((), 11), (["a"], 11)]),
        consequence(
            claims.sample_is_counted,
            lambda: zip(product(["b", "a b", "c", "ε"], repeat=3)),
            "every three draws of four sentences",
        ),
        consequence(
            claims.lists_every_die, lambda: [(["x"], 3), (["t", "h"], 6), (["a", "b", "c"], 4)]
        ),
        consequence(claims.judge_agrees, _small_contests, "two coins, ties included"),
        consequence(claims.judge_agrees, _close_contests, "near ties of large dice"),
        consequence(claims.learners_agree, _samples, "seven coins"),
        consequence(claims.stream_agrees, _streams),
        consequence(claims.pool_grows, _late),
        consequence(
            claims.comparison_agrees,
            lambda: product(
                [_COINS, _COINS[::-1], [_die(1, 3), _die(1, 1), _die(1, 3)]],
                map(_counts, ([1, 2], [1], [3, 30], [1, 1, 1])),
                Code,
            ),
            "seven coins, in each code",
        ),
    ],
}
