"""Running one such check at once, at the depth asked for, and handing it to an audit under way."""

import logging
import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, partial
from typing import NamedTuple
from zlib import crc32

from mdl.errors import InputError, quoted
from mdl.rational import as_natural
from proofs.check import Check, Finding, Method
from proofs.runner import Dossier, Result, audit
from spec.claims.claim import Claim

DEEP = 10
"""How many times the default work a deep check does."""
_log = logging.getLogger("limitlearn")
_log.addHandler(logging.NullHandler())


class Reading(NamedTuple):
    """The default options, and the checks made so far. An audit sets it to run a user's file."""

    seed: int
    depth: int
    dossiers: dict[str, Dossier]


READING: ContextVar[Reading] = ContextVar("reading")


def check_now(
    kind: str,
    function: object,
    says: str,
    method: Method,
    run: Callable[[int, int], Finding],
    seed: int | None = None,
    depth: int | None = None,
) -> Result:
    """The result of `run(seed, depth)`, as a verdict on "The `kind` `function` `says`".

    By default both are the audit's, or else those of `hypothesis_options`.
    """
    if not callable(function):
        raise InputError(f"the {kind} {quoted(function)} is no function", "pass it uncalled")
    reading, name = READING.get(hypothesis_options()), python_name(function, "function")
    depth = reading.depth if depth is None else depth
    if not 1 <= as_natural(depth, "the depth") <= DEEP:
        raise InputError(f"the depth is {depth}", f"give 1 to {DEEP}")
    id = "-".join([kind, *re.findall("[a-z0-9]+", name.lower())])
    while id in reading.dossiers:
        id += f"-{len(reading.dossiers) + 1}"
    claim = Claim(id=id, statement=f"The {kind} {name} {says}.", predicate=function)
    chosen = reading.seed if seed is None else as_natural(seed, "the seed")
    once = cache(partial(run, chosen, depth))
    dossier = reading.dossiers[id] = Dossier(claim, [Check(method, name, lambda *_: once())])
    result = audit(dossier)
    if result.failed:
        _log.error("%s", result)  # pytest cuts an assertion's message short, but shows the log.
    return result


def hypothesis_options() -> Reading:
    """The ``--hypothesis-seed`` or 0, and a depth of one for each 100 examples of the profile."""
    from hypothesis import core, settings

    text = str(core.global_force_seed or 0)
    seed = int(text) if text.isdecimal() else crc32(text.encode())
    return Reading(seed, min(max(settings().max_examples // 100, 1), DEEP), {})


def python_name(function: object, otherwise: str) -> str:
    """What a report, and code to paste, call a user's function."""
    return name if (name := getattr(function, "__name__", "")).isidentifier() else otherwise
