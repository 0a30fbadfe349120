"""Where the benchmarks and the tests find the public data, which is not in the repository."""

import os
import tomllib
from pathlib import Path

_BESIDE_THE_CHECKOUT = Path(__file__).resolve().parents[2] / "shared"
SHARED = Path(os.environ.get("LIMITLEARN_SHARED") or _BESIDE_THE_CHECKOUT).absolute()
REMEDY = "set LIMITLEARN_SHARED to the folder that holds data/ (see docs/data.md)"
SOURCES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def dataset(name):
    """The folder of one data set. Exits with the remedy if it is not there."""
    folder = SHARED / "data" / name
    if not folder.is_dir():
        sources = [entry["source"] for key, entry in SOURCES.items() if key.startswith(name)]
        raise SystemExit(f"{folder} is missing: {REMEDY}. It comes from {'; '.join(sources)}")
    return folder
