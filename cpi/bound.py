"""Bounds on learning: the draws that suffice, those that are needed, and overgeneralisation.

The bounds on draws take each model as a pair: its bits, and the probabilities of some sentences.
Every model lists the same sentences in the same order. They may be any finite part of an infinite
language; more of them only tighten the bounds. Models and candidates are listed on a table's
sentences, some draws, and a witness for each rival. Lean proves `mdl_errs_within_the_error_bound`,
`with_too_few_draws_every_learner_confuses_two_models` and
`a_mixtures_overgeneralisation_is_bounded`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil
from operator import mul
from typing import TypeAlias, TypeVar, cast

from flint import fmpq

from cpi.calculus.allowance import Allowance
from cpi.calculus.likeliest.sentences import ranked
from cpi.calculus.mass import loses_mass
from cpi.calculus.sameness.verdicts import diff
from cpi.classes import Candidate, as_candidate
from cpi.distribution import Distribution, deficient
from cpi.forms import Listed, Numbers, WeightedSum, form_of
from cpi.judge import sample_probabilities
from cpi.sample import Sample, Sentence, as_sentence
from mdl.acquisition import occurrences_needed
from mdl.errors import InputError, quoted
from mdl.lengths import ideal_length
from mdl.rational import as_natural, as_probability, format_rational, from_flint, to_flint

Priced: TypeAlias = tuple[int, Sequence[Fraction | int | str]]
Hypothesis: TypeAlias = Priced | Distribution | Candidate
_Pairs: TypeAlias = Iterable[tuple[fmpq, fmpq]]
_Given = TypeVar("_Given")

LISTED_DRAWS = 1_000
"""Draws from each model, on which its bound is taken. Rarer sentences would tighten it little."""
LISTED_NUMERALS = 256
"""Naturals are listed from 0, not drawn: a heavy tail takes minutes to draw from, or to score."""
_LONGEST = 40
"""Longer draws are left out: each adds little to the bound, and may take a grammar seconds."""
FINEST = 1024
"""A rival's share of the bound stops halving at 2^-1024, so any number of draws is cheap."""
MAX_STEPS = 3_000_000
"""The work on one expected overgeneralisation: some seconds."""


def error_bound(
    truth: Hypothesis,
    rivals: Iterable[Hypothesis],
    draws: int,
    *,
    others: Fraction | int | str = 0,
    seed: int = 0,
) -> Fraction:
    """A bound on the chance that MDL guesses wrong at `draws` draws or at any later time.

    Draws are independent and come from `truth`, which the learner's pool holds from then on. The
    wrong models in the class are `rivals`, and any others whose weights 2^-bits sum to at most
    `others`. Those add others · 2^(truth's bits) however many the draws.

    Give pairs (bits, probabilities), or else models and candidates. A rival model that is the same
    distribution as the truth is no error. The `seed` chooses the sentences on which models are
    listed: it may move the bound, which holds for every seed.

    >>> truth, fair = (6, ["1/3", "2/3"]), (2, ["1/2", "1/2"])
    >>> error_bound(truth, [fair], 500)
    Fraction(1, 128)
    """
    return _Bound(*_listed(truth, rivals, seed), others).at(as_natural(draws, "draws"))


def sufficient_draws(
    truth: Hypothesis,
    rivals: Iterable[Hypothesis],
    confidence: Fraction | int | str,
    *,
    others: Fraction | int | str = 0,
    seed: int = 0,
) -> int:
    """Draws from which on MDL is always right, with chance at least `confidence`.

    It is the least number at which `error_bound` is at most 1 − confidence. Fewer may do.

    >>> truth, fair = (6, ["1/3", "2/3"]), (2, ["1/2", "1/2"])
    >>> sufficient_draws(truth, [fair], "0.99")
    477
    """
    bound = _Bound(*_listed(truth, rivals, seed), others)
    risk = 1 - as_probability(confidence, "the confidence")
    low, high = 0, bound.settled()
    if bound.at(high) > risk:
        raise InputError(
            "the bound never reaches that confidence",
            "ask for less, or move models from `others` into `rivals`",
        )
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if bound.at(middle) <= risk else (middle + 1, high)
    return low


def necessary_draws(
    truth: Hypothesis,
    rivals: Iterable[Hypothesis],
    confidence: Fraction | int | str,
    *,
    seed: int = 0,
) -> int:
    """Draws below which no learner is right with chance `confidence` whichever model is the source.

    This is Le Cam's bound for the truth and its nearest rival, and covers learners that toss coins.
    Bits play no part, so a model needs no code. Mass left unlisted keeps it low, though still true.
    `sufficient_draws` asks less, to be right when the truth is the source, and so can be lower.
    Here it is about four times as high, and the best possible learner needs 187 draws.

    Only some sentences of an infinite language are listed, so at 99% the result is at most about
    1.6 / (the mass left out). For geometric models that stop with chance 1/200 and 1/201 it is 5,
    where the same bound on all sentences is about 520,000.

    >>> truth, fair = (6, ["1/3", "2/3"]), (2, ["1/2", "1/2"])
    >>> necessary_draws(truth, [fair], "0.99"), sufficient_draws(truth, [fair], "0.99")
    (111, 477)
    """
    sure = as_probability(confidence, "the confidence")
    given = _with_rivals(truth, rivals)
    truth, *rivals = (Candidate(g, 0) if isinstance(g, Distribution) else g for g in given)
    overlaps = [_overlap(pairs) for _, pairs in _paired(*_listed(truth, rivals, seed))]
    if not overlaps or 2 * sure <= 1:
        return 0
    if not any(overlaps):
        return 1
    if sure == 1:
        raise InputError("no number of draws gives certainty", "ask for a confidence below 1")
    return occurrences_needed(ideal_length(4 * sure * (1 - sure)), 2 * ideal_length(max(overlaps)))


def overgeneralisation_bound(truth: Distribution | Candidate) -> Fraction:
    """The truth's bits times 0.6932, which is ln 2 rounded up.

    Models mixed with weights 2^−bits are expected to say no more impossible sentences than that in
    all. It holds for any rivals that obey Kraft's inequality with the truth, in any language.

    >>> from cpi import Candidate, Geometric
    >>> float(overgeneralisation_bound(Candidate(Geometric(stop="1/2"), bits=10)))
    6.932
    """
    return as_candidate(truth).bits * Fraction(6932, 10_000)


def expected_overgeneralisation(
    truth: Distribution | Candidate, rivals: Iterable[Distribution | Candidate], draws: int
) -> Fraction:
    """How many impossible sentences the mixture says on average, if it speaks before each draw.

    The truth's language must be finite, since an endless sum may be irrational. A sentence that
    never ends counts as impossible.

    >>> from cpi import Candidate, Table
    >>> strict = Candidate(Table(entries={"fall": 1}), bits=10)
    >>> loose = Candidate(Table(entries={"fall": "9/10", "fall it": "1/10"}), bits=1)
    >>> expected = expected_overgeneralisation(strict, [loose], 200)
    >>> round(float(expected), 3), float(overgeneralisation_bound(strict))
    (5.973, 6.932)
    """
    models, lengths = zip(*map(as_candidate, _with_rivals(truth, rivals)), strict=True)
    prior = tuple(fmpq(1, 2) ** bits for bits in lengths)
    if sum(prior) > 1:
        raise InputError("the models' weights 2^-bits sum to more than 1", "give longer codes")
    remedy = "use fewer draws and a small finite language, or cpi.overgeneralisation_bound"
    allowance = Allowance(MAX_STEPS, "the expected overgeneralisation", remedy)
    language = Sample(sentence for sentence, _ in ranked(models[0], allowance))
    rows = [list(map(to_flint, sample_probabilities(model, language))) for model in models]
    impossible = [1 - sum(row, fmpq(0)) for row in rows]
    if impossible[0]:
        raise deficient(from_flint(1 - impossible[0]))
    # Sentences that scale the weights alike are one kind. A state counts the draws of each kind.
    kinds: defaultdict[tuple[fmpq, ...], fmpq] = defaultdict(fmpq)
    for column in zip(*rows, strict=True):
        kinds[tuple(q / column[0] for q in column)] += column[0]
    total, states = fmpq(0), {(0,) * len(kinds): (fmpq(1), prior)}
    for _ in range(as_natural(draws, "draws")):
        earlier, states = states, {}
        for counts, (chance, weights) in earlier.items():
            total += chance * sum(map(mul, weights, impossible)) / sum(weights)
            steps = sum(5 + len(kinds) // 50 + x.height_bits() // 100 for x in (chance, *weights))
            allowance.spend(steps * (len(kinds) + total.height_bits() // 50_000))
            for kind, (ratios, p) in enumerate(kinds.items()):
                later = (*counts[:kind], counts[kind] + 1, *counts[kind + 1 :])
                so_far, scaled = states.get(later) or (0, tuple(map(mul, weights, ratios)))
                states[later] = so_far + chance * p, scaled
    return from_flint(total)


def _with_rivals(truth: _Given, rivals: Iterable[_Given]) -> list[_Given]:
    """The truth, and then its rivals."""
    if isinstance(rivals, Distribution | Candidate) or not isinstance(rivals, Iterable):
        raise InputError("the rivals are no list of models", "give a list, even of one")
    return [truth, *rivals]


def _listed(
    truth: Hypothesis, rivals: Iterable[Hypothesis], seed: int
) -> tuple[Priced, list[Priced]]:
    given = _with_rivals(truth, rivals)
    if len(kinds := set(map(_is_model, given))) > 1:
        raise InputError("models are mixed with lists of probabilities", "give only one kind")
    if kinds == {False}:
        return cast(tuple[Priced, list[Priced]], (truth, given[1:]))
    source, *others = map(as_candidate, cast(list[Candidate], given))
    if loses_mass(source.model):
        raise deficient(source.model.mass())
    sentences, wrong = _common(source.model, seed), []
    for number, rival in enumerate(others, start=1):
        found = diff(source.model, rival.model, seed=seed)
        if found.witness:
            sentences |= {found.witness.sentence, *_common(rival.model, seed)}
            wrong.append(rival)
        elif found.verdict != "same":
            raise InputError(
                f"rival {number} agrees with the truth up to length {found.length}, "
                "and no sentence is known on which they differ",
                "leave it out; if it may differ, a bound on MDL needs its weight in `others`",
            )
    sample = Sample([(), *sentences])
    first, *rest = ((bits, sample_probabilities(model, sample)) for model, bits in (source, *wrong))
    return first, [*rest]


def _is_model(given: Hypothesis) -> bool:
    match given:
        case (_, Iterable() as listed) if not isinstance(listed, str):
            return False
        case (Distribution(), _) | Distribution():
            return True
    raise InputError(f"{quoted(given)} is no model", "give a cpi.Distribution, or (bits, chances)")


def _common(model: Distribution, seed: int) -> set[Sentence]:
    match form := form_of(model):
        case WeightedSum():
            return {sentence for _, part in form.components for sentence in _common(part, seed)}
        case Numbers():
            return set(map(as_sentence, range(LISTED_NUMERALS)))
        case Listed():
            return set(form.entries)
    with suppress(InputError):
        return {
            sentence for sentence in model.draws(LISTED_DRAWS, seed) if len(sentence) <= _LONGEST
        }
    return set()


class _Bound:
    def __init__(self, truth: Priced, rivals: list[Priced], others: Fraction | int | str) -> None:
        truth_bits, _ = _checked(truth, "the truth")
        self.decays = [
            (bits // 2 - (truth_bits + 1) // 2, ceil(Fraction(3, 4) / _gap(pairs)))
            for bits, pairs in _paired(truth, rivals)
        ]
        """For each rival: its share's halvings before any draw, and the draws for each further."""
        self.floor = as_probability(others, "the others' weight") * (1 << truth_bits)

    def at(self, draws: int) -> Fraction:
        halvings = (start + draws // half_life for start, half_life in self.decays)
        shares = sum(1 << FINEST - min(max(count, 0), FINEST) for count in halvings)
        return min(self.floor + Fraction(shares, 1 << FINEST), Fraction(1))

    def settled(self) -> int:
        """A number of draws beyond which the bound falls no further."""
        return max([0, *((FINEST - start) * half_life for start, half_life in self.decays)])


def _checked(model: Priced, name: str) -> tuple[int, list[Fraction]]:
    bits, listed = model
    probabilities = [as_probability(p, f"{name}'s probability") for p in listed]
    if (mass := sum(probabilities)) > 1:
        raise InputError(
            f"{name}'s probabilities sum to {quoted(format_rational(mass))}",
            "give a mass of at most 1",
        )
    return as_natural(bits, f"{name}'s length in bits"), probabilities


def _paired(truth: Priced, rivals: Iterable[Priced]) -> Iterator[tuple[int, _Pairs]]:
    """Each rival's bits, and each sentence's probability under the truth and under the rival."""
    _, source = _checked(truth, "the truth")
    for number, rival in enumerate(rivals, start=1):
        bits, model = _checked(rival, f"rival {number}")
        if len(model) != len(source):
            raise InputError(
                f"rival {number} lists {len(model)} probabilities and the truth {len(source)}",
                "list the same sentences in the same order",
            )
        if model == source:
            raise InputError(
                f"rival {number} agrees with the truth on every listed sentence",
                "list one on which they differ, or leave it out if it is the same distribution",
            )
        yield bits, zip(map(to_flint, source), map(to_flint, model), strict=True)


def _gap(pairs: _Pairs) -> Fraction:
    """A rational lower bound on 1 − Σ √(pq), the squared Hellinger distance."""
    return from_flint(sum(((p - q) ** 2 / (4 * (p + q)) for p, q in pairs if p != q), fmpq(0)))


def _overlap(pairs: _Pairs) -> Fraction:
    """A rational lower bound on Σ √(pq). It is below 1 if the models differ."""
    terms = (4 * p * q * (p + q) / ((p + q) ** 2 + 4 * p * q) for p, q in pairs if p)
    return from_flint(sum(terms, fmpq(0)))
