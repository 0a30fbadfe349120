"""What the reader of programs says about text that it cannot use."""

import warnings

import pytest

from cpi.families.program import parsing
from cpi.families.program.parsing import parse_program
from cpi.forms.pattern import tree

COUNT = "n ~ geometric(1/3) from 1; "


@pytest.mark.parametrize(
    ("text", "found", "before", "wanted"),
    [
        ("x", "'x'", "", "a quoted token or a kept string"),
        (COUNT + "n", "'n'", "( 1/3 ) from 1 ;", "a quoted token or a kept string"),
        ("ε | ε", "'|'", "ε", "["),
        ("ε [", "the end", "ε [", "a probability"),
        ("ε [1", "the end", "ε [ 1", "]"),
        ("(ε", "the end", "( ε", ")"),
        ("ε)", "')'", "ε", "the end"),
        ("'a", '"\'"', "", "a quoted token"),
        (r"'\x'", r'''"'\\x'"''', "", "a quoted token"),
        (r"'\ud800'", r'''"'\\ud800'"''', "", "a quoted token"),
        ("x=ε relabel(x, 1 -> 2)", "'1'", "= ε relabel ( x ,", "a quoted token"),
        ("ε^", "the end", "ε ^", "a count"),
        ("ε^((1)", "the end", "ε ^ ( ( 1 )", ")"),
        ("to=ε", "'to'", "", "a name"),
        (
            "n ~ geometric(1/2) from x",
            "'x'",
            "~ geometric ( 1/2 ) from",
            "a whole number under 100,000",
        ),
        (
            "n ~ geometric(1/2) from 100000",
            "'100000'",
            "~ geometric ( 1/2 ) from",
            "a whole number under 100,000",
        ),
    ],
)
def test_a_slip_of_syntax_is_placed(refusal, text, found, before, wanted):
    message = f"the program has {found} after {before!r}; put {wanted} there"
    assert refusal(parse_program, text) == message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COUNT + COUNT, "the name n is already in use; choose another"),
        ("x=ε x=ε", "the name x is already in use; choose another"),
        ("'a' [1] | 'b' [0]", "a probability is 0; leave that part out"),
        (
            "'a' [1/2] | 'b' [1/3]",
            "the weights of a choice sum to '5/6', not 1; rescale them to sum to 1",
        ),
        (
            "n ~ geometric(1) from 1; 'a'^n",
            "a count is drawn with no chance of going on; write it as a number",
        ),
        ("x=ε relabel(x, 'a' -> 'b', 'a' -> 'c')", "'a' is relabelled twice; keep one"),
    ],
)
def test_a_slip_of_meaning_is_explained(refusal, text, message):
    assert refusal(parse_program, text) == message


@pytest.mark.parametrize("text", ["'a'^n", "x='a' 'b'^x", "'a'^(2 - 1)"])
def test_a_count_holds_only_drawn_names_and_rising_operators(refusal, text):
    assert "not allowed" in refusal(parse_program, text)


def test_an_unknown_escape_is_kept_without_a_warning():
    with warnings.catch_warnings(action="error"):
        assert parse_program(r"'\q'") == tree.Word(("\\q",))


def test_nesting_has_a_limit(refusal):
    assert parse_program("(" * 49 + "ε" + ")" * 49) == tree.Word(())
    for depth in 50, 1000:
        message = refusal(parse_program, "(" * depth + "ε" + ")" * depth)
        assert message == "the program is nested over 50 deep; flatten it"


def test_length_has_a_limit(monkeypatch, refusal):
    monkeypatch.setattr(parsing, "MAX_CHARACTERS", 3)
    assert parse_program("'a'") == tree.Word(("a",))
    assert refusal(parse_program, "'ab'") == "the program has over 3 characters; shorten it"
