"""Which functions of the verified core the audit's checks enter.

``python -m tests.audit_reach RECORD audit [OPTION...]`` runs that command, and lists them in the
file RECORD. It needs a process of its own, where no cache stands in for a call. Only calls from
within a check count, so neither importing a module nor drawing the report enters anything.

Abstract methods are left out. To list what one claim enters, give its id, as in
``python -m tests.audit_reach entered.txt audit --claim chains-are-as-defined``.
"""

import ast
import cProfile
import inspect
import sys
from collections.abc import Collection, Iterator
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from unittest import mock

from tests.verified_core import ROOT, core_files, module_name

LEAST_PERCENT = 90


@cache
def core_functions() -> frozenset[str]:
    """Every `def` in the core that can run, nested ones included, as module:qualified name."""
    return frozenset(
        f"{module_name(path)}:{name}"
        for path in core_files()
        for name in _definitions(ast.parse((ROOT / path).read_text(encoding="utf-8")), "")
    )


def _definitions(node: ast.AST, scope: str) -> Iterator[str]:
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return
        case ast.ClassDef():
            scope += f"{node.name}."
        case ast.FunctionDef():
            if {"abstractmethod", "overload"}.isdisjoint(map(ast.unparse, node.decorator_list)):
                yield scope + node.name
            scope += f"{node.name}.<locals>."
    for child in ast.iter_child_nodes(node):
        yield from _definitions(child, scope)


def public_functions() -> set[str]:
    """The core's exported functions, and the public methods and properties of exported classes."""
    names = set()
    for module in map(import_module, ["cpi", "mdl", *map(module_name, core_files())]):
        for value in map(partial(getattr, module), getattr(module, "__all__", ())):
            if inspect.isclass(value):
                for name in dir(value):
                    owner = next((base for base in value.__mro__ if name in vars(base)), None)
                    if owner and not name.startswith("_"):
                        names.add(f"{owner.__module__}:{owner.__qualname__}.{name}")
            elif inspect.isfunction(inspect.unwrap(value)):
                names.add(f"{value.__module__}:{value.__qualname__}")
    return names & core_functions()


def gaps(entered: Collection[str]) -> list[str]:
    """Why the gate fails if the audit enters just these functions. It is empty if it passes."""
    functions = core_functions()
    missed = sorted(functions.difference(entered))
    found = [
        f"{name} is public, and no check enters it"
        for name in sorted(public_functions())
        if name in missed
    ]
    if 100 * (len(functions) - len(missed)) < LEAST_PERCENT * len(functions):
        found.append(
            f"the checks enter under {LEAST_PERCENT}% of {len(functions)} functions, "
            f"and miss these {len(missed)}: {', '.join(missed)}"
        )
    return found


def main(record: Path, arguments: list[str]) -> None:
    """Run a command of limitlearn, and write down what its checks enter, one name to a line."""
    from limitlearn import cli
    from proofs import runner

    profile = cProfile.Profile(subcalls=False, builtins=False)
    modules = {str(ROOT / path): module_name(path) for path in core_files()}
    try:
        with (
            mock.patch.object(runner, "_run", partial(profile.runcall, runner._run)),
            mock.patch.object(sys, "argv", ["limitlearn", *arguments]),
        ):
            cli.main()
    finally:
        codes = (entry.code for entry in profile.getstats())
        names = {
            f"{modules[c.co_filename]}:{c.co_qualname}" for c in codes if c.co_filename in modules
        }
        record.write_text("\n".join(sorted(names & core_functions())), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
