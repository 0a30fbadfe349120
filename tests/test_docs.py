"""The manual's examples run, and its names, paths and links lead somewhere."""

import doctest
import pkgutil
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGES = "mdl|cpi|spec|proofs|limitlearn"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def failed_examples(page):
    """Run the Python blocks in order. Those with a ``>>>`` must print what they show."""
    text, names = page.read_text("utf-8"), {"__name__": "__main__"}
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        line = text.count("\n", 0, block.start(2))
        session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), line)
        if session.examples:
            runner.run(session, clear_globs=False)
            names = session.globs
        elif language in ("python", "py"):
            exec(compile("\n" * line + code, page, "exec"), names)
    return runner.failures


def dangling_names(text):
    """The dotted names that do not resolve. A pydantic field counts as an attribute."""

    def resolves(name):
        owner, _, last = name.rpartition(".")
        try:
            if last not in getattr(pkgutil.resolve_name(owner), "model_fields", ()):
                pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            return False
        return True

    names = re.findall(rf"(?<![\w./-])(?:{PACKAGES})(?:\.[A-Za-z_]\w*)+", text)
    return sorted(name for name in set(names) if not resolves(name))


@each_page
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    """They may read ratings.csv, predictions.csv and my-corpus/."""
    shutil.copytree(ROOT / "tests/released/files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    Path("my-corpus").mkdir()
    shutil.copy("gift.conllu", "my-corpus")
    assert failed_examples(page) == 0


def test_a_wrong_example_fails(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```python\nx = 1\n```\n\n```\n>>> x\n1\n>>> x + 1\n3\n```\n")
    assert failed_examples(page) == 1


@each_page
def test_every_dotted_name_resolves(page):
    assert dangling_names(page.read_text("utf-8")) == []


def test_a_dangling_name_is_found():
    text = "`mdl.Bits.log2`, `mdl.Bytes`, `cpi.Geometric.stop`, `cpi.gone.Table` and cpi.search."
    assert dangling_names(text) == ["cpi.gone.Table", "mdl.Bytes"]


@each_page
def test_every_path_into_the_project_exists(page):
    pattern = rf"[` ]((?:{PACKAGES}|tests|benchmarks|docs|examples)/[\w./*-]*[\w/])"
    paths = re.findall(pattern, page.read_text("utf-8"))
    assert [path for path in paths if not any(ROOT.glob(path))] == []


@each_page
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_names_the_test_command_of_ci():
    assert "make test" in (ROOT / ".ci/run").read_text("utf-8").splitlines()
    assert "\nmake test " in PAGES[0].read_text("utf-8")


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
