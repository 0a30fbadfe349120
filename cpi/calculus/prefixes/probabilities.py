"""Prefix probabilities, next-token distributions and surprisal.

A prefix's probability is the sum over the sentences that begin with it. Draws that never end are
left out, so the empty prefix has the model's mass, and next tokens are given that the draw ends.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple, assert_never

from flint import fmpq

from cpi.calculus.prefixes.forecast import Forecast, Forecaster, require_affordable, unknown_mass
from cpi.calculus.prefixes.grammars import GrammarForecaster
from cpi.calculus.prefixes.machines import MachineForecaster
from cpi.calculus.prefixes.programs import program_forecast
from cpi.distribution import Distribution, Model, require_computable, require_distribution
from cpi.forms import (
    Edited,
    Listed,
    Machine,
    Numbers,
    Pattern,
    Rules,
    WeightedSum,
    form_of,
    kept_with_model,
    machine_of,
    rules_of,
)
from cpi.forms.grammar.fixed_point import as_fraction
from cpi.forms.grammar.trie import END
from cpi.sample import MAX_TOKENS, Sentence, SentenceLike, as_sentence, spell, too_long
from mdl.bits import Bits
from mdl.errors import InputError, quoted
from mdl.rational import to_flint


class Surprisal(NamedTuple):
    """How likely a token was, given those before it. The token None is the end of the sentence."""

    token: str | None
    probability: Fraction

    @property
    def bits(self) -> Bits:
        """−log2 of the probability, which is infinite for an impossible token."""
        return -Bits.log2(self.probability) if self.probability else Bits.infinity()


def prefix_probability(model: Distribution, prefix: SentenceLike) -> Fraction:
    """The total probability of the sentences that begin with these tokens.

    >>> from cpi import Grammar
    >>> prefix_probability(Grammar.from_text("S -> S 'b' [1/3] | 'a' [2/3]"), "a b")
    Fraction(1, 3)
    """
    if not (tokens := as_sentence(prefix)):
        return _mass(require_distribution(model))
    steps = _forecast(model, tokens, every=False).steps
    return as_fraction(_product(steps)) if len(steps) == len(tokens) else Fraction(0)


def next_tokens(model: Distribution, prefix: SentenceLike = ()) -> dict[str | None, Fraction]:
    """The chance of each token that can follow a prefix, likeliest first. None is the end.

    They sum to 1. A prefix of probability 0 is refused.

    >>> from cpi import Program
    >>> next_tokens(Program(text="n ~ geometric(1/3) from 1; 'a'^n 'b'^n 'c'^n"), "a a")
    {'a': Fraction(2, 3), 'b': Fraction(1, 3)}
    """
    tokens = as_sentence(prefix)
    following = _forecast(model, tokens, every=True).following
    if not following:
        cause = f"no sentence of the model begins with {quoted(spell(tokens))}"
        raise InputError(cause, "give a prefix whose probability is above 0")
    mass = 1 if tokens else sum(following.values())
    ranked = sorted(following.items(), key=lambda pair: (-pair[1], pair[0]))
    return {token or None: as_fraction(p / mass) for token, p in ranked}


def surprisals(model: Distribution, sentence: SentenceLike) -> list[Surprisal]:
    """Each token's probability given those before it, and then that of the sentence's end.

    Their product is the sentence's probability over the model's mass. The list stops at the first
    token of probability 0, since nothing is defined after that.

    >>> from cpi import Grammar
    >>> for each in surprisals(Grammar.from_text("S -> S 'b' [1/4] | 'a' [3/4]"), "a b"):
    ...     print(each.token, each.probability, each.bits, sep=", ")
    a, 1, 0
    b, 1/4, 2
    None, 3/4, 2 - log2(3)
    """
    tokens = as_sentence(sentence)
    steps, following, _ = _forecast(model, tokens, every=False)
    chances = [as_fraction(p) for p in (*steps, following.get(END, fmpq(0)))]
    if chances[0]:
        chances[0] /= _mass(model)
    return list(map(Surprisal, (*tokens, None), chances))


def continuations(
    model: Distribution, prefix: Sentence, charge: Callable[[int], object] = int
) -> dict[str, Fraction]:
    """The prefix probability after each token that can follow, and the sentence's own at `END`.

    `charge` is told the `Forecast.work` that they took.
    """
    steps, following, work = _forecast(model, prefix, every=True)
    charge(work)
    begun = _product(steps)
    return {token: as_fraction(begun * p) for token, p in following.items()}


def _mass(model: Distribution) -> Fraction:
    if (mass := model.mass()) is None:
        raise unknown_mass()
    return mass


def _product(factors: Sequence[fmpq]) -> fmpq:
    """Halving keeps the factors alike in size."""
    if len(factors) <= 1:
        return factors[0] if factors else fmpq(1)
    half = len(factors) // 2
    product = _product(factors[:half]) * _product(factors[half:])
    require_computable(product.q.bit_length())
    return product


def _forecast(model: Distribution, prefix: Sentence, every: bool) -> Forecast:
    """The model's forecast, in which only what is possible follows."""
    if len(prefix) > MAX_TOKENS:
        raise too_long()
    if not (forecaster := _forecaster(require_distribution(model))):
        raise InputError(
            f"the sum over a prefix's sentences is not known for {type(model).__name__}",
            "use a model that has an automaton, a grammar or a program",
        )
    steps, following, work = forecaster(prefix, every)
    possible = len(steps) == len(prefix)
    return Forecast(steps, {token: p for token, p in following.items() if p and possible}, work)


@kept_with_model
def _forecaster(model: Model) -> Forecaster | None:
    match form := form_of(model):
        case WeightedSum():
            return partial(_mixture_forecast, form)
        case Numbers():
            return partial(_numeral_forecast, model)
        case Pattern():
            return partial(program_forecast, form.root)
        case Listed() | Machine() | Rules() | Edited() | None:
            if machine := machine_of(model):
                return MachineForecaster(machine)
            return GrammarForecaster(grammar) if (grammar := rules_of(model)) else None
        case _:
            assert_never(form)


def _numeral_forecast(model: Model, prefix: Sentence, every: bool) -> Forecast:
    if every and not prefix:
        cause = "infinitely many numerals can come first"
        raise InputError(cause, "ask for the prefix probability of each one that you need")
    chance = to_flint(model.probability(prefix[:1]))
    return Forecast([chance], {END: fmpq(1)}) if chance else Forecast([], {})


def _mixture_forecast(model: WeightedSum, prefix: Sentence, every: bool) -> Forecast:
    """Each component's forecast, weighted by its chance given the tokens so far."""
    live = [
        (to_flint(weight), _forecast(component, prefix, every))
        for weight, component in model.components
    ]
    steps: list[fmpq] = []
    for place in range(len(prefix)):
        live = [(w * each.steps[place], each) for w, each in live if place < len(each.steps)]
        if not live:
            break
        steps.append(sum((weight for weight, _ in live), fmpq(0)))
        live = [(weight / steps[-1], each) for weight, each in live]
        require_affordable(prefix, max(weight.q.bit_length() for weight, _ in live))
    following: defaultdict[str, fmpq] = defaultdict(fmpq)
    for weight, each in live:
        for token, chance in each.following.items():
            following[token] += weight * chance
    return Forecast(steps, following)
