"""The audit's checks on the symbol code and on years catch a fault in either."""

import pytest

import cpi
from cpi import comparison
from cpi.families import symbol_code
from mdl import Bits
from proofs.check import Shows
from proofs.evidence.prediction import CHECKS
from spec import CLAIMS


def faults():
    claim = CLAIMS["three-factors"]
    return [check.run(claim, 0).shows is Shows.FAULT for check in CHECKS[claim.id]]


def test_sound_code_passes():
    assert faults() == [False] * 3


@pytest.mark.parametrize(
    ("owner", "name", "fault", "caught"),
    [
        (symbol_code, "PROBABILITY_BITS", Bits(7), [False, True, False]),
        (symbol_code, "grammar_size", lambda rules: (len(rules), 0), [False, True, True]),
        (cpi, "years_to_hear", lambda draws, sample, words: draws, [False, False, True]),
        (comparison, "occurrences_needed", lambda cost, saving: 2, [False, False, True]),
    ],
)
def test_a_planted_fault_is_caught(owner, name, fault, caught, monkeypatch):
    monkeypatch.setattr(owner, name, fault)
    assert faults() == caught
