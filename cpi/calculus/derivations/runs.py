"""Means over the runs of a program: of its length, and of the bits in its random choices.

Given the counts, either mean is a polynomial f in them, unless a count is an exponent. For a count
least + K with K geometric, Newton's series gives E f = Σ Δᵏf(least) · ((1 − stop) / stop)ᵏ.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise

from cpi.arithmetic import Expression, evaluate, variables_of
from cpi.calculus.allowance import Allowance
from cpi.families.program.checking import shortest
from cpi.forms.pattern import tree
from cpi.forms.pattern.rewriting import evened, rewritten
from mdl.bits import Bits
from mdl.errors import TooLarge
from mdl.lengths import total_length

MAX_STEPS = 30_000
"""The nodes evaluated for one mean: about a second."""


def mean_tokens(root: tree.Node) -> Bits:
    """The mean length of what the program emits."""
    return _mean(root, {})


def run_cost(root: tree.Node, twin: tree.Node) -> Bits | None:
    """The mean bits of a run by the chances of a `twin`, or None if more than its chances differ.

    That is at least the cost of the run's sentence.
    """
    if evened(root, Fraction(1)) != evened(twin, Fraction(1)):
        return None
    root, twin = rewritten(root, _only_random), rewritten(twin, _only_random)
    costs = {}
    for mine, theirs in zip(tree.descendants(root), tree.descendants(twin), strict=True):
        match mine, theirs:
            case tree.Choice(_, weights), tree.Choice(_, chances):
                costs[id(mine)] = total_length(zip(chances, weights, strict=True))
            case tree.Draw(stop), tree.Draw(chance):
                costs[id(mine)] = total_length([(chance, 1), (1 - chance, 1 / stop - 1)])
    return _mean(root, costs)


def shows_its_run(root: tree.Node) -> bool:
    """Whether a sentence provably has one run.

    It does if each choice is among distinct words of one length, and the counts are drawn first
    and can be read off: from a token that only one repetition emits, or the last from the length.
    """
    body, least = root, dict[str, int]()
    while isinstance(body, tree.Draw):
        least[tree.count_name(len(least))], body = body.least, body.body
    emitted: Counter[str] = Counter()
    for node in tree.descendants(body):
        match node:
            case tree.Draw():
                return False
            case tree.Choice(options, _):
                words = {option.tokens for option in options if isinstance(option, tree.Word)}
                if len(words) < len(options) or len(set(map(len, words))) > 1:
                    return False
            case tree.Word(tokens):
                emitted.update(set(tokens))
            case tree.Reuse(relabel=relabel):
                emitted.update(new for _, new in relabel)
    hidden = set(least)
    for part in body.parts if isinstance(body, tree.Chain) else ():
        match part:
            case tree.Repeat(tree.Word(tokens), times) if 1 in map(emitted.get, tokens):
                if len(hidden.intersection(variables_of(times))) == 1:
                    hidden.difference_update(variables_of(times))
    return len(hidden) < 2 and all(
        shortest(body, least) < shortest(body, least | {name: least[name] + 1}) for name in hidden
    )


def _mean(root: tree.Node, costs: Mapping[int, Bits]) -> Bits:
    """The mean number of tokens, plus the costs of the nodes that are run, by their `id`."""
    allowance = Allowance(MAX_STEPS, "the program's mean")

    def mean(node: tree.Node, counts: Mapping[str, int], kept: tuple[Bits, ...]) -> Bits:
        def with_count(body: tree.Node, value: int) -> Bits:
            return mean(body, tree.with_count(counts, value), kept)

        allowance.spend(1)
        total = costs.get(id(node), Bits())
        match node:
            case tree.Word(tokens):
                total += len(tokens)
            case tree.Chain(parts):
                total += sum(mean(part, counts, kept) for part in parts)
            case tree.Choice(options, weights):
                for option, weight in zip(options, weights, strict=True):
                    total += weight * mean(option, counts, kept)
            case tree.Repeat(body, times):
                total = evaluate(times, counts) * mean(body, counts, kept)
            case tree.Loop(body, times):
                rounds = range(int(evaluate(times, counts)))
                total += sum(with_count(body, index + 1) for index in rounds)
            case tree.Draw(stop, least, body):
                differences = [with_count(body, least + k) for k in range(degree + 1)]
                for k in range(degree + 1):
                    allowance.spend(degree - k)
                    total += differences[0] * (1 / stop - 1) ** k
                    differences = [after - before for before, after in pairwise(differences)]
            case tree.Keep(first, rest):
                total = mean(first, counts, kept)
                total += mean(rest, counts, (*kept, total))
            case _:
                total = kept[node.slot]
        return total

    degree = _degree(root, ())
    return mean(root, {}, ())


def _only_random(node: tree.Node) -> tree.Node:
    random = any(isinstance(inner, tree.Choice | tree.Draw) for inner in tree.descendants(node))
    return node if random else tree.Word(())


def _degree(node: tree.Node, kept: tuple[int, ...]) -> int:
    """A bound on the total degree of the node's mean in the counts."""
    match node:
        case tree.Chain(parts) | tree.Choice(parts, _):
            return max(_degree(part, kept) for part in parts)
        case tree.Repeat(body, times):
            return _count_degree(times) + _degree(body, kept)
        case tree.Loop(body, times):
            return (_count_degree(times) or 1) * (_degree(body, kept) + 1)
        case tree.Draw(_, _, body):
            return _degree(body, kept)
        case tree.Keep(first, rest):
            return max(degree := _degree(first, kept), _degree(rest, (*kept, degree)))
        case tree.Reuse(slot, _, _):
            return kept[slot]
    return 0


def _count_degree(times: Expression) -> int:
    if not isinstance(times, tuple):
        return int(isinstance(times, str))
    operator, left, right = times
    if operator != "^":
        degrees = _count_degree(left), _count_degree(right)
        return max(degrees) if operator == "+" else sum(degrees)
    if variables_of(right):
        raise TooLarge("a count is an exponent")
    return _count_degree(left) * int(evaluate(right, {}))
