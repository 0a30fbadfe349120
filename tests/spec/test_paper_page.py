"""The walk through the paper names only what exists, and leaves out nothing of the paper's."""

import re
from pathlib import Path

from proofs.prover.sources import theorems
from spec import CLAIMS, reference

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/paper.md").read_text("utf-8")


def column(page, number):
    rows = (line.split("|") for line in page.splitlines() if line.startswith("| "))
    return {name for row in rows for name in re.findall(r"`([^`]+)`", row[number])}


def dangling(page):
    """Dotted Python names are left to tests/test_docs.py."""
    lean = "".join(path.read_text("utf-8") for path in ROOT.glob("spec/lean/Spec/**/*.lean"))
    defined = set(re.findall(r"(?:def|structure) ([\w.]+)", lean))
    in_lean = {name for name in column(page, 2) if not name.startswith("spec.")}
    return (in_lean - defined) | (column(page, 3) - set(CLAIMS)) | (column(page, 4) - {*theorems()})


def test_no_name_dangles():
    assert dangling(PAGE) == set()


def test_a_dangling_name_is_found_in_each_column():
    row = "| Passage | `IsModel`, `Gone` | `no-claim` | `code_length_is_least`, `no_proof` |"
    assert dangling(row) == {"Gone", "no-claim", "no_proof"}


def test_every_claim_of_the_paper_has_its_passage():
    assert {id for id, claim in CLAIMS.items() if claim.origin != "ours"} <= column(PAGE, 3)


def test_every_public_definition_is_on_the_page():
    names = {getattr(reference, name).__name__ for name in reference.__all__}
    assert [name for name in names if f"`spec.reference.{name}`" not in PAGE] == []
