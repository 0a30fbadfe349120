"""The urns on whole sentences, and the coarsenings that they run on."""

from fractions import Fraction as F

from cpi.fit import sentences
from cpi.urns import cell_factors
from mdl.rational import to_flint


def test_coarsening_j_is_the_first_to_keep_a_probability_of_four_to_the_minus_j():
    bands = [
        [F(1)],
        [F(1, 2), F(1, 4)],
        [F(1, 5), F(1, 16)],
        [F(1, 17)],
        [F(1, 4**15)],
        [F(1, 4**16)],
        [F(1, 4**16 + 1), F(1, 4**30)],
    ]
    every = [p for band in reversed(bands) for p in band]
    found = sentences._bands(sentences.by_rarity(sentences.tally(every, [1] * len(every))), 34)
    assert [{F(top, bottom) for top, bottom, _ in band} for band in found] == list(map(set, bands))


def test_cells_that_are_alike_may_be_given_once():
    p = to_flint(F(1, 5))
    assert cell_factors([(p, 2, 3)], to_flint) == cell_factors([(p, 2, 1)] * 3, to_flint)
