"""The written form of arithmetic and of programs, read into nested tuples (kind, *parts)."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from lark import Lark

Node: TypeAlias = tuple[Any, ...]

_GRAMMAR = r"""
?sum: product | sum PLUS product -> operation | sum MINUS product -> operation
?product: signed | product TIMES signed -> operation
?signed: power | MINUS signed -> negative
?power: count | count POWER signed -> operation
?count: NATURAL -> number | NAME -> variable | "(" sum ")"

?program: chain | option ("|" option)* -> choice
option: chain "[" CHANCE "]"
chain: part* (draw | keep)?
draw: NAME "~" "geometric" "(" CHANCE ")" "from" NATURAL ";" chain
keep: NAME "=" part chain
?part: atom | atom "^" count -> repeat
?atom: TOKEN -> word | "ε" -> word | "(" program ")" | string
    | "for" NAME "to" count "(" program ")" -> loop
    | "relabel" "(" string ("," TOKEN "->" TOKEN)* ")" -> relabel
string: NAME -> kept | "reverse" "(" NAME ")" -> reverse

PLUS: "+"
MINUS: "-"
TIMES: "*" | "/" | "%"
POWER: "^"
NATURAL: /[0-9]+/
CHANCE: /[0-9.]+(\/[0-9]+)?/
NAME: /[A-Za-z_]\w*/
TOKEN: /'([^'\\]|\\.)+'/ | /"([^"\\]|\\.)+"/
%ignore /\s+/
"""


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", start=["sum", "program"])


@lru_cache(maxsize=1 << 10)
def parse(text: str, start: str) -> Node:
    """The tree of a "sum" or of a "program".

    >>> parse("n + 2", "sum")
    ('operation', ('variable', 'n'), '+', ('number', '2'))
    """
    from lark import LarkError, Tree

    def plain(tree: Any) -> Any:
        return (str(tree.data), *map(plain, tree.children)) if isinstance(tree, Tree) else str(tree)

    try:
        return tuple(plain(_parser().parse(text, start)))
    except LarkError as error:
        raise ValueError(f"{text!r} is not a {start}: {error}") from None
