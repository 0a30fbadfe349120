"""Next-token programs that use every part of their language."""

from collections.abc import Iterator

from proofs.checks.trial import Case

TEXTS = [
    "def weights(p): return {'a': len(p) < 2, 'b': p == ('a',), None: 1 / 2}",
    "def weights(p): return {'a': 1 / (len(p) + 1), None: 1 // (2 - len(p))}",
    """T = 'a', 'b'
def rank(t, p):
    x = y = 1
    for u in p:
        if u != t: return x
        x, y = y, x + y
    x += y
    return x
def weights(p): return {t: rank(t, p) for t in T[len(p) % 2 :] if len(p) < 3} or {None: 1}""",
]
_OPERANDS = "(-3, 0, 2, 3 / 2, 'a', (2, 0, 1))"
_OF_TWO = [
    *(f"x {op} y" for op in "+ - * / // % ** == != < <= > >= in and or".split()),  # noqa: SIM905
    *("x not in {y: 0}", "x[y]", "x.count(y)", "min(x, y)", "max(x, y)", "sum(range(x, 5, y))"),
    *("(x + x)[y:].count(2)", "len(x * y)", "{x: 1, y: 2}[x]", "0 < x <= y", "(x, 1) < (y, 2)"),
]
_OF_ONE = [
    *("-x", "+x", "not x", "abs(x)", "len(x)", "sum(x)", "all(x)", "any(x)", "1 if x else 2"),
    *("all(1 // k for k in x)", "any(1 / k for k in x)", "sum(k for k in range(x)[::-1] if k)"),
]


def operations() -> Iterator[Case]:
    """Programs whose weight shows an expression's value, with a prefix for each of its operands."""
    for expressions, count in (_OF_TWO, 36), (_OF_ONE, 6):
        for expression in expressions:
            text = (
                f"V = {_OPERANDS}\ndef weights(p):\n x, y = V[len(p) % 6], V[len(p) // 6]\n"
                f" return {{None: 99 + ({expression})}}"
            )
            yield text, [("a",) * size for size in range(count)]
