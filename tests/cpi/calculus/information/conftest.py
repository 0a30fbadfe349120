import pytest

from cpi.calculus.information import markov_bounds, partial_sums


@pytest.fixture
def less_work(monkeypatch):
    monkeypatch.setattr(markov_bounds, "MAX_STEPS", 20_000)
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 20_000)
