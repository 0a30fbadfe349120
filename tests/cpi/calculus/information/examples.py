"""Models whose information is known, and ways to read an answer's bounds."""

from fractions import Fraction as F
from math import log2

from cpi import (
    Automaton,
    Grammar,
    HiddenMarkov,
    Program,
)
from mdl import Bits, Interval
from proofs.cases.fit import automaton

G = Grammar.from_text
INFINITY, LOG3 = Bits.infinity(), Bits.log2(3)
ANBN = G("S -> 'a' S 'b' [1/3] | [2/3]")
UNIGRAM = automaton(("1/4", [("a", 0, "1/4"), ("b", 0, "1/2")]))
CRITICAL = G("S -> 'a' S S [1/2] | 'b' [1/2]")
ABC = Program(text="n ~ geometric(1/3) from 1; 'a'^n 'b'^n 'c'^n")
N = "n ~ geometric(1/2) from 1;"
TREES, RARE = "S -> S S [2/5] | 'a' [3/5]", F(1, 2**80)
ENDS_IN_A = Automaton(
    states=[{"arcs": [("a", 0, "1/4"), ("b", 0, "1/4"), ("a", 1, "1/2")]}, {"stop": 1}]
)


def hmm(a, stop=F(3, 4)):
    def state(a, stay):
        moves = {0: (1 - stop) * stay, 1: (1 - stop) * (1 - stay)}
        return {"emit": {"a": a, "b": 1 - a}, "stop": stop, "next": moves}

    start = {"next": {0: "1/2", 1: "1/2"}}
    return HiddenMarkov(start=start, states=[state(F(a), F(3, 4)), state(F(1, 5), F(1, 3))])


def ends(value):
    if isinstance(value, Interval):
        return float(value.low), float("inf" if value.high is None else value.high)
    return float(value), float(value)


def assert_bounds(value, truth, width, slack=1e-9):
    low, high = ends(value)
    assert isinstance(value, Interval)
    assert value.reason
    assert low - slack <= truth <= high + slack
    assert high - low <= width


def summed(source, model, texts):
    pairs = zip(source.probabilities(texts), model.probabilities(texts), strict=True)
    return sum(p * -log2(q) if q else float("inf") for p, q in pairs if p)
