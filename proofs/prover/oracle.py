"""Runs the Lean definitions on Python values, for differential tests."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from proofs.prover.sources import ORACLE, SPECIFICATION
from proofs.prover.workspace import workspace

__all__ = ["OracleError", "oracle"]


class OracleError(Exception):
    """The oracle did not build, stopped, or refused a request."""


@contextmanager
def oracle() -> Iterator[Callable[..., Any]]:
    """Build the definitions, and give a function that calls one by name: `ask("gamma", 5)`.

    A `Fraction` goes in, and a rational comes back, as `[numerator, denominator]`.
    """
    with workspace() as space:
        space.version()
        built, log = space.run("build", "--wfail", "--quiet", ORACLE)
        if not built:
            raise OracleError(f"the oracle does not build:\n{log}")
        with subprocess.Popen(
            [space.lake, "env", "lean", "--run", Path("..", "..", SPECIFICATION, f"{ORACLE}.lean")],
            cwd=space.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            yield partial(_ask, process)


def _ask(process: "subprocess.Popen[str]", name: str, *arguments: object) -> Any:
    assert process.stdin
    assert process.stdout
    request = json.dumps([name, *arguments], default=Fraction.as_integer_ratio)
    print(request, file=process.stdin, flush=True)
    reply = json.loads(process.stdout.readline() or '{"error": "the oracle has stopped"}')
    if "error" in reply:
        raise OracleError(f"{name}: {reply['error']}")
    return reply["value"]
