"""From counts to the years of input that each restriction needs."""

from fractions import Fraction
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from mdl import acquisition
from mdl.bits import Bits
from mdl.corpus.counting.counts import MAX_COUNT, ConstructionCounts, Counts, FrameCounts
from mdl.corpus.patterns.construction_files import PAPER_ORDER, load_constructions
from mdl.corpus.prediction.bounds import LowerBound, UpperBound, lower_bound, upper_bound
from mdl.corpus.prediction.savings import FrameWeights, log_odds, saving_per_b
from mdl.errors import InputError, quoted
from mdl.files.cells import name_key
from mdl.rational import Frozen, Rational, RationalLike
from mdl.two_part import Code

_ANNOTATION = {
    "lemma": "lemmas",
    "pos": "parts of speech",
    "syntax": "dependencies",
    "feats": "morphological features",
    "english": "English text",
}
_FREE_TEXT = "the new grammar is free text with foreign words: give two real ones, or cost_bits"


class Assumptions(Frozen):
    """What a prediction assumes. The defaults are the paper's.

    `smoothing` is added to c and to d. With `q` "pooled", the old grammar refits its one rate to
    all four frames. No figure rests on a frame that the counts list as `unreliable`, unless
    `trust_frames`, or on free text with foreign words, unless `trust_free_text`.

    >>> Assumptions(smoothing="1/2").words_per_year
    6000000
    """

    words_per_year: StrictInt = Field(acquisition.WORDS_PER_YEAR, gt=0, le=MAX_COUNT)
    total_symbols: StrictInt = Field(acquisition.TOTAL_SYMBOLS, ge=2, le=MAX_COUNT)
    smoothing: Rational = Fraction(0)
    q: Literal["fixed", "pooled"] = "fixed"
    trust_frames: StrictBool = False
    trust_free_text: StrictBool = False

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            words_per_year: int = ...,
            total_symbols: int = ...,
            smoothing: RationalLike = ...,
            q: Literal["fixed", "pooled"] = ...,
            trust_frames: bool = ...,
            trust_free_text: bool = ...,
        ) -> None: ...

    @model_validator(mode="after")
    def _smoothing_in_range(self) -> Self:
        if self.smoothing and not Fraction(1, 10**6) <= self.smoothing <= 10**6:
            raise InputError("smoothing is out of range", "give 0, or from 0.000001 to 1000000")
        return self


class Estimate(Frozen):
    """The bits saved on each b under one code, and how long they take to repay the cost."""

    saving: Bits
    occurrences_needed: int
    years: Rational


class Prediction(Frozen):
    """One construction's learnability and the rival predictors. None is no estimate.

    `ideal` and `ceiling` are the paper's figure under the two codes, and `reason` says why they
    are missing. `exceptions` is for a new grammar that pays for frame a. `interval` is a 95%
    interval for the ideal years. Where b = 0 there is at most a `lower_bound`, and where d = 0 an
    `upper_bound`. `verb_frequency` is the log of the verb's occurrences a year, in any frame.
    `withheld` lists the unreliable frames that no figure rests on. Logarithms are in base 2.
    """

    counted: ConstructionCounts
    grammar_cost: Bits | None
    q: Rational | None = None
    occurrences_per_year: Rational | None = None
    ideal: Estimate | None = None
    ceiling: Estimate | None = None
    exceptions: Estimate | None = None
    interval: tuple[float, float] | None = None
    learnability: Bits | None = None
    entrenchment: Bits | None = None
    log_odds: Bits | None = None
    reason: str | None = None
    lower_bound: LowerBound | None = None
    verb_frequency: Bits | None = None
    upper_bound: UpperBound | None = None
    withheld: tuple[str, ...] = ()


def predict(counts: Counts, assumptions: Assumptions | None = None) -> tuple[Prediction, ...]:
    """A prediction for each construction, in the order of the counts.

    >>> row = {"name": "shout", "words": 6_000_000, "cost_bits": 100}
    >>> row["counts"] = {"a": 0, "b": 10, "c": 30, "d": 10}
    >>> ideal = predict(Counts(words=6_000_000, constructions=[row]))[0].ideal
    >>> ideal.occurrences_needed, ideal.years
    (50, Fraction(5, 1))
    """
    return tuple(_prediction(entry, assumptions or Assumptions()) for entry in counts.constructions)


def lacking(entry: ConstructionCounts) -> str:
    """The annotation that some sentences lack, in words."""
    return " or ".join(_ANNOTATION[layer] for layer in entry.missing)


def uncounted(entry: ConstructionCounts) -> str:
    """Why a construction has no counts."""
    return f"the corpus has no {lacking(entry)}" if entry.missing else "it was not counted"


def _prediction(entry: ConstructionCounts, assumptions: Assumptions) -> Prediction:
    cost, counts = _cost(entry, assumptions), entry.counts
    if counts is None or not entry.words:
        why = "the corpus has no words" if counts else uncounted(entry)
        return Prediction(counted=entry, grammar_cost=cost, reason=why)
    withheld = () if assumptions.trust_frames else entry.unreliable
    passes = Fraction(assumptions.words_per_year, entry.words)
    verbs = entry.verb_count
    figures: dict[str, object] = {
        "verb_frequency": acquisition.entrenchment(verbs * passes) if verbs else None
    }
    if "b" not in withheld:
        heard = acquisition.occurrences_per_year(counts.b, entry.words, assumptions.words_per_year)
        figures["occurrences_per_year"] = heard
        figures["entrenchment"] = acquisition.entrenchment(heard) if heard else None
        if "a" not in withheld and counts.a + counts.b:
            figures["log_odds"] = log_odds(counts.a, counts.b)
    if needed := [frame for frame in withheld if frame != "a"]:
        figures["reason"] = f"unreliable matches of {' and '.join(needed)}"
    elif cost is None:
        figures["reason"] = _FREE_TEXT
    else:
        figures |= _years(counts, cost, passes, assumptions, trusts_a="a" not in withheld)
    return Prediction.model_validate(
        {"counted": entry, "grammar_cost": cost, "withheld": withheld, **figures}
    )


def _cost(entry: ConstructionCounts, assumptions: Assumptions) -> Bits | None:
    """None for free text that is not trusted."""
    if entry.cost_bits is not None:
        return Bits(entry.cost_bits)
    grammar = entry.grammar
    if grammar is None and name_key(entry.name) in map(name_key, PAPER_ORDER):
        grammar = load_constructions([entry.name])[0].growth
    if grammar is None:
        raise InputError(
            f"{quoted(entry.name)} is not a shipped construction, so its grammar cost is unknown",
            "give it in a cost_bits column, or pass its file with --construction",
        )
    if grammar.checked is False and not assumptions.trust_free_text:
        return None
    if (cost := grammar.cost(assumptions.total_symbols)) <= 0:
        raise InputError(
            f"the new grammar of {quoted(entry.name)} costs no more than the old",
            "check its grammars, or raise the total symbols",
        )
    return cost


def _obstacle(evidence: FrameWeights, trusts_a: bool) -> str | None:
    """Why the counts give no estimate. Even an unreliable a may withhold one, but it gives none."""
    _, b, c, d = evidence
    if not b:
        return "b = 0: the allowed form never occurs"
    if not d:
        return "d = 0: the old grammar could not code b" if c else "c = d = 0: q is undefined"
    if not c:
        return "c = 0: the old grammar never expects the forbidden form, so nothing is saved"
    if evidence.slip_rate >= evidence.q:
        doubt = "" if trusts_a else ", if the unreliable matches of a are right"
        return f"no restriction: the forbidden form is no rarer than q expects{doubt}"
    return None


def _years(
    counts: FrameCounts, cost: Bits, passes: Fraction, assumptions: Assumptions, *, trusts_a: bool
) -> dict[str, object]:
    """The estimates or why there are none, and any bound, when a year is `passes` corpora."""
    a, b, c, d = counts.a, counts.b, counts.c, counts.d
    smoothing, pooled = assumptions.smoothing, assumptions.q == "pooled"
    evidence = FrameWeights(Fraction(a), Fraction(b), c + smoothing, d + smoothing)
    figures: dict[str, object] = {"reason": _obstacle(evidence, trusts_a)}
    if d and not b:
        figures["lower_bound"] = lower_bound(cost, c, d, passes)
    # Pooling adds years, so the bound for d = 0 does not hold for a pooled q.
    if b and c and not (evidence.d or pooled):
        bound = upper_bound(cost, b, c, passes)
        # At its own q there must be a restriction to learn, as for any estimate.
        figures["upper_bound"] = bound if evidence.slip_rate < bound.least_q else None
    if figures["reason"]:
        return figures

    def estimate(weights: FrameWeights, code: Code = Code.IDEAL) -> Estimate | None:
        saving = saving_per_b(weights, code, pooled=pooled)
        if saving <= 0:
            return None
        owed = cost + acquisition.PROBABILITY_BITS if weights.a else cost
        needed = acquisition.occurrences_needed(owed, saving)
        years = acquisition.years_needed(needed, weights.b * passes)
        return Estimate(saving=saving, occurrences_needed=needed, years=years)

    clean = evidence._replace(a=Fraction(0))
    ideal = estimate(clean)
    return {
        "q": clean.pooled_q if pooled else clean.q,
        "ideal": ideal,
        "ceiling": estimate(clean, Code.CEILING),
        "exceptions": estimate(evidence) if trusts_a else None,
        "interval": [float(end.years) for end in map(estimate, clean.extremes()) if end],
        "learnability": acquisition.learnability(ideal.years) if ideal else None,
    }
