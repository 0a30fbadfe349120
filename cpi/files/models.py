"""Model files: versioned JSON, and NLTK's, OpenFst's and ARPA text. Loading one never runs code."""

import re
from pathlib import Path

from cpi.distribution import Model
from cpi.families.grammar import Grammar
from cpi.families.grammar.model import grammar_of
from cpi.families.next_token.model import NextTokenProgram
from cpi.families.next_token.parsing import parse
from cpi.files.arpa import model_from_arpa
from cpi.files.arpa_lines import ARPA_START
from cpi.files.model_json import model_from_json, model_to_json, require_model
from cpi.files.nltk import model_to_nltk
from cpi.files.openfst import model_from_openfst, model_to_openfst, symbol_table
from cpi.files.openfst_lines import read_symbols
from mdl.errors import InputError, reading
from mdl.files.text import StrPath, opened, read_text, write_atomically

_GRAMMAR_ENDINGS, _OPENFST_ENDINGS = (".pcfg", ".cfg"), (".att", ".fst", ".fsa")
_ARPA_ENDING, _TABLE_ENDINGS = ".arpa", (".syms", ".isyms", ".sym")
_PROGRAM_ENDING = ".next"
_WRITTEN = "end it in .json, in .pcfg for NLTK, or in .att for OpenFst"
_OPENFST_START = re.compile(
    r"\s*+(?:[0-9]+(?:[ \t]+[-+.0-9e]+)?[ \t]*\n\s*+)?[0-9]+[ \t]+[0-9]+[ \t]+\S|0\t0\s*\Z"
)
"""How OpenFst's text begins: with an arc or a final state and an arc, unless the only sentence is
the empty one."""
_OTHER_TEXTS = [
    (
        re.compile(r"(?:\s*+#.*+)*+\s*+[0-9.]++[ \t]++[^\W\d]\S*+[ \t]++(?!-+>|→)\S"),
        "it looks like a grammar whose weights come first and whose rules have no arrows",
        "write it in NLTK's notation, as in S -> 'a' S [1/2] | 'b' [1/2]",
    ),
    (
        re.compile(r"\s*+I: \(state\)"),
        "it is a PAutomaC model, and only PAutomaC's samples are read",
        "write it in OpenFst's text form",
    ),
]
_BINARY_FORMATS = {
    b"\xd6\xfd\xb2\x7e": ("a binary OpenFst file", "give the text that `fstprint` writes for it"),
    b"HFST\0": ("a binary HFST file", "give the text that `hfst-fst2txt` writes for it"),
    b"mmap lm ": ("a binary KenLM file", "give the ARPA file from which it was built"),
    b"\x1f\x8b": (
        "compressed with gzip",
        "decompress it, or end its name in .arpa.gz if it is ARPA; for foma's, use `write att`",
    ),
    b"\x80": ("a pickle, which could run code", "save the model as text, such as `str(grammar)`"),
}


def load_model(
    path: StrPath,
    *,
    normalise: bool = False,
    skeleton: bool = False,
    symbols: StrPath | None = None,
) -> Model:
    """Read JSON, a grammar in NLTK's notation, an acceptor in OpenFst's, or an ARPA file.

    A file that ends in ``.next`` is the text of a `NextTokenProgram`, and is never run.
    `normalise` rescales the weights of the other three texts. `skeleton` is that of
    `Grammar.from_text`. `symbols` is an OpenFst file's symbol table, if that is not beside it.
    """
    text, ending = _model_text(path), _ending(path)
    table = _symbols(symbols)
    with reading(path):
        if text.lstrip().startswith("{"):
            return model_from_json(text)
        if ending == _PROGRAM_ENDING:
            parse(text)  # Its error has the file's line, which validation would not keep.
            return NextTokenProgram(text=text)
        if ending == _ARPA_ENDING or ARPA_START.search(text):
            return model_from_arpa(text, normalise=normalise)
        begins_with_arc = _OPENFST_START.match(text) and " --> " not in text
        if begins_with_arc or (ending in _OPENFST_ENDINGS and "->" not in text):
            table = table or _symbols(_table_beside(Path(path)))
            return model_from_openfst(text, symbols=table, normalise=normalise)
        for start, cause, remedy in _OTHER_TEXTS:
            if found := start.match(text):
                raise InputError(cause, remedy, line=found[0].count("\n") + 1)
        if ending in _GRAMMAR_ENDINGS or "->" in text or "→" in text:
            return Grammar.from_text(text, normalise, skeleton=skeleton)
        return model_from_json(text)


def _model_text(path: StrPath) -> str:
    """What we save is plain under any name, so only an ARPA file is decompressed."""
    try:
        return read_text(path, unpack=_ending(Path(path).stem) == _ARPA_ENDING)
    except InputError as error:
        if error.line and Path(path).is_file():
            with opened(path) as stream:
                head = stream.read(max(map(len, _BINARY_FORMATS)))
            for magic, (kind, remedy) in _BINARY_FORMATS.items():
                if head.startswith(magic):
                    raise InputError(f"it is {kind}", remedy, path) from None
        raise


def _table_beside(path: Path) -> Path | None:
    names = (
        name + ending
        for name in (path.name, path.stem, path.name.partition(".")[0])
        for ending in _TABLE_ENDINGS
    )
    return next(filter(Path.is_file, map(path.with_name, names)), None)


def _symbols(path: StrPath | None) -> dict[str, str] | None:
    with reading(path):
        return read_symbols(read_text(path)) if path else None


def save_model(model: Model, path: StrPath) -> None:
    """Write a model atomically, in the format that the ending names, or else as JSON.

    ``.pcfg`` or ``.cfg`` is a grammar with exact fractions. ``.att``, ``.fst`` or ``.fsa`` is as
    for `export_model`, and ``.next`` is a next-token program's text. A model that has no such form
    is refused, and nothing is written.
    """
    require_writable_format(path)
    with reading(path):
        require_model(model)
        if (ending := _ending(path)) in _OPENFST_ENDINGS:
            export_model(model, path)
        elif ending == _PROGRAM_ENDING:
            if not isinstance(model, NextTokenProgram):
                cause = f"this {model.family} model is no next-token program"
                raise InputError(cause, "save it as JSON")
            write_atomically(path, f"{model}\n")
        elif ending not in _GRAMMAR_ENDINGS:
            write_atomically(path, model_to_json(model) + "\n")
        elif grammar := grammar_of(model):
            write_atomically(path, f"{grammar}\n")
        else:
            cause = f"no grammar is known for this {model.family} model"
            raise InputError(cause, "save it as JSON")


def export_model(model: Model, path: StrPath) -> None:
    """Write a model for the program that the ending names, and warn of any rounding.

    ``.pcfg`` or ``.cfg`` is for NLTK. ``.att``, ``.fst``, ``.fsa`` or ``.txt`` is OpenFst's text
    form, whose symbol table goes beside it, with ``.syms`` added to the name. ``.json`` is ours.
    """
    require_writable_format(path)
    with reading(path):
        require_model(model)
        if (ending := _ending(path)) in (".json", _PROGRAM_ENDING):
            save_model(model, path)
        elif ending in _GRAMMAR_ENDINGS:
            write_atomically(path, model_to_nltk(model))
        elif ending in (*_OPENFST_ENDINGS, ".txt"):
            text = model_to_openfst(model)
            write_atomically(f"{Path(path)}.syms", symbol_table(model))
            write_atomically(path, text)
        else:
            raise InputError("its ending names no format", _WRITTEN)


def require_writable_format(path: StrPath) -> None:
    """Refuse a name that promises a format which is only read."""
    if _ARPA_ENDING in (_ending(path), _ending(Path(path).stem)):
        raise InputError("ARPA files are read, but not written", _WRITTEN, path)


def _ending(path: StrPath) -> str:
    return Path(path).suffix.lower()
