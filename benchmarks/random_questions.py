"""Seeded public calls into the calculus, by which audit_power.py tells what a mutant changes.

They share no case and no code with the audit, and do not know which results are right. An interval
counts as it is printed, to six digits. Its reason is a message, like that of an error.
"""

from collections.abc import Iterator
from functools import partial

import cpi
from benchmarks.random_calls import Call, Inputs, Maker
from mdl import Interval
from spec.claims.identification import RootCoin

TABLE, GEOMETRIC, MIXTURE, STOPPING, AUTOMATON, NGRAM, HMM, PROGRAM, GRAMMAR = range(9)
NEXT_TOKEN = 11
"""The families, as `Inputs.model` numbers them."""


def _shown(answer: object) -> object:
    if isinstance(answer, dict):
        answer = list(answer.items())
    if isinstance(answer, list | tuple):
        return list(map(_shown, answer))
    return str(answer) if isinstance(answer, Interval | cpi.Parse) else answer


def _asked(question: str, makers: list[Maker], *arguments: object, **options: object) -> object:
    answer = getattr(cpi, question)(*(make() for make in makers), *arguments, **options)
    return _shown([(*each, each.bits) for each in answer] if question == "surprisals" else answer)


def _reweighted(inputs: Inputs) -> tuple[Maker, Maker]:
    """Two grammars with the same rules. Most of the weight is on rules that end at once."""
    names = ["S", "X", "Y"][: inputs.randint(1, 3)]
    symbols, rows = [*names, "'a'", "'b'", "'c'"], []
    for name in names:
        rows += [(name, inputs.choices(symbols[-3:], k=inputs.randrange(3)), 2000) for _ in "12"]
        rows += [(name, inputs.choices(symbols, k=inputs.randint(1, 3)), 1) for _ in "12"]
    first, second = (
        "\n".join(f"{a} -> {' '.join(b)} [{w * inputs.randint(1, 4)}]" for a, b, w in rows)
        for _ in "12"
    )
    read = partial(cpi.Grammar.from_text, normalise=True)
    return partial(read, first), partial(read, second)


def _with_noise(inputs: Inputs, make: Maker) -> Maker:
    edits, strays = inputs.choice([("1/10", 0), ("1/5", "1/7"), (0, "1/100")])
    may_empty = inputs.random() < 0.5
    return lambda: cpi.Noisy(model=make(), edits=edits, strays=strays, may_empty=may_empty)


def _mixed(first: Maker, second: Maker) -> Maker:
    return lambda: cpi.Mixture(components=[("2/7", first()), ("5/7", second())])


class _OwnRule(cpi.NextTokenDistribution):
    """Float weights that change with the length, up to a longest sentence."""

    def __init__(self, weights: list[float]) -> None:
        self.by_length = weights

    def weights(self, prefix: cpi.Sentence) -> dict[str | None, float]:
        going = self.by_length[len(prefix) :]
        return {"a": going[0], "b": 0.25 * prefix.count("a"), None: 1} if going else {None: 1}

    def vocabulary(self) -> list[str]:
        return ["a", "b"]


def _threshold_guess(heads: int, tails: int) -> int:
    learner = cpi.ThresholdLearner(cpi.ModelClass(map(RootCoin, range(2, 40))), reach=38)
    return getattr(learner.guess(cpi.Sample({"h": heads, "t": tails})), "k", 0)


def _on_one(inputs: Inputs, make: Maker) -> Iterator[Call]:
    yield partial(_asked, "length_probabilities", [make], inputs.randrange(7))
    yield partial(_asked, "mean_length", [make])
    yield partial(_asked, "likeliest_sentences", [make], inputs.randint(1, 4))
    try:
        likely = cpi.likeliest_sentences(make(), 3)[-1][0][:6]
    except (ValueError, IndexError):
        likely = ()
    for sentence in likely, inputs.sentence()[:3]:
        for question in "surprisals", "likeliest_parse", "likeliest_path":
            yield partial(_asked, question, [make], sentence)
        for question in "prefix_probability", "next_tokens":
            yield partial(_asked, question, [make], sentence[:2])


def _on_two(inputs: Inputs, first: Maker, second: Maker) -> Iterator[Call]:
    yield partial(_asked, "entropy", [first])
    yield partial(_asked, "cross_entropy", [first, second])
    yield partial(_asked, "divergence", [first, second])
    for pair in [first, second], [first, _mixed(first, first)]:
        yield partial(_asked, "diff", pair, length=inputs.randint(1, 4), seed=inputs.randrange(99))
    seed, prior = inputs.randrange(99), inputs.choice([None, [3, 1], ["1/2", 0]])

    def weighed() -> object:
        drawn = [x for x in first().draws(5, seed) if len(x) < 9] if first().mass() == 1 else []
        return cpi.posterior([first(), second()], cpi.Sample(drawn), prior)

    yield weighed


def random_questions(seed: int) -> list[Call]:
    """The calls. Each returns a value whose `repr` is its result, or raises `ValueError`."""
    inputs, calls = Inputs(f"questions {seed}"), list[Call]()
    for family in [*range(9), PROGRAM, PROGRAM, GRAMMAR] * 2:
        calls += _on_one(inputs, inputs.model(family))
    for family in TABLE, TABLE, GEOMETRIC, NGRAM, NGRAM, AUTOMATON, HMM, PROGRAM, PROGRAM:
        calls += _on_two(inputs, inputs.model(family), inputs.model(family))
    for _ in range(4):
        first, second = _reweighted(inputs)
        other = inputs.model(inputs.choice([TABLE, NGRAM, PROGRAM]))
        calls += _on_one(inputs, inputs.choice([_with_noise(inputs, first), _mixed(first, other)]))
        calls += _on_two(inputs, first, second)
        calls += _on_two(inputs, first, inputs.choice([other, _with_noise(inputs, second)]))
    for _ in range(2):
        noisy = _with_noise(inputs, inputs.model(TABLE))
        calls += [*_on_one(inputs, noisy), *_on_two(inputs, noisy, inputs.model(NGRAM))]
    for _ in range(3):
        own = partial(_OwnRule, [inputs.random() for _ in range(inputs.randint(1, 4))])
        for make in inputs.model(NEXT_TOKEN), own, _with_noise(inputs, own):
            calls += _on_one(inputs, make)
        calls += _on_two(inputs, own, inputs.choice([inputs.model(NGRAM), _mixed(own, own)]))
        calls += _on_two(inputs, inputs.model(TABLE), inputs.model(NEXT_TOKEN))
        for most in 9, 99, 9999:
            calls.append(partial(_threshold_guess, *(inputs.randint(1, most) for _ in "ht")))
    return calls
