"""A model's sentences, likeliest first, by best-first search.

A node of the search stands for some sentences that begin with its prefix, and its bound is at least
the probability of each. So a sentence that comes to the front is truly the likeliest one left.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from heapq import heappop, heappush
from itertools import chain, count, islice
from math import prod
from typing import Any, TypeAlias

from flint import fmpq

from cpi.calculus.allowance import Allowance
from cpi.calculus.ambiguity import is_unambiguous
from cpi.calculus.derivations import best_weights, cycles, nonterminals, useful_rules
from cpi.calculus.forms import machine_of
from cpi.calculus.prefixes import continuations
from cpi.calculus.windows import Belief, successors
from cpi.distribution import Body, Distribution, Numbered
from cpi.families.geometric import Geometric
from cpi.families.grammar.fixed_point import as_fraction
from cpi.families.mixture import Mixture
from cpi.families.stopping import StoppingProgram
from cpi.families.table import Table
from cpi.sample import Sentence, as_sentence
from mdl.rational import as_natural, to_flint

MAX_STEPS = 5_000_000
"""The work on one list of sentences: some seconds."""
_NODE_STEPS = 4
_ROUNDS, _CEILING_STEPS, _CEILING_BITS = 20, 200_000, 256
"""The passes, work and digits that go into a machine's ceilings. More would tighten them."""

_Nodes: TypeAlias = Iterator[tuple[fmpq, Sentence, Callable[[], "_Nodes"] | None]]
"""A bound, a prefix, and what lists the node's children. A sentence has none to list."""


def likeliest_sentences(model: Distribution, count: int) -> list[tuple[Sentence, Fraction]]:
    """The `count` likeliest sentences with their probabilities, or all if there are fewer.

    A probability is summed over all derivations. Ties are in the order of Python's `sorted`.

    >>> from cpi import Grammar
    >>> model = Grammar.from_text("S -> 'a' [2/5] | 'b' [3/10] | B [3/10]\\nB -> 'b' [1]")
    >>> likeliest_sentences(model, 5)
    [(('b',), Fraction(3, 5)), (('a',), Fraction(2, 5))]
    """
    remedy = "ask for fewer, or use a less ambiguous model"
    allowance = Allowance(MAX_STEPS, "finding the likeliest sentences", remedy)
    wanted = min(as_natural(count, "the number of sentences"), MAX_STEPS)
    return list(islice(ranked(model, allowance), wanted))


def ranked(model: Distribution, allowance: Allowance) -> Iterator[tuple[Sentence, Fraction]]:
    """Every sentence of positive probability, likeliest first, until the allowance is spent."""
    agenda: list[Any] = [(0, (), 0, partial(_roots, model, allowance))]
    order = count()
    while agenda:
        negated, prefix, _, children = heappop(agenda)
        if children is None:
            yield prefix, as_fraction(-negated)
            continue
        for bound, longer, onward in children():
            allowance.spend(_NODE_STEPS + (len(longer) + bound.height_bits() // 8) // 16)
            if bound:
                heappush(agenda, (-bound, longer, next(order), onward))


def _roots(model: Distribution, allowance: Allowance) -> _Nodes:
    if isinstance(model, Table):
        return ((to_flint(p), sentence, None) for sentence, p in model.entries)
    if isinstance(model, Geometric | StoppingProgram):
        return _by_numerals(model, 0, fmpq(1))
    if (rules := useful_rules(model)) and is_unambiguous(model):
        return _by_derivations(rules)
    if rules and machine_of(model):
        return _by_beliefs(rules, allowance)
    if isinstance(model, Mixture):
        return _by_components(model, allowance)
    return _by_prefixes(model, sum(map(len, rules or ())), (), allowance)


def _by_numerals(model: Geometric | StoppingProgram, number: int, reached: fmpq) -> _Nodes:
    falling = isinstance(model, Geometric)
    stop = to_flint(model.stop if isinstance(model, Geometric) else model._stop(number))
    passed = reached * (1 - stop)
    yield reached * stop, as_sentence(number), None
    yield passed * (stop if falling else 1), (), partial(_by_numerals, model, number + 1, passed)


def _by_derivations(rules: Numbered) -> _Nodes:
    """Leftmost derivations, whose best completions are known. Each nonterminal's rules are tried
    in falling order, one at a time, so a wide grammar costs no more than a narrow one."""
    best = best_weights(rules)
    options = [
        sorted(
            (
                (
                    prod(map(best.__getitem__, nonterminals(body)), start=to_flint(p)) / best[head],
                    body,
                )
                for body, p in bodies.items()
            ),
            key=lambda option: -option[0],
        )
        for head, bodies in enumerate(rules)
    ]

    def rewrite(bound: fmpq, prefix: Sentence, head: int, rank: int, stack: Any) -> _Nodes:
        for share, _ in options[head][rank + 1 : rank + 2]:
            yield bound * share, prefix, partial(rewrite, bound, prefix, head, rank + 1, stack)
        share, body = options[head][rank]
        for symbol in reversed(body):
            stack = symbol, stack
        while stack and isinstance(stack[0], str):
            prefix, stack = (*prefix, stack[0]), stack[1]
        bound *= share
        yield bound, prefix, stack and partial(rewrite, bound, prefix, stack[0], 0, stack[1])

    return rewrite(best[0], (), 0, 0, None) if best else iter(())


def _by_beliefs(rules: Numbered, allowance: Allowance) -> _Nodes:
    """The forward algorithm. No sentence from a state is likelier than the state's ceiling."""
    rows = [{body: to_flint(p) for body, p in bodies.items()} for bodies in rules]
    ceilings = [fmpq(1)] * len(rows)
    rounds = min(_ROUNDS, 1 + _CEILING_STEPS // sum(map(len, rows)))
    for state in list(chain(*cycles(rules))) * rounds:
        totals: defaultdict[Body, fmpq] = defaultdict(fmpq)
        for body, p in rows[state].items():
            totals[body[:1]] += p * ceilings[int(body[1])] if body else p
        ceilings[state] = _rounded_up(max(totals.values()))

    def extend(weight: fmpq, prefix: Sentence, belief: Belief) -> _Nodes:
        for token, (p, after) in successors(rows, belief, allowance).items():
            if token:
                bound = weight * p * sum(share * ceilings[state] for state, share in after)
                yield bound, (*prefix, token), partial(extend, weight * p, (*prefix, token), after)
            else:
                yield weight * p, prefix, None

    return extend(fmpq(1), (), frozenset([(0, fmpq(1))]))


def _rounded_up(value: fmpq) -> fmpq:
    shift = max(0, value.p.bit_length() - _CEILING_BITS)
    return fmpq(-(-value.p >> shift), value.q >> shift)


def _by_components(model: Mixture, allowance: Allowance) -> _Nodes:
    """Fagin's threshold algorithm: what no component has listed is below the last of each list."""
    lists = [(weight, ranked(part, allowance)) for weight, part in model.components]
    seen: set[Sentence] = set()

    def advance() -> _Nodes:
        heads = [(weight, *entry) for weight, rest in lists for entry in islice(rest, 1)]
        fresh = sorted({sentence for _, sentence, _ in heads} - seen)
        seen.update(fresh)
        allowance.spend(scoring_steps(fresh) * len(lists))
        for sentence, p in zip(fresh, model.evaluate(fresh), strict=True):
            yield to_flint(p), sentence, None
        yield to_flint(sum(weight * p for weight, _, p in heads)), (), advance

    return advance()


def _by_prefixes(model: Distribution, size: int, prefix: Sentence, allowance: Allowance) -> _Nodes:
    allowance.spend(scoring_steps([prefix]) + size * (1 + len(prefix)))
    for token, p in continuations(model, prefix).items():
        if token:
            longer = (*prefix, token)
            yield to_flint(p), longer, partial(_by_prefixes, model, size, longer, allowance)
        else:
            yield to_flint(p), prefix, None


def scoring_steps(sentences: list[Sentence]) -> int:
    """About the work of parsing these sentences under a small ambiguous grammar."""
    return sum(100 + 20 * len(sentence) + len(sentence) ** 3 // 8 for sentence in sentences)
