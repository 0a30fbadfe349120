"""Programs that emit tokens. They are ours.

They stand for the computable distributions beyond context-free grammars, of which the fifth
paragraph of "Gold revisited" speaks. Every saved program keeps two rules, and the sums below rely
on them: whatever is repeated emits at least one token, and a count rises with each variable in it.
"""

from ast import literal_eval
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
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
Progress: TypeAlias = Mapping[int, Fraction]
"""For each n, the chance of having emitted just the first n tokens of a text. One more than its
length stands for the whole text with more after it."""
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
        return _emits(self.tree, sentence, ()).get(len(sentence), Fraction(0))

    def prefix_probability(self, prefix: Sentence) -> Fraction:
        """The total chance of the runs that begin by emitting these tokens."""
        progress = _emits(self.tree, prefix, ())
        return sum((p for n, p in progress.items() if n >= len(prefix)), Fraction(0))

    def mass(self) -> Fraction:
        """Always 1, since every loop has a finite count."""
        return Fraction(1)

    def vocabulary(self) -> set[str]:
        return _tokens(self.tree)

    def code(self, alphabet: Sequence[str]) -> str:
        return _code(self.tree, alphabet, (), ())


@lru_cache(maxsize=1 << 16)
def _emits(node: Node, text: Sentence, scope: Scope) -> Progress:
    """How far a part of a program gets through a text."""
    match node:
        case "word", tokens:
            agrees = tokens[: len(text)] == text[: len(tokens)]
            return {min(len(tokens), len(text) + 1): Fraction(1)} if agrees else {}
        case "chain", parts:
            return _in_turn([(part, scope) for part in parts], text)
        case "choice", options, weights:
            return _mixed(weights, (_emits(option, text, scope) for option in options))
        case "repeat", body, times:
            return _in_turn([(body, scope)] * _count(times, scope, len(text)), text)
        case "loop", name, times, body:
            rounds = range(1, _count(times, scope, len(text)) + 1)
            return _in_turn([(body, (*scope, (name, i))) for i in rounds], text)
        case "draw", name, _, _, body if not _mentions(body, name):
            return _emits(body, text, scope)
        case "draw", name, stop, least, body:
            # Any repetition by a higher count overruns the text, so the last stands for them all.
            chances = [(1 - stop) ** k * stop for k in range(len(text) + 1)]
            runs = (_emits(body, text, (*scope, (name, least + k))) for k in range(len(text) + 2))
            return _mixed([*chances, (1 - stop) ** len(chances)], runs)
        case "keep", name, first, rest:
            kept = _emits(first, text, scope)
            runs = (_after(n, rest, text, (*scope, (name, text[:n]))) for n in kept)
            return _mixed(kept.values(), runs)
    _, name, reverse, changes = node
    again = tuple(dict(changes).get(token, token) for token in dict(scope)[name])
    return _emits(("word", again[::-1] if reverse else again), text, ())


def _after(done: int, node: Node, text: Sentence, scope: Scope) -> Progress:
    """The same, once so many tokens are done. Past the end of the text, anything may follow."""
    more = _emits(node, text[done:], scope) if done <= len(text) else {0: Fraction(1)}
    return {done + n: p for n, p in more.items()}


def _in_turn(steps: Sequence[tuple[Node, Scope]], text: Sentence) -> Progress:
    done: Progress = {0: Fraction(1)}
    for node, scope in steps:
        done = _mixed(done.values(), [_after(n, node, text, scope) for n in done])
    return done


def _mixed(weights: Iterable[Fraction], runs: Iterable[Progress]) -> Progress:
    total = defaultdict[int, Fraction](Fraction)
    for weight, run in zip(weights, runs, strict=True):
        for n, p in run.items():
            total[n] += weight * p
    return total


def _mentions(node: object, name: str) -> bool:
    inner = node if isinstance(node, tuple) else ()
    return node == ("variable", name) or any(_mentions(part, name) for part in inner)


def _count(times: Node, scope: Scope, room: int) -> int:
    """The value of a count. All those that overrun the room are as good as room + 2."""
    if times[0] == "operation":
        _, left, sign, right = times
        a, b = (Fraction(_count(side, scope, room)) for side in (left, right))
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
