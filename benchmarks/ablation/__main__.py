"""Take each stage or move out of the search in turn, and see what is lost.

Each module beside this one covers an area. It draws `cases` from seeds, and lists `PARTS`: for each
name, the attribute to replace and what stands in for it. A search ends once its leader is the true
distribution. A row gives the cases found, and the geometric mean of the steps, in which a miss
counts as twice the limit. Taking a part out changes the random course of a search, so expect the
steps to move by a fifth even if it does nothing.

Run: python -m benchmarks.ablation AREA [PART...] --first SEED --count N
"""

import argparse
from contextlib import ExitStack
from importlib import import_module
from inspect import isfunction
from pkgutil import resolve_name
from statistics import geometric_mean
from unittest.mock import patch

from benchmarks.ablation.trial import steps_to_find

AREAS = ["grammars", "noise", "programs", "skeletons", "states"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("area", choices=AREAS)
    parser.add_argument("parts", nargs="*", help="by default all; A+B takes out two at once")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=4)
    options = parser.parse_args()
    area = import_module(f"benchmarks.ablation.{options.area}")
    cases = [c for s in range(options.first, options.first + options.count) for c in area.cases(s)]
    print("cases:", *(case.name for case in cases))
    groups = [group.split("+") for group in options.parts or area.PARTS]
    parts = {part: area.PARTS[part] for group in groups for part in group}
    whole, idle = zip(*(watched(case, parts) for case in cases), strict=True)
    report("none", cases, whole)
    for group in groups:
        with ExitStack() as stack:
            for part in group:
                stack.enter_context(patch(*parts[part]))
            runs = zip(cases, whole, idle, strict=True)
            steps = [n if unused.issuperset(group) else steps_to_find(c) for c, n, unused in runs]
        report("+".join(group), cases, steps)


def watched(case, parts):
    """The steps of the whole search, and the parts that it never called, which cannot matter."""
    idle = set()

    def spy(part, function):
        idle.add(part)
        return lambda *args, **named: idle.discard(part) or function(*args, **named)

    with ExitStack() as stack:
        for part, (name, _) in parts.items():
            if isfunction(original := resolve_name(name)):
                stack.enter_context(patch(name, spy(part, original)))
        return steps_to_find(case), idle


def report(part, cases, steps):
    limits = (case.options["steps"] for case in cases)
    paid = [2 * most if n is None else n + 1 for most, n in zip(limits, steps, strict=True)]
    found = f"{len(steps) - steps.count(None)} of {len(steps)}"
    print(f"without {part:14} {found:10}{geometric_mean(paid):7,.0f} steps ", *steps, flush=True)


if __name__ == "__main__":
    main()
