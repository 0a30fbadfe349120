"""A random model of each family. A generator raises `ValueError` if its choices describe none.

States are chosen before their number is known, and then taken modulo that number. So a model stays
valid when shrinking deletes a state.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

import cpi
from cpi.arithmetic import Expression, format_expression
from cpi.coding import as_model
from cpi.distribution import Body, Symbol
from cpi.families.finite_state.ngram import shift
from cpi.families.grammar.rules import NAME, named
from cpi.families.program.printing import format_program
from cpi.forms.grammar.rules import spare_names
from cpi.forms.graphs import breadth_first
from cpi.forms.pattern import tree
from mdl.codes import BitReader
from spec.strategies.choices import Choices, chances

# S and A are also nonterminals. The last two sort one way as code points, and the other in UTF-16.
_TOKENS = "a", "b", "c", "ab", "S", "A", "0", "the", "ε", "a b", "'\"", "\n", "\uffee", "\U0001d54f"
_STATES = 3
"""The most states, or nonterminals outside a chain. More would slow the reference down."""
_TRIES, _MOST_READS = 60, 45
"""The attempts at a model, and the size of one that a decoder makes."""
_WEIGHTS = "1", "2", "n", "1 / (n + 1)", "n % 2", "1 + p.count({!r})", "p[-1:] != ({!r},)", "2 - n"
"""Of a token after the prefix p, of length n. The last comes to be negative, so its step fails."""


def _table(choose: Choices) -> cpi.Table:
    row = choose.row(lambda: tuple(choose.several(choose.token, 0, 4)))
    return cpi.Table(entries=chances(row))


def _moves(row: Sequence[tuple[Any, int]], target: Callable[[Any], Any]) -> dict[str, Any]:
    """A row in which None stops, and every other outcome goes on to its target."""
    moves = chances((None if to is None else target(to), share) for to, share in row)
    return {"stop": moves.pop(None, 0), "next": moves}


def _or_stop(choose: Choices, make: Callable[[], Any]) -> list[tuple[Any, int]]:
    # The outcome is made even if it is not used, so that a change of mind moves no later choice.
    return choose.row(lambda: choose.one([None, *[make()] * 2]))


def _ngram(choose: Choices) -> cpi.NGram:
    order, start, rows = 1 + choose.below(3), [cpi.Sentence()], dict[cpi.Sentence, Any]()
    for after in breadth_first(start, lambda at: (shift(at, t, order) for t in rows[at]["next"])):
        rows[after] = {"after": after, **_moves(_or_stop(choose, choose.token), str)}
    return cpi.NGram(order=order, contexts=rows.values())


def automaton(choose: Choices, deterministic: bool = False) -> cpi.Automaton:
    """If it is deterministic, a state's arcs on one token go where the last of them does."""
    state = partial(_or_stop, choose, lambda: (choose.token(), choose.below(_STATES)))
    rows = choose.several(state, 1, _STATES)

    def finished(row: list[tuple[Any, int]]) -> dict[str, Any]:
        last = dict(arc for arc, _ in row if arc and deterministic)
        moves = _moves(row, lambda arc: (arc[0], last.get(*arc) % len(rows)))
        return {"stop": moves["stop"], "arcs": [(*arc, p) for arc, p in moves["next"].items()]}

    return cpi.Automaton(states=list(map(finished, rows)))


def _hidden_markov(choose: Choices) -> cpi.HiddenMarkov:
    row = partial(_or_stop, choose, lambda: choose.below(_STATES))
    start, states = row(), choose.several(lambda: (row(), choose.row(choose.token)), 1, _STATES)
    moves = partial(_moves, target=lambda state: state % len(states))
    finished = [{"emit": chances(emit), **moves(onward)} for onward, emit in states]
    return cpi.HiddenMarkov(start=moves(start), states=finished)


def grammar(
    choose: Choices, empty: bool = True, unit: bool = True, cycles: bool = True, cnf: bool = False
) -> cpi.Grammar:
    """A rule that is not allowed gets one more token, which makes it harmless."""
    odd_names = choose.tokens if choose.below(3) == 2 and choose.odd_names else ()
    # Chance alone seldom makes a long chain of unit rules.
    chained, links = choose.below(_STATES), choose.one((0,) * 7 + (1, 2, 4))
    empty = bool(choose.below(2)) and empty
    sizes = (2, 2) if cnf else (0 if empty else 1, 4)

    def symbol() -> Symbol:
        token, nonterminal = choose.token(), choose.below(_STATES)
        return nonterminal if cnf or choose.below(3) else token

    def body() -> Body:
        token, symbols = choose.token(), choose.several(symbol, *sizes)
        return tuple(symbols) if choose.below(5) > 1 else (token,)

    rows = choose.several(lambda: choose.row(body), 1, _STATES)

    def finished(head: int, drawn: Body) -> Body:
        body = tuple(s % len(rows) if isinstance(s, int) else s for s in drawn)
        silent = all(isinstance(s, int) for s in body) and (len(body) == 1 or (empty and not cnf))
        barred = (len(body) == 1 and not unit) or (not cycles and {*body} & {*range(head + 1)})
        return (*body, choose.tokens[0]) if silent and barred else body

    table = [chances((finished(head, b), n) for b, n in row) for head, row in enumerate(rows)]
    head = chained % len(table)
    for _ in range(links if unit and not cnf else 0):
        table.append(table[head])
        table[head] = {(len(table) - 1,): Fraction(1)}
    names = dict.fromkeys([*filter(NAME.fullmatch, odd_names), *spare_names(len(table))])
    return cpi.Grammar(rules=named(table, list(names)))


def _expression(choose: Choices, leaves: Sequence[Expression], operators: str) -> Expression:
    leaf = partial(choose.one, leaves)
    return (choose.one(operators), leaf(), leaf()) if choose.below(2) else leaf()


def _node(choose: Choices, depth: int, counts: int = 0, strings: int = 0) -> tree.Node:
    def inner(more_counts: int = 0, more_strings: int = 0) -> Any:
        scope = counts + more_counts, strings + more_strings
        return choose.part(lambda: _node(choose, depth - 1, *scope))

    times = partial(_expression, choose, [1, 2, *tree.count_names(counts) * 3], "++*^")
    # Counts come early, so that there is room to use them. Their chance keeps draws short.
    kinds = ["chain", "choice", "repeat", "loop", "keep"] + ["draw"] * depth * (counts < 2)
    match choose.one(["word"] + ["reuse"] * strings + (kinds if depth else [])):
        case "chain":
            return tree.Chain((inner(), inner()))
        case "choice":
            return tree.Choice((inner(), inner()), (chance := choose.chance(), 1 - chance))
        case "repeat":
            return tree.Repeat(inner(), times())
        case "loop":
            return tree.Loop(inner(1), times())
        case "keep":
            return tree.Keep(inner(), inner(0, 1))
        case "draw":
            return tree.Draw(max(choose.chance(), Fraction(2, 5)), choose.below(3), inner(1))
        case "reuse":
            relabel = dict(choose.several(lambda: (choose.token(), choose.token()), 0, 2))
            return tree.Reuse(choose.below(strings), bool(choose.below(2)), (*relabel.items(),))
    return tree.Word(tuple(choose.token() for _ in range(choose.one((0, 1, 1, 1, 1, 2)))))


def _program(choose: Choices) -> cpi.Program:
    return cpi.Program(text=format_program(choose.part(lambda: _node(choose, 3))))


def _stopping(choose: Choices) -> cpi.Model:
    term = partial(_expression, choose, [1, "n", "n", 2, 3], "+-*/%^")
    chance = format_expression(("/", term(), ("+", term(), 1 + choose.below(3))))
    return as_model({"family": "stopping", "chance": chance})


def _next_token(choose: Choices) -> cpi.NextTokenProgram:
    keys = dict.fromkeys([None, *choose.several(choose.token, 0, 3)])
    weights = ", ".join(f"{key!r}: {choose.one(_WEIGHTS).format(choose.token())}" for key in keys)
    end = choose.one(["", " if n < 2 else {None: 1}", " if n < 4 else {None: 1}"])
    return cpi.NextTokenProgram(text=f"def weights(p):\n n = len(p)\n return {{{weights}}}{end}")


def _clean(choose: Choices) -> cpi.Model:
    return choose.one([make for f, make in GENERATORS.items() if f is not cpi.Noisy])(choose)


def _mixture(choose: Choices) -> cpi.Mixture:
    parts = chances(choose.row(lambda: _clean(choose), 2))
    return cpi.Mixture(components=[(chance, model) for model, chance in parts.items()])


def _noisy(choose: Choices) -> cpi.Noisy:
    edits, strays = (choose.chance() / 2 * (choose.below(3) > 0) for _ in range(2))
    more: dict[str, Any] = {"stray_length": 1 + choose.below(3), "may_empty": not choose.below(2)}
    more |= {"edit_tokens": [choose.token()], "stray_tokens": [choose.token()]}
    return cpi.Noisy(model=_clean(choose), edits=edits, strays=strays, **more)


GENERATORS: dict[type[cpi.Model], Callable[[Choices], cpi.Model]] = {
    cpi.Table: _table,
    cpi.Geometric: lambda choose: cpi.Geometric(stop=choose.chance() if choose.below(5) else 1),
    cpi.NGram: _ngram,
    cpi.Automaton: automaton,
    cpi.HiddenMarkov: _hidden_markov,
    cpi.Grammar: grammar,
    cpi.Program: _program,
    cpi.StoppingProgram: _stopping,
    cpi.NextTokenProgram: _next_token,
    cpi.Mixture: _mixture,
    cpi.Noisy: _noisy,
}
"""Test vectors are drawn from these, in this order, so any change needs a new version of them."""


class _RandomReader(BitReader):
    """Reads a random code in which numbers are small."""

    def __init__(self, choose: Choices) -> None:
        super().__init__("")
        self._choose, self._reads = choose, 0

    def index(self, choices: int) -> int:
        self._reads += 1
        if self._reads > _MOST_READS:
            raise ValueError("the model is too large")
        return self._choose.below(choices)

    def _take(self, width: int) -> int:
        return self.index(2**width)

    def gamma(self) -> int:
        return (1, 1, 2, 2, 2, 3, 3, 4)[self.index(8)]

    def distribution(self, size: int) -> tuple[Fraction, ...]:
        return tuple(chances((n, self._choose.share()) for n in range(size)).values())


def generator_of(family: type[cpi.Model]) -> Callable[[Choices], cpi.Model]:
    """A new family needs no code here, since its own decoder makes its models."""
    return GENERATORS.get(family, lambda c: family.read_code(_RandomReader(c), sorted(c.tokens)))


def random_model(
    make: Callable[[Choices], cpi.Model],
    choose: Choices,
    tokens: Sequence[str] = (),
    proper: bool = False,
    extreme_weights: bool = True,
) -> cpi.Model | None:
    """A generator's first valid model, if it soon gives one. Tokens are chosen unless given."""
    unused = list(_TOKENS)
    choose.tokens = tokens or [unused.pop(choose.below(len(unused))) for _ in range(3)]
    if choose.joined_tokens and not tokens:  # Version 1 of the test vectors has none.
        both = "".join(token for token in choose.tokens if token != "ab")
        choose.tokens = [both if token == "ab" else token for token in choose.tokens]
    choose.extreme, choose.odd_names = choose.below(5) == 4 and extreme_weights, not tokens

    def attempt() -> list[cpi.Model]:
        with suppress(ValueError):
            model = make(choose)
            return [model] if not proper or model.mass() == 1 else []
        return []

    return next((model for _ in range(_TRIES) for model in choose.part(attempt)), None)
