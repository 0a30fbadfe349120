"""How many faults in the verified core does the quick audit catch by itself?

Run `python -m benchmarks.audit_power` from the root. It exits with 1 if under 95 in 100 are caught.

The mutants of every function in the core are shuffled by the seed. Each in turn is put in place in
a forked process, and runs the valid calls of random_calls.py and random_questions.py. If a call's
result differs, or it now raises or never ends, the mutant changes a result on valid input. The
first 100 that do so then face the quick audit's checks, and are caught if one of those fails or
never ends.

Most mutants raise an exception, which is easy to catch. With --silent, only those count whose first
effect is another result.
"""

import argparse
import gc
import multiprocessing
import resource
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from random import Random
from types import FrameType
from typing import Any

from benchmarks.random_calls import random_calls
from benchmarks.random_questions import random_questions
from proofs import Dossier, audit, paper_dossiers
from tests.mutation.mutants import Mutant, apply, live_functions, mutants_of
from tests.verified_core import ROOT, core_files, module_name

SEED, MUTANTS, TARGET_PERCENT = 1006, 100, 95
CALL_PATIENCE, CHECK_PATIENCE = 1, 10
"""A step never ends if it takes this many times the sum of `SPARE_SECONDS` and its traced CPU time.

Many mutants hang a call, so those are stopped soon. A check that hangs counts as a catch, so it is
given long.
"""
SPARE_SECONDS = 0.3
MEMORY_BYTES = 3 << 30
CORE = {str(ROOT / path): path.as_posix() for path in core_files()}
_MODULES = [import_module(module_name(path)) for path in core_files()]
_DIFFERS, _RAISES = 3, 4
_ENDINGS = {_DIFFERS: "another result", _RAISES: "an exception", -signal.SIGPROF: "no end"}


@dataclass(frozen=True)
class Step:
    """A call or a check, and what it does without a mutant."""

    run: Callable[[], object]
    result: str
    seconds: float
    reached: set[tuple[str, int]]
    """Files and lines of the core: the first line of each function called, and perhaps others."""


def forget() -> None:
    """Empty the core's caches, so that no sound result outlives the sound code."""
    for module in _MODULES:
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def observe(run: Callable[[], object], lines: bool) -> Step:
    """Run a step, and note the functions of the core that it calls, and if asked their lines."""
    reached = set()

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        reached.add((CORE[frame.f_code.co_filename], frame.f_lineno))
        return on_line

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        if file := CORE.get(frame.f_code.co_filename):
            reached.add((file, frame.f_code.co_firstlineno))
            return on_line if lines else None
        return None

    forget()
    start = time.process_time()
    sys.settrace(on_call)
    try:
        result = repr(run())
    finally:
        sys.settrace(None)
    return Step(run, result, time.process_time() - start, reached)


def valid_calls(seed: int) -> Iterator[Step]:
    """The random calls that the sound code does not refuse."""
    for call in random_calls(seed) + random_questions(seed):
        try:
            yield observe(call, lines=True)
        except ValueError:
            continue


def quick_checks() -> Iterator[Step]:
    """Each check of the quick audit. Its result is whether it fails, which it must not."""
    for claim, checks in ((d.claim, d.checks) for d in paper_dossiers().values()):
        for dossier in (Dossier(claim, [check]) for check in checks if not check.deep):
            step = observe(partial(lambda d: audit(d).failed, dossier), lines=False)
            if step.result != "False":
                raise SystemExit(f"{claim.id} fails without a mutant")
            yield step


def effect(mutant: Mutant, steps: Iterable[Step], patience: int) -> str | None:
    """How the first step to notice the mutant goes wrong, if any does. The quickest go first."""
    ordered = sorted(steps, key=lambda step: step.seconds)

    def run() -> None:
        gc.freeze()  # Otherwise the first collection copies every page shared with the parent.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        apply(mutant)
        forget()
        for step in ordered:
            signal.setitimer(signal.ITIMER_PROF, patience * (SPARE_SECONDS + step.seconds))
            try:
                if repr(step.run()) != step.result:
                    sys.exit(_DIFFERS)
            except Exception:
                sys.exit(_RAISES)

    if not ordered:
        return None
    live_functions(mutant.file)
    child = multiprocessing.get_context("fork").Process(target=run)
    child.start()
    child.join()
    if child.exitcode == 1:
        raise SystemExit(f"{mutant} could not be put in place")
    return _ENDINGS.get(child.exitcode, "a crash") if child.exitcode else None


def reaching(mutant: Mutant, calls: Iterable[Step]) -> list[Step]:
    """The calls that run the changed statement. No other can be affected."""
    lines = {(mutant.file, line) for line in mutant.lines}
    return [call for call in calls if not lines.isdisjoint(call.reached)]


def calling(mutant: Mutant, checks: Iterable[Step]) -> list[Step]:
    """The checks that call the changed function."""
    return [check for check in checks if (mutant.file, mutant.first_line) in check.reached]


def main(seed: int, wanted: int, silent: bool) -> bool:
    """Measure, print each miss and the totals, and return whether the target is met."""
    mutants = [mutant for path in core_files() for mutant in mutants_of(path)]
    Random(seed).shuffle(mutants)
    calls, checks = list(valid_calls(seed)), list(quick_checks())
    changes, caught, tried = Counter[str](), Counter[tuple[str, bool]](), 0
    for mutant in mutants:
        tried += 1
        change = effect(mutant, reaching(mutant, calls), CALL_PATIENCE)
        if change and (change == _ENDINGS[_DIFFERS] or not silent):
            changes[change] += 1
            if alarm := effect(mutant, calling(mutant, checks), CHECK_PATIENCE):
                caught[change, alarm == "no end"] += 1
            else:
                print(f"Missed ({change}): {mutant}", flush=True)
        if changes.total() == wanted:
            break
    print(f"Seed {seed}: {tried} of {len(mutants):,} mutants were tried on {len(calls):,} calls.")
    for change, count in changes.most_common():
        print(f"{count:5} gave {change}: {caught[change, False] + caught[change, True]} caught")
    endless = sum(count for (_, never_ends), count in caught.items() if never_ends)
    print(
        f"The quick audit caught {caught.total()} of {changes.total()}, {endless} by never ending."
    )
    return 100 * caught.total() >= TARGET_PERCENT * changes.total()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--mutants", type=int, default=MUTANTS)
    parser.add_argument("--silent", action="store_true")
    options = parser.parse_args()
    sys.exit(not main(options.seed, options.mutants, options.silent))
