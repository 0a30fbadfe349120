"""The list of the verified core is complete, and the core holds no float, input or output.

Float literals, the name `float`, the inexact functions of `math`, and `open`, `print`, `input`,
`eval` and `exec` are refused. The test does not know types, so it would miss `/` between two
integers. The methods `__float__` and `__format__` are exempt, since they are for display.
"""

import ast
import shutil
from importlib.util import resolve_name

import pytest

from tests.verified_core import CORE, OUTSIDE, ROOT, core_files, module_name, source_files, within

FRONTS = {"mdl", "cpi"}
"""These two modules only gather the public names."""
BANNED_NAMES = {"float", "open", "print", "input", "eval", "exec"}
INTEGER_MATH = {"ceil", "comb", "factorial", "floor", "gcd", "isqrt", "lcm", "prod"}


def impurities(node):
    """The lines that hold a float, a float function, or input or output."""
    match node:
        case ast.FunctionDef(name="__float__" | "__format__"):
            return  # The ways out, for display.
        case ast.Constant(value=float()):
            yield node.lineno
        case ast.Name(id=name) if name in BANNED_NAMES:
            yield node.lineno
        case ast.Attribute(value=ast.Name(id="math"), attr=name) if name not in INTEGER_MATH:
            yield node.lineno
        case ast.ImportFrom(module="math", names=names):
            yield from (node.lineno for alias in names if alias.name not in INTEGER_MATH)
    for child in ast.iter_child_nodes(node):
        yield from impurities(child)


def parsed(path):
    return ast.parse(path.read_text("utf-8"))


def impure_files(root):
    return [path.as_posix() for path in core_files(root) if any(impurities(parsed(root / path)))]


def unlisted_modules(root):
    modules = set(map(module_name, source_files(root))) - FRONTS
    return {module for module in modules if not within(module, CORE + OUTSIDE)}


def imported_names(root, path):
    for node in ast.walk(parsed(root / path)):
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                module = resolve_name("." * level + (module or ""), module_name(path.parent))
                yield from (f"{module}.{alias.name}" for alias in names)


def imports_from_outside(root):
    """What the core imports from a part of this project that is not on the list."""
    project = [path.parent.name for path in ROOT.glob("*/__init__.py")]
    names = {name for path in core_files(root) for name in imported_names(root, path)}
    return {name for name in names if within(name, project) and not within(name, CORE)}


@pytest.fixture
def planted(tmp_path):
    """Copy the core, add a line to one file, and return the copy's root."""

    def plant(file, line):
        for path in core_files():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / path, tmp_path / path)
        with (tmp_path / file).open("a", encoding="utf-8") as stream:
            stream.write(f"{line}\n")
        return tmp_path

    return plant


def test_the_core_is_pure():
    assert impure_files(ROOT) == []


def test_every_module_is_listed_as_inside_or_outside_the_core():
    assert unlisted_modules(ROOT) == set()


def test_every_listed_module_exists():
    assert set(CORE + OUTSIDE) <= set(map(module_name, source_files()))


def test_the_core_imports_only_the_core():
    assert imports_from_outside(ROOT) == set()


@pytest.mark.parametrize("family", ["grammar", "program"])
def test_a_float_is_found_in_each_of_two_files_with_one_name(planted, family):
    file = f"cpi/families/{family}/model.py"
    assert impure_files(planted(file, "HALF = 0.5")) == [file]


def test_a_new_file_beside_the_core_is_found(planted):
    assert unlisted_modules(planted("cpi/judges.py", "")) == {"cpi.judges"}


@pytest.mark.parametrize(
    "line", ["import cpi.ranking", "from cpi import ranking", "def f(): from . import ranking"]
)
def test_an_import_from_outside_the_core_is_found(planted, line):
    assert imports_from_outside(planted("cpi/judge.py", line)) == {"cpi.ranking"}


@pytest.mark.parametrize(
    "fault", ["p < 0.5", "float(p)", "math.log2(p)", "from math import log2", "print(p)"]
)
def test_a_planted_impurity_is_found(fault):
    assert list(impurities(ast.parse(fault))) == [1]
