"""Prefixes under noise, from the prefixes and the lengths of the clean model.

An edit falls at a given place with chance 1/n in a draw of n tokens, or 1/(n + 1) for an insertion.
Over endlessly many lengths the sum of p(n)/n is a logarithm as a rule, and no fraction. So lengths
are summed exactly until none is left or the work is spent, and the rest is bounded.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache

from flint import fmpq

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.fingerprints import fingerprinter
from cpi.forms import Edited
from cpi.sample import Sentence
from mdl.errors import InputError, TooLarge
from mdl.interval import Interval, weighted_sum
from mdl.rational import from_flint

MAX_STEPS = 1_000_000
"""The work on the lengths behind one prefix. More would narrow the bounds on long draws."""
_FURTHER = [1 << power for power in range(1, 10)]
"""How many tokens past a beginning each attempt reaches."""
_NEGLIGIBLE = Fraction(1, 1 << 50)
_ANY = ""
"""In a beginning, it stands for every token."""


class EditedPrefixes:
    """The prefix probabilities of a noisy model, given those of its clean one."""

    def __init__(self, form: Edited, clean: Callable[[Sentence], Fraction]) -> None:
        self._form, self._clean = form, cache(clean)
        self._by_length = fingerprinter(form.model, None)

    def __call__(self, prefix: Sentence) -> Interval:
        """Bounds for a prefix that is not empty. They meet if the sum is known exactly."""
        form, size = self._form, len(prefix)
        stray = form.stray_chance(size) / form.stray_stop * set(prefix).issubset(form.stray_tokens)
        exact = stray + (1 - form.strays) * self._clean(prefix)
        if not form.edits:
            return Interval.around(exact)
        if size == 1 and not form.may_empty:
            exact += form.edits / 3 * form.model.probability(prefix)
        steps, third = MAX_STEPS // (3 * size + 1), form.edits / 3
        # A draw that begins so is lost to an edit within the prefix, unless it is counted below.
        places, gaps = self._per_place(prefix, steps), self._per_place(prefix, steps, 1)
        terms = [(2 * size * third, -places), (size * third, -gaps)]
        for at, token in enumerate(prefix):
            before, after = prefix[:at], prefix[at + 1 :]
            chosen = third * Fraction(token in form.edit_tokens, len(form.edit_tokens))
            terms += [
                (third, self._per_place((*before, _ANY, token, *after), steps)),
                (chosen, self._per_place((*before, _ANY, *after), steps)),
                (chosen, self._per_place((*before, *after), steps, 1)),
            ]
        return Interval.around(weighted_sum([(1, exact), *terms]))

    def _per_place(self, beginning: Sentence, steps: int, extra: int = 0) -> Interval:
        """The sum of p(x) / (len(x) + extra) over the clean sentences that begin so."""
        if not self._by_length:
            cause = "the sum over a prefix's sentences is not known for edits of this model"
            raise InputError(cause, "use noise on an automaton, a grammar or a program")
        anything = dict.fromkeys(self._form.edit_tokens, fmpq(1))
        positions = [{token: fmpq(1)} if token else anything for token in beginning]
        total, allowance = self._begun(beginning), Allowance(steps, "summing lengths")
        chances: list[Fraction] = []
        with suppress(TooLarge):
            for further in _FURTHER:
                if total - sum(chances) <= total * _NEGLIGIBLE:
                    break
                found = self._by_length(positions + [anything] * further, allowance)
                chances = list(map(from_flint, found[len(beginning) :]))
        least = len(beginning) + extra
        low = sum(p / places for places, p in enumerate(chances, least))
        return Interval(low=low, high=low + (total - sum(chances)) / (least + len(chances)))

    def _begun(self, beginning: Sentence) -> Fraction:
        if _ANY not in beginning:
            return self._clean(beginning)
        before, after = beginning[: (at := beginning.index(_ANY))], beginning[at + 1 :]
        tokens = (token for token in self._form.edit_tokens if self._clean((*before, token)))
        return sum((self._clean((*before, token, *after)) for token in tokens), Fraction(0))
