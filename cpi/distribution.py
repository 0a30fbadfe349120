"""What every distribution over sentences can do, and what a built-in model adds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import chain
from typing import Any, NoReturn, Self, TypeAlias

from cpi.sample import Sentence, SentenceLike, as_sentence, spell
from cpi.source import Source
from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError, TooLarge, quoted
from mdl.rational import Frozen, as_natural, as_probability, as_rational, format_rational, to_flint

Arc: TypeAlias = tuple[str, int, Fraction]
"""A token, the state that it leads to, and its probability."""
Row: TypeAlias = tuple[Fraction, Sequence[Arc]]
"""A state's chance of stopping, and its arcs."""
Symbol: TypeAlias = int | str
"""A nonterminal's number, or a token. The start symbol is 0."""
Body: TypeAlias = tuple[Symbol, ...]
Numbered: TypeAlias = Sequence[Mapping[Body, Fraction]]
"""For each nonterminal, the weight of each of its right-hand sides."""

_PLACES = 48
"""The binary places to which a sum of probabilities is first rounded."""
MAX_PROBABILITY_BITS = 2_000_000
"""The most bits in the denominator of a computed probability."""
SAVED = {"saved": True}
"""Pydantic's context for a model that was stored. It keeps its meaning, whatever may be typed."""
_BATCH = 1 << 16
_REPR_WIDTH, _NOTEBOOK_WIDTH, _NOTEBOOK_LINES = 60, 400, 40


class Distribution(ABC):
    """Exact probabilities of sentences, with total mass at most 1.

    To bring your own, define `probability`, and `draw` if it is to be sampled. A
    `NextTokenDistribution` can do more.

    >>> class Greeting(Distribution):
    ...     def probability(self, sentence):
    ...         return Fraction(sentence == ("hello",))
    >>> Greeting().probabilities([("hello",), ()])
    [Fraction(1, 1), Fraction(0, 1)]
    """

    @abstractmethod
    def probability(self, sentence: Sentence) -> Fraction:
        """The chance of drawing exactly this sentence."""

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence. Override this where sentences share work."""
        return [self.probability(sentence) for sentence in sentences]

    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """`probabilities` of sentences that were checked already, such as those of a `Sample`."""
        return self.probabilities(sentences)

    def __contains__(self, sentence: Any) -> bool:
        """Whether the sentence has a probability above 0."""
        return as_probability(self.probability(as_sentence(sentence)), "a model's probability") > 0

    def mass(self) -> Fraction | None:
        """The chance that a draw ever ends, or None if it is not known as a rational."""
        return None

    def as_model(self) -> "Model | None":
        """What stands for it in the calculus and within other models, if anything does."""
        return None

    def draw(self, source: Source) -> Sentence:
        """One sentence, with exactly its probability."""
        raise InputError(f"{type(self).__name__} cannot be sampled", "give it a draw method")

    def draw_many(self, source: Source, count: int) -> list[Sentence]:
        """`count` draws. Override this where they share work."""
        return [self.draw(source) for _ in range(count)]

    def draws(self, count: int, seed: int) -> Iterator[Sentence]:
        """`count` independent draws, lazily. A longer run from one seed extends a shorter one."""
        source, total = Source(seed), as_natural(count, "the number of draws")
        batches = (min(_BATCH, total - done) for done in range(0, total, _BATCH))
        return chain.from_iterable(self.draw_many(source, batch) for batch in batches)


class ComputableDistribution(Distribution):
    """A distribution whose probabilities can only be approximated, such as a Poisson one.

    Define `bounds`, and `draw` if it is to be sampled. `ModelClass` and `ThresholdLearner` take it.
    Whatever needs exact probabilities refuses it.
    """

    @abstractmethod
    def bounds(self, sentence: Sentence, bits: int) -> tuple[Fraction, Fraction]:
        """Two fractions, at most 2^−bits apart, with the sentence's probability between them."""

    def probability(self, sentence: Sentence) -> NoReturn:
        """Refused, since it need not be a fraction."""
        raise _inexact(self)


class Model(Frozen, Distribution):
    """A distribution of a built-in family: immutable, valid, with JSON and a prefix code."""

    family: str

    __contains__ = Distribution.__contains__

    def __iter__(self) -> NoReturn:
        # Pydantic's pairs of a field's name and value would pass for sentences.
        raise TypeError("a model is no list of sentences; call draws or cpi.likeliest_sentences")

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy. Unlike pydantic's own, it is validated, and keeps none of the cached tables."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        context = None if update else SAVED
        return self.model_validate(fields | dict(update or {}), context=context)

    def __getstate__(self) -> dict[Any, Any]:
        # Cached tables stay behind, so that any model can be sent to another process.
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return {**super().__getstate__(), "__dict__": fields}

    def probability(self, sentence: SentenceLike) -> Fraction:
        """The chance of drawing exactly this sentence. A string is split on white space."""
        return self.evaluate([as_sentence(sentence)])[0]

    def probabilities(self, sentences: Sequence[SentenceLike]) -> list[Fraction]:
        """The `probability` of each sentence. This is faster where sentences share work."""
        if isinstance(sentences, str):
            raise InputError("the sentences are one string", "give a list, or call probability")
        return self.evaluate([as_sentence(sentence) for sentence in sentences])

    @abstractmethod
    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """`probabilities`, of sentences that are tuples of tokens already."""

    def as_model(self) -> Self:
        return self

    def automaton_rows(self) -> Sequence[Row] | None:
        """The model as an automaton that starts in state 0, if the family has one to hand."""
        return None

    def grammar_rules(self) -> Numbered | None:
        """The model as a context-free grammar, if the family has one.

        A family that gives rows or rules gets all of `cpi.calculus` with no more code.
        """
        return None

    @abstractmethod
    def vocabulary(self) -> set[str]:
        """The tokens that `write_code` mentions."""

    @abstractmethod
    def write_code(self, writer: BitWriter, alphabet: Mapping[str, int]) -> None:
        """Write the model's body, with each token as its index in the alphabet."""

    @classmethod
    @abstractmethod
    def read_code(cls, reader: BitReader, alphabet: Sequence[str]) -> Self:
        """Undo `write_code`. Any bits may come: raise `ValueError` on those that are no model."""

    @abstractmethod
    def __str__(self) -> str:
        """The readable form."""

    def __repr__(self) -> str:
        text = "; ".join(" ".join(line.split()) for line in str(self).split("\n", _REPR_WIDTH))
        return f"<{type(self).__name__} {text[:_REPR_WIDTH]}{'…' * (len(text) > _REPR_WIDTH)}>"

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        lines = str(self).split("\n")
        if (hidden := len(lines) - _NOTEBOOK_LINES) > 0:
            lines[_NOTEBOOK_LINES:] = [f"… and {hidden:,} more lines"]
        text = "\n".join(
            line[:_NOTEBOOK_WIDTH] + "…" * (len(line) > _NOTEBOOK_WIDTH) for line in lines
        )
        return f"<b>{type(self).__name__}</b><pre>{escape(text)}</pre>"


def require_distribution(given: object) -> Distribution:
    """Refuse anything else, such as the name of a model's file, and a mass that is no chance."""
    if not isinstance(given, Distribution):
        raise InputError(f"{quoted(given)} is no model", "give a cpi.Distribution")
    if isinstance(given, ComputableDistribution):
        raise _inexact(given)
    if not given.as_model() and (mass := given.mass()) is not None:
        as_probability(mass, "a model's mass")
    return given


def checked_probabilities(model: Distribution, sentences: Sequence[Sentence]) -> list[Fraction]:
    """The model's probabilities of distinct sentences, checked to be exact and of mass ≤ 1."""
    exact = as_masses(model.evaluate(sentences))
    if len(exact) != len(sentences):
        raise InputError(
            f"a model gave {len(exact)} probabilities for {len(sentences)} sentences",
            "return one for each",
        )
    return exact


def checked_bounds(
    model: ComputableDistribution, sentences: Sequence[Sentence], bits: int
) -> list[tuple[Fraction, Fraction]]:
    """The model's bounds on distinct sentences, checked to be close and to allow mass ≤ 1."""
    checked = []
    for sentence in sentences:
        call = f"{type(model).__name__}.bounds for {quoted(spell(sentence))} at {bits} bits"
        pair: object = model.bounds(sentence, bits)
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise InputError(f"{call} gave {quoted(pair)}", "return a pair (low, high)")
        low, high = (as_rational(end, f"a value of {call}") for end in pair)
        if not (low <= 1 and high >= 0 and 0 <= high - low <= Fraction(1, 1 << bits)):
            raise InputError(
                f"{call} gave {quoted(format_rational(low))} and {quoted(format_rational(high))}",
                f"return low ≤ high, at most 2^−{bits} apart, around a probability from 0 to 1",
            )
        checked.append((max(low, Fraction(0)), high))
    as_masses(low for low, _ in checked)
    return checked


def _inexact(model: ComputableDistribution) -> InputError:
    return InputError(
        f"{type(model).__name__} only bounds its probabilities, and this needs them exactly",
        "call ThresholdLearner(ModelClass(models)).guess, or give a model of exact fractions",
    )


def as_masses(probabilities: Iterable[object]) -> list[Fraction]:
    """A model's answers on distinct sentences, which must be exact and sum to at most 1."""
    exact = [as_probability(p, "a model's probability") for p in probabilities]
    # The exact sum can be long, so it is taken only where rounding leaves the matter open.
    spare = (1 << _PLACES) - sum((p.numerator << _PLACES) // p.denominator for p in exact)
    if spare < 0 or (spare < len(exact) and sum(map(to_flint, exact)) > 1):
        raise InputError("a model's probabilities sum to more than 1", "rescale them")
    return exact


def require_computable(bits: int) -> None:
    """Refuse to build a probability whose denominator may have this many bits."""
    if bits > MAX_PROBABILITY_BITS:
        raise TooLarge(
            f"the exact probability needs over {MAX_PROBABILITY_BITS:,} bits",
            "use a shorter sentence, a smaller number or simpler weights",
        )


def deficient(mass: Fraction | None) -> InputError:
    """The error for sampling a model that may never end a sentence. None is a mass below 1."""
    total = "below 1" if mass is None else format_rational(mass)
    return InputError(
        f"the model has total mass {total}, so a draw may never end",
        "change its weights so that the mass is 1",
    )
