"""Sampling, with scripted bits: each draw is checked exactly, not by its statistics."""

import sys
from fractions import Fraction
from fractions import Fraction as F
from random import Random

import pytest

from cpi import Geometric, Mixture, Source, StoppingProgram, Table
from cpi.families import stopping
from cpi.source import Die


class Script(Source):
    """Answers each request for bits from a list, and records the widths asked for."""

    def __init__(self, *answers):
        self.answers, self.widths = list(answers), []

    def bits(self, width):
        self.widths.append(width)
        return self.answers.pop(0)


def packed(size, *words):
    return int.from_bytes(b"".join(word.to_bytes(size, "little") for word in words), "little")


def test_bits_follow_the_seed(refusal):
    assert Source(7).bits(80) == Random(7).getrandbits(80)
    assert refusal(Source, -1).startswith("the seed is -1")


def test_tickets_past_the_bound_are_drawn_again(refusal):
    source = Script(5, 7, 4)
    assert (source.below(5), source.widths) == (4, [3, 3, 3])
    assert Script(0).below(1) == 0
    assert refusal(Script().below, 0) == "no natural is below 0; give a bound of 1 or more"


def test_each_ticket_has_its_one_outcome():
    assert [Script(k).happens(F(2, 5)) for k in range(5)] == [True] * 2 + [False] * 3
    die = Die([F(1, 6), F(1, 2), F(1, 3)])
    assert [die.roll(Script(k)) for k in range(6)] == [0, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("bound", "size"), [(7, 4), (127, 4), (2**31 - 1, 4), (2**32 - 5, 8), (2**63 - 25, 8)]
)
def test_batched_rolls_mask_each_word_and_replace_the_rejected(bound, size):
    die, spare = Die([F(1, bound), F(2, bound), F(bound - 3, bound)]), 1 << bound.bit_length()
    source = Script(packed(size, 0, bound, 1 + spare, 2, bound), packed(size, 3, bound - 1))
    assert die.roll_many(source, 5, [("a",), ("b",), ("c",)]) == [(x,) for x in "abbcc"]
    assert source.widths == [8 * size * 5, 8 * size * 2]


def test_batched_rolls_of_none_and_past_a_machine_word():
    assert Die([F(1, 2)] * 2).roll_many(Script(), 0, "ab") == []
    source = Script(0, 1)
    assert Die([F(1, 2**64), 1 - F(1, 2**64)]).roll_many(source, 2, "ab") == ["a", "b"]
    assert source.widths == [64, 64]


def test_a_table_draws_by_its_entries():
    table = Table(entries={"b": "2/3", "a": "1/3"})
    assert [table.draw(Script(k)) for k in range(3)] == [("a",), ("b",), ("b",)]
    assert table.draw_many(Script(packed(4, 2, 0)), 2) == [("b",), ("a",)]


def test_a_geometric_draw_counts_failures():
    assert Geometric(stop="1/3").draw(Script(2, 1, 0)) == ("2",)
    assert Geometric(stop="1/64").draw(Script(9, 0)) == ("1",)


def _position(uniform, stop):
    return next(n for n in range(10_000) if (1 - stop) ** (n + 1) < uniform)


def test_a_rare_stop_is_found_by_inverting_a_uniform():
    stop = F(1, 65)
    for numerator in 2**13, 2**14 - 2, 12_000:
        source = Script(numerator)
        assert Geometric(stop=stop).draw(source) == (str(_position(F(numerator, 2**14), stop)),)
        assert source.widths == [14]


def test_inversion_draws_more_bits_until_they_settle_it():
    # The first 28 bits are those of 64/65, the border between 0 and 1.
    high, low = divmod(2**28 * 64 // 65, 2**14)
    for last, number in (0, "1"), (2**28 - 1, "0"):
        source = Script(high, low, last)
        assert (Geometric(stop="1/65").draw(source), source.widths) == ((number,), [14, 14, 28])


def test_a_mixture_picks_a_part_and_draws_from_it():
    model = Mixture(components=[("1/3", Table(entries={"a": 1})), ("2/3", Geometric(stop="1/2"))])
    assert [model.draw(Script(0, 0)), model.draw(Script(2, 1, 0))] == [("a",), ("1",)]


def test_a_program_stops_at_its_first_success():
    source = Script(1, 2, 0)
    assert (StoppingProgram(chance="1/(n + 2)").draw(source), source.widths) == (("2",), [1, 2, 2])


def test_a_program_is_given_longer_if_it_surely_stops(monkeypatch, refusal):
    monkeypatch.setattr(stopping, "MAX_NUMBER", 2)
    monkeypatch.setattr(stopping, "MAX_DRAWN", 4)
    assert StoppingProgram(chance="n - 3").draw(Source(0)) == ("4",)
    for chance, limit in ("n - 4", 4), ("0", 2):
        assert refusal(StoppingProgram(chance=chance).draw, Source(0)) == (
            f"a draw had not stopped by {limit}; raise the chance of stopping"
        )


@pytest.mark.parametrize("bound", [1, 5, 2**31 - 1, 2**31 + 1, 2**63 - 1])
def test_rolls_are_the_same_without_numpy(monkeypatch, bound):
    die = Die([Fraction(bound // 3, bound), 1 - Fraction(bound // 3, bound)])

    def rolls():
        source = Source(7)
        return die.roll_many(source, 300, "ab"), source.bits(64)

    with_numpy = rolls()
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert rolls() == with_numpy
