"""One prefix code for every built-in model: its alphabet, its family, then its body.

A mixture holds models of any family, so families use this module to read and write their parts.
It therefore imports none of them: `cpi.families` registers them here when `cpi` is imported.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, SerializeAsAny, ValidationInfo

from cpi.distribution import SAVED, Distribution, Model, require_distribution
from cpi.sample import MAX_TOKENS, Sentence, too_long
from mdl.codes import BitReader, BitWriter
from mdl.codes.stream import malformed
from mdl.errors import InputError, quoted

FAMILY_SLOTS = 16
"""How many families version 1 of the code can name. Markov chains take the last."""
_FAMILIES: dict[str, type[Model]] = {}


def register_families(classes: Iterable[type[Model]]) -> None:
    """Give each family the next free code."""
    _FAMILIES.update((family.model_fields["family"].default, family) for family in classes)


def families() -> Mapping[str, type[Model]]:
    """The built-in families by name, in the order of their codes."""
    return _FAMILIES


def as_model(value: object, context: object = SAVED) -> Model:
    """A model, or the model that a JSON object describes."""
    if isinstance(value, Distribution):
        if model := value.as_model():
            return model
        raise InputError(
            f"{type(value).__name__} has no form, so it cannot be part of a model",
            "write it as a NextTokenDistribution, or list its sentences in a Table",
        )
    name = value.get("family") if isinstance(value, dict) else value
    if not (isinstance(value, dict) and isinstance(name, str) and name in families()):
        raise InputError(
            f"{quoted(name)} is not a model family", f"set family to one of {', '.join(families())}"
        )
    return families()[name].model_validate(value, context=context)


def _as_part(value: object, info: ValidationInfo) -> Model:
    return as_model(value, SAVED if info.mode == "json" else info.context)


Submodel = Annotated[SerializeAsAny[Model], BeforeValidator(_as_part)]
"""A field for a model within another, which it follows in being typed or saved."""


def encode_model(model: Model) -> str:
    """The bits that describe a model. Their number is its cost in the two-part code.

    >>> from cpi import Geometric
    >>> encode_model(Geometric(stop="1/3"))
    '10001001000'
    """
    if not isinstance(model, Model):
        raise no_bit_code(type(require_distribution(model)).__name__)
    alphabet = sorted(model.vocabulary())
    writer = BitWriter()
    write_body(writer, model, {token: index for index, token in enumerate(alphabet)})
    return alphabet_code(alphabet) + writer.bits


def no_bit_code(name: str) -> InputError:
    """The error for asking the cost of a user's own distribution."""
    remedy = "write it as a NextTokenProgram, or give a Candidate or ModelClass a code of your own"
    return InputError(f"{name} has no bit code", remedy)


def decode_model(bits: str) -> Model:
    """The model behind the bits of `encode_model`.

    >>> print(decode_model("10001001000"))
    n ~ geometric(1/3), from 0
    """
    reader = BitReader(bits)
    try:
        model = read_body(reader, [reader.text() for _ in range(reader.natural())])
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise malformed("they describe no valid model") from None
    if encode_model(model) != bits:
        raise malformed("they are not the code of any model")
    return model


def alphabet_code(alphabet: Sequence[str]) -> str:
    """The first part of a model's code, which spells its tokens."""
    writer = BitWriter()
    writer.natural(len(alphabet))
    for token in alphabet:
        writer.text(token)
    return writer.bits


def write_body(writer: BitWriter, model: Model, alphabet: Mapping[str, int]) -> None:
    """Write a model's family and body."""
    if model.family not in families():
        raise no_bit_code(str(model))
    writer.index(list(families()).index(model.family), FAMILY_SLOTS)
    model.write_code(writer, alphabet)


def read_body(reader: BitReader, alphabet: Sequence[str]) -> Model:
    """Undo `write_body`."""
    slot, known = reader.index(FAMILY_SLOTS), list(families().values())
    if slot >= len(known):
        raise malformed("they name no family")
    return known[slot].read_code(reader, alphabet)


def write_sentence(writer: BitWriter, sentence: Sentence, alphabet: Mapping[str, int]) -> None:
    """Write a sentence's length, then its tokens."""
    writer.natural(len(sentence))
    for token in sentence:
        writer.index(alphabet[token], len(alphabet))


def read_sentence(reader: BitReader, alphabet: Sequence[str]) -> Sentence:
    """Undo `write_sentence`."""
    length = reader.natural()
    if length > MAX_TOKENS:
        raise too_long()
    return tuple(alphabet[reader.index(len(alphabet))] for _ in range(length))
