"""`limitlearn count` with its default jobs against ``--jobs 1``, in wall time on an idle machine.

Usage: python -m benchmarks.corpus_jobs [MILLIONS_OF_WORDS ...]
"""

import lzma
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.public_data import dataset

COPIES_A_MILLION, ROUNDS = 4.52, 3


def seconds(path: Path, *options: str) -> float:
    """The wall time of one run."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "limitlearn", "count", path, "--json", *options]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    """Print the best times of rounds in which the two take turns, on copies of EWT."""
    files = sorted(dataset("ud-english-ewt").glob("*.xz"))
    text = b"".join(lzma.decompress(file.read_bytes()) for file in files)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "copies.conllu")
        for millions in map(float, sys.argv[1:] or (2, 5, 10)):
            with path.open("wb") as stream:
                stream.writelines([text] * round(millions * COPIES_A_MILLION))
            rounds = [(seconds(path), seconds(path, "--jobs", "1")) for _ in range(ROUNDS)]
            default, alone = map(min, zip(*rounds, strict=True))
            print(f"{millions:g} million words: {default:.2f} s, {default / alone:.2f} of --jobs 1")


if __name__ == "__main__":
    main()
