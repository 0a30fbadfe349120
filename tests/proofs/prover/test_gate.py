"""Each check of the gate meets a planted fault that it alone catches.

The gate builds in a new folder of the cache, which it deletes. It fails on:

- an error or an unfinished proof (`lake build --wfail`), or a bypassed kernel (`leanchecker`);
- a statement with no theorem, or with one that Lean does not accept as its proof;
- any axiom but Lean's standard `propext`, `Classical.choice` and `Quot.sound`, so also
  `native_decide` (`#print axioms`, run from outside the project, and a pin inside it);
- a file that nothing imports, or a specification that imports a proof.
"""

import re
import shutil

import pytest

from proofs.prover.__main__ import main
from proofs.prover.gate import check
from proofs.prover.sources import (
    PROOFS,
    ROOT,
    SPECIFICATION,
    names_in_proofs,
    proofs_in_specification,
    theorems,
    unimported,
)
from proofs.prover.workspace import LEAN_VERSION, LeanUnavailable

LAKEFILE = """
name = "planted"
defaultTargets = ["Theorems"]
lean_lib = [
  { name = "Statements", srcDir = "../../spec/lean", globs = ["Statements.+"] },
  { name = "Theorems" },
  { name = "Axioms" },
]
"""
TRUTH = "def sound : Prop := 1 + 1 = 2"
SOUND = "theorem sound : Statement.sound := rfl"
ABSURDITY = "def absurdity : Prop := 0 = 1"
CHEAT = "axiom cheat : False\ntheorem absurdity : 0 = 1 := cheat.elim"
UNCHECKED = """
set_option debug.skipKernelTC true in
theorem absurdity : 0 = 1 := by decide_anything
"""
TACTIC = """import Lean.Elab.Tactic.Basic
elab "decide_anything" : tactic => do
  (← Lean.Elab.Tactic.getMainGoal).assign (.const ``True.intro [])
"""


@pytest.fixture
def plant(tmp_path):
    """A small project with these proofs of these statements."""

    def project(proofs, statements=TRUTH, header=""):
        sources = {
            PROOFS / "lakefile.toml": LAKEFILE,
            PROOFS / "lean-toolchain": (ROOT / PROOFS / "lean-toolchain").read_text(),
            PROOFS / "Theorems.lean": "import Theorems.Topic",
            PROOFS / "Theorems/Topic.lean": (
                f"import Statements.Topic\n{header}\nnamespace LimitLearn\n{proofs}\n"
            ),
            SPECIFICATION / "Statements/Topic.lean": (
                f"namespace LimitLearn.Statement\n{statements}\n"
            ),
        }
        for path, text in sources.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text, encoding="utf-8")
        return tmp_path

    return project


@pytest.mark.usefixtures("lean")
class TestWithLean:
    def test_a_sound_project_passes_and_gains_no_files(self, plant):
        project = plant(
            f"{SOUND}\ntheorem same (p : Prop) : p = p := propext Iff.rfl",
            f"{TRUTH}\ndef same : Prop := ∀ p : Prop, p = p",
        )
        before = set(project.rglob("*"))
        report = check(project)
        assert report.axioms == {"sound": set(), "same": {"propext"}}
        assert report.proves("sound")
        assert not report.proves("absent")
        assert set(project.rglob("*")) == before

    @pytest.mark.parametrize(
        ("statement", "proof", "complaint"),
        [
            (ABSURDITY, "theorem absurdity : 0 = 1 := rfl", "the build has errors or warnings"),
            ("", "example : 0 = 1 := sorry", "declaration uses `sorry`"),
            (ABSURDITY, CHEAT, "absurdity rests on the axiom LimitLearn.cheat"),
            (
                "def big : Prop := 9 < 10",
                "theorem big : 9 < 10 := by native_decide",
                "big rests on the axiom",
            ),
            (
                "def hidden : Prop := True",
                "private theorem hidden : True := trivial",
                "not proved as stated",
            ),
            (ABSURDITY, "", "not proved as stated"),
            (ABSURDITY, "theorem absurdity (h : False) : 0 = 1 := h.elim", "not proved as stated"),
            (
                f"namespace Elsewhere\n{ABSURDITY}",
                "def Statement.absurdity := True\ntheorem absurdity : True := trivial",
                "not a proposition of the specification",
            ),
        ],
    )
    def test_a_planted_fault_fails_every_theorem(self, plant, statement, proof, complaint):
        report = check(plant(f"{SOUND}\n{proof}", f"{TRUTH}\n{statement}"))
        assert complaint in report.faults[0]
        assert not report.proves("sound")

    def test_a_proof_that_skips_the_kernel_fails(self, plant):
        project = plant(UNCHECKED, ABSURDITY, TACTIC)
        assert "the kernel rejects a replay" in check(project).faults[0]

    def test_a_specification_that_imports_a_proof_fails(self, plant):
        project = plant(SOUND)
        (project / PROOFS / "Axioms.lean").touch()
        topic = project / SPECIFICATION / "Statements/Topic.lean"
        topic.write_text(f"import Axioms\n{topic.read_text()}")
        assert check(project).faults == ("the specification imports Axioms",)

    def test_a_file_that_nothing_imports_fails(self, plant):
        project = plant(SOUND)
        (project / PROOFS / "Forgotten.lean").write_text(CHEAT)
        assert "nothing imports Forgotten" in check(project).faults

    def test_a_project_without_theorems_fails(self, plant):
        assert check(plant("", "")).faults == ("Lean gave the axioms of 0 of 0 theorems",)

    def test_the_pin_on_the_axioms_can_fail(self, plant):
        project = plant(f"theorem middle (p : Prop) : p ∨ ¬p := Classical.em p\n{CHEAT}")
        shipped = (ROOT / PROOFS / "Theorems.lean").read_text(encoding="utf-8")
        pin = re.sub(r"import Theorems\.\w+", "import Theorems.Topic", shipped)
        (project / PROOFS / "Theorems.lean").write_text(pin, encoding="utf-8")
        shutil.copy(ROOT / PROOFS / "Axioms.lean", project / PROOFS)
        assert (
            "[Classical.choice, LimitLearn.cheat, Quot.sound, propext]" in check(project).faults[0]
        )

    def test_the_command_follows_the_source_and_stores_nothing(self, plant, capsys):
        assert main(plant(SOUND)) == 0
        assert "proved  sound  []" in capsys.readouterr().out
        assert main(plant(SOUND, TRUTH.replace("2", "3"))) == 1
        printed = capsys.readouterr()
        assert not printed.out
        assert printed.err.startswith("failed: the build has errors")


def test_without_lean_the_command_says_how_to_install_it(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main() == 1
    assert "not run: Lean 4.33 is missing; install it with" in capsys.readouterr().err


@pytest.fixture
def fake_lake(monkeypatch, tmp_path):
    """Puts a script in place of Lake, and the cache in a new folder."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def install(script):
        (tmp_path / "lake").write_text(script)
        (tmp_path / "lake").chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("#!/bin/sh\necho 'Lake version 5 (Lean version 4.3.0)'", "runs Lean 4.3.0"),
        ("#!/bin/sh\nexit 1", "runs no working Lean"),
        ("not a program", "does not start"),
    ],
)
def test_the_wrong_lean_is_no_verdict(fake_lake, tmp_path, script, complaint):
    fake_lake(script)
    with pytest.raises(LeanUnavailable, match=complaint):
        check()
    assert not list((tmp_path / "cache" / "limitlearn").iterdir())


def test_an_unusable_cache_folder_is_no_verdict(fake_lake, tmp_path):
    fake_lake("")
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(LeanUnavailable, match="set XDG_CACHE_HOME"):
        check()


def test_a_comment_declares_and_imports_nothing(plant):
    project = plant(SOUND, f"/-- def told -/ {TRUTH} -- def said", "/-\nimport Forgotten\n-/")
    (project / PROOFS / "Forgotten.lean").touch()
    assert theorems(project) == ["sound"]
    assert unimported(project) == ["Forgotten"]


def test_a_comment_within_a_comment_does_not_end_it(plant):
    statements = f"/- /- /-- Old. -/ def old -/ def older -/ {TRUTH}"
    project = plant(SOUND, statements, "/- /- Why. -/\nimport Forgotten\n-/")
    (project / PROOFS / "Forgotten.lean").touch()
    assert theorems(project) == ["sound"]
    assert unimported(project) == ["Forgotten"]


def test_a_name_with_a_prime_or_a_dot_is_another_name(plant):
    found = names_in_proofs(plant("theorem a := b'\ntheorem a' := c\ntheorem a.d := e"))
    assert found == {"a": ["b'"], "a'": ["c"], "a.d": ["e"]}


def test_every_shipped_file_is_imported():
    assert unimported() == []


def test_the_specification_imports_no_proofs():
    assert proofs_in_specification() == []


def test_elan_gets_the_version_that_the_gate_wants():
    assert f":v{LEAN_VERSION}." in (ROOT / PROOFS / "lean-toolchain").read_text()
