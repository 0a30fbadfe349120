"""Identify thirty languages with nested counts, kept strings and several branches.

The languages are model-written. Run: python -m benchmarks.harder_languages [NAME...]
"""

import argparse
import time

from cpi import Program, Sample, diff
from cpi.search import identify
from mdl.processes import available_cores

N, M, K = (
    f"{name} ~ geometric({p}) from 1;" for name, p in zip("nmk", ["1/3", "1/2", "2/5"], strict=True)
)
AB, ABC = "('a' [1/2] | 'b' [1/2])", "('a' [1/2] | 'b' [1/4] | 'c' [1/4])"
LANGUAGES = {
    "w^m": f"{N} {M} x={AB}^n x^m",
    "w(cw)^m": f"{N} {M} x={AB}^n ('c' x)^m",
    "wcw^m": f"{N} {M} x={AB}^n 'c' x^m",
    "(wc)^m": f"{N} {M} x=({AB}^n 'c') x^m",
    "w^|w|": f"{M} x={AB}^m x^m",
    "wc^|w|": f"{N} {AB}^n 'c'^n",
    "wa^|w|": f"{N} {AB}^n 'a'^n",
    "wc^|w|w": f"{N} x={AB}^n 'c'^n x",
    "wa^|w|w": f"{N} x={AB}^n 'a'^n x",
    "a^|w|ww": f"{N} 'a'^n x={AB}^n x",
    "wwc^2|w|": f"{N} x={AB}^n x 'c'^(2*n)",
    "www": f"{N} x={AB}^n x x",
    "wRww": f"{N} x={AB}^n reverse(x) x",
    "ww3": f"{N} x={ABC}^n x",
    "wcvwv": f"{N} {M} x={AB}^n 'c' y={AB}^m x y",
    "wd^mRw": f"{N} {M} x={ABC}^n 'd'^m reverse(x)",
    "anbnm": f"{N} {M} 'a'^n 'b'^(n*m)",
    "anbmcnm": f"{N} {M} 'a'^n 'b'^m 'c'^(n*m)",
    "(anbn)^m": f"{N} {M} ('a'^n 'b'^n)^m",
    "(abn)^n": f"{M} ('a' 'b'^m)^m",
    "a2^n": "n ~ geometric(2/3) from 0; 'a'^(2^n)",
    "anbn2": f"{M} 'a'^m 'b'^(m*m)",
    "counting": f"{N} for i to n ('a' 'b'^i)",
    "aibi": f"{M} for i to m ('a'^i 'b'^i)",
    "anbmckx2": f"{N} {M} {K} 'a'^n 'b'^m 'c'^k 'a'^n 'b'^m 'c'^k",
    "anbn+1cn+2": f"{N} 'a'^n 'b'^(n + 1) 'c'^(n + 2)",
    "abnban": f"{N} ('a' 'b')^n ('b' 'a')^n 'c'^n",
    "anbmanbmccc": f"{N} {M} 'a'^n 'b'^m 'a'^n 'b'^m 'c' 'c' 'c'",
    "anbncnUww": f"{N} ('c'^n 'd'^n 'e'^n [1/3] | (x={AB}^n x) [2/3])",
    "three": f"{N} ('a'^n 'b'^n 'c'^n [1/2] | 'b'^n 'a'^(2*n) [1/4] | 'c'^n [1/4])",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(LANGUAGES))
    parser.add_argument("--draws", type=int, default=30_000)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--jobs", type=int, default=available_cores())
    parser.add_argument("--family", action="append")
    options = parser.parse_args()
    identified = 0
    for name in options.names:
        truth = Program(text=LANGUAGES[name])
        sample, began = Sample(truth.draws(options.draws, seed=0)), time.monotonic()
        result = identify(sample, steps=options.steps, families=options.family, jobs=options.jobs)
        took, right = time.monotonic() - began, diff(result.model, truth).verdict != "different"
        identified += right
        print(
            f"{name:13}{'identified' if right else 'MISSED':11}{result.fit:11}"
            f"final guess at step {result.leads[-1].steps} of {result.steps}, done in {took:.1f} s",
            flush=True,
        )
        if not right:
            print(str(result.model)[:300])
    print(f"{identified} of {len(options.names)} identified")


if __name__ == "__main__":
    main()
