"""Classes of models: fair, lazy enumerations with prefix codes."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations_with_replacement, count, pairwise
from math import gcd
from typing import Any, NamedTuple, NoReturn

from cpi.coding import alphabet_code, encode_model, read_body
from cpi.distribution import ComputableDistribution, Distribution, Model, require_distribution
from cpi.families.table import Table
from cpi.sample import SentenceLike, as_sentence
from mdl.codes import BitReader
from mdl.codes.stream import Truncated, in_proportion
from mdl.errors import InputError
from mdl.kernel import gamma_length, kraft_step
from mdl.rational import as_natural


class Candidate(NamedTuple):
    """A model with the length of its codeword."""

    model: Distribution
    bits: int


def as_candidate(given: Distribution | Candidate) -> Candidate:
    """A model with the length of its own code, or a candidate as it is."""
    if isinstance(given, Model):
        return Candidate(given, len(encode_model(given)))
    if not (isinstance(given, tuple | list) and len(given) == 2):
        name = type(require_distribution(given)).__name__
        raise InputError(f"{name} has no code", "give it as Candidate(model, bits)")
    model, bits = given
    return Candidate(require_distribution(model), as_natural(bits, "a candidate's length in bits"))


class ModelClass:
    """A list of distributions, perhaps infinite, each with a codeword.

    `code` gives a model's bits and must be prefix-free; a class whose lengths break Kraft's
    inequality is refused as soon as they do. By default the code is the position in the list, in
    Elias gamma. Models are listed when first needed, and kept.

    >>> from cpi import Geometric
    >>> halvings = ModelClass(Geometric(stop=Fraction(1, k)) for k in count(2))
    >>> [candidate.bits for candidate in halvings.first(4)]
    [1, 3, 3, 5]
    """

    def __init__(
        self, models: Iterable[Distribution], code: Callable[[Any], str] | None = None
    ) -> None:
        self._unlisted = iter(models)
        self._code = code
        self._listed: list[Candidate] = []
        self._room = Fraction(1)

    def __iter__(self) -> Iterator[Candidate]:
        position = 0
        while position < len(self._listed) or self._list_another():
            yield self._listed[position]
            position += 1

    def __contains__(self, model: object) -> NoReturn:
        raise TypeError("a class may be endless, so `in` may never end; look among first(n)")

    def _list_another(self) -> bool:
        model = next(self._unlisted, None)
        if model is None:
            return False
        if not isinstance(model, ComputableDistribution):
            require_distribution(model)
        bits = len(self._code(model)) if self._code else gamma_length(len(self._listed) + 1)
        if not kraft_step(self._room.numerator, self._room.denominator, 1 << bits):
            # Put it back, so that asking again is refused again and the class is not cut short.
            self._unlisted = chain([model], self._unlisted)
            raise InputError("the class's code breaks Kraft's inequality", "give a prefix code")
        self._room -= Fraction(1, 1 << bits)
        self._listed.append(Candidate(model, bits))
        return True

    def first(self, number: int) -> list[Candidate]:
        """The first `number` models, or all of them if there are fewer."""
        if number > len(self._listed):
            deque(zip(range(number), self, strict=False), maxlen=0)
        return self._listed[:number]

    def price(self, model: Distribution) -> Candidate:
        """A proposed member of the class with its bits, wherever it stands in the list."""
        if self._code is None:
            raise InputError("the class is coded by position", "give it a code to use proposers")
        return Candidate(model, len(self._code(require_distribution(model))))


def rational_dice(outcomes: Sequence[SentenceLike]) -> ModelClass:
    """Every table over these outcomes, by rising common denominator.

    >>> [str(c.model.probability("heads")) for c in rational_dice(["heads", "tails"]).first(5)]
    ['0', '1', '1/2', '1/3', '2/3']
    """
    faces = [as_sentence(outcome) for outcome in outcomes]
    if not faces or len(set(faces)) < len(faces):
        raise InputError("the outcomes are missing or repeated", "list each outcome once")

    def tables() -> Iterator[Table]:
        for total in count(1) if len(faces) > 1 else [1]:
            for cuts in combinations_with_replacement(range(total + 1), len(faces) - 1):
                shares = [high - low for low, high in pairwise((0, *cuts, total))]
                if gcd(*shares) == 1:
                    yield Table(entries=tuple(zip(faces, in_proportion(shares), strict=True)))

    return ModelClass(tables(), encode_model)


def all_models(tokens: Collection[str] = ()) -> ModelClass:
    """Every built-in model that names exactly these tokens, shortest code first.

    Models over the naturals name no tokens.

    >>> print(all_models().first(3)[1].model)
    for n = 0, 1, 2, …: stop with chance n
    """
    return ModelClass((model for _, model in decode_all(tokens) if model), encode_model)


def decode_all(tokens: Collection[str]) -> Iterator[tuple[int, Model | None]]:
    """Try every code that starts with this alphabet, by length: (its bits, its model if any)."""
    alphabet = sorted(set(tokens))
    start = alphabet_code(alphabet)
    prefixes = deque([""])
    while True:
        body = prefixes.popleft()
        model = None
        try:
            model = read_body(BitReader(body), alphabet)
        except Truncated:
            prefixes += [body + "0", body + "1"]
        except ValueError:
            pass
        canonical = model is not None and encode_model(model) == start + body
        yield len(start) + len(body), model if canonical else None
