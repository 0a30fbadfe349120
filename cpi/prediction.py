"""How much a learner overgeneralises if it mixes models with weights 2^−bits.

Lean proves the bound as `a_mixtures_overgeneralisation_is_bounded`.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from operator import mul

from flint import fmpq

from cpi.bound import with_rivals
from cpi.calculus.allowance import Allowance
from cpi.calculus.likeliest.sentences import ranked
from cpi.classes import Candidate, as_candidate
from cpi.distribution import Distribution, deficient
from cpi.judge import sample_probabilities
from cpi.sample import Sample
from mdl.errors import InputError
from mdl.rational import as_natural, from_flint, to_flint

MAX_STEPS = 3_000_000
"""The work on one expected overgeneralisation: some seconds."""


def overgeneralisation_bound(truth: Distribution | Candidate) -> Fraction:
    """The truth's bits times 0.6932, which is ln 2 rounded up.

    The mixture is expected to say no more impossible sentences than that in all its life. It holds
    for any rivals that obey Kraft's inequality with the truth, and for infinite languages.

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
    models, lengths = zip(*map(as_candidate, with_rivals(truth, rivals)), strict=True)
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
