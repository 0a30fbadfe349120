"""Claims about how badly a mixture can predict, and how soon any learner can decide."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import comb

import cpi
import mdl
from spec import reference
from spec.claims.claim import Condition, Origin, claim
from spec.reference.bound import Priced


def _candidates(models: Sequence[Priced]) -> list[cpi.Candidate]:
    tables = ({str(face): p for face, p in enumerate(die) if p} for _, die in models)
    return [cpi.Candidate(cpi.Table(entries=t), m[0]) for t, m in zip(tables, models, strict=True)]


def overgeneralisation_agrees(models: Sequence[Priced], draws: int) -> bool:
    """The expected overgeneralisation and its bound are the reference's."""
    truth, *rivals = _candidates(models)
    expected = reference.expected_overgeneralisation(models[0], models[1:], draws)
    return cpi.expected_overgeneralisation(truth, rivals, draws) == expected and (
        cpi.overgeneralisation_bound(truth) == reference.overgeneralisation_bound(truth.bits)
    )


def necessary_draws_agree(models: Sequence[Priced], confidence: Fraction) -> bool:
    """The necessary draws are the reference's, from lists of probabilities and from models."""
    expected = reference.necessary_draws(models[0], models[1:], confidence)
    forms = models, _candidates(models)
    return all(cpi.necessary_draws(form[0], form[1:], confidence) == expected for form in forms)


def is_cautious(q: Fraction, cost: int, heard: int, retreats: Collection[str]) -> bool:
    """The old grammar gives the strings on which the learner retreats at most 2^−cost in all."""
    chance = sum(q ** forms.count("a") * (1 - q) ** forms.count("b") for forms in retreats)
    return chance <= Fraction(1, 2**cost)


@claim(
    id="overgeneralisation-is-bounded",
    statement="A learner that mixes models by their code lengths says, on average and in all "
    "its life, at most (the truth's bits) · ln 2 impossible sentences.",
    origin=Origin.RECONSTRUCTED,
    place="Gold revisited, first paragraph, which cites Chater & Vitányi (2007)",
    hypotheses=(
        "Draws are independent, and the truth is among the models.",
        "The models can be listed, have rational probabilities and obey Kraft's inequality.",
    ),
    code=("cpi.overgeneralisation_bound", "cpi.expected_overgeneralisation"),
)
def overgeneralises_within_the_bound(models: Sequence[Priced], draws: int) -> bool:
    """With the first model as the truth, the mixture says no more than the bound allows."""
    truth, *rivals = _candidates(models)
    expected = cpi.expected_overgeneralisation(truth, rivals, draws)
    return expected <= cpi.overgeneralisation_bound(truth)


@claim(
    id="sample-size-lower-bound",
    statement="A formula that can be computed gives a number of draws below which no learner, "
    "even one that tosses coins, tells two models apart with a given confidence.",
    place="Gold revisited, sixth paragraph: the third open question",
    hypotheses=("Draws are independent.", "The learner must be right whichever model draws."),
    code=("cpi.necessary_draws",),
)
def confused_before_the_necessary_draws(p: Fraction, q: Fraction, confidence: Fraction) -> bool:
    """One flip short, the best learner's chances of error on two coins sum to over 2 · the risk."""
    n = cpi.necessary_draws((1, [p, 1 - p]), [(1, [q, 1 - q])], confidence) - 1
    errors = (comb(n, k) * min(r**k * (1 - r) ** (n - k) for r in (p, q)) for k in range(n + 1))
    return n < 0 or sum(errors) > 2 * (1 - confidence)


@claim(
    id="ideal-learner-is-an-upper-bound",
    statement="No learner acquires a restriction sooner than the framework's ideal learner.",
    origin=Origin.PAPER,
    place="A practical framework for quantifying learnability, fourth paragraph",
    hypotheses=(
        "Forms are independent, 0 < q < 1, and the grammars differ in nothing else.",
        "To acquire it is to retreat from the old grammar for sure, if the new one is true.",
    ),
    condition=Condition(
        statement="If the old grammar is true, the learner has wrongly retreated by then with "
        "chance at most 2^−cost.",
        predicate=is_cautious,
    ),
    survives="MDL is that cautious, and no learner as cautious is sure to be faster. One that "
    "favours the restriction from the start is faster, and more often wrong.",
    caveat="The paper bounds learning from the statistics of language. A bias towards the "
    "restriction can be read as help of another kind.",
    code=("mdl.occurrences_needed", "mdl.occurrences_to_retreat"),
)
def retreats_no_sooner(q: Fraction, cost: int, heard: int, retreats: Collection[str]) -> bool:
    """If a learner retreats on so many allowed forms in a row, the formula asks for no more."""
    return "b" * heard not in retreats or heard >= mdl.occurrences_needed(cost, mdl.saving(q))
