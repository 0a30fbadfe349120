"""Holding what the core reads, prints and refuses to what the text means."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from cpi import Grammar, encode_model
from cpi.coding import as_model
from cpi.forms import kept_with_model
from mdl.errors import InputError, reading
from spec import reference
from spec.claims.families import Saved
from spec.reference.families.grammar import unprinted


def copies_agree(saved: Saved) -> bool:
    """A model keeps its code when it is saved, copied or sent, and a grammar when it is printed.

    What was kept with the model stays behind.
    """
    model, kept = as_model(saved), kept_with_model(id)
    own = kept(model)
    copies = [
        as_model(model.model_dump(mode="json")),
        model.model_copy(),
        pickle.loads(pickle.dumps(model)),
    ] + ([Grammar.from_text(str(model))] if isinstance(model, Grammar) else [])
    expected = encode_model(model), str(model)
    return all((encode_model(c), str(c)) == expected and kept(c) != own for c in copies)


def prints_as(saved: Saved, form: str, text: str) -> bool:
    """The method that shows a model to a reader gives the expected text."""
    return bool(getattr(as_model(saved), form)() == text)


def notation_agrees(text: str, options: Mapping[str, bool], saved: Saved) -> bool:
    """A grammar in NLTK's notation is read as the rules that it spells."""
    expected = reference.encode_model(reference.read_model(saved))
    return encode_model(Grammar.from_text(text, **options)) == expected


def decimals_agree(decimals: Sequence[str]) -> bool:
    """Weights that a program printed are read as the fractions that they stand for."""
    options = " | ".join(f"'{n}' [{decimal}]" for n, decimal in enumerate(decimals))
    found = Grammar.from_text(f"S -> {options}").probabilities(range(len(decimals)))
    return found == unprinted(list(map(Fraction, decimals)))


def is_refused(call: Callable[[], object], opening: str | None) -> bool:
    """Bad input is refused with its file and cause, and valid input is accepted.

    `opening` begins the message after the file's name, or is None for valid input.
    """
    try:
        with reading("given"):
            call()
    except InputError as error:
        return opening is not None and str(error).startswith(f"given{opening}")
    return opening is None
