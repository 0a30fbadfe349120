"""The Poisson distribution, whose probabilities are irrational, given by rational bounds."""

from fractions import Fraction
from math import factorial

from cpi import ComputableDistribution


class Poisson(ComputableDistribution):
    def __init__(self, rate):
        self.rate = rate

    def __repr__(self):
        return f"Poisson({self.rate})"

    def term(self, k):
        return Fraction(self.rate**k, factorial(k))

    def bounds(self, sentence, bits):
        if not " ".join(sentence).isdecimal():
            return Fraction(0), Fraction(0)
        cut = 6 * self.rate + bits + 1  # From here on, the terms sum to under 2^-bits.
        total, own = sum(map(self.term, range(cut))), self.term(int(sentence[0]))
        return own / (total + 2 * self.term(cut)), own / total  # e^rate lies between.
