"""Our own format for models: versioned JSON, with fractions as strings."""

import json
import re
from collections import Counter
from typing import Any

from cpi.coding import as_model
from cpi.distribution import Model
from cpi.families.own import Wrapped
from cpi.forms.models import clean_parts
from mdl.errors import InputError, TooLarge, quoted, reading

FORMAT, VERSION = "limitlearn-model", 1
MAX_JSON_DEPTH = 100
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[\[\]{}]')


def model_to_json(model: Model) -> str:
    """A model as versioned JSON, with fractions as strings.

    >>> from cpi import Geometric
    >>> model_to_json(Geometric(stop="1/3"))
    '{"format": "limitlearn-model", "version": 1, "family": "geometric", "stop": "1/3"}'
    """
    return json.dumps(model_document(model), ensure_ascii=False)


def model_document(model: Model) -> dict[str, Any]:
    """The JSON object of `model_to_json`."""
    require_model(model)
    return {"format": FORMAT, "version": VERSION, **model.model_dump(mode="json")}


def model_from_json(text: str) -> Model:
    """The model that `model_to_json` wrote.

    >>> model_from_json(
    ...     '{"format": "limitlearn-model", "version": 1, "family": "geometric", "stop": "0.5"}'
    ... )
    <Geometric n ~ geometric(1/2), from 0>
    """
    document = _parse(text)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise InputError("it is not a model", f'give a JSON object with "format": "{FORMAT}"')
    version = document.pop("version", None)
    if type(version) is not int or version != VERSION:
        raise InputError(
            f"the format version {quoted(version)} is unknown",
            f"this release reads version {VERSION}, so upgrade limitlearn if the file is newer",
        )
    with reading():
        return as_model(document)


def _parse(text: str) -> Any:
    depth = 0
    for match in _STRING_OR_BRACKET.finditer(text):
        depth += (match[0] in "[{") - (match[0] in "]}")
        if depth > MAX_JSON_DEPTH:
            line = text.count("\n", 0, match.start()) + 1
            raise TooLarge(f"it is nested over {MAX_JSON_DEPTH} deep", "flatten it", line=line)
    try:
        return json.loads(text, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        raise InputError(
            f"it is not valid JSON ({error.msg})",
            "give a model in JSON, in NLTK's notation, in OpenFst's text form or in ARPA's",
            line=error.lineno,
        ) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number has too many digits", "write it as a string") from None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(entries := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the key {quoted(key)} appears twice", "keep one")
    return entries


def require_model(model: object) -> None:
    """Refuse a user's own distribution, which no file can hold."""
    parts = [part for _, part in clean_parts(model)] if isinstance(model, Model) else [model]
    for part in (part.given if isinstance(part, Wrapped) else part for part in parts):
        if not isinstance(part, Model):
            raise InputError(
                f"a {type(part).__name__} cannot be saved, since a model file holds no code",
                "give a model of a built-in family, such as a NextTokenProgram or a Table",
            )
