"""The paper's second open question: input with errors."""

from collections.abc import Sequence
from typing import cast

import cpi
from cpi import Candidate, Noisy, Sample, encode_model
from spec.claims.claim import Condition, Origin, claim
from spec.claims.identification import are_the_truth


def sound_the_same(first: Noisy, second: Noisy, sentences: Sequence[str]) -> bool:
    """Two pairs of model and noise agree on some sentences, which have all their mass."""
    chances = first.probabilities(sentences)
    return chances == second.probabilities(sentences) and sum(chances) == 1


def is_the_cheapest_account(truth: Noisy, pool: Sequence[Noisy], *_: object) -> bool:
    """Each pair that costs no more has the same clean model, or another distribution."""
    bits = len(encode_model(truth))
    return all(
        are_the_truth([pair.model], truth.model) or not are_the_truth([pair], truth)
        for pair in pool
        if len(encode_model(pair)) <= bits
    )


@claim(
    id="clean-model-survives-noise",
    statement="The clean model is identified from input with errors.",
    origin=Origin.RECONSTRUCTED,
    place="Gold revisited, sixth paragraph: the second open question",
    hypotheses=(
        "Draws are independent. Errors are single edits and stray strings, at rational rates.",
        "A program lists pairs of a rational model and noise, and the true pair is among them.",
    ),
    condition=Condition(
        statement="No pair of another model and noise gives the same distribution at no "
        "greater cost. That is so if every pair has one known noise, under which a draw is "
        "likelier to be left alone than to be edited.",
        predicate=is_the_cheapest_account,
    ),
    argument="Two pairs with one distribution code every sample in the same number of bits, "
    "so the cheaper pair stays ahead for ever. Under the condition, the claim is a case of "
    "identifies-listed-class: MDL settles on the cheapest pair that has the distribution. "
    "Under one noise, two models sound the same only if the edited draws cancel the difference "
    "between those left alone. An edit never widens a difference, so fewer edits cannot.",
    survives="The distribution of what is heard is always identified.",
    code=("cpi.Noisy", "cpi.choose"),
    limit=True,
)
def finds_the_clean_model(truth: Noisy, pool: Sequence[Noisy], draws: int, seed: int) -> bool:
    """From one seeded run, MDL picks a pair of the pool that has the true clean model."""
    candidates = (Candidate(pair, len(encode_model(pair))) for pair in pool)
    guess = cpi.choose(candidates, Sample(truth.draws(draws, seed)))
    return guess is not None and are_the_truth([cast(Noisy, guess.model).model], truth.model)
