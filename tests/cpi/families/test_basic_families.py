"""The probabilities, codes and text of the four basic families."""

from fractions import Fraction as F
from math import prod

import pytest

from cpi import (
    Geometric,
    Grammar,
    Mixture,
    StoppingProgram,
    Table,
    coding,
    decode_model,
    distribution,
    encode_model,
)
from cpi.forms import numbers
from mdl.codes import BitReader

UNCHANGED = "pass the encoder's output unchanged"
COIN = Table(entries={"b a": "2/3", "ε": "1/3", "c": 0})
HALVES = Geometric(stop="1/2")
BLEND = Mixture(components=[("1/4", Table(entries={0: 1})), ("3/4", HALVES)])


def saved(chance):
    return coding.as_model({"family": "stopping", "chance": chance})


def test_probabilities():
    assert [COIN.probability(x) for x in ("b a", "", "c", "a b")] == [F(2, 3), F(1, 3), 0, 0]
    assert [Geometric(stop="1/3").probability(x) for x in (0, 2, "x")] == [F(1, 3), F(4, 27), 0]
    assert [BLEND.probability(x) for x in (0, 1, "x")] == [F(5, 8), F(3, 16), 0]
    assert COIN.mass() == HALVES.mass() == BLEND.mass() == 1


@pytest.mark.parametrize(
    ("chance", "stop"),
    [
        ("1/(n + 2)", lambda n: F(1, n + 2)),
        ("2*(n - 1)/5", lambda n: min(max(F(2 * (n - 1), 5), 0), 1)),
        ("2/(5 + n % 2)", lambda n: F(2, 5 + n % 2)),
    ],
)
def test_a_program_passes_each_number_before_it_stops(chance, stop):
    model = StoppingProgram(chance=chance)
    for n in range(9):
        assert model.probability(n) == stop(n) * prod(1 - stop(k) for k in range(n))
    assert model.probability("x") == 0


def test_a_programs_mass_is_one_just_where_its_form_shows_it():
    sure = "1 n 1/n 3/(2*n+1) n/(n^2+1) (0-1)/(1-n) 1/n-1/(2*n) 1/n^2+1/n n*(1/n^2) (1/n)^2*n"
    sure += " n^64 2^32 1/0+1 1/(1/n) (1/n)/(1/n^2) 2/3-1/2 1/(0-2)+1 n^0"
    unknown = "0 0-1 1/n^2 (1/n)^2 1/(1-n) 1/n-1/(n+1) n%2 1+n%2 n%2+1 2^n n^65 2^33 (1/2)^33 1/0"
    unknown += " (1/n)*(1/n) (1/n)/n 1/2-2/3 1/2+1/(0-2) (1/n^2)^33*n^64*n (n^2)^33"
    assert [c for c in sure.split() if saved(c).mass() != 1] == []
    assert [c for c in unknown.split() if saved(c).mass() is not None] == []


def test_a_mixture_has_the_mass_of_its_parts(refusal):
    def with_half_of(model):
        return Mixture(components=[("1/2", HALVES), ("1/2", model)])

    leaky = with_half_of(Grammar.from_text("S -> S S [3/5] | 'a' [2/5]"))
    assert (leaky.mass(), with_half_of(StoppingProgram(chance="0")).mass()) == (F(5, 6), None)
    assert "total mass 5/6" in refusal(leaky.draw, None)


def test_probabilities_past_the_limits(monkeypatch, refusal):
    monkeypatch.setattr(distribution, "MAX_PROBABILITY_BITS", 10)
    monkeypatch.setattr(numbers, "MAX_NUMBER", 20)
    assert Geometric(stop="1/4").probability(5) == F(3**5, 4**6)
    assert StoppingProgram(chance="1/(n + 2)").probability(20) == F(1, 21 * 22)
    assert "over 10 bits" in refusal(Geometric(stop="1/5").probability, 4)
    assert "over 10 bits" in refusal(StoppingProgram(chance="1/2 + 0*n").probability, 10)
    assert refusal(StoppingProgram(chance="0").probability, 21) == (
        "the number is over 20; ask about a smaller one"
    )


def test_invalid_models_cannot_be_built(complaint):
    def nested(depth):
        return Mixture(components=[(1, nested(depth - 1))]) if depth else HALVES

    assert nested(20).probability(0) == F(1, 2)
    faults = {
        "'a' is listed twice; list it once": lambda: Table(entries=[("a", "1/2"), (["a"], "1/2")]),
        "the chance of stopping is 0; give a value above 0": lambda: Geometric(stop=0),
        "the weights sum to '1/2', not 1; rescale them to sum to 1": lambda: Mixture(
            components=[("1/2", HALVES)]
        ),
        "a component has weight 0; leave it out": lambda: Mixture(
            components=[(0, HALVES), (1, HALVES)]
        ),
        "mixtures are nested over 20 deep; flatten them": lambda: nested(21),
    }
    for message, build in faults.items():
        assert complaint(build) == message


def test_a_table_lists_its_sentences_by_length_then_by_spelling():
    table = Table(entries={"a a": "1/6", "c": "1/3", "b": "1/2"})
    assert [sentence for sentence, _ in table.entries] == [("b",), ("c",), ("a", "a")]


def test_a_registered_family_takes_the_next_code(monkeypatch):
    monkeypatch.setattr(coding, "_FAMILIES", {"table": Table})
    coding.register_families([Mixture, Geometric])
    assert list(coding.families()) == ["table", "mixture", "geometric"]


def test_text():
    assert str(Table(entries={"a b": "1/10", "": "1/2", "c": "2/5"})) == (
        " 1/2  ε\n 2/5  c\n1/10  a b"
    )
    assert str(BLEND) == (
        "with chance 1/4:\n  1  0\nwith chance 3/4:\n  n ~ geometric(1/2), from 0"
    )
    assert str(StoppingProgram(chance="(n)")) == "for n = 0, 1, 2, …: stop with chance n"


# The alphabet, the family, then the body. Every model's cost depends on these.
@pytest.mark.parametrize(
    ("model", "parts"),
    [
        (COIN, "011 1 01100001 1 01100010  0000  010 1 011 1 0 010 0 0"),
        (Geometric(stop=1), "1  0001  1"),
        (Geometric(stop="2/3"), "1  0001  0 010 1 1"),
        (BLEND, "010 1 00110000  0010  010 0000 1 010 0001 0 1 011 00 00"),
        (saved("1/n"), "1  0011  0 0 011 0 1 010 1"),
    ],
)
def test_codewords(model, parts):
    bits = parts.replace(" ", "")
    assert (encode_model(model), decode_model(bits)) == (bits, model)


def test_bits_that_are_no_model(refusal):
    past_the_last = f"{len(coding.families()):04b}"
    reasons = {
        "1" + past_the_last: "they name no family",
        "1 0001 1 0": "they are not the code of any model",
        "1 0000 010 1 1 1": "they describe no valid model",
        "1" + "0010 1" * 2000: "they describe no valid model",
    }
    for bits, reason in reasons.items():
        message = refusal(decode_model, bits.replace(" ", ""))
        assert message == f"the bits do not decode: {reason}; {UNCHANGED}"
    assert refusal(decode_model, "1") == f"the bits end too soon; {UNCHANGED}"


def test_a_coded_sentence_has_a_limit(monkeypatch, refusal):
    monkeypatch.setattr(coding, "MAX_TOKENS", 2)
    assert coding.read_sentence(BitReader("011"), ["a"]) == ("a", "a")
    assert "a sentence has over" in refusal(coding.read_sentence, BitReader("00100"), ["a"])


def test_a_model_from_its_description(refusal):
    assert coding.as_model(HALVES) is HALVES
    assert coding.as_model({"family": "geometric", "stop": "1/2"}) == HALVES
    remedy = f"set family to one of {', '.join(coding.families())}"
    for value, name in ("table", "table"), ({"family": "dice"}, "dice"), ({"family": []}, []):
        assert refusal(coding.as_model, value) == f"{name!r} is not a model family; {remedy}"
