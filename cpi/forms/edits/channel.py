"""The chance of a sentence when every draw gets one edit.

It comes from two sums over the sentence's **sources**, the draws that one edit turns into it. Each
adds a source's probability once for every position at which the edit would do. The first sum is
over deletions, and the second over insertions and substitutions.

A sentence has about 2 · length · tokens sources, so only a model of no known form is asked about
each. For the others, one pass of the model's own algorithm finds a whole sum.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial

from cpi.distribution import Model
from cpi.forms import PatternProgram, form_of, machine_of, rules_of
from cpi.forms.edits.grammars import GrammarSources
from cpi.forms.edits.machines import MachineSources
from cpi.forms.edits.programs import ProgramSources
from cpi.sample import Sentence
from mdl.errors import TooLarge

MAX_SOURCE_TOKENS = 5_000_000
"""The most tokens in the sources of a sentence, where they must be listed."""
MOST_REMEMBERED = 1 << 18
"""Answers kept, since fitting rates asks again for a sample's. More would only take memory."""


class Channel:
    """A model, and the tokens that an edit may add or remove. They include the model's own."""

    def __init__(self, model: Model, tokens: frozenset[str], may_empty: bool) -> None:
        self._model, self._tokens, self._may_empty = model, tokens, may_empty
        self._known: dict[Sentence, Fraction] = {}

    def edited(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence, given that the draw was edited."""
        if len(self._known) > MOST_REMEMBERED:
            self._known.clear()
        new = [x for x in sentences if x not in self._known]
        for x, (deleted, added) in zip(new, self._sums(new), strict=True):
            self._known[x] = self._chance(x, deleted, added)
        return [self._known[x] for x in sentences]

    def _chance(self, x: Sentence, deleted: Fraction, added: Fraction) -> Fraction:
        """The mean over the three kinds of edit, of which `idle` leave x as it was."""
        if x:
            # A source one shorter has len(x) gaps, and one as long has len(x) positions.
            total = deleted / (len(x) + 1) + added / (len(x) * len(self._tokens))
            idle = Fraction(2 * sum(token not in self._tokens for token in x), len(x))
            idle += len(x) == 1 and x[0] in self._tokens and not self._may_empty
        else:
            total, idle = deleted * self._may_empty, Fraction(2)
        return (total + idle * self._model.evaluate([x])[0] if idle else total) / 3

    @cached_property
    def _sums(self) -> Callable[[Sequence[Sentence]], Iterable[tuple[Fraction, Fraction]]]:
        if machine := machine_of(self._model):
            return partial(map, MachineSources(machine, self._tokens).sums)
        if isinstance(form := form_of(self._model), PatternProgram):
            return partial(map, ProgramSources(form.root, self._tokens).sums)
        if rules := rules_of(self._model):
            return GrammarSources(rules, self._tokens).sums
        return self._listed

    def _listed(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Fraction, Fraction]]:
        tokens = self._tokens
        for x in sentences:
            if 2 * len(x) ** 2 * len(tokens) > MAX_SOURCE_TOKENS:
                cause = f"a sentence of {len(x):,} tokens has too many neighbours to list"
                raise TooLarge(cause, "use a shorter one, or a model of one family")
            longer = [(*x[:at], t, *x[at:]) for at in range(len(x) + 1) for t in tokens]
            others = [
                x[:at] + lost + x[at + 1 :]
                for at in range(len(x))
                if x[at] in tokens
                for lost in [(), *zip(tokens)]
            ]
            deleted, added = (sum(self._model.evaluate(ys), Fraction(0)) for ys in (longer, others))
            yield deleted, added
