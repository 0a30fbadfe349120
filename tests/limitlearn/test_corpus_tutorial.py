"""The tutorial that goes from a corpus to years prints what it shows."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_tutorial_gives_what_its_commands_print(follow):
    pytest.importorskip("en_core_web_sm")
    Path("examples").symlink_to(EXAMPLES)
    _, outputs = follow("tutorial-corpus.md")
    assert ["years" in output for output in outputs] == [False, True]
