"""Rules that weigh each token, and the end of the sentence, after any prefix."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice
from typing import Any, TypeAlias

from flint import fmpq

from cpi.distribution import require_computable
from cpi.forms.grammar.trie import END
from cpi.forms.numbers import product_by_halves
from cpi.sample import Sentence, spell
from cpi.source import Die, Source
from mdl.codes.stream import common_scale
from mdl.errors import InputError, TooLarge, quoted
from mdl.rational import from_flint

Weights: TypeAlias = Mapping[str | None, Any]
"""For each next token, and None for the end, a number from 0 up that has `as_integer_ratio`."""

MAX_DRAWN_TOKENS = 10_000
"""The most tokens in a next-token rule's draw. Each step reads all those before it."""
MAX_SENTENCE_WORK = 30_000_000
"""The work of all of a next-token rule's steps along one sentence or draw: some seconds."""
MOST_REMEMBERED = 1_000_000
"""The weights kept, with 10 more for each prefix and long ones counted again: about 100 MB."""
_MOST_EXPLORED, _LONGEST_EXPLORED = 1_000_000, 100
"""The work and the length within which a language is found to be finite. The search is depth
first, so an infinite language passes the length after about 100 steps as a rule."""
_PREFIX_WORK, _TOKEN_WORK = 300, 5
"""What a search pays for a prefix, and for each token in it, besides the rule's own work."""
_COPIES_PER_UNIT = 16
"""Each step is given its own copy of the prefix, so even a trivial rule takes quadratic time."""
_BATCH = 32
"""The most prefixes asked for at once. With 50,000 tokens, their answers take some 200 MB."""


class FailedStep(InputError):
    """A rule has no weights for a prefix, so nothing can follow that prefix."""


class _Following:
    """What may follow one prefix: whole weights above 0, and the failure if there are none."""

    def __init__(self, weights: Weights, failure: FailedStep | None = None) -> None:
        scaled = zip(weights, common_scale(list(weights.values()))[0], strict=True)
        self.weights = {token or END: weight for token, weight in scaled if weight}
        self.total, self.failure = sum(self.weights.values()), failure
        # The step's own work, then the work and the bits of all the steps as far as this one.
        self.work, self.spent, self.bits = 0, 0, 0

    @cached_property
    def die(self) -> tuple[Die, list[str]]:
        # Sorted, since the order of a mapping that was made from a set changes between runs.
        tokens = sorted(self.weights)
        return Die([Fraction(self.weights[token]) for token in tokens]), tokens


class NextTokenRule:
    """A function from a prefix to weights. A token's chance is its weight over their sum.

    A step fails if the function raises `FailedStep`, or gives no weight above 0.
    `tokens`, if given, has every token that can get weight. `work` reads a running total of the
    function's work, in operations on short numbers, so that searches and draws can be bounded.
    `batch`, if given, is the same function on several prefixes at once.

    >>> NextTokenRule(lambda prefix: {"a": 1, None: len(prefix)}).probabilities([("a", "a")])
    [Fraction(1, 3)]
    """

    def __init__(
        self,
        weights: Callable[[Sentence], Weights],
        tokens: frozenset[str] | None = None,
        work: Callable[[], int] = int,
        batch: Callable[[list[Sentence]], list[Weights]] | None = None,
    ) -> None:
        self._weights, self._tokens, self._work, self.batch = weights, tokens, work, batch
        # A trie of the prefixes met, kept flat so that nothing recurses on its depth.
        self._steps: dict[tuple[_Following | None, str], _Following] = {}
        self._remembered = 0
        self.failure: FailedStep | None = None
        """The first failed step that was met. Only prefixes that a draw can reach are tried."""

    def _after(
        self, before: _Following | None, token: str, text: Sequence[str], size: int
    ) -> _Following:
        """The step for the first `size` tokens of a text, given the one before and its token."""
        if (step := self._steps.get((before, token))) is None:
            step = self._worked_out(tuple(text[:size]), before or _Following({}))
            if self._remembered > MOST_REMEMBERED:
                self._steps, self._remembered = {}, 0
            self._steps[before, token] = step
            self._remembered += 10 + len(step.weights) * (1 + step.total.bit_length() // 512)
        return step

    def _worked_out(self, prefix: Sentence, before: _Following) -> _Following:
        start = self._work()
        try:
            if not (step := _Following(self._weights(prefix))).total:
                raise FailedStep("no weight is above 0")
        except FailedStep as failed:
            cause = f"the step after {quoted(spell(prefix))} fails: {failed.cause}"
            step = _Following({}, FailedStep(cause, "nothing can follow", line=failed.line))
            self.failure = self.failure or step.failure
        # It is charged at every use, so that no answer depends on what was remembered.
        step.work = self._work() - start + len(prefix) // _COPIES_PER_UNIT
        step.spent, step.bits = before.spent + step.work, before.bits + step.total.bit_length()
        if step.spent > MAX_SENTENCE_WORK:
            cause = f"{len(prefix):,} tokens of one sentence take over {MAX_SENTENCE_WORK:,} units"
            raise TooLarge(f"{cause} of work", "use cheaper steps, or shorter sentences")
        return step

    def _read(self, prefix: Sentence) -> tuple[list[fmpq], _Following]:
        """The chance of each token before the first impossible one, and the step after those."""
        chances: list[fmpq] = []
        step = self._after(None, END, (), 0)
        for size, token in enumerate(prefix, 1):
            if token not in step.weights:
                break
            chances.append(fmpq(step.weights[token], step.total))
            step = self._after(step, token, prefix, size)
            require_computable(step.bits)
        return chances, step

    def work(self, sentence: Sentence) -> int:
        """The work of all the steps that score a sentence."""
        return self._read(sentence)[1].spent

    def forecast(self, prefix: Sentence, every: bool) -> tuple[list[fmpq], dict[str, fmpq], int]:
        """The chances of a prefix's tokens, of `END` or `every` token next, and its last work."""
        chances, step = self._read(prefix)
        weights = step.weights if len(chances) == len(prefix) else {}
        tokens = weights if every else weights.keys() & {END}
        return chances, {token: fmpq(weights[token], step.total) for token in tokens}, step.work

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        found = dict.fromkeys(sentences, Fraction(0))
        # In this order, a prefix is done with before it can be forgotten.
        for sentence in sorted(found):
            chances, following, _ = self.forecast(sentence, every=False)
            if following:
                begun = product_by_halves(chances.__getitem__, 0, len(chances))
                found[sentence] = from_flint(begun * following[END])
        return [found[sentence] for sentence in sentences]

    def batched_probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The `probabilities`, found `along` the sentences."""
        found = dict.fromkeys(sentences, Fraction(1))
        for text, place, row in self.along((*x, None) for x in found):
            found[text[:-1]] *= row[text[place]]
        return [found[sentence] for sentence in sentences]

    def along(
        self, texts: Iterable[Any], also: Callable[[Sentence], Iterable[Any]] = lambda _: ()
    ) -> Iterator[tuple[Any, int, dict[str | None, Fraction]]]:
        """For each distinct text and place, the chances of its token and those `also` wanted there.

        A text may end in None, and is left at its first impossible token. The texts are read
        abreast, so `batch` gets each prefix once, and no vocabulary's worth of weights is kept.
        """
        live, place = list(dict.fromkeys(texts)), 0
        while live:
            rows = {x: dict.fromkeys(also(x), Fraction(0)) for x in (t[:place] for t in live)}
            for text in live:
                rows[text[:place]][text[place]] = Fraction(0)
            prefixes = iter(rows)
            while some := list(islice(prefixes, _BATCH)):
                steps = map(_Following, self.batch(some)) if self.batch else None
                for x in some:
                    step = next(steps) if steps else self._read(x)[1]
                    weight, total = step.weights.get, step.total or 1
                    rows[x] = {t: Fraction(weight(t or END, 0), total) for t in rows[x]}
            yield from ((text, place, rows[text[:place]]) for text in live)
            live = [text for text in live if text[place + 1 :] and rows[text[:place]][text[place]]]
            place += 1

    def draw(self, source: Source, longest: int = MAX_DRAWN_TOKENS) -> Sentence:
        """One sentence. A draw that meets a failed step, or passes a limit, is an error."""
        tokens: list[str] = []
        step = self._after(None, END, (), 0)
        while not step.failure:
            die, faces = step.die
            if (token := faces[die.roll(source)]) == END:
                return tuple(tokens)
            if len(tokens) == longest:
                cause = f"a draw had not ended after {len(tokens):,} tokens"
                raise TooLarge(cause, "give more weight to None, which ends a sentence")
            tokens.append(token)
            step = self._after(step, token, tokens, len(tokens))
        raise FailedStep(step.failure.cause, "mend it to draw sentences", line=step.failure.line)

    @cached_property
    def entries(self) -> dict[Sentence, Fraction] | None:
        """Every sentence with its chance, if a short search shows that there are no more."""
        pending: list[tuple[Sentence, fmpq]] = [((), fmpq(1))]
        entries, spent = {}, 0
        with suppress(TooLarge):
            while pending:
                prefix, begun = pending.pop()
                _, following, work = self.forecast(prefix, every=True)
                if END in following:
                    entries[prefix] = from_flint(begun * following.pop(END))
                spent += work + _PREFIX_WORK * len(following)
                if spent > _MOST_EXPLORED or len(prefix) > _LONGEST_EXPLORED:
                    return None
                pending += (((*prefix, token), begun * p) for token, p in following.items())
            return entries
        return None

    @cached_property
    def mass(self) -> Fraction | None:
        """The chance that a draw ends, if the language is found to be finite."""
        return None if self.entries is None else sum(self.entries.values(), Fraction(0))

    @cached_property
    def tokens(self) -> frozenset[str] | None:
        """All the tokens, if they were given, or if the sentences found hold all the mass."""
        if self._tokens is None and self.mass == 1:
            return frozenset(chain(*self.entries or ()))
        return self._tokens

    def by_length(
        self, factor: Callable[[int, str], Any], spend: Callable[[int], object]
    ) -> Iterator[Any]:
        """For each length, the sum over its sentences of the chance times each token's factor.

        `factor` takes a place and a token. `spend` is told of the work as it goes.
        """
        level: list[tuple[Sentence, Any]] = [((), fmpq(1))]
        while True:
            rows = []
            for x, begun in level:
                _, row, work = self.forecast(x, every=True)
                spend(work)
                rows.append((x, begun, row))
            yield sum((begun * row[END] for _, begun, row in rows if END in row), fmpq(0))
            level = []
            for x, begun, row in rows:
                for token, p in row.items():
                    if token != END and (times := factor(len(x), token)):
                        spend(_PREFIX_WORK + _TOKEN_WORK * len(x))
                        level.append(((*x, token), begun * p * times))
