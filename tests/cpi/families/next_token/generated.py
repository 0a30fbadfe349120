"""Random texts of the whole subset, and what CPython makes of a text when it divides exactly."""

import ast
import operator
import warnings
from fractions import Fraction

from hypothesis import strategies as st

from benchmarks.exact_python import weights_function

_FORMS = {
    "number": [
        *(f"({{number}} {op} {{number}})" for op in ("+", "-", "*", "/", "//", "%", "and", "or")),
        *(f"({{number}} {op} {{number}})" for op in ("==", "!=", "<", "<=", ">", ">=")),
        *(f"({{row}} {op} {{row}})" for op in ("==", "<", ">=")),
        *(f"{name}({{row}})" for name in ("len", "sum", "min", "max", "all", "any")),
        *(f"{name}({{number}} {{clauses}})" for name in ("sum", "min", "max", "all", "any")),
        "({number} ** (2 - {number} % 4))",
        "({number} < {number} <= {number})",
        "({number} and {number} and {number} or {number})",
        "({number} if {any} else {number})",
        "(-{number})",
        "(+{number})",
        "(not {any})",
        "abs({number})",
        "max({number}, {number})",
        "min({number}, {number}, {number})",
        "({any} == {any})",
        "({any} in {row})",
        "({any} not in {table})",
        "({token} < {token})",
        "{row}[{number} % 3 - 1]",
        "{row}.count({number})",
        "prefix.count({token})",
        "len({table})",
        "sum({table})",
        "{table}[{number} % 2]",
        "helper({number}, {number})",
    ],
    "row": [
        "({number},)",
        "({number}, {number}, {number})",
        "({row}[:] + ({number},))",
        "(({number}, 1) * ({number} % 3))",
        "({number} % 3 * (1, 2))",
        "range({number} % 5)",
        "range({number} % 3, 4)",
        "range(4, {number} % 3, -1)",
        "{row}[{number}:]",
        "{row}[:{number}]",
        "{row}[::{number}]",
    ],
    "table": [
        "{{{number}: {number}, 0: {number}, True: 3}}",
        "{{{any}: {number}}}",
        "{{{number}: {number} {clauses}}}",
    ],
    "token": ["max(prefix + ('a',))", "('a', 'b')[{number} % 2]"],
    "clauses": [
        "for k in {row}",
        "for x in {row} if {number}",
        "for k in {row} if {number} if k for j in range(k % 3)",
        "for x, y in (({number}, 1), (2, {number}))",
    ],
}
_LEAVES = {
    "number": ["0", "1", "2", "3", "True", "False", "(1/2)", "x", "x", "y", "k", "len(prefix)"],
    "row": ["()", "(1, 2)", "ROW", "range(3)", "(x, y, 2)"],
    "table": ["{{}}", "{{0: 1, 1: x}}", "{{1: x, 0: 1}}"],
    "token": ["'a'", "'b'", "(('a',) + prefix)[-1]"],
    "clauses": ["for k in ROW", "for y in range(3)"],
}
_STATEMENTS = [
    "x = {number}",
    "x = y = {number}",
    "x, y = y, {number}",
    "(x, (k, y)) = ({number}, {row})",
    "x += {number}",
    "y //= {number}",
    "y -= {number}",
    "pass",
]
_COMPOUND = [
    "if {any}:\n{block}",
    "if {number}:\n{block}\nelif {number}:\n{block}\nelse:\n{block}",
    "for k in {row}:\n{block}",
    "for y in {table}:\n{block}",
    "if {number}:\n    return {{'a': abs({number}), None: 1}}",
]
_PROGRAM = '''"""A docstring."""
ROW = (2, 0, 3)
k = 1
def helper(x, y):
    prefix = ('b',)  # A comment.
    return x - 2 * y + k
def weights(prefix):
    x, y = len(prefix), 2
    {start}
{block}
    return {{'a': 50 + {number}, {token}: abs(x), 'b': abs(y), None: 1}}
'''


class _Filler:
    def __init__(self, random, depth):
        self.random, self.depth = random, depth

    def __getitem__(self, sort):
        random, inner = self.random, _Filler(self.random, self.depth - 1)
        if sort == "start":
            return random.choice(["k = 0", "k = 2", "k = 3", "pass"])
        if sort == "block":
            forms = _STATEMENTS + _COMPOUND * (self.depth > 1)
            lines = (random.choice(forms).format_map(inner) for _ in range(random.randint(1, 2)))
            return "\n".join("    " + line for line in "\n".join(lines).split("\n"))
        if sort == "any":
            sort = random.choice(["number", "number", "row", "table", "token"])
        elif sort != "clauses" and random.random() > 0.985:
            return random.choice(["None", "ROW", "{1: 2}", "(2/3)", "prefix[-1:][:0]"])
        deep = self.depth > 0 and random.random() > 0.25
        return random.choice((_FORMS if deep else _LEAVES)[sort]).format_map(inner)


def program_text(random):
    """A valid text. About half of its steps fail."""
    return _PROGRAM.format_map(_Filler(random, random.choice([1, 2, 2, 3])))


def program_texts():
    return st.randoms(use_true_random=True).map(program_text)


def _whole(number):
    return number.numerator if type(number) is Fraction and number.denominator == 1 else number


def _power(base, exponent):
    return (Fraction(1) * base) ** operator.index(exponent)


_EXACT = {"Div": Fraction, "Pow": _power, "Add": operator.add, "Sub": operator.sub}
_EXACT |= {"Mult": operator.mul, "Mod": operator.mod, "FloorDiv": operator.floordiv, "sum": sum}


def _whole_results(function):
    return lambda *arguments: _whole(function(*arguments))


def cpython_weights(text, prefix):
    """The weights above 0, or none if the step fails."""
    names = {name: _whole_results(function) for name, function in _EXACT.items()}
    try:
        with warnings.catch_warnings(action="ignore"):
            found = weights_function(ast.parse(text), names)(prefix)
        valid = all(isinstance(key, str | None) and w >= 0 for key, w in found.items())
    except (ArithmeticError, AttributeError, LookupError, NameError, TypeError, ValueError):
        return {}
    return {key: weight for key, weight in found.items() if weight} if valid else {}
