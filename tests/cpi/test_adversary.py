from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import prod

import pytest

from cpi import Geometric, MDLLearner, ModelClass, Source, adversary, diagonal_adversary
from cpi.adversary import Diagonal, Stage, UnboundedDiagonal
from mdl.errors import TooLarge


def all_zeros(sample):
    return Diagonal(())


def all_ones(sample):
    return Diagonal((1,) * 20)


def alternating(sample):
    return Diagonal((0, 1) * 10)


def by_the_parity_of_the_sum(sample):
    return Diagonal((sum(int(x) // 2 for (x,) in sample) % 2,) * 20)


def undecided_after_a_repeat(sample):
    if len(set(sample)) < len(sample):
        return Geometric(stop=1)
    return Diagonal((int(any(int(x) % 2 for (x,) in sample)),) * 20)


def zeros_if_sorted(draws):
    return all_zeros(draws) if draws == sorted(draws, key=lambda x: int(x[0])) else all_ones(draws)


ZEROS = MDLLearner(ModelClass([Diagonal(())]))


def test_a_diagonal_hides_one_bit_in_each_pair():
    model = Diagonal((1, 0, 1))
    chances = [0, F(1, 2), F(1, 4), 0, 0, F(1, 8), F(1, 16), 0]
    assert [model.probability((str(n),)) for n in range(8)] == chances
    assert (model.probability(("x",)), model.mass()) == (0, 1)


def test_every_order_is_tried_even_if_a_subclass_of_learner_reads_it():
    class ReadsTheOrder(MDLLearner):
        def __call__(self, draws):
            return zeros_if_sorted(draws)

    # Sorted draws alone would always show a guess of 0, and so give the bits 1, 1, 1.
    for learner in zeros_if_sorted, ReadsTheOrder(ModelClass([Diagonal(())])):
        assert diagonal_adversary(learner, 3).bits[5:] == (1, 1, 0)


def test_one_order_of_a_learner_object_gives_what_all_orders_do():
    learner = MDLLearner(
        ModelClass([Geometric(stop="1/2"), Diagonal(()), Diagonal((0,) * 5 + (1,))])
    )
    target = diagonal_adversary(learner)
    assert target == diagonal_adversary(lambda draws: learner(draws))
    assert any(stage.error < F(7, 8) for stage in target.stages)


def test_one_order_is_tried_for_a_learners_guess_and_for_a_function_that_ignores_it(monkeypatch):
    expected = diagonal_adversary(by_the_parity_of_the_sum)
    monkeypatch.setattr(adversary, "MAX_SAMPLES", 84)  # Of three draws, in 343 orders.
    assert diagonal_adversary(by_the_parity_of_the_sum, ignores_order=True) == expected
    assert diagonal_adversary(ZEROS.guess) == diagonal_adversary(ZEROS)
    with pytest.raises(TooLarge, match="pass ignores_order=True"):
        diagonal_adversary(by_the_parity_of_the_sum)
    with pytest.raises(TooLarge, match=r"fewer draws$"):
        diagonal_adversary(ZEROS, 4)


def test_a_learner_may_change_its_list():
    def empties(draws):
        guess = zeros_if_sorted(draws)
        draws.clear()
        return guess

    assert diagonal_adversary(empties) == diagonal_adversary(zeros_if_sorted)


def test_a_diagonal_draws_a_position_and_adds_its_bit():
    positions = [int(x) for (x,) in Geometric(stop="1/2").draws(40, seed=1)]
    source = Source(1)
    drawn = [int(Diagonal((1, 0, 1)).draw(source)[0]) for _ in positions]
    assert drawn == [2 * k + (k in (0, 2)) for k in positions]


@pytest.mark.parametrize(
    "learner",
    [
        all_zeros,
        all_ones,
        alternating,
        by_the_parity_of_the_sum,
        undecided_after_a_repeat,
        zeros_if_sorted,
    ],
)
def test_each_stages_error_is_what_brute_force_finds(learner):
    target = diagonal_adversary(learner, 3)
    assert [(stage.draws, stage.position) for stage in target.stages] == [(1, 5), (2, 6), (3, 7)]
    for stage in target.stages:
        outcomes = [2 * k + bit for k, bit in enumerate(target.bits)]
        tell, chances = outcomes[stage.position], Counter()
        for draws in product(outcomes[: stage.position], repeat=stage.draws):
            right = learner([(str(x),) for x in draws]).probability((str(tell),)) > 0
            chances[right] += prod(F(1, 2 ** (x // 2 + 1)) for x in draws)
        assert chances[False] >= stage.error >= max(chances[True], F(15, 32))


def test_the_defaults_and_a_learner_object():
    target = diagonal_adversary(MDLLearner(ModelClass([Diagonal(())])))
    assert target.bits == (0, 0, 0, 0, 0, 1, 1, 1)
    assert target.stages[:2] == (Stage(1, 5, F(31, 32)), Stage(2, 6, F(63, 64) ** 2))
    assert diagonal_adversary(all_ones, 0) == Diagonal((0,) * 5)


def test_a_stage_that_is_too_large_is_refused_before_any_work(monkeypatch, refusal):
    with pytest.raises(TooLarge):
        diagonal_adversary(ZEROS, 50)
    monkeypatch.setattr(adversary, "MAX_SAMPLES", 21)
    assert len(diagonal_adversary(ZEROS, 2).stages) == 2
    monkeypatch.setattr(adversary, "MAX_SAMPLES", 20)
    assert refusal(diagonal_adversary, ZEROS, 2).startswith("the diagonal needs over 20 samples")


def test_only_the_exact_probability_counts_as_guessing_zero():
    # This gives 10 the probability 2^-11, where a bit of 0 would give it 2^-6.
    target = UnboundedDiagonal(lambda sample: Geometric(stop="1/2"))
    assert (target.bit(5), target.stage(1).error) == (0, F(31, 32))


def test_the_unbounded_diagonal_asks_only_what_it_needs_and_only_once():
    asked = []
    target = UnboundedDiagonal(lambda sample: asked.append(sample) or Diagonal(()))
    assert (target.mass(), target.probability(("8",)), target.probability(("x",))) == (
        1,
        F(1, 32),
        0,
    )
    assert not asked
    assert target.probabilities([("12",), ("13",), ("11",)]) == [0, F(1, 128), F(1, 64)]
    assert Counter(map(len, asked)) == {1: 5, 2: 36}


def test_the_unbounded_diagonal_draws_a_position_and_adds_its_bit():
    positions = [int(x) for (x,) in Geometric(stop="1/2").draws(100, seed=1)]
    target = UnboundedDiagonal(MDLLearner(ModelClass([Diagonal(())])))
    assert max(positions) >= 5
    assert [int(x) for (x,) in target.draws(100, seed=1)] == [2 * k + (k >= 5) for k in positions]


def test_a_learner_that_fails_loses_no_stage():
    failures = [KeyboardInterrupt()]

    def fails_once(sample):
        if len(sample) == 2 and failures:
            raise failures.pop()
        return all_zeros(sample)

    target = UnboundedDiagonal(fails_once)
    with pytest.raises(KeyboardInterrupt):
        target.bit(7)
    assert target.stage(3) == UnboundedDiagonal(all_zeros).stage(3)


@pytest.mark.parametrize("number", ["30", "2000000", "9" * 5000], ids=len)
def test_a_far_position_is_refused_before_any_work(number):
    with pytest.raises(TooLarge):
        UnboundedDiagonal(ZEROS).probability((number,))


def test_the_limit_of_work_on_the_unbounded_diagonal(monkeypatch, refusal):
    with pytest.raises(ZeroDivisionError):
        UnboundedDiagonal(lambda sample: 1 / 0).bit(10)
    with pytest.raises(TooLarge):
        UnboundedDiagonal(lambda sample: 1 / 0).bit(11)
    with pytest.raises(ZeroDivisionError):
        UnboundedDiagonal(MDLLearner(ZEROS.models, [lambda sample: 1 / 0])).bit(14)
    monkeypatch.setattr(adversary, "MAX_SAMPLES", 36)
    assert UnboundedDiagonal(all_zeros).bit(6) == 1
    monkeypatch.setattr(adversary, "MAX_SAMPLES", 35)
    assert refusal(UnboundedDiagonal(all_zeros).bit, 6) == (
        "the diagonal needs over 35 samples for so far a position; "
        "ask about smaller numbers, or take fewer draws; "
        "if the learner reads only counts, pass ignores_order=True"
    )


def test_refusals(refusal):
    target = UnboundedDiagonal(all_zeros)
    assert refusal(UnboundedDiagonal, None) == "None is no learner; give a function of the draws"
    assert refusal(UnboundedDiagonal(len).bit, 5).startswith("1 is no model")
    assert refusal(target.stage, 0) == "draws is 0; give a whole number, 1 or more"
    assert refusal(target.stage, -1).startswith("draws is -1")
    for model in target, Diagonal((1,)):
        assert refusal(model.bit, -1).startswith("the position is -1")
    assert refusal(diagonal_adversary, all_ones, -1).startswith("stages is -1")
