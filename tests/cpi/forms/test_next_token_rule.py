"""The next-token form: its probabilities, its memory, its draws and its failed steps."""

from collections import Counter
from fractions import Fraction
from itertools import islice, product

import pytest

from cpi import Source
from cpi.forms import NextTokenRule, next_token
from cpi.forms.next_token import FailedStep
from mdl.errors import TooLarge


def counted(weights):
    asked = Counter()

    def counting(prefix):
        asked[prefix] += 1
        return weights(prefix)

    return NextTokenRule(counting), asked


def urn(prefix):
    return {"a": 1 + prefix.count("a"), "b": Fraction(1, 2), "c": 0, None: 1}


def test_a_probability_is_the_product_of_shares():
    sentences = [("a", "b"), (), ("c",), ("a", "b"), ("a", "c", "a")]
    both = Fraction(2, 5) * Fraction(1, 7) * Fraction(2, 7)
    assert NextTokenRule(urn).probabilities(sentences) == [both, Fraction(2, 5), 0, both, 0]
    assert NextTokenRule(urn).forecast(("c",), every=True) == ([], {}, 0)


def test_a_shared_prefix_is_worked_out_once_and_an_impossible_one_never():
    rule, asked = counted(urn)
    for x in product("abc", repeat=4):
        rule.probabilities([x])
    assert asked == {x: 1 for n in range(5) for x in product("ab", repeat=n)}


def test_memory_is_bounded_and_forgetting_costs_little(monkeypatch):
    sentences = [x[::-1] for x in product("ab", repeat=9)]
    expected = NextTokenRule(urn).probabilities(sentences)
    monkeypatch.setattr(next_token, "MOST_REMEMBERED", 1300)
    rule, asked = counted(urn)
    assert rule.probabilities(sentences) == expected
    assert len(rule._steps) <= 101
    assert len(asked) == 1023 < asked.total() < 1200


def test_a_long_sentence_needs_no_recursion():
    rule = NextTokenRule(lambda prefix: {"a": 1, None: 1})
    assert rule.probabilities([("a",) * 5000]) == [Fraction(1, 2**5001)]


def test_draws_follow_the_seed_and_not_the_order_of_the_weights():
    def draws(rule):
        source = Source(1)
        return [rule.draw(source) for _ in range(3000)]

    weights = {"a": 1, "b": 2, None: 3}
    forward = draws(NextTokenRule(lambda _: weights))
    assert forward == draws(NextTokenRule(lambda _: dict(reversed(weights.items()))))
    assert abs(forward.count(("b",)) - 500) < 80


def test_a_draw_that_does_not_end_is_an_error():
    rule = NextTokenRule(lambda prefix: {"a" if len(prefix) < 5 else None: 1})
    assert rule.draw(Source(0), longest=5) == ("a",) * 5
    with pytest.raises(TooLarge, match="a draw had not ended after 4 tokens"):
        rule.draw(Source(0), longest=4)


def test_heavy_steps_end_a_search_or_a_draw_whatever_is_remembered():
    work = [0]

    def heavy(prefix):
        work[0] += 10**7
        return {"a" if len(prefix) < 5 else None: 1}

    rule = NextTokenRule(heavy, work=lambda: work[0])
    assert (rule.probabilities([("a", "a", "b")]), rule.mass) == ([0], None)
    assert rule.work(("a", "b", "a")) == 2 * 10**7
    for question in 2 * [lambda: rule.draw(Source(0)), lambda: rule.probabilities([("a",) * 5])]:
        with pytest.raises(TooLarge, match="3 tokens of one sentence take over 30,000,000 units"):
            question()


def test_copying_a_long_prefix_counts_as_work(monkeypatch):
    monkeypatch.setattr(next_token, "MAX_SENTENCE_WORK", 1000)
    with pytest.raises(TooLarge, match="186 tokens of one sentence"):
        NextTokenRule(lambda _: {"a": 1, None: 1}).probabilities([("a",) * 300])


def test_a_probability_of_too_many_bits_is_refused():
    rule = NextTokenRule(lambda _: {"a": 2**99_999, None: 1})
    assert rule.probabilities([("a",) * 19])[0] > 0
    with pytest.raises(TooLarge, match="needs over 2,000,000 bits"):
        rule.probabilities([("a",) * 20])


def dividing(_):
    raise FailedStep("it divides by 0", line=3)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (dividing, "line 3: the step after 'a' fails: it divides by 0; "),
        (lambda _: {None: 0}, "the step after 'a' fails: no weight is above 0; "),
    ],
    ids=["raised", "zero"],
)
def test_a_failed_step_gives_weight_to_nothing_and_is_named(second, message):
    rule = NextTokenRule(lambda prefix: second(prefix) if prefix else {"a": 99, "b": 0, None: 1})
    assert (rule.probabilities([(), ("b",)]), rule.failure) == ([Fraction(1, 100), 0], None)
    assert rule.probabilities([("a",), ("a", "a")]) == [0, 0]
    assert str(rule.failure).startswith(message)
    assert (rule.mass, rule.tokens) == (Fraction(1, 100), None)
    with pytest.raises(FailedStep, match=message):
        rule.draw(Source(0))


def test_the_mass_is_known_only_where_a_short_search_ends():
    def until(length, tokens):
        return counted(lambda x: dict.fromkeys(tokens if len(x) < length else [None], 1))

    assert until(100, "a")[0].mass == until(9, "ab")[0].mass == 1
    assert until(9, "ab")[0].tokens == {"a", "b"}
    assert until(101, "a")[0].mass is until(11, "ab")[0].mass is None
    endless, asked = until(10**9, "abc")
    assert (endless.mass, len(asked)) == (None, 102)


def test_the_search_for_a_mass_passes_over_a_limit_but_no_fault():
    def refusing(_):
        raise TooLarge("it is too dear")

    assert NextTokenRule(refusing).mass is None
    with pytest.raises(ZeroDivisionError):
        _ = NextTokenRule(lambda x: {"a": 1 // (50 - len(x)) + 1}).mass


def test_sums_by_length_weigh_each_token_at_its_place():
    spent = []
    sums = NextTokenRule(urn).by_length(lambda at, t: {"a": at + 2, "b": at}[t], spent.append)
    first = 2 * Fraction(2, 5)
    second = first * (3 * Fraction(4, 7) * Fraction(2, 9) + Fraction(1, 7) * Fraction(2, 7))
    assert list(map(str, islice(sums, 3))) == ["2/5", str(first * Fraction(2, 7)), str(second)]
    assert sum(spent) == 300 + 2 * 305
