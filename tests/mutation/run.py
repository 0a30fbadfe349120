"""The mutation gate: ``python -m tests.mutation.run [MODULE...]``.

It fails under 95% caught, or on a survivor that ``survivors.toml`` does not explain.

Mutants are made by mutmut 3.10's operators. Code outside functions, annotations, the arguments of
`len` and `isinstance`, and defaults that are calls are not mutated. A mutant is caught if one of
the core's tests fails, crashes, or takes half a second of CPU more than four times its usual time,
with 40 examples for each property.

A listed survivor gets a tenth of a second of tests, and `--seconds` limits the others.
`--survivors` skips, and does not count, what was caught last time. Later runs try first the test
that caught each mutant before. Huge pages halve the cost of a fork:

    PYTHONMALLOC=malloc GLIBC_TUNABLES=glibc.malloc.hugetlb=1 MALLOC_TOP_PAD_=67108864
"""

import hashlib
import json
import math
import os
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from pathlib import Path

import click
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from mdl.rational import Frozen
from tests.mutation.forks import Profile, profile, trial
from tests.mutation.mutants import Mutant, live_functions, mutants_of
from tests.verified_core import ROOT, core_files, core_tests, module_name, within

TARGET = Fraction(95, 100)
SURVIVED = "survived"
EXPLAINED_SECONDS = 0.1
"""The tests spent on a survivor that is already explained. Fewer can only lower the score."""
SURVIVORS = Path(__file__).with_name("survivors.toml")
HISTORY = ROOT / ".pytest_cache/mutation.json"
"""The tests' profiles and each mutant's last catcher. They choose tests, but give no verdict."""
_PYTEST = "-q -s -p no:cacheprovider -p no:faulthandler --assert=plain --confcutdir=tests"


class Gate:
    """A pytest plugin that puts mutants to the collected tests, in place of the usual run."""

    def __init__(self, mutants: Sequence[Mutant], budgets: Mapping[str, float], history: dict):
        self.mutants, self.budgets = mutants, budgets
        self.files = {mutant.file for mutant in mutants}
        self.profiles: dict[str, tuple[str, Profile]] = history["profiles"]
        self.catchers: dict[str, str | None] = history["catchers"]
        self.verdicts: dict[Mutant, str] = {}

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            raise session.Interrupted("some tests could not be collected")
        _warm_up()
        reaching = defaultdict(list)
        for test in session.items:
            found = self._profile(test)
            for file, lines in found["lines"].items():
                reaching[file].append((test, found["seconds"], set(lines)))
        catches = defaultdict(Counter)
        for mutant in self.mutants:
            live_functions(mutant.file)
            nearby = catches[mutant.file, mutant.function]
            tests = [
                (t, s) for t, s, lines in reaching[mutant.file] if lines.intersection(mutant.lines)
            ]
            catcher, verdict = trial(mutant, self._plan(mutant, tests, nearby)) or (None, SURVIVED)
            self.catchers[key(mutant)], self.verdicts[mutant] = catcher, verdict
            nearby[catcher] += 1
            if sys.stderr.isatty():
                print(f"{len(self.verdicts):,} of {len(self.mutants):,}", end="\r", file=sys.stderr)
        return True

    def _profile(self, test: pytest.Item) -> Profile:
        """The test's profile. It is taken anew if it bears on this run, and may be out of date."""
        stamp, found = self.profiles.get(test.nodeid, (None, None))
        if not found or (self.files & set(found["lines"]) and stamp != _stamp(found["lines"])):
            found = profile(test)
            self.profiles[test.nodeid] = _stamp(found["lines"]), found
        return found

    def _plan(self, mutant: Mutant, tests: list, nearby: Counter) -> list:
        """Last time's catcher, then tests that are quick, close by, or caught the neighbours."""

        def cost(entry: tuple[pytest.Item, float]) -> float:
            test, seconds = entry
            promise = 1 + nearby[test.nodeid] + 2 * test.nodeid.startswith(mirror)
            return 0 if test.nodeid == last else seconds / promise**2

        last, budget = self.catchers.get(key(mutant)), self.budgets[str(mutant)]
        mirror = f"tests/{Path(mutant.file).parent}/test_"
        tests.sort(key=cost)
        spent = accumulate((seconds for _, seconds in tests), initial=0)
        return [entry for entry, before in zip(tests, spent, strict=False) if before < budget]


def key(mutant: Mutant) -> str:
    """A mutant's name in the history. Two mutants may have one changed line."""
    return _digest(f"{mutant.file}{mutant.source}".encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def _file_digest(file: str) -> str:
    return _digest((ROOT / file).read_bytes()) if (ROOT / file).exists() else ""


def _stamp(files: Iterable[str]) -> str:
    return _digest("".join(map(_file_digest, files)).encode())


def _warm_up() -> None:
    """Do once the slow first steps that every fork would repeat."""
    import numpy  # noqa: F401
    import sympy  # noqa: F401

    given(st.text(), st.integers())(lambda text, number: None)()
    models = [Frozen]
    for model in models:
        model.model_rebuild(raise_errors=False)
        models += model.__subclasses__()


def report(verdicts: Mapping[Mutant, str], reasons: Mapping[str, Sequence[str]]) -> bool:
    """Print the score and the survivors by reason, and return whether the run passes."""
    survivors = [mutant for mutant, verdict in verdicts.items() if verdict == SURVIVED]
    totals, missed = (Counter(mutant.file for mutant in each) for each in (verdicts, survivors))
    for file, total in totals.items():
        print(f"{total - missed[file]:6} of {total:4}  {file}")
    caught = len(verdicts) - len(survivors)
    print(f"\n{caught:,} of {len(verdicts):,} mutants caught ({caught / (len(verdicts) or 1):.1%})")
    for how, count in Counter(v for v in verdicts.values() if v != SURVIVED).most_common():
        print(f"{count:6}  {how}")
    for reason, names in reasons.items():
        print(f"{sum(str(survivor) in names for survivor in survivors):6}  survived: {reason}")
    explained = set().union(*reasons.values())
    unexplained = [survivor for survivor in survivors if str(survivor) not in explained]
    for survivor in unexplained:
        print(f"Unexplained, line {survivor.lines.start}: {survivor}")
    return bool(verdicts) and caught >= TARGET * len(verdicts) and not unexplained


@click.command()
@click.argument("modules", nargs=-1)
@click.option("--survivors", is_flag=True, help="Skip the mutants that were caught last time.")
@click.option("--seconds", default=math.inf, help="Give up on a mutant after so much testing.")
def main(modules: tuple[str, ...], survivors: bool, seconds: float) -> None:
    """Mutate the verified core, or only these modules and packages of it."""
    files = [path for path in core_files() if not modules or within(module_name(path), modules)]
    for module in modules:
        if not any(within(module_name(path), [module]) for path in files):
            raise click.UsageError(f"{module} is not in the core; give a name such as cpi.judge")
    history = json.loads(HISTORY.read_text()) if HISTORY.exists() else {"catchers": {}}
    if "profiles" not in history or not (modules or survivors):
        history["profiles"] = {}
    every = [mutant for path in files for mutant in mutants_of(path)]
    mutants = [m for m in every if not (survivors and history["catchers"].get(key(m)))]
    reasons = tomllib.loads(SURVIVORS.read_text(encoding="utf-8"))
    explained = set().union(*reasons.values())
    budgets = defaultdict(lambda: seconds, dict.fromkeys(explained, EXPLAINED_SECONDS))

    settings.register_profile(
        "mutation",
        max_examples=40,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.explicit, Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("mutation")
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", OPENBLAS_NUM_THREADS="1")
    gate = Gate(mutants, budgets, history)
    status = pytest.main([*_PYTEST.split(), *map(str, core_tests())], [gate])
    HISTORY.parent.mkdir(exist_ok=True)
    HISTORY.write_text(json.dumps(history))

    passed = report(gate.verdicts, reasons)
    alive = {str(mutant) for mutant in every if not history["catchers"].get(key(mutant))}
    for name in sorted(explained - alive):
        if not modules or within(name.partition(":")[0], modules):
            print(f"No longer a survivor: {name}")
    sys.exit(status or not passed)


if __name__ == "__main__":
    main()
