"""Bounds for any model whose sentences can be ranked: sum the likeliest, and bound the rest."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.rules import useful_rules
from cpi.calculus.information.pairing import escapes
from cpi.calculus.lengths import mean_length, names_its_tokens
from cpi.calculus.likeliest.sentences import ranked, scoring_steps
from cpi.calculus.sameness.probes import covering
from cpi.distribution import Body, Distribution, Model
from cpi.forms import Edited, form_of, machine_of
from cpi.forms.models import mass_of
from cpi.sample import Sentence
from mdl.bits import Bits
from mdl.errors import BadAnswer, InputError, TooLarge
from mdl.interval import Interval, is_infinite
from mdl.lengths import total_length

MAX_STEPS = 500_000
"""The work on listing a source's sentences and scoring them: about a second."""
_NEGLIGIBLE = Fraction(1, 1 << 50)
"""A mass whose sentences would change no digit that JSON shows."""
_SUM_STEPS = 200
_TASK = "listing the sentences"
_REASON = "only the likeliest sentences were summed"


class Listing:
    """The likeliest sentences of a source, and their probabilities under any model given."""

    def __init__(self, source: Distribution, model: Distribution | None = None) -> None:
        self._source, self._model = source, model
        self._rows: list[tuple[Sentence, Fraction, Fraction]] = []
        self._unlisted, self._reason = known_mass(source), _REASON
        self._most_left, allowance = Fraction(1), Allowance(MAX_STEPS, _TASK)
        steps = None if model is None else scoring_steps(model)
        try:
            for sentence, p in ranked(source, allowance):
                allowance.spend(_SUM_STEPS + (steps(sentence) if steps else 0))
                q = p if model is None else model.probability(sentence)
                self._rows.append((sentence, p, q))
                if self._unlisted is not None:
                    self._unlisted -= p
                self._most_left -= p
                if not q or (self._unlisted or self._most_left or 1) < _NEGLIGIBLE:
                    return
            self._unlisted = Fraction(0)
        except BadAnswer:
            raise
        except InputError as refusal:
            self._reason = _REASON if self._rows else refusal.cause

    def entropy(self) -> Bits | Interval:
        """The sentences left cost at most what they would with a geometric length of the same
        mean, and uniform tokens."""
        listed = total_length((p, p) for _, p, _ in self._rows)
        if (rest := self._unlisted) == 0:
            return listed
        bounds = self._at_least(listed + self._least_entropy_left())
        if not (rest and (tokens := self._tokens_left()) is not None and (words := self._words)):
            return bounds
        each = tokens / (tokens + rest) / len(words)
        coded = total_length([(rest * rest / (tokens + rest), rest), (each, tokens)])
        return bounds & at_most(listed + coded)

    def cross_entropy(self) -> Bits | Interval:
        """No sentence left gets more from the model than the listed ones leave."""
        return self._compared(Bits(), Fraction(1), Bits())

    def divergence(self) -> Bits | Interval:
        """The sentences left diverge at least as they do when taken as one."""
        own = total_length((p, p) for _, p, _ in self._rows)
        return self._compared(own, self._unlisted, self._least_entropy_left())

    def _compared(self, own: Bits, baseline: Fraction | None, own_left: Bits) -> Bits | Interval:
        listed = total_length((q, p) for _, p, q in self._rows) - own
        if (rest := self._unlisted) == 0 or not listed.is_finite:
            return listed
        spare = Fraction(1) - sum(q for _, _, q in self._rows)
        if not (rest and baseline):
            # Whatever r is, r·log2(r / spare) is above −spare, and falls until r passes spare / 3.
            r = self._most_left
            least = total_length([(spare / r, r)]) if 0 < 3 * r <= spare else -spare
            return self._at_least(listed if baseline else listed + least)
        if not spare:
            return Bits.infinity()
        bounds = self._at_least(listed + total_length([(spare / baseline, rest)]))
        if (tokens := self._tokens_left()) is None or not (floor := self._floor()):
            return bounds
        most = total_length([(floor[0], rest), (floor[1], tokens)])
        return bounds & at_most(listed + most - own_left)

    def _least_entropy_left(self) -> Bits:
        """No sentence left is likelier than the last one listed."""
        rest = self._unlisted or Fraction(0)
        return total_length([(min([rest, *(p for _, p, _ in self._rows[-1:])]), rest)])

    def _tokens_left(self) -> Fraction | None:
        """At least the sum of p(x) · tokens over the sentences left."""
        most = at_most(mean_length(self._source)).high
        return most and most - sum(p * len(sentence) for sentence, p, _ in self._rows)

    @cached_property
    def _words(self) -> set[str]:
        """The source's tokens, if they are known."""
        source = self._source.as_model()
        return source.vocabulary() if source and names_its_tokens(source) else set()

    def _floor(self) -> tuple[Fraction, Fraction] | None:
        """c and r such that the model gives at least c·rⁿ to a source's sentence of n tokens."""
        model, words = self._model, self._words
        if not words or model is None:
            return None
        if isinstance(form := form_of(model), Edited) and words.issubset(form.stray_tokens):
            return form.stray_chance(0), (1 - form.stray_stop) / len(form.stray_tokens)
        if not (machine_of(model) and (machine := useful_rules(model))):
            return None
        anything: dict[Body, Fraction] = {(token, 1): Fraction(1) for token in words}
        ending = {(): Fraction(1), **anything}
        rules = [ending if self._source.probability(()) else anything, ending]
        with suppress(TooLarge):
            if not escapes(useful_rules(self._source) or rules, machine):
                stops = [row[()] for row in machine if () in row]
                arcs = [p for row in machine for body, p in row.items() if body]
                return min(stops), min(arcs, default=Fraction(1))
        return None

    def _at_least(self, value: Bits) -> Interval:
        return Interval(low=Interval.around(value).low, high=None, reason=self._reason)


def misses_a_rule(source: Distribution, model: Distribution) -> bool:
    """Whether the model was found to miss a sentence that shows one of the source's rules."""
    allowance = Allowance(MAX_STEPS, _TASK)
    words = model.vocabulary() if isinstance(model, Model) else set()
    with suppress(TooLarge):
        steps = scoring_steps(model)
        for x in sorted(covering(useful_rules(source) or [{}]), key=words.issuperset):
            allowance.spend(steps(x))
            if not model.probability(x):
                return True
    return False


def known_mass(model: Distribution) -> Fraction | None:
    """The model's mass, or None if it is unknown or out of reach."""
    with suppress(TooLarge):
        return mass_of(model)
    return None


def at_most(value: Bits | Fraction | Interval, reason: str = "") -> Interval:
    """Bounds on a quantity of information that is at most this. None is as low as −1."""
    high = None if is_infinite(value) else Interval.around(value).high
    return Interval(low=-1, high=high, reason=reason)
