"""Holding a user's scorer to the reference."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, product
from typing import Any

from cpi import Model, Sentence, Source
from mdl.errors import InputError, quoted
from mdl.rational import as_natural, format_rational
from proofs.check import Finding, Method
from proofs.checks.generation import require_strategy
from proofs.conformance.models import Fault, Models, search
from proofs.conformance.result import check_now, python_name
from proofs.runner import Result
from spec.reference import read_model

_MODELS, _SHORTEST, _NEAR, _LONG = 250, 15, 12, 3
"""The models at depth 1, and each one's sentences of each kind: a few seconds of the reference."""
_LEAST_FLOAT = Fraction(1, 2**1022)


def check_scorer(
    score: Callable[[Any, Sentence], object],
    models: Models,
    tolerance: float | Fraction = 0,
    *,
    longest: int = 12,
    seed: int | None = None,
) -> Result:
    """Test that `score(model, sentence)` is the reference's probability, on a strategy's models.

    Each gets its shortest strings, and sentences in and near its language, of up to `longest`
    tokens. An answer is read as the exact number that it is. The tolerance is relative, so 0 must
    be 0; but any tolerance excuses underflow below 2^−1022, where floats end.

    >>> from spec.strategies import tables
    >>> check_scorer(lambda model, x: model.probability(x) > 0, tables()).failed
    True
    """
    from spec.strategies.choices import Choices
    from spec.strategies.nearby import random_sentence

    require_strategy(models)
    if (slack := _exact(tolerance)) is None or not 0 <= slack < 1:
        raise InputError(f"the tolerance is {quoted(tolerance)}", "give 0 ≤ tolerance < 1")
    name, lengths = python_name(score, "score"), range(as_natural(longest, "longest") + 1)

    def first_fault(model: Model, sentences: list[Sentence]) -> Fault | None:
        truth, answers = read_model(model.model_dump_json()), {}
        for x in sorted(dict.fromkeys(sentences), key=len):
            try:
                answers[x] = score(model, x)
            except (Exception, SystemExit) as error:
                answers[x] = error
        for x, answer in answers.items():
            if not (said := _error(answer, p := truth.probability(x), slack)):
                continue
            if any(isinstance(a, float) and a < 0 for a in answers.values()):
                said += "; if it gives log-probabilities, pass their exp"
            call, shorter = f"{name}(model, {x})", [x[:n] + x[n + 1 :] for n in range(len(x))]
            test = f"p * (1 - t) <= {call} <= p * (1 + t)" if slack else f"{call} == p"
            program = f"from fractions import Fraction\np = Fraction('{format_rational(p)}')\n"
            program += f"t = Fraction('{tolerance!s}')\n" * (slack > 0) + f"assert {test}"
            return first_fault(model, shorter) or (f"{call} {said}", program)
        return None

    def fault_in(model: Model, seed: int, effort: int) -> Fault | None:
        choose, tokens = Choices(Source(seed).below), sorted(model.vocabulary())
        strings = chain.from_iterable(product(tokens, repeat=n) for n in lengths)
        limits = [longest * 2 // 3] * _NEAR * effort + [longest] * _LONG * min(effort, _LONG)
        near = (random_sentence(choose, model, limit) for limit in limits)
        return first_fault(model, [*islice(strings, _SHORTEST), *near])

    def run(seed: int, depth: int) -> Finding:
        return search(models, fault_in, _MODELS * depth, seed)

    return check_now("scorer", score, "gives the right probabilities", Method.HYPOTHESIS, run, seed)


def _exact(value: Any) -> Fraction | None:
    with suppress(AttributeError):
        return Fraction(int(value.numerator), int(value.denominator))
    with suppress(AttributeError, ValueError, OverflowError):
        return Fraction(*value.as_integer_ratio())
    return None


def _error(answer: object, p: Fraction, slack: Fraction) -> str | None:
    """What is wrong with an answer, and the likely cause."""
    if isinstance(answer, BaseException):
        return f"raised {answer!r}"
    if (got := _exact(answer)) is None:
        return f"returned {quoted(answer)}; return a finite float or Fraction"
    if abs(got - p) <= slack * p or (slack and 0 < p < _LEAST_FLOAT and 0 <= got < _LEAST_FLOAT):
        return None
    said = f"returned {quoted(answer)}, where the reference has {format_rational(p)}"
    if abs(got - p) < p / 10**6 and not isinstance(answer, Fraction | int):
        return f"{said}; if that is rounding, allow for it with a tolerance such as 1e-9 or 1e-6"
    return f"{said}; that may be underflow or pruning" if 0 <= got < p < 2**-126 else said
