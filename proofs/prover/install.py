"""`python -m proofs.prover.install`: get Lean if need be, and print the folder to put on PATH."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from mdl.errors import InputError
from proofs.prover.sources import PROOFS, ROOT
from proofs.prover.workspace import LEAN_VERSION, LeanUnavailable, cache_folder, workspace

_REMEDY = f"put a working micromamba or elan on PATH, or the `lake` of Lean {LEAN_VERSION}"


def lean_folder() -> Path:
    """Where the right `lake` is: on PATH, in the cache, or newly got by micromamba or elan."""
    with suppress(LeanUnavailable), workspace() as space:
        space.version()
        return Path(space.lake).parent
    try:
        return _installed(cache_folder() / f"lean{LEAN_VERSION}") / "bin"
    except (OSError, subprocess.CalledProcessError) as error:
        raise InputError(f"Lean could not be installed ({error})", _REMEDY) from None


def _installed(prefix: Path) -> Path:
    if (prefix / ".complete").exists():
        return prefix
    if shutil.which("micromamba"):
        shutil.rmtree(prefix, ignore_errors=True)  # An interrupted run may have left a part.
        package = "--override-channels", "-c", "conda-forge", f"lean4={LEAN_VERSION}"
        subprocess.run(["micromamba", "create", "-y", "-p", prefix, *package], stdout=2, check=True)
        (prefix / ".complete").touch()
        return prefix
    if shutil.which("elan"):
        toolchain = (ROOT / PROOFS / "lean-toolchain").read_text(encoding="utf-8").strip()
        command = "elan", "run", "--install", toolchain, "lean", "--print-prefix"
        return Path(subprocess.check_output(command, text=True).strip())
    raise InputError("Lean is missing, and nothing here can install it", _REMEDY)


if __name__ == "__main__":
    try:
        print(lean_folder())
    except InputError as reason:
        sys.exit(str(reason))
