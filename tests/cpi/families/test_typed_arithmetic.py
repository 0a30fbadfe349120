"""Typed arithmetic means what it seems to, and saved models mean what they did."""

import json
import pickle
from fractions import Fraction as F

import pytest

from cpi import Mixture, Noisy, Program, StoppingProgram, decode_model
from cpi.files import load_model
from cpi.files.model_json import model_from_json, model_to_json

# Each chance, with its code and its first probabilities as the released version gave them.
RELEASED = [
    ("(1/4)^(1/2)", "100110010100011010100100101000110101001011", "1 0 0"),
    ("1/2^(n/2 + 1)", "1001100011010100010101011000000001110101101010", "1/2 1/4 1/16"),
    ("1/n", "1001100011010101", "0 1 0"),
    ("3/2", "1001100011010010001011", "1 0 0"),
]


@pytest.mark.parametrize(
    ("chance", "message"),
    [
        ("(1/4)^(1/2)", r"at n = 0, '\(1/4\)\^\(1/2\)' has an exponent that is not whole; use"),
        ("1/2^(n/2 + 1)", "at n = 1, .* not whole"),
        ("1/2^2^(3 - n)", "at n = 4, .* not whole"),
        ("1/2^(1 + (n - n%1000)/2000)", "at n = 1,000, .* not whole"),
        ("1/n", "at n = 0, '1/n' divides by 0; keep the divisor away from 0"),
        ("1/(2 + 0^n)/0^n", "at n = 1, .* divides by 0"),
        ("1/(2*(n - 7)^2)", "at n = 7, .* divides by 0"),
        ("(3%n)/4", "at n = 0, '3%n' divides by 0"),
        ("(n - 2)^(-2)/2", "at n = 2, .* divides by 0"),
        ("3/2", "the chance '3/2' is above 1"),
        ("1/2 - 1", "the chance '-1/2' is negative"),
    ],
)
def test_arithmetic_that_would_be_bent_is_refused(chance, message):
    with pytest.raises(ValueError, match=message):
        StoppingProgram(chance=chance)
    with pytest.raises(ValueError, match=message):
        StoppingProgram(chance="1/2").model_copy(update={"chance": chance})
    fields = {"family": "stopping", "chance": chance}
    with pytest.raises(ValueError, match=message):
        Mixture(components=[(1, fields)])
    with pytest.raises(ValueError, match=message):
        Noisy(model={"family": "mixture", "components": [[1, fields]]}, edit_tokens="0")


@pytest.mark.parametrize(
    ("chance", "at_two"),
    [
        ("1/2^(1 + n*(n + 1)/2)", F(3, 128)),
        ("1/(5 - n)", F(1, 5)),
        ("2^(-n - 1)", F(3, 64)),
        ("1/(2*n - 1)/3 + 1/2", F(55, 648)),
        ("(1/4)^(4/2)", F(225, 4096)),
    ],
)
def test_arithmetic_that_is_exact_wherever_a_draw_can_reach_is_taken(chance, at_two):
    assert StoppingProgram(chance=chance).probability(2) == at_two


@pytest.mark.parametrize(("chance", "bits", "probabilities"), RELEASED)
def test_saved_models_keep_their_meaning(tmp_path, chance, bits, probabilities):
    fields = {"family": "stopping", "chance": chance}
    path = tmp_path / "model.json"
    path.write_text(json.dumps({"format": "limitlearn-model", "version": 1, **fields}))
    loaded = load_model(path)
    for model in (
        loaded,
        loaded.model_copy(),
        pickle.loads(pickle.dumps(loaded)),
        decode_model(bits),
        StoppingProgram.model_validate_json(json.dumps(fields)),
        Mixture(components=[(1, loaded)]),
        Mixture.model_validate_json(json.dumps({"components": [[1, fields]]})),
        model_from_json(
            model_to_json(Noisy(model=Mixture(components=[(1, loaded)]), edit_tokens="0"))
        ),
    ):
        assert model.probabilities(range(3)) == list(map(F, probabilities.split()))


@pytest.mark.parametrize("count", ["(n/2)", "1/2", "1.5", "(n^(1/2))", "(n - 1)", "(n%2)", "n^2"])
def test_a_pattern_has_no_count_that_could_be_rounded(count):
    with pytest.raises(ValueError, match=r"not allowed|the program has"):
        Program(text=f"n ~ geometric(1/2) from 1; 'a'^{count}")
