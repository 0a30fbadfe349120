"""Next-token distributions that the user writes as a Python class."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Literal, NoReturn

from pydantic import InstanceOf, field_serializer

from cpi.coding import no_bit_code
from cpi.distribution import Distribution
from cpi.forms import FormedModel, NextTokenRule
from cpi.forms.next_token import Weights
from cpi.sample import Sentence, SentenceLike, as_sentence, spell
from cpi.source import Source
from mdl.errors import BadAnswer, quoted
from mdl.rational import as_probability


class NextTokenDistribution(Distribution):
    """Define `weights`, and get exact probabilities, draws, the calculus, mixtures and noise.

    Answers may be remembered, so the weights must depend on the prefix alone. For a bit code or a
    file, write the rule as a `NextTokenProgram`.

    >>> class Tiring(NextTokenDistribution):
    ...     def weights(self, prefix):
    ...         return {"la": 0.5, None: len(prefix)}
    >>> Tiring().probability("la la")
    Fraction(4, 15)
    """

    @abstractmethod
    def weights(self, prefix: Sentence) -> Mapping[Any, Any]:
        """A number for each token that may follow, and for None, which ends the sentence.

        A token's chance is its weight over their sum. A float counts as the fraction that it is.
        """

    def batch_weights(self, prefixes: Sequence[Sentence]) -> Iterable[Mapping[Any, Any]]:
        """The `weights` of up to 32 prefixes, in order. Override this if a batch is quicker."""
        return map(self.weights, prefixes)

    def vocabulary(self) -> Iterable[str] | None:
        """Every token that can get weight, if you know them. `Noisy` needs them."""
        return None

    def as_model(self) -> "Wrapped":
        kept: Wrapped | None = vars(self).get("_wrapped_as_model")
        # A copy of this object may be changed, so it must not share the answers.
        if kept is None or kept.given is not self:
            kept = vars(self)["_wrapped_as_model"] = Wrapped(given=self)
        return kept

    def probability(self, sentence: SentenceLike) -> Fraction:
        return self.as_model().probability(sentence)

    def probabilities(self, sentences: Sequence[SentenceLike]) -> list[Fraction]:
        return self.as_model().probabilities(sentences)

    def mass(self) -> Fraction | None:
        return self.as_model().form.mass

    def draw(self, source: Source) -> Sentence:
        return self.as_model().draw(source)


class Wrapped(FormedModel):
    """A user's distribution as a model, which lacks only a bit code and JSON."""

    family: Literal["own"] = "own"
    given: InstanceOf[NextTokenDistribution]

    @cached_property
    def form(self) -> NextTokenRule:
        tokens = self.given.vocabulary()
        known = None if tokens is None else frozenset(as_sentence(list(tokens)))
        batch = partial(self._batch, known)
        return NextTokenRule(lambda prefix: batch([prefix])[0], known, batch=batch)

    @property
    def _has_batches(self) -> bool:
        return type(self.given).batch_weights is not NextTokenDistribution.batch_weights

    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        many = self._has_batches and len(sentences) > 1
        return self.form.batched_probabilities(sentences) if many else super().evaluate(sentences)

    def _batch(self, known: frozenset[str] | None, prefixes: list[Sentence]) -> list[Weights]:
        try:
            answers = [_checked(each, known) for each in self.given.batch_weights(tuple(prefixes))]
            if len(answers) != len(prefixes):
                raise BadAnswer(f"{len(answers)} answers", "return one dict for each prefix")
            return answers
        except Exception as error:
            if more := len(prefixes) - 1:
                for prefix in prefixes:  # If one fails alone, that is the better report.
                    self._batch(known, [prefix])
            place = f"after {quoted(spell(prefixes[0]))}" + f" and {more} more" * bool(more)
            call = f"{place}, {self}.{'batch_weights' if self._has_batches else 'weights'}"
            if isinstance(error, BadAnswer):
                raise BadAnswer(f"{call} gave {error.cause}", error.remedy) from None
            raise BadAnswer(f"{call} raised {error!r}", "mend that method") from error

    def mass(self) -> Fraction | None:
        mass = self.given.mass()
        return None if mass is None else as_probability(mass, "a model's mass")

    def vocabulary(self) -> set[str]:
        return set(self.form.tokens or ())

    @field_serializer("given", when_used="json")
    def _name(self, _: object) -> str:
        """A certificate names the class, as it does for any distribution of the user's."""
        return str(self)

    def write_code(self, *_: object, **__: object) -> NoReturn:
        raise no_bit_code(str(self))

    @classmethod
    def read_code(cls, *_: object, **__: object) -> NoReturn:
        raise no_bit_code(cls.__name__)

    def __str__(self) -> str:
        return type(self.given).__name__


def _checked(weights: object, known: frozenset[str] | None) -> Weights:
    if not isinstance(weights, Mapping):
        raise BadAnswer(quoted(weights), "return a dict from tokens and None to numbers")
    return dict(_entry(token, weight, known) for token, weight in weights.items())


def _entry(token: Any, weight: Any, known: frozenset[str] | None) -> tuple[str | None, Any]:
    """A checked key, and a number of Python's or NumPy's. Fractions would be slow to make."""
    if not (token is None or (isinstance(token, str) and token)):
        raise BadAnswer(f"the key {quoted(token)}", "use a non-empty string, or None to end")
    if token and known is not None and token not in known:
        raise BadAnswer(f"the unknown token {quoted(token)}", "add it to the vocabulary")
    with suppress(AttributeError, OverflowError, ValueError):
        number = weight.item() if hasattr(weight, "item") else weight
        if number.as_integer_ratio()[0] >= 0:
            return token and str(token), number
    cause = f"{quoted(token)} the weight {quoted(weight)}"
    raise BadAnswer(cause, "give a finite number, 0 or more")
