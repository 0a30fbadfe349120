"""How often the search identifies a random target exactly, with no hint of its family.

Each seed gives a model with its own alphabet, and denominators up to 6, or 48 in tables. The search
sees 100,000 draws from it. The targets are small, and say nothing of larger models.

A success is a model that `diff` does not tell from the target. Those proved the same are counted.

Run: python -m benchmarks.random_targets FAMILY --first SEED --count N
"""

import argparse
import statistics

from benchmarks import random_models
from benchmarks.random_grammars import random_grammar
from cpi import Sample, diff
from cpi.search import identify

GENERATORS = {
    "table": random_models.random_table,
    "ngram": random_models.random_ngram,
    "automaton": random_models.random_automaton,
    "nondeterministic": random_models.random_nondeterministic,
    "hmm": random_models.random_hmm,
    "grammar": random_grammar,
    "program": random_models.random_program,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=GENERATORS)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--draws", type=int, default=100_000)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--family", action="append", help="give the search this hint")
    options = parser.parse_args()
    times, proved = [], 0
    for seed in range(options.first, options.first + options.count):
        target = GENERATORS[options.kind](seed)
        sample = Sample(target.draws(options.draws, seed))
        result = identify(
            sample, seconds=options.seconds, steps=options.steps, families=options.family
        )
        lead, found = result.leads[-1], diff(result.model, target)
        right = found.verdict != "different"
        proved += found.verdict == "same"
        grounds = found.verdict if found.length is None else f"{found.verdict} {found.length}"
        print(
            f"seed {seed}: {'identified' if right else 'MISSED'} ({grounds}), {lead.model.family}, "
            f"{result.fit}, {len(sample)} distinct, final guess at {lead.seconds:.1f} s "
            f"and step {lead.steps} of {result.steps}",
            flush=True,
        )
        if right:
            times.append(lead.seconds)
        else:
            print(f"target:\n{target}\nfound:\n{str(result.model)[:400]}")
    median = f"; median time to the final guess {statistics.median(times):.1f} s" if times else ""
    print(f"{options.kind}: {len(times)} of {options.count} identified, {proved} proved{median}")


if __name__ == "__main__":
    main()
