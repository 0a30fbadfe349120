"""The text of a valid next-token program, read into nested tuples (kind, label, *children)."""

import ast
from functools import cache, reduce
from itertools import pairwise
from typing import Any

from spec.reference.families.syntax import Node

_NONE, _ZERO, _ONE = ("None", None), ("number", 0), ("number", 1)


@cache
def definitions(text: str) -> list[Node]:
    """The functions and constants. A variable's label tells it from others of the same name."""
    found: list[Node] = []
    names: dict[str, Node] = {}
    for part in ast.parse(text).body:
        if isinstance(part, ast.FunctionDef):
            parameters = [parameter.arg for parameter in part.args.args]
            local: dict[str, Node] = {name: ("variable", name) for name in _assigned(part)}
            local |= {name: ("variable", slot) for slot, name in enumerate(parameters)}
            found.append(("function", len(parameters), _block(part.body, names | local)))
            names[part.name] = ("call", len(found) - 1)
        elif isinstance(part, ast.Assign):
            found.append(("let", None, _read(part.value, names)))
            names[ast.unparse(part.targets[0])] = ("constant", len(found) - 1)
    return found


def _assigned(at: ast.AST) -> list[str]:
    if isinstance(at, ast.Name) and isinstance(at.ctx, ast.Store):
        return [at.id]
    inner = [] if isinstance(at, ast.comprehension) else ast.iter_child_nodes(at)
    return [name for part in inner for name in _assigned(part)]


def _block(statements: list[ast.stmt], names: dict[str, Node]) -> Node:
    nodes = []
    for at in statements:
        if isinstance(at, ast.Assign):
            pairs = pairwise(_read(part, names) for part in [at.value, *at.targets])
            nodes += [("assign", None, target, value) for value, target in pairs]
        elif not isinstance(at, ast.Pass | ast.Expr):
            nodes.append(_read(at, names))
    return ("block", None, *nodes)


def _read(at: Any, names: dict[str, Node]) -> Node:
    def node(kind: str | ast.AST, *parts: Any) -> Node:
        name = kind if isinstance(kind, str) else type(kind).__name__.lower()
        return (name, None, *(_read(part, names) for part in parts))

    match at:
        case tuple():
            return at
        case list():
            return _block(at, names)
        case None | ast.Constant(None):
            return _NONE
        case ast.Constant(value):
            return ("token" if isinstance(value, str) else "number", value)
        case ast.Name(name):
            return names[name]
        case ast.BoolOp(op, parts):
            return reduce(lambda rest, part: node(op, part, rest), parts[::-1])  # type: ignore
        case ast.Compare(left, ops, rest):
            tests = list(map(node, ops, [left, *rest], rest))
            return reduce(lambda rest, test: node("and", test, rest), tests[::-1])
        case ast.UnaryOp(op, operand):
            return node(op, operand)
        case ast.BinOp(left, op, right):
            return node(op, left, right)
        case ast.AugAssign(target, op, value):
            return node("assign", target, node(op, target, value))
        case ast.Subscript(value, ast.Slice(lower, upper, step)):
            return node("slice", value, lower, upper, step)
        case ast.Subscript(value, index):
            return node("index", value, index)
        case ast.Dict(keys, values):
            pairs = (node("tuple", *pair) for pair in zip(keys, values, strict=True))
            return node("dict", node("tuple", *pairs))
        case ast.DictComp(key, value, clauses):
            return node("dict", _generator(ast.Tuple([key, value], ast.Load()), clauses, names))
        case ast.GeneratorExp(element, clauses):
            return _generator(element, clauses, names)
        case ast.Call(ast.Attribute(value), [item]):
            return node("count", value, item)
        case ast.Call(ast.Name(name), parts) if name in names:
            return (*names[name], *(_read(part, names) for part in parts))
        case ast.Call(ast.Name("range"), parts):
            return node("range", *[*[_ZERO] * (len(parts) == 1), *parts, _ONE][:3])
        case ast.Call(ast.Name(name), parts):
            return node(name, parts[0] if len(parts) == 1 else node("tuple", *parts))
        case ast.For(target, source, body):
            return node(at, target, source, body)
        case ast.If(test, body, orelse) | ast.IfExp(test, body, orelse):
            return node(at, test, body, orelse)
    return node(at, *(at.elts if isinstance(at, ast.Tuple) else [at.value]))


def _generator(element: ast.expr, clauses: list[ast.comprehension], names: dict[str, Node]) -> Node:
    if not clauses:
        return ("yield", None, _read(element, names))
    first, *rest = clauses
    inner = names | {name: ("variable", object()) for name in _assigned(first.target)}
    body = _generator(element, rest, inner)
    for test in first.ifs[::-1]:
        body = ("when", None, _read(test, inner), body)
    return ("each", None, _read(first.target, inner), _read(first.iter, names), body)
