"""Loading constructions from TOML files, shipped or the user's."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NoReturn

from mdl.corpus.patterns.constructions import MAX_NESTING, Construction
from mdl.corpus.patterns.grammars import GrammarCheck, GrammarPair, names_sentences
from mdl.corpus.patterns.pattern import Pattern
from mdl.corpus.patterns.templates import (
    Document,
    adapted,
    filled,
    for_each_verb,
    merged,
    split,
    without_verbs,
)
from mdl.errors import InputError, quoted, reading
from mdl.files.cells import name_key
from mdl.files.text import StrPath, read_text
from mdl.rational import Frozen

DATA = Path(__file__).parents[1] / "data"
PAPER_ORDER = (
    *("is", "arrive", "come", "donate", "fall", "disappear", "what is", "pour", "vanish"),
    *("create", "who is", "going to", "suggest", "that", "want to"),
)
"""The paper's constructions, from the easiest to learn to the hardest."""

MAX_CHARACTERS = 200_000
"""The most characters in the file of a construction, or of one of its grammars."""
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


class _OwnGrammars(Frozen):
    """A file's real grammars under their key, which errors then name."""

    grammar: GrammarPair


def _cannot_check(_: GrammarPair) -> NoReturn:
    raise InputError(
        "it has grammars of its own, which mdl.corpus cannot check",
        "pass check=limitlearn.restrictions.check_grammars",
    )


def load_constructions(
    sources: Iterable[StrPath] = PAPER_ORDER, *, check: GrammarCheck = _cannot_check
) -> tuple[Construction, ...]:
    """The constructions in TOML files or folders, or shipped under these names.

    Real grammars that are not shipped need the `check` `limitlearn.restrictions.check_grammars`.

    >>> [construction.name for construction in load_constructions()][:3]
    ['is', 'arrive', 'come']
    """
    listed = [sources] if isinstance(sources, str | os.PathLike) else sources
    return distinct(found for source in listed for found in _load(source, check))


def apply_template(
    template: StrPath,
    verbs: Sequence[str],
    like: Sequence[str] = (),
    *,
    preposition: Sequence[str] = (),
    with_preposition: Sequence[str] = (),
    case: Sequence[str] = (),
    check: GrammarCheck = _cannot_check,
) -> tuple[Construction, ...]:
    """One construction for each verb, from a shipped template or a template file.

    Frames c and d count the verbs in `like`, by default the template's own. For another language,
    `preposition` marks frames b and d, and `with_preposition` or `case` marks a and c.

    >>> [c.name for c in apply_template("dative", ["explain", "shout"], like=["give", "send"])]
    ['explain', 'shout']
    """
    document = {"template": os.fspath(template), "verbs": verbs, "like": like}
    document |= {"preposition": preposition, "with_preposition": with_preposition, "case": case}
    return _built({key: value for key, value in document.items() if value}, Path(), check)


def distinct(constructions: Iterable[Construction]) -> tuple[Construction, ...]:
    """The constructions, if no two share a name."""
    found: dict[str, Construction] = {}
    for construction in constructions:
        if twin := found.get(key := name_key(construction.name)):
            cause = f"two constructions are named {quoted(twin.name)}"
            raise InputError(cause, "rename or drop one")
        found[key] = construction
    return tuple(found.values())


def _load(source: StrPath, check: GrammarCheck) -> tuple[Construction, ...]:
    path = Path(source)
    if isinstance(source, str) and name_key(source) in map(name_key, PAPER_ORDER):
        return _shipped(name_key(source))
    if path.is_dir():
        files = [f for f in path.iterdir() if f.suffix.lower() == ".toml" and f.name[0] != "."]
        if not files:
            raise InputError("the folder holds no .toml file", "name a construction file", path)
        return tuple(found for file in sorted(files) for found in _from_file(file, check))
    if not path.exists():
        raise InputError(
            f"{quoted(os.fspath(source))} is neither a file nor a shipped construction",
            f"give a TOML file or one of: {', '.join(PAPER_ORDER)}",
        )
    return _from_file(path, check)


@cache
def _shipped(key: str) -> tuple[Construction, ...]:
    return _from_file(DATA / "constructions" / f"{key}.toml", _cannot_check)


@cache
def _shipped_terms() -> dict[str, Pattern]:
    terms = _document(DATA / "terms.toml")
    return {name: Pattern.model_validate(term) for name, term in terms.items()}


def _from_file(path: Path, check: GrammarCheck) -> tuple[Construction, ...]:
    with reading(path):
        return _built(_document(path), path.parent, check)


def _document(path: Path) -> Document:
    too_deep = InputError(f"it nests over {MAX_NESTING} deep", "simplify it", path)
    text = read_text(path, MAX_CHARACTERS)
    if re.search(rf"(?:\.[\w\"' -]+){{{MAX_NESTING}}}", text):
        raise too_deep
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        place = _TOML_PLACE.fullmatch(str(error))
        cause, line = place.groups() if place else (str(error), None)
        curly = "“" in text or "‘" in text
        remedy = "put text in straight quotes" if curly else "correct it"
        raise InputError(f"it is not TOML ({cause})", remedy, path, int(line or 0)) from None
    if _nests(document, MAX_NESTING):
        raise too_deep
    return document


def _nests(value: object, depth: int) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth == 0 or any(_nests(part, depth - 1) for part in parts)


def _built(document: Document, folder: Path, check: GrammarCheck) -> tuple[Construction, ...]:
    with reading():
        heading, _ = split(document)
        if heading.template is not None:
            path = _template(heading.template, folder)
            template = adapted(_with_grammar_files(_document(path), path.parent), heading)
            document = merged(_with_fragments(template, document), document)
        else:
            document = adapted(document, heading)
        document = _with_grammar_files(document, folder)
        heading, body = split(document)
        bodies = for_each_verb(body, heading) if heading.verbs else [without_verbs(body, heading)]
        bodies = [_with_growth(_with_terms(body), check) for body in bodies]
        return distinct(map(Construction.model_validate, bodies))


def _template(name: str, folder: Path) -> Path:
    shipped = {path.stem: path for path in sorted((DATA / "templates").iterdir())}
    path = shipped.get(name.lower(), folder / name)
    if not path.is_file():
        raise InputError(
            f"key 'template': there is no template {quoted(name)}",
            f"give a TOML file or one of: {', '.join(shipped)}",
        )
    return path


def unreliable_frames(construction: Construction) -> tuple[str, ...]:
    """Those that its file lists, or else a if that names a shipped term, as the templates do."""
    if construction.unreliable is not None:
        return construction.unreliable
    return ("a",) if _shipped_terms().keys() & construction.a.match.terms else ()


def _with_terms(body: Document) -> Document:
    own = body.get("terms", {})
    if not isinstance(own, Mapping):
        return body
    if taken := next((name for name in own if name in _shipped_terms()), None):
        raise InputError(f"key {quoted('terms.' + taken)} is a shipped term", "choose another name")
    return body | {"terms": _shipped_terms() | dict(own)}


def _with_fragments(template: Document, own: Document) -> Document:
    """A file that overrides part of a grammar in free text takes the rest in free text too."""
    free_text = isinstance(own.get("grammar"), dict) and not names_sentences(own["grammar"])
    if free_text and isinstance(name := template.get("grammar"), str):
        return template | {"grammar": _document(DATA / "fragments.toml").get(name)}
    return template


def _with_grammar_files(document: Document, folder: Path) -> Document:
    """Each real grammar that has no arrow names a file, and becomes that file's text."""
    if not names_sentences(grammar := document.get("grammar")):
        return document
    texts = {
        key: read_text(folder / name, MAX_CHARACTERS)
        for key in ("old", "new")
        if isinstance(name := grammar.get(key), str) and not re.search("->|→", name)
    }
    return document | {"grammar": grammar | texts}


def _with_growth(body: Document, check: GrammarCheck) -> Document:
    """Real grammars with what the new one adds. The test suite checks the shipped ones."""
    if isinstance(grammar := body.get("grammar"), str):
        grammar = filled(_shipped_pair(grammar), str(body.get("verb", "$verb")), {})
    elif names_sentences(grammar):
        pair = _OwnGrammars.model_validate({"grammar": grammar}).grammar
        grammar = grammar | {"growth": check(pair)}
    else:
        return body
    return body | {"grammar": grammar}


@cache
def _shipped_pair(name: str) -> Document:
    shipped = {path.stem: path for path in sorted((DATA / "grammars").iterdir())}
    if name_key(name) not in shipped:
        raise InputError(
            f"key 'grammar': no pair of grammars is shipped as {quoted(name)}",
            f"give a table of old, new and sentences, or one of: {', '.join(shipped)}",
        )
    return _document(shipped[name_key(name)])
