"""The long profile deepens every property, its seed chooses the examples, and a failure repeats."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FAILING = """
from hypothesis import Phase, given, settings, strategies as st

@settings(phases=[Phase.generate])
@given(st.integers(0, 2**64))
def test_small(n):
    assert n < 2**40, f"drew {n}"
"""
CAPPED = """
from hypothesis import given, settings, strategies as st

@settings(max_examples=7)
@given(st.integers(0, 499))
def test_capped(n):
    assert n >= 0
"""
LAST_EXAMPLE_FAILS = """
import sys
from hypothesis import given, settings, strategies as st

seen = []

def check(n):
    seen.append(n)
    if len(seen) >= 7:
        {fail}(f"shrunk to {{n}}")

@settings(max_examples=7)
@given(st.integers(0, 2**64){then})
def test_late(n):
    {body}
"""
DRAWS_AS_IT_GOES = """
from hypothesis import given, strategies as st

@given(st.data())
def test_data(data):
    assert data.draw(st.integers(0, 2**64)) >= 0
"""


@pytest.fixture
def long_run(tmp_path):
    shutil.copy(ROOT / "conftest.py", tmp_path)

    def output(source, *options):
        (tmp_path / "test_small.py").write_text(source)
        return subprocess.run(
            [sys.executable, "-m", "pytest", "--hypothesis-profile=long", *options],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            capture_output=True,
            text=True,
        ).stdout

    return output


def test_a_seed_chooses_the_examples_and_the_printed_command_repeats_them(long_run):
    def failure(*options):
        output = long_run(FAILING, *options)
        return re.search(r"drew (\d+)", output)[1], re.search("repeat: pytest (.*)", output)

    first, repeat = failure("--hypothesis-seed=1")
    assert failure(*repeat[1].split())[0] == first
    assert failure("--hypothesis-seed=2")[0] != first


@pytest.mark.parametrize(("seconds", "examples"), [("0", 7), ("inf", 500)])
def test_a_propertys_own_size_is_only_a_floor(seconds, examples, long_run):
    output = long_run(CAPPED, f"--property-seconds={seconds}")
    assert f"1 properties passed on {examples} examples" in output


@pytest.mark.parametrize(
    ("fail", "then", "body"),
    [
        ("raise AssertionError", "", "check(n)"),
        ("sys.exit", "", "check(n)"),
        ("raise ValueError", ".map(check)", "pass"),
    ],
    ids=["assertion", "exit", "strategy"],
)
def test_a_failure_is_shrunk_and_reported_after_its_time_is_used(fail, then, body, long_run):
    source = LAST_EXAMPLE_FAILS.format(fail=fail, then=then, body=body)
    output = long_run(source, "--property-seconds=0")
    assert re.search(r"shrunk to \d\b", output)
    assert "1 failed" in output


def test_a_property_that_draws_as_it_goes_is_cut_off_without_failing(long_run):
    assert "1 properties passed on 60 examples" in long_run(
        DRAWS_AS_IT_GOES, "--property-seconds=0"
    )
