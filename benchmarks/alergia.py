"""The time to the final guess on automata, against AALpy's Alergia on the same strings.

Both start from a list of 100,000 sentences. Run: python -m benchmarks.alergia [COUNT]
"""

import statistics
import sys
import time

from aalpy.learning_algs import run_Alergia

from benchmarks.random_models import random_automaton
from benchmarks.timing import cpu_seconds
from cpi import Sample, diff
from cpi.search import identify

FIRST_SEED = 5000


def ours(strings):
    """The result, and the CPU seconds at which its model took the lead."""
    began, first_seen = time.process_time(), {}

    def note(progress):
        if progress.lead:
            first_seen.setdefault(progress.lead.steps, time.process_time() - began)

    result = identify(Sample(strings), families=["automaton"], on_progress=note)
    return result, first_seen[result.leads[-1].steps]


def main(count):
    ratios = []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        target = random_automaton(seed)
        strings = list(target.draws(100_000, seed))
        marked = [["<start>", *sentence, "<end>"] for sentence in strings]
        peer = cpu_seconds(lambda data=marked: run_Alergia(data, automaton_type="mc"), rounds=1)
        result, seconds = ours(strings)
        exact = diff(result.model, target).verdict == "same"
        ratios.append(peer / seconds)
        print(f"seed {seed}: {seconds:.2f} s, Alergia {peer:.2f} s, exact: {exact}", flush=True)
    low, middle, high = min(ratios), statistics.median(ratios), max(ratios)
    print(f"Alergia's time over ours: {low:.1f} to {high:.1f}, median {middle:.1f} (target: 1)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
