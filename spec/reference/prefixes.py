"""Prefix probabilities and next tokens. They are ours: the paper scores only whole sentences.

A prefix's probability is the sum of p(x) over the sentences x that begin with it. That sum is
infinite. Programs give it themselves, and it is solved here for grammars, which cover automata.
For any model it is also the limit of the sums over ever longer lists. A next token's chance is the
prefix with it over the prefix without it, and its surprisal is −log2 of that.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from spec.reference import noise
from spec.reference.equations import Term, least_solution
from spec.reference.families import Mixture, Noisy
from spec.reference.families.grammar import Body, Grammar, Terminal
from spec.reference.families.model import Model
from spec.reference.families.next_token import NextTokenProgram
from spec.reference.families.program import Program
from spec.reference.values import Sentence


def prefix_probability(model: Model, prefix: Sentence) -> Fraction:
    """The chance that a draw begins with these tokens, and ends, unless a next-token rule drew it.

    >>> prefix_probability(Program(text="n ~ geometric(1/3) from 1; 'a'^(n*n)"), ("a", "a"))
    Fraction(2, 3)
    """
    if isinstance(model, Mixture):
        return Fraction(sum(w * prefix_probability(part, prefix) for w, part in model.components))
    if isinstance(model, Program | NextTokenProgram):
        return model.prefix_probability(prefix)
    if not isinstance(model, Grammar):
        raise TypeError(f"prefixes are not solved for {model.family}; sum over a list of sentences")
    # The unknown (A, i, j) is the chance that A takes a reader from i tokens of the prefix to j.
    # Once it has read them all, it accepts any token.
    size = len(prefix)

    def paths(weight: Fraction, body: Body, i: int, j: int) -> Iterator[Term[tuple[str, int, int]]]:
        if not body:
            yield from [(weight, ())] if i == j else []
        elif not isinstance(first := body[0], Terminal):
            for k in range(i, j + 1):
                yield from ((c, ((first, i, k), *xs)) for c, xs in paths(weight, body[1:], k, j))
        elif i == size or first.token == prefix[i]:
            yield from paths(weight, body[1:], min(i + 1, size), j)

    equations = {
        (name, i, j): [term for body, w in bodies.items() for term in paths(w, body, i, j)]
        for name, bodies in model.bodies.items()
        for i in range(size + 1)
        for j in range(i, size + 1)
    }
    return least_solution(equations, [whole := (model.rules[0].left, 0, size)])[whole]


def listed_prefix_probability(model: Model, prefix: Sentence, said: Sequence[Sentence]) -> Fraction:
    """The sum over a list of sentences. Under noise, those are what is said before any edit."""
    if not isinstance(model, Noisy):
        return sum((model.probability(x) for x in said if x[: len(prefix)] == prefix), Fraction(0))
    kept, tokens = 1 - model.edits - model.strays, model.model.vocabulary() | {*model.edit_tokens}
    stray = noise.stray(prefix, model.vocabulary(), model.stray_length) * (model.stray_length + 1)
    total = model.strays * stray + kept * listed_prefix_probability(model.model, prefix, said)
    if isinstance(clean := model.model, NextTokenProgram):
        # Its draws that never end count too, and no edit falls on them.
        unended = prefix_probability(clean, prefix) - listed_prefix_probability(clean, prefix, said)
        total += (1 - model.strays) * unended
    for y in said:
        heard = ((x if x or model.may_empty else y, q) for x, q in noise.edits(y, tokens))
        chance = sum(q for x, q in heard if x[: len(prefix)] == prefix)
        total += model.edits * model.model.probability(y) * chance
    return total
