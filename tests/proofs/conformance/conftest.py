import pytest


@pytest.fixture
def fault_of():
    """The detail of a failed check, once its program has been seen to fail, and then to pass."""

    def detail(result, wrong, right):
        assert (result.failed, result.verdict) == (True, "refuted")
        (found,) = result.evidence
        assert str(result).endswith(found.witness)
        names = ("score", "draw", getattr(wrong, "__name__", ""))
        with pytest.raises((AssertionError, TypeError, KeyError)):
            exec(found.witness, dict.fromkeys(names, wrong))
        if right:
            exec(found.witness, dict.fromkeys(names, right))
        return found.detail

    return detail
