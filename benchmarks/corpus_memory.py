"""Peak memory of `limitlearn count`, as copies of a treebank are piped through it.

Usage: python -m benchmarks.corpus_memory [MILLIONS_OF_WORDS ...]
"""

import json
import lzma
import subprocess
import sys

import psutil

from benchmarks.public_data import dataset

COMMAND = (sys.executable, "-m", "limitlearn", "count", "-", "--json", "--jobs")
COPIES_A_MILLION = 4.52


def megabytes(process: psutil.Process) -> tuple[float, float]:
    """The largest resident set in a process's family, and its total with shared pages once."""
    family = [each.memory_full_info() for each in (process, *process.children(recursive=True))]
    shares = (getattr(memory, "pss", memory.rss) for memory in family)
    return max(memory.rss for memory in family) / 1e6, sum(shares) / 1e6


def measure(text: bytes, millions: float, jobs: int) -> str:
    """Run the command, and look at its memory after each copy that it is given."""
    largest = together = 0.0
    with psutil.Popen(
        [*COMMAND, str(jobs)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        for _ in range(round(millions * COPIES_A_MILLION + 0.49)):
            child.stdin.write(text)
            largest, together = map(max, (largest, together), megabytes(child))
        words = json.loads(child.communicate()[0])["words"]
    return (
        f"{words:>12,} words, --jobs {jobs}: largest process {largest:.0f} MB, "
        f"all together {together:.0f} MB"
    )


def main() -> None:
    """Measure each size on one process and on two."""
    files = sorted(dataset("ud-english-ewt").glob("*.xz"))
    text = b"".join(lzma.decompress(file.read_bytes()) for file in files)
    for millions in map(float, sys.argv[1:] or (1, 10, 100)):
        for jobs in 1, 2:
            print(measure(text, millions, jobs), flush=True)


if __name__ == "__main__":
    main()
