"""Holding a user's sampler to a model's exact probabilities."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, chain, count, islice
from math import inf, log2
from typing import Any

import cpi
from cpi.calculus.derivations.expectation import Derivations
from cpi.calculus.derivations.rules import trimmed
from cpi.calculus.lengths import length_chances
from cpi.fit.alphabet import share_of
from cpi.forms import Numbers, form_of, table_of
from cpi.forms.models import clean_parts
from mdl import code_length
from mdl.bits import ball_of
from mdl.errors import BadAnswer, TooLarge, quoted
from mdl.interval import Undecided
from proofs.check import Finding, Method
from proofs.checks.generation import require_strategy
from proofs.conformance.models import Fault, Models, search
from proofs.conformance.result import check_now, python_name
from proofs.runner import Result

_MODELS, _ROUNDS, _BUDGET, _ENTRY = 150, 64, 850, 9
"""At depth 1: the models, and the most rounds for one and for all, shrinking included. A model's
first round counts as 9, for the time that its tests take. The whole budget takes about 6 s."""
_ROUND = (*range(1, 31), 2500)
"""The count in each call of a round. Some faults show only in short calls, and some in long."""
_BITS, _MOST_STEPS = 34, 40
_LONGEST, _WORK = 128, 30_000
"""The last length tested, and the summed squared lengths of the sentences scored. More is slow."""


def check_sampler(
    draw: Callable[[Any, int, int], Iterable[object]],
    models: Models,
    *,
    seed: int | None = None,
    depth: int | None = None,
) -> Result:
    """Test that `draw(model, count, seed)` gives `count` independent draws, which the seed fixes.

    A model is skipped unless its draws surely end, within 40 steps on average. It gets rounds of
    2,965 draws, and more of them while some count looks unlikely.

    A right sampler, whose calls with different seeds are independent too, fails with chance below
    10^−6. A model's draws face `cpi.IndependenceTest` at 2^−34. Each event faces
    `cpi.fit_is_rejected` at 2^−34 times its share: its probability for a sentence, and
    1/((n + 1)(n + 2)) for "over n tokens". That is 3 · 2^−34 in all, since both tests are exact and
    hold however often they are asked. Until the first alarm, no draw affects which model or seeds
    come next. There are at most 1,500 models, and 1,500 · 3 · 2^−34 < 10^−6.

    >>> from spec.strategies import tables
    >>> check_sampler(lambda model, count, seed: [*model.draws(1, seed)] * count, tables()).failed
    True
    """
    require_strategy(models)
    name = python_name(draw, "draw")

    def run(seed: int, depth: int) -> Finding:
        budget = iter(range(_BUDGET * depth))
        imports = "from hypothesis import strategies as st\nfrom proofs import check_sampler"
        again = f"result = check_sampler({name}, st.just(model), seed={seed}, depth={depth})"

        def fault_in(model: cpi.Model, first: int, effort: int) -> Fault | None:
            quick = model.mass() == 1 and all(_is_quick(part) for _, part in clean_parts(model))
            if not (quick and list(islice(budget, _ENTRY))):
                raise TooLarge("a right sampler might take too long, or the rounds are used up")
            try:
                _test(draw, model, first, effort, islice(budget, _ROUNDS * depth - 1))
            except BadAnswer as fault:
                return f"{name}{fault}", f"{imports}\n{again}\nassert not result.failed, result"
            return None

        return search(models, fault_in, _MODELS * depth, seed)

    says = "draws sentences independently, with their probabilities"
    return check_now("sampler", draw, says, Method.SIMULATION, run, seed, depth)


def _is_quick(model: Any) -> bool:
    if isinstance(form_of(model), Numbers):
        return bool(1000 * sum(model.probabilities(range(7 * _MOST_STEPS))) > 999)
    rules, bit = table_of(model), Fraction(1, 2)  # At a bit for each rule, the cost counts them.
    steps = Derivations(trimmed(rules)).mean(lambda *_: bit) if rules else cpi.mean_length(model)
    with suppress(Undecided):
        return bool(steps <= _MOST_STEPS)
    return False


def _test(draw: Any, model: cpi.Model, seed: int, fewest: int, more: Iterable[int]) -> None:
    """Draw one round, and as many `more` as are needed. Raise `BadAnswer` on a fault."""
    if _call(draw, model, 50, 0) != _call(draw, model, 50, 0):
        raise BadAnswer("(model, 50, 0) gave other draws the second time", "use only that seed")
    seeds = (n * 2_654_435_761 % 2**32 for n in count(seed))  # All differ, and NumPy takes them.
    seen, order = Counter(dict.fromkeys(model.draws(1000, seed), 0)), cpi.IndependenceTest()
    for done, _ in enumerate(chain([0], more), 1):
        draws = [x for size in _ROUND for x in _call(draw, model, size, next(seeds))]
        seen.update(draws)
        order.update(draws)
        if done.bit_count() == 1:
            lead, fault = _furthest_off(model, seen)
            if fault or (lead <= 0 and done >= fewest):
                break
    if len(seen) > 1 and order.rejects(_BITS):
        raise BadAnswer("'s draws depend on one another", "are they sorted, or is a seed reused?")
    if fault:
        raise BadAnswer(fault)


def _call(draw: Any, model: cpi.Model, size: int, seed: int) -> list[cpi.Sentence]:
    call = f"(model, {size}, {seed})"
    try:
        answer = draw(model, size, seed)
        draws = list(islice(answer, size + 1)) if isinstance(answer, Iterable) else [answer]
    except (Exception, SystemExit) as error:
        raise BadAnswer(f"{call} raised {error!r}") from None
    for x in draws:
        if not (isinstance(x, tuple | list) and all(isinstance(t, str) and t for t in x)):
            raise BadAnswer(f"{call} gave {quoted(x)}", "return a list of tuples of tokens")
    if len(draws) != size:
        raise BadAnswer(f"{call} gave too {'few' if len(draws) < size else 'many'} sentences")
    return list(map(tuple, draws))


def _furthest_off(model: cpi.Model, seen: Counter[cpi.Sentence]) -> tuple[float, str | None]:
    """Floats pick the event whose count is least likely. Its rough lead, and its fault if any."""
    size, ranked = seen.total(), sorted(seen, key=lambda x: (len(x), x))
    asked = ranked[: bisect(list(accumulate(len(x) ** 2 for x in ranked)), _WORK)]
    chances = zip(asked, model.probabilities(asked), strict=True)
    events: list[Any] = [(x, seen[x], p, code_length(p or 1)) for x, p in chances]
    lengths, k, tail = Counter(map(len, seen.elements())), size, 1.0
    longest = min(max(lengths), _LONGEST)
    for n, chance in enumerate(islice(length_chances(model, ball_of), longest + 1)):
        k, tail = k - lengths[n], max(tail - float(chance), 0)
        events.append((n, k, tail, code_length(share_of(n))))

    def lead(event: tuple[object, int, float, int]) -> float:
        _, k, p, cost = event
        cells = (k, float(p)), (size - k, float(1 - p))
        return sum(n * log2(n / size / q) if q else inf for n, q in cells if n) - cost

    if (bits := lead(worst := max(events, key=lead))) <= _BITS:
        return bits, None
    what, k, p, cost = worst
    if isinstance(what, int):
        p, what = 1 - sum(cpi.length_probabilities(model, what)), f"over {what} tokens"
    coin, flips = cpi.Table(entries={"y": p, "n": 1 - p}), cpi.Sample({"y": k, "n": size - k})
    fault = f" drew {what} {k:,} times in {size:,}, where {float(size * p):,.6g} were due"
    return bits, fault if cpi.fit_is_rejected(coin, flips, _BITS + cost) else None
