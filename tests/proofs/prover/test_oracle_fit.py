"""The shipped test of fit against its Lean definition.

`cpi.fit_is_rejected` is compared with `Fit.isRejected`, and each lead with that in
`Fit.rivalGroups`, on up to about 15 draws.
"""

from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpi import Program, Sample, fit_is_rejected
from cpi.calculus.lengths import length_chances
from cpi.fit import contexts, lengths, neighbours, sentences
from cpi.fit.alphabet import Alphabet
from cpi.fit.neighbours import Swap
from cpi.fit.verdict import FitTest
from mdl.rational import to_flint
from proofs.cases import fit as cases
from proofs.cases.fit import RARE, Own, listed


def spelled(sentence):
    return [list(token.encode()) for token in sentence]


def arguments(model, sample):
    """The model for Lean: its probabilities of the sample and of all neighbours, and its tokens."""
    alphabet = Alphabet.of(model, sample)
    swaps = Swap.by_place(alphabet.tokens), Swap.by_spelling(alphabet.tokens)
    asked = {*sample, *(swap.edited(x, 1)[0] for swap in swaps for x in sample if x)}
    masses = islice(length_chances(model, to_flint), max(map(len, sample)) + 2)
    return (
        [(spelled(x), model.probability(x)) for x in sorted(asked)],
        spelled(alphabet.known),
        [Fraction(int(mass.p), int(mass.q)) for mass in masses],
    )


def draws_of(sample):
    """Not grouped by sentence, as the shipped test has them."""
    return [spelled(x) for turn in range(max(sample.values())) for x in sample if sample[x] > turn]


def assert_same_verdicts(ask, model, sample):
    """The verdicts agree on both sides of the level at which the shipped one turns."""
    low, high = 0, 4096
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fit_is_rejected(model, sample, middle) else (low, middle)
    for bits in low, high:
        defined = ask("fitIsRejected", *arguments(model, sample), bits, draws_of(sample))
        assert fit_is_rejected(model, sample, bits) == defined


def assert_same_leads(ask, model, sample):
    """Every rival that looks inside sentences has the same weighted lead, winner or not."""
    p, known, _ = arguments(model, sample)
    test = FitTest(model, sample, model.probabilities(list(sample)))
    shipped = {*test.by_contexts(to_flint), *test.by_neighbours(to_flint)}
    defined = {to_flint(Fraction(*lead)) for lead in ask("fitLeads", p, known, draws_of(sample))}
    assert shipped == defined - {0}


@pytest.mark.parametrize(("model", "sample"), [*cases.small_samples(), *cases.near_ties()])
def test_every_family(ask, model, sample):
    assert_same_verdicts(ask, model, sample)
    assert_same_leads(ask, model, sample)


@settings(max_examples=6)
@given(
    st.dictionaries(
        st.lists(st.sampled_from(["a", "b", "c", "10", "é"]), max_size=14).map(tuple),
        st.integers(1, 2),
        min_size=1,
        max_size=3,
    )
)
def test_any_small_sample(ask, counts):
    assert_same_leads(ask, Own(cases.uneven), Sample(counts))


LEADERS = {
    "coarsening": (
        listed(a=Fraction(15, 16), **{c * 3: Fraction(1, 1024) for c in "bcdefghi"}),
        Sample(["a", *(c * 3 for c in "bcdefghi")]),
        (sentences, "_COARSE_SHARE"),
    ),
    "lengths": (
        Program(text=f"n ~ geometric(7/8) from 0; {cases.any_of('abcd')}^n"),
        Sample(["a b", "c d", "b b", "d a", "a c"]),
        (lengths, "_SHARE"),
    ),
    "contexts": (
        Own(lambda x: RARE**2),
        Sample(["a b", "b a a", "a a"]),
        (contexts, "_SHARE"),
    ),
    "neighbours": (
        Own(lambda x: Fraction(1, 2**41) if x[0] == x[1] else Fraction(1, 2**34)),
        Sample([f"{c * 9} {c * 9}" for c in "bdfhjlnp"]),
        (neighbours, "_SHARE"),
    ),
}


@pytest.mark.parametrize("leader", LEADERS)
def test_each_kind_of_rival_can_decide_and_a_fault_in_its_share_is_caught(ask, monkeypatch, leader):
    model, sample, (module, share) = LEADERS[leader]
    assert_same_verdicts(ask, model, sample)
    monkeypatch.setattr(module, share, getattr(module, share) * 2)
    with pytest.raises(AssertionError):
        assert_same_verdicts(ask, model, sample)


@pytest.mark.parametrize("nudge", [0, Fraction(1, 10**80)])
def test_at_and_beside_a_tie_on_a_coarsening(ask, nudge):
    # On one kept draw and two in a lump of mass m, the weakest urn leads by (1 + m) / 6m.
    m = Fraction(1, 6 * 2**13 - 1) + nudge
    model = listed(aaaaaaaa=1 - m, b=RARE, c=RARE)
    assert_same_verdicts(ask, model, Sample(["aaaaaaaa", "b", "c"]))


def test_an_impossible_sentence(ask):
    assert_same_verdicts(ask, listed(a=Fraction(1, 2)), Sample(["a", "b"]))
