"""Python's operators on models, samples and results: right, or refused."""

import pytest

import cpi
from cpi import Geometric, Grammar, MarkovChain, MDLLearner, Sample, Table, rational_dice
from mdl import Undecided
from spec import reference

COIN = Table(entries={"a": "1/4", "b b": "3/4"})
SAMPLE = Sample(["a", "b b", "b b"])


def test_bounded_entropies_are_compared_only_where_the_bounds_settle_it():
    one, same, other = (
        cpi.entropy(Grammar.from_text(text))
        for text in (
            "S -> S S [1/10] | 'a' [9/10]",
            "S -> S S [1/10] | 'b' [9/10]",
            "S -> S S [1/5] | 'a' [4/5]",
        )
    )
    assert one != other > one
    with pytest.raises(Undecided):
        _ = one == same


@pytest.mark.parametrize("model", [COIN, reference.read_model(COIN.model_dump(mode="json"))])
def test_a_model_holds_the_sentences_that_it_can_draw(model):
    assert [x in model for x in (("a",), "b b", ["b", "b"])] == [True] * 3
    assert [x in model for x in ("b", (), ("family", "table"))] == [False] * 3


def test_a_model_is_not_listed_as_its_fields():
    assert 3 in Geometric(stop="1/2")
    with pytest.raises(TypeError, match="no list of sentences; call draws"):
        Sample(COIN)


def test_a_sample_holds_its_sentences_in_any_form():
    assert ("b b" in SAMPLE, "b" in SAMPLE, SAMPLE.get("b b")) == (True, False, 2)


@pytest.mark.parametrize(
    "holder",
    [
        rational_dice("ab"),
        MarkovChain(rows={"a": {"a": 1}}),
        cpi.diff(COIN, COIN),
        reference.ideal_length(1),
    ],
)
def test_in_is_refused_where_it_has_no_meaning(holder):
    with pytest.raises(TypeError, match="`in`"):
        _ = ("a",) in holder


def test_no_verdict_passes_for_a_yes():
    certificate = MDLLearner(rational_dice(["a", "b b"]), reach=5).certify(SAMPLE)
    comparison = cpi.compare([COIN], SAMPLE)
    verdicts = certificate, certificate.fit, SAMPLE.independence, comparison, *comparison.ranking
    for verdict in *verdicts, cpi.IndependenceTest(["a", "b"]):
        with pytest.raises(TypeError, match="neither true nor false"):
            bool(verdict)
