"""The standard text and the code of a program, and the rules that it must keep."""

import pytest

from cpi import Program
from cpi.families.program.checking import rises, shortest
from cpi.families.program.parsing import parse_program
from cpi.forms.pattern import tree

COUNT = "n ~ geometric(1/3) from 1; "


@pytest.mark.parametrize(
    "text",
    [
        "ε",
        "'a' 'b' [1/3] | ε [2/3]",
        "('a' 'b')^2 ('c'^2)^(1 + 2) 'c'^2",
        "('a' [1/2] | 'b' [1/2]) [1/2] | 'c' 'd'^2 [1/2]",
        "x='a'^2 y=('a' 'b') z=(x y) x3=z relabel(reverse(x3), 'a' -> 'b', 'b' -> 'c')",
        "(x='a' x) x='b' reverse(x)",
        "x='a' (x [1/2] | x x [1/2])",
        "x='a' (x 'b')^2 x^2",
        "x='a' ((y=x y)^2 [1/2] | y=(y=x for n to 2 (y^n)) y [1/2])",
        f"({COUNT}'a'^n) {COUNT}('a'^n [1/2] | m ~ geometric(1/2) from 0; 'b'^m [1/2])",
        f"{COUNT}x='a'^n for m to n (x^m [1/2] | 'b' [1/2])^2",
        "for n to 2 (for m to n (for k to m (for j to k (for n4 to j ('a'^n4)))))",
    ],
)
def test_standard_text_is_printed_as_it_was_read(text):
    assert str(Program(text=text)) == text


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("", "ε"),
        ("ε \"a\" ε (('b') 'c'^2) ε", "'a' 'b' 'c'^2"),
        ("'a'^2 'b' ('c' 'd')", "'a'^2 'b' 'c' 'd'"),
        ("'a'^2 'b'^2 'c' 'd'", "'a'^2 'b'^2 'c' 'd'"),
        ("'a' ('b' 'c'^2) 'd'", "'a' 'b' 'c'^2 'd'"),
        ("'a' [1.0]", "'a'"),
        ("size~geometric(.5)from 99999;'a'^(size)", "n ~ geometric(1/2) from 99999; 'a'^n"),
        ("for i to 2 (for n to i ('a'^(n + i)))", "for n to 2 (for m to n ('a'^(m + n)))"),
        (
            "w='a' relabel(w, 'b'->'c', 'c'->'c', 'a'->'b')",
            "x='a' relabel(x, 'a' -> 'b', 'b' -> 'c')",
        ),
        ("w='a' relabel(w)", "x='a' x"),
    ],
)
def test_other_spellings_get_the_standard_text(text, standard):
    assert Program(text=text).text == standard


def test_awkward_tokens_survive_printing():
    tokens = ["'", '"', "\\", "ε", "a b", "\n"]
    model = Program(text=" ".join(map(repr, tokens)))
    assert Program(text=str(model)).probability(tokens) == 1


# Each node is its kind in three bits, then its own fields and children.
@pytest.mark.parametrize(
    ("text", "alphabet", "body"),
    [
        ("'a' 'b' [1/3] | ε [2/3]", "ab", "010 1  000 011 0 1  000 1  01000"),
        (
            "x='a' y=x relabel(reverse(y), 'b' -> 'c')",
            "abc",
            "110  000 010 00  110  111 0 1  111 1 1 011 01 10",
        ),
        (
            "n ~ geometric(1/3) from 2; for m to n ('a'^m 'a'^n 'a')",
            "a",
            "101 01000 011  100 1  001 010  011 11 000 010  011 10 000 010  000 010",
        ),
        ("x='a' for n to 2 (x^n)", "a", "110 000 010  100 01011  011 1 111 0 1"),
    ],
)
def test_codewords(check_codeword, text, alphabet, body):
    check_codeword(Program(text=text), alphabet, body)


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("'a' 'b' ('c' [1/2] | 'c' 'd' [1/2])", 3),
        ("n ~ geometric(1/2) from 2; ('a' 'b' 'c')^n ('d'^n [1/2] | 'd'^9 [1/2])", 8),
        ("n ~ geometric(1/2) from 2; x='a'^n y=(x 'b') (y^n [1/2] | x^9 [1/2])", 11),
        ("(n ~ geometric(1/2) from 3; 'a'^n)^2", 6),
        ("x=('a' 'b') n ~ geometric(1/2) from 2; for i to 1 (x^i x^n)", 8),
    ],
)
def test_the_fewest_tokens(text, length):
    assert shortest(parse_program(text), {}) == length


@pytest.mark.parametrize("operator", tree.OPERATORS)
def test_a_count_rises_just_where_its_values_show_it(operator):
    for least in range(3):
        for other in range(3):
            for count in (operator, "n", other), (operator, other, "n"):
                values = [tree.count_value(count, {"n": n}) for n in range(least, least + 4)]
                rising = values == sorted(set(values))
                assert rises(count, {"n": least}) == rising
                for outer in ("+", count, 1), ("+", 1, count):
                    assert rises(outer, {"n": least}) == rising


def test_a_count_rises_only_if_its_parts_do():
    product = ("*", "n", "m")
    for count in ("+", product, 1), ("+", 1, product):
        assert [rises(count, {"n": 1, "m": least}) for least in (0, 1)] == [False, True]


def test_a_program_whose_probabilities_are_no_finite_sums_is_refused(complaint):
    assert complaint(Program, text="('a' [1/2] | ε [1/2])^2") == (
        "a repeated part can be empty; make it emit at least one token"
    )
    assert complaint(Program, text=f"{COUNT}m ~ geometric(1/2) from 0; 'a'^(n*m)") == (
        "the count n*m does not always rise with its variables; "
        "draw factors and exponents from 1, and the base of a varying power from 2"
    )


def test_the_standard_text_must_be_within_the_limits_too(monkeypatch, complaint):
    monkeypatch.setattr("cpi.families.program.parsing.MAX_CHARACTERS", 6)
    assert complaint(Program, text="'a''b'") == "the program has over 6 characters; shorten it"
