"""The family of models whose draws suffer noise."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from pydantic import Field, StrictBool, ValidationInfo, field_validator, model_validator

from cpi.coding import Submodel, read_body, read_sentence, write_body, write_sentence
from cpi.distribution import Distribution, Model, deficient
from cpi.families.geometric import draw_geometric
from cpi.families.mixture import Mixture
from cpi.forms import Edited, FormedModel, NextTokenRule, form_of
from cpi.forms.edits.channel import Channel
from cpi.forms.models import clean_parts
from cpi.sample import MAX_TOKENS, Sample, Sentence, SentenceLike, Tokens, spell, too_long
from cpi.source import Source
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError
from mdl.rational import Probability, RationalLike, format_rational

MAX_STRAY_LENGTH = 1000
"""The most tokens in a stray sentence on average, so that a draw seldom passes `MAX_TOKENS`."""


class Mishearing(NamedTuple):
    """A sentence that is taken for an error, how often it was drawn, and its likelier cause."""

    sentence: Sentence
    draws: int
    cause: Literal["edit", "stray"]


class Noisy(FormedModel):
    """A model whose draw gets one edit with chance `edits`, or is lost with chance `strays`.

    An edit is a deletion, insertion or substitution with equal chance, at a uniform position. The
    new token is uniform over the model's tokens and `edit_tokens`, and may be the one it replaces.
    Only those tokens are deleted or replaced: an edit that finds none changes nothing. Nor does
    the deletion of a lone token if `may_empty` is false, which suits text that has no empty lines.

    A lost draw gives way to a stray sentence. Its length is geometric from 0, with mean
    `stray_length`, and its tokens are uniform over those of the edits and `stray_tokens`.

    A probability is an exact sum over the sentences one edit away. The bit code is the clean
    model's, then the other fields in order. A rate is written as its numerator and then the rest of
    its denominator, so 1/5000 costs 22 bits and 0 costs 1.

    >>> from cpi import Table
    >>> noisy = Noisy(model=Table(entries={"a b": 1}), edits="1/10")
    >>> noisy.probability("a b"), noisy.probability("a"), noisy.probability("b a")
    (Fraction(11, 12), Fraction(1, 60), Fraction(0, 1))
    """

    family: Literal["noisy"] = "noisy"
    model: Submodel
    edits: Probability = Fraction(0)
    strays: Probability = Fraction(0)
    edit_tokens: Tokens = ()
    stray_tokens: Tokens = ()
    stray_length: Annotated[int, Field(strict=True, ge=1, le=MAX_STRAY_LENGTH)] = 4
    may_empty: StrictBool = True

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            model: Distribution | Mapping[str, object],
            edits: RationalLike = ...,
            strays: RationalLike = ...,
            edit_tokens: SentenceLike = ...,
            stray_tokens: SentenceLike = ...,
            stray_length: int = ...,
            may_empty: bool = ...,
        ) -> None: ...

    @field_validator("edit_tokens", "stray_tokens")
    @classmethod
    def _only_new(cls, tokens: Sentence, info: ValidationInfo) -> Sentence:
        known = info.data["model"].vocabulary() if "model" in info.data else ()
        return tuple(sorted(set(tokens).difference(known, info.data.get("edit_tokens", ()))))

    @model_validator(mode="after")
    def _valid(self) -> Self:
        if self.edits + self.strays > 1:
            raise InputError("edits and strays sum to more than 1", "lower them")
        if has_noise(self.model):
            raise InputError("the model has noise already", "give its clean model")
        for _, part in clean_parts(self.model):
            if isinstance(rule := form_of(part), NextTokenRule) and rule.tokens is None:
                raise InputError(f"the tokens of {part} are unknown", "define its vocabulary()")
        if not self.form.edit_tokens:
            raise InputError("the model names no token for an edit to use", "give edit_tokens")
        return self

    @cached_property
    def form(self) -> Edited:
        tokens = tuple(sorted(self.model.vocabulary().union(self.edit_tokens)))
        return Edited(
            model=self.model,
            edits=self.edits,
            strays=self.strays,
            edit_tokens=tokens,
            stray_tokens=tokens + self.stray_tokens,
            stray_length=self.stray_length,
            may_empty=self.may_empty,
            edited=Channel(self.model, frozenset(tokens), self.may_empty).edited,
        )

    def with_rates(self, edits: Fraction, strays: Fraction, stray_length: int) -> Self:
        """A copy with other rates, which shares the work already done on edits."""
        other = self.model_copy(
            update={"edits": edits, "strays": strays, "stray_length": stray_length}
        )
        vars(other)["form"] = replace(other.form, edited=self.form.edited)
        return other

    def errors(self, sample: Sample) -> tuple[Mishearing, ...]:
        """The sentences that are likelier to be errors than to be what was said.

        >>> from cpi import Table
        >>> noisy = Noisy(model=Table(entries={"a b": 1}), edits="1/10", strays="1/100")
        >>> [error.cause for error in noisy.errors(Sample(["a b", "a", "b b b b"]))]
        ['edit', 'stray']
        """
        return tuple(
            Mishearing(x, sample[x], "edit" if edit >= stray else "stray")
            for x, (said, edit, stray) in zip(sample, self.form.causes(list(sample)), strict=True)
            if said < edit + stray
        )

    def draw(self, source: Source) -> Sentence:
        """One sentence."""
        if (mass := self.mass()) is not None and mass < 1:
            raise deficient(mass)
        if source.happens(self.strays):
            size = draw_geometric(self.form.stray_stop, source)
            return tuple(_any_of(self.form.stray_tokens, source) for _ in range(size))
        sentence = self.model.draw(source)
        if source.happens(self.edits / (1 - self.strays)):
            sentence = self._edit(sentence, source)
        if len(sentence) > MAX_TOKENS:
            raise too_long()
        return sentence

    def _edit(self, sentence: Sentence, source: Source) -> Sentence:
        removed, adds = ((1, False), (0, True), (1, True))[source.below(3)]
        if removed > len(sentence):
            return sentence
        at = source.below(len(sentence) + 1 - removed)
        if removed and sentence[at] not in self.form.edit_tokens:
            return sentence
        new = (_any_of(self.form.edit_tokens, source),) if adds else ()
        edited = sentence[:at] + new + sentence[at + removed :]
        return edited if edited or self.may_empty else sentence

    def vocabulary(self) -> set[str]:
        return set(self.form.stray_tokens)

    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        write_body(writer, self.model, alphabet)
        write_rate(writer, self.edits)
        write_rate(writer, self.strays)
        write_sentence(writer, self.edit_tokens, alphabet)
        write_sentence(writer, self.stray_tokens, alphabet)
        writer.gamma(self.stray_length)
        writer.flag(self.may_empty)

    @classmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        return cls(
            model=read_body(reader, alphabet),
            edits=_read_rate(reader),
            strays=_read_rate(reader),
            edit_tokens=read_sentence(reader, alphabet),
            stray_tokens=read_sentence(reader, alphabet),
            stray_length=reader.gamma(),
            may_empty=reader.flag(),
        )

    def __str__(self) -> str:
        edits, strays = (
            f", with more tokens: {spell(tokens)}" if tokens else ""
            for tokens in (self.edit_tokens, self.stray_tokens)
        )
        edit = "one edit" if self.may_empty else "one edit that empties no sentence"
        return (
            f"{self.model}\nwith chance {format_rational(self.edits)}, {edit}{edits}\n"
            f"with chance {format_rational(self.strays)}, a stray sentence of mean length "
            f"{self.stray_length}{strays}"
        )


def clean_model(model: Model) -> Model:
    """The model within the noise, or the model itself if it is not `Noisy`."""
    return model.model if isinstance(model, Noisy) else model


def has_noise(model: Model) -> bool:
    """Whether the model, or a component of it, is `Noisy`."""
    if isinstance(model, Mixture):
        return any(has_noise(component) for _, component in model.components)
    return isinstance(model, Noisy)


def write_rate(writer: BitWriter, rate: Fraction) -> None:
    """Write a chance in a code that is short for a small numerator, such as that of 1/5000."""
    writer.natural(rate.numerator)
    if rate:
        writer.delta(rate.denominator - rate.numerator + 1)


def _read_rate(reader: BitReader) -> Fraction:
    numerator = reader.natural()
    return Fraction(numerator, reader.delta() + numerator - 1) if numerator else Fraction(0)


def _any_of(tokens: Sentence, source: Source) -> str:
    return tokens[source.below(len(tokens))]
