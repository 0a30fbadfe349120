"""Checking a user's learner: its guesses on growing samples, beside MDL's and the bounds."""

import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import takewhile

import cpi
from cpi import Distribution, MDLLearner, Model, ModelClass, Sample
from cpi.distribution import ComputableDistribution, require_distribution
from cpi.judge import sample_probabilities
from cpi.learners import Learn
from cpi.sample import spell
from mdl.errors import InputError, TooLarge, quoted
from proofs.check import Curve, Finding, Method, Outcome, Shows
from proofs.conformance.result import check_now
from proofs.runner import Result

_DRAWS = 4**7
"""The last size. With it the ladder takes 64 calls, and the search settles well before."""
_COMMONEST = 200
"""The sentences of a run on which distances and bounds are taken. More would tighten both."""
_ROW = "{:>9} {:>9} {:>10} {:>10}  {}"
_LEGEND = """Under learner and MDL is the first size tried from which every guess was right.
MDL and the bounds, at 99% confidence, are for the class of these targets, coded by position."""
_GRAVEST = [Outcome.FAILED, Outcome.INCONCLUSIVE, Outcome.PASSED]


def ladder() -> list[Model]:
    """The default targets. Each of the last four is beyond the families before it."""
    after_a = {"after": "a", "stop": "1/2", "next": {"a": "1/4", "b": "1/4"}}
    after_b = {"after": "b", "stop": "1/3", "next": {"a": "2/3"}}
    return [
        cpi.Table(entries={"a": "1/2", "b": "1/2"}),
        cpi.Table(entries={"a": "1/3", "b": "2/3"}),
        cpi.Table(entries={"a": "4/7", "b": "2/7", "c": "1/7"}),
        cpi.Geometric(stop="1/4"),
        cpi.NGram(order=2, contexts=[{"next": {"a": "1/2", "b": "1/2"}}, after_a, after_b]),
        cpi.Automaton(states=[{"stop": "1/2", "arcs": [("a", 1, "1/2")]}, {"arcs": [("a", 0, 1)]}]),
        cpi.Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]"),
        cpi.Program(text="n ~ geometric(1/3) from 1; 'a'^n 'b'^n 'c'^n"),
    ]


def check_learner(
    learn: Learn, targets: Iterable[Distribution] | None = None, *, seed: int | None = None
) -> Result:
    """Run `learn` on the first 4, 16, 64, …, 16,384 and 16,385 draws from each target.

    It fails if it raises, returns no distribution, or is wrong at either of the last two sizes. But
    if MDL prefers that wrong guess too, the draws were too few, and the check is inconclusive. The
    targets are by default the `ladder`. A deep check takes ten times the draws.

    >>> coins = ladder()[:2]
    >>> [check_learner(MDLLearner(ModelClass(known)), coins).failed for known in (coins, coins[:1])]
    [False, True]
    """
    if isinstance(targets, Distribution | str) or not isinstance(targets, Iterable | None):
        raise InputError("the targets are no list of models", "give a list, even of one")
    models = list(map(require_distribution, ladder() if targets is None else targets))
    for model in models:  # A target that cannot be drawn from or scored is bad input, and no fault.
        sample_probabilities(model, Sample(model.draws(1, 0)))
    run = partial(_run, learn, MDLLearner(ModelClass(models), reach=len(models)))
    return check_now("learner", learn, "settles in a finite run", Method.SIMULATION, run, seed)


def _run(learn: Learn, mdl: MDLLearner, seed: int, depth: int) -> Finding:
    last = _DRAWS * depth
    sizes = [*(4**k for k in range(1, last.bit_length()) if 4**k < last), last, last + 1]
    table = [_ROW.format("learner", "MDL", "necessary", "sufficient", "target")]
    curves, endings = [], []
    for number, (target, _) in enumerate(mdl.models):
        run, name = _Run(target, sizes, seed, mdl), f"{number}: {_name(target)}"
        distances, (outcome, remark) = run.follow(learn)
        curves.append(curve := Curve(name, distances, run.follow(mdl)[0], *run.bounds(number)))
        figures = _settled(distances), _settled(curve.mdl), curve.necessary, curve.sufficient
        table.append(_ROW.format(*("-" if n is None else f"{n:,}" for n in figures), name))
        endings.append((outcome, remark and f"On target {number} with seed {seed}, {remark}. "))
    outcome, remark = min(endings, key=lambda ending: _GRAVEST.index(ending[0]))
    shows = {Outcome.PASSED: Shows.SUPPORT, Outcome.FAILED: Shows.COUNTEREXAMPLE}
    return Finding(
        outcome=outcome,
        shows=shows.get(outcome, Shows.TOO_LITTLE),
        detail=f"it settled on {sum(o is Outcome.PASSED for o, _ in endings)} of {len(curves)} "
        f"targets within {last:,} draws. {remark}A finite run proves nothing about a limit.",
        witness="\n".join([*table, _LEGEND, *(t.strip() for _, t in endings if t and t != remark)]),
        curves=curves,
    )


class _Run:
    """One seeded stream of draws from a target."""

    def __init__(self, target: Distribution, sizes: list[int], seed: int, mdl: MDLLearner) -> None:
        self._target, self._sizes, self._seed, self._mdl = target, sizes, seed, mdl
        self._draws = list(target.draws(sizes[-1], seed))
        self._common = Sample(dict(Counter(self._draws).most_common(_COMMONEST)))

    def follow(self, learn: Learn) -> tuple[dict[int, Fraction | None], tuple[Outcome, str]]:
        """The distance at each size, and the graver finding at the last two, or else an error."""
        distances, endings, remembered = dict[int, Fraction | None](), [], cache(self._compare)
        for n in self._sizes:
            try:
                stage = "it raised"
                guess = learn(self._draws[:n])
                stage = "its guess could not be used:"
                # A user's own distribution may change between calls.
                compare = remembered if isinstance(guess, Model) else self._compare
                distances[n], outcome, words = compare(guess)
                if outcome is Outcome.FAILED and n in self._sizes[-2:] and self._is_mdls(guess, n):
                    outcome, words = Outcome.INCONCLUSIVE, f"{words}, but MDL prefers it too"
            except (Exception, SystemExit) as error:
                given = f"list(target.draws({n}, {self._seed})) = {reprlib.repr(self._draws[:n])}"
                said = f"given {given}, {stage} {type(error).__name__}: {error}"
                return distances | {n: None}, (Outcome.FAILED, said)
            endings.append((outcome, words and f"at {n:,} draws the guess {_name(guess)} {words}"))
        return distances, min(endings[-2:], key=lambda end: _GRAVEST.index(end[0]))

    def _compare(self, guess: Distribution) -> tuple[Fraction | None, Outcome, str]:
        """A lower bound on its total variation from the target, whether it is right, and why."""
        if isinstance(guess, ComputableDistribution):
            return None, Outcome.INCONCLUSIVE, "has no exact probabilities to compare"
        try:
            ours, theirs = (sample_probabilities(m, self._common) for m in (self._target, guess))
            gaps = {x: q - p for x, p, q in zip(self._common, ours, theirs, strict=True) if p != q}
            if not gaps:
                found = cpi.diff(guess, self._target, seed=self._seed)
                if not found.witness:
                    doubt = f"counts as right, though diff could tell only to length {found.length}"
                    return Fraction(0), Outcome.PASSED, "" if found.verdict == "same" else doubt
                gaps = {found.witness.sentence: found.witness.first - found.witness.second}
        except TooLarge as error:
            return None, Outcome.INCONCLUSIVE, f"could not be compared, since {error.cause}"
        elsewhere = abs(sum(gaps.values(), Fraction(0)))
        distance = sum(map(abs, gaps.values()), elsewhere) / 2
        return distance, Outcome.FAILED, f"is wrong on {quoted(spell(next(iter(gaps))))}"

    def _is_mdls(self, guess: Distribution, n: int) -> bool:
        """Whether MDL picks the guess among the targets, or over this one by their own codes."""
        sample = Sample(Counter(self._draws[:n]))
        pair = [model for model in (self._target, guess) if isinstance(model, Model)]
        best = cpi.choose(pair, sample) if len(pair) == 2 else None
        return guess in (best and best.model, self._mdl.guess(sample))

    def bounds(self, own: int) -> tuple[int, int] | tuple[None, None]:
        """The necessary and sufficient draws, if there are rivals and each differs on this run."""
        with suppress(InputError):
            rows = [(c.bits, sample_probabilities(c.model, self._common)) for c in self._mdl.models]
            asked = rows.pop(own), rows, "0.99"
            if rows:
                return cpi.necessary_draws(*asked), cpi.sufficient_draws(*asked)
        return None, None


def _settled(distances: Mapping[int, Fraction | None]) -> int | None:
    """The first size from which every guess was right, if the last two were."""
    right = list(takewhile(lambda n: distances[n] == 0, sorted(distances, reverse=True)))
    return right[-1] if len(right) >= 2 else None


def _name(model: Distribution) -> str:
    return repr(model) if isinstance(model, Model) else f"<{type(model).__name__}>"
