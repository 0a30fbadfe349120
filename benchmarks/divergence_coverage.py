"""How often the interval of `estimate_divergence` holds a known divergence, and how wide it is.

Run `python -m benchmarks.divergence_coverage [SEEDS [DRAWS...]]`. It exits with 1 if any pair but
the last is covered under 95% of the time. A plain source cannot be listed, so it shows what the
draws do alone. The last pair has most of its divergence beyond the cap, on purpose.
"""

import sys
from fractions import Fraction
from math import log2
from statistics import median

from cpi import Distribution, Geometric, Grammar, Table, divergence, estimate_divergence


class Plain(Distribution):
    """A model that can only be sampled and scored."""

    def __init__(self, model):
        self.model = model

    def probability(self, sentence):
        return self.model.probability(sentence)

    def draw_many(self, source, count):
        return self.model.draw_many(source, count)


def rare(chance, bits):
    """Two tables, of which the second charges so many more bits for a rare sentence."""
    return [Table(entries={"a": 1 - c, "b": c}) for c in (chance, chance / 2**bits)]


def words(*weights):
    """Any string of a, b, c and so on. What the weights leave is the chance of stopping."""
    rules = (f"'{token}' S [{w}] | " for token, w in zip("abcde", weights, strict=False))
    return Grammar.from_text(f"S -> {''.join(rules)}[{1 - sum(map(Fraction, weights))}]")


class Powers(Distribution):
    """The numbers n = 2^k have chance 3/4^(k+1), so n has a mean but no variance."""

    def probability(self, sentence):
        return Fraction(3, 4 * int(sentence[0]) ** 2)

    def draw(self, source):
        return (str(2 ** int(Geometric(stop="3/4").draw(source)[0])),)


def _pair(p, q, plain=False, cap=16):
    return Plain(p) if plain else p, q, float(divergence(p, q)), cap


_RARE_WORD = Fraction(1, 10**4)
PAIRS = {
    "near-equal coins, plain": _pair(
        *(Table(entries={"a": c, "b": 1 - c}) for c in (Fraction(1, 2), Fraction(51, 100))), True
    ),
    "skewed geometrics, plain": _pair(Geometric(stop="1/10"), Geometric(stop="1/2"), True),
    "long sentences of two words": _pair(words("1/2", "2/5"), words("4/5", "1/10")),
    "infinite variance, plain": (Powers(), Geometric(stop="1/2"), 2.5 + log2(3 / 4) - 2 / 3, 16),
    "1 in 1,000 costs 12 bits, plain": _pair(*rare(Fraction(1, 1000), 12), True),
    "1 word in 10,000 costs 200 bits": _pair(
        words("1/4", "1/4", "1/4", _RARE_WORD), words("1/4", "1/4", "1/4", _RARE_WORD / 2**200)
    ),
    "1 in 1,000 costs 500 bits, plain, cap 512": _pair(*rare(Fraction(1, 1000), 500), True, 512),
    "1 in 1,000 costs 500 bits, plain": _pair(*rare(Fraction(1, 1000), 500), True),
}
"""The source, the model, their divergence, and the least cap."""
BEYOND_THE_CAP = "1 in 1,000 costs 500 bits, plain"


def measured(name, draws, seeds):
    """How many of the seeds' intervals hold the divergence, and their median width."""
    p, q, truth, cap = PAIRS[name]
    found = [estimate_divergence(p, q, draws=draws, seed=seed, cap=cap) for seed in range(seeds)]
    return sum(e.low <= truth <= e.high for e in found), median(e.high - e.low for e in found)


def main(seeds=100, *sizes):
    failed = False
    for name, (_, _, truth, _) in PAIRS.items():
        for draws in sizes or (100, 1000):
            held, width = measured(name, draws, seeds)
            row = f"{name:42}{truth:8.4f} bits {draws:7,} draws {held:4}/{seeds}"
            print(f"{row} held, median width {float(width):.3f}", flush=True)
            failed |= name != BEYOND_THE_CAP and held < 0.95 * seeds
    return failed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
