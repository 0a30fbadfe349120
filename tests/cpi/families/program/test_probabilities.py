"""Programs over strings: their probabilities, draws and limits."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import Program, Sample, Source, decode_model, encode_model
from cpi.families.program import running
from cpi.forms.pattern import matching, tree
from cpi.sample import MAX_TOKENS
from mdl import InputError
from spec.strategies import programs

SHORT = [s for n in range(4) for s in product("ab", repeat=n)]
COUNT = "n ~ geometric(1/3) from 1; "
AB = "('a' [1/2] | 'b' [1/2])"


@given(programs(tokens="a b"), st.lists(st.sampled_from("ab"), min_size=4, max_size=4).map(tuple))
def test_matching_equals_running_every_draw(check_against_reference, model, other):
    check_against_reference(model, [*SHORT, other])


@given(programs())
def test_text_and_code_read_back(model):
    assert Program(text=str(model)) == model
    assert decode_model(encode_model(model)) == model


@pytest.mark.parametrize(
    ("text", "sentence", "probability"),
    [
        (COUNT + "'a'^(n*n)", "a" * 9, "4/27"),
        (COUNT + "'a'^(2^n)", "a" * 6, "0"),
        (COUNT + "m ~ geometric(1/2) from 0; 'a'^(n + m)", "aa", "7/36"),
        (COUNT + "for i to n ('a' 'b'^i)", "ababb", "2/9"),
        (COUNT + f"x={AB}^n relabel(reverse(x), 'a' -> 'c')", "abbc", "1/18"),
        (COUNT + "m ~ geometric(1/2) from 2; 'a'^m 'b'^n 'c'^m", "aaabccc", "1/12"),
        (COUNT + "m ~ geometric(1/2) from 1; 'a'^(n*m) 'b'^m", "aaaabb", "1/18"),
        ("n ~ geometric(1/3) from 0; 'a' 'b'^n 'c'^n", "a", "1/3"),
        (COUNT + "('a' 'b'^n)^n", "abbabb", "2/9"),
        (COUNT + "('a' [1/2] | 'a' 'a' [1/2])^n", "aaa", "7/54"),
        (COUNT + "'a'^n m ~ geometric(1/2) from 0; 'a'^m", "aa", "7/36"),
        ("('a' [1/4] | ε [3/4]) x=('a' [1/3] | ε [2/3]) 'b' x", "aba", "1/4"),
        ("('a' [1/4] | ε [3/4]) x=('a' [1/3] | ε [2/3]) 'b'", "ab", "5/12"),
        ("x='a' y='b' (z='c' z) y x", "abccba", "1"),
        ("'a' [1/4] | 'b' [1/4] | 'a' [1/2]", "a", "3/4"),
        ("'a' 'b' [1/4] | 'a' ('b' [1/2] | ε [1/2]) [3/4]", "ab", "5/8"),
        ("x='a' x", "ab", "0"),
        (COUNT + "m ~ geometric(1/2) from 0; 'a'^m 'a'^n", "aa", "7/36"),
        (
            COUNT + "'b'^n m ~ geometric(1/2) from 0; k ~ geometric(1/2) from 0; 'a'^m 'a'^k",
            "ba",
            "1/12",
        ),
        ("x='b' ('a' [1/4] | ε [3/4]) y=('a' [1/3] | ε [2/3]) x", "bab", "5/12"),
        (COUNT + "('a' [1/2] | 'a' 'a' [1/2]) 'a'^n", "aaa", "5/18"),
        (COUNT + "('a'^n [1/2] | 'a' [1/2]) 'b'^n", "ab", "1/3"),
        (COUNT + "x='a' ('b'^n x [1/2] | 'c' [1/2])^2", "ababa", "1/12"),
        (COUNT + "'a'", "a", "1"),
        (COUNT + "'a'^n", "z", "0"),
    ],
)
def test_known_values(text, sentence, probability):
    assert Program(text=text).probability(tuple(sentence)) == Fraction(probability)


def test_draws_follow_the_probabilities():
    text = COUNT + f"x={AB}^n ('c' [1/3] | for i to n ('d'^i) [2/3]) reverse(x)"
    sample = Sample(Program(text=text).draws(1000, seed=0))
    chances = Program(text=text).probabilities(list(sample))
    assert all(chances)
    for count, chance in list(zip(sample.values(), chances, strict=True))[:8]:
        assert (count - sample.size * chance) ** 2 < 16 * sample.size * chance


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("for i to 3 ('a' for j to i ('b'^j 'c'^i))", "abcabccbbccabcccbbcccbbbccc"),
        ("'c' x=('a' 'b') y=(x 'c') (reverse(y) x)^2", "cababccbaabcbaab"),
        ("for i to 2 (x='a'^i 'b'^i for j to 1 (relabel(x, 'a' -> 'c')))", "abcaabbcc"),
        ("for i to 2 (x='a' (x^i [1/2] | x^i [1/2])^2)", "a" * 8),
        ("'a'^((1 + 1)*(1 + 2))", "a" * 6),
        ("'a'^(2 + 3) 'b'^(2*3) 'c'^(2^3) 'd'^0", "a" * 5 + "b" * 6 + "c" * 8),
    ],
)
def test_a_program_without_chance_emits_its_one_sentence(text, sentence):
    model = Program(text=text)
    assert model.draw(Source(0)) == tuple(sentence)
    assert model.probabilities([tuple(sentence), tuple(sentence[:-1])]) == [1, 0]
    assert model.mass() == 1


def test_a_count_is_capped_just_past_the_longest_sentence():
    assert tree.count_value(("^", 2, "n"), {"n": 16}) == 65_536
    for count in ("^", 2, 17), ("^", 9, ("^", 9, 9)), ("*", 1000, 1000), 10**9:
        assert tree.count_value(count, {}) == MAX_TOKENS + 1


def test_a_sentence_may_reach_the_limit_on_length_but_not_pass_it(monkeypatch, refusal):
    model = Program(text="'a'^3")
    for module in matching, running:
        monkeypatch.setattr(module, "MAX_TOKENS", 3)
    assert model.probability(model.draw(Source(0))) == 1
    assert "a sentence has over" in refusal(model.probability, "a a a a")
    assert "a sentence has over" in refusal(Program(text="'a'^4").draw, Source(0))


def test_matching_has_a_limit_on_work_for_each_sentence(monkeypatch, refusal):
    """The repeat costs 1, its body 1 in each of two rounds, and each of three counts 10."""
    model = Program(text=f"{AB}^2")
    monkeypatch.setattr(matching, "MAX_WORK", 33)
    assert model.probabilities(["a b"] * 20) == [Fraction(1, 4)] * 20
    monkeypatch.setattr(matching, "MAX_WORK", 32)
    assert refusal(model.probability, "a b") == (
        "the program can match the sentence in over 32 partial ways; "
        "use a shorter sentence or a less ambiguous program"
    )


def test_a_probability_has_a_limit_on_its_size(monkeypatch, refusal):
    monkeypatch.setattr("cpi.distribution.MAX_PROBABILITY_BITS", 6)
    model = Program(text=COUNT + "'a'^n")
    assert model.probability("a a a") == Fraction(4, 27)
    assert "over 6 bits" in refusal(model.probability, "a a a a")


def test_an_endless_looking_draw_is_refused(monkeypatch):
    monkeypatch.setattr(running, "MAX_TOKENS", 100)
    with pytest.raises(InputError, match="a sentence has over"):
        Program(text="('a'^(9^9^9))^(9^9^9)").draw(Source(0))
