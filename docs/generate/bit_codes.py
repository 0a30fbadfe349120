"""The definitions on which each family's bit code rests, by following names in the reference."""

import ast
import inspect
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator

from cpi.forms.graphs import reachable
from docs.generate.shipped import table
from spec import reference
from spec.reference.families import FAMILIES

Definition = tuple[str, str]
"""A module, and the qualified name of a function or constant in it."""

_SECTION = """## Bit codes

To reproduce the `code` of [a test vector](checking.md#strategies-and-test-vectors), port the
definitions below and no others. They start from the model's fields. `encode_model` spells the
vocabulary, gives the family's number in 4 bits, and appends the family's `code`. Wherever tokens
are sorted, it is by code point, which is the order of UTF-8 and not of UTF-16.

Every family needs {shared}.

{families}"""


def bit_codes_section() -> str:
    shared = needed([(reference.encode_model.__module__, "encode_model")])
    rows = [
        (number, f"`{name}`", _listed([d for d in needed_by(family) if d not in shared], "<br>"))
        for number, (name, family) in enumerate(FAMILIES.items())
    ]
    return _SECTION.format(
        shared=_listed(shared, "; "), families=table("Number | Family | It also needs", rows)
    )


def needed_by(family: type) -> list[Definition]:
    """What a family's own part of the code rests on. A model within it needs its family's too."""
    return needed((family.__module__, f"{family.__name__}.{n}") for n in ("vocabulary", "code"))


def needed(starts: Iterable[Definition]) -> list[Definition]:
    """These definitions, and all those of the reference that they name, however indirectly."""
    return reachable(starts, _named_in)


def _named_in(definition: Definition) -> Iterator[Definition]:
    module, (owner, _, name) = sys.modules[definition[0]], definition[1].rpartition(".")
    members = vars(getattr(module, owner)) if owner else {}
    if not (function := _function((members or vars(module))[name])):
        return
    nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    scope = {name: value for name, value in vars(module).items() if name not in local}
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name("self"), member):
                found = members.get(member)
            case ast.Attribute(ast.Name(id), member) if inspect.ismodule(scope.get(id)):
                found = getattr(scope[id], member)
            case ast.Name(id) if id in scope:
                found = scope[id]
                if id.isupper():
                    yield module.__name__, id
            case _:
                continue
        if (named := _function(found)) and named.__module__.startswith(reference.__name__):
            yield named.__module__, named.__qualname__


def _function(value: object) -> object:
    """The plain function within a property or a cache. None if the value is no function."""
    inner = inspect.unwrap(getattr(value, "fget", None) or getattr(value, "func", value))
    return inner if inspect.isfunction(inner) else None


def _listed(definitions: Iterable[Definition], between: str) -> str:
    by_module = defaultdict(list)
    for module, name in definitions:
        by_module[module].append(f"`{name}`")
    return between.join(f"{', '.join(names)} in {_link(m)}" for m, names in by_module.items())


def _link(module: str) -> str:
    package = hasattr(sys.modules[module], "__path__")
    path = module.replace(".", "/") + ("/__init__.py" if package else ".py")
    return f"[`{path.removeprefix('spec/reference/')}`](../{path})"
