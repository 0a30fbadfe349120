"""Identify the languages of Yang & Piantadosi's benchmark, and compare with the true models.

The 24 languages are from Fleet, the benchmark of Yang & Piantadosi (2022), and their true models
are in true_languages.py. The search was developed with them in view, so this is no test on unseen
ones. An answer that is not proved the same agrees with the truth up to 256 tokens.

Run: `python -m benchmarks.formal_languages [--draws 1000] [NAME...]`
"""

import argparse
import time
from collections import Counter

from benchmarks.public_data import dataset
from benchmarks.true_languages import true_model
from cpi import diff
from cpi.files import read_sample
from cpi.search import identify
from mdl.processes import available_cores


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="languages or classes; by default all")
    parser.add_argument("--draws", type=int, default=100_000, choices=[1000, 100_000])
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--jobs", type=int, default=available_cores())
    parser.add_argument("--family", action="append")
    parser.add_argument("--show", action="store_true", help="print each model")
    options = parser.parse_args()
    identified, tried, times = Counter(), Counter(), []
    for path in sorted(dataset("formal-languages").glob(f"*/*-{options.draws}.txt")):
        kind, name = path.parent.name, path.name.split("-")[0]
        if options.names and not {kind, name} & set(options.names):
            continue
        sample = read_sample(path, chars=True, counts=True)
        began = time.monotonic()
        result = identify(
            sample,
            seconds=options.seconds,
            steps=options.steps,
            families=options.family,
            jobs=options.jobs,
        )
        took, found = time.monotonic() - began, diff(result.model, true_model(name))
        right = found.verdict != "different"
        identified[kind] += right
        tried[kind] += 1
        times.append(took)
        print(
            f"{kind:13}{name:13}{'identified' if right else 'MISSED':11}{result.model.family:10}"
            f"{result.fit:11}final guess {result.leads[-1].seconds:5.2f} s, "
            f"done {took:4.1f} s, {result.steps} steps, {found.verdict} {found.length or ''}",
            flush=True,
        )
        if options.show:
            print(result.model)
    print(", ".join(f"{kind} {identified[kind]} of {tried[kind]}" for kind in tried))
    print(f"done in {sum(times) / len(times):.2f} s on average, and {max(times):.1f} s at most")


if __name__ == "__main__":
    main()
