"""Programs that give the weights of the next token. The language is ours, and Python's."""

import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from spec.reference import codes
from spec.reference.families.model import Model
from spec.reference.families.next_token_syntax import definitions
from spec.reference.families.syntax import Node
from spec.reference.values import Sentence

_KINDS = """number token None variable constant call tuple usub uadd not len abs sum min max all any
    dict add sub mult div floordiv mod pow eq noteq lt lte gt gte in notin and or index count ifexp
    range slice each when yield block assign if for return function let""".split()  # noqa: SIM905
_MOST_PREFIXES, _LONGEST_PREFIX = 2_000, 100
"""The mass counts as known if the prefixes that a draw can reach are within these limits."""


def _opaque(value: Any) -> Any:
    """Python would take a token for a sequence of characters, and we do not."""
    if isinstance(value, str):
        raise TypeError("a token has no parts")
    return value


_ON_ANY: dict[str, Callable[..., Any]] = {
    "tuple": lambda *members: members,
    "yield": lambda member: [member],
    "not": operator.not_,
    "eq": operator.eq,
    "noteq": operator.ne,
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
    "in": lambda x, members: x in _opaque(members),
    "notin": lambda x, members: x not in _opaque(members),
    "index": lambda members, key: _opaque(members)[key],
    "count": lambda members, x: _opaque(members).count(x),
}
_ON_ALL_BUT_TOKENS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "floordiv", "mod")},
    **{f.__name__: f for f in (len, abs, sum, min, max, all, any, dict, range)},
    "usub": operator.neg,
    "uadd": operator.pos,
    "mult": operator.mul,
    "div": Fraction,
    "pow": lambda base, exponent: (Fraction(1) * base) ** operator.index(exponent),
    "slice": lambda members, *bounds: members[slice(*bounds)],
}


def _bind(target: Node, value: Any, variables: dict[Any, Any]) -> None:
    if target[0] == "variable":
        variables[target[1]] = value
    else:
        for part, member in zip(target[2:], _opaque(value), strict=True):
            _bind(part, member, variables)


def _value(node: Node, variables: dict[Any, Any], defined: list[Any]) -> Any:
    """A statement's value, like a generator's, is an iterator: over what it would return."""
    kind, label, *children = node

    def child(place: int) -> Any:
        return _value(children[place], variables, defined)

    def loop() -> Iterator[Any]:
        for member in _opaque(child(1)):
            _bind(children[0], member, variables)
            yield from child(2)

    values = map(child, range(len(children)))
    match kind:
        case "number" | "token" | "None":
            return label
        case "variable" | "constant":
            return variables[label] if kind == "variable" else defined[label]
        case "call":
            return next(_value(defined[label], dict(enumerate(values)), defined), None)
        case "and" | "or":
            return first if bool(first := child(0)) == (kind == "or") else child(1)
        case "if" | "ifexp":
            return child(1 if child(0) else 2)
        case "when":
            return child(1) if child(0) else []
        case "for" | "each":
            return loop()
        case "block":
            return (returned for statement in values for returned in statement)
        case "assign":
            _bind(children[0], child(1), variables)
            return []
        case "return":
            return [child(0)]
    if kind in _ON_ANY:
        return _ON_ANY[kind](*values)
    result = _ON_ALL_BUT_TOKENS[kind](*map(_opaque, values))
    return int(result) if isinstance(result, Fraction) and result.denominator == 1 else result


def _nodes(nodes: Sequence[Node]) -> list[Node]:
    return [inner for node in nodes for inner in [node, *_nodes(node[2:])]]


class NextTokenProgram(Model):
    """Each token's chance is its weight over the sum of the weights, given the tokens before it.

    >>> NextTokenProgram(text="def weights(p): return {'a': 2, None: len(p)}").probability("a")
    Fraction(1, 3)
    """

    family: str = "next_token"
    text: str

    def weights(self, prefix: Sentence) -> dict[str | None, Fraction]:
        """The weights above 0, of tokens and of None for the end. A step that fails has none."""
        defined: list[Any] = []
        try:
            for kind, _, body in definitions(self.text):
                defined.append(_value(body, {}, defined) if kind == "let" else body)
            found = _value(("call", -1, ("variable", 0)), {0: prefix}, defined)
            valid = all(isinstance(key, str | None) and w >= 0 for key, w in found.items())
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            return {}
        return {key: Fraction(weight) for key, weight in found.items() if weight} if valid else {}

    def _probability(self, sentence: Sentence) -> Fraction:
        return self.prefix_probability((*sentence, None))

    def prefix_probability(self, tokens: tuple[Any, ...]) -> Fraction:
        """The chance that a draw begins with these tokens, whether or not it ever ends."""
        steps = ((self.weights(tokens[:k]), token) for k, token in enumerate(tokens))
        return Fraction(prod(w[token] / sum(w.values()) if token in w else 0 for w, token in steps))

    def mass(self) -> Fraction | None:
        """The sum over all sentences, if few and short prefixes hold them all."""
        pending: list[Sentence] = [()]
        reached = []
        while pending:
            reached.append(prefix := pending.pop())
            pending += [(*prefix, token) for token in self.weights(prefix) if token]
            if len(reached) - 1 > _MOST_PREFIXES or len(prefix) > _LONGEST_PREFIX:
                return None
        return sum(map(self._probability, reached), Fraction(0))

    def vocabulary(self) -> set[str]:
        return {node[1] for node in _nodes(definitions(self.text)) if node[0] == "token"}

    def code(self, alphabet: Sequence[str]) -> str:
        """Each node from the top down. Variables are numbered as they come, parameters first."""
        bits = codes.gamma(len(definitions(self.text)))
        for definition in definitions(self.text):
            slots = {slot: slot for slot in range(definition[1] or 0)}
            for kind, label, *children in _nodes([definition]):
                bits += codes.index(_KINDS.index(kind), len(_KINDS))
                number = slots.setdefault(label, len(slots)) if kind == "variable" else label
                if kind == "token":
                    bits += codes.token(label, alphabet)
                elif label is not None:
                    bits += codes.natural(number)
                if kind in ("call", "tuple", "block"):
                    bits += codes.natural(len(children))
        return bits
