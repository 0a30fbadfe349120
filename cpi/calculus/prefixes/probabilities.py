"""Prefix probabilities, next-token distributions and surprisal.

A prefix's probability is the sum over the sentences that begin with it. Draws that never end are
left out, so the empty prefix has the model's mass, and next tokens are given that the draw ends.

A next-token rule cannot know whether a draw will end, so it counts every draw that begins so. In a
mixture, each component counts in its own way. Under noise, a draw that does not end has no edit.
Answers are fractions, except that edits of sentences of unbounded length give an `Interval`.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeAlias, assert_never, cast

from flint import fmpq

from cpi import forms
from cpi.calculus.allowance import Allowance
from cpi.calculus.lengths import names_its_tokens
from cpi.calculus.prefixes.edits import EditedPrefixes
from cpi.calculus.prefixes.forecast import Forecast, Forecaster, require_affordable, unknown_mass
from cpi.calculus.prefixes.grammars import GrammarForecaster
from cpi.calculus.prefixes.machines import MachineForecaster
from cpi.calculus.prefixes.programs import program_forecast
from cpi.distribution import Distribution, Model, require_distribution
from cpi.families.noise.model import has_noise
from cpi.forms.grammar.fixed_point import as_fraction
from cpi.forms.grammar.trie import END
from cpi.forms.models import clean_parts, mass_of
from cpi.forms.numbers import product_by_halves
from cpi.sample import MAX_TOKENS, Sentence, SentenceLike, as_sentence, spell, too_long
from mdl.bits import Bits
from mdl.errors import InputError, quoted
from mdl.interval import Interval, weighted_sum
from mdl.lengths import ideal_length
from mdl.rational import to_flint

MAX_NOISY_WORK = 1_000_000
"""Under noise, the most tokens of the model times the squared lengths of the prefixes asked."""
_Chance: TypeAlias = Fraction | Interval
_has_noise = forms.kept_with_model(has_noise)


class Surprisal(NamedTuple):
    """How likely a token was, given those before it. The token None is the end of the sentence."""

    token: str | None
    probability: _Chance

    @property
    def bits(self) -> Bits | Interval:
        """−log2 of the probability, which is infinite for an impossible token."""
        if not isinstance(p := self.probability, Interval):
            return ideal_length(p)
        high = Interval.around(-Bits.log2(p.low)).high if p.low else None
        low = Interval.around(-Bits.log2(p.high or 1)).low
        return Interval(low=low, high=high, reason=p.reason)


def prefix_probability(model: Distribution, prefix: SentenceLike) -> _Chance:
    """The total probability of the sentences that begin with these tokens.

    For a next-token rule, it is the chance that a draw begins so, whether or not the draw ends.

    >>> from cpi import Grammar
    >>> prefix_probability(Grammar.from_text("S -> S 'b' [1/3] | 'a' [2/3]"), "a b")
    Fraction(1, 3)
    """
    tokens = as_sentence(prefix)
    if _has_noise(require_distribution(model)):
        return _ratio(_under_noise(model, [tokens])[0], Interval.around(1))
    return _clean_probability(model, tokens)


def next_tokens(model: Distribution, prefix: SentenceLike = ()) -> dict[str | None, _Chance]:
    """The chance of each token that can follow a prefix, likeliest first. None is the end.

    They sum to 1, unless a next-token rule within fails here. If nothing can follow, it is refused.

    >>> from cpi import Program
    >>> next_tokens(Program(text="n ~ geometric(1/3) from 1; 'a'^n 'b'^n 'c'^n"), "a a")
    {'a': Fraction(2, 3), 'b': Fraction(1, 3)}
    """
    tokens = as_sentence(prefix)
    chances = (_noisy_following if _has_noise(model) else _following)(model, tokens)
    if not chances:
        cause = f"no sentence of the model begins with {quoted(spell(tokens))}"
        raise InputError(cause, "give a prefix whose probability is above 0")
    ranked = sorted(
        chances, key=lambda t: (-p.low if isinstance(p := chances[t], Interval) else -p, t)
    )
    return {token or None: chances[token] for token in ranked}


def surprisals(model: Distribution, sentence: SentenceLike) -> list[Surprisal]:
    """Each token's probability given those before it, and then that of the sentence's end.

    Their product is the sentence's probability over the empty prefix's. The list stops at the first
    token of probability 0, since nothing is defined after that.

    >>> from cpi import Grammar
    >>> for each in surprisals(Grammar.from_text("S -> S 'b' [1/4] | 'a' [3/4]"), "a b"):
    ...     print(each.token, each.probability, each.bits, sep=", ")
    a, 1, 0
    b, 1/4, 2
    None, 3/4, 2 - log2(3)
    """
    tokens = as_sentence(sentence)
    if _has_noise(model):
        begun = _under_noise(model, [tokens[:size] for size in range(len(tokens) + 1)])
        pairs = pairwise([*begun, Interval.around(model.probability(tokens))])
        ratios = [_ratio(after, before) for before, after in pairs if before.high] or [Fraction(0)]
        return list(map(Surprisal, (*tokens, None), ratios))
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
    begun = product_by_halves(steps.__getitem__, 0, len(steps))
    return {token: as_fraction(begun * p) for token, p in following.items()}


def _clean_probability(model: Distribution, prefix: Sentence) -> Fraction:
    if not prefix:
        return _mass(model)
    steps = _forecast(model, prefix, every=False).steps
    if len(steps) < len(prefix):
        return Fraction(0)
    return as_fraction(product_by_halves(steps.__getitem__, 0, len(steps)))


def _following(model: Distribution, prefix: Sentence) -> Mapping[str, _Chance]:
    following = _forecast(model, prefix, every=True).following
    mass = 1 if prefix else to_flint(_mass(model))
    return {token: as_fraction(p / mass) for token, p in following.items()}


def _noisy_following(model: Distribution, prefix: Sentence) -> Mapping[str, _Chance]:
    if not (prefix or names_its_tokens(model)):
        raise _endless_numerals()
    tokens = sorted(cast(Model, model).vocabulary())
    begun, *longer = _under_noise(model, [prefix, *((*prefix, token) for token in tokens)])
    joint = zip([END, *tokens], [Interval.around(model.probability(prefix)), *longer], strict=True)
    return {token: _ratio(p, begun) for token, p in joint if p.high}


def _under_noise(model: Distribution, prefixes: Sequence[Sentence]) -> list[Interval]:
    """Bounds on the probability of each prefix. They meet where it is known exactly."""
    if isinstance(form := forms.form_of(model), forms.WeightedSum):
        weights = [weight for weight, _ in form.components]
        columns = zip(*(_under_noise(part, prefixes) for _, part in form.components), strict=True)
        return [Interval.around(weighted_sum(zip(weights, c, strict=True))) for c in columns]
    if not isinstance(form, forms.Edited):
        return [Interval.around(_clean_probability(model, prefix)) for prefix in prefixes]
    allowance = Allowance(MAX_NOISY_WORK, "summing over edits", "use a shorter sentence")
    allowance.spend(sum(len(x) ** 2 for x in prefixes) * len(form.edit_tokens) * bool(form.edits))
    begun = EditedPrefixes(form, partial(_clean_probability, form.model))
    return [begun(prefix) if prefix else Interval.around(_mass(model)) for prefix in prefixes]


def _ratio(part: Interval, whole: Interval) -> _Chance:
    """The share of a whole that is above 0. Both have a `high`."""
    low = part.low / (whole.high or 1)
    high = (part.high or Fraction(0)) / max(whole.low, part.high or Fraction(1))
    reason = "where an edit falls depends on the length of a draw, and not all lengths were summed"
    return low if low == high else Interval(low=low, high=high, reason=reason)


def _endless_numerals() -> InputError:
    cause = "infinitely many numerals can come first"
    return InputError(cause, "ask for the prefix probability of each one that you need")


def _mass(model: Distribution) -> Fraction:
    """The probability of the empty prefix."""
    lost = Fraction(0)
    for weight, part in clean_parts(model):
        mass = 1 if isinstance(forms.form_of(part), forms.NextTokenRule) else mass_of(part)
        if mass is None:
            raise unknown_mass()
        lost += weight * (1 - mass)
    return 1 - lost


def _forecast(model: Distribution, prefix: Sentence, every: bool) -> Forecast:
    """The model's forecast, in which only what is possible follows."""
    if len(prefix) > MAX_TOKENS:
        raise too_long()
    if not (forecaster := _forecaster(require_distribution(model))):
        raise InputError(
            f"the sum over a prefix's sentences is not known for {type(model).__name__}",
            "use a model of a built-in family, or a NextTokenDistribution",
        )
    steps, following, work = forecaster(prefix, every)
    possible = len(steps) == len(prefix)
    return Forecast(steps, {token: p for token, p in following.items() if p and possible}, work)


@forms.kept_with_model
def _forecaster(model: Model) -> Forecaster | None:
    match form := forms.form_of(model):
        case forms.WeightedSum():
            return partial(_mixture_forecast, form)
        case forms.Numbers():
            return partial(_numeral_forecast, model)
        case forms.PatternProgram():
            return partial(program_forecast, form.root)
        case forms.NextTokenRule():
            return lambda prefix, every: Forecast(*form.forecast(prefix, every))
        case forms.Listed() | forms.Machine() | forms.Rules() | forms.Edited() | None:
            if machine := forms.machine_of(model):
                return MachineForecaster(machine)
            return GrammarForecaster(grammar) if (grammar := forms.rules_of(model)) else None
        case _:
            assert_never(form)


def _numeral_forecast(model: Model, prefix: Sentence, every: bool) -> Forecast:
    if every and not prefix:
        raise _endless_numerals()
    chance = to_flint(model.probability(prefix[:1]))
    return Forecast([chance], {END: fmpq(1)}) if chance else Forecast([], {})


def _mixture_forecast(model: forms.WeightedSum, prefix: Sentence, every: bool) -> Forecast:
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
