"""The site builds strictly, stands alone, and its generated pages are current."""

import ast
import importlib
import re
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from docs.generate.__main__ import GENERATED
from docs.generate.api import PUBLIC, link_names, settings
from docs.generate.families import first_example
from docs.generate.limits import constants
from docs.generate.suite import targets
from examples.run import Run
from tests.test_docs import ROOT


class Addresses(HTMLParser):
    """What a page loads, and where its links lead."""

    def __init__(self, html):
        super().__init__()
        self.loaded, self.linked = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = [value for name, value in attributes if name in ("src", "href") and value]
        (self.linked if tag == "a" else self.loaded).extend(map(urlsplit, found))


def faults(page):
    """What comes from a network, or leads nowhere."""
    found = Addresses(page.read_text("utf-8"))
    local = [each.path for each in found.loaded + found.linked if not each.netloc]
    missing = [path for path in local if not (page.parent / unquote(path)).exists()]
    return [each.geturl() for each in found.loaded if each.netloc] + missing


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return folder


def test_the_site_is_whole_and_needs_no_network(site):
    # The 404 page has absolute links, since a server may show it at any address.
    pages = [page for page in site.rglob("*.html") if page.name != "404.html"]
    assert [(page.name, fault) for page in pages for fault in faults(page)] == []
    styles = "".join(path.read_text("utf-8") for path in site.rglob("*.css"))
    assert re.findall(r"""(?:url\(|@import )["']?(?:https?:)?//""", styles) == []
    assert (site / "source/spec/lean/Spec/Chance.lean.html").exists()
    for name in PUBLIC:
        page = (site / f"api/{name}.html").read_text("utf-8")
        exported = importlib.import_module(name).__all__
        assert [each for each in exported if f'id="{name}.{each}"' not in page] == []


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_page_is_current(name):
    page = (ROOT / "docs" / name).read_text("utf-8")
    assert page == GENERATED[name](), "run python -m docs.generate"


def test_a_script_from_the_network_and_a_dead_link_are_found(tmp_path):
    page = tmp_path / "page.html"
    page.write_text('<script src="//x.invalid/a.js"></script><a href="gone.html#top"></a>')
    assert faults(page) == ["//x.invalid/a.js", "gone.html"]


def test_a_limit_is_explained_by_its_docstring_or_its_message():
    source = '''"""Sums."""
MAX_A = 1
"""The most
terms."""
MAX_B = 2
MAX_C = 3
_MAX_D = 4
message = f"{name} has over {MAX_B:,} digits"
'''
    assert dict(constants(source)) == {
        "MAX_A": "The most terms.",
        "MAX_B": "“… has over {MAX_B} digits”",
        "MAX_C": "See its module: Sums.",
    }


def test_only_a_public_name_in_prose_is_linked():
    others = " `cpi.Gone` [`cpi.Table`](models.md)\n```\n`cpi.Table`\n```"
    assert link_names("`cpi.Table`" + others) == "[`cpi.Table`](api/cpi.md#cpi.Table)" + others


def test_a_setting_is_a_number_with_a_docstring():
    source = '_A = 1 << 4\n"""More is\nslower."""\nB = 2\nC = "a"\n"""A word."""'
    assert list(settings(ast.parse(source))) == ["- `_A = 1 << 4`<br>More is slower."]


def test_every_target_of_make_says_what_it_does():
    said = dict(targets((ROOT / "Makefile").read_text("utf-8")))
    assert "test-long" in said
    assert all(said.values())
    assert dict(targets("# One\n# two.\nfirst: x\n\nnext:\n")) == {"first": "One two.", "next": ""}


def test_the_contributors_family_has_an_example_for_the_table_of_families():
    assert first_example(Run) == Run(token="a", most=2)
