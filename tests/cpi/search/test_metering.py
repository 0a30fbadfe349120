"""The estimate of the exact parser's work, by which a grammar's judge is charged."""

import pytest

from cpi import Grammar
from cpi.forms.grammar.inside import chart
from cpi.search.metering import parsing_work


@pytest.mark.parametrize(
    "rules", ["S 'a' [1/2]", "'a' S [1/2]", "'a' S 'a' [1/4] | 'a' 'a' [1/4]", "S S [1/2]"]
)
def test_the_work_of_long_sentences_is_foreseen_whatever_the_ambiguity(rules):
    trie = Grammar.from_text(f"S -> 'a' [1/2] | {rules}").form.trie
    sentences = [("a",) * length for length in range(91)]
    charts = [chart(trie, sentence, None) for sentence in sentences[1:]]
    work = sum(columns[-1].work - columns[-2].work for columns in charts)  # The rest is shared.
    assert work / 5 < parsing_work(trie, sentences) < work * 2
    assert parsing_work(trie, [()]) == parsing_work(trie, [("b",)]) == 0


@pytest.mark.parametrize("start", ["ax", "abb", "ab" * 20 + "b", "a" * 20])
def test_a_long_sentence_that_soon_stops_parsing_is_foreseen_to_be_cheap(start):
    trie = Grammar.from_text("S -> 'a' S 'b' S [1/3] | [2/3]").form.trie
    assert parsing_work(trie, [tuple("ab"), tuple("aabb"), tuple(start + "b" * 1000)]) < 10_000


def test_an_easy_longest_sentence_does_not_hide_the_work_of_the_others():
    text = "S -> A [1/2] | 'z' S [1/2]\nA -> A A [1/2] | '0' [1/4] | '1' [1/4]"
    trie = Grammar.from_text(text).form.trie
    hard = [tuple(f"{n:060b}"[::-1]) for n in range(15)]
    assert parsing_work(trie, [*hard, ("z",) * 61]) >= parsing_work(trie, hard) > 500_000


def test_an_ambiguous_start_does_not_make_a_long_sentence_cost_seconds():
    trie = Grammar.from_text("S -> 'a' S 'a' [1/3] | 'b' S 'b' [1/3] | [1/3]").form.trie
    half = "a" * 80 + "abb" * 300
    assert parsing_work(trie, [tuple(half + half[::-1])]) <= 1_000_000
