"""Take each stage or move out of the search in turn, and see what is lost.

Each module beside this one covers an area. It draws `cases` from seeds, and lists `PARTS`: for each
name, the attribute to replace and what stands in for it. A search ends once its leader is the true
distribution. A row gives the cases found, and the geometric mean of the steps, in which a miss
counts as twice the limit. Taking a part out changes the random course of a search, so expect the
steps to move by a fifth even if it does nothing.

Run: python -m benchmarks.ablation AREA [PART...] --first SEED --count N
"""

import argparse
from contextlib import nullcontext
from importlib import import_module
from statistics import geometric_mean
from unittest.mock import patch

from benchmarks.ablation.trial import steps_to_find

AREAS = ["grammars", "noise", "programs", "states"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("area", choices=AREAS)
    parser.add_argument("parts", nargs="*", help="by default all; `none` is the whole search")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=4)
    options = parser.parse_args()
    area = import_module(f"benchmarks.ablation.{options.area}")
    cases = [c for s in range(options.first, options.first + options.count) for c in area.cases(s)]
    print("cases:", *(case.name for case in cases))
    for part in options.parts or ["none", *area.PARTS]:
        with nullcontext() if part == "none" else patch(*area.PARTS[part]):
            steps = list(map(steps_to_find, cases))
        paid = (
            2 * c.options["steps"] if n is None else n + 1
            for c, n in zip(cases, steps, strict=True)
        )
        found = f"{len(steps) - steps.count(None)} of {len(steps)}"
        print(f"without {part:14}{found:10}{geometric_mean(paid):7,.0f} steps  {steps}", flush=True)


if __name__ == "__main__":
    main()
