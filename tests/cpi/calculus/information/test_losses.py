from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import cpi
from cpi import Grammar, Table, token_losses
from cpi.forms import next_token
from mdl import Bits, ideal_length
from mdl.errors import BadAnswer, InputError

NESTED = Grammar.from_text("S -> 'a' S 'b' [1/4] | [3/4]")
ANY = Grammar.from_text("S -> 'a' S [1/3] | 'b' S [1/3] | [1/3]")
SIXES = list(product("ab", repeat=6))


class Rule(cpi.NextTokenDistribution):
    def __init__(self, rule):
        self.rule = rule

    def weights(self, prefix):
        return self.rule(prefix)


class Batched(Rule):
    def __init__(self, rule, spoil=lambda answers: answers):
        self.rule, self.spoil, self.batches = rule, spoil, []

    def batch_weights(self, prefixes):
        self.batches.append(prefixes)
        return self.spoil([self.rule(prefix) for prefix in prefixes])


def steady(_):
    return {"a": np.float32(0.25), "b": np.float64(0.125), "c": 0.125, None: np.float16(0.5)}


def test_each_token_has_its_exact_losses():
    log3 = Bits.log2(3)
    assert token_losses(NESTED, Rule(steady), ["a b"]) == [
        [
            ("a", 2, 2, Fraction(1, 4), (log3 - 1) * Fraction(3, 4)),
            ("b", 3, 2 - log3, Fraction(5, 8), (log3 + 1) * Fraction(3, 4)),
            (None, 1, 0, Fraction(1, 2), 1),
        ]
    ]


def test_a_float_is_the_fraction_that_it_is():
    tenth, rest = Fraction(float(np.float32(0.1))), Fraction(0.9)
    [[end]] = token_losses(
        Table(entries={"": 1}), Rule(lambda _: {"a": np.float32(0.1), None: 0.9}), [""]
    )
    assert end.impossible == tenth / (tenth + rest) != Fraction(1, 10)


def test_the_losses_obey_the_chain_rule():
    target = Table(entries={"": "1/6", "a": "1/3", "a b": "1/4", "b a b": "1/4"})
    model = cpi.NextTokenProgram(text="def weights(x): return {'a': 1 + len(x), 'b': 2, None: 1}")
    sentences, total = list(dict(target.entries)), Bits()
    for x, losses in zip(sentences, token_losses(target, model, sentences), strict=True):
        assert sum(each.bits for each in losses) == ideal_length(model.probability(x))
        assert sum(each.target_bits for each in losses) == ideal_length(target.probability(x))
        total += target.probability(x) * sum(each.divergence for each in losses)
    assert total == cpi.divergence(target, model)


def test_losses_end_at_the_first_infinite_one_and_nothing_is_asked_beyond():
    model = Batched(lambda _: {"b": 1, None: 1})
    first, second, third = token_losses(NESTED, model, ["a b", "b a", "a b"])
    assert first == third == [("a", Bits.infinity(), 2, Fraction(1, 2), Bits.infinity())]
    assert second == [("b", 1, Bits.infinity(), Fraction(1, 2), Bits.infinity())]
    assert model.batches == [((),)]
    assert token_losses(NESTED, model, []) == []


def test_each_prefix_is_asked_once_in_batches_whatever_is_remembered(monkeypatch):
    monkeypatch.setattr(next_token, "MOST_REMEMBERED", 0)
    model = Batched(steady)
    assert token_losses(ANY, model, SIXES * 2) == token_losses(ANY, Rule(steady), SIXES) * 2
    assert list(map(len, model.batches)) == [1, 2, 4, 8, 16, 32, 32, 32]
    assert len(set().union(*model.batches)) == 127


@pytest.mark.parametrize(
    "within",
    [lambda model: model, lambda model: cpi.Mixture(components=[("1/2", model), ("1/2", ANY)])],
    ids=["alone", "mixed"],
)
def test_any_list_of_sentences_is_scored_in_batches(within):
    model, sentences = Batched(steady), [*SIXES, ("z", "a"), (), SIXES[0]]
    mixed = within(model)
    model.batches.clear()
    assert mixed.probabilities(sentences) == within(Rule(steady)).probabilities(sentences)
    assert list(map(len, model.batches)) == [1, 2, 4, 8, 16, 32, 32, 32]


def test_a_vocabulary_of_50_000_tokens():
    row = dict(zip([None, "a", "b", *map(str, range(49_997))], np.ones(50_000, "f4"), strict=True))
    [losses] = token_losses(NESTED, Rule(lambda _: row), ["a b"])
    assert [each.impossible * 50_000 for each in losses] == [49_998, 49_998, 49_999]


def test_one_dict_may_be_reused_for_every_answer():
    shared = {"a": 1, "b": 1}

    def reusing(prefix):
        shared[None] = 1 + prefix.count("a")
        return shared

    fresh = Rule(lambda prefix: dict(reusing(prefix)))
    assert token_losses(ANY, Rule(reusing), ["a", "b"]) == token_losses(ANY, fresh, ["a", "b"])


@pytest.mark.parametrize(("kind", "method"), [(Rule, "weights"), (Batched, "batch_weights")])
def test_a_method_that_raises_or_gives_nonsense_is_reported_with_its_prefix(kind, method):
    call = f"^after 'b a', {kind.__name__}.{method}"
    raising = kind(lambda x: {"a": 1 / (x != ("b", "a")), "b": 1, None: 1})
    with pytest.raises(BadAnswer, match=f"{call} raised ZeroDivisionError") as caught:
        token_losses(ANY, raising, SIXES)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    with pytest.raises(BadAnswer, match=f"{call} raised ZeroDivisionError"):
        raising.probability("b a")
    with pytest.raises(BadAnswer, match=f"{call} gave 'a' the weight -1"):
        token_losses(ANY, kind(lambda x: {"a": -1 if x == ("b", "a") else 1, "b": 1}), SIXES)


def test_a_fault_that_needs_a_batch_is_reported_with_it():
    fault = "^after 'a' and 1 more, Batched.batch_weights gave 1 answers; return one dict for each"
    with pytest.raises(BadAnswer, match=fault):
        token_losses(ANY, Batched(steady, lambda answers: answers[:1]), ["a", "b"])


@pytest.mark.parametrize(
    ("target", "model", "sentences", "fault"),
    [
        (NESTED, Rule(steady), "a b", "the sentences are one string"),
        (NESTED, NESTED, [""], "the model is no next-token class or program"),
        ("t.json", Rule(steady), [""], "'t.json' is no model"),
        (cpi.Noisy(model=NESTED, edits="1/9"), Rule(steady), [""], "under noise"),
    ],
    ids=["string", "model", "target", "noise"],
)
def test_bad_arguments_are_refused(target, model, sentences, fault):
    with pytest.raises(InputError, match=fault):
        token_losses(target, model, sentences)
