"""The test of fit, and the certificates and comparisons that report it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import isqrt

import cpi
from cpi import Candidate, Distribution, Fit, Model, Sample, Sentence
from cpi.certificate import certify
from cpi.fit.memorising import sign_of_memorising
from cpi.fit.verdict import FitTest
from cpi.judge import score
from mdl.rational import to_flint
from spec.claims.chances import chances_of_ever, coin, flips
from spec.claims.claim import claim
from spec.reference import fit as reference


def is_never_rejected(truth: Distribution, looks: Sequence[int], seed: int) -> bool:
    """In one seeded run, the true model passes the test of fit at every look."""
    draws = list(truth.draws(max(looks), seed))
    return not any(cpi.fit_is_rejected(truth, Sample(draws[:n])) for n in looks)


def is_told_from_a_fair_coin(draws: int) -> bool:
    """A fair coin passes on heads within √n of half of n draws, and fails on 3 heads in 5."""
    fair = coin(Fraction(1, 2))
    near, far = (flips(heads, draws) for heads in (draws // 2 + isqrt(draws), 3 * draws // 5))
    return cpi.fit_is_rejected(fair, far) and not cpi.fit_is_rejected(fair, near)


def as_subject(model: Distribution, sample: Sample) -> reference.Subject:
    """A model for the reference test. Its lengths are summed over all strings, so keep it small."""
    p = cache(model.probability)
    if not isinstance(model, Model) or not (tokens := sorted(model.vocabulary())):
        return reference.Subject(p)
    strings = (list(product(tokens, repeat=size)) for size in range(max(map(len, sample)) + 1))
    return reference.Subject(p, tokens, [Fraction(sum(model.probabilities(s))) for s in strings])


def _draws(sample: Sample) -> list[Sentence]:
    return [sentence for sentence, count in sample.items() for _ in range(count)]


def is_the_defined_test(model: Distribution, sample: Sample) -> bool:
    """Every weighted lead is the reference's, and the verdict turns at the same number of bits."""
    subject, draws = as_subject(model, sample), _draws(sample)
    test = FitTest(model, sample, model.probabilities(list(sample)))
    best = Fraction(0)
    for shipped, defined in (
        (test.by_sentences, reference.by_sentences),
        (test.by_lengths, reference.by_lengths),
        (test.by_contexts, reference.by_contexts),
        (test.by_neighbours, reference.by_neighbours),
    ):
        leads = list(defined(subject, draws))
        if sorted(shipped(to_flint)) != sorted(map(to_flint, leads)):
            return False
        best = max(best, *leads)
    turn = int(best).bit_length()
    levels = {max(turn - 1, 0), turn}
    return all(cpi.fit_is_rejected(model, sample, bits) == (best >= 2**bits) for bits in levels)


def _verdicts(model: Distribution, sample: Sample) -> tuple[bool, bool, Fraction | None]:
    """Whether the reference rejects; if not, whether it has little power, and the share tested."""
    subject, draws = as_subject(model, sample), _draws(sample)
    if reference.is_rejected(subject, draws):
        return True, False, None
    return False, reference.has_little_power(subject, draws), reference.tested_share(subject, draws)


def is_certified_as_defined(pool: Sequence[Candidate], sample: Sample, memorised: bool) -> bool:
    """A certificate has the reference's verdicts on a pool's first model, its costs and rival.

    `compare` gives every model those verdicts too.
    """
    chosen, *_ = scored = [score(candidate, sample) for candidate in pool]
    others = [rival for rival in scored if rival.data_bits != chosen.data_bits]
    defined = [_verdicts(model, sample) for model, _ in pool]
    for found in cpi.compare(pool, sample).ranking:
        if (found.rejected, found.little_power, found.tested) != defined[found.position]:
            return False
    rejected, little_power, tested = defined[0]
    verdicts = (
        (rejected, Fit.REJECTED, "The best model found fails"),
        (memorised, Fit.MEMORISED, "Too little data"),
        (little_power, Fit.INCONCLUSIVE, "The test of fit has little power"),
        (True, Fit.CONSISTENT, "The best model found passes"),
    )
    _, fit, opening = next(verdict for verdict in verdicts if verdict[0])
    certificate = dict(certify(chosen, scored, sample, enumerated=3, exhaustive_bits=7))
    has_margin = others and chosen.data_bits.is_finite
    return certificate.pop("reason").startswith(opening) and certificate == {
        **chosen._asdict(),
        "fit": fit,
        "little_power": little_power,
        "tested": tested,
        "draws": sample.size,
        "runner_up": others[0].model if others else None,
        "margin": others[0].total_bits - chosen.total_bits if has_margin else None,
        "enumerated": 3,
        "exhaustive_bits": 7,
        "fit_bits": 10,
        "independence": sample.independence,
    }


def is_seen_to_memorise(model: Model, sample: Sample, memorised: bool) -> bool:
    """A sign of memorising is found in just the samples that were made to show one."""
    return (sign_of_memorising(model, 0, sample) is not None) == memorised


_HYPOTHESES = (
    "The draws are independent, and all come from one distribution.",
    "The model is fixed before the draws.",
)


@claim(
    id="fit-test-is-anytime-valid",
    statement="However often the test of fit is repeated on a growing sample, it rejects the "
    "true model with chance at most 2^−bits.",
    hypotheses=_HYPOTHESES,
    code=("cpi.fit_is_rejected", "cpi.compare", "cpi.certificate.certify"),
)
def is_rarely_rejected(bias: Fraction, bits: int, horizon: int) -> bool:
    """Tested after every flip up to the horizon, a true coin is rejected with chance ≤ 2^−bits."""
    truth = coin(bias)

    def rejected(heads: int, draws: int) -> bool:
        return cpi.fit_is_rejected(truth, flips(heads, draws), bits)

    return chances_of_ever(rejected, bias, horizon)[1] <= Fraction(1, 2**bits)


@claim(
    id="fit-test-has-power",
    statement="A wrong model is rejected in the end. One with wrong lengths, repeats of a "
    "token or local dependencies can be rejected before any sentence repeats.",
    hypotheses=(*_HYPOTHESES, "The source has mass 1 and finite entropy."),
    limit=True,
    argument="Take n draws with K distinct sentences, and drop the first draw of each. If what is "
    "left has divergence D from the model, the weakest urn leads by at least (n − K)·D − 2K·log2(n "
    "+ 1) bits. Finite entropy makes K·log n grow more slowly than n, and by the strong law D "
    "stays above a positive constant for a wrong model. So the lead passes every bar. This is not "
    "formalised, and the runs show only that the models tried are rejected at the sizes tried.",
    caveat="No test that sees only the probabilities of sentences can catch every wrong model "
    "before sentences repeat.",
    code=("cpi.fit_is_rejected",),
)
def is_rejected_after(model: Distribution, truth: Distribution, draws: int, seed: int) -> bool:
    """In one seeded run, so many draws from the truth refute the model."""
    return cpi.fit_is_rejected(model, Sample(truth.draws(draws, seed)))
