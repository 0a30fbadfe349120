"""Reads a text into a tree with `ast`, and refuses all that is outside the subset."""

import ast
import warnings
from collections import ChainMap
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import chain, filterfalse, pairwise
from numbers import Real

from cpi.families.next_token.tree import MAX_PROGRAM_DEPTH, Definitions, Kind, Node, require_small
from mdl.errors import InputError, TooLarge, quoted

MAX_PROGRAM_CHARACTERS = 200_000
"""The longest text of a next-token program."""
MAX_LITERAL_BITS = 10_000
"""The most bits in a number that a next-token program spells out."""

_BUILT_IN = ("len", "sum", "min", "max", "abs", "all", "any", "range")
_TAKE_APART = (Kind.LEN, Kind.INDEX, Kind.SLICE, Kind.COUNT)
_SEQUENCE_AT = {
    **dict.fromkeys((*_TAKE_APART, Kind.SUM, Kind.MIN, Kind.MAX, Kind.ALL, Kind.ANY), (0,)),
    **dict.fromkeys((Kind.IN, Kind.NOTIN, Kind.FOR, Kind.EACH), (1,)),
    **dict.fromkeys((Kind.ADD, Kind.MULT, Kind.MOD), (0, 1)),
}
"""Where Python would take a token for a sequence of characters."""
_REMEDIES = {
    "While": "write `for _ in range(…)`, with a bound",
    "Break Continue": "use `if`, or put the loop in a function and return",
    "Import ImportFrom": f"use only {', '.join(_BUILT_IN)}; a fraction is written 1/3",
    "List Set": "write a tuple, as in (1, 2)",
    "ListComp SetComp GeneratorExp": "give a generator directly to sum, min, max, all or any",
    "Attribute": "the only method is .count(x); loop over a dict itself for its keys",
    "Lambda FunctionDef": "define a function at the top level, with no decorator",
    "Subscript": "build a new tuple or dict, and assign it to a name",
    "AnnAssign": "leave out the annotation",
    "keyword Starred": "give values with no name or star; for a default, write `x if … else y`",
    "Compare": "write == or != in place of `is`",
    "BinOp UnaryOp AugAssign": "use + - * / // % ** and, or, not",
    "Dict": "write each entry as key: value",
    "For": "write a plain `for`, with no `else`",
}
_OTHERWISE = "write assignments, if, for and return, on numbers, tokens, None, tuples and dicts"
_Scope = ChainMap[str, object]
"""What tells each local name from its namesakes, or None if a generator binds it only later."""


def parse(text: str) -> Definitions:
    """The tree of a text, which is never run."""
    if len(text) > MAX_PROGRAM_CHARACTERS:
        raise TooLarge(f"the program has over {MAX_PROGRAM_CHARACTERS:,} characters", "shorten it")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError("the text holds a null character", "remove it", line=line)
    try:
        with warnings.catch_warnings(action="error"):
            return _SubsetReader(text).program(ast.parse(text))
    except SyntaxError as error:
        cause = f"at column {error.offset or 1}, {error.msg}"
        raise InputError(cause, "write valid Python", line=error.lineno) from None
    except (RecursionError, MemoryError):
        # Python's own parser raises either on a text that nests too deep for it.
        raise TooLarge(f"the program has over {MAX_PROGRAM_DEPTH} levels", "nest it less") from None


def _names(target: ast.AST) -> list[str]:
    return [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant(str())):
            return True
    return False


class _SubsetReader:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._defined: dict[str, tuple[int, Node]] = {}
        self._slots: dict[object, int] = {}
        self._size = 0

    def _refusal(self, at: ast.AST, cause: str = "", remedy: str = "") -> InputError:
        line, offset = vars(at)["lineno"], vars(at)["col_offset"]
        column = len(self._lines[line - 1].encode()[:offset].decode())
        cause = cause or f"{quoted(self._lines[line - 1][column:].strip())} is outside the subset"
        known = (what for kinds, what in _REMEDIES.items() if type(at).__name__ in kinds.split())
        remedy = remedy or next(known, _OTHERWISE)
        return InputError(f"at column {column + 1}, {cause}", remedy, line=line)

    def _node(self, at: ast.AST, kind: Kind, *children: Node, label: int | str = 0) -> Node:
        node = Node(kind, children, label, vars(at)["lineno"])
        self._size += node.size - sum(child.size for child in children)
        require_small(self._size, node.height)
        if any(children[place].kind is Kind.TOKEN for place in _SEQUENCE_AT.get(kind, ())):
            raise self._refusal(at, "a token has no parts", "write a tuple, as in ('a',)")
        return node

    def program(self, module: ast.Module) -> Definitions:
        for at in filterfalse(_does_nothing, module.body):
            self._slots = {}
            match at:
                case ast.FunctionDef(name, decorator_list=[]) if not vars(at).get("type_params"):
                    node = self._function(at)
                case ast.Assign([ast.Name(name)], value):
                    node = self._node(at, Kind.LET, self._expression(value, ChainMap()))
                case ast.FunctionDef() | ast.AnnAssign() | ast.Import() | ast.ImportFrom():
                    raise self._refusal(at)
                case _:
                    raise self._refusal(at, "", "at the top level, write only def and NAME = value")
            if name in self._defined or name in _BUILT_IN:
                raise self._refusal(at, f"{quoted(name)} is defined already", "use another name")
            self._defined[name] = len(self._defined), node
        place, node = self._defined.get("weights", (0, Node(Kind.NONE)))
        if (place, node.label) != (len(self._defined) - 1, 1):
            cause = "at column 1, the last definition is not `def weights(prefix)`"
            raise InputError(cause, "end the program with that function", line=node.line or 1)
        return tuple(node for _, node in self._defined.values())

    def _function(self, at: ast.FunctionDef) -> Node:
        for part in ast.iter_child_nodes(at.args):
            if part not in at.args.args or vars(part)["arg"] in (*self._slots, *_BUILT_IN):
                raise self._refusal(part, "", "give it a name of its own, with no default, * or /")
            self._slots[vars(part)["arg"]] = len(self._slots)
        # As in Python, a name that is assigned anywhere in a function is local in all of it.
        names = [parameter.arg for parameter in at.args.args]
        for inner in ast.walk(at):
            if isinstance(inner, ast.Assign | ast.AugAssign | ast.For):
                targets = inner.targets if isinstance(inner, ast.Assign) else [inner.target]
                names += [name for target in targets for name in _names(target)]
        body = self._block(at, at.body, ChainMap({name: name for name in names}))
        return self._node(at, Kind.FUNCTION, body, label=len(at.args.args))

    def _block(self, at: ast.AST, statements: Sequence[ast.stmt], scope: _Scope) -> Node:
        rows = [self._statement(inner, scope) for inner in filterfalse(_does_nothing, statements)]
        return self._node(at, Kind.BLOCK, *chain(*rows))

    def _statement(self, at: ast.stmt, scope: _Scope) -> list[Node]:
        match at:
            case ast.Assign(targets, value):
                if len(targets) > 1 and not all(isinstance(t, ast.Name) for t in targets):
                    raise self._refusal(at, "", "unpack in an assignment of its own")
                return [
                    self._node(at, Kind.ASSIGN, self._target(to, scope), self._expression(e, scope))
                    for e, to in pairwise([value, *targets])
                ]
            case ast.AugAssign(target, op, value):
                bound = self._target(target, scope)
                parts = [bound, self._operation(at, op, [target, value], scope)]
                return [self._node(at, Kind.ASSIGN, *parts)]
            case ast.If(test, body, orelse):
                parts = [self._expression(test, scope), self._block(at, body, scope)]
                return [self._node(at, Kind.IF, *parts, self._block(at, orelse, scope))]
            case ast.For(target, source, body, []):
                parts = [self._target(target, scope), self._expression(source, scope)]
                return [self._node(at, Kind.FOR, *parts, self._block(at, body, scope))]
            case ast.Return(value):
                return [self._node(at, Kind.RETURN, *self._each(at, [value], scope))]
        raise self._refusal(at)

    def _target(self, at: ast.expr, scope: _Scope) -> Node:
        match at:
            case ast.Name(name) if name in _BUILT_IN:
                raise self._refusal(at, f"{name} is built in", "use another name")
            case ast.Name():
                return self._expression(at, scope)
            case ast.Tuple(parts):
                return self._node(at, Kind.TUPLE, *(self._target(part, scope) for part in parts))
        raise self._refusal(at)

    def _each(self, at: ast.AST, parts: Sequence[ast.expr | None], scope: _Scope) -> list[Node]:
        return [self._expression(e, scope) if e else self._node(at, Kind.NONE) for e in parts]

    def _operation(self, at: ast.AST, op: ast.AST, parts: list[ast.expr], scope: _Scope) -> Node:
        if (name := type(op).__name__.upper()) not in Kind.__members__:
            raise self._refusal(at)
        return self._node(at, Kind[name], *self._each(at, parts, scope))

    def _joined(self, at: ast.AST, kind: Kind, nodes: list[Node]) -> Node:
        return reduce(lambda rest, node: self._node(at, kind, node, rest), reversed(nodes))

    def _expression(self, at: ast.expr, scope: _Scope) -> Node:
        def node(kind: Kind, *parts: ast.expr | None) -> Node:
            return self._node(at, kind, *self._each(at, parts, scope))

        match at:
            case ast.Constant():
                return self._literal(at)
            case ast.Name(name) if scope.get(name):
                slot = self._slots.setdefault(scope[name], len(self._slots))
                return self._node(at, Kind.VARIABLE, label=slot)
            case ast.Name(name):
                return self._node(at, Kind.CONSTANT, label=self._place(at, name, None, scope))
            case ast.Tuple(parts):
                return node(Kind.TUPLE, *parts)
            case ast.UnaryOp(op, operand):
                return self._operation(at, op, [operand], scope)
            case ast.BinOp(left, op, right):
                return self._operation(at, op, [left, right], scope)
            case ast.BoolOp(op, parts):
                kind = Kind.AND if isinstance(op, ast.And) else Kind.OR
                return self._joined(at, kind, self._each(at, parts, scope))
            case ast.Compare(left, ops, rest):
                # Nothing has a side effect, so a middle operand may be worked out twice.
                links = zip(ops, pairwise([left, *rest]), strict=True)
                tests = [self._operation(at, op, list(pair), scope) for op, pair in links]
                return self._joined(at, Kind.AND, tests)
            case ast.IfExp(test, body, orelse):
                return node(Kind.CHOOSE, test, body, orelse)
            case ast.Subscript(value, ast.Slice(lower, upper, step)):
                return node(Kind.SLICE, value, lower, upper, step)
            case ast.Subscript(value, index):
                return node(Kind.INDEX, value, index)
            case ast.Dict(keys, values) if all(keys):
                pairs = [node(Kind.TUPLE, *pair) for pair in zip(keys, values, strict=True)]
                return self._node(at, Kind.DICT, self._node(at, Kind.TUPLE, *pairs))
            case ast.DictComp(key, value, clauses):
                pair = ast.copy_location(ast.Tuple([key, value], ast.Load()), at)
                return self._node(at, Kind.DICT, self._generator(pair, clauses, scope))
            case ast.Call(keywords=[keyword, *_]):
                raise self._refusal(keyword)
            case ast.Call(ast.Attribute(value, "count"), [item]):
                return node(Kind.COUNT, value, item)
            case ast.Call(ast.Name(name), parts) if name in _BUILT_IN:
                return self._built_in(at, name, parts, scope)
            case ast.Call(ast.Name(name), parts):
                place = self._place(at, name, len(parts), scope)
                return self._node(at, Kind.CALL, *self._each(at, parts, scope), label=place)
        raise self._refusal(at.func if isinstance(at, ast.Call) else at)

    def _literal(self, at: ast.Constant) -> Node:
        match at.value:
            case None:
                return self._node(at, Kind.NONE)
            case int(number) if number.bit_length() <= MAX_LITERAL_BITS:
                return self._node(at, Kind.NUMBER, label=int(number))
            case int():
                raise self._refusal(at, f"a number has over {MAX_LITERAL_BITS:,} bits", "use **")
            case str(token) if token and token.encode(errors="replace").decode() == token:
                return self._node(at, Kind.TOKEN, label=token)
            case str():
                raise self._refusal(at, "a token is empty or not Unicode", "the end is None")
            case Real() as number if str(number) != "inf":
                # A float literal only words this refusal, and is never computed with.
                raise self._refusal(at, f"{number} is a float", f"write {Fraction(str(number))}")
        raise self._refusal(at)

    def _place(self, at: ast.AST, name: str, arity: int | None, scope: _Scope) -> int:
        """The number of a function of this arity, or with None of a constant."""
        if name in scope or name not in self._defined:
            what = "value" if arity is None else "function"
            remedy = (
                f"define it above, or call one of {', '.join(_BUILT_IN)}; "
                "in place of recursion, write a `for` loop"
            )
            raise self._refusal(at, f"no {what} {quoted(name)} is defined here yet", remedy)
        place, node = self._defined[name]
        if arity != (wanted := node.label if node.kind is Kind.FUNCTION else None):
            remedy = "do not call it" if wanted is None else f"call it with {wanted} argument(s)"
            raise self._refusal(at, f"{quoted(name)} is not used as it is defined", remedy)
        return place

    def _built_in(self, at: ast.AST, name: str, parts: list[ast.expr], scope: _Scope) -> Node:
        match kind := Kind[name.upper()], parts:
            case Kind.RANGE, [_] | [_, _] | [_, _, _]:
                start = [self._node(at, Kind.NUMBER)] if len(parts) == 1 else []
                step = [self._node(at, Kind.NUMBER, label=1)] if len(parts) < 3 else []
                return self._node(at, kind, *start, *self._each(at, parts, scope), *step)
            case _, [ast.GeneratorExp(element, clauses)] if name not in ("len", "abs"):
                return self._node(at, kind, self._generator(element, clauses, scope))
            case _, [part]:
                return self._node(at, kind, self._expression(part, scope))
            case Kind.MIN | Kind.MAX, [_, *_]:
                members = self._node(at, Kind.TUPLE, *self._each(at, parts, scope))
                return self._node(at, kind, members)
        raise self._refusal(at, f"{name} has {len(parts)} arguments", "give it one")

    def _generator(self, at: ast.expr, clauses: list[ast.comprehension], scope: _Scope) -> Node:
        require_small(0, len(clauses))
        bound, levels = [_names(clause.target) for clause in clauses], []
        for place, clause in enumerate(clauses):
            if clause.is_async or isinstance(clause.iter, ast.GeneratorExp):
                raise self._refusal(clause.iter, "", "write one generator, of plain `for` clauses")
            own: dict[str, object] = {name: object() for name in bound[place]}
            target = self._target(clause.target, scope.new_child(own))
            levels.append((Kind.EACH, [target, self._expression(clause.iter, scope)]))
            scope = scope.new_child(own | dict.fromkeys(chain(*bound[place + 1 :])))
            levels += [(Kind.WHEN, [test]) for test in self._each(at, clause.ifs, scope)]
        body = self._node(at, Kind.YIELD, self._expression(at, scope))
        for kind, parts in reversed(levels):
            body = self._node(at, kind, *parts, body)
        return body
