"""Total arithmetic expressions: their text, their value and their code.

An expression is a natural, a variable's name, or (operator, left, right). Dividing by 0 or taking
a remainder by 0 gives 0, an exponent is rounded down, and 0 to a negative power is 0. Those rules
give every code a meaning. A user does not expect them, so `evaluate` can refuse to apply them.
"""

import ast
import math
import warnings
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from mdl.codes import BitReader, BitWriter
from mdl.errors import InputError, TooLarge, quoted

Expression: TypeAlias = "int | str | tuple[str, Expression, Expression]"
Number: TypeAlias = Fraction | int

MAX_CHARACTERS = 2_000
MAX_DEPTH = 50
MAX_VALUE_BITS = 100_000
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.Pow: "^"}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "^": 3}


def parse_expression(text: str, variables: Sequence[str], operators: str) -> Expression:
    """Read an expression that uses only these variables and operators. Nothing is executed.

    >>> parse_expression("1 / (n + 2)", ["n"], "+/")
    ('/', 1, ('+', 'n', 2))
    """
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"an expression has over {MAX_CHARACTERS:,} characters", "shorten it")
    names = f", {', '.join(variables)}" if variables else ""
    remedy = f"use only whole numbers{names}, brackets and {' '.join(operators)}"

    def convert(node: ast.expr, depth: int) -> Expression:
        if depth > MAX_DEPTH:
            raise _too_deep()
        match node:
            case ast.Constant(value=int(value)) if not isinstance(value, bool):
                return value
            case ast.Name(id=name) if name in variables:
                return name
            case ast.BinOp(left, op, right) if _OPERATORS.get(type(op), "?") in operators:
                return _OPERATORS[type(op)], convert(left, depth + 1), convert(right, depth + 1)
            case ast.UnaryOp(ast.USub(), operand) if "-" in operators:
                return "-", 0, convert(operand, depth + 1)
        raise InputError(f"the expression {quoted(text)} has a part that is not allowed", remedy)

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip().replace("^", "**"), mode="eval")
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    except (SyntaxError, ValueError) as error:
        if "nested" in str(error):
            raise _too_deep() from None
        raise InputError(f"{quoted(text)} is not an expression", remedy) from None
    return convert(tree.body, 0)


def _too_deep() -> TooLarge:
    return TooLarge(f"an expression is nested over {MAX_DEPTH} deep", "simplify it")


def format_expression(expression: Expression, binding: int = 0) -> str:
    """Text that `parse_expression` reads back, with no more brackets than it needs."""
    if not isinstance(expression, tuple):
        return str(expression)
    operator, left, right = expression
    own, power = _BINDING[operator], operator == "^"
    sign = f" {operator} " if own == 1 else operator
    text = format_expression(left, own + power) + sign + format_expression(right, own + 1 - power)
    return f"({text})" if own < binding else text


def evaluate(expression: Expression, values: Mapping[str, int], total: bool = True) -> Number:
    """The exact value. One of over `MAX_VALUE_BITS` bits is refused.

    Unless `total`, so is one that needs a rule that ordinary arithmetic lacks.
    """
    if not isinstance(expression, tuple):
        return values[expression] if isinstance(expression, str) else expression
    operator = expression[0]
    left, right = evaluate(expression[1], values, total), evaluate(expression[2], values, total)
    if operator == "+":
        return left + right
    if operator == "-":
        return left - right
    if operator == "*":
        return left * right
    if not total:
        _require_ordinary(expression, left, right)
    if operator == "^":
        return _power(left, math.floor(right))
    if right == 0:
        return 0
    return Fraction(left, right) if operator == "/" else left % right


def _require_ordinary(
    part: tuple[str, Expression, Expression], left: Number, right: Number
) -> None:
    is_power = part[0] == "^"
    if is_power and right.denominator > 1:
        raise InputError(
            f"{quoted(format_expression(part))} has an exponent that is not whole",
            "use whole exponents, since a root is seldom rational",
        )
    if (left == 0 and right < 0) if is_power else right == 0:
        raise InputError(
            f"{quoted(format_expression(part))} divides by 0", "keep the divisor away from 0"
        )


def is_plain(expression: Expression) -> bool:
    """Whether its form shows that ordinary arithmetic serves at all naturals if it does at 0 and 1.

    Without - or %, a part is 0 at all positive values or at none. Without / too, it is whole.
    """
    if not isinstance(expression, tuple):
        return True
    operator, left, right = expression
    doubtful = (
        {"/": "-%", "%": "-%", "^": "-/"}.get(operator, "") if variables_of(expression) else ""
    )
    return is_plain(left) and is_plain(right) and set(doubtful).isdisjoint(format_expression(right))


def _power(base: Number, exponent: int) -> Number:
    size = (max(abs(base.numerator), base.denominator) - 1).bit_length()
    if size * abs(exponent) > MAX_VALUE_BITS:
        raise TooLarge(f"a power has over {MAX_VALUE_BITS:,} bits", "use a smaller exponent")
    if exponent >= 0:
        power: Number = base**exponent
        return power
    return Fraction(base) ** exponent if base else 0


def variables_of(expression: Expression) -> set[str]:
    """The variables that an expression mentions."""
    if isinstance(expression, tuple):
        return variables_of(expression[1]) | variables_of(expression[2])
    return {expression} if isinstance(expression, str) else set()


def write_expression(
    writer: BitWriter, expression: Expression, variables: Sequence[str], operators: str
) -> None:
    """Write an expression in prefix order."""
    writer.flag(isinstance(expression, str))
    if isinstance(expression, str):
        writer.index(variables.index(expression), len(variables))
        return
    writer.flag(isinstance(expression, int))
    if isinstance(expression, int):
        writer.natural(expression)
        return
    writer.index(operators.index(expression[0]), len(operators))
    write_expression(writer, expression[1], variables, operators)
    write_expression(writer, expression[2], variables, operators)


def read_expression(reader: BitReader, variables: Sequence[str], operators: str) -> Expression:
    """Undo `write_expression`."""
    if reader.flag():
        return variables[reader.index(len(variables))]
    if reader.flag():
        return reader.natural()
    operator = operators[reader.index(len(operators))]
    left = read_expression(reader, variables, operators)
    return operator, left, read_expression(reader, variables, operators)
