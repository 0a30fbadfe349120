"""Models and samples on which the test of fit is checked."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import perm

import cpi
from cpi import Candidate, Distribution, Model, Program, Sample, Sentence, Source, Table
from cpi.coding import alphabet_code, as_model
from proofs.cases import models

RARE = Fraction(1, 2**40)


class Own(Distribution):
    """A distribution of no built-in family, of which only the probabilities can be asked."""

    def __init__(self, p: Callable[[Sentence], Fraction]) -> None:
        self._p = p

    def probability(self, sentence: Sentence) -> Fraction:
        """What the function says."""
        return self._p(sentence)


class Arrangements(Distribution):
    """So many different tokens, in any order."""

    def __init__(self, tokens: Sequence[str], size: int) -> None:
        self._tokens, self._size = tokens, size

    def probability(self, sentence: Sentence) -> Fraction:
        """The same for every arrangement."""
        is_one = len(sentence) == len(set(sentence) & set(self._tokens)) == self._size
        return Fraction(is_one, perm(len(self._tokens), self._size))

    def draw(self, source: Source) -> Sentence:
        """One arrangement."""
        left = list(self._tokens)
        return tuple(left.pop(source.below(len(left))) for _ in range(self._size))


def listed(**probabilities: Fraction) -> Own:
    """One-token sentences with these probabilities, which need not sum to 1."""
    return Own(lambda x: probabilities.get(" ".join(x), Fraction(0)))


def table(**entries: str) -> Table:
    """A table of one-token sentences."""
    return Table.model_validate({"entries": entries})


def automaton(*states: tuple[str, Sequence[tuple[str, int, str]]]) -> Model:
    """An automaton, from each state's chance of stopping and its arcs."""
    return as_model(models.automaton(*states))


def any_of(tokens: Sequence[str]) -> str:
    """A part of a program that emits one of the tokens, each as likely as another."""
    return "(" + " | ".join(f"'{token}' [1/{len(tokens)}]" for token in tokens) + ")"


def uneven(sentence: Sentence) -> Fraction:
    """Positive on every sentence of short tokens, and different for most neighbours."""
    size = sum(sum(token.encode()) % 3 + 30 for token in sentence)
    return Fraction(1, 2 ** (size + 1))


def small_samples() -> Iterator[tuple[Distribution, Sample]]:
    """Every family, a user's own distribution, and the edges of the coarsenings."""
    short = Sample({"a b": 3, "a": 2, "b a b": 2, "b b a a": 1, "a a b": 1, "b": 1, "ε": 1})
    machine = automaton(
        ("1/4", [("a", 0, "1/4"), ("b", 0, "1/8"), ("a", 1, "1/8"), ("b", 2, "1/4")]),
        ("1/3", [("b", 0, "2/3")]),
        ("1/2", [("a", 1, "1/2")]),
    )
    yield machine, short
    rules = "S -> A S [1/3] | A 'a' A [1/6] | A [1/4] | [1/4]\nA -> 'a' [1/2] | 'b' [1/2]"
    yield cpi.Grammar.from_text(rules), short
    text = f"n ~ geometric(1/3) from 0; x={any_of('ab')}^n (reverse(x) [1/3] | 'c' 'c' [2/3])"
    mixed = cpi.Mixture(
        components=((Fraction(1, 3), Program(text=text)), (Fraction(2, 3), table(a="1/2", c="1/2")))
    )
    yield mixed, Sample({"a b b a": 2, "c c": 3, "c": 2, "b c c": 2, "a": 1})
    yield cpi.Geometric(stop=Fraction(1, 50)), Sample({7: 3, 10: 1, 11: 2, 108: 1, 40: 1})
    long = Program(
        text=f"({any_of(['a', 'b', 'c', 'dd', 'é'])} ({any_of('ab')} [1/2] | 'b' 'a' [1/2]))^6"
    )
    yield Own(uneven), Sample([*long.draws(5, seed=1), "7"])
    twos = Program(text=f"{any_of('bc')}^7")
    yield Own(uneven), Sample(twos.draws(9, seed=0))
    edges = listed(a=Fraction(1, 4), b=Fraction(1, 17), c=Fraction(1, 16), d=Fraction(1, 4**16),
                   e=Fraction(1, 4**16 + 1), f=RARE, g=RARE, h=Fraction(1, 4**15))  # fmt: skip
    yield edges, Sample({"a": 3, "b": 2, "c": 1, "d": 2, "e": 1, "f": 2, "g": 2, "h": 1})


def near_ties() -> Iterator[tuple[Distribution, Sample]]:
    """On two equal draws the weakest urn leads by (1 + p) / 2p, which is 2^8 at p = 1/511."""
    for nudge in 0, Fraction(1, 2**300):
        yield listed(a=Fraction(1, 511) + nudge), Sample({"a": 2})


def _branching() -> tuple[Model, ...]:
    """One distribution in three families, with a light branch that emits b a."""
    return (
        cpi.Grammar.from_text("S -> 'a' S [1/2] | 'b' [2/5] | 'b' 'a' [1/10]"),
        Program(text="n ~ geometric(1/2) from 0; 'a'^n ('b' [4/5] | 'b' 'a' [1/5])"),
        automaton(("0", [("a", 0, "1/2"), ("b", 1, "1/2")]), ("4/5", [("a", 2, "1/5")]), ("1", [])),
    )


def stray_draws() -> Iterator[tuple[Model, Sample, bool]]:
    """Samples of many sentences, and whether just one draw, early or late, needs a branch."""
    for model, places in product(_branching(), ([], [0], [32], [33], [50], [0, 50])):
        strays = ["a " * n + "b a" for n in places]
        yield model, Sample(["a " * n + "b" for n in range(2, 40)] + strays), len(places) == 1


def certified() -> Iterator[tuple[list[Candidate], Sample, bool]]:
    """A ranked pool, its sample, and whether the first model shows a sign of memorising."""
    fair, bent, sure = table(a="1/2", b="1/2"), table(a="1/3", b="2/3"), table(a="1")
    pool = [Candidate(fair, 5), Candidate(fair, 6), Candidate(bent, 9)]
    yield pool, Sample({"a": 18}), False
    yield pool, Sample({"a": 2, "b": 3}), False
    yield pool, Sample({"a": 3, "b": 1}), True
    yield [Candidate(Program(text=any_of("abc")), 0)], Sample({"a": 2, "b": 2, "c": 1}), True
    yield (
        [Candidate(Program(text="'a' 'a' 'b' [1/2] | 'b' [1/2]"), 0)],
        Sample({"a a b": 2, "b": 2}),
        False,
    )
    structure = len(alphabet_code(["a", "b"])) + 4
    for bits in structure, structure + 1:
        yield [Candidate(fair, bits)], Sample({"a": 2, "b": 2}), bits > structure
    yield [Candidate(sure, 1), *pool], Sample({"a": 2, "b": 2}), False
    for draws in 17, 18:  # The test gains its power, and the draws come to pay for the bits.
        yield [Candidate(listed(a=Fraction(1)), 18)], Sample({"a": draws}), draws < 18
    for model in _branching():
        for strays in 1, 2:
            yield (
                [Candidate(model, 0)],
                Sample({"b": 2, "a b": 1, "a a b": 1, "b a": strays}),
                strays == 1,
            )
    yield (
        [Candidate(Program(text="n ~ geometric(1/2) from 0; 'a'^n 'b'"), 0)],
        Sample({"b": 2, "a a b": 1}),
        True,
    )
    for rare in 15, 16:  # A common sentence is tested, and a quarter or more of the draws are not.
        others = {f"b{n}": 1 for n in range(rare)}
        mixed = listed(a=Fraction(3, 4), **dict.fromkeys(others, Fraction(1, 4096)))
        yield [Candidate(mixed, 30)], Sample({"a": 45, **others}), False
    # Within noise a rare error is no sign, but a rare sentence is, and so is having only errors.
    heard = cpi.Noisy(model=fair, edits=Fraction(1, 9), strays=Fraction(1, 9))
    for counts, memorised in ({"a": 30, "b": 30}, False), ({"a": 3, "b": 1}, True), ({}, True):
        yield [Candidate(heard, 0)], Sample({"a b": 1, **counts}), memorised


def wrong_in_one_respect() -> Iterator[tuple[Distribution, Distribution, int]]:
    """A model, the truth, and enough draws, among which a sentence is unlikely to repeat."""
    words = [f"w{i}" for i in range(16)]
    word = any_of(words)
    mirrored = Program(text=f"n ~ geometric(1/8) from 0; x={word}^n reverse(x)")
    yield mirrored, Program(text=f"x={word}^8 reverse(x)"), 20
    free = Program(text=f"{word}^16")
    yield Own(free.probability), Arrangements(words, 16), 150
    yield free, Program(text=f"(x={word} x {word} {word})^4"), 100
    yield cpi.Geometric(stop=Fraction(1, 2)), cpi.Geometric(stop=Fraction(1, 200)), 30
