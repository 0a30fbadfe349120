"""Whether two models are the same distribution: yes, no with a witness, or so far as was seen.

Machines past the limit on steps are compared as grammars. Fingerprints reach length 3 under 20,000
rules. Noisy models, models of numbers and a user's own are listed instead, shortest first over the
known tokens, with `error` 0. Longer probes are scored too: draws, a sentence for each rule with the
changed ones first, and a program's rare branches. A `length` may be up to 100,000. If fingerprints
prove a difference whose witness is out of reach, `diff` raises `TooLarge`.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain, product
from typing import Literal

from flint import fmpq, fmpz, nmod

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.fingerprints import Fingerprinter, fingerprinter
from cpi.calculus.sameness.equivalence import shortest_difference
from cpi.calculus.sameness.probes import changed, metered, probes
from cpi.calculus.sameness.structural import structurally_same
from cpi.distribution import Distribution, checked_probabilities, require_distribution
from cpi.forms import Edited, Listed, Rules, form_of, machine_of
from cpi.sample import MAX_TOKENS, Sample, Sentence
from cpi.source import Source
from mdl.errors import TooLarge
from mdl.rational import Frozen, NoTruthValue, Probability, as_natural, to_flint

LONGEST = 256
"""The default length. Longer sentences are rare, and their witnesses are slow to find."""
FINGERPRINT_STEPS = 3_000_000
"""The work on fingerprints, about two seconds of it."""
WITNESS_STEPS = 30_000_000
"""The work on reading a witness off the fingerprints, which takes a pass for each token."""
LISTED_SENTENCES = 4_000
"""The sentences compared one by one where there are no fingerprints, as a model may be slow."""
_SHORT = 10
"""A listed sentence counts once more for each cube of this length, as parsing may be cubic."""
PROBED_TOKENS = 500
"""The tokens in the probes that are scored, for each token of the length that was reached.
A model on which that length is short is a slow one."""
_ASKED_EFFORT = 30
"""How many times more work is done when the caller names a length."""
_ERROR = Fraction(1, 1 << 40)
"""Two probabilities within the limit on size differ by a numerator of at most 4 million bits. Under
2^16 of the 2^57 or more primes of 64 bits divide it. Residues miss it with chance length / 2^63."""
_UNIT = 1 << 64


class Witness(Frozen):
    """A sentence and its two exact probabilities. If `shortest`, no shorter one differs."""

    sentence: Sentence
    first: Probability
    second: Probability
    shortest: bool = False


class Sameness(NoTruthValue, Frozen):
    """What `diff` found. The verdicts "same" and "different" are certain."""

    verdict: Literal["same", "different", "same-up-to"]
    length: int | None = None
    """The length of the witness, or that up to which all sentences agree. None if "same"."""
    witness: Witness | None = None
    error: Probability = Fraction(0)
    """At most the chance, over the seed, that a sentence within `length` differs after all."""
    tokens: tuple[str, ...] | None = None
    """If given, only the sentences over these tokens were compared up to `length`."""
    distance: Probability | None = None
    """For "same-up-to": for certain, no set of sentences differs in probability by more."""


def diff(
    first: Distribution, second: Distribution, *, length: int | None = None, seed: int = 0
) -> Sameness:
    """Whether two models give every sentence the same probability.

    Finite-state models are decided, with a shortest witness. Others are compared on all sentences
    up to the length that a few seconds reach, and on some longer ones. Name a `length` to stop
    there, or to work harder for it.

    >>> from cpi import Grammar, Program
    >>> nested = Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]")
    >>> diff(nested, Grammar.from_text("T -> [1/2] | 'a' T 'b' [1/2]")).verdict
    'same'
    >>> diff(nested, Program(text="n ~ geometric(1/2) from 0; ('a' 'b')^n")).witness.sentence
    ('a', 'a', 'b', 'b')
    """
    pair = _Models(require_distribution(first), require_distribution(second), Source(seed))
    if length is None:
        return pair.search(LONGEST, 1)
    return pair.search(min(as_natural(length, "the length"), MAX_TOKENS), _ASKED_EFFORT)


class _Models:
    """Two models, and the sentences on which they have been seen to agree."""

    def __init__(self, first: Distribution, second: Distribution, source: Source) -> None:
        self._models, self._source = (first, second), source
        self._agreed: dict[Sentence, Fraction] = {}

    def search(self, longest: int, effort: int) -> Sameness:
        if (decided := self._decided()) is not None:
            return decided
        if structurally_same(*self._models):
            return Sameness(verdict="same")
        clues = self._clues()
        tried = clues.union(*(probes(model, self._source) for model in self._models))
        found = self._fingerprinted(tried, longest, effort)
        if found is None:
            found = self._listed(tried, longest, effort)
        if found.witness:
            return found
        reached = found.length or 0
        # Short sentences are known to agree, and are scored only to tighten the distance.
        longer = {sentence for sentence in tried if len(sentence) > reached}
        for group in clues & longer, longer, tried - longer:
            if (different := self._probed(group, reached)) is not None:
                return different
        # Each model has mass 1 at most, so it has no more than this for all other sentences.
        if not (rest := 1 - sum(map(to_flint, self._agreed.values()), fmpq(0))):
            return Sameness(verdict="same")
        distance = Fraction(int((rest * _UNIT).ceil()), _UNIT)
        return found.model_copy(update={"distance": distance})

    def _compared(self, sentences: Iterable[Sentence], shortest: bool = False) -> Sameness | None:
        """The shortest of these sentences that differs, if any does."""
        if not (fresh := dict.fromkeys(set(sentences).difference(self._agreed), 1)):
            return None
        sample = Sample(fresh)
        columns = [checked_probabilities(model, list(sample)) for model in self._models]
        for sentence, p, q in zip(sample, *columns, strict=True):
            if p != q:
                witness = Witness(sentence=sentence, first=p, second=q, shortest=shortest)
                return Sameness(verdict="different", length=len(sentence), witness=witness)
            self._agreed[sentence] = p
        return None

    def _probed(self, sentences: set[Sentence], reached: int) -> Sameness | None:
        """Compare the shortest sentences, and the least numerals, until one is past a limit."""
        steps = Allowance(PROBED_TOKENS * (1 + reached), "probing")
        ordered = sorted(sentences, key=lambda s: (len(s), sum(map(len, s)), s))
        with suppress(TooLarge):
            for sentence in metered(ordered, *self._models):
                steps.spend(len(sentence))
                if (different := self._compared([sentence])) is not None:
                    return different
        return None

    def _decided(self) -> Sameness | None:
        """The answer for a table or for two finite-state models, unless they are too large."""
        tables, different = [f for f in map(form_of, self._models) if isinstance(f, Listed)], None
        with suppress(TooLarge):
            # A table's sentences hold all the mass, so whatever agrees on them is that table.
            different = self._compared((s for t in tables for s in t.entries), len(tables) == 2)
            if tables and different is None:
                return Sameness(verdict="same")
            if len(tables) == 2:
                return different
            first, second = map(machine_of, self._models)
            if first and second:
                sentence = shortest_difference(first.rows, second.rows)
                if sentence is None:
                    return Sameness(verdict="same")
                return self._compared([sentence], shortest=True)
        return different

    def _clues(self) -> set[Sentence]:
        """Sentences that use a changed rule, or on which the models differ without their noise."""
        first, second = forms = list(map(form_of, self._models))
        if isinstance(first, Rules) and isinstance(second, Rules):
            return {*changed(first, second), *changed(second, first)}
        if not any(isinstance(form, Edited) for form in forms):
            return set()
        clean = [f.model if isinstance(f := form_of(m), Edited) else m for m in self._models]
        witness = _Models(clean[0], clean[1], self._source).search(LONGEST, 1).witness
        return {witness.sentence} if witness else set()

    def _listed(self, tried: Iterable[Sentence], longest: int, effort: int) -> Sameness:
        """Compare every sentence over the known tokens, one length at a time."""
        tokens, reached = sorted(self._named().union(*tried)), -1
        sentences = Allowance(len(tokens) + LISTED_SENTENCES * effort, "listing sentences")
        try:
            for length in range(longest + 1):
                sentences.spend(len(tokens) ** length * (1 + length**3 // _SHORT**3))
                every = metered(product(tokens, repeat=length), *self._models)
                if (different := self._compared(every)) is not None:
                    return different
                reached = length
        except TooLarge:
            if reached < 0:
                raise
        return Sameness(verdict="same-up-to", length=reached, tokens=tuple(tokens))

    def _fingerprinted(self, tried: set[Sentence], longest: int, effort: int) -> Sameness | None:
        """Compare all sentences up to ever greater lengths, if both models have fingerprints."""
        while not fmpz(prime := self._source.bits(63) | 1 << 63).is_prime():
            pass
        try:
            first, second = (fingerprinter(model, prime) for model in self._models)
        except (TooLarge, ZeroDivisionError):
            return None
        if not (first and second):
            return None
        tokens, residues, found = sorted(self._named()), list[dict[str, nmod]](), None
        steps = Allowance(FINGERPRINT_STEPS * effort, "taking fingerprints")
        for length in _lengths(longest):
            try:
                while len(residues) < length:
                    steps.spend(len(tokens))
                    residues.append({t: nmod(self._source.below(prime), prime) for t in tokens})
                prints = zip(first(residues, steps), second(residues, steps), strict=True)
            except (TooLarge, ZeroDivisionError):
                break
            for size, (p, q) in enumerate(prints):
                if p != q:
                    read = partial(_unequal_sentence, first, second, residues[:size])
                    with suppress(TooLarge):
                        return self._compared([read(FINGERPRINT_STEPS * effort)])
                    # The witness is long, so a probe may be quicker.
                    if (different := self._probed(tried, size)) is not None:
                        return different
                    return self._compared([read(WITNESS_STEPS * effort)])
            found = Sameness(verdict="same-up-to", length=length, error=_ERROR)
        return found

    def _named(self) -> set[str]:
        return {t for each in self._models if (m := each.as_model()) for t in m.vocabulary()}


def _lengths(longest: int) -> Iterator[int]:
    """Lengths that grow by half, so that the work on all is within a few times that on the last."""
    length = 2
    while length < longest:
        yield length
        length += length // 2
    yield longest


def _unequal_sentence(
    first: Fingerprinter, second: Fingerprinter, residues: Sequence[dict[str, nmod]], work: int
) -> Sentence:
    """A sentence that differs, given residues at which the fingerprints of its length do.

    The difference is linear in each position's residues, so it survives with one half or the other.
    """
    task = f"the models differ on a sentence of {len(residues):,} tokens, but finding it"
    left, steps = list(residues), Allowance(work, task, "name that length, to allow more work")
    for place, position in enumerate(residues):
        options = list(position.items())
        while middle := len(options) // 2:
            left[place] = dict(options[:middle])
            survives = first(left, steps)[-1] != second(left, steps)[-1]
            options = options[:middle] if survives else options[middle:]
        left[place] = dict(options)
    return tuple(chain(*left))
