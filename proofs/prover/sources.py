"""What the Lean sources declare and import, read without Lean."""

import re
from pathlib import Path

from cpi.forms.graphs import reachable

ROOT = Path(__file__).resolve().parents[2]
"""The folder that holds the packages, in a checkout or where a wheel is installed."""
SPECIFICATION = Path("spec", "lean")
PROOFS = Path("proofs", "lean")

STATEMENTS = "Statements"
THEOREMS = "Theorems"
ORACLE = "Oracle"

_BLOCK = "(?!)"
for _ in range(10):  # Lean's block comments nest. Each round allows one more level.
    _BLOCK = rf"/-(?:(?!/-|-/).|{_BLOCK})*+-/"
COMMENT = re.compile(rf"({_BLOCK}|--[^\n]*)", re.DOTALL)
_HEADING = re.compile(r"/-! \*\*(\w+) \w+ `(\S+)`:\*\*(.*?)\.?\s*-/", re.DOTALL)


def files(root: Path = ROOT) -> list[Path]:
    """Every file of the specification and the proofs, relative to `root`, less build output."""
    found = (path for part in (SPECIFICATION, PROOFS) for path in (root / part).rglob("*"))
    relative = sorted(path.relative_to(root) for path in found if path.is_file())
    return [path for path in relative if ".lake" not in path.parts]


def modules(
    root: Path = ROOT, parts: tuple[Path, ...] = (SPECIFICATION, PROOFS)
) -> dict[str, Path]:
    """Each source file in these parts, by its module name."""
    return {
        ".".join(path.relative_to(part).with_suffix("").parts): root / path
        for path in files(root)
        for part in parts
        if path.suffix == ".lean" and path.is_relative_to(part)
    }


def imports(source: Path) -> list[str]:
    """The modules that a file imports directly."""
    return _declared("import", _code(source))


def statement_modules(root: Path = ROOT) -> dict[str, Path]:
    """The specification's files of statements, one for each topic."""
    specified = modules(root, (SPECIFICATION,))
    return {name: path for name, path in specified.items() if name.startswith(f"{STATEMENTS}.")}


def theorems(root: Path = ROOT) -> list[str]:
    """The name of each theorem that the specification states.

    >>> "code_length_is_least" in theorems()
    True
    """
    return _declared("(?:def|abbrev)", "\n".join(map(_code, statement_modules(root).values())))


def sections(root: Path = ROOT) -> list[tuple[str, str, str, list[str]]]:
    """For each section of statements: its claim, what it shows of it, its words and its theorems.

    It opens with a comment such as ``/-! **Support for `id`:** what they say. -/``. It may cite a
    statement of an earlier section, by ``example := name``. Even a mistyped heading ends it.
    """
    found = []
    for source in statement_modules(root).values():
        _, *pieces = COMMENT.split(source.read_text(encoding="utf-8"))
        names: list[str] = []
        for comment, code in zip(pieces[::2], pieces[1::2], strict=True):
            if comment.startswith("/-!") or "`:**" in comment:
                names = []
            if heading := _HEADING.fullmatch(comment):
                shows, claim, says = heading.groups()
                found.append((claim, shows.lower(), " ".join(says.split()), names))
            names += _declared("(?:def|abbrev|example :=)", code)
    return found


def names_in_proofs(root: Path = ROOT) -> dict[str, list[str]]:
    """The names that the proof of each theorem mentions. Lemmas are not followed."""
    code = "\n".join(map(_code, modules(root, (PROOFS,)).values()))
    proofs = re.findall(r"^theorem ([\w.']+)(.*?)(?=^\S|\Z)", code, re.DOTALL | re.MULTILINE)
    return {name: re.findall(r"[\w']+", proof) for name, proof in proofs}


def unimported(root: Path = ROOT) -> list[str]:
    """The modules that neither the theorems nor the oracle reach, and so no build would check."""
    imported = {name: imports(source) for name, source in modules(root).items()}
    return sorted(imported.keys() - reachable([THEOREMS, ORACLE], lambda at: imported.get(at, ())))


def proofs_in_specification(root: Path = ROOT) -> list[str]:
    """The modules of the proofs that the specification imports. There should be none."""
    imported = {name for path in modules(root, (SPECIFICATION,)).values() for name in imports(path)}
    return sorted(imported & modules(root, (PROOFS,)).keys())


def _code(source: Path) -> str:
    return COMMENT.sub("", source.read_text(encoding="utf-8"))


def _declared(keyword: str, code: str) -> list[str]:
    return re.findall(rf"(?<!\S){keyword}\s+([\w.'!?]+)", code)
