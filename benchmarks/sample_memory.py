"""Peak memory and CPU time to read 10^6 and 10^7 lines with the same distinct sentences.

The peer is the plain way: read every line, then count. Run: python -m benchmarks.sample_memory
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from cpi import Table

READERS = {
    "limitlearn": "from cpi.files import read_sample; read_sample(path).independence",
    "readlines": "from collections import Counter; Counter(open(path).readlines())",
}
# The kernel's own high-water mark: getrusage would include the parent's memory at the fork.
PEAK = "print(next(l for l in open('/proc/self/status') if l.startswith('VmHWM')).split()[1])"


def cost(reader, path):
    script = f"import sys, time; path = sys.argv[1]; {reader}; {PEAK}; print(time.process_time())"
    kilobytes, seconds = subprocess.check_output([sys.executable, "-c", script, path]).split()
    return f"{int(kilobytes) / 1024:.0f} MB in {float(seconds):.1f} s"


def main():
    model = Table(entries={f"the w{n} sat on w{n % 7}": "1/5000" for n in range(5000)})
    block = "".join(" ".join(sentence) + "\n" for sentence in model.draws(10**6, seed=0))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sample.txt"
        for millions in 1, 10:
            path.write_text(block * millions)
            costs = (f"{name} {cost(code, path)}" for name, code in READERS.items())
            print(f"{millions * 10**6:>10,} lines: {', '.join(costs)}")


if __name__ == "__main__":
    main()
