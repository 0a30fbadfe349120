"""Counting all 15 constructions, against other libraries merely reading the same CoNLL-U.

`rustling` is in Rust, and is the fastest reader that we know. `conllu` is pure Python. Times are
CPU seconds on one core without start-up, on uncompressed files: the best of five runs, or one run
for `conllu`. They vary by about a tenth from run to run.

Counting needs line numbers, bounded memory and speed, so the readers are our own. `conllu` builds a
Python object for every word, and `rustling` and `pylangacq` hold whole files. `pylangacq` also
gives the replacement for a spoken form, which hides the contractions that five constructions are
about. Our reader checks every row and tree with NumPy, and matches only sentences with a word that
some pattern needs.

Usage: python -m benchmarks.corpus_speed [FOLDER of .conllu.xz files ...]
"""

import lzma
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import conllu
import rustling

from benchmarks.public_data import dataset
from mdl.corpus import Selection, count_corpus

TREEBANKS = ("ud-english-ewt", "ud-english-childes")
ROUNDS, COPIES = 5, 3


def unpacked(folder: Path) -> bytes:
    """A treebank's files as one."""
    return b"".join(lzma.decompress(file.read_bytes()) for file in sorted(folder.glob("*.xz")))


def cpu_seconds(work: Callable[[], object]) -> float:
    """The CPU time of all threads, without the time to free the result."""
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    del result
    return seconds


def read_with_conllu(path: Path) -> int:
    """Parse every sentence."""
    with path.open(encoding="utf-8") as stream:
        return sum(1 for _ in conllu.parse_incr(stream))


def compare(name: str, path: Path, *, slow_peer: bool) -> None:
    """Print the best times of rounds in which the two fast programs take turns."""
    everyone = Selection(speakers=("all",))
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(cpu_seconds(lambda: count_corpus(path, selection=everyone)))
        theirs.append(cpu_seconds(lambda: rustling.read_conllu(str(path))))
    print(f"{name}: limitlearn {min(ours):.3f} s (first call {ours[0]:.3f} s)")
    print(f"  rustling {min(theirs):.3f} s (first call {theirs[0]:.3f} s)", end=", ")
    print(f"{min(theirs) / min(ours):.1f} times as long; the target is 2")
    if slow_peer:
        slow = cpu_seconds(lambda: read_with_conllu(path))
        print(f"  conllu {slow:.2f} s, {slow / min(ours):.0f} times as long; the target is 15")


def main() -> None:
    """Compare on each treebank, and on a longer file made of copies of them."""
    folders = [Path(name) for name in sys.argv[1:]] or list(map(dataset, TREEBANKS))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "treebank.conllu")
        for folder in folders:
            path.write_bytes(unpacked(folder))
            compare(folder.name, path, slow_peer=True)
        path.write_bytes(b"".join(map(unpacked, folders)) * COPIES)
        compare(f"all of them, {COPIES} times over", path, slow_peer=False)


if __name__ == "__main__":
    main()
