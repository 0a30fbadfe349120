import ast
import warnings

import pytest

from cpi.families.next_token import parsing, tree
from cpi.families.next_token.parsing import parse
from mdl.errors import InputError, TooLarge

HEAD = "def weights(p):\n    "


def refusal(text, kind=InputError):
    with (
        warnings.catch_warnings(record=True, action="always") as caught,
        pytest.raises(kind) as error,
    ):
        parse(text)
    assert not caught
    return error.value


@pytest.mark.parametrize(
    ("body", "column", "said"),
    [
        ("return 0.25", 12, "0.25 is a float; write 1/4"),
        ("return 'é', 1e-3", 17, "write 1/1000"),
        ("return 1e999", 12, "outside the subset"),
        ("return 1j", 12, "outside the subset"),
        ("return b'a'", 12, "outside the subset"),
        ("return f'{p}'", 12, "outside the subset"),
        ("return ''", 12, "the end is None"),
        ("return '\\ud800'", 12, "not Unicode"),
        ("return '\\q'", 12, "invalid escape"),
        ("return 1if p else 2", 12, "invalid decimal"),
        ("return (1", 12, "never closed; write valid Python"),
        ("return 0x" + "f" * 2501, 12, "over 10,000 bits"),
        ("while p: pass", 5, "'while p: pass' is outside the subset; write `for _ in range"),
        ("for x in p: break", 17, "use `if`"),
        ("for x in p: pass\n    else: pass", 5, "no `else`"),
        ("import os", 5, "use only len"),
        ("return weights(p)", 12, "in place of recursion"),
        ("return open('f')", 12, "no function 'open'"),
        ("return q", 12, "no value 'q'"),
        ("return p(1)", 12, "no function 'p'"),
        ("return [1]", 12, "write a tuple"),
        ("return {1}", 12, "write a tuple"),
        ("return sum([x for x in p])", 16, "give a generator directly"),
        ("x = (y for y in p)", 9, "give a generator directly"),
        ("return len(y for y in p)", 15, "give a generator directly"),
        ("return sum(x for x in (y for y in p))", 27, "one generator"),
        ("return sum(x async for x in p)", 33, "plain `for`"),
        ("return sum(1 for x in p if y for y in p)", 32, "no value 'y'"),
        ("return p.__class__", 12, "the only method is .count"),
        ("return p.index('a')", 12, "the only method is .count"),
        ("len = 1", 5, "len is built in"),
        ("return sum(1 for max in p)", 22, "max is built in"),
        ("return lambda: 1", 12, "at the top level"),
        ("def inner(): pass", 5, "at the top level"),
        ("p[0] = 1", 5, "build a new tuple"),
        ("x, *y = p", 8, "no name or star"),
        ("x = y, z = p", 5, "unpack in an assignment of its own"),
        ("return max(p, default=0)", 19, "for a default, write `x if"),
        ("return p is None", 12, "write == or !="),
        ("return 1 << 2", 12, "use + - *"),
        ("return {**p}", 12, "key: value"),
        ("return sum(p, 1)", 12, "sum has 2 arguments"),
        ("return range()", 12, "range has 0 arguments"),
        ("return p[0] in 'ab'", 12, "a token has no parts"),
        ("for t in 'ab': pass", 5, "a token has no parts"),
        ("return 'a' * 2", 12, "a token has no parts"),
        ("return (x := 1)", 13, "outside the subset"),
        ("len(p)", 5, "write assignments"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_gives_the_line_the_column_and_what_to_write(body, column, said):
    error = refusal(HEAD + body)
    assert str(error).startswith(f"line 2: at column {column}, ")
    assert said in str(error)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "the last definition is not `def weights(prefix)`"),
        ("weights = 1", 1, "the last definition"),
        ("\ndef weights(a, b): pass", 2, "the last definition"),
        ("def weights(p): pass\nx = 1", 1, "the last definition"),
        ("x = 1\nx = 2", 2, "'x' is defined already"),
        ("def len(p): pass", 1, "'len' is defined already"),
        ("import os", 1, "use only len"),
        ("print(1)", 1, "write only def and NAME = value"),
        ("@len\ndef weights(p): pass", 2, "no decorator"),
        ("N: int = 1", 1, "leave out the annotation"),
        ("def weights(p=1): pass", 1, "default"),
        ("def weights(*p): pass", 1, "default"),
        ("def weights(p, /): pass", 1, "default"),
        ("def f(p, p): pass", 1, "a name of its own"),
        ("def f(len): pass", 1, "a name of its own"),
        ("def f(): pass\nx = f", 2, "call it with 0 argument"),
        ("def f(a): pass\nx = f(1, 2)", 2, "call it with 1 argument"),
        ("f = 1\nx = f()", 2, "do not call it"),
        ("def f(): return g()\ndef g(): pass", 1, "define it above"),
        ("x = 1\ny = '\0'", 2, "null character"),
    ],
)
def test_definitions_are_checked(text, line, said):
    error = refusal(text)
    assert error.line == line
    assert said in str(error)


def test_annotations_of_a_function_mean_nothing():
    assert parse("def weights(p: tuple[str, ...]) -> dict: pass") == parse(HEAD + "pass")


def test_the_type_parameters_of_later_pythons_are_refused(monkeypatch):
    module = ast.parse(HEAD + "pass")
    module.body[0].type_params = ["T"]
    with monkeypatch.context() as patch:
        patch.setattr(ast, "parse", lambda _: module)
        assert "outside the subset" in refusal(HEAD + "pass").cause


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("#" * parsing.MAX_PROGRAM_CHARACTERS, id="characters"),
        pytest.param("return " + "1," * tree.MAX_PROGRAM_NODES, id="nodes"),
        pytest.param("return " + "-" * 150 + "1", id="signs"),
        pytest.param("return " + "-" * 100_000 + "1", id="many signs"),
        pytest.param("return " + "1+" * 90_000 + "1", id="sum"),
        pytest.param("return " + "1+" * 900 + "1", id="shorter sum"),
        pytest.param("return " + "2**" * 50_000 + "1", id="powers"),
        pytest.param("return p" + "[0]" * 60_000, id="indices"),
        pytest.param("return " + "p or " * 10_000 + "1", id="or"),
        pytest.param("if p: pass" + "\n    elif p: pass" * 9_000, id="elif"),
        pytest.param("return sum(1" + " for x in p" * 9_000 + ")", id="clauses"),
        pytest.param("return " + "1 < (" * 40 + "p" + ") < 2" * 40, id="doubling chains"),
    ],
)
def test_a_text_past_a_limit_is_refused(body):
    assert "the program has over" in refusal(HEAD + body, TooLarge).cause


def test_deep_brackets_are_refused():
    assert "too many nested" in refusal(HEAD + "return " + "(" * 9_000 + ")" * 9_000).cause


def test_the_deepest_program_has_a_standard_text():
    program = parse(HEAD + "return " + "-" * (tree.MAX_PROGRAM_DEPTH - 4) + "1")
    assert program[0].height == tree.MAX_PROGRAM_DEPTH
    assert parse(tree.format_program(program)) == program
