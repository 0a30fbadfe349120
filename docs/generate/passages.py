"""The paper's passages, from the claims, their Lean statements and the reference definitions."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from docs.generate.limits import ROOT
from docs.generate.shipped import table
from proofs.prover.sources import COMMENT, sections, statement_modules
from spec import CLAIMS, Claim, reference

_PARTS = (
    "Gold revisited",
    "The Minimum Description Length hypothesis",
    "A practical framework",
    "A Practical example",
    "Testing learnability predictions",
    "Model Predictions",
    "Relation to entrenchment",
    "Procedure",
    "Results",
    "Table",
    "Footnote",
)
"""How a claim's `place` may begin, in the paper's order."""
_WITHIN = "first", "second", "third", "fourth", "fifth", "sixth", "footnote", "last"
_MAIN = "-- Main theorem.\n"
_DECLARATION = re.compile(r"^(main \n?)?(?:def|abbrev) (\S+)(.*?)(?=^\S|\Z)", re.DOTALL | re.M)
_PAGE = """# The paper, passage by passage

[The paper in brief](paper.md) gives the argument. This page is generated from the claims, the Lean
statements and `spec.reference` by `python -m docs.generate`.

## Claims and proofs

The audit checks each claim, and many are false as stated. Its link leads to all its checks and
theorems. Here are the main theorems, and the definitions in [`spec/lean/Spec`](../spec/lean/Spec)
that they name. A dash means that there is none.

{claims}

## Definitions in Python

{definitions}
"""


class _Statement(NamedTuple):
    link: str
    code: str
    main: bool


def passages_page() -> str:
    placed = sorted((claim for claim in CLAIMS.values() if claim.place), key=position)
    return _PAGE.format(
        claims=table("Passage | Claim | Main theorems | Lean definitions", map(_row, placed)),
        definitions=table(
            "Module | Subject, and place in the paper | Public definitions", _modules()
        ),
    )


def position(claim: Claim) -> tuple[int, int, str]:
    """Where a claim stands in the paper. A place in no known part raises an error."""
    [part] = (n for n, name in enumerate(_PARTS) if claim.place.startswith(name))
    within = (_WITHIN.index(word) for word in claim.place.split() if word in _WITHIN)
    return part, next(within, 0), claim.place


def _row(claim: Claim) -> tuple[str, ...]:
    """If no theorem of the claim is marked as a main one, all are shown."""
    stated = [
        (s, _statements()[n]) for id, s, _, names in sections() if id == claim.id for n in names
    ]
    shown = [(shows, theorem) for shows, theorem in stated if theorem.main] or stated
    defined = named_in(" ".join(theorem.code for _, theorem in shown), _lean_definitions())
    return (
        claim.place,
        f"[`{claim.id}`](claims.md#{claim.id}) ({claim.origin.value}): {_cell(claim.statement)}",
        "<br>".join(f"{shows}: {theorem.link}" for shows, theorem in shown) or "–",
        ", ".join(f"`{name}`" for name in defined) or "–",
    )


@cache
def _statements() -> dict[str, _Statement]:
    found = {}
    for path in statement_modules().values():
        code = COMMENT.sub("", path.read_text("utf-8").replace(_MAIN, "main "))
        for main, name, body in _DECLARATION.findall(code):
            link = f"[`{name}`](../{path.relative_to(ROOT).as_posix()})"
            found[name] = _Statement(link, body, bool(main))
    return found


@cache
def _lean_definitions() -> tuple[str, ...]:
    code = "".join(path.read_text("utf-8") for path in ROOT.glob("spec/lean/Spec/**/*.lean"))
    return tuple(re.findall(r"^(?:def|abbrev|structure|inductive) ([\w.]+)", code, re.MULTILINE))


def named_in(code: str, definitions: tuple[str, ...]) -> list[str]:
    """The definitions that Lean code names in full, or as `x.last` where only one ends so."""
    endings = Counter(name.rpartition(".")[2] for name in definitions)
    binders = re.findall(r"[({]([\w ]+) : ", code) + re.findall(r"(?:∀|∃|fun|let) ([\w ]+)", code)
    words = set(re.findall(r"(?<![\w.])\w+(?:\.\w+)*", code)) - set(" ".join(binders).split())
    after_dot = {word for word in re.findall(r"\.(\w+)", code) if endings[word] == 1}
    after_dot.discard("map")  # The statements map only lists.
    return sorted({n for n in definitions if n in words or n.partition(".")[2] in after_dot})


def _modules() -> Iterator[tuple[str, str, str]]:
    public = defaultdict(list)
    for name in reference.__all__:
        defined = getattr(reference, name)
        alias = f"Another name for `{defined.__name__}`."
        said = _summary(defined.__doc__) if name == defined.__name__ else alias
        public[defined.__module__].append(f"`spec.reference.{name}`: {said}")
    for path in sorted((ROOT / "spec/reference").rglob("*.py")):
        relative = path.relative_to(ROOT)
        module = ".".join(relative.with_suffix("").parts).removesuffix(".__init__")
        if module != reference.__name__:
            subject = _cell(ast.get_docstring(ast.parse(path.read_text("utf-8"))))
            link = f"[`{module.removeprefix('spec.reference.')}`](../{relative.as_posix()})"
            yield link, subject, "<br>".join(public[module]) or "–"


def _summary(docstring: str) -> str:
    """All of it before the examples."""
    return _cell(docstring.partition(">>>")[0])


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")
