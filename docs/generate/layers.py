"""The layers inside the packages, from their contracts and the modules' summaries."""

import ast
import tomllib
from collections.abc import Iterator

from docs.generate.limits import ROOT
from docs.generate.shipped import table

_OPENING = """# The layers inside the packages

A module imports only from layers with a higher number, and `make lint` enforces that. [The
architecture](architecture.md) gives the whole picture. This page is generated from `pyproject.toml`
and the modules' docstrings by `python -m docs.generate`."""


def layers_page() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    sections = (
        f"## {package}\n\n{table('Layer | Module | Job', _rows(package, contract['layers']))}"
        for contract in project["tool"]["importlinter"]["contracts"]
        for package in contract.get("containers", ())
    )
    return "\n\n".join([_OPENING, *sections]) + "\n"


def _rows(package: str, layers: list[str]) -> Iterator[tuple[int, str, str]]:
    for number, layer in enumerate(layers, 1):
        for name in layer.replace("|", " ").replace(":", " ").split():
            path = ROOT.joinpath(*package.split("."), name)
            source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
            summary = ast.get_docstring(ast.parse(source.read_text("utf-8"))).splitlines()[0]
            yield number, f"`{name}`", summary.replace("|", r"\|")
