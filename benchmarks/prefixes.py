"""All prefixes of 40 words, against their plain probability and against genlm-grammar.

Run `python -m benchmarks.prefixes`. It exits with 1 if the answers differ or a target is missed.
"""

import sys
from fractions import Fraction
from itertools import accumulate
from operator import mul

from benchmarks.timing import cpu_seconds
from cpi import Grammar, surprisals

MOST_OVER_PLAIN, LEAST_OVER_PEER = 3, 5
CASES = {
    "binary trees": ("S -> S S [2/5] | 'a' [3/5]", "a " * 40),
    "attachment": (
        """
        S -> NP VP [1]
        VP -> 'saw' NP [2/3] | VP PP [1/3]
        NP -> 'the' N [1/2] | 'she' [1/4] | NP PP [1/4]
        PP -> 'with' NP [3/5] | 'near' NP [2/5]
        N -> 'dog' [4/7] | 'fork' [3/7]
        """,
        "she saw the dog" + " with the fork near the dog" * 6,
    ),
}


def ours(text, sentence):
    """Each prefix's probability. The grammar is fresh, so its tables are timed too."""
    scored = surprisals(Grammar.from_text(text), sentence)[:-1]
    return list(accumulate((each.probability for each in scored), mul))


def theirs(text, sentence):
    """The same from its Earley parser, which is built once and keeps its chart between prefixes.

    Its own `prefix_grammar` sums the masses by iteration, which on fractions did not end within a
    minute. So it is given the grammar of prefixes, with each mass known to be 1.
    """
    from genlm.grammar import CFG, Float
    from genlm.grammar.parse.earley import Earley

    class Rational(Float):
        zero, one = Fraction(0), Fraction(1)

    source = Grammar.from_text(text)
    grammar = CFG(R=Rational, S="<0", V=source.vocabulary())
    for head, bodies in enumerate(source.grammar_rules()):
        for body, weight in bodies.items():
            symbols = [s if s in grammar.V else f"={s}" for s in body]
            grammar.add(weight, f"={head}", *symbols)
            for place, last in enumerate(symbols):
                grammar.add(weight, f"<{head}", *symbols[:place], last.replace("=", "<"))
    parser = Earley(grammar)

    def prefixes():
        parser.clear_cache()
        return [parser(sentence[:size]) for size in range(1, len(sentence) + 1)]

    return prefixes


def compare(name, text, sentence):
    """Print one case's CPU times, and say whether it meets the targets."""
    peer, fresh = theirs(text, sentence), [Grammar.from_text(text) for _ in range(30)]
    plain = cpu_seconds(lambda: fresh.pop().probability(sentence), 15)
    every = cpu_seconds(lambda: surprisals(fresh.pop(), sentence), 15)
    other = cpu_seconds(peer, 3)
    agree = peer() == ours(text, sentence)
    print(
        f"{name}: plain {1000 * plain:.1f} ms, all prefixes {1000 * every:.1f} ms "
        f"({every / plain:.1f} times that), genlm-grammar {1000 * other:.0f} ms "
        f"({other / every:.1f} times ours); the same fractions: {agree}"
    )
    return agree and every <= MOST_OVER_PLAIN * plain and other >= LEAST_OVER_PEER * every


if __name__ == "__main__":
    met = [compare(name, text, tuple(words.split())) for name, (text, words) in CASES.items()]
    sys.exit(not all(met))
