"""The checks on the calculus."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product
from random import Random

from proofs.cases import calculus as cases
from proofs.cases.models import EXAMPLES, drawn, noisy
from proofs.check import Check, Finding, Method, Shows, summary
from proofs.checks.agreement import agreement
from proofs.checks.trial import Case
from spec.claims import calculus
from spec.claims.claim import Claim, Predicate
from spec.claims.families import Saved

_SHORT = [(), ("a",), ("b", "a"), ("a", "b", "a"), ("a", "a", "b", "b")]


def _defined(predicate: Predicate, make: Callable[[int], Iterable[Case]]) -> Check:
    """An agreement on the seed's cases. Here agreeing is the claim, so to pass supports it."""

    def run(claim: Claim, seed: int) -> Finding:
        found = agreement(predicate, lambda: make(seed)).run(claim, seed)
        passed = found.shows is Shows.LEMMA
        return found.model_copy(update={"shows": Shows.SUPPORT}) if passed else found

    return Check(Method.SIMULATION, summary(predicate), run)


def _drawn(seed: int, count: int, *names: str) -> list[Saved]:
    return [saved for name in names for saved in drawn(name, count, seed)]


def _random(seed: int, count: int, recursive: bool = True) -> list[Saved]:
    random = Random(seed)
    return [cases.random_rules(random, recursive) for _ in range(count)]


def _information(seed: int) -> Iterator[Case]:
    yield from ((model, None, width) for model, width in cases.ENTROPIES)
    yield from cases.PAIRS
    for source, other in pairwise(_random(seed, 6, recursive=False)):
        yield from product([source], [None, other, cases.mixed(other, source), cases.HIDDEN])
    yield from product(_random(seed, 3), [None, cases.PARITY], ["1e-3"], ["1e-3"])


def _forecasts(seed: int) -> Iterator[Case]:
    yield from ((model, x, width) for model, width in cases.FORECASTS for x in _SHORT[:3])
    yield from product([cases.TALLIES, cases.NUMERALS], [("2",), ("1", "1"), ("a",)], [0])
    yield noisy(cases.BRIEF_RULE), ("a",), "1e-13"
    yield noisy(cases.FAILING, strays="1/8"), (), "1e-3"
    solved = *cases.SOLVED, *_random(seed, 3), *_drawn(seed, 4, "program")
    rules = cases.URN, cases.ENDLESS, cases.mixed(cases.FAILING, cases.FINITE)
    yield from product(solved + rules, _SHORT[:4], [None])


def _sameness(seed: int) -> Iterator[Case]:
    yield from cases.SAMENESS
    for model in _drawn(seed, 2, "automaton", "hmm", "ngram"):
        yield model, cases.mixed(model, model), "same"
        yield cases.mixed(model, cases.PARITY), cases.mixed(model, cases.HIDDEN), "shortest"


def _posteriors(seed: int) -> Iterator[Case]:
    pool = [cases.COPY, cases.PARITY, noisy(cases.TABLE), cases.TABLE, *_random(seed, 2)]
    for size in 1, 2, 3:
        yield pool, dict(zip(_SHORT[:size], (3, 1, 2), strict=False)), [2, 7, 1, 3, 0, 5]


def _lists(seed: int) -> Iterable[Case]:
    exact = [*(model for model, _ in cases.ENTROPIES), *_random(seed, 3)]
    return [*zip(exact), (cases.BRIEF_RULE, "open")]


def _rankings(seed: int) -> Iterable[Case]:
    return product([*cases.RANKED, cases.URN, *_random(seed, 4, recursive=False)], [5])


def _lengths(seed: int) -> Iterator[Case]:
    chosen = _drawn(seed, 2, "automaton", "ngram", "hmm", "program")
    chosen += noisy(cases.ENDLESS), cases.FAILING
    chosen.append(cases.mixed(noisy(cases.LOOP), cases.COPY))
    yield from product([*cases.RANKED, *chosen], [2])
    yield cases.mixed(noisy(cases.GOLDEN), cases.TABLE), 2, True


def _parses(seed: int) -> Iterable[Case]:
    models = *cases.RANKED[:3], *_random(seed, 4), *_drawn(seed, 3, "automaton", "hmm")
    machines = (saved for saved in EXAMPLES if saved["family"] in ("automaton", "hmm"))
    return product([*models, *machines], _SHORT)


CHECKS = {
    "calculus-meets-its-definitions": [
        _defined(calculus.information_agrees, _information),
        _defined(calculus.has_known_value, lambda _: cases.KNOWN),
        _defined(calculus.forecasts_agree, _forecasts),
        _defined(calculus.sameness_agrees, _sameness),
        _defined(calculus.own_class_agrees, lambda _: product([cases.URN, cases.FINITE], [_SHORT])),
        _defined(calculus.posterior_agrees, _posteriors),
        _defined(calculus.lists_as_defined, _lists),
        _defined(calculus.ranks_as_defined, _rankings),
        _defined(calculus.lengths_agree, _lengths),
        _defined(calculus.derivations_agree, _parses),
    ]
}
