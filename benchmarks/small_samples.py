"""F-scores from 1 to 1,000 examples, beside memorising, and the default beside `--thorough`.

Precision is the share of the model's 25 likeliest sentences that are in the language. Recall is the
share of the language's 25 likeliest that the model allows. Fewer count if no more can be listed.
Memorising is the table of the sample. A search *failed* if the truth costs less than its answer.

With `--thorough STEPS`, each sample is also searched that long, to see whether the default stopped
too soon. The sets are those of true_languages.py, harder_languages.py and varied_languages.py, and
three targets from each generator of random_targets.py.

Run: `python -m benchmarks.small_samples [SET...] [--draws 10 100] [--seed 0]`
"""

import argparse
import time
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from statistics import harmonic_mean, mean, median

from benchmarks import harder_languages, true_languages, varied_languages
from benchmarks.random_targets import GENERATORS
from cpi import Sample, Table
from cpi.calculus.allowance import Allowance
from cpi.calculus.likeliest.sentences import ranked
from cpi.classes import as_candidate
from cpi.judge import score
from cpi.search import identify
from mdl.errors import TooLarge
from mdl.processes import available_cores

LIKELIEST, LISTING_STEPS = 25, 300_000
WRITTEN = {
    "harder": harder_languages.LANGUAGES,
    "varied": varied_languages.DEVELOPMENT,
    "held-out": varied_languages.HELD_OUT,
}


def languages(kind, seed):
    """The true models of a set, by name."""
    if kind == "formal":
        names = [*true_languages.PROGRAMS, *true_languages.GRAMMARS, *true_languages.LISTS]
        return {name: true_languages.true_model(name) for name in names}
    if kind == "random":
        seeds = range(3 * seed, 3 * seed + 3)
        return {f"{name}-{s}": make(s) for name, make in GENERATORS.items() for s in seeds}
    return {name: varied_languages.model_of(text) for name, text in WRITTEN[kind].items()}


def allowed_share(source, judge):
    """The share of one model's likeliest sentences that the other allows."""
    listed = ranked(source, Allowance(LISTING_STEPS, "listing sentences", "list fewer"))
    allowed = []
    with suppress(TooLarge):
        for sentence, _ in islice(listed, LIKELIEST):
            allowed.append(judge.probability(sentence) > 0)
    return mean(allowed or [0])


def f_score(model, truth):
    return harmonic_mean([allowed_share(model, truth), allowed_share(truth, model)])


def total_bits(result):
    return result.data_bits + result.model_bits


def trial(truth, sample, options):
    """What is measured on one sample."""
    began = time.monotonic()
    result = identify(sample, steps=options.steps, jobs=options.jobs)
    seconds = time.monotonic() - began
    table = Table(entries={x: Fraction(count, sample.size) for x, count in sample.items()})
    row = {
        "F": f_score(result.model, truth),
        "memorising": f_score(table, truth),
        "failed": score(as_candidate(truth), sample).total_bits < total_bits(result),
    }
    if options.thorough:
        longer = identify(sample, steps=options.thorough, thorough=True, jobs=options.jobs)
        row["as cheap as thorough"] = total_bits(result) <= total_bits(longer)
    return row, result.steps, seconds


def described(row):
    return ", ".join(f"{key} {value:.3f}" for key, value in row.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["formal", *WRITTEN, "random"])
    parser.add_argument("--draws", type=int, nargs="+", default=[1, 10, 100, 1000])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, help="take only every so many languages")
    parser.add_argument("--steps", type=int, default=30_000)
    parser.add_argument("--thorough", type=int, metavar="STEPS")
    parser.add_argument("--jobs", type=int, default=available_cores())
    options = parser.parse_args()
    for kind in options.sets:
        chosen = list(enumerate(languages(kind, options.seed).items()))[:: options.every]
        for draws in options.draws:
            trials = []
            for index, (name, truth) in chosen:
                sample = Sample(truth.draws(draws, seed=1000 * options.seed + index))
                trials.append(trial(truth, sample, options))
                print(f"  {name:20}{described(trials[-1][0])}, {trials[-1][1]} steps", flush=True)
            rows, steps, seconds = zip(*trials, strict=True)
            means = {key: mean(row[key] for row in rows) for key in rows[0]}
            print(
                f"{kind}, {len(rows)} samples of {draws}: {described(means)}; "
                f"median {median(steps):.0f} steps and {median(seconds):.1f} s"
            )


if __name__ == "__main__":
    main()
