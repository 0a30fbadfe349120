"""The table of limits, from the source's public constants whose names begin with ``MAX_``."""

import ast
import importlib
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_AREAS = {
    "Searching": ("cpi/search/",),
    "Files": ("cpi/files/", "mdl/files/"),
    "Questions about a model": ("cpi/calculus/",),
    "Corpora": ("mdl/corpus/",),
    "Ratings and stimuli": ("mdl/judgments/",),
    "Reports": ("limitlearn/",),
    "Models, samples and numbers": ("cpi/", "mdl/"),
}
"""A file belongs to the first area that has its folder."""
_HEADER = "| Module | Limit | Value | Meaning |\n|---|---|--:|---|"
_OPENING = """# Limits

Input past a limit is refused with a message that names it, which in Python is usually a `TooLarge`.
Where a limit only ends one method, another takes over or the answer is a wider bound.
The meaning below is the constant's docstring or, in quotes, the message that it leads to.

This page is generated from the source's constants by `python -m docs.generate`."""


def limits_page() -> str:
    sections, seen = [], set()
    for area, folders in _AREAS.items():
        paths = sorted({path for name in folders for path in (ROOT / name).rglob("*.py")} - seen)
        seen.update(paths)
        rows = "\n".join(row for path in paths for row in _rows(path))
        sections.append(f"## {area}\n\n{_HEADER}\n{rows}")
    return "\n\n".join([_OPENING, sections[-1], *sections[:-1]]) + "\n"


def constants(source: str) -> Iterator[tuple[str, str]]:
    """The name and meaning of each limit that a module sets."""
    tree = ast.parse(source)
    for statement, following in zip_longest(tree.body, tree.body[1:]):
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) if name.startswith("MAX_"):
                match following:
                    case ast.Expr(value=ast.Constant(value=str(docstring))):
                        yield name, " ".join(docstring.split())
                    case _:
                        yield name, _message(tree, name)


def _message(tree: ast.Module, name: str) -> str:
    """The first formatted string that holds the constant, or else the module's summary."""
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr) and name in ast.unparse(node):
            return f"“{''.join(_piece(part, name) for part in node.values)}”"
    return f"See its module: {(ast.get_docstring(tree) or '').splitlines()[0]}"


def _piece(part: ast.expr, name: str) -> str:
    if isinstance(part, ast.Constant):
        return part.value
    return f"{{{name}}}" if ast.unparse(part.value) == name else "…"


def _rows(path: Path) -> Iterator[str]:
    relative = path.relative_to(ROOT)
    for name, meaning in constants(path.read_text("utf-8")):
        module = importlib.import_module(".".join(relative.with_suffix("").parts))
        value = f"{getattr(module, name):,}"
        meaning = meaning.replace(f"{{{name}}}", value).replace("|", r"\|")
        place = ".".join(relative.with_suffix("").parts[-2:])
        yield f"| [{place}](../{relative.as_posix()}) | `{name}` | {value} | {meaning} |"
