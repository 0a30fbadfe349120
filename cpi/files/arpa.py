"""Back-off n-gram models in the ARPA format, read by KenLM's rule.

A word's chance after a context is the listed one if there is one. Otherwise it is the context's
back-off weight, or 1 if it has none, times the word's chance after all but the context's first.
`<s>` and `</s>` mark the ends, and a logarithm of −99 or less stands for 0. The result is an
`NGram` or, if that would be large, an `Automaton`.
"""

from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache

from flint import fmpq

from cpi.families.finite_state.automaton import Automaton, State
from cpi.families.finite_state.model import require_few_arcs
from cpi.families.finite_state.ngram import Context, NGram, shift
from cpi.files.arpa_lines import BEGIN, END, LOG_OF_ZERO, ArpaEntry, read_entries
from cpi.files.decimals import SLACK, WORKING, Precision
from cpi.forms.grammar.fixed_point import simplest_near
from cpi.forms.graphs import breadth_first
from cpi.sample import Sentence
from mdl.errors import InputError, quoted
from mdl.rational import from_flint, to_flint

_Rows = dict[Sentence, tuple[Fraction, list[tuple[str, Sentence, Fraction]]]]
_FEWEST_PLACES = 4
"""The CMU toolkit prints this many decimal places. With fewer, final zeros were left off."""
_LN_10 = Fraction(231, 100)
"""An upper bound, which turns an error in a logarithm into a share of its number."""
_MOST_NGRAM_ARCS = 100_000
"""Past this, contexts that back off alike share a state of an automaton, which is far smaller."""


def model_from_arpa(text: str, *, normalise: bool = False) -> NGram | Automaton:
    r"""The distribution over sentences of an ARPA file, without its ``<s>`` and ``</s>``.

    Each logarithm becomes the simplest fraction that fits its digits. The chances after each
    context must sum to 1. A miss by rounding is mended with a warning, and `normalise` mends any.

    >>> lines = "\\data\\", "ngram 1=2", "\\1-grams:", "-0.30103 a", "-0.30103 </s>", "\\end\\"
    >>> print(model_from_arpa("\n".join(lines)))
    always -> 'a' [1/2] | stop [1/2]
    """
    order, entries = read_entries(text)
    table = _BackOff(order, entries, normalise)
    model: NGram | Automaton
    if order <= 2 or table.words**order <= _MOST_NGRAM_ARCS:
        rows = table.walk((), lambda after, token: shift(after, token, order), table.state_of)
        contexts = (
            Context(after=after, stop=stop, next=tuple((t, p) for t, _, p in arcs))
            for after, (stop, arcs) in rows.items()
        )
        model = NGram(order=order, contexts=contexts)
    else:
        rows = table.walk(table.state_of(()), lambda s, t: table.known((*s, t)), lambda s: s)
        number = {context: place for place, context in enumerate(rows)}
        model = Automaton(
            states=(
                State(stop=stop, arcs=tuple((t, number[to], p) for t, to, p in arcs))
                for stop, arcs in rows.values()
            )
        )
    if table.rounded and not normalise:
        table.precision.warn_of_rounding()
    return model


class _BackOff:
    """A file's n-grams, and the chances that they give after each context."""

    def __init__(self, order: int, entries: dict[Sentence, ArpaEntry], normalise: bool) -> None:
        self._order, self._entries, self._normalise = order, entries, normalise
        self._listed: defaultdict[Sentence, dict[str, Decimal]] = defaultdict(dict)
        for words, entry in entries.items():
            if words[-1] != BEGIN:
                self._listed[words[:-1]][words[-1]] = entry.chance
        self._known = {words[:end] for words in entries for end in range(len(words))}
        self._known |= {words for words, entry in entries.items() if entry.backoff}
        self.words, self.rounded = len(self._listed[()]) - 1, False
        closed = {words for words, entry in entries.items() if entry.backoff <= LOG_OF_ZERO}
        # A context that backs off all the way allows every word.
        dense = (c for c in self._known if closed.isdisjoint(c[at:] for at in range(len(c))))
        require_few_arcs(self.words * sum(END not in context for context in dense))
        numbers = {n for e in entries.values() for n in (e.chance, e.backoff) if n > LOG_OF_ZERO}
        self.precision = Precision.of(numbers, _FEWEST_PLACES)
        self._value, self._weights = cache(self._new_value), cache(self._new_weights)
        self._shares = cache(self._new_shares)

    def known(self, history: Sentence) -> Sentence:
        """The longest end of a history that makes a difference to what follows."""
        ends = (history[start:] for start in range(len(history) + 1))
        return next(end for end in ends if len(end) < self._order and end in self._known)

    def state_of(self, after: Sentence) -> Sentence:
        """The same for a context of an `NGram`, which is short at the start of a sentence."""
        return self.known((BEGIN, *after))

    def walk(
        self,
        start: Sentence,
        step: Callable[[Sentence, str], Sentence],
        state_of: Callable[[Sentence], Sentence],
    ) -> _Rows:
        """Each context that a draw can come to, with its chance of stopping and its arcs."""
        rows: _Rows = {}
        count = 0
        for context in breadth_first([start], lambda at: (to for _, to, _ in rows[at][1])):
            shares = self._shares(state_of(context))
            arcs = [(t, step(context, t), p) for t, p in shares.items() if t != END]
            require_few_arcs(count := count + len(arcs))
            rows[context] = shares.get(END, Fraction(0)), arcs
        return rows

    def _new_value(self, logarithm: Decimal) -> fmpq:
        if logarithm <= LOG_OF_ZERO:
            return fmpq(0)
        error = self.precision.error(logarithm)
        return to_flint(simplest_near(WORKING.power(10, logarithm), error * _LN_10))

    def _new_weights(self, context: Sentence) -> dict[str, fmpq]:
        entry, weights = self._entries.get(context), {}
        if context and (backoff := self._value(entry.backoff) if entry else fmpq(1)):
            weights = {token: backoff * p for token, p in self._weights(context[1:]).items()}
        return weights | {t: self._value(log) for t, log in self._listed.get(context, {}).items()}

    def _new_shares(self, context: Sentence) -> dict[str, Fraction]:
        weights = {token: p for token, p in self._weights(context).items() if p}
        total = from_flint(sum(weights.values(), fmpq(0)))
        if not total or (abs(total - 1) > SLACK and not self._normalise):
            where = f"after {quoted(' '.join(context))}" if context else "of single words"
            raise InputError(
                f"the chances {where} sum to {WORKING.divide(*total.as_integer_ratio()):.6g}",
                "make them sum to 1, or rescale them with --normalise (in Python, normalise=True)",
                line=self._entries[context].line if context in self._entries else None,
            )
        if total == 1 or (self._normalise and total.denominator < 10**_FEWEST_PLACES):
            return {token: from_flint(p) / total for token, p in weights.items()}
        self.rounded = True
        return self.precision.rounded({token: from_flint(p) for token, p in weights.items()})
