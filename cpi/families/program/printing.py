"""Writing a program as text that reads back as the same tree."""

from enum import IntEnum

from cpi.arithmetic import Expression, format_expression
from cpi.forms.pattern import tree
from cpi.forms.pattern.tree import count_name, string_name
from mdl.rational import format_rational


class _Level(IntEnum):
    """What may stand somewhere without brackets, from the loosest form to the tightest."""

    CHOICE = 0
    BINDING = 1
    """A draw or a kept string, whose scope runs to the end of the sequence."""
    SEQUENCE = 2
    POWER = 3
    ATOM = 4


def format_program(node: tree.Node) -> str:
    """The text of a program."""
    return _at(_Level.CHOICE, node, 0, 0)


def _at(level: _Level, node: tree.Node, counts: int, strings: int) -> str:
    text, own = _bare(node, counts, strings)
    return f"({text})" if own < level else text


def _bare(node: tree.Node, counts: int, strings: int) -> tuple[str, _Level]:
    match node:
        case tree.Word(tokens):
            level = _Level.SEQUENCE if len(tokens) > 1 else _Level.ATOM
            return " ".join(map(repr, tokens)) or "ε", level
        case tree.Chain(parts):
            texts = [_at(_Level.SEQUENCE, part, counts, strings) for part in parts[:-1]]
            last = _at(_Level.BINDING, parts[-1], counts, strings)
            return " ".join([*texts, last]), _Level.BINDING
        case tree.Choice(options, weights):
            texts = [_at(_Level.BINDING, option, counts, strings) for option in options]
            pairs = zip(texts, map(format_rational, weights), strict=True)
            return " | ".join(f"{text} [{weight}]" for text, weight in pairs), _Level.CHOICE
        case tree.Repeat(body, times):
            return f"{_at(_Level.ATOM, body, counts, strings)}^{_count(times)}", _Level.POWER
        case tree.Loop(body, times):
            inner = _at(_Level.CHOICE, body, counts + 1, strings)
            return f"for {count_name(counts)} to {_count(times)} ({inner})", _Level.ATOM
        case tree.Draw(stop, least, body):
            draw = f"{count_name(counts)} ~ geometric({format_rational(stop)}) from {least}"
            return f"{draw}; {_at(_Level.BINDING, body, counts + 1, strings)}", _Level.BINDING
        case tree.Keep(first, rest):
            kept = f"{string_name(strings)}={_at(_Level.POWER, first, counts, strings)}"
            return f"{kept} {_at(_Level.BINDING, rest, counts, strings + 1)}", _Level.BINDING
        case _:
            return _reuse(node), _Level.ATOM


def _reuse(node: tree.Reuse) -> str:
    text = f"reverse({string_name(node.slot)})" if node.reverse else string_name(node.slot)
    pairs = "".join(f", {old!r} -> {new!r}" for old, new in node.relabel)
    return f"relabel({text}{pairs})" if pairs else text


def _count(times: Expression) -> str:
    text = format_expression(times)
    return f"({text})" if isinstance(times, tuple) else text
