"""The model families: reading a model of any of them, its code, and those that hold others."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny

from spec.reference import codes, noise
from spec.reference.families.finite_state import Automaton, HiddenMarkov, NGram
from spec.reference.families.grammar import Grammar
from spec.reference.families.model import Model
from spec.reference.families.naturals import Geometric, StoppingProgram
from spec.reference.families.next_token import NextTokenProgram
from spec.reference.families.program import Program
from spec.reference.families.table import Table
from spec.reference.values import Probability, Sentence, require_distribution


class UnknownFamily(LookupError):
    """A model's family has no reference definition."""


def read_model(saved: str | Mapping[str, Any]) -> Model:
    """The model in the JSON that limitlearn saves, given as text or already parsed.

    It checks the fields and that weights sum to 1, and otherwise trusts the model to be valid.
    A family that is not defined here raises `LookupError`.

    >>> read_model('{"family": "geometric", "stop": "1/3"}').probability(2)
    Fraction(4, 27)
    """
    fields = dict(json.loads(saved, parse_float=Fraction) if isinstance(saved, str) else saved)
    fields.pop("format", None)
    if (version := fields.pop("version", 1)) != 1:
        raise ValueError(f"the format version {version!r} is unknown; give version 1")
    if (family := fields.get("family", "")) not in FAMILIES:
        raise UnknownFamily(f"{family!r} has no definition; give one of {', '.join(FAMILIES)}")
    return FAMILIES[family].model_validate(fields)


def encode_model(model: Model) -> str:
    """The first part of the two-part code: the model's tokens, its family, and its own bits.

    The code is ours: the paper needs one, and refers to earlier work.

    >>> encode_model(Geometric(stop="1/3"))
    '10001001000'
    """
    alphabet = sorted(model.vocabulary())
    return codes.spelling(alphabet) + _family_and_body(model, alphabet)


def _family_and_body(model: Model, alphabet: Sequence[str]) -> str:
    return codes.index(list(FAMILIES).index(model.family), 16) + model.code(alphabet)


class Mixture(Model):
    """Picks one of its components by weight, and draws from that. It is ours.

    >>> halves, zero = {"family": "geometric", "stop": "1/2"}, {"family": "geometric", "stop": 1}
    >>> Mixture(components=[("1/2", halves), ("1/2", zero)]).probability(0)
    Fraction(3, 4)
    """

    family: str = "mixture"
    components: tuple[
        tuple[Probability, Annotated[SerializeAsAny[Model], BeforeValidator(read_model)]], ...
    ]

    def model_post_init(self, context: object) -> None:
        require_distribution(weight for weight, _ in self.components)

    def _probability(self, sentence: Sentence) -> Fraction:
        return sum((w * model.probability(sentence) for w, model in self.components), Fraction(0))

    def mass(self) -> Fraction | None:
        """The weighted mass of the components, if each is known."""
        known = [w * mass for w, model in self.components if (mass := model.mass()) is not None]
        return sum(known, Fraction(0)) if len(known) == len(self.components) else None

    def vocabulary(self) -> set[str]:
        return {token for _, model in self.components for token in model.vocabulary()}

    def code(self, alphabet: Sequence[str]) -> str:
        return (
            codes.gamma(len(self.components))
            + "".join(_family_and_body(model, alphabet) for _, model in self.components)
            + codes.weights([weight for weight, _ in self.components])
        )


class Noisy(Model):
    """A model whose draw may get one edit, or give way to a stray sentence. It is ours.

    >>> said = {"family": "table", "entries": {"a b": 1}}
    >>> Noisy(model=said, edits="1/10").probability("a")
    Fraction(1, 60)
    """

    family: str = "noisy"
    model: Annotated[SerializeAsAny[Model], BeforeValidator(read_model)]
    edits: Probability = Fraction(0)
    strays: Probability = Fraction(0)
    edit_tokens: Sentence = ()
    stray_tokens: Sentence = ()
    stray_length: int = 4
    may_empty: bool = True

    @property
    def _editable(self) -> set[str]:
        return self.model.vocabulary() | set(self.edit_tokens)

    def _probability(self, sentence: Sentence) -> Fraction:
        return sum(self.causes(sentence), Fraction(0))

    def causes(self, sentence: Sentence) -> tuple[Fraction, Fraction, Fraction]:
        """The chance of the sentence with no noise, by an edit and as a stray."""
        edited = noise.edited(self.model.probability, sentence, self._editable, self.may_empty)
        return (
            (1 - self.edits - self.strays) * self.model.probability(sentence),
            self.edits * edited,
            self.strays * noise.stray(sentence, self.vocabulary(), self.stray_length),
        )

    def error(self, sentence: Sentence) -> str | None:
        """The likelier kind of error, if an error is likelier than not. An edit wins a tie."""
        said, edit, stray = self.causes(sentence)
        return None if said >= edit + stray else "edit" if edit >= stray else "stray"

    def mass(self) -> Fraction | None:
        """A stray always ends, and any other draw does if the clean one does."""
        mass = self.model.mass()
        return None if mass is None else self.strays + (1 - self.strays) * mass

    def vocabulary(self) -> set[str]:
        return self._editable | set(self.stray_tokens)

    def code(self, alphabet: Sequence[str]) -> str:
        added = self._editable - self.model.vocabulary(), self.vocabulary() - self._editable
        return (
            _family_and_body(self.model, alphabet)
            + codes.rate(self.edits)
            + codes.rate(self.strays)
            + "".join(codes.sentence(tuple(sorted(tokens)), alphabet) for tokens in added)
            + codes.gamma(self.stray_length)
            + codes.flag(self.may_empty)
        )


FAMILIES: Mapping[str, type[Model]] = {
    "table": Table,
    "geometric": Geometric,
    "mixture": Mixture,
    "stopping": StoppingProgram,
    "automaton": Automaton,
    "ngram": NGram,
    "hmm": HiddenMarkov,
    "program": Program,
    "grammar": Grammar,
    "noisy": Noisy,
    "next_token": NextTokenProgram,
}
"""A family's place here is its number in the code."""
