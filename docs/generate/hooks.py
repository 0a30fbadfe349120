"""MkDocs hooks that add the pages from outside docs/, and keep the links to them working.

The manual's links are relative paths in the repository. Each file or folder that one leads to gets
a page in the site, so that the site needs neither the checkout nor a network. A link to a
package in `_METHODS` leads to the page of its methods, and a public name to its entry in the API.
"""

import posixpath
import re

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, InclusionLevel

from docs.generate.api import PUBLIC, api_page, link_names, methods_page
from docs.generate.limits import ROOT

_LINK = re.compile(r"(?<=\]\()(?!\w+:|#)[^)#\s]+")
_MOVED = {"README.md": "index.md", "CHANGELOG.md": "changelog.md"}
_METHODS = {
    "cpi.fit": "The test of fit",
    "cpi.order": "The test of independence",
    "cpi.dependence": "Markov chains",
    "cpi.search": "The search",
    "cpi.search.finite_state": "The search for automata",
    "cpi.search.grammars": "The search for grammars",
    "cpi.calculus": "The calculus",
    "cpi.files": "Reading and writing files",
    "mdl.corpus": "From corpora to years",
    "mdl.judgments": "Reading and analysing ratings",
    "benchmarks": "The benchmarks",
}
_IMAGES = (".png", ".svg")


def on_config(config):
    (reference,) = (entry["Reference"] for entry in config.nav if "Reference" in entry)
    reference += [
        {"Python API": [f"api/{name}.md" for name in PUBLIC]},
        {"Methods": [f"methods/{name}.md" for name in _METHODS]},
    ]


def on_files(files, config):
    def add(place, content, inclusion=InclusionLevel.INCLUDED):
        files.append(File.generated(config, place, content=content, inclusion=inclusion))

    def relinked(text, origin):
        """The text of the repository's page `origin`, with links that hold in the site."""

        def relink(link):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(origin), link[0]))
            if not (ROOT / target).exists():
                raise PluginError(f"{origin} links to {link[0]}, which does not exist")
            if target not in added and place_of(target).startswith("source/"):
                added.add(target)
                add(place_of(target), shown(target), InclusionLevel.NOT_IN_NAV)
            return posixpath.relpath(place_of(target), posixpath.dirname(place_of(origin)) or ".")

        return _LINK.sub(relink, text)

    def shown(target):
        path = ROOT / target
        if path.suffix in _IMAGES:
            return path.read_bytes()
        if path.is_dir():
            names = sorted(each.name for each in path.iterdir() if each.name[0] not in "._")
            listing = "\n".join(f"- [`{name}`]({path.name}/{name})" for name in names)
            return relinked(f"# `{target}`\n\n{listing}", target)
        fence = "`" * 8
        return f"# `{target}`\n\n{fence}{path.suffix[1:]}\n{path.read_text('utf-8')}\n{fence}"

    added = set(_MOVED)
    for page in files.documentation_pages():
        page.content_string = link_names(relinked(page.content_string, f"docs/{page.src_uri}"))
    for origin, place in _MOVED.items():
        add(place, relinked((ROOT / origin).read_text("utf-8"), origin))
    for name in PUBLIC:
        add(f"api/{name}.md", api_page(name))
    for name, title in _METHODS.items():
        add(f"methods/{name}.md", methods_page(title, name, apart=_METHODS))
    return files


def place_of(path: str) -> str:
    """Where a file or folder of the repository is in the site."""
    if path.startswith("docs/"):
        return path.removeprefix("docs/")
    if (package := path.replace("/", ".")) in _METHODS:
        return f"methods/{package}.md"
    return _MOVED.get(path, f"source/{path}" if path.endswith(_IMAGES) else f"source/{path}.md")
