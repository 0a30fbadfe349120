"""Reading a user's own claims from a Python file."""

import os
import sys
import traceback
from contextvars import copy_context
from pathlib import Path
from types import ModuleType

from pydantic import ValidationError

from mdl.errors import InputError
from mdl.files.text import StrPath, read_text
from proofs.conformance.result import DEEP, READING, Reading
from proofs.runner import Dossier, Result, audit

_MODULE = "__claims__"
_REMEDY = (
    "set DOSSIERS to a list such as [Dossier(Claim(...), [exhaustive(...)])], or call a check "
    "such as check_scorer at the top level"
)


def read_dossiers(path: StrPath, *, seed: int = 0, deep: bool = False) -> dict[str, Dossier]:
    """Run a Python file, and return by claim id the checks that it made and its list `DOSSIERS`.

    The file runs with your rights, like any script, and may import the files beside it. Its calls
    of `check_scorer` and the like run as it is read, with this seed and depth.

    >>> read_dossiers("absent.py")
    Traceback (most recent call last):
    mdl.errors.InputError: absent.py: cannot read it (No such file or directory); check the path
    """
    dossiers: dict[str, Dossier] = {}
    context = copy_context()
    context.run(READING.set, Reading(seed, DEEP if deep else 1, dossiers))
    listed = getattr(context.run(_execute, os.fspath(path)), "DOSSIERS", [])
    if not isinstance(listed, list | tuple) or not (listed or dossiers):
        raise InputError("the file lists no claims", _REMEDY, path)
    for number, dossier in enumerate(listed, 1):
        if isinstance(dossier, Result) and dossier.claim.id in dossiers:
            continue
        if not isinstance(dossier, Dossier):
            raise InputError(f"entry {number} of DOSSIERS is not a Dossier", _REMEDY, path)
        if dossier.claim.id in dossiers:
            raise InputError(f"two claims have the id {dossier.claim.id}", "rename one", path)
        dossiers[dossier.claim.id] = dossier
    return dossiers


def _execute(path: str) -> ModuleType:
    source, module = read_text(path), ModuleType(_MODULE)
    module.__file__ = path
    # Dataclasses and pydantic models look their module up by name.
    sys.modules[_MODULE] = module
    # Last on the path, so that a neighbour called spec.py or random.py hides nothing.
    sys.path.append(folder := str(Path(path).resolve().parent))
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        # The assertion that a check passed is no bad input, and the report gives the fault.
        failed = any(audit(made).failed for made in READING.get().dossiers.values())
        if not (failed and isinstance(error, AssertionError)):
            raise _placed(error, path) from None
    finally:
        sys.path.pop(len(sys.path) - 1 - sys.path[::-1].index(folder))
    return module


def _placed(error: BaseException, path: str) -> InputError:
    if isinstance(error, SyntaxError) and error.filename == path:
        return InputError(f"this is not Python ({error.msg})", "correct it", path, error.lineno)
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == path), None)
    if isinstance(error, ValidationError):
        return InputError.from_validation(error).at(path, line)
    if isinstance(error, InputError) and error.path is None:
        return error.at(path, line)
    return InputError(f"it raised {type(error).__name__}: {error}", "correct that line", path, line)
