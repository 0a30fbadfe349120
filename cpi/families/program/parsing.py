"""Reading a program's text. Nothing is executed."""

import ast
import re
import warnings
from fractions import Fraction
from typing import NamedTuple

from cpi.arithmetic import Expression, parse_expression
from cpi.forms.pattern import tree
from mdl.errors import InputError, TooLarge, quoted
from mdl.lengths import as_distribution
from mdl.rational import as_probability

MAX_CHARACTERS = 100_000
_LEXEME = re.compile(
    r"""'(?:[^'\\\n]|\\.)+'|"(?:[^"\\\n]|\\.)+"|[A-Za-z_]\w*|[0-9.]+(?:/[0-9]+)?|->|\S"""
)
_NAME = re.compile(r"(?!(?:for|to|from|reverse|relabel|geometric)$)[A-Za-z_]\w*")
_ENDS = {"", ")", "[", "|"}


class _Scope(NamedTuple):
    """The user's names for the variables in scope, by slot, and how deep the text is nested."""

    counts: tuple[str, ...] = ()
    strings: tuple[str, ...] = ()
    depth: int = 0

    def within(self, count: str = "", string: str = "") -> "_Scope":
        if self.depth >= tree.MAX_DEPTH:
            raise TooLarge(f"the program is nested over {tree.MAX_DEPTH} deep", "flatten it")
        if (name := count or string) in self.counts + self.strings:
            raise InputError(f"the name {name} is already in use", "choose another")
        counts = (*self.counts, count) if count else self.counts
        return _Scope(counts, (*self.strings, string) if string else self.strings, self.depth + 1)


def parse_program(text: str) -> tree.Node:
    """The tree of a program's text."""
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"the program has over {MAX_CHARACTERS:,} characters", "shorten it")
    parser = _Parser(_LEXEME.findall(text))
    node = parser.choice(_Scope())
    parser.expect("")
    return node


class _Parser:
    def __init__(self, lexemes: list[str]) -> None:
        self._lexemes = [*lexemes, "", ""]
        self._position = 0

    def _peek(self, ahead: int = 0) -> str:
        return self._lexemes[self._position + ahead]

    def _take(self, wanted: str, fits: bool = True) -> str:
        if not (fits and (lexeme := self._peek())):
            raise self._unexpected(wanted)
        self._position += 1
        return lexeme

    def _unexpected(self, wanted: str) -> InputError:
        before = " ".join(self._lexemes[max(0, self._position - 6) : self._position])
        found = quoted(self._peek()) if self._peek() else "the end"
        return InputError(f"the program has {found} after {quoted(before)}", f"put {wanted} there")

    def _accept(self, lexeme: str) -> bool:
        found = self._peek() == lexeme
        self._position += found and lexeme != ""
        return found

    def expect(self, *lexemes: str) -> None:
        for lexeme in lexemes:
            if not self._accept(lexeme):
                raise self._unexpected(lexeme or "the end")

    def choice(self, scope: _Scope) -> tree.Node:
        options, weights = [self._sequence(scope)], []
        if self._peek() not in ("[", "|"):
            return options[0]
        while True:
            self.expect("[")
            weights.append(self._chance())
            self.expect("]")
            if not self._accept("|"):
                break
            options.append(self._sequence(scope))
        as_distribution(weights, "the weights of a choice")
        return tree.Choice(tuple(options), tuple(weights)) if len(options) > 1 else options[0]

    def _chance(self) -> Fraction:
        if not (chance := as_probability(self._take("a probability"))):
            raise InputError("a probability is 0", "leave that part out")
        return chance

    def _sequence(self, scope: _Scope) -> tree.Node:
        parts: list[tree.Node] = []
        while self._peek() not in _ENDS:
            if self._peek(1) == "~":
                parts.append(self._draw(scope))
            elif self._peek(1) == "=":
                inner = scope.within(string=self._name())
                self.expect("=")
                parts.append(tree.Keep(self._power(scope), self._sequence(inner)))
            else:
                parts.append(self._power(scope))
        return tree.chain(parts)

    def _draw(self, scope: _Scope) -> tree.Node:
        inner = scope.within(count=self._name())
        self.expect("~", "geometric", "(")
        if (stop := self._chance()) == 1:
            raise InputError("a count is drawn with no chance of going on", "write it as a number")
        self.expect(")", "from")
        digits = self._peek()
        least = self._take("a whole number under 100,000", digits.isdecimal() and len(digits) < 6)
        self.expect(";")
        return tree.Draw(stop, int(least), self._sequence(inner))

    def _power(self, scope: _Scope) -> tree.Node:
        node = self._atom(scope.within())
        return tree.Repeat(node, self._count(scope)) if self._accept("^") else node

    def _atom(self, scope: _Scope) -> tree.Node:
        if self._peek().startswith(("'", '"')):
            return tree.Word((self._token(),))
        if self._accept("ε"):
            return tree.Word(())
        if self._accept("for"):
            inner = scope.within(count=self._name())
            self.expect("to")
            times = self._count(scope)
            return tree.Loop(self._bracketed(inner), times)
        return self._bracketed(scope) if self._peek() == "(" else self._reuse(scope)

    def _bracketed(self, scope: _Scope) -> tree.Node:
        self.expect("(")
        node = self.choice(scope)
        self.expect(")")
        return node

    def _reuse(self, scope: _Scope) -> tree.Reuse:
        """A kept string, within at most one reverse(…), within at most one relabel(…)."""
        if relabelled := self._accept("relabel"):
            self.expect("(")
        if reverse := self._accept("reverse"):
            self.expect("(")
        name = self._take("a quoted token or a kept string", self._peek() in scope.strings)
        if reverse:
            self.expect(")")
        pairs: dict[str, str] = {}
        while relabelled and not self._accept(")"):
            self.expect(",")
            if (token := self._token()) in pairs:
                raise InputError(f"{quoted(token)} is relabelled twice", "keep one")
            self.expect("->")
            pairs[token] = self._token()
        changes = sorted((old, new) for old, new in pairs.items() if old != new)
        return tree.Reuse(scope.strings.index(name), reverse, tuple(changes))

    def _name(self) -> str:
        return self._take("a name", bool(_NAME.fullmatch(self._peek())))

    def _token(self) -> str:
        try:
            with warnings.catch_warnings(action="ignore"):
                token = ast.literal_eval(self._peek())
            fits = isinstance(token, str) and bool(token.encode())
        except (SyntaxError, ValueError):
            token, fits = "", False
        self._take("a quoted token", fits)
        return str(token)

    def _count(self, scope: _Scope) -> Expression:
        """A name, a number, or arithmetic in brackets."""
        lexemes = [self._take("a count")]
        depth = int(lexemes[0] == "(")
        while depth:
            lexemes.append(self._take(")"))
            depth += (lexemes[-1] == "(") - (lexemes[-1] == ")")
        expression = parse_expression(" ".join(lexemes), scope.counts, tree.OPERATORS)
        return _renamed(expression, scope.counts)


def _renamed(expression: Expression, names: tuple[str, ...]) -> Expression:
    if isinstance(expression, tuple):
        return expression[0], _renamed(expression[1], names), _renamed(expression[2], names)
    return tree.count_name(names.index(expression)) if isinstance(expression, str) else expression
