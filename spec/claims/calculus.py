"""The calculus answers each question about a model as the reference does.

A case is a model's JSON. An endless sum is checked on *brief* models, whose recursion is so rare
that a short list holds all but 2^−70 of the mass. The shipped ranking only suggests that list: the
reference scores it, and finds how much is left.
"""

import json
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, repeat
from math import prod
from typing import Any, TypeAlias

import cpi
from cpi import Candidate, Sample, Sentence
from cpi.calculus.information.measures import divergence_given
from cpi.calculus.mass import loses_mass
from cpi.coding import as_model
from cpi.forms.models import mass_of
from mdl import Bits, InputError, Interval
from spec import reference
from spec.claims.agreement import as_length
from spec.claims.claim import claim
from spec.claims.families import Saved
from spec.reference import information, prefixes
from spec.reference.families.grammar import Rule

Width: TypeAlias = Fraction | str | int
"""How far apart an answer's bounds may be. At 0 it must be exact, and no interval. If it is
"open", only the lower bound is known, and must be within 10^−12."""

_LEFT, _ROUNDING, _PLACES = Fraction(1, 2**70), Fraction(1, 10**30), Fraction(1, 10**15)
_MOST_COST = 1000
"""In every case, the unlisted sentences have fewer bits and tokens than this on average."""
_read = lru_cache(256)(reference.read_model)


def _defined(saved: Saved) -> Any:
    return _read(json.dumps(saved, default=str))


def _listed(saved: Saved) -> tuple[list[Sentence], Fraction]:
    """The likeliest sentences of a brief model, and the mass of all the others."""
    model, defined = as_model(saved), _defined(saved)
    listed, left = list[Sentence](), defined.mass() or Fraction(1)
    for count in 4, 8, 16, 32, 64, 128:
        for sentence, _ in cpi.likeliest_sentences(model, count)[len(listed) :]:
            listed.append(sentence)
            if (left := left - defined.probability(sentence)) < _LEFT:
                return listed, left
    return listed, left


def _meets(found: object, truth: Fraction | Bits, margin: Fraction | int, width: Width) -> bool:
    """The answer is no wider than allowed, and holds a number within the margin of the truth."""
    if isinstance(found, Interval) and width == "open":
        is_open = bool(found.reason) and found.high is None
        return is_open and truth - Fraction(1, 10**12) <= found.low <= truth + margin
    if isinstance(found, Interval) and found.high is not None:
        is_narrow = bool(found.reason) and 0 < found.high - found.low <= Fraction(width)
        return is_narrow and found.low - margin <= truth <= found.high + margin
    return isinstance(found, Bits | Fraction) and truth - margin <= found <= truth + margin


def ranks_as_defined(saved: Saved, wanted: int) -> bool:
    """The likeliest sentences are those found by trying every string."""
    tokens = sorted(_defined(saved).vocabulary())
    expected = information.likeliest_sentences(_defined(saved), tokens, wanted)
    return cpi.likeliest_sentences(as_model(saved), wanted) == expected


def lists_as_defined(saved: Saved, width: Width = 0) -> bool:
    """A brief model's ranking is in order and leaves nothing out, and its lengths sum over it."""
    model, defined, (listed, left) = as_model(saved), _defined(saved), _listed(saved)
    chances = {x: defined.probability(x) for x in listed}
    ranked = sorted(chances.items(), key=lambda entry: (-entry[1], entry[0]))
    lengths = [Fraction(sum(p for x, p in ranked if len(x) == n)) for n in range(9)]
    mean = information.mean_length(defined, listed)
    found = zip(cpi.length_probabilities(model, 8), lengths, strict=True)
    return (
        0 <= left < _LEFT
        and cpi.likeliest_sentences(model, len(listed) + (not left)) == ranked
        and all(_meets(p, listed_part, left, 0) for p, listed_part in found)
        and _meets(cpi.mean_length(model), mean, _MOST_COST * left, width)
    )


def lengths_agree(saved: Saved, longest: int, is_irrational: bool = False) -> bool:
    """The mass is the reference's, and each length has the sum over all strings of that length.

    A mass that `is_irrational` has no fraction, but must be known to be below 1.
    """
    model, defined = as_model(saved), _defined(saved)
    tokens, mass = sorted(defined.vocabulary()), defined.mass()
    expected = [information.length_probability(defined, tokens, n) for n in range(longest + 1)]
    found = mass_of(model), loses_mass(model), cpi.length_probabilities(model, longest)
    return found == (mass, is_irrational or mass not in (1, None), expected)


def forecasts_agree(saved: Saved, sentence: Sentence, width: Width | None) -> bool:
    """Prefixes, surprisals and next tokens are the reference's.

    Its sums are solved if `width` is None, and are otherwise taken over a brief model's list.
    """
    model, defined = as_model(saved), _defined(saved)
    said, left = ([], Fraction(0)) if width is None else _listed(saved.get("model", saved))

    def begun(prefix: Sentence) -> Fraction:
        if width is None:
            return prefixes.prefix_probability(defined, prefix)
        return prefixes.listed_prefix_probability(defined, prefix, said)

    def is_share(found: object, part: Fraction, whole: Fraction | int = 1) -> bool:
        return _meets(found, part / whole, left / whole, width or 0)

    starts = [sentence[:size] for size in range(len(sentence) + 1)]
    chances = [*map(begun, starts), defined.probability(sentence)]
    steps = [(part, whole) for whole, part in pairwise(chances) if whole]
    surprisals, whole = cpi.surprisals(model, sentence), chances[-2]
    onward = {t: begun((*sentence, t)) for t in defined.vocabulary() if whole} | {None: chances[-1]}
    following = cpi.next_tokens(model, sentence) if whole else {}
    lows = [(-Interval.around(p).low, token or "") for token, p in following.items()]
    return (
        left < _LEFT
        and all(map(is_share, [cpi.prefix_probability(model, x) for x in starts], chances))
        and [each.token for each in surprisals] == [*sentence, None][: max(len(steps), 1)]
        and all(is_share(s.probability, *step) for s, step in zip(surprisals, steps, strict=False))
        and all(map(_has_its_bits, surprisals))
        and all(is_share(following.get(t, Fraction(0)), p, whole or 1) for t, p in onward.items())
        and lows == sorted(lows)
        and 0 not in following.values()
    )


def _has_its_bits(surprisal: cpi.Surprisal) -> bool:
    p, bits = surprisal.probability, surprisal.bits
    if not isinstance(p, Interval):
        return isinstance(bits, Bits) and as_length(bits) == reference.ideal_length(p)
    low, high = p.low, p.high or Fraction(1)
    width = 2 * (high / low - 1) + _PLACES
    return all(_meets(bits, -Bits.log2(end), 0, width) for end in (low, high))


def has_known_value(question: str, arguments: Sequence[Any], value: str, width: Width = 0) -> bool:
    """A sum that no list comes near has its closed form: as printed, or else to 15 places."""
    given = [as_model(each) if isinstance(each, dict) else each for each in arguments]
    try:
        found = getattr(cpi, question)(*given)
    except InputError:
        return value == "refused"
    return _meets(found, Fraction(value), _PLACES, width) if width else str(found) == value


def sameness_agrees(first: Saved, second: Saved, promised: str, length: int = 6) -> bool:
    """`diff` does what is promised, a witness is true, and no short sentence belies the verdict."""
    models, p, q = (as_model(first), as_model(second)), _defined(first), _defined(second)
    found, tokens = cpi.diff(*models, length=length), sorted(p.vocabulary() | q.vocabulary())
    if not (witness := found.witness):
        outcome = {
            "same": ("same", None, 0, True),
            "fingerprints": ("same-up-to", length, Fraction(1, 2**40), True),
            "listing": ("same-up-to", length, 0, False),
        }.get(promised)
        # These cases are brief and endless, so draws meet most of the mass, but never all.
        is_near = 0 < (found.distance or 0) < Fraction(1, 1000)
        return (
            (found.verdict, found.length, found.error, found.tokens is None) == outcome
            and not list(reference.differences(p, q, tokens, 2))
            and (divergence_given(found, *models) == 0 if promised == "same" else is_near)
        )
    x = witness.sentence
    return (
        (found.verdict, found.length) == ("different", len(x))
        and promised in (("shortest", "different") if len(x) <= length else ("probes",))
        and p.probability(x) == witness.first != witness.second == q.probability(x)
        and witness.shortest == (promised == "shortest")
        and not list(reference.differences(p, q, tokens, min(len(x) - 1, length, 3)))
    )


def derivations_agree(saved: Saved, sentence: Sentence) -> bool:
    """The likeliest parse or path derives the sentence with the chance it says. None has more."""
    model, defined = as_model(saved), _defined(saved)
    if saved["family"] != "grammar":
        best = information.likeliest_path_probability(defined, sentence)
        if not (path := cpi.likeliest_path(model, sentence)):
            return not best
        taken = information.path_probability(defined, sentence, path.states)
        return 0 < best == path.probability == taken
    best = information.likeliest_parse_probability(defined, sentence)
    if not (parse := cpi.likeliest_parse(model, sentence)):
        return not best
    rules = [Rule.model_validate(rule.model_dump()) for rule in parse.rules]
    weights = [defined.bodies[rule.left].get(rule.right, 0) for rule in rules]
    derives = information.derived(defined.rules[0].left, iter(rules)) == (sentence, str(parse))
    return derives and 0 < best == parse.probability == prod(weights)


def own_class_agrees(saved: Saved, sentences: Sequence[Sentence]) -> bool:
    """A class that gives a program's dyadic weights as floats is the same distribution."""

    class Floats(cpi.NextTokenDistribution):
        def weights(self, prefix: Sentence) -> dict[str | None, float]:
            return {token: float(w) for token, w in defined.weights(prefix).items()}

    own, defined = Floats(), _defined(saved)
    expected = [*map(defined.probability, sentences)]
    begun = [prefixes.prefix_probability(defined, x) for x in sentences]
    return (
        own.probabilities(sentences) == [*map(own.probability, sentences)] == expected
        and own.as_model().form.batched_probabilities(sentences) == expected
        and [cpi.prefix_probability(own, x) for x in sentences] == begun
        and own.mass() == defined.mass()
        and [*own.draws(20, seed=0)] == [*as_model(saved).draws(20, seed=0)]
    )


def posterior_agrees(pool: Sequence[Saved], counts: dict[Sentence, int], prior: list[int]) -> bool:
    """The posterior is Bayes' rule under a given prior, given bits, and the models' own codes."""
    models, sample, defined = [*map(as_model, pool)], Sample(counts), [*map(_defined, pool)]
    chances = [[model.probability(x) for x in counts] for model in defined]
    bits = prior, [len(reference.encode_model(model)) for model in defined]
    priors = [[*map(Fraction, prior)], *([Fraction(1, 2**n) for n in row] for row in bits)]
    return [
        cpi.posterior(models, sample, prior),
        cpi.posterior(map(Candidate, models, prior), sample),
        cpi.posterior(models, sample),
    ] == [reference.posterior(chances, [*counts.values()], weights) for weights in priors]


@claim(
    id="calculus-meets-its-definitions",
    statement="Sameness, prefixes, entropy, lengths, rankings, parses and posteriors are what "
    "`spec.reference` defines, for every form of model.",
    caveat="An endless sum is compared with a list that holds all but 2^−70 of the mass, or "
    "with a closed form. An interval must hold that value, and be as narrow as its case asks.",
    code=("cpi.diff", "cpi.surprisals", "cpi.entropy", "cpi.likeliest_parse", "cpi.posterior"),
)
def information_agrees(source: Saved, model: Saved | None, *widths: Width) -> bool:
    """A brief source's entropy, or else its cross-entropy and divergence, are the defined sums.

    Give a width for each, or none for a finite source whose chances suit a `Length`.
    """
    pair = as_model(source), as_model(model or source)
    p, q, (listed, left) = _defined(source), _defined(model or source), _listed(source)
    found = [cpi.cross_entropy(*pair), cpi.divergence(*pair)] if model else [cpi.entropy(pair[0])]
    if not all(map(q.probability, listed)):
        return all(isinstance(each, Bits) and not each.is_finite for each in found)
    if not widths:
        exact = [information.cross_entropy(p, q, listed), information.divergence(p, q, listed)]
        return [as_length(each) for each in found if isinstance(each, Bits)] == exact[: len(found)]
    cross, own = (information.rounded_cross_entropy(p, each, listed) for each in (q, p))
    margins = repeat(_MOST_COST * left + _ROUNDING)
    return left < _LEFT and all(map(_meets, found, (cross, cross - own), margins, widths))
