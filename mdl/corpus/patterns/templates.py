"""Filling in a template, on the tables of its TOML file."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from mdl.corpus.patterns.constructions import FRAMES
from mdl.corpus.patterns.pattern import Texts, Verbs, Words
from mdl.errors import InputError
from mdl.rational import Frozen

MAX_VERBS = 5000
_SETTINGS = ("preposition", "with_preposition", "case")

Document = dict[str, Any]


class Heading(Frozen):
    """The keys of a file that are used up in loading it."""

    version: Literal[1] = 1
    template: str | None = None
    """A shipped template or a file. The file's own keys override the template's."""
    verbs: Verbs = ()
    """The lemmas that replace `$verb`, each in a construction of its own."""
    like: Verbs = ()
    """The lemmas that replace `$like`, all together."""
    unreliable_like: Verbs = ()
    """With one of these among `like`, frames a and c are unreliable."""
    preposition: Words = ()
    """For another language: it marks frames b and d, and replaces `$preposition`."""
    with_preposition: Words = ()
    """Likewise for the locative's contents, in frames a and c."""
    case: Texts = ()
    """Likewise for the recipient's case, in frames a and c."""
    when: Mapping[Literal["like", "preposition", "with_preposition", "case"], Document] = {}
    """In a template, `when.preposition` holds the keys that change once that is set, and so on."""


def split(document: Document) -> tuple[Heading, Document]:
    body = dict(document)
    heading = {key: body.pop(key) for key in Heading.model_fields if key in body}
    return Heading.model_validate(heading), body


def adapted(template: Document, own: Heading) -> Document:
    """A template as it is for the verbs, prepositions and case that a user has set."""
    changes = split(template)[0].when
    given = [key for key in _SETTINGS if getattr(own, key)]
    for key in given:
        if key not in changes:
            raise InputError(f"the template has no {key} to set", "leave it out")
    for key in ("like", *changes) if given else ():
        if key != "case" and not getattr(own, key):
            option = key.replace("_", "-")
            raise InputError(f"{given[0]} is set, but {key} is not", f"set it too (--{option})")
    for key, change in changes.items():
        template = merged(template, change) if getattr(own, key) else template
    return template


def merged(template: Document, own: Document) -> Document:
    """A template with a file's own keys in place of its own, and likewise within each table."""
    both = template | own
    for key in (*FRAMES, "grammar", "terms"):
        if isinstance(template.get(key), dict) and isinstance(own.get(key), dict):
            both[key] = template[key] | own[key]
    return both


def without_verbs(body: Document, heading: Heading) -> Document:
    if heading.template or heading.like or "$verb" in repr(body):
        raise InputError("key 'verbs' is missing", "list the verbs that the template is to cover")
    return body


def for_each_verb(body: Document, heading: Heading) -> list[Document]:
    verbs = list(dict.fromkeys(heading.verbs))
    if len(verbs) > MAX_VERBS:
        raise InputError(f"key 'verbs' lists over {MAX_VERBS:,} verbs", "split the list")
    if set(heading.like) & set(heading.unreliable_like):
        body = body | {"unreliable": ["a", "c"]}
    lists = {f"${key}": getattr(heading, key) for key in ("like", *_SETTINGS)}
    lists["Case=$case"] = ["Case=" + ",".join(heading.case)]
    return [filled({"name": "$verb", "verb": "$verb"} | body, verb, lists) for verb in verbs]


def filled(value: Any, verb: str, lists: Mapping[str, Sequence[str]]) -> Any:
    if isinstance(value, dict):
        return {key: filled(part, verb, lists) for key, part in value.items()}
    if isinstance(value, list):
        parts = (
            lists[part] if isinstance(part, str) and part in lists else [filled(part, verb, lists)]
            for part in value
        )
        return [item for part in parts for item in part]
    if isinstance(value, str):
        return list(lists[value]) if value in lists else value.replace("$verb", verb)
    return value
