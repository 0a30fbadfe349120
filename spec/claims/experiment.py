"""Claims about the judgment experiment. Its test statistics are floats, outside the core."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import comb, isclose, sqrt

from mdl import judgments
from mdl.judgments import Rating, Stimulus
from mdl.judgments.labels import ROLES
from spec import reference
from spec.claims.claim import Origin, claim

CONSTRUCTIONS, PARTICIPANTS = 15, 200


def is_williams_test(first: Decimal, second: Decimal, between: Decimal) -> bool:
    """The test has Williams's t, and its two-sided tail on 12 degrees of freedom in closed form."""
    x, y, r, n = float(first), float(second), float(between), CONSTRUCTIONS
    volume = 1 - x * x - y * y - r * r + 2 * x * y * r
    spread = 2 * volume * (n - 1) / (n - 3) + (x + y) ** 2 / 4 * (1 - r) ** 3
    t = (x - y) * sqrt((n - 1) * (1 + r) / spread)
    # For an even number of degrees of freedom, Student's distribution is a finite sum.
    u = (n - 3) / (n - 3 + t * t)
    inside = sqrt(1 - u) * sum(comb(2 * k, k) * (u / 4) ** k for k in range((n - 3) // 2))
    test = judgments.williams_test(x, y, r, n)
    return isclose(test.t, t) and isclose(test.p, 1 - inside)


@claim(
    id="reported-p-values",
    statement="Over 15 constructions, correlations of .67, .63, .43 and .38 have p-values of "
    ".006, .012, .11 and .16.",
    origin=Origin.PAPER,
    place="Results",
    hypotheses=("The test is the usual two-sided t test of Pearson's r.",),
    code=("mdl.judgments.correlation_p_value",),
)
def rounds_to_the_printed_p(r: Decimal, printed: Decimal) -> bool:
    """The two-sided p-value of r over 15 points, rounded as the paper rounds it, is its p."""
    p = judgments.correlation_p_value(float(r), CONSTRUCTIONS)
    return Decimal(p).quantize(printed) == printed


@claim(
    id="learnability-beats-frequency",
    statement="Learnability is a better predictor of people's ratings than frequency is.",
    origin=Origin.RECONSTRUCTED,
    place="Results, which sets two significant correlations against two that are not",
    hypotheses=("Better means beyond chance, at the .05 level, in one set of sentences.",),
    argument="One significant and one non-significant correlation need not differ significantly. "
    "Testing that takes the correlation between the predictors, which the paper does not print.",
    survives="In both sets learnability correlates significantly with the ratings, and more "
    "strongly than frequency does in this sample. The predictors share a term, so their "
    "correlation may well be high enough.",
    code=("mdl.judgments.williams_test",),
)
def differs_significantly(learnability: Decimal, frequency: Decimal, between: Decimal) -> bool:
    """Williams's test favours learnability at p < .05, given the predictors' own correlation."""
    correlations = float(learnability), float(frequency), float(between)
    test = judgments.williams_test(*correlations, CONSTRUCTIONS)
    return test.t > 0 and test.p < 0.05


@claim(
    id="score-cancels-additive-effects",
    statement="The score (a − b) − (c − d) is free of whatever the context and the form add to "
    "a rating.",
    origin=Origin.PAPER,
    place="Testing learnability predictions",
    hypotheses=(
        "Effects on ratings add up, as the paper assumes.",
        "The form adds as much to sentence a as to sentence c.",
    ),
    code=("mdl.judgments.score_ratings",),
)
def scores_the_restriction_alone(
    restriction: Fraction,
    contexts: tuple[Fraction, Fraction],
    form: Fraction,
    raters: Sequence[int],
) -> bool:
    """Where ratings add up context, form and the restriction, the score is the restriction.

    Sentences a and b share one context, and c and d another; a and c share a form. Each sentence
    has its own number of raters, whose ratings lie evenly round its mean.
    """
    own, related = contexts
    means = own + form + restriction, own, related + form, related
    cells = [[mean + k for k in range(1 - n, n, 2)] for mean, n in zip(means, raters, strict=True)]
    [scored] = judgments.score_ratings(
        Rating(participant=f"{role}{rater}", construction="any", role=role, value=value)
        for role, values in zip(ROLES, cells, strict=True)
        for rater, value in enumerate(values)
    )
    return scored.score == reference.relative_grammaticality(*cells) == restriction


@claim(
    id="latin-square-is-balanced",
    statement="Sixteen quadruplets in two sets make 128 sentences, of which the Latin square "
    "shows each person 32, with 8 in each role.",
    origin=Origin.PAPER,
    place="Procedure",
    code=("mdl.judgments.latin_square", "mdl.judgments.build_lists"),
)
def is_balanced(seed: int) -> bool:
    """Each of 200 people sees 32 quadruplets once, 8 in each role; 50 see each of 128 sentences."""
    trials = judgments.build_lists(judgments.builtin_stimuli(), PARTICIPANTS, seed=seed)
    readers = Counter((t.stimulus.item, t.stimulus.set, t.stimulus.role) for t in trials)
    roles = Counter((t.participant, t.stimulus.role) for t in trials)
    meetings = Counter((t.participant, t.stimulus.item, t.stimulus.set) for t in trials)
    return (
        list(readers.values()) == [50] * 128
        and list(roles.values()) == [8] * 4 * PARTICIPANTS
        and list(meetings.values()) == [1] * 32 * PARTICIPANTS
    )


@claim(
    id="stimuli-are-well-formed",
    statement="The table of stimuli gives each construction, in each set, its own quadruplet "
    "with the four roles in place.",
    origin=Origin.PAPER,
    place="Table 1",
    hypotheses=("The table is the one given with --stimuli.",),
    survives="A fault in a printed table may be only a misprint. It does not show what the "
    "participants saw.",
    code=("mdl.judgments.check_stimuli",),
)
def is_well_formed(stimuli: Sequence[Stimulus]) -> bool:
    """The stimuli checker finds no fault. It cannot judge grammaticality."""
    return not judgments.check_stimuli(stimuli)
