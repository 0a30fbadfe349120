"""The grammar proposer and the skeleton proposer, on samples of known grammars."""

import random
from fractions import Fraction
from functools import partial

import pytest

from cpi import Grammar, Sample, choose, diff, encode_model
from cpi.search import Search, identify
from cpi.search.effort import finished
from cpi.search.grammars.lexicon import word_classes
from cpi.search.grammars.proposer import grammars
from cpi.search.grammars.selection import TerminalSample
from cpi.search.grammars.skeleton import weightings
from mdl.errors import InputError

ENGLISH = """
    S -> NP VP [1]
    NP -> D N [2/3] | 'john' [1/6] | 'mary' [1/6]
    VP -> V NP [1/2] | 'sleeps' [1/4] | 'thinks' S [1/4]
    D -> 'the' [2/3] | 'a' [1/3]
    N -> 'dog' [1/2] | 'cat' [1/4] | 'bird' [1/4]
    V -> 'sees' [1/2] | 'likes' [1/2]
"""


def proposed(proposer, sample, budget):
    for proposal in proposer(Search(sample)):
        if isinstance(proposal, Grammar):
            yield proposal
        else:
            assert proposal <= 100
            if (budget := budget - proposal) < 0:
                return


def finds(sample, answers, budget):
    sentences, chances = list(answers), list(answers.values())
    return any(g.probabilities(sentences) == chances for g in proposed(grammars, sample, budget))


def winner(proposer, sample):
    models = proposed(proposer, sample, 3000)
    return choose([(model, len(encode_model(model))) for model in models], sample).model


@pytest.mark.parametrize(
    "text",
    [
        "S -> '(' S ')' S [1/6] | '[' S ']' S [1/6] | [2/3]",
        "S -> S S [1/5] | 'x' S 'y' [1/5] | 'z' [3/5]",
        "S -> S 'p' A [1/4] | 'q' [3/4]\nA -> 'r' A 'q' [1/3] | [2/3]",
        ENGLISH,
    ],
)
def test_a_grammar_is_found_exactly(text):
    truth = Grammar.from_text(text)
    sample = Sample(truth.draws(20_000, seed=0))
    sentences = list(sample)[:200]
    assert finds(sample, dict(zip(sentences, truth.probabilities(sentences), strict=True)), 4000)


def test_a_language_with_agreement_and_ambiguous_attachment_is_found_exactly():
    truth = Grammar.from_text("""
        S -> NPs VPs [1/2] | NPp VPp [1/2]
        NPs -> 'the' Ns [1/2] | 'ann' [1/4] | 'the' Ns 'who' VPs [1/8] | NPs 'near' NP [1/8]
        NPp -> 'the' Np [3/4] | 'the' Np 'who' VPp [1/8] | NPp 'near' NP [1/8]
        VPs -> 'sleeps' [1/2] | 'sees' NP [1/4] | 'says' 'that' S [1/8] | VPs 'near' NP [1/8]
        VPp -> 'sleep' [1/2] | 'see' NP [1/4] | 'say' 'that' S [1/8] | VPp 'near' NP [1/8]
        NP -> NPs [1/2] | NPp [1/2]
        Ns -> 'dog' [1/2] | 'girl' [1/2]
        Np -> 'dogs' [1/3] | 'girls' [2/3]
    """)
    sample = Sample(truth.draws(20_000, seed=0))
    sentences = [sentence for sentence in sample if len(sentence) < 15][::40]
    assert finds(sample, dict(zip(sentences, truth.probabilities(sentences), strict=True)), 10_000)


@pytest.mark.parametrize("name", ["AnBn", "AnB2n", "AnBmCn", "AnBmCnpm", "AnUAnBn", "Dyck", "XXR"])
def test_a_public_language_is_found_exactly(name, shared):
    def read(ending, kind):
        text = (shared / "data/formal-languages/context-free" / (name + ending)).read_text()
        rows = (line.split("\t") for line in text.splitlines())
        return {tuple(string.strip("ε")): kind(value) for string, value in rows}

    assert finds(Sample(read("-100000.txt", int)), read(".answers.tsv", Fraction), 10_000)


def test_the_same_steps_give_the_same_proposals():
    sample = Sample(Grammar.from_text(ENGLISH).draws(300, seed=0))
    first, second = (list(proposed(grammars, sample, 650)) for _ in range(2))
    assert first
    assert first == second


def noise(sentences, length, tokens):
    generator = random.Random(0)
    return [[f"w{generator.randrange(tokens)}" for _ in range(length)] for _ in range(sentences)]


@pytest.mark.parametrize(
    "draws",
    [["ε"], ["a"], noise(10, 6, 30), noise(300, 60, 2), noise(5, 500, 3), noise(500, 8, 900)],
)
def test_any_sample_soon_gets_a_grammar_that_derives_it(draws):
    sample = Sample(draws)
    assert any(all(g.probabilities(list(sample))) for g in proposed(grammars, sample, 900))


def test_a_grammar_grows_where_every_sentence_but_the_commonest_empty_one_is_long():
    sample = Sample(["ε"] * 5 + noise(1, 40, 3))
    assert any(all(g.probabilities(list(sample))) for g in proposed(grammars, sample, 900))


def test_tokens_that_agree_too_far_apart_for_the_word_classes_are_still_told_apart():
    truth = Grammar.from_text(
        "S -> 'a' M 'c' [1/2] | 'b' M 'd' [1/2]\n"
        "M -> 'x' 'x' 'x' 'x' 'x' 'x' 'x' 'x' [1/3] | 'x' M [2/3]"
    )
    sample = Sample(truth.draws(2000, seed=0))
    assert ["a", "b"] in finished(word_classes(Search(sample).encoded))
    found = identify(sample, families=["grammar"], steps=4000).model
    assert diff(found, truth).verdict != "different"


def test_word_classes_keep_apart_what_agrees():
    text = "S -> N 'x' 'is' [1/2] | 'cats' 'x' 'are' [1/2]\nN -> 'cat' [1/3] | 'dog' [2/3]"
    work = word_classes(Search(Sample(Grammar.from_text(text).draws(500, seed=0))).encoded)

    def classes():
        yield sorted((yield from work))

    assert list(classes())[-1] == [["are"], ["cat", "dog"], ["cats"], ["is"], ["x"]]


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        "E -> E '+' E [1/7] | E E [1/7] | 'x' [3/7] | 'x' '+' 'x' [2/7]",
        "Top -> Top Top [1/3] | 'x' [1/4] | [5/12]",
        "S -> N V [3/4] | V [1/4]\nN -> 'fish' [1/5] | 'cats' [2/5] | 'dogs' [2/5]\n"
        "V -> 'fish' [1/3] | 'swim' [1/2] | 'run' [1/6]",
    ],
)
def test_a_skeleton_gets_its_weights_and_keeps_its_names(text):
    truth = Grammar.from_text(text)
    proposer = partial(weightings, Grammar.from_text(text, skeleton=True))
    assert str(winner(proposer, Sample(truth.draws(20_000, seed=0)))) == str(truth)


def test_a_skeleton_gets_other_weights_where_the_nearest_make_it_irrational():
    skeleton = Grammar.from_text("S -> S S | '(' S ')' |", skeleton=True)
    sample = Sample(Grammar.from_text("S -> '(' S ')' S [1/3] | [2/3]").draws(100, seed=0))
    assert all(winner(partial(weightings, skeleton), sample).probabilities(list(sample)))


def test_a_skeleton_loses_the_rules_that_the_sample_does_not_use():
    skeleton = Grammar.from_text("S -> 'a' S | 'b' | 'b' 'b' | 'c' A\nA -> 'a'", skeleton=True)
    truth = Grammar.from_text("S -> 'a' S [1/3] | 'b' [2/3]")
    assert winner(partial(weightings, skeleton), Sample(truth.draws(2000, seed=0))) == truth


@pytest.mark.parametrize(("sentence", "message"), [("a c", "token 'c'"), ("b a", "derive 'b a'")])
def test_a_skeleton_that_misses_a_sentence_says_which(sentence, message):
    proposer = partial(weightings, Grammar.from_text("S -> 'a' S | 'b'", skeleton=True))
    with pytest.raises(InputError, match=message):
        winner(proposer, Sample(["b", sentence]))


def test_a_draft_is_shown_more_sentences_only_where_the_word_classes_are_many():
    generator = random.Random(0)
    counts = {tuple(~generator.randrange(7) for _ in range(6)): 1 for _ in range(2000)}
    few, some, many = (finished(TerminalSample(counts, n).selection(1)) for n in (7, 14, 28))
    assert few == some
    assert len(many.words) > 3 * len(few.words)
    assert sum(many.drawn.values()) == 4 * sum(few.drawn.values())
