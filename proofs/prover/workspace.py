"""A new copy of the Lean sources in the user's cache folder, and Lake to run there.

Nothing built outlives its workspace, so no result can be a stored one.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from proofs.prover.sources import PROOFS, ROOT, files

LEAN_VERSION = "4.33"
HOW_TO_INSTALL = "install it with `limitlearn audit --get-lean`, which needs micromamba or elan"
_SECONDS = 1800


class LeanUnavailable(Exception):
    """Lean cannot run here. That says nothing of the proofs."""


@dataclass(frozen=True)
class Workspace:
    """The folder of Lake's project, and the path of `lake`."""

    folder: Path
    lake: str

    def run(self, *arguments: str) -> tuple[bool, str]:
        """Whether Lake succeeds with these arguments, and all that it printed."""
        try:
            done = subprocess.run(
                [self.lake, *arguments],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise LeanUnavailable(f"Lean did not finish in {_SECONDS} seconds; try again") from None
        except OSError as error:
            raise LeanUnavailable(f"Lean does not start ({error}); {HOW_TO_INSTALL}") from None
        return done.returncode == 0, done.stdout

    def version(self) -> str:
        """Lean's version, which must be the one that the proofs are written for."""
        found = re.search(r"Lean version ([^\s)]+)", self.run("--version")[1])
        if not (found and found[1].startswith(f"{LEAN_VERSION}.")):
            seen = f"Lean {found[1]}" if found else "no working Lean"
            raise LeanUnavailable(
                f"`lake` runs {seen}, and the proofs need Lean {LEAN_VERSION}; {HOW_TO_INSTALL}"
            )
        return found[1]


@contextmanager
def workspace(root: Path = ROOT) -> Iterator[Workspace]:
    """A copy of the sources with nothing built, removed on exit."""
    lake = shutil.which("lake")
    if lake is None:
        raise LeanUnavailable(f"Lean {LEAN_VERSION} is missing; {HOW_TO_INSTALL}")
    with _scratch() as name:
        # Contents only: an installed wheel may be read-only, and the copy must not be.
        for path in files(root):
            (name / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / path, name / path)
        yield Workspace(name / PROOFS, os.path.abspath(lake))


def cache_folder() -> Path:
    """The project's folder in the user's cache."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "limitlearn"


def _scratch() -> TemporaryDirectory[str]:
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        return TemporaryDirectory(prefix="lean-", dir=cache_folder())
    except (OSError, RuntimeError) as error:
        raise LeanUnavailable(
            f"there is no folder to build in ({error}); set XDG_CACHE_HOME to a writable one"
        ) from None
