"""The likeliest parse of a sentence under a grammar, and its likeliest path through a machine."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from fractions import Fraction
from functools import partial
from heapq import heappop, heappush
from importlib.util import find_spec
from itertools import count
from math import prod
from typing import Any, TypeAlias

from flint import fmpq

from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.rules import named_rules
from cpi.distribution import (
    Body,
    Distribution,
    Model,
    Numbered,
    Symbol,
    require_computable,
    require_distribution,
)
from cpi.families.grammar.rules import Rule, Terminal
from cpi.forms import kept_with_model, machine_of, rules_of
from cpi.forms.grammar.fixed_point import as_fraction
from cpi.sample import Sentence, SentenceLike, as_sentence
from mdl.errors import InputError
from mdl.rational import Frozen, Probability, to_flint

MAX_STEPS = 5_000_000
"""The products for one sentence: some seconds."""
MAX_CELLS = 40_000_000
"""The most spans times prefixes of bodies, at 8 bytes each, for a parse to be pruned."""
MAX_PRUNED = 150
"""The most tokens in a sentence whose parse is pruned."""
_ITEM_STEPS, _BITS_PER_STEP = 12, 4096
_TREEBANK_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"})
_Rules: TypeAlias = Sequence[tuple[Fraction, int, Body]]


class Parse(Frozen):
    """A leftmost derivation and its own probability. It prints in the Penn Treebank's brackets."""

    rules: tuple[Rule, ...]
    probability: Probability

    def __str__(self) -> str:
        rules, pieces = iter(self.rules), []
        pending: list[str | Terminal | None] = [self.rules[0].left]
        while pending:
            if (symbol := pending.pop()) is None:
                pieces.append(")")
            elif isinstance(symbol, Terminal):
                pieces.append(" " + "_".join(symbol.token.translate(_TREEBANK_ESCAPES).split()))
            else:
                pieces.append(f" ({symbol}")
                pending += [None, *reversed(next(rules).right)]
        return "".join(pieces).lstrip()


class StatePath(Frozen):
    """The states that a draw passes through, and that path's own probability."""

    states: tuple[int, ...]
    probability: Probability


def likeliest_parse(model: Distribution, sentence: SentenceLike) -> Parse | None:
    """The likeliest derivation by the grammar's own rules, or None if the sentence has none.

    >>> from cpi import Grammar
    >>> model = Grammar.from_text("S -> 'a' S 'b' [1/3] | [2/3]")
    >>> parse = likeliest_parse(model, "a b")
    >>> print(parse, parse.probability)
    (S a (S) b) 2/9
    """
    if not (grammar := rules_of(require_distribution(model))):
        raise InputError("the model has no context-free rules", "give a grammar")
    if not (steps := _best_derivation(grammar.table, as_sentence(sentence))):
        return None
    rules = tuple(map((_named_rules(model) or {}).__getitem__, steps))
    return Parse(rules=rules, probability=_weight(grammar.table, steps))


@kept_with_model
def _named_rules(model: Model) -> dict[tuple[int, Body], Rule] | None:
    return named_rules(grammar) if (grammar := rules_of(model)) else None


def likeliest_path(model: Distribution, sentence: SentenceLike) -> StatePath | None:
    """Viterbi's path, or None if the sentence has none.

    An automaton's path begins with state 0, and an n-gram model's states are its contexts. An
    HMM's path has the hidden state that emits each token.

    >>> from cpi import Automaton
    >>> model = Automaton(states=[{"arcs": [("a", 0, "1/2"), ("a", 1, "1/2")]}, {"stop": 1}])
    >>> likeliest_path(model, "a a")
    StatePath(states=(0, 0, 1), probability=Fraction(1, 4))
    """
    if not (machine := machine_of(require_distribution(model))):
        raise InputError("the model has no states", "give an automaton, an n-gram model or an HMM")
    allowance = Allowance(MAX_STEPS, "finding the likeliest path", "use a shorter sentence")
    arcs = defaultdict(list)
    for state, (stop, row) in enumerate(machine.rows):
        for token, target, p in [*row, ("", 0, stop)]:
            arcs[state, token].append((target, to_flint(p)))
    best: dict[int, tuple[fmpq, Any]] = {0: (fmpq(1), None)}
    for token in (*as_sentence(sentence), ""):
        reached: dict[int, tuple[fmpq, Any]] = {}
        for state, (weight, trail) in sorted(best.items()):
            require_computable(bits := weight.height_bits())
            allowance.spend(len(onward := arcs[state, token]) * (1 + bits // _BITS_PER_STEP))
            for target, factor in onward:
                if (longer := weight * factor) > reached.get(target, [0])[0]:
                    reached[target] = longer, (state, trail)
        best = reached
    if not best:
        return None
    (weight, trail), states = best[0], []
    while trail:
        state, trail = trail
        states.append(state)
    if machine.hidden_states is not None:
        states = [state - 1 for state in states[:-1]]
    return StatePath(states=tuple(reversed(states)), probability=as_fraction(weight))


class _BodyPrefix:
    """Symbols that begin some bodies. A rule's weight is paid along them as early as can be."""

    def __init__(self, best: fmpq) -> None:
        self.best = best
        self.onward: dict[Symbol, tuple[_BodyPrefix, fmpq]] = {}
        self.finished: list[tuple[int, Body, fmpq]] = []


def _body_prefixes(rules: _Rules) -> _BodyPrefix:
    root = _BodyPrefix(fmpq(1))
    for p, head, body in sorted(rules, key=lambda rule: -rule[0]):
        node, weight = root, to_flint(p)
        for symbol in body:
            node, _ = node.onward.setdefault(symbol, (_BodyPrefix(weight), weight / node.best))
        node.finished.append((head, body, weight / node.best))
    return root


def _best_derivation(table: Numbered, sentence: Sentence) -> list[tuple[int, Body]]:
    """Where it can, a first search among few constituents shows which others could do better."""
    allowance = Allowance(MAX_STEPS, "finding the likeliest parse", "use a shorter sentence")
    tokens = set(sentence)
    rules = [
        (p, head, body)
        for head, bodies in enumerate(table)
        for body, p in bodies.items()
        if all(isinstance(symbol, int) or symbol in tokens for symbol in body)
    ]
    search = partial(_derivation, _body_prefixes(rules), sentence, allowance)
    if len(sentence) > MAX_PRUNED or not find_spec("numpy"):
        return search(None)
    from cpi.calculus.likeliest.pruning import Costs

    if (costs := Costs(rules, sentence)).cells > MAX_CELLS or not costs.fill():
        return search(None)
    first = search(cheapest := costs.constituents(None, allowance))
    wider = costs.constituents(_weight(table, first), allowance)
    return first if wider == cheapest else search(wider)


def _weight(table: Numbered, steps: Sequence[tuple[int, Body]]) -> Fraction:
    return Fraction(prod(table[head][body] ** n for (head, body), n in Counter(steps).items()))


def _derivation(
    root: _BodyPrefix, sentence: Sentence, allowance: Allowance, allowed: Container[Any] | None
) -> list[tuple[int, Body]]:
    """Knuth's algorithm on a chart. Items are settled likeliest first, so cycles do no harm.

    An item is a symbol or a `_BodyPrefix`, with a span. Its trace is its rule or None, then the
    traces of the items that it was made from.
    """
    agenda: list[Any] = []
    best: dict[Any, fmpq] = {}
    waiting: defaultdict[tuple[int, int | str], list[Any]] = defaultdict(list)
    found: defaultdict[tuple[int, int | str], list[Any]] = defaultdict(list)
    order = count()

    def offer(item: Any, weight: fmpq, *trace: Any) -> None:
        if item not in best or weight > best[item]:
            require_computable(bits := weight.height_bits())
            allowance.spend(_ITEM_STEPS + bits // _BITS_PER_STEP)
            best[item] = weight
            heappush(agenda, (-weight, next(order), item, trace))

    for place, token in enumerate((*sentence, "")):
        offer((root, place, place), fmpq(1), None)
        found[place, token].append((place + 1, fmpq(1), (None,)))
    while agenda:
        negated, _, item, trace = heappop(agenda)
        (label, start, end), weight = item, best[item]
        if -negated < weight:
            continue
        if item == (0, 0, len(sentence)):
            return _rules_in(trace, allowance)
        if isinstance(label, int):
            found[start, label].append((end, weight, trace))
            allowance.spend(len(waiting[start, label]))
            for node, origin, so_far, earlier in waiting[start, label]:
                offer((node, origin, end), so_far * weight, None, earlier, trace)
            continue
        for head, body, share in label.finished:
            if allowed is None or (head, start, end) in allowed:
                offer((head, start, end), weight * share, (head, body), trace)
        for symbol, (node, share) in label.onward.items():
            waiting[end, symbol].append((node, start, so_far := weight * share, trace))
            allowance.spend(2 + len(found[end, symbol]))
            for reach, inner, later in found[end, symbol]:
                offer((node, start, reach), so_far * inner, None, trace, later)
    return []


def _rules_in(trace: Any, allowance: Allowance) -> list[tuple[int, Body]]:
    """Empty constituents share their traces, so a small chart can hold a vast derivation."""
    rules, pending = [], [trace]
    while pending:
        rule, *parts = pending.pop()
        if rule:
            allowance.spend(_ITEM_STEPS)
            rules.append(rule)
        pending += reversed(parts)
    return rules
