"""The adapters are right on ordinary models, so that what the checks find is not their doing."""

import pytest
from hypothesis import strategies as st

from benchmarks import other_libraries as other
from cpi import Grammar, HiddenMarkov
from proofs import check_sampler, check_scorer

GRAMMAR = st.just(Grammar.from_text("S -> S A [1/3] | 'S' [2/3]\nA -> 'a' [3/4] | S [1/4]"))
STATES = [
    {"emit": {"a": "1/3", "b": "2/3"}, "stop": "1/2", "next": {0: "1/4", 1: "1/4"}},
    {"emit": {"b": 1}, "stop": "3/4", "next": {0: "1/4"}},
]
HMM = st.just(HiddenMarkov(start={"stop": "1/2", "next": {1: "1/2"}}, states=STATES))


@pytest.mark.parametrize(
    ("library", "score", "models"),
    [
        ("nltk", other.nltk_inside, GRAMMAR),
        ("genlm.grammar", other.genlm_cky, GRAMMAR),
        ("genlm.grammar", other.genlm_earley, GRAMMAR),
        ("hmmlearn", other.hmmlearn_score, HMM),
    ],
    ids=["nltk", "cky", "earley", "hmmlearn"],
)
def test_a_scorer_passes(library, score, models):
    pytest.importorskip(library)
    result = check_scorer(score, models, other.TOLERANCE, longest=5)
    assert not result.failed, result


def test_hmmlearns_sampler_passes():
    pytest.importorskip("hmmlearn")
    result = check_sampler(other.hmmlearn_sample, HMM, depth=1)
    assert not result.failed, result
