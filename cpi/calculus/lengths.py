"""How many tokens a model's sentences have: the chance of each length, and the mean.

The chances are those of the same model with all its tokens renamed to one.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, count, islice, repeat
from operator import mul
from typing import TypeAlias, assert_never, cast

from flint import fmpq

from cpi import forms
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.expectation import derivations_of
from cpi.calculus.derivations.rules import nonterminals
from cpi.calculus.derivations.runs import mean_tokens
from cpi.distribution import Distribution, require_distribution
from cpi.forms.grammar.fixed_point import as_fraction
from cpi.forms.machine import forward
from cpi.forms.models import clean_forms
from cpi.forms.numbers import geometric_probability
from cpi.forms.pattern import tree
from cpi.forms.pattern.matching import Matcher
from cpi.forms.pattern.rewriting import rewritten
from cpi.numeric import Arithmetic, Number
from cpi.sample import MAX_TOKENS, too_long
from mdl.bits import Bits
from mdl.errors import TooLarge
from mdl.interval import Interval, weighted_sum
from mdl.rational import as_natural, to_flint

_Symbols: TypeAlias = tuple[int | None, ...]
"""Nonterminals by number, with None for any token."""

MOST_WORK = 2_000_000
"""The steps spent on a model's lengths: about a second."""
MAX_LISTED_BITS = 30_000_000
"""The most lengths times the bits of the longest chance among them."""
_STEPS_PER_PARTIAL_RUN = 8
_SUMMED_LENGTHS = 100
"""The lengths summed for a lower bound, where the mean is out of reach."""


def length_probabilities(model: Distribution, longest: int) -> list[Fraction]:
    """The chance of drawing a sentence of 0, 1, …, `longest` tokens. A numeral is one token.

    >>> from cpi import Grammar
    >>> model = Grammar.from_text("S -> 'a' S 'b' [1/3] | 'c' [1/3] | 'd' [1/3]")
    >>> print(*length_probabilities(model, 3))
    0 2/3 0 2/9
    """
    require_distribution(model)
    if as_natural(longest, "the longest length") > MAX_TOKENS:
        raise too_long()
    # With every weight 0, the same steps show quickly how far the list goes.
    reach = len(list(islice(length_chances(model, lambda _: fmpq()), longest + 1)))
    if reach <= longest:
        remedy = f"ask for at most {reach - 1:,}" if reach else "give a model that has rules"
        raise TooLarge(f"the chance of {reach:,} tokens is out of reach", remedy)
    chances = []
    for chance in islice(length_chances(model, to_flint), reach):
        if chance.height_bits() * reach > MAX_LISTED_BITS:
            raise TooLarge(f"the chances need over {MAX_LISTED_BITS:,} bits", "ask for fewer")
        chances.append(as_fraction(chance))
    return chances


def mean_length(model: Distribution) -> Fraction | Bits | Interval:
    """The sum of p(x) · the tokens in x: a fraction, `Bits.infinity()`, or bounds.

    >>> from cpi import Grammar
    >>> mean_length(Grammar.from_text("S -> S S [2/5] | 'a' [3/5]"))
    Fraction(3, 1)
    >>> mean_length(Grammar.from_text("S -> S S [1/2] | 'a' [1/2]"))
    <Bits infinity>
    """
    try:
        mean = _mean_length(require_distribution(model))
    except TooLarge as refusal:
        known: list[Fraction] = []
        with suppress(TooLarge):
            known += map(as_fraction, islice(length_chances(model, to_flint), _SUMMED_LENGTHS))
        return Interval(low=sum(map(mul, count(), known)), high=None, reason=refusal.cause)
    return mean if isinstance(mean, Interval) or (exact := mean.as_fraction()) is None else exact


def _mean_length(model: Distribution) -> Bits | Interval:
    match form := forms.form_of(model):
        case forms.WeightedSum():
            return weighted_sum((weight, mean_length(part)) for weight, part in form.components)
        case forms.PatternProgram():
            return mean_tokens(form.root)
        case forms.Numbers():
            return Bits(1) if form.mass else Interval(low=0, high=1, reason="the mass is unknown")
        case forms.Listed() | forms.NextTokenRule():
            if form.entries is None:
                raise TooLarge("only the shortest sentences were summed")
            return Bits(sum(p * len(sentence) for sentence, p in form.entries.items()))
        case forms.Edited() if names_its_tokens(model):
            # Deletions cancel insertions, except in the sentences that they leave as they are.
            spared = [(), *zip(() if form.may_empty else form.stray_tokens)]
            added = form.edits / 3 * sum(form.model.evaluate(spared))
            added += form.strays * form.stray_length
            return weighted_sum([(1 - form.strays, mean_length(form.model)), (1, added)])
        case forms.Machine() | forms.Rules() | forms.Edited() | None:
            return _mean_by_rules(model)
        case _:
            assert_never(form)


def _mean_by_rules(model: Distribution) -> Bits | Interval:
    if not (derivations := derivations_of(model)):
        raise TooLarge("the model has no automaton or grammar")
    return derivations.mean(lambda _, body: Fraction(1, 2 ** (len(body) - len(nonterminals(body)))))


def names_its_tokens(model: Distribution) -> bool:
    """Whether every sentence is sure to be made of the model's `vocabulary`."""
    return all(
        isinstance(form, forms.Listed | forms.Machine | forms.Rules | forms.PatternProgram)
        or (isinstance(form, forms.NextTokenRule) and form.tokens is not None)
        for form in clean_forms(model)
    )


def length_chances(model: Distribution, number: Arithmetic[Number]) -> Iterator[Number]:
    """The chance of 0, 1, 2, … tokens, for as many lengths as `MOST_WORK` allows.

    Where the list ends depends on the model alone, as the test of fit requires.
    """
    match form := forms.form_of(model):
        case forms.Listed():
            return map(number, _of_list(form))
        case forms.WeightedSum():
            weights = [number(weight) for weight, _ in form.components]
            parts = (length_chances(part, number) for _, part in form.components)
            return (sum(map(mul, weights, row), number(0)) for row in zip(*parts, strict=False))
        case forms.NextTokenRule():
            return map(number, _of_rule(form))
        case forms.Numbers() if form.mass:
            return map(number, chain([0, 1], repeat(0)))
        case forms.Edited() if names_its_tokens(model):
            return _of_edited(form, number)
        case forms.Machine() | forms.Rules() | forms.PatternProgram():
            if machine := forms.machine_of(model):
                return _of_machine(machine, number)
            if grammar := forms.rules_of(model):
                return _of_grammar(grammar, number)
            return map(number, _of_program(cast(forms.PatternProgram, form)))
        case forms.Numbers() | forms.Edited() | None:
            return iter(())
        case _:
            assert_never(form)


def _of_edited(model: forms.Edited, number: Arithmetic[Number]) -> Iterator[Number]:
    clean = length_chances(model.model, number)
    shorter, here = number(0), next(clean, number(0))
    for length, longer in enumerate(clean):
        # A deletion leaves the empty sentence as it is.
        edited = (shorter if length else here) + here + longer
        if length < 2 and not model.may_empty:
            edited = shorter + here + here + (longer if length else number(0))
        stray = model.strays * geometric_probability(model.stray_stop, length)
        kept = number(1 - model.edits - model.strays) * here
        yield kept + number(model.edits / 3) * edited + number(stray)
        shorter, here = here, longer


def _of_list(model: forms.Listed) -> Iterator[Fraction]:
    masses: defaultdict[int, Fraction] = defaultdict(Fraction)
    for sentence, p in model.entries.items():
        masses[len(sentence)] += p
    return map(masses.__getitem__, count())


def _of_rule(rule: forms.NextTokenRule) -> Iterator[Fraction]:
    with suppress(TooLarge):
        yield from map(as_fraction, rule.by_length(lambda *_: 1, Allowance(MOST_WORK, "").spend))


def _of_machine(machine: forms.Machine, number: Arithmetic[Number]) -> Iterator[Number]:
    """The forward algorithm, on arcs that have lost their tokens."""
    stops = [number(stop) for stop, _ in machine.rows]
    moves = []
    for _, arcs in machine.rows:
        row: dict[int, Number] = {}
        for _, target, p in arcs:
            row[target] = row.get(target, 0) + number(p)
        moves.append({None: list(row.items())})
    weights, work = {0: number(1)}, 0
    while work <= MOST_WORK:
        yield sum((weight * stops[state] for state, weight in weights.items()), number(0))
        work += sum(len(moves[state][None]) for state in weights)
        weights = forward(weights, moves, None)


def _of_grammar(model: forms.Rules, number: Arithmetic[Number]) -> Iterator[Number]:
    """The inside algorithm, in which only the width of a span matters.

    `chances[symbols][n]` is the chance that those symbols derive n tokens. The normal form has no
    empty or unary rules, so at each width the bodies can be done first, and then their heads.
    """
    rules: list[dict[_Symbols, Number]] = []
    for bodies in model.normal:
        rules.append({})
        for body, weight in bodies.items():
            renamed = tuple(symbol if isinstance(symbol, int) else None for symbol in body)
            rules[-1][renamed] = rules[-1].get(renamed, 0) + number(weight)
    joins: set[_Symbols] = {
        body[:end] for row in rules for body in row for end in range(2, len(body) + 1)
    }
    singles: list[_Symbols] = [(symbol,) for symbol in (None, *range(len(rules)))]
    chances = {symbols: [number(0)] for symbols in (*singles, *joins)}
    yield number(model.empty[0])
    width, work = 0, 0
    while work <= MOST_WORK:
        width += 1
        work += width * len(joins)
        chances[None,].append(number(int(width == 1)))
        for symbols in joins:
            left, right = chances[symbols[:-1]][1:width], chances[symbols[-1:]][1:width]
            chances[symbols].append(sum(map(mul, left, reversed(right)), number(0)))
        for head, row in enumerate(rules):
            derived = (share * chances[symbols][width] for symbols, share in row.items())
            chances[head,].append(sum(derived, number(0)))
        yield chances[0,][width]


def _of_program(model: forms.PatternProgram) -> Iterator[Fraction]:
    matcher, work = Matcher(rewritten(model.root, _with_one_token)), 0
    sentence: tuple[str, ...] = ()
    while work <= MOST_WORK:
        yield matcher.probability(sentence)
        work += matcher.work * _STEPS_PER_PARTIAL_RUN
        sentence += ("",)


def _with_one_token(node: tree.Node) -> tree.Node:
    match node:
        case tree.Word(tokens):
            return tree.Word(("",) * len(tokens))
        case tree.Reuse(slot):
            return tree.Reuse(slot)
    return node
