"""Random models, and those written to reach what they seldom do, as a user might write the JSON."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

from cpi import Model
from cpi.coding import families
from proofs.cases.next_token import TEXTS
from spec.claims.families import Saved
from spec.strategies.choices import Choices
from spec.strategies.generators import generator_of, random_model


def drawn(family: str, count: int, seed: int) -> list[Saved]:
    """Up to so many different random models over a and b."""
    make, choose = generator_of(families()[family]), Choices(Random(seed).randrange)
    another = partial(random_model, make, choose, tokens="ab", extreme_weights=False)
    found: dict[Model, Saved] = {}
    for _ in range(20 * count):
        if len(found) < count and (model := another()):
            found[model] = model.model_dump(mode="json")
    return list(found.values())


def table(entries: Any) -> Saved:
    """The table with these entries."""
    return {"family": "table", "entries": entries}


def geometric(stop: Fraction | str) -> Saved:
    """The geometric distribution with this chance of stopping."""
    return {"family": "geometric", "stop": stop}


def grammar(text: str) -> Saved:
    """Rules such as "S a S 1/2, S 1/2": a left side, symbols, and a weight. Tokens are lower case.

    The notation is this file's own, so that the shipped reader has no part in making a case.
    """
    rules = [
        {"left": left, "right": [s if s.isupper() else {"token": s} for s in right], "weight": w}
        for left, *right, w in map(str.split, text.split(","))
    ]
    return {"family": "grammar", "rules": rules}


def _wide_coin(bits: int) -> Saved:
    chance = Fraction(2 ** (bits - 2), 2**bits - 1)
    return table({"a": chance, "b": 1 - chance})


def automaton(*states: tuple[str, Sequence[tuple[str, int, str]]]) -> Saved:
    """An automaton, from each state's chance of stopping and its arcs."""
    return {"family": "automaton", "states": [{"stop": s, "arcs": arcs} for s, arcs in states]}


def ngram(order: int, *contexts: tuple[Any, Any, dict[str, Any]]) -> Saved:
    """An n-gram model, from each context with its chances of stopping and of each next token."""
    rows = [{"after": after, "stop": stop, "next": next} for after, stop, next in contexts]
    return {"family": "ngram", "order": order, "contexts": rows}


def mixture(*components: tuple[Fraction | str, Saved]) -> Saved:
    """The mixture of these models, each after its weight."""
    return {"family": "mixture", "components": components}


def noisy(model: Saved, **noise: Any) -> Saved:
    """The model with edits, unless the noise says otherwise."""
    return {"family": "noisy", "model": model, "edits": "1/4", **noise}


def stopping(chance: str) -> Saved:
    """The stopping program with this chance."""
    return {"family": "stopping", "chance": chance}


def _program(text: str) -> Saved:
    return {"family": "program", "text": text}


_noisy = partial(noisy, edits="1/3", strays="1/4")
_TABLE = table({"b a": "1/4", "é": "0.25", "ε": "5e-1", "c": 0})
_AUTOMATON = automaton(
    ("0", [("b", 1, "1/3"), ("a", 1, "1/6"), ("a", 0, "1/2"), ("c", 0, "0")]),
    ("3/4", [("b", 0, "1/4")]),
)
_TRIGRAM = ngram(
    3,
    ("b b", "1", {}),
    ("", "1/4", {"b": "1/4", "a": "1/2"}),
    ("a", "0", {"b": "1", "c": "0"}),
    ("b", "1/2", {"a": "1/2"}),
    ("a b", "1/3", {"a": "1/3", "b": "1/3"}),
    ("b a", "1/2", {"b": "1/2"}),
    ("c c", "0", {"c": "1"}),
)
_UNIGRAM = ngram(1, ("", "1/2", {"a": "1/3", "b": "1/6"}))
_HMM = {
    "family": "hmm",
    "start": {"stop": "1/4", "next": {1: "1/4", 0: "1/2"}},
    "states": [
        {"emit": {"b": "1/3", "a": "2/3"}, "stop": "1/2", "next": {0: "1/4", 1: "1/4"}},
        {"emit": {"a": 1, "c": 0}, "next": {0: 1}},
    ],
}
_MIXTURE = mixture(("1/3", geometric("1/2")), ("2/3", table({"1": "1/4", "a b": "3/4"})))
_BRACKETS = grammar("S a S b 1/3, S T 2/3, T 1/2, T c 1/2")
_COPIES = _program(
    "size ~ geometric(1/2) from 1; w=('a' [1/3] | 'b' [2/3])^size "
    "(relabel(reverse(w), 'b' -> 'c', 'a' -> 'b', 'c' -> 'c') [1/2] | for i to size ('c'^i) [0.5])"
)
_TINY = Fraction(1, 2**70 + 1)
_HALVES = "('a' [1/2] | 'b' [1/2])"

SAMPLED: list[Saved] = [
    _TABLE,
    table([[["a"], "1"]]),
    # Tickets that are too many to list, wider than half a word, and wider than a word.
    table({n: Fraction(1 + 48 * (n == 0), 97) for n in range(49)}),
    *(_wide_coin(bits) for bits in (31, 32, 63, 64)),
    geometric("1"),
    geometric("2/5"),
    geometric("1/65"),
    stopping("(n + 1)/(n + 3)"),
    stopping("n^2/9 - 1/4"),
    _MIXTURE,
    mixture(("1/2", _MIXTURE), ("1/4", _UNIGRAM), ("1/4", _BRACKETS)),
    _AUTOMATON,
    automaton(("1/5", [("a", 1, "4/5")]), ("1/3", [("b", 0, "2/3")]), ("0", [("a", 2, "1")])),
    _TRIGRAM,
    _UNIGRAM,
    _HMM,
    {
        "family": "hmm",
        "start": {"next": {1: 1}},
        "states": [
            {"emit": {"b": "1/2", "c": "1/2"}, "stop": "1/2", "next": {1: "1/2"}},
            {"emit": {"a": 1}, "next": {0: "1/2", 1: "1/2"}},
        ],
    },
    {"family": "hmm", "start": {"stop": 1}, "states": []},
    _COPIES,
    _program("n ~ geometric(1/2) from 0; m ~ geometric(2/3) from 1; 'a'^(n + m) 'b'^(2*n)"),
    _program(
        "n ~ geometric(2/3) from 1; m ~ geometric(2/3) from 1; 'a'^(n*m) ('b'^m [1/2] | ε [1/2])"
    ),
    _program("n ~ geometric(4/5) from 0; 'a'^(2^n) \"b\"^(n^2 + 1) ('a' 'b' [1])"),
    _program("n ~ geometric(3/4) from 2; for i to n ('a'^(i*i) [1/3] | 'b' [2/3])"),
    _program(f"x={_HALVES} 'c' y=(x {_HALVES}) (z=ε z reverse(y)) relabel(x, 'a' -> 'b') ε"),
    _program("('a' [1/4] | 'a' [1/4] | 'b' [1/2])^2 ('a' [1/2] | 'a' 'a' [1/2])^2 'b'^0"),
    _program("(n ~ geometric(1/2) from 1; 'a'^n)^2 (n ~ geometric(1/2) from 0; 'b')"),
    _program("(x=('a' [1/2] | 'a' 'a' [1/2]) ('a' [1/2] | ε [1/2])) ('a' [1/2] | ε [1/2])"),
    _program(
        "".join(f"{name} ~ geometric(3/4) from 0; " for name in "pqrst")
        + "u='a' v='b' w=u q2=v 'a'^t q2 w"
    ),
    _program("'c' (x=('a' [1/3] | 'b' [2/3]) x)"),
    _program("for i to 2 (for j to i (k ~ geometric(3/4) from 0; x='a'^j (y='b' y^k x)^i))"),
    _program("(x='a' y=('b' [1/2] | 'b' x [1/2]) y)^2 (x=ε 'a')^2 (x='b' ε)^1"),
    _program("n ~ geometric(2/3) from 1; x='a' (for i to n (x^i))^2 ('b'^n 'a')^(1*n)"),
    _BRACKETS,
    # Ambiguity, left recursion, and long rules that begin alike.
    grammar("S S S 1/4, S a 1/2, S b 1/4"),
    grammar("S S T 1/4, S a 3/4, T a 2/3, T S b 1/3"),
    grammar("S A B A 1/3, S A B b 1/3, S A B 1/3, A a 1/2, A a B 1/2, B b 4/5, B A 1/5"),
    # Unary rules: a chain, a cycle and a loop.
    grammar("S A 1/3, S b 2/3, A B 1/4, A a A 1/4, A b 1/2, B a 2/5, B b b 3/5"),
    grammar("S A 1/2, S a 1/2, A B 1/3, A A 1/3, A b 1/3, B S 1/4, B A 1/4, B a S 1/2"),
    # Empty rules: many in one body, a symbol that is always empty, and a quadratic to solve.
    grammar("S A B A a B A B 1/2, S A A B A B 1/2, A a 1/3, A 2/3, B b 1/4, B 3/4"),
    grammar("S E a E 1/2, S E S 1/2, E E E 1/4, E 3/4"),
    grammar("S S S 1/4, S a 5/16, S 7/16"),
    grammar("S 1"),
    # Rules that are repeated, impossible or out of reach.
    grammar("S B A 1/4, U u 1, S a 1/2, S B A 1/4, S U 0, A a 1, B b 1/2, B it's 1/2"),
    *({"family": "next_token", "text": text} for text in TEXTS[::2]),
    # Noise round each form of model, with tokens that are new, known already, or numerals.
    _noisy(_TABLE, edit_tokens=["z", "a"], stray_tokens=["z", "y"], stray_length=1),
    _noisy(_AUTOMATON, strays="0", may_empty=False),
    _noisy(_BRACKETS, stray_length=2),
    _noisy(_program(f"x={_HALVES} (reverse(x) [1/2] | ε [1/2])"), edits="3/4"),
    _noisy(_MIXTURE, edit_tokens=["1"], stray_tokens=["2"]),
]
"""Models of mass 1 whose draws are short."""

EXAMPLES: list[Saved] = [
    *SAMPLED,
    {"family": "next_token", "text": TEXTS[1]},
    *map(
        stopping,
        [
            "1/(n + 2)",
            "1/(n + 2)^2",
            "(n - 3)/(2 - n*n)",
            "(0 - n)/(1 - 2*n*n) + 0/0",
            "1/(n + 2) - 1/(n + 3)",
            "1/(n + 1)*(1/(n + 2))*n",
            "(n % 3 + 1/0 + n % 0)/4",
            "2^-(n/2 + 1) + 0^(n - 1)/3",
            "(2^n)^2/(9 - (n - 1))/(2*(3*n))",
            "-n",
        ],
    ),
    mixture(("1/2", stopping("2^-(n + 1)")), ("1/2", geometric("1/3"))),
    mixture(("1/3", grammar("S S S 3/4, S a 1/4")), ("2/3", _TABLE)),
    _noisy(grammar("S S S 3/4, S a 1/4")),
    # Denominators too long to scale by, and a token that no quotes can hold.
    grammar(f"S S A {_TINY}, S a S 1/3, S b {Fraction(2, 3) - _TINY}, A A b 1/7, A S 2/7, A a 4/7"),
    grammar("S '\" 1"),
    # Counts that can be unrolled into rules, and a mixture whose parts all have rules.
    _program("n ~ geometric(1/2) from 1; 'a'^(n + 1) 'b' 'a'^(2*n) 'a'^n"),
    _program("n ~ geometric(1/2) from 0; m ~ geometric(1/3) from 0; 'a'^n 'b'^m 'a'^(m + n^1)"),
    mixture(("1/3", _BRACKETS), ("2/3", _AUTOMATON)),
    # Traps, which lose some of the mass or all of it.
    automaton(
        ("1/4", [("a", 1, "1/2"), ("b", 2, "1/4")]),
        ("1/3", [("a", 0, "1/3"), ("b", 1, "1/6"), ("b", 0, "1/6")]),
        ("0", [("a", 2, "1")]),
    ),
    automaton(("0", [("a", 0, "1")]), ("1", [])),
    ngram(2, ("", "1/3", {"a": "1/3", "b": "1/3"}), ("a", "0", {"a": "1"}), ("b", "1", {})),
    grammar("S S 1"),
    grammar("S A 1/3, S a S 1/3, S b 1/3, A B 1, B A 1/2, B a B 1/2"),
    # Branching: critical, and too fast, with rational and irrational mass.
    grammar("S S S 1/2, S a 1/2"),
    grammar("S A A 1/2, S a 1/2, A S 1/2, A S b 1/2"),
    grammar("S S S 3/5, S a 2/5"),
    grammar("S S S S 4/7, S a 3/7"),
    grammar("S S S S 1/2, S a 1/2"),
    grammar("S A A 3/4, S a 1/4, A S 2/3, A b S S 1/6, A a 1/6"),
    grammar("S A A 9/10, S a 1/10, A S b 4/5, A a 1/5"),
    grammar("S A S 1/2, S b 1/2, A A A 987/1597, A a 610/1597"),
    grammar("S a 1/2, S A B 1/2, A A 1, B B B B 1/2, B b 1/2"),
    grammar("S A a 1, A A A 1/2, A B 1/4, A a 1/4, B B 1"),
]

_FAN = [("a", state, "1/101") for state in range(1, 102)]
LONG: list[tuple[Saved, list[str]]] = [
    (_TRIGRAM, ["a b " * 151, "a b " * 150 + "b", "a b " * 151 + "c"]),
    (_AUTOMATON, ["a " * 200 + "b " * 101 + "a b", "a " * 301]),
    (automaton(("0", _FAN), *[("1/3", [("b", 0, "2/3")])] * 101), ["a b a", "a b"]),
    (_BRACKETS, ["a " * 12 + "c" + " b" * 12, "a " * 12 + " b" * 11]),
    (_COPIES, ["a b b " * 3 + "c c b " * 3, "a b " * 2 + "c " * 10]),
    (_noisy(_AUTOMATON), ["a " * 9 + "b " * 4]),
]
"""Models with sentences on which other algorithms take over, or the usual ones have far to go."""

NOISY: list[Saved] = [
    _noisy(_program(text), may_empty=False, edit_tokens=["b"])
    for text in (
        f"n ~ geometric(1/2) from 0; x={_HALVES}^n x",
        "n ~ geometric(1/2) from 0; 'a'^(n^2) ('b' 'a' [1/3] | 'b' [1/3] | ε [1/3])",
        "n ~ geometric(2/3) from 0; x='a'^n y=(x [1/2] | 'b' [1/2]) relabel(x, 'a' -> 'b') y",
    )
]
NOISY += [_noisy(_AUTOMATON, stray_length=1), _noisy(table({"a": 1}), edits="1/2", strays="1/2")]

PRINTED: list[tuple[Saved, str, str]] = [
    ({"family": "next_token", "text": "def weights(p): pass\n"}, "__str__", "def weights(p): pass"),
    (table({"b a": "1/10", "ε": "9/10"}), "__str__", "9/10  ε\n1/10  b a"),
    (table({"a": "1/2", "b": "1/10", "c": "2/5"}), "__str__", " 1/2  a\n1/10  b\n 2/5  c"),
    (
        _MIXTURE,
        "__str__",
        "with chance 1/3:\n  n ~ geometric(1/2), from 0\nwith chance 2/3:\n  1/4  1\n  3/4  a b",
    ),
    (
        _noisy(table({"a": 1}), stray_tokens=["y", "x"]),
        "__str__",
        "1  a\nwith chance 1/3, one edit\n"
        "with chance 1/4, a stray sentence of mean length 4, with more tokens: x y",
    ),
    (
        stopping("((1+n))-(2-n)*(3/n)^2^n%(n^2)^3"),
        "__str__",
        "for n = 0, 1, 2, …: stop with chance 1 + n - (2 - n)*(3/n)^2^n%(n^2)^3",
    ),
    (
        _AUTOMATON,
        "__str__",
        "q0 -> 'a' q0 [1/2] | 'a' q1 [1/6] | 'b' q1 [1/3]\nq1 -> 'b' q0 [1/4] | stop [3/4]",
    ),
    (_TABLE, "__repr__", "<Table 1/2 ε; 1/4 é; 1/4 b a>"),
    (table({"a" * 60: 1}), "__repr__", f"<Table 1 {'a' * 58}…>"),
    (table({"<" * 398: 1}), "_repr_html_", f"<b>Table</b><pre>1  {'&lt;' * 397}…</pre>"),
    (
        table(dict.fromkeys(range(10, 51), "1/41")),
        "_repr_html_",
        "<b>Table</b><pre>{}… and 1 more lines</pre>".format(
            "".join(f"1/41  {n}\n" for n in range(10, 50))
        ),
    ),
    (_UNIGRAM, "__str__", "always -> 'a' [1/3] | 'b' [1/6] | stop [1/2]"),
    (
        ngram(3, ("", "0", {"a": "1"}), ("a", "0", {"b": "1"}), ("a b", "1", {})),
        "__str__",
        "start -> 'a' [1]\nstart 'a' -> 'b' [1]\n'a' 'b' -> stop [1]",
    ),
    (
        _HMM,
        "__str__",
        "start -> h0 [1/2] | h1 [1/4] | stop [1/4]\nh0 emits 'a' [2/3] | 'b' [1/3]\n"
        "h0 -> h0 [1/4] | h1 [1/4] | stop [1/2]\nh1 emits 'a' [1]\nh1 -> h0 [1]",
    ),
    (
        _COPIES,
        "__str__",
        "n ~ geometric(1/2) from 1; x=('a' [1/3] | 'b' [2/3])^n "
        "(relabel(reverse(x), 'a' -> 'b', 'b' -> 'c') [1/2] | for m to n ('c'^m) [1/2])",
    ),
    (_BRACKETS, "__str__", "S -> 'a' S 'b' [1/3] | T [2/3]\nT -> [1/2] | 'c' [1/2]"),
    (
        automaton(("0", [('"&\\', 1, "1")]), ("1/2", [("a", 0, "1/2")])),
        "to_dot",
        "digraph automaton {\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n"
        '  0 [shape=circle, label="q0"];\n  0 -> 1 [label="\\"&amp;\\\\  1"];\n'
        '  1 [shape=doublecircle, label="q1\\nstop 1/2"];\n  1 -> 0 [label="a  1/2"];\n}\n',
    ),
]
"""A model, a method that shows it, and the text."""

WRITTEN: list[tuple[str, dict[str, bool], Saved]] = [
    ("S -> 'a' S 'b' [1/3] | T [2/3]\nT -> [0.5] | \"c\" [.5]", {}, _BRACKETS),
    (
        '\ufeff# Brackets\r\nT → ε [1/2] # or nothing\r\n\n  | $"\\u0063" [1/2]\n%start S\n'
        "S -> 'a' S \\\n 'b' '' [1/3]\nS -> T [2/3]",
        {},
        _BRACKETS,
    ),
    (
        "Grammar with 4 productions (start state = S)\n    T -> [7] | 'c' [7]\n"
        "    S -> 'a' S 'b' [0.5] | T [1]",
        {"normalise": True},
        _BRACKETS,
    ),
    ("S -> 'a' S | 'b' [5] | 'c'", {"skeleton": True}, grammar("S a S 1/3, S b 1/3, S c 1/3")),
    ("S -> ε 'a' [1] | 'b' [0]\nε -> $\"'\\\"\" [1]", {}, grammar("S E a 1, E '\" 1")),
]
"""A grammar in NLTK's notation, the options for reading it, and its rules."""
