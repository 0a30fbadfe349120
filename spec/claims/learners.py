"""Claims that the shipped judge, learners and search choose as the reference does."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations, product, takewhile
from math import gcd, isqrt
from typing import Any, TypeAlias

import cpi
from cpi import Candidate, Certificate, MDLLearner, Model, ModelClass, Sample, ThresholdLearner
from cpi.coding import as_model
from cpi.sample import SentenceLike
from mdl import Code, InputError
from spec import reference
from spec.claims.agreement import as_length
from spec.claims.chances import HEADS, coin, flips
from spec.claims.claim import claim
from spec.claims.families import Saved, defined_bits, definition
from spec.reference import Length, codes
from spec.reference.values import as_sentence

Counts: TypeAlias = Mapping[str, int]
Pool: TypeAlias = Sequence[tuple[Saved, int]]
"""Models, each with its bits."""

_IMPOSSIBLE = reference.ideal_length(0)
_STEPS = 60
"""The budget of a search. It is enough to hear every proposal, and some of the enumeration."""


def _data_bits(saved: Saved, counts: Counts, code: Code = Code.IDEAL) -> Length:
    model = definition(saved)
    return reference.data_bits([(model.probability(x), n) for x, n in counts.items()], code)


def _priced(model: Any) -> tuple[Saved, int]:
    return model.model_dump(mode="json"), defined_bits(model)


def _is_certified(found: Certificate, pool: Pool, chosen: int, counts: Counts) -> bool:
    """The certificate is of the chosen model, its costs, and the cheapest rival that differs."""
    data = [_data_bits(saved, counts) for saved, _ in pool]
    costs = [bits + length for (_, bits), length in zip(pool, data, strict=True)]
    rivals = [k for k, length in enumerate(data) if data[chosen] != length < _IMPOSSIBLE]
    rival = min(rivals, key=costs.__getitem__, default=None)
    margin = None if rival is None or data[chosen] == _IMPOSSIBLE else costs[rival] - costs[chosen]
    return (
        (found.model, found.model_bits) == (as_model(pool[chosen][0]), pool[chosen][1])
        and (found.draws, as_length(found.data_bits)) == (sum(counts.values()), data[chosen])
        and found.runner_up == (None if rival is None else as_model(pool[rival][0]))
        and (None if found.margin is None else as_length(found.margin)) == margin
    )


def lists_every_model(tokens: Collection[str], bits: int) -> bool:
    """The enumeration begins with every code that decodes, up to some bits past the alphabet."""
    spelling = codes.spelling(sorted(tokens))
    expected = []
    for body in (body for size in range(bits + 1) for body in product("01", repeat=size)):
        with suppress(InputError):
            expected.append((cpi.decode_model(spelling + "".join(body)), len(spelling) + len(body)))
    *listed, following = cpi.all_models(tokens).first(len(expected) + 1)
    return listed == expected != [] and following.bits > len(spelling) + bits


def lists_every_die(faces: Sequence[str], largest: int) -> bool:
    """The rational dice come once each, by rising denominator, and cost their codes."""
    shares = (
        [f"{share}/{total}" for share in parts]
        for total in range(1, largest + 1)
        for parts in product(range(total + 1), repeat=len(faces))
        if sum(parts) == total and gcd(*parts) == 1
    )
    dice = [cpi.Table(entries=tuple(zip(faces, chances, strict=True))) for chances in shares]
    return cpi.rational_dice(faces).first(len(dice)) == [(die, defined_bits(die)) for die in dice]


def sample_is_counted(draws: Sequence[str]) -> bool:
    """A sample counts each sentence: the commonest first, then the shortest, then by token."""
    counts, sample = Counter(map(as_sentence, draws)), Sample(draws)
    ranked = sorted((-n, len(x), x) for x, n in counts.items())
    return (
        list(sample.items()) == [(x, -n) for n, _, x in ranked]
        and sample.size == len(draws)
        and list(sample.alphabet) == sorted({token for x in counts for token in x})
    )


def judge_agrees(pool: Pool, counts: Counts) -> bool:
    """`choose` takes the first model of least two-part cost, or none if all are impossible."""
    candidates = [Candidate(as_model(saved), bits) for saved, bits in pool]
    costs = [bits + _data_bits(saved, counts) for saved, bits in pool]
    best = candidates[reference.cheapest(costs)] if min(costs) < _IMPOSSIBLE else None
    return cpi.choose(candidates, Sample(counts)) == best


def learners_agree(listed: Sequence[Saved], counts: Counts, reach: int) -> bool:
    """On a class coded by position, both learners guess and certify as the reference says."""
    pool = [(saved, len(codes.gamma(place))) for place, saved in enumerate(listed, 1)]
    chances = [reference.read_model(saved).probability for saved in listed]
    seen = {as_sentence(x): n for x, n in counts.items()}
    priced = [(p, bits) for p, (_, bits) in zip(chances, pool, strict=True)]
    places = {
        MDLLearner: reference.mdl_guess(priced, seen, reach),
        ThresholdLearner: reference.threshold_guess(chances, seen, reach),
    }
    in_view, sample = pool[: reach + isqrt(sum(counts.values()))], Sample(counts)
    for kind, place in places.items():
        learner = kind(ModelClass(map(as_model, listed)), reach=reach)
        found = learner.certify(sample)
        if not (
            (learner.guess(sample), found.enumerated) == (found.model, len(in_view))
            and _is_certified(found, in_view, place, counts)
        ):
            return False
    return True


def pool_grows(place: int, draws: int, options: Mapping[str, Any]) -> bool:
    """Both learners find the only model that fits just when its place comes into view."""
    models = [*[coin(Fraction(0))] * place, coin(Fraction(1))]
    listed = ModelClass(models)
    guess = reference.threshold_guess([m.probability for m in models], {(HEADS,): draws}, **options)
    return all(
        kind(listed, **options).guess(flips(draws, draws)) == models[guess]
        for kind in (MDLLearner, ThresholdLearner)
    )


def bound_agrees(listed: Sequence[Saved], sentences: Collection[SentenceLike], draws: int) -> bool:
    """The bound on models is the reference's, on the sentences that it lists."""
    truth, *rivals = models = list(map(as_model, listed))
    own, *others = (
        (bits, list(map(reference.read_model(saved).probability, sentences)))
        for saved, bits in map(_priced, models)
    )
    wrong = [other for other in others if other[1] != own[1]]
    bound, enough = (
        partial(reference.error_bound, own, wrong),
        cpi.sufficient_draws(truth, rivals, "0.99"),
    )
    is_least = bound(enough) <= Fraction(1, 100) < bound(enough - 1)
    return is_least and cpi.error_bound(truth, rivals, draws) == bound(draws)


def stream_agrees(listed: Sequence[Saved], proposed: Sequence[Saved], draws: Sequence[str]) -> bool:
    """After each draw, MDL guesses the cheapest of the listed and the proposed, by their codes."""
    models = [as_model(saved) for saved in (*listed, *proposed)]
    own = ModelClass(models[: len(listed)], cpi.encode_model)
    learner = MDLLearner(own, [lambda sample: models[len(listed) :] if sample.size else []])
    priced = [(reference.read_model(s).probability, bits) for s, bits in map(_priced, models)]
    prefixes = (draws[: n + 1] for n in range(len(draws)))
    counts = ({as_sentence(x): prefix.count(x) for x in prefix} for prefix in prefixes)
    return list(learner.guesses(draws)) == [models[reference.mdl_guess(priced, c)] for c in counts]


def comparison_agrees(listed: Sequence[Saved], counts: Counts, code: Code) -> bool:
    """`compare` ranks by two-part cost, and names the first draw at which each rank changes."""
    models, draws = list(map(as_model, listed)), sum(counts.values())
    bits = list(map(defined_bits, models))
    data = [_data_bits(saved, counts, code) for saved in listed]
    ranking = [
        (k, bits[k], data[k], sum(not models[k].probability(x) for x in counts))
        for k in sorted(range(len(models)), key=lambda k: bits[k] + data[k])
    ]
    steady = Code.IDEAL if code is Code.SEQUENCE else code
    whole = [_data_bits(saved, counts, steady) for saved in listed]

    def leads(one: int, other: int, n: int) -> bool:
        """At n draws with the sample's frequencies. Both sides are multiplied by its size."""
        return (draws * bits[one] + n * whole[one], one) < (
            draws * bits[other] + n * whole[other],
            other,
        )

    overtakers = {
        (one, other)
        for one, other in permutations(range(len(models)), 2)
        if whole[one] < whole[other] < _IMPOSSIBLE and not leads(one, other, 1)
    }
    given: list[Model | Candidate] = [models[0], *map(Candidate, models[1:], bits[1:])]
    found = cpi.compare(given, Sample(counts), code)
    return (
        [(s.position, s.model_bits, as_length(s.data_bits), s.impossible) for s in found.ranking]
        == ranking
        and sorted(change[1:] for change in found.changes) == sorted(overtakers)
        and list(found.changes) == sorted(found.changes)
        and all(leads(a, b, n) and not leads(a, b, n - 1) for n, a, b in found.changes)
    )


@claim(
    id="search-keeps-the-shortest",
    statement="The search returns the cheapest model that it scored, and its enumeration "
    "leaves out no model. The judge and both learners choose as they are defined to.",
    place="Gold revisited, third paragraph",
    hypotheses=("A model that meets a stated limit of size is not scored.",),
    code=(
        "cpi.search.identify",
        "cpi.all_models",
        "cpi.choose",
        "cpi.MDLLearner",
        "cpi.ThresholdLearner",
        "cpi.compare",
    ),
)
def search_keeps_the_shortest(proposed: Sequence[Saved], counts: Counts) -> bool:
    """`identify` returns a model that is no dearer than any proposed, or enumerated in full.

    Of two proposals that tie, it keeps the earlier. The fit that it reports is that model's.
    """
    from cpi.search import identify

    def proposer(search: object) -> Iterator[Model]:
        return map(as_model, proposed)

    sample = Sample(counts)
    found = identify(sample, steps=_STEPS, families=["ngram"], proposers=[proposer], thorough=True)
    listed = takewhile(
        lambda c: c.bits <= (found.exhaustive_bits or 0), cpi.all_models(sample.alphabet)
    )
    heard = [*map(as_model, proposed), *(c.model for c in listed if isinstance(c.model, cpi.NGram))]
    costs = [bits + _data_bits(saved, counts) for saved, bits in map(_priced, heard)]
    saved, bits = _priced(found.model)
    data = _data_bits(saved, counts)
    return (
        (found.model_bits, as_length(found.data_bits)) == (bits, data)
        and bits + data <= min(costs)
        and (found.fit is cpi.Fit.REJECTED) == cpi.fit_is_rejected(found.model, sample)
        and (found.model not in heard or found.model == heard[reference.cheapest(costs)])
    )
