"""A model's sentences, likeliest first, by best-first search.

A node of the search stands for some sentences that begin with its prefix, and its bound is at least
the probability of each. So a sentence that comes to the front is truly the likeliest one left.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from heapq import heappop, heappush
from itertools import chain, count, islice, product, tee
from math import prod
from typing import Any, TypeAlias, assert_never

from flint import fmpq

from cpi import forms
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.ambiguity import is_unambiguous
from cpi.calculus.derivations.beliefs import Belief, arcs_of, successors
from cpi.calculus.derivations.rules import best_weights, cycles, nonterminals, useful_rules
from cpi.calculus.prefixes.probabilities import continuations
from cpi.calculus.prefixes.programs import read_ahead
from cpi.distribution import Distribution, Numbered, require_distribution
from cpi.forms.grammar.fixed_point import as_fraction
from cpi.sample import MAX_TOKENS, Sentence, as_number, as_sentence, too_long
from mdl.errors import TooLarge
from mdl.rational import as_natural, to_flint

MAX_STEPS = 5_000_000
"""The work on one list of sentences: some seconds."""
_NODE_STEPS, _TOKEN_STEPS = 4, 25
_OPERATIONS_PER_STEP = 4
"""Of a chart. At this rate `scoring_steps` covers a toy grammar's, and a deep one pays more."""
_WORK_PER_STEP = 32
"""Of a next-token program, whose units are far quicker than an operation on fractions."""
_SMALL_MODEL = 50
"""Scoring is charged again for each so many rules."""
_ROUNDS, _CEILING_STEPS, _CEILING_BITS = 20, 200_000, 256
"""The passes, work and digits that go into a machine's ceilings. More would tighten them."""

_Nodes: TypeAlias = Iterator[tuple[fmpq, Sentence, Callable[[], "_Nodes"] | None]]
"""A bound, a prefix, and what lists the node's children. A sentence has none to list."""
_Ceilings: TypeAlias = Iterator[tuple[Fraction, Sentence]]
"""Sentences, each with a bound on one term of its probability and of all those not yet listed."""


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
    return list(islice(ranked(require_distribution(model), allowance), wanted))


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
            allowance.spend(_NODE_STEPS + (len(longer) + bound.height_bits() // 4) // 8)
            if bound:
                heappush(agenda, (-bound, longer, next(order), onward))


def _roots(model: Distribution, allowance: Allowance) -> _Nodes:
    match form := forms.form_of(model):
        case forms.Listed():
            return ((to_flint(p), sentence, None) for sentence, p in form.entries.items())
        case forms.Numbers():
            return _by_numerals(form, 0, fmpq(1))
    if (rules := useful_rules(model)) and is_unambiguous(model):
        with suppress(TooLarge):
            return _by_derivations(rules)
    if rules and forms.machine_of(model):
        return _by_beliefs(rules, allowance)
    match form:
        case forms.WeightedSum():
            lists = [_scaled(weight, ranked(part, allowance)) for weight, part in form.components]
            return _by_threshold(model, lists, allowance)
        case forms.Edited():
            return _by_threshold(model, _noise_lists(form, allowance), allowance)
        case forms.PatternProgram():
            return _by_runs(form, (), 0, allowance)
        case forms.Machine() | forms.Rules() | forms.NextTokenRule() | None:
            return _by_prefixes(model, scoring_steps(model), (), allowance)
        case _:
            assert_never(form)


def _by_numerals(model: forms.Numbers, number: int, reached: fmpq) -> _Nodes:
    stop = to_flint(model.steady or model.stop(number))
    passed = reached * (1 - stop)
    yield reached * stop, as_sentence(number), None
    yield (
        passed * (stop if model.steady else 1),
        (),
        partial(_by_numerals, model, number + 1, passed),
    )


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
        tokens = list(prefix)
        while stack and isinstance(stack[0], str):
            token, stack = stack
            tokens.append(token)
        prefix, bound = tuple(tokens), bound * share
        yield bound, prefix, stack and partial(rewrite, bound, prefix, stack[0], 0, stack[1])

    return rewrite(best[0], (), 0, 0, None) if best else iter(())


def _by_beliefs(rules: Numbered, allowance: Allowance) -> _Nodes:
    """The forward algorithm. No sentence from a state is likelier than the state's ceiling."""
    rows = arcs_of(rules)
    ceilings = [fmpq(1)] * len(rows)
    rounds = min(_ROUNDS, 1 + _CEILING_STEPS // sum(map(len, rows)))
    for state in list(chain(*cycles(rules))) * rounds:
        totals: defaultdict[str, fmpq] = defaultdict(fmpq)
        for token, target, p in rows[state]:
            totals[token] += p * ceilings[target] if token else p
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


def _by_threshold(model: Distribution, lists: Sequence[_Ceilings], allowance: Allowance) -> _Nodes:
    """Fagin's algorithm: a sentence that no list has reached is below the sum of their next."""
    spent: tuple[Fraction, Sentence] = Fraction(0), ()
    heads, seen = [next(rest, spent) for rest in lists], set()
    steps = scoring_steps(model)

    def advance() -> _Nodes:
        _, sentence = heads[place := heads.index(max(heads))]
        heads[place] = next(lists[place], spent)
        if sentence not in seen:
            seen.add(sentence)
            allowance.spend(steps(sentence))
            yield to_flint(model.probability(sentence)), sentence, None
        yield to_flint(sum(ceiling for ceiling, _ in heads)), (), advance

    return advance()


def _scaled(weight: Fraction, sentences: Iterable[tuple[Sentence, Fraction]]) -> _Ceilings:
    return ((weight * p, sentence) for sentence, p in sentences)


def _noise_lists(model: forms.Edited, allowance: Allowance) -> list[_Ceilings]:
    """What was said, what an edit makes of it, and the strays.

    The chances that an edit gives one sentence, summed over all it could start from, are at most
    (tokens + 4) / 3: tokens / 3 by deletion, 1/3 by each other edit, and 2/3 by changing nothing.
    """
    said, edited = tee(ranked(model.model, allowance))
    tokens, choices = model.edit_tokens, model.stray_tokens
    neighbours = (
        (model.edits * min(Fraction(1), p * (len(tokens) + 4) / 3), x[:at] + new + x[end:])
        for x, p in edited
        for at in range(len(x) + 1)
        for end in (at, at + 1)
        for new in [(), *zip(tokens)]
    )
    strays = ((model.stray_chance(n), x) for n in count() for x in product(choices, repeat=n))
    return [_scaled(1 - model.edits - model.strays, said), neighbours, strays]


def _by_prefixes(
    model: Distribution, steps: Callable[[Sentence], int], prefix: Sentence, allowance: Allowance
) -> _Nodes:
    allowance.spend(paid := steps(prefix))
    following = continuations(
        model, prefix, lambda work: allowance.spend(max(0, work // _OPERATIONS_PER_STEP - paid))
    )
    allowance.spend(_TOKEN_STEPS * len(following))
    for token, p in following.items():
        if token:
            longer = (*prefix, token)
            yield to_flint(p), longer, partial(_by_prefixes, model, steps, longer, allowance)
        else:
            yield to_flint(p), prefix, None


def _by_runs(
    model: forms.PatternProgram, prefix: Sentence, reach: int, allowance: Allowance
) -> _Nodes:
    """By prefixes. Where one token alone can follow, the next pass reads twice as far."""
    if len(prefix) > MAX_TOKENS:
        raise too_long()
    rows = list(read_ahead(model.root, prefix, reach))
    text = list(prefix)
    for row in rows[:-1]:
        if "" in row:
            yield row[""], tuple(text), None
        text += filter(None, row)
    prefix, following = tuple(text), rows[-1]
    allowance.spend(_linear_steps(prefix) + _TOKEN_STEPS * len(following))
    alone = len(following.keys() - {""}) == 1
    reach = min(2 * len(prefix) + 1, MAX_TOKENS) if alone else len(prefix) + 1
    for token, p in following.items():
        if token:
            longer = (*prefix, token)
            yield p, longer, partial(_by_runs, model, longer, reach, allowance)
        else:
            yield p, prefix, None


def scoring_steps(model: Distribution) -> Callable[[Sentence], int]:
    """About the work of finding a sentence's probability, as measured on the shipped families."""
    match form := forms.form_of(model):
        case forms.WeightedSum():
            parts = [scoring_steps(part) for _, part in form.components]
            return lambda x: sum(steps(x) for steps in parts)
        case forms.Edited():
            clean = scoring_steps(form.model)
            return lambda x: 4 * clean(x)
        case forms.Numbers():
            return lambda x: 100 + 4 * (as_number(x) or 0)
        case forms.NextTokenRule():
            return lambda x: _linear_steps(x) + form.work(x) // _WORK_PER_STEP
        case forms.Listed() | forms.PatternProgram() | None:
            return _linear_steps
        case forms.Machine() | forms.Rules():
            scale = 1 + sum(map(len, useful_rules(model) or ())) // _SMALL_MODEL
            power = 2 if forms.machine_of(model) else 3
            return lambda x: scale * (_linear_steps(x) + len(x) ** power // 8)
        case _:
            assert_never(form)


def _linear_steps(sentence: Sentence) -> int:
    return 100 + 20 * len(sentence)
