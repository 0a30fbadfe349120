"""A user's next-token class, and the calculus over its form."""

import copy
import pickle
from decimal import Decimal
from fractions import Fraction
from math import prod

import numpy as np
import pytest

import cpi
from cpi import Candidate, Grammar, Mixture, NextTokenDistribution, Noisy, Sample, Table
from cpi.certificate import certify
from cpi.files import model_to_json
from cpi.forms import NextTokenRule
from cpi.judge import score
from mdl import Bits, Interval
from mdl.errors import InputError, TooLarge
from spec.reference.families import read_model
from spec.reference.prefixes import listed_prefix_probability


class Rule(NextTokenDistribution):
    def __init__(self, rule, tokens=None):
        self.rule, self.tokens = rule, tokens

    def weights(self, prefix):
        return self.rule(prefix)

    def vocabulary(self):
        return self.tokens or super().vocabulary()


def nested(prefix):
    opened, closed = prefix.count("a"), prefix.count("b")
    return {"b" if closed < opened else None: 2, "a": not closed}


def short(prefix):
    return {"a": 1, "b": len(prefix), None: 1} if len(prefix) < 2 else {None: 1}


def leaky(prefix):
    """A third of the draws end, a third go on for ever, and a third fail."""
    return {"a": "a" in prefix} if prefix else {"a": 1, "b": 1, None: 1}


NESTED = Grammar.from_text("S -> 'a' S 'b' [1/3] | [2/3]")
SHORT = Table(entries={"": "1/2", "a": "1/6", "a a": "1/6", "a b": "1/6"})


@pytest.mark.parametrize(
    ("weight", "exact"),
    [
        (0.1, Fraction(3602879701896397, 2**55)),
        (np.float32(0.1), Fraction(13421773, 2**27)),
        (np.int64(2**62 + 1), 2**62 + 1),
        (np.True_, 1),
        (Decimal("0.1"), Fraction(1, 10)),
        (5e-324, Fraction(1, 2**1074)),
    ],
    ids=["float", "float32", "int64", "bool", "decimal", "subnormal"],
)
def test_a_weight_is_the_fraction_that_it_is(weight, exact):
    rule = Rule(lambda _: {np.str_("a"): 1, None: weight})
    assert rule.probability("") == Fraction(exact) / (1 + exact)


@pytest.mark.parametrize(
    ("weights", "fault"),
    [
        ({"a": float("nan")}, "'a' the weight nan; give a finite number"),
        ({None: float("inf")}, "None the weight inf;"),
        ({"a": -1e-300, None: 1}, "'a' the weight -1e-300;"),
        ({"a": "1/2"}, "'a' the weight '1/2';"),
        ({"a": np.ones(2)}, "'a' the weight array"),
        ({3: 1}, "the key 3; use a non-empty string"),
        ({"": 1}, "the key '';"),
        ({"z": 1}, "the unknown token 'z'; add it to the vocabulary"),
        ([1], r"\[1\]; return a dict"),
    ],
    ids=["nan", "inf", "negative", "text", "array", "number", "empty", "unknown", "list"],
)
def test_nonsense_is_refused_with_its_prefix(weights, fault):
    rule = Rule(lambda prefix: weights if prefix else {"a": 1}, "a")
    with pytest.raises(InputError, match=f"^after 'a', Rule.weights gave {fault}"):
        rule.probability("a")


@pytest.mark.parametrize("tokens", ["ab", None])
@pytest.mark.parametrize(
    "question",
    [
        cpi.entropy,
        lambda rule: cpi.divergence(rule, NESTED),
        lambda rule: cpi.cross_entropy(rule, NESTED),
        lambda rule: cpi.divergence(NESTED, rule),
        lambda rule: cpi.divergence(SHORT, rule),
        lambda rule: cpi.entropy(Mixture(components=[("1/2", rule), ("1/2", NESTED)])),
        lambda rule: cpi.diff(rule, NESTED),
        cpi.mean_length,
    ],
    ids=["entropy", "divergence", "cross", "model", "table", "mixture", "diff", "length"],
)
def test_nonsense_is_an_error_and_never_a_bound(question, tokens):
    # The search for a mass follows b's for ever, so it never meets the nonsense.
    rule = Rule(lambda x: {"a": float("nan") if x == ("a",) else 1, "b": 1, None: 1}, tokens)
    with pytest.raises(InputError, match="gave 'a' the weight nan"):
        question(rule)


def test_nonsense_is_not_an_unknown_mass():
    with pytest.raises(InputError, match="gave 'a' the weight -1"):
        Rule(lambda x: {"a": 3 - 2 * len(x), None: 1}).mass()


def test_a_copy_keeps_no_answers_and_a_used_rule_can_be_pickled():
    rule = Rule(nested)
    assert rule.probabilities(["a b", "a"]) == [Fraction(2, 9), 0]
    assert pickle.loads(pickle.dumps(rule)).probability("a b") == Fraction(2, 9)
    other = copy.copy(rule)
    other.rule = short
    assert other.probability("a b") == Fraction(1, 6)


@pytest.mark.parametrize("tokens", ["ab", None])
def test_an_endless_rule_answers_as_its_grammar_does(tokens):
    rule = Rule(nested, tokens)
    for x in "", "a a", "a a b", "a b":
        for question in cpi.prefix_probability, cpi.next_tokens, cpi.surprisals:
            assert question(rule, x) == question(NESTED, x)
    assert cpi.prefix_probability(rule, "b a") == 0
    for question in cpi.likeliest_sentences, cpi.length_probabilities:
        assert question(rule, 6) == question(NESTED, 6)
    found = cpi.diff(rule, NESTED, length=8)
    assert (found.verdict, found.length, found.tokens) == (
        "same-up-to",
        8,
        None if tokens else ("a", "b"),
    )
    assert cpi.diff(rule, Grammar.from_text("S -> 'a' 'b' S [1/3] | [2/3]")).verdict == "different"


def test_endless_sums_say_how_far_they_got():
    rule = Rule(nested)
    for question in cpi.entropy, cpi.mean_length:
        found = question(rule)
        assert (found.high, found.reason.endswith("sentences were summed")) == (None, True)
        assert found.low < question(NESTED) < found.low + Fraction(1, 10**12)
    assert 0 in cpi.divergence(rule, NESTED)
    half = Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]")
    low = cpi.divergence(rule, half).low
    assert low < cpi.divergence(NESTED, half) < low + Fraction(1, 10**12)
    assert cpi.divergence(SHORT, rule) == Bits.infinity()
    assert rule.mass() is None
    with pytest.raises(TooLarge, match="the chance of 4 tokens is out of reach"):
        cpi.length_probabilities(Rule(lambda _: dict.fromkeys("abcdefghij", 1)), 9)


def test_a_finite_rule_is_known_exactly():
    rule = Rule(short)
    assert (rule.mass(), cpi.mean_length(rule)) == (1, Fraction(5, 6))
    assert (cpi.entropy(rule), cpi.divergence(rule, SHORT)) == (cpi.entropy(SHORT), 0)
    assert cpi.diff(rule, Rule(short)).verdict == cpi.diff(rule, SHORT).verdict == "same"


def test_so_is_a_finite_rule_that_loses_mass():
    def failing(lost):
        return Rule(lambda x: {None: "a" in x} if x else {"a": 1, lost: 1})

    rule = failing("b")
    assert rule.mass() == cpi.mean_length(rule) == cpi.entropy(rule) == Fraction(1, 2)
    assert cpi.diff(rule, failing("c")).verdict == "same"
    assert cpi.diff(rule, Rule(short)).verdict == "different"


def test_a_stated_mass_is_checked_and_used():
    class Ending(Rule):
        def mass(self):
            return self.stated

    rule = Ending(nested, "ab")
    rule.stated = 1
    assert Mixture(components=[("1/2", rule), ("1/2", SHORT)]).mass() == 1
    rule.stated = 2
    with pytest.raises(InputError, match="a model's mass '2' is above 1"):
        cpi.divergence(rule, SHORT)


def test_a_prefix_counts_draws_that_never_end_but_a_grammars_does_not():
    rule, third = Rule(leaky), Fraction(1, 3)
    assert [cpi.prefix_probability(rule, x) for x in ("", "a a", "b")] == [1, third, third]
    with pytest.raises(InputError, match="no sentence of the model begins with 'b'"):
        cpi.next_tokens(rule, "b")
    half = Grammar.from_text("S -> 'b' [1/2] | 'a' T [1/2]\nT -> 'a' T [1]")
    both = Mixture(components=[("1/2", rule), ("1/2", half)])
    assert [cpi.prefix_probability(both, x) * 12 for x in ("", "a", "b")] == [9, 2, 5]
    assert cpi.next_tokens(both) == {"b": Fraction(5, 9), "a": Fraction(2, 9), None: Fraction(2, 9)}
    assert cpi.next_tokens(both, "b") == {None: Fraction(3, 5)}
    assert prod(s.probability for s in cpi.surprisals(both, "b")) == third
    assert cpi.diff(rule, Rule(leaky), length=3).verdict == "same-up-to"


def test_noise_is_that_of_the_same_grammar():
    mine, theirs = (Noisy(model=m, edits="1/5", strays="1/9") for m in (Rule(nested, "ab"), NESTED))
    sentences = ["", "a", "b a", "a a b"]
    assert mine.probabilities(sentences) == theirs.probabilities(sentences)
    assert cpi.length_probabilities(mine, 5) == cpi.length_probabilities(theirs, 5)
    found, known = (cpi.prefix_probability(model, "b a") for model in (mine, theirs))
    assert max(found.low, known.low) <= min(found.high, known.high) < found.low + Fraction(1, 10**6)
    assert not cpi.fit_is_rejected(mine, Sample(mine.draws(300, seed=1)))
    with pytest.raises(ValueError, match="the tokens of Rule are unknown; define its vocabulary"):
        Noisy(model=Rule(nested), edit_tokens="a b")


def test_a_draw_that_never_ends_is_never_edited():
    heard = Noisy(model=Rule(lambda _: {"a": 1}, "ab"), edits=1)
    assert cpi.prefix_probability(heard, "") == 1
    found = Interval.around(cpi.prefix_probability(heard, "a"))
    assert Fraction(9, 10) < found.low <= 1 <= found.high


@pytest.mark.parametrize("prefix", ["a", "b", "a a", "b a"])
def test_noise_on_endless_and_failed_draws_is_the_references(prefix):
    text = "def weights(p): return {'a': 'a' in p} if p else {'a': 1, 'b': 1, None: 1}"
    saved = Noisy(model=cpi.NextTokenProgram(text=text), edits="1/2", strays="1/5")
    defined = read_model(saved.model_dump_json())
    truth = listed_prefix_probability(defined, tuple(prefix.split()), [()])
    heard = Noisy(model=Rule(leaky, "ab"), edits="1/2", strays="1/5")
    found = Interval.around(cpi.prefix_probability(heard, prefix))
    assert found.low <= truth <= found.high < found.low + Fraction(1, 100)


def test_learners_and_the_test_of_fit_take_it():
    rule, other = Rule(nested, "ab"), Rule(lambda x: nested(x) | {"a": 2 * ("b" not in x)})
    sample = Sample(rule.draws(1000, seed=1))
    ranking = cpi.compare([Candidate(other, 1), Candidate(rule, 9)], sample).ranking
    assert [(each.position, each.rejected) for each in ranking] == [(1, False), (0, True)]
    for learner in cpi.MDLLearner, cpi.ThresholdLearner:
        assert learner(cpi.ModelClass([other, rule])).guess(sample) is rule
    for model in rule, Noisy(model=rule, edits="1/1000"):
        certificate = certify(score(Candidate(model, 9), sample), [], sample, 1)
        assert certificate.fit == cpi.Fit.CONSISTENT
        assert "Rule" in certificate.model_dump_json()


def test_what_needs_a_code_points_to_programs():
    rule = Rule(nested)
    for model in rule, Mixture(components=[(1, rule)]):
        with pytest.raises(InputError, match=r"^Rule has no bit code; write it as a NextToken"):
            cpi.encode_model(model)
        with pytest.raises(InputError, match=r"^a Rule cannot be saved.*a NextTokenProgram"):
            model_to_json(model)
    for method in rule.as_model().write_code, rule.as_model().read_code:
        with pytest.raises(InputError, match="has no bit code"):
            method(None, {})


def dear(asked):
    """A rule that reports much work for each step, as a program with a long loop does."""

    def weights(prefix):
        asked.append(prefix)
        return {"a": 10, "b": 10, None: 1}

    model = Rule(weights, "ab").as_model()
    vars(model)["form"] = NextTokenRule(weights, frozenset("ab"), lambda: 500_000 * len(asked))
    return model


@pytest.mark.parametrize("wrap", [lambda m: m, lambda m: Mixture(components=[(1, m)])], ids="12")
def test_dear_steps_cut_a_comparison_short(wrap):
    asked = []
    found = cpi.diff(wrap(dear(asked)), dear([]))
    assert (found.verdict, len(asked) < 200) == ("same-up-to", True)


def test_dear_steps_cut_a_divergence_short():
    asked, source = [], Grammar.from_text("S -> 'a' S [1/3] | 'b' S [1/3] | [1/3]")
    assert cpi.divergence(source, dear(asked)).high is None
    assert len(asked) < 60
