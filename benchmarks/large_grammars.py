"""How often the search identifies a grammar of real size exactly, with no hint of its family.

The search sees 30,000 draws, and 2,000 are fresh. A `toy` language is model-written, with
agreement, relatives and complements, 17 to 25 phrase rules and 15 to 42 words. A `large` one has 45
to 55 phrase rules. `potashnik` is the 22 grammars of Potashnik (arXiv 2312.15321) with seeded
weights, and `white-cotterell` that of White & Cotterell (2021), of some 1,450 rules.

A success is a model that `diff` does not tell from the target. For a miss, the excess is in bits a
sentence over the target, on fresh draws that the model derives, and then in bits of the two-part
cost of the whole sample. That is against the target as it is written, which a right answer may also
beat, by about a hundred bits on a large grammar.

Run: python -m benchmarks.large_grammars KIND --first SEED --count N
"""

import argparse
import time
from math import log2

from benchmarks.ablation.trial import ending_at
from benchmarks.public_grammars import potashnik, potashnik_names, white_cotterell
from benchmarks.timing import cpu_time
from benchmarks.toy_languages import toy_language
from cpi import Sample, diff
from cpi.classes import as_candidate
from cpi.judge import score
from cpi.search import identify
from mdl.processes import available_cores

FRESH_DRAWS = 2000


def targets(kind, seed):
    """The named grammars of one kind for a seed. For White & Cotterell it sets the word order."""
    if kind == "potashnik":
        return [(name, potashnik(name, seed)) for name in potashnik_names()]
    if kind == "white-cotterell":
        return [(f"order {seed % 64}", white_cotterell(seed % 64))]
    return [(f"seed {seed}", toy_language(seed, *{"toy": (17, 25), "large": (45, 55)}[kind]))]


def excess(model, target, sample, seed):
    """A report of the model's loss on fresh draws, and on the sample, where luck may favour it."""
    ours, theirs = (float(score(as_candidate(each), sample).total_bits) for each in (model, target))
    fresh = list(target.draws(FRESH_DRAWS, seed))
    pairs = zip(target.probabilities(fresh), model.probabilities(fresh), strict=True)
    ratios = [true / found for true, found in pairs if found]
    bits = sum(log2(r.numerator) - log2(r.denominator) for r in ratios) / max(len(ratios), 1)
    return (
        f", {bits:.3f} bits a sentence over, {FRESH_DRAWS - len(ratios)} fresh draws not derived, "
        f"{ours - theirs:+.1f} bits in all"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["toy", "large", "potashnik", "white-cotterell"])
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1)
    parser.add_argument("--draws", type=int, default=30_000)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--jobs", type=int, default=available_cores())
    parser.add_argument("--until-right", action="store_true", help="stop at a right leader")
    options, results = parser.parse_args(), []
    for seed in range(options.first, options.first + options.count):
        for name, target in targets(options.kind, seed):
            sample, began = Sample(target.draws(options.draws, seed)), time.monotonic()
            cpu = cpu_time()
            ending = ending_at(target, KeyboardInterrupt) if options.until_right else None
            limits = {"seconds": options.seconds, "steps": options.steps, "jobs": options.jobs}
            result = identify(sample, **limits, on_progress=ending)
            took, cpu, lead = time.monotonic() - began, cpu_time() - cpu, result.leads[-1]
            results.append(right := diff(result.model, target).verdict != "different")
            print(
                f"{name}: {'identified' if right else 'MISSED'}, {lead.model.family}, "
                f"{result.fit}, final guess at {lead.seconds:.1f} s and step {lead.steps}, "
                f"done at {took:.1f} s and step {result.steps}, in {cpu:.0f} CPU seconds"
                + ("" if right else excess(result.model, target, sample, seed + 10**6)),
                flush=True,
            )
    print(f"{options.kind}: {sum(results)} of {len(results)} identified")


if __name__ == "__main__":
    main()
