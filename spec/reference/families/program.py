"""Programs that emit tokens. They are ours.

They stand for the computable distributions beyond context-free grammars, of which the fifth
paragraph of "Gold revisited" speaks. Every saved program keeps two rules, and the sums below rely
on them: whatever is repeated emits at least one token, and a count rises with each variable in it.
"""

from ast import literal_eval
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from spec.reference import codes
from spec.reference.families import arithmetic
from spec.reference.families.model import Model
from spec.reference.families.syntax import Node, parse
from spec.reference.values import Sentence, require_distribution

Scope: TypeAlias = tuple[tuple[str, Any], ...]
"""The name and value of each count and kept string."""
_KINDS = ["word", "chain", "choice", "repeat", "loop", "draw", "keep", "reuse"]


class Program(Model):
    """A sentence has the total chance of the runs that emit it.

    >>> Program(text="n ~ geometric(1/3) from 1; 'a'^n 'b'^n 'c'^n").probability("a a b b c c")
    Fraction(2, 9)
    """

    family: str = "program"
    text: str

    @cached_property
    def tree(self) -> Node:
        return _tidy(parse(self.text, "program"))

    def _probability(self, sentence: Sentence) -> Fraction:
        return emits(self.tree, sentence, ())

    def mass(self) -> Fraction:
        """Always 1, since every loop has a finite count."""
        return Fraction(1)

    def vocabulary(self) -> set[str]:
        return _tokens(self.tree)

    def code(self, alphabet: Sequence[str]) -> str:
        return _code(self.tree, alphabet, (), ())


@lru_cache(maxsize=1 << 16)
def emits(node: Node, text: Sentence, scope: Scope) -> Fraction:
    """The chance that a part of a program emits exactly this text."""
    terms: list[Fraction]
    match node:
        case "word", tokens:
            terms = [Fraction(text == tokens)]
        case "chain", parts:
            terms = [in_turn([(part, scope) for part in parts], text)]
        case "choice", options, weights:
            terms = [w * emits(x, text, scope) for x, w in zip(options, weights, strict=True)]
        case "repeat", body, times:
            terms = [in_turn([(body, scope)] * count_of(times, scope, len(text)), text)]
        case "loop", name, times, body:
            rounds = range(1, count_of(times, scope, len(text)) + 1)
            terms = [in_turn([(body, (*scope, (name, i))) for i in rounds], text)]
        case "draw", name, _, _, body if not _mentions(body, name):
            terms = [emits(body, text, scope)]
        case "draw", name, stop, least, body:
            # Any repetition by a higher count overruns the text, so the last stands for them all.
            chances = [(1 - stop) ** k * stop for k in range(len(text) + 1)]
            values = enumerate([*chances, 1 - sum(chances)], least)
            terms = [p * emits(body, text, (*scope, (name, value))) for value, p in values]
        case "keep", name, first, rest:
            cuts = [(text[:size], text[size:]) for size in range(len(text) + 1)]
            heads = [(emits(first, head, scope), head, tail) for head, tail in cuts]
            terms = [p * emits(rest, tail, (*scope, (name, head))) for p, head, tail in heads if p]
        case "reuse", name, reverse, changes:
            again = tuple(dict(changes).get(token, token) for token in dict(scope)[name])
            terms = [Fraction(text == (again[::-1] if reverse else again))]
    return sum(terms, Fraction(0))


def in_turn(steps: Sequence[tuple[Node, Scope]], text: Sentence) -> Fraction:
    """The chance that some parts, run one after another, emit exactly this text."""
    done = {0: Fraction(1)}  # The chance of having emitted each number of its first tokens.
    for node, scope in steps:
        before, done = done, {}
        for start, chance in before.items():
            for end in range(start, len(text) + 1):
                if p := emits(node, text[start:end], scope):
                    done[end] = done.get(end, 0) + chance * p
    return done.get(len(text), Fraction(0))


def _mentions(node: object, name: str) -> bool:
    inner = node if isinstance(node, tuple) else ()
    return node == ("variable", name) or any(_mentions(part, name) for part in inner)


def count_of(times: Node, scope: Scope, room: int) -> int:
    """The value of a count. All those that overrun the room are as good as room + 2."""
    if times[0] == "operation":
        _, left, sign, right = times
        a, b = (Fraction(count_of(side, scope, room)) for side in (left, right))
        return min(int(arithmetic.OPERATIONS[sign](a, b)), room + 2)
    return min(int(arithmetic.value(times, dict(scope))), room + 2)


def _tidy(node: Node) -> Node:
    """A tree as parsed, with its tokens and numbers read and its chains flattened."""
    match node:
        case "word", *tokens:
            return "word", tuple(map(literal_eval, tokens))
        case "chain", *parts:
            return _flat([_tidy(part) for part in parts])
        case "choice", *listed:
            options = tuple(_tidy(option) for _, option, _ in listed)
            require_distribution(weights := tuple(Fraction(weight) for _, _, weight in listed))
            return ("choice", options, weights) if len(options) > 1 else options[0]
        case "repeat", body, times:
            return "repeat", _tidy(body), times
        case "loop", name, times, body:
            return "loop", name, times, _tidy(body)
        case "draw", name, stop, least, body:
            return "draw", name, Fraction(stop), int(least), _tidy(body)
        case "keep", name, first, rest:
            return "keep", name, _tidy(first), _tidy(rest)
        case "relabel", string, *written:
            tokens = list(map(literal_eval, written))
            pairs = zip(tokens[::2], tokens[1::2], strict=True)
            return *_tidy(string)[:3], tuple(sorted((a, b) for a, b in pairs if a != b))
    kind, name = node
    return "reuse", name, kind == "reverse", ()


def _flat(parts: Sequence[Node]) -> Node:
    """One chain of the parts, with no chain inside it and no two words side by side."""
    flat: list[Node] = []
    for part in (p for outer in parts for p in (outer[1] if outer[0] == "chain" else [outer])):
        if flat and part[0] == flat[-1][0] == "word":
            flat[-1] = "word", flat[-1][1] + part[1]
        elif part != ("word", ()):
            flat.append(part)
    return ("chain", tuple(flat)) if len(flat) > 1 else flat[0] if flat else ("word", ())


def _tokens(node: Node) -> set[str]:
    match node:
        case "word", tokens:
            return set(tokens)
        case "reuse", _, _, changes:
            return set().union(*changes)
        case "chain" | "choice", parts, *_:
            return set().union(*map(_tokens, parts))
        case "keep", _, first, rest:
            return _tokens(first) | _tokens(rest)
    return _tokens(node[1] if node[0] == "repeat" else node[-1])


def _code(node: Node, alphabet: Sequence[str], counts: Sentence, strings: Sentence) -> str:
    """The kind of a part, then what it holds. A variable is its place among those in scope."""

    def inner(part: Node, count: Sentence = (), string: Sentence = ()) -> str:
        return _code(part, alphabet, counts + count, strings + string)

    match node:
        case "word", tokens:
            rest = codes.sentence(tokens, alphabet)
        case "chain", parts:
            rest = codes.natural(len(parts) - 2) + "".join(map(inner, parts))
        case "choice", options, weights:
            rest = codes.natural(len(options) - 2) + "".join(map(inner, options))
            rest += codes.weights(weights)
        case "repeat", body, times:
            rest = arithmetic.code(times, counts, "+*^") + inner(body)
        case "loop", name, times, body:
            rest = arithmetic.code(times, counts, "+*^") + inner(body, count=(name,))
        case "draw", name, stop, least, body:
            rest = codes.weights([stop, 1 - stop]) + codes.natural(least)
            rest += inner(body, count=(name,))
        case "keep", name, first, then:
            rest = inner(first) + inner(then, string=(name,))
        case "reuse", name, reverse, changes:
            rest = codes.index(strings.index(name), len(strings)) + codes.flag(reverse)
            rest += codes.sentence(sum(changes, ()), alphabet)
    return codes.index(_KINDS.index(node[0]), len(_KINDS)) + rest
