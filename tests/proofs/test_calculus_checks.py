"""Each check on the calculus reports a planted fault as a fault, and not as a crash."""

import pytest

from proofs.check import Shows, summary
from proofs.evidence.calculus import CHECKS
from spec import CLAIMS
from spec.claims import calculus
from tests.proofs.faults.calculus import NOTICED_BY

((ID, ALL_CHECKS),) = CHECKS.items()


def abouts(plant):
    return {summary(getattr(calculus, name)) for name in NOTICED_BY[plant].split()}


@pytest.mark.parametrize("plant", NOTICED_BY)
def test_a_wrong_or_needlessly_vague_answer_is_a_fault(plant, monkeypatch):
    plant(monkeypatch.setattr)
    checks = [check for check in ALL_CHECKS if check.about in abouts(plant)]
    assert {check.run(CLAIMS[ID], 0).shows for check in checks} == {Shows.FAULT}


def test_every_check_has_a_fault():
    assert {check.about for check in ALL_CHECKS} == set().union(*map(abouts, NOTICED_BY))
