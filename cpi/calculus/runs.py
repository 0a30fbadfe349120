"""Means over the runs of a program: of its length, and of the bits in its random choices.

Given the counts, either mean is a polynomial f in them, unless a count is an exponent. For a count
least + K with K geometric, Newton's series gives E f = Σ Δᵏf(least) · ((1 − stop) / stop)ᵏ.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise

from cpi.arithmetic import Expression, evaluate, variables_of
from cpi.calculus.allowance import Allowance
from cpi.families.geometric import geometric_entropy
from cpi.families.program import tree
from cpi.families.program.checking import shortest
from cpi.families.program.rewriting import rewritten
from mdl.bits import Bits
from mdl.errors import TooLarge
from mdl.lengths import entropy

MAX_STEPS = 30_000
"""The nodes evaluated for one mean: about a second."""


def mean_tokens(root: tree.Node) -> Fraction:
    """The mean length of what the program emits."""
    return _mean(root, in_bits=False).as_fraction() or Fraction(0)


def run_entropy(root: tree.Node) -> Bits:
    """The entropy of a run, which is at least that of its sentence."""
    return _mean(root, in_bits=True)


def shows_its_run(root: tree.Node) -> bool:
    """Whether a sentence provably has one run.

    It does if there is at most one count, drawn first, which the length reveals, and each choice
    is among distinct words of one length.
    """
    body = root.body if isinstance(root, tree.Draw) else root
    for node in tree.descendants(body):
        if isinstance(node, tree.Draw):
            return False
        if isinstance(node, tree.Choice):
            words = {option.tokens for option in node.options if isinstance(option, tree.Word)}
            if len(words) < len(node.options) or len(set(map(len, words))) > 1:
                return False
    if not isinstance(root, tree.Draw):
        return True
    lengths = (shortest(body, {tree.count_name(0): root.least + more}) for more in (0, 1))
    return next(lengths) < next(lengths)


def _mean(root: tree.Node, in_bits: bool) -> Bits:
    allowance = Allowance(MAX_STEPS, "the program's mean")

    def mean(node: tree.Node, counts: Mapping[str, int], kept: tuple[Bits, ...]) -> Bits:
        def with_count(body: tree.Node, value: int) -> Bits:
            return mean(body, {**counts, tree.count_name(len(counts)): value}, kept)

        allowance.spend(1)
        total = Bits()
        match node:
            case tree.Word(tokens):
                total += len(tokens)
            case tree.Chain(parts):
                total = sum((mean(part, counts, kept) for part in parts), total)
            case tree.Choice(options, weights):
                total = entropy(weights) * int(in_bits)
                for option, weight in zip(options, weights, strict=True):
                    total += weight * mean(option, counts, kept)
            case tree.Repeat(body, times):
                total = evaluate(times, counts) * mean(body, counts, kept)
            case tree.Loop(body, times):
                rounds = range(int(evaluate(times, counts)))
                total = sum((with_count(body, index + 1) for index in rounds), total)
            case tree.Draw(stop, least, body):
                total = geometric_entropy(stop) * int(in_bits)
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

    root = rewritten(root, _only_random) if in_bits else root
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
