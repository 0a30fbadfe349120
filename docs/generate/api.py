"""The reference for Python, which mkdocstrings fills in from the docstrings."""

import ast
import importlib
import pkgutil
import re
from collections.abc import Collection, Iterator
from itertools import pairwise

import griffe

from docs.generate.limits import ROOT

PUBLIC = (
    "mdl",
    "mdl.codes",
    "mdl.corpus",
    "mdl.judgments",
    "cpi",
    "cpi.files",
    "cpi.forms",
    "cpi.search",
    "spec",
    "spec.reference",
    "spec.strategies",
    "proofs",
    "limitlearn.restrictions",
    "limitlearn.report.plots.learning",
)
_EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
_NAME = re.compile(r"(?s:```.*?```)|\[[^][]*\]\(|`([\w.]+)\.(\w+)`")
"""A dotted name. Code blocks and the text of links match first, so that they are left alone."""
_LONGEST_SETTING = 120


def api_page(name: str) -> str:
    """A package's docstring, and every name in its ``__all__``."""
    entries = [f"::: {name}.{each}" for each in importlib.import_module(name).__all__]
    return "\n\n".join([f"# {name}", _docstring_of(name), *entries])


def link_names(page: str) -> str:
    """A page of docs/, with each public name in backticks linked to its entry."""

    def link(found: re.Match[str]) -> str:
        package, name = found.groups()
        if package in PUBLIC and name in importlib.import_module(package).__all__:
            return f"[{found[0]}](api/{package}.md#{package}.{name})"
        return found[0]

    return _NAME.sub(link, page)


def methods_page(title: str, package: str, apart: Collection[str]) -> str:
    """What a package's modules say of their methods and settings, but for the packages `apart`."""
    return "\n\n".join([f"# {title}", _docstring_of(package), *_methods(package, "", apart)])


def _methods(package: str, prefix: str, apart: Collection[str]) -> Iterator[str]:
    """A module that has only a summary line is left out."""
    folder = ROOT / package.replace(".", "/")
    for module in pkgutil.iter_modules([str(folder)]):
        if (name := f"{package}.{module.name}") in apart:
            continue
        path = folder / (f"{module.name}/__init__.py" if module.ispkg else f"{module.name}.py")
        tree = ast.parse(path.read_text("utf-8"))
        if (listed := "\n".join(settings(tree))) or "\n" in (ast.get_docstring(tree) or ""):
            yield from (f"## {prefix}{module.name}", _docstring_of(name), listed)
        if module.ispkg:
            yield from _methods(name, f"{prefix}{module.name} / ", apart)


def settings(module: ast.Module) -> Iterator[str]:
    """Each constant that has a docstring and holds a number, unless it is too long for a line."""
    for statement, following in pairwise(module.body):
        match statement, following:
            case ast.Assign(targets=[names]), ast.Expr(value=ast.Constant(value=str(meaning))):
                code = ast.unparse(statement)
                values = [n.value for n in ast.walk(statement) if isinstance(n, ast.Constant)]
                numeric = any(type(value) in (int, float) for value in values)
                if ast.unparse(names).isupper() and numeric and len(code) <= _LONGEST_SETTING:
                    yield f"- `{code}`<br>{' '.join(meaning.split())}"


def _docstring_of(module: str) -> str:
    return f"::: {module}\n    options: {{members: false, show_root_heading: false}}"


class FencedExamples(griffe.Extension):
    """Show doctests as code. Markdown would take them for nested quotations."""

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            obj.docstring.value = _EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)


class DocumentedMethods(griffe.Extension):
    """Leave out a public method with no docstring. Its base class describes it."""

    def on_class_members(self, *, cls: griffe.Class, **_: object) -> None:
        for name, member in list(cls.members.items()):
            if isinstance(member, griffe.Function) and not member.docstring and name[0] != "_":
                cls.del_member(name)
