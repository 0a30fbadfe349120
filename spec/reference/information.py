"""Information in a model, and its likeliest sentences and derivations. These are ours.

Entropy, cross-entropy, divergence and mean length are sums over all sentences. Each is defined here
over a finite list, and is the limit as the list grows to hold every sentence, shortest first.
"""

from collections.abc import Iterator, Sequence
from decimal import Context
from fractions import Fraction
from itertools import count, product
from math import prod

from spec.reference.families.finite_state import Automaton, HiddenMarkov
from spec.reference.families.grammar import Body, Grammar, Rule, Terminal
from spec.reference.families.model import Model
from spec.reference.families.next_token import NextTokenProgram
from spec.reference.lengths import Length, ideal_length
from spec.reference.prefixes import prefix_probability
from spec.reference.values import Sentence


def cross_entropy(source: Model, model: Model, sentences: Sequence[Sentence]) -> Length:
    """The sum of p(x) · −log2 q(x)."""
    costs = (source.probability(x) * ideal_length(model.probability(x)) for x in sentences)
    return sum(costs, Length.of(0))


def rounded_cross_entropy(source: Model, model: Model, sentences: Sequence[Sentence]) -> Fraction:
    """The same sum with logarithms of 40 digits, for chances too fine for a `Length`."""
    ln = Context(prec=40).ln
    pairs = ((source.probability(x), model.probability(x)) for x in sentences)
    nats = sum(p * (Fraction(ln(q.denominator)) - Fraction(ln(q.numerator))) for p, q in pairs)
    return nats / Fraction(ln(2))


def entropy(source: Model, sentences: Sequence[Sentence]) -> Length:
    """The sum of p(x) · −log2 p(x)."""
    return cross_entropy(source, source, sentences)


def divergence(source: Model, model: Model, sentences: Sequence[Sentence]) -> Length:
    """The sum of p(x) · log2(p(x) / q(x))."""
    return cross_entropy(source, model, sentences) - entropy(source, sentences)


def rules_out_divergence(bits: Fraction, logs: Sequence[int], cap: int, k: int) -> bool:
    """The 95% interval holds the bits that no k ≥ 1 rules out, given each draw's Y = log2(p / q).

    By Markov's inequality, a product of n draws of X ≥ 0 passes odds · E[X]^n with chance at most
    1/odds, which sums over k to 1/40 for each end. X is max(shift ± Y, 0). For the low end the max
    adds under 2^−shift, since E[2^−Y] ≤ 1. For the high end it cuts Y down to the shift.
    """
    shift, odds = 8 * 2**k, 40 * k * (k + 1)
    above, below = (prod(max(shift + sign * y, 0) for y in logs) for sign in (1, -1))
    too_low = above > odds * (shift + bits + Fraction(1, 2**shift)) ** len(logs)
    return bool(too_low or (shift >= cap and below > odds * max(shift - bits, 0) ** len(logs)))


def impossible_chance(source: Model, model: NextTokenProgram, prefix: Sentence) -> Fraction:
    """The chance that the model gives, after a prefix, to all that the source forbids there."""
    weights = model.weights(prefix)
    ending = source.probability(prefix)
    onward = {t: prefix_probability(source, (*prefix, t)) if t else ending for t in weights}
    return Fraction(sum(w for t, w in weights.items() if not onward[t]), sum(weights.values()))


def mean_length(model: Model, sentences: Sequence[Sentence]) -> Fraction:
    """The sum of p(x) times the number of tokens in x."""
    return sum((model.probability(x) * len(x) for x in sentences), Fraction(0))


def length_probability(model: Model, tokens: Sequence[str], length: int) -> Fraction:
    """The sum of p(x) over the sentences of one length, for a model with these tokens."""
    return sum(map(model.probability, product(tokens, repeat=length)), Fraction(0))


def likeliest_sentences(
    model: Model, tokens: Sequence[str], wanted: int
) -> list[tuple[Sentence, Fraction]]:
    """The likeliest sentences of a model, with ties in sorted order.

    Ever longer ones are listed, until the mass that is left could not displace any.
    """
    listed: list[tuple[Sentence, Fraction]] = []
    for length in count():
        listed += [(x, p) for x in product(tokens, repeat=length) if (p := model.probability(x))]
        listed.sort(key=lambda entry: (-entry[1], entry[0]))
        left = (1 if (mass := model.mass()) is None else mass) - sum(p for _, p in listed)
        if not left or sum(p > left for _, p in listed) >= wanted:
            break
    return listed[:wanted]


def path_probability(
    model: Automaton | HiddenMarkov, sentence: Sentence, path: Sequence[int]
) -> Fraction:
    """The chance of passing through these states, emitting the sentence, and stopping.

    An automaton's path begins with state 0. An HMM's has the state that emits each token.
    """
    if isinstance(model, Automaton):
        arcs = {(n, token, to): p for n, s in enumerate(model.states) for token, to, p in s.arcs}
        taken = zip(path[:-1], sentence, path[1:], strict=True)
        return (path[0] == 0) * prod(arcs.get(a, 0) for a in taken) * model.states[path[-1]].stop
    rows = [model.start, *(model.states[n] for n in path)]
    steps = zip(rows[:-1], path, sentence, strict=True)
    moves = (dict(r.next).get(n, 0) * dict(model.states[n].emit).get(t, 0) for r, n, t in steps)
    return prod(moves) * rows[-1].stop


def likeliest_path_probability(model: Automaton | HiddenMarkov, sentence: Sentence) -> Fraction:
    """The greatest chance of any one path."""
    paths = product(range(len(model.states)), repeat=len(sentence) + isinstance(model, Automaton))
    return max((path_probability(model, sentence, path) for path in paths), default=Fraction(0))


def likeliest_parse_probability(model: Grammar, sentence: Sentence) -> Fraction:
    """The greatest product of the rules' weights in any derivation.

    It never helps to derive a text from a nonterminal while already doing just that.
    """

    def best(body: Body, text: Sentence, above: frozenset[tuple[str, Sentence]]) -> Fraction:
        if len(body) > 1:
            cuts = ((best(body[:1], text[:n], above), text[n:]) for n in range(len(text) + 1))
            return max(p and p * best(body[1:], rest, above) for p, rest in cuts)
        if not body:
            return Fraction(not text)
        if isinstance(symbol := body[0], Terminal):
            return Fraction(text == (symbol.token,))
        if (symbol, text) in above:
            return Fraction(0)
        rules = model.bodies[symbol].items()
        return max(p * best(inner, text, above | {(symbol, text)}) for inner, p in rules)

    return best((model.rules[0].left,), sentence, frozenset())


def derived(symbol: str | Terminal, rules: Iterator[Rule]) -> tuple[Sentence, str]:
    """The sentence and the bracketed tree that come of applying each rule leftmost."""
    if isinstance(symbol, Terminal):
        return (symbol.token,), symbol.token
    if (rule := next(rules)).left != symbol:
        raise ValueError(f"the next rule is for {rule.left}; give one for {symbol}")
    parts = [derived(inner, rules) for inner in rule.right]
    tokens = tuple(token for part, _ in parts for token in part)
    return tokens, f"({' '.join([rule.left, *(tree for _, tree in parts)])})"
