"""Loading constructions from TOML files, shipped or the user's, and filling in templates."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NoReturn

from mdl.corpus.patterns.constructions import FRAMES, MAX_NESTING, Construction
from mdl.corpus.patterns.grammars import GrammarCheck, GrammarPair, names_sentences
from mdl.corpus.patterns.pattern import Pattern, Verbs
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
MAX_VERBS = 5000
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)

_Document = dict[str, Any]


class _Heading(Frozen):
    """The keys of a file that are used up in loading it."""

    version: Literal[1] = 1
    template: str | None = None
    verbs: Verbs = ()
    like: Verbs = ()


class _OwnGrammars(Frozen):
    """A file's real grammars under their key, which errors then name."""

    grammar: GrammarPair


def _cannot_check(_: GrammarPair) -> NoReturn:
    raise InputError(
        "it has grammars of its own, which mdl.corpus cannot check",
        "call the function of the same name in limitlearn.restrictions",
    )


def load_constructions(
    sources: Iterable[StrPath] = PAPER_ORDER, *, check: GrammarCheck = _cannot_check
) -> tuple[Construction, ...]:
    """The constructions in TOML files or folders, or shipped under these names.

    Real grammars that are not shipped need a `check`, which `limitlearn.restrictions` supplies.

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
    check: GrammarCheck = _cannot_check,
) -> tuple[Construction, ...]:
    """One construction for each verb, from a shipped template or a template file.

    Frames c and d count the verbs in `like`, by default the template's own.

    >>> [c.name for c in apply_template("dative", ["explain", "shout"], like=["give", "send"])]
    ['explain', 'shout']
    """
    document = {"template": os.fspath(template), "verbs": verbs, "like": like}
    return _built({key: value for key, value in document.items() if value}, Path(), check)


def distinct(constructions: Iterable[Construction]) -> tuple[Construction, ...]:
    """The constructions, if no two share a name."""
    found = tuple(constructions)
    names = Counter(name_key(construction.name) for construction in found)
    for construction in found:
        if names[name_key(construction.name)] > 1:
            raise InputError(
                f"two constructions are named {quoted(construction.name)}", "rename or drop one"
            )
    return found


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


def _document(path: Path) -> _Document:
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


def _built(document: _Document, folder: Path, check: GrammarCheck) -> tuple[Construction, ...]:
    with reading():
        heading, _ = _split(document)
        if heading.template is not None:
            path = _template(heading.template, folder)
            document = _merged(_with_grammar_files(_document(path), path.parent), document)
        document = _with_grammar_files(document, folder)
        heading, body = _split(document)
        bodies = _for_each_verb(body, heading) if heading.verbs else [_without_verbs(body, heading)]
        bodies = [_with_growth(_with_terms(body), check) for body in bodies]
        return distinct(map(Construction.model_validate, bodies))


def _split(document: _Document) -> tuple[_Heading, _Document]:
    body = dict(document)
    heading = {key: body.pop(key) for key in _Heading.model_fields if key in body}
    return _Heading.model_validate(heading), body


def _template(name: str, folder: Path) -> Path:
    shipped = {path.stem: path for path in sorted((DATA / "templates").iterdir())}
    path = shipped.get(name.lower(), folder / name)
    if not path.is_file():
        raise InputError(
            f"key 'template': there is no template {quoted(name)}",
            f"give a TOML file or one of: {', '.join(shipped)}",
        )
    return path


def _merged(template: _Document, own: _Document) -> _Document:
    """A template with a file's own keys in place of its own, and likewise within each table."""
    free_text = isinstance(own.get("grammar"), dict) and not names_sentences(own["grammar"])
    if free_text and isinstance(name := template.get("grammar"), str):
        template = template | {"grammar": _document(DATA / "fragments.toml").get(name)}
    merged = template | own
    for key in (*FRAMES, "grammar", "terms"):
        if isinstance(template.get(key), dict) and isinstance(own.get(key), dict):
            merged[key] = template[key] | own[key]
    return merged


def _without_verbs(body: _Document, heading: _Heading) -> _Document:
    if heading.template or heading.like or "$verb" in repr(body):
        raise InputError("key 'verbs' is missing", "list the verbs that the template is to cover")
    return body


def _for_each_verb(body: _Document, heading: _Heading) -> list[_Document]:
    verbs = list(dict.fromkeys(heading.verbs))
    if len(verbs) > MAX_VERBS:
        raise InputError(f"key 'verbs' lists over {MAX_VERBS:,} verbs", "split the list")
    return [
        _filled({"name": "$verb", "verb": "$verb"} | body, verb, heading.like) for verb in verbs
    ]


def _filled(value: Any, verb: str, like: Sequence[str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(part, verb, like) for key, part in value.items()}
    if isinstance(value, list):
        parts = (list(like) if part == "$like" else [_filled(part, verb, like)] for part in value)
        return [item for part in parts for item in part]
    if isinstance(value, str):
        return list(like) if value == "$like" else value.replace("$verb", verb)
    return value


def _with_terms(body: _Document) -> _Document:
    own = body.get("terms", {})
    if not isinstance(own, Mapping):
        return body
    if taken := next((name for name in own if name in _shipped_terms()), None):
        raise InputError(f"key {quoted('terms.' + taken)} is a shipped term", "choose another name")
    return body | {"terms": _shipped_terms() | dict(own)}


def _with_grammar_files(document: _Document, folder: Path) -> _Document:
    """Each real grammar that has no arrow names a file, and becomes that file's text."""
    if not names_sentences(grammar := document.get("grammar")):
        return document
    texts = {
        key: read_text(folder / name, MAX_CHARACTERS)
        for key in ("old", "new")
        if isinstance(name := grammar.get(key), str) and not re.search("->|→", name)
    }
    return document | {"grammar": grammar | texts}


def _with_growth(body: _Document, check: GrammarCheck) -> _Document:
    """Real grammars with what the new one adds. The test suite checks the shipped ones."""
    if isinstance(grammar := body.get("grammar"), str):
        grammar = _filled(_shipped_pair(grammar), str(body.get("verb", "$verb")), ())
    elif names_sentences(grammar):
        pair = _OwnGrammars.model_validate({"grammar": grammar}).grammar
        grammar = grammar | {"growth": check(pair)}
    else:
        return body
    return body | {"grammar": grammar}


@cache
def _shipped_pair(name: str) -> _Document:
    shipped = {path.stem: path for path in sorted((DATA / "grammars").iterdir())}
    if name_key(name) not in shipped:
        raise InputError(
            f"key 'grammar': no pair of grammars is shipped as {quoted(name)}",
            f"give a table of old, new and sentences, or one of: {', '.join(shipped)}",
        )
    return _document(shipped[name_key(name)])
