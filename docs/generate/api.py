"""The reference for Python, which mkdocstrings fills in from the docstrings."""

import importlib
import pkgutil
import re

import griffe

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
    "proofs",
    "limitlearn.restrictions",
)
_EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


def api_page(name: str) -> str:
    """A package's docstring, and every name in its ``__all__``."""
    entries = [f"::: {name}.{each}" for each in importlib.import_module(name).__all__]
    return "\n\n".join([f"# {name}", _docstring_of(name), *entries])


def methods_page(title: str, package: str) -> str:
    """The docstring of each module of a package, where it explains its method."""
    parts = [f"# {title}", _docstring_of(package)]
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        parts += [f"## {module.name}", _docstring_of(f"{package}.{module.name}")]
    return "\n\n".join(parts)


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
