"""Scoring 10,000 sentences with a next-token program, against CPython's own run of its text.

Run `python -m benchmarks.next_token`. It exits with 1 if answers differ or the target is missed.
The target is against CPython on fractions. The two faster peers are shown for information.
"""

import ast
import sys
from fractions import Fraction
from functools import cache, partial

from benchmarks.exact_python import weights_function
from benchmarks.timing import cpu_seconds
from cpi import NextTokenProgram

SENTENCES, MOST_OVER_PEER, TARGET_PEER = 10_000, 10, "on fractions"
PEERS = {
    TARGET_PEER: (Fraction, False),
    "with integers kept as integers": (int, False),
    "with that, and prefixes cached": (int, True),
}
TEXTS = {
    "prime lengths": """
def weights(prefix):
    n = len(prefix)
    prime = n > 1 and all(n % k != 0 for k in range(2, n))
    return {"a": 2, None: 1 if prime else 0}""",
    "repeated words": """
WORDS = "a", "b", "c", "d", "e", "f", "g", "h"
def weights(prefix):
    return {t: prefix.count(t) + 1 / 2 if t else (len(prefix) + 4) / 6 for t in WORDS + (None,)}""",
    "loops on integers": """
def weights(prefix):
    state = 1
    for token in prefix:
        for k in range(5):
            state = (3 * state + k + (token == "a")) % 101
    return {"a": 50 + state, "b": 150 - state, "c": 100, None: 40}""",
}


def _compiled(text, number):
    """Its `/` gives a fraction, and each literal of arithmetic is made a `number`, once."""
    tree, names = ast.parse(text), {"Div": Fraction}

    def operand(node):
        if number is int or not isinstance(node, ast.Constant):
            return node
        names[name := f"_{node.value}"] = number(node.value)
        return ast.Name(name, ast.Load())

    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp):
            node.left, node.right = operand(node.left), operand(node.right)
    return weights_function(tree, names)


def ours(text, sentences):
    """The model is fresh, so reading its text is timed too, and no prefix is known."""
    return NextTokenProgram(text=text).probabilities(sentences)


def theirs(text, sentences, number, cached):
    """The same from CPython, which may keep the weights of each prefix and their sum."""
    weights_after = _compiled(text, number)

    def step(prefix):
        weights = weights_after(prefix)
        return weights, sum(weights.values())

    def probability(sentence):
        top = bottom = 1
        for size, token in enumerate((*sentence, None)):
            weights, total = step(sentence[:size])
            top, bottom = top * weights[token], bottom * total
        return Fraction(top, bottom)

    step = cache(step) if cached else step
    return list(map(probability, sentences))


def main():
    """Print a row for each program, and return whether all met the target."""
    met = True
    for name, text in TEXTS.items():
        drawn = list(NextTokenProgram(text=text).draws(SENTENCES, seed=1))
        agree = ours(text, drawn) == theirs(text, drawn, int, cached=True)
        own = cpu_seconds(partial(ours, text, drawn), rounds=1)
        print(f"{name}: {own:.3f} s" + ("" if agree else ", AND THE ANSWERS DIFFER"))
        for peer, options in PEERS.items():
            ratio = own / cpu_seconds(partial(theirs, text, drawn, *options), rounds=1)
            missed = peer == TARGET_PEER and ratio > MOST_OVER_PEER
            print(f"  {ratio:.2f} times CPython {peer}" + ": missed" * missed)
            met = met and agree and not missed
    return met


if __name__ == "__main__":
    sys.exit(not main())
