"""No module uses a private name that another module defines."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = "mdl", "cpi", "spec", "proofs", "limitlearn"
DOCUMENTED = {"_asdict", "_current_frames", "_exit", "_fields", "_make", "_replace"}
"""Public in spite of the underscore: methods of named tuples, and functions of `sys` and `os`."""
UNAVOIDABLE = {
    "limitlearn/hypothesis_plugin.py": {"_global_extra_lookup"},
    "cpi/search/weights/compiler.py": {"_cache"},
}
"""Numba has no public way to choose the class of its cache, nor Hypothesis to defer a type."""


def foreign_names(source):
    """The private attributes and imports that the source uses, less those that it defines."""
    used, imported, defined = set(), set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(value=ast.Name(id="self" | "cls"), ctx=ast.Store()):
                defined.add(node.attr)
            case ast.Attribute():
                used.add(node.attr)
            case ast.ImportFrom():
                imported.update(alias.name for alias in node.names)
            case ast.FunctionDef() | ast.ClassDef():
                defined.add(node.name)
            case ast.Name(ctx=ast.Store()):
                defined.add(node.id)
    names = (used - defined - DOCUMENTED) | imported
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


def test_no_module_uses_the_private_name_of_another():
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    files = {path.relative_to(ROOT).as_posix(): path for path in paths}
    found = {name: foreign_names(path.read_text("utf-8")) for name, path in files.items()}
    assert {name: names for name, names in found.items() if names} == UNAVOIDABLE


@pytest.mark.parametrize(
    "source",
    [
        "model._root",
        "model._root = 1",
        "from cpi.forms import _root",
        "class Child(Parent):\n    def size(self):\n        return len(self._root)",
    ],
)
def test_a_planted_access_is_found(source):
    assert foreign_names(source) == {"_root"}


def test_a_module_may_use_its_own():
    source = "class Tree:\n    def graft(self, other):\n        self._root = other._root.__class__"
    assert foreign_names(source) == set()
