"""Each planted bug still applies to the example, and is a bug."""

import pytest

from benchmarks.kit_power import BUGS, FRESH, answer, planted


@pytest.mark.parametrize("bug", BUGS + FRESH, ids=lambda bug: bug.name)
def test_a_bug_changes_the_answer_on_its_witness(bug):
    assert answer(planted(bug.edits), bug) != answer(planted({}), bug)
