"""Models of mass 0, and small models whose sentences or derivations are vast."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

from cpi import (
    Automaton,
    Grammar,
    Mixture,
    Program,
    cross_entropy,
    diff,
    divergence,
    entropy,
    likeliest_parse,
    likeliest_sentences,
    mean_length,
)
from cpi.calculus.likeliest import sentences as likeliest
from cpi.calculus.likeliest import viterbi
from mdl import Bits
from mdl.errors import TooLarge

AMBIGUOUS = Grammar.from_text("S -> 'a' S [1/4] | 'a' T [1/4] | [1/2]\nT -> 'a' T [1/3] | [2/3]")
ENDLESS = [
    *(Grammar.from_text(f"S -> {body} [1]") for body in ("'a' S", "S", "S S", "'a' S 'b'")),
    Automaton(states=[{"arcs": [("a", 0, "1/2"), ("a", 1, "1/2")]}, {"arcs": [("a", 0, 1)]}]),
]


@pytest.mark.parametrize("model", [AMBIGUOUS, Grammar.from_text("S -> S S [1/4] | 'a' [3/4]")])
@pytest.mark.parametrize(
    "source", [*ENDLESS, Mixture(components=[("1/2", m) for m in ENDLESS[:2]])]
)
def test_every_sum_over_no_sentences_is_0(source, model):
    sums = entropy(source), cross_entropy(source, model), divergence(source, model)
    assert sums == (Bits(), Bits(), Bits())
    assert (mean_length(source), likeliest_sentences(source, 1)) == (0, [])
    assert (diff(source, model).verdict, divergence(model, source)) == (
        "different",
        Bits.infinity(),
    )


def doubling(last, first="", other=" [1]"):
    rules = "".join(f"N{i} -> N{i + 1} N{i + 1}{other}\n" for i in range(60))
    return Grammar.from_text(f"{first}\n{rules}N60 -> {last}")


COIN = "'a' [1/2] | 'b' [1/2]"


def test_a_sentence_of_2_to_the_60_tokens_has_an_exact_entropy():
    model = doubling(COIN)
    assert (entropy(model), mean_length(model)) == (Bits(2**60), 2**60)
    other = Grammar.from_text("S -> 'a' S [1/4] | 'b' S [1/4] | [1/2]")
    assert divergence(model, other) == Bits(2**60 + 1)
    with pytest.raises(TooLarge):
        likeliest_sentences(model, 1)


def test_a_short_sentence_is_ranked_though_a_vast_one_has_no_computable_chance():
    model = doubling(COIN, first="S -> 'c' [2/3] | N0 [1/3]")
    assert likeliest_sentences(model, 1) == [(("c",), F(2, 3))]


def test_a_deep_grammar_pays_for_its_charts(monkeypatch):
    prefixes, continuations = [], likeliest.continuations
    monkeypatch.setattr(likeliest, "MAX_STEPS", 200_000)
    monkeypatch.setattr(
        likeliest, "continuations", lambda *given: prefixes.append(given) or continuations(*given)
    )
    model = doubling("'a' [1]", other=" [1/2] | 'b' [1/2]")
    with pytest.raises(TooLarge):
        likeliest_sentences(model, 50)
    estimate = likeliest.scoring_steps(model)
    assert 0 < sum(estimate(prefix) for _, prefix, _ in prefixes) < 100_000


@pytest.mark.parametrize(
    ("last", "cause"), [("[1]", "takes over"), ("[1/2] | E [1/2]\nE -> [1]", "needs over")]
)
def test_a_vast_parse_of_a_short_sentence_is_refused(last, cause, monkeypatch):
    monkeypatch.setattr(viterbi, "MAX_STEPS", 100_000)
    with pytest.raises(TooLarge, match=cause):
        likeliest_parse(doubling(last, first="S -> N0 'a' [1]"), "a")


@pytest.mark.parametrize(
    ("body", "count", "sentence"),
    [
        ("('a' 'b')^(n*n)", 25, lambda n: "ab" * n * n),
        ("('a' 'b')^(n*n)", 100, lambda n: "ab" * n * n),
        ("'a'^(2^n)", 14, lambda n: "a" * 2**n),
        ("'a'^n 'b'^(n*n) 'c'", 30, lambda n: "a" * n + "b" * n * n + "c"),
        ("x=('a' 'b'^n)^n reverse(x)", 25, lambda n: ("a" + "b" * n) * n + ("b" * n + "a") * n),
    ],
)
def test_long_sentences_are_ranked(body, count, sentence):
    model = Program(text=f"n ~ geometric(2/3) from 1; {body}")
    expected = [(tuple(sentence(n)), F(2, 3**n)) for n in range(1, count + 1)]
    assert likeliest_sentences(model, count) == expected


def test_runs_that_give_one_sentence_are_summed_past_a_forced_stretch():
    model = Program(
        text="n ~ geometric(1/2) from 1; m ~ geometric(2/3) from 1; "
        "'a'^(n*m) ('a' [1/5] | 'b' [4/5]) 'a'^(m*m)"
    )
    chances = Counter()
    for n, m, (token, p) in product(range(1, 60), range(1, 12), [("a", F(1, 5)), ("b", F(4, 5))]):
        chances[tuple("a" * n * m + token + "a" * m * m)] += p * F(1, 2**n) * F(2, 3**m)
    expected = sorted(chances.items(), key=lambda pair: (-pair[1], pair[0]))[:40]
    assert likeliest_sentences(model, 40) == expected


def test_a_sentence_past_the_limit_is_not_ranked(monkeypatch):
    monkeypatch.setattr(likeliest, "MAX_TOKENS", 16)
    model = Program(text="n ~ geometric(1/2) from 1; 'a'^(n*n)")
    assert len(likeliest_sentences(model, 3)) == 3
    with pytest.raises(TooLarge, match="tokens"):
        likeliest_sentences(model, 5)
