"""How many random Markov chains are identified exactly. Run: python -m benchmarks.markov_chains

Each has 2 to 6 sentences that all lead to one another, and denominators up to 6.
"""

import random
import time
from collections import Counter
from fractions import Fraction

import click

from cpi import MarkovChain, Sample
from cpi.search import identify_chain

SENTENCES = ["yes", "no", "what is that", "a dog", "a big dog", "look at that", "more", "all gone"]


def random_chain(seed):
    generator = random.Random(seed)
    sentences = generator.sample(SENTENCES, generator.randint(2, 6))

    def row():
        shares = Counter(generator.choices(sentences, k=generator.randint(1, 6)))
        return {sentence: Fraction(n, shares.total()) for sentence, n in shares.items()}

    while True:
        chain = MarkovChain(rows={sentence: row() for sentence in sentences})
        if (visited := chain.stationary()) and len(visited.entries) == len(sentences):
            return chain


@click.command()
@click.option("--first", default=5000, help="The first seed.")
@click.option("--count", default=20)
@click.option("--draws", default=100_000)
def main(first, count, draws):
    outcomes, slowest = Counter(), 0
    for seed in range(first, first + count):
        chain = random_chain(seed)
        run = list(chain.draws(draws, seed))
        began = time.process_time()
        result = identify_chain(Sample(run))
        slowest = max(slowest, time.process_time() - began)
        outcomes["identified" if result.chain == chain else "missed", result.fit] += 1
    for (outcome, fit), times in sorted(outcomes.items()):
        print(f"{outcome}, {fit}: {times} of {count}")
    print(f"slowest: {slowest:.2f} s of CPU")


if __name__ == "__main__":
    main()
