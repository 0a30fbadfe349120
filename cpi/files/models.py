"""Model files: versioned JSON, NLTK's grammars and OpenFst's text. Loading one never runs code."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from cpi.coding import as_model
from cpi.distribution import Model
from cpi.families.grammar import Grammar
from cpi.files.nltk import model_to_nltk
from cpi.files.openfst import model_from_openfst, model_to_openfst, read_symbols, symbol_table
from mdl.errors import InputError, TooLarge, quoted, reading
from mdl.files.text import StrPath, read_text, write_atomically

FORMAT, VERSION = "limitlearn-model", 1
MAX_JSON_DEPTH = 100
_GRAMMAR_ENDINGS, _OPENFST_ENDINGS = (".pcfg", ".cfg"), (".att", ".fst", ".fsa")
_OPENFST_START = re.compile(r"\s*[0-9]+[ \t]+[0-9]+[ \t]+\S|0\t0\s*\Z")
"""How OpenFst's text begins: with an arc, unless the only sentence is the empty one."""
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
            "give a model in JSON, in NLTK's notation or in OpenFst's text form",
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


def load_model(
    path: StrPath,
    *,
    normalise: bool = False,
    skeleton: bool = False,
    symbols: StrPath | None = None,
) -> Model:
    """Read a model file: JSON, a grammar in NLTK's notation, or an acceptor in OpenFst's.

    `normalise` rescales the weights of the last two. `skeleton` is that of `Grammar.from_text`.
    `symbols` is the symbol table of an OpenFst file whose labels are numbers.
    """
    text, ending = read_text(path), _ending(path)
    with reading(symbols):
        table = read_symbols(read_text(symbols)) if symbols else None
    with reading(path):
        if not text.lstrip().startswith(("{", "[")):
            if _OPENFST_START.match(text) or (ending in _OPENFST_ENDINGS and "->" not in text):
                return model_from_openfst(text, symbols=table, normalise=normalise)
            if ending in _GRAMMAR_ENDINGS or "->" in text:
                return Grammar.from_text(text, normalise, skeleton=skeleton)
        return model_from_json(text)


def save_model(model: Model, path: StrPath) -> None:
    """Write a model file atomically and exactly: JSON, or `str` of a grammar named ``.pcfg``."""
    notation = isinstance(model, Grammar) and _ending(path) in _GRAMMAR_ENDINGS
    write_atomically(path, (str(model) if notation else model_to_json(model)) + "\n")


def export_model(model: Model, path: StrPath) -> None:
    """Write a model for the program that the ending names, and warn of any rounding.

    ``.pcfg`` or ``.cfg`` is for NLTK. ``.att``, ``.fst``, ``.fsa`` or ``.txt`` is OpenFst's text
    form, whose symbol table goes beside it, with ``.syms`` added to the name. ``.json`` is ours.
    """
    with reading(path):
        if (ending := _ending(path)) == ".json":
            save_model(model, path)
        elif ending in _GRAMMAR_ENDINGS:
            write_atomically(path, model_to_nltk(model))
        elif ending in (*_OPENFST_ENDINGS, ".txt"):
            write_atomically(path, model_to_openfst(model))
            write_atomically(f"{Path(path)}.syms", symbol_table(model))
        else:
            remedy = "end it in .json, in .pcfg for NLTK, or in .att for OpenFst"
            raise InputError("its ending names no format", remedy)


def _ending(path: StrPath) -> str:
    return Path(path).suffix.lower()
