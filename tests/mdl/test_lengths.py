from fractions import Fraction as F
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from mdl import (
    Bits,
    Code,
    cheapest,
    code_length,
    cross_entropy,
    crossover,
    data_bits,
    divergence,
    entropy,
    ideal_length,
    two_part_cost,
)
from mdl.lengths import as_distribution

log2, INFINITY = Bits.log2, Bits.infinity()
THIRDS, FAIR = [F(1, 3), F(2, 3)], [F(1, 2), F(1, 2)]
chances = st.builds(lambda a, b: F(a, a + b), st.integers(1, 2**70), st.integers(0, 2**70))


def test_lengths_of_one_probability():
    assert [code_length(p) for p in (1, "1/2", "0.3", F(1, 2**31 + 1))] == [0, 1, 2, 32]
    assert [ideal_length(p) for p in (1, "1/4", "1/3", 0)] == [0, 2, log2(3), INFINITY]


def test_means_over_a_distribution():
    assert entropy(THIRDS) == log2(3) - F(2, 3)
    assert entropy(["1/2", "1/4", "1/4", 0]) == F(3, 2)
    assert cross_entropy(FAIR, [F(1, 4), F(1, 8)]) == F(5, 2)
    assert cross_entropy(FAIR, [F(1), F(0)]) == INFINITY
    assert divergence(THIRDS, FAIR) == F(5, 3) - log2(3)
    assert divergence(THIRDS, THIRDS) == 0


def test_the_three_codes():
    data = [(F(1, 3), 10), (F(1, 2), 3), (F(0), 0)]
    assert [data_bits(data, code) for code in Code] == [23, 19, 10 * log2(3) + 3]
    assert data_bits(data) == data_bits(data, "ideal")
    assert two_part_cost(5, data) == data_bits(data) + 5
    assert two_part_cost(5, data, "ceiling") == 28
    assert [data_bits([(F(0), 1)], code) for code in Code] == [INFINITY] * 3


@given(st.lists(st.tuples(chances, st.integers(0, 10**9)), max_size=4))
def test_rounding_once_costs_under_a_bit_and_no_more_than_rounding_each(data):
    ceiling, sequence, ideal = (data_bits(data, code) for code in Code)
    assert ideal <= sequence <= ceiling
    assert sequence < ideal + 1


def test_cheapest_breaks_ties_towards_the_earlier():
    assert cheapest([INFINITY, 4, log2(9), 2 * log2(3)]) == 2
    assert cheapest([1]) == 0


def test_crossover_agrees_with_trying_every_n():
    rates = [Bits(1), Bits(F(3, 2)), log2(3), INFINITY]
    for cheap, accurate, bits in product(rates, rates, (0, 3, 4, 5)):
        behind = [n for n in range(30) if bits + n * accurate > 3 + n * cheap]
        expected = None if 29 in behind else max(behind, default=-1) + 1
        if accurate > cheap:
            expected = None
        assert crossover(3, cheap, bits, accurate) == expected


def test_refusals(refusal):
    assert refusal(code_length, 0) == (
        "probability 0 has no finite code length; give a value above 0"
    )
    assert refusal(as_distribution, ["1/3", "1/3"]) == (
        "the probabilities sum to '2/3', not 1; rescale them to sum to 1"
    )
    assert refusal(as_distribution, [1, 1], "the weights").startswith("the weights sum to '2'")
    assert refusal(cross_entropy, FAIR, [F(1, 2)]) == (
        "the model lists 1 outcomes of mass 1/2; give the source's 2 outcomes a mass of at most 1"
    )
    assert refusal(cross_entropy, FAIR, [F(2, 3)] * 2).startswith("the model lists 2 outcomes")
    assert refusal(data_bits, [(F(1), -1)]).startswith("a count is -1")
    assert refusal(cheapest, []) == "there are no models to compare; give at least one"
