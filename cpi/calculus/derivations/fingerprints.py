"""One number for all the sentences of a length, so that two models can be compared on all at once.

Each token at each position gets a residue modulo a prime. A length's fingerprint is the sum, over
its sentences, of the probability times the residues of the tokens. That is a polynomial in the
residues whose coefficients are the probabilities, so random residues tell unequal ones apart.
With no prime, and residues of 1 or 0, it is the exact chance of the sentences that they allow.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice
from operator import mul
from typing import TypeAlias, assert_never, cast

from flint import nmod

from cpi import forms
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.program_fingerprints import Residue, Residues, program_fingerprints
from cpi.distribution import Body, Distribution, Model, Row
from cpi.forms.grammar.inside import totals
from cpi.forms.grammar.trie import RuleTrie
from cpi.forms.machine import forward
from mdl.rational import to_flint

Fingerprinter: TypeAlias = Callable[[Residues, Allowance], list[Residue]]
"""Gives the fingerprint of each length from 0 to the number of positions."""
_Rules: TypeAlias = Sequence[Mapping[Body, Residue]]


def fingerprinter(model: Distribution, prime: int | None) -> Fingerprinter | None:
    """How to take the model's fingerprints, if it is made of automata, grammars and programs."""

    def residue(p: Fraction) -> Residue:
        return nmod(to_flint(p), prime) if prime else to_flint(p)

    if machine := forms.machine_of(model):
        return partial(_of_machine, machine.rows, residue)
    match form := forms.form_of(model):
        case forms.WeightedSum():
            parts = [mark for _, part in form.components if (mark := fingerprinter(part, prime))]
            weights = [residue(weight) for weight, _ in form.components]
            return partial(_of_mixture, weights, parts) if len(parts) == len(weights) else None
        case forms.PatternProgram() if not forms.rules_of(model):
            tokens = sorted(cast(Model, model).vocabulary())
            return partial(program_fingerprints, form.root, tokens, residue)
        case forms.NextTokenRule():
            return None if form.tokens is None else partial(_of_rule, form, residue(Fraction(1)))
        case forms.Numbers() | forms.Edited():
            return None
        case forms.Listed() | forms.Machine() | forms.Rules() | forms.PatternProgram() | None:
            if not (grammar := forms.rules_of(model)):
                return None
            rules = [{body: residue(p) for body, p in row.items()} for row in grammar.normal]
            return partial(_of_grammar, rules, residue(grammar.empty[0]))
        case _:
            assert_never(form)


def _of_mixture(
    weights: list[Residue], parts: list[Fingerprinter], residues: Residues, steps: Allowance
) -> list[Residue]:
    columns = zip(*(part(residues, steps) for part in parts), strict=True)
    return [sum(map(mul, weights, column)) for column in columns]


def _of_rule(
    rule: forms.NextTokenRule, one: Residue, residues: Residues, steps: Allowance
) -> list[Residue]:
    sums = rule.by_length(lambda place, token: residues[place].get(token), steps.spend)
    return [one * total for total in islice(sums, len(residues) + 1)]


def _of_machine(
    rows: Sequence[Row],
    residue: Callable[[Fraction], Residue],
    residues: Residues,
    steps: Allowance,
) -> list[Residue]:
    """The forward algorithm, on every token at once."""
    zero, weights, prints = residue(Fraction(0)), {0: residue(Fraction(1))}, []
    for position in (*residues, {}):
        prints.append(sum((w * residue(rows[state][0]) for state, w in weights.items()), zero))
        steps.spend(sum(len(rows[state][1]) for state in weights))
        moves = {
            s: {None: [(to, residue(p) * position[t]) for t, to, p in rows[s][1] if t in position]}
            for s in weights
        }
        weights = forward(weights, moves, None)
    return prints


def _of_grammar(
    rules: _Rules, empty: Residue, residues: Residues, steps: Allowance
) -> list[Residue]:
    """The inside algorithm on a sentence of positions, each of which any token can become."""
    size = len(residues)
    for bodies in rules:
        for body in bodies:
            splits = sum(isinstance(s, int) for s in body[1:]) - isinstance(body[0], str)
            steps.spend(size if len(body) == 1 else size**2 + max(splits, 0) * size**3 // 12)
    numbers: dict[str, int] = {}
    table: list[defaultdict[Body, Residue]] = [defaultdict(lambda: 0 * empty) for _ in rules]

    def add_token(row: defaultdict[Body, Residue], token: str, weight: Residue | int) -> None:
        for place, position in enumerate(residues):
            if token in position:
                row[str(place),] += weight * position[token]

    def number(symbol: int | str) -> int:
        if isinstance(symbol, int):
            return symbol
        if symbol not in numbers:
            numbers[symbol] = len(table)
            table.append(defaultdict(lambda: 0 * empty))
            add_token(table[-1], symbol, 1)
        return numbers[symbol]

    for row, bodies in zip(table, rules, strict=False):
        for body, weight in bodies.items():
            if len(body) == 1:
                add_token(row, str(body[0]), weight)
            else:
                row[tuple(map(number, body))] = weight
    beginnings = [tuple(map(str, range(length + 1))) for length in range(size)]
    weights = totals(RuleTrie([{b: w for b, w in row.items() if w} for row in table]), beginnings)
    return [empty, *(0 * empty + weights[beginning] for beginning in beginnings)]
