"""Evidence on every registered model family."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

from cpi import Grammar, Model
from cpi.coding import as_model, families
from mdl.errors import TooLarge
from proofs import exhaustive, witness
from proofs.cases import models
from proofs.cases.distributions import every_chance, every_distribution
from proofs.cases.models import geometric, grammar, stopping
from proofs.cases.next_token import operations
from proofs.cases.outside import REFUSED, Borrowed
from proofs.check import Check, Finding, Method, Outcome, Shows
from proofs.checks.agreement import agreement, consequence
from proofs.checks.symbolic import contract
from proofs.checks.trial import Case, CaseRunner
from proofs.contracts import draws
from spec.claims import families as claims
from spec.claims import notation
from spec.claims.claim import Claim, Predicate
from spec.reference.equations import Unsolved
from spec.reference.families import FAMILIES as DEFINED

_DRAWN = 6
"""The random models of each family in each check. The audit's time grows in proportion."""
_DRAWS = 500


def _for_every_family(
    about: str, cases: Callable[[str, int], list[Case]], predicate: Predicate | None = None
) -> Check:
    """Try `cases(family, seed)` for each family that is registered when the check runs."""

    def run(claim: Claim, seed: int) -> Finding:
        tried = []
        for name in families():
            trial = CaseRunner(claim, predicate)
            for case in cases(name, seed):
                # A random model may be past a stated limit, or past the reference's algebra.
                with suppress(TooLarge, Unsolved):
                    if trial.breaks(case):
                        return trial.broken(about, case)
            if not trial.decided:
                return Finding(outcome=Outcome.FAILED, detail=f"{about}: no {name} could be tried")
            caution = "" if name in DEFINED else ", which has no reference definition"
            tried.append(f"{trial.decided} of {name}{caution}")
        detail = f"{about}: true in {'; '.join(tried)}"
        return Finding(outcome=Outcome.PASSED, detail=detail, shows=Shows.SUPPORT)

    return Check(Method.SIMULATION, about, run)


def _drawn(family: str, seed: int) -> list[Case]:
    return list(zip(models.drawn(family, _DRAWN, seed)))


def _runs(family: str, seed: int) -> list[Case]:
    """Seeded runs of the examples of a family or, if it has none, of its random models."""
    chosen = [saved for saved in models.SAMPLED if saved["family"] == family]
    for mass in (1, None):
        chosen = chosen or [s for (s,) in _drawn(family, seed) if as_model(s).mass() == mass]
    return [(saved, _DRAWS, seed) for saved in chosen]


def _written_and_drawn(what: str, written: list[claims.Saved]) -> list[Check]:
    return [
        exhaustive(f"{what}, in each of a list of awkward models", lambda: zip(written)),
        _for_every_family(f"{what}, in random models of every family", _drawn),
    ]


def _delicate_masses() -> Iterator[Case]:
    """Chances whose leading terms may cancel, and grammars to each side of branching too fast."""
    ratios = "1", "n", "1/(n + 1)", "(0 - 1)/(n + 2)", "(n + 1)/(2 - n)", "1/n^2"
    for left, sign, right in product(ratios, "+-*/", ratios):
        yield (stopping(f"({left}) {sign} ({right})"),)
    for p, q in product((Fraction(1, 4), Fraction(2, 3)), (Fraction(1, 3), Fraction(3, 4))):
        yield (grammar(f"S S S A {p}, S a {1 - p}, A S {q}, A b {1 - q}"),)
        yield (grammar(f"S A {p}, S a {1 - p}, A A A S {q}, A b {1 - q}"),)


def _standard_models() -> Iterator[Case]:
    for p, q in every_distribution(4, 2):
        yield (as_model(grammar(f"S S S {p}, S a {q}")),)
        yield (as_model(grammar(f"S a S b {p}, S {q}")),)
    rows = list(every_distribution(4, 3))
    for order, turn in product((1, 2, 3), range(len(rows))):
        histories = (after for size in range(order) for after in product("ab", repeat=size))
        chosen = zip(histories, rows[turn:] + 2 * rows, strict=False)
        contexts = ((after, stop, {"a": a, "b": b}) for after, (stop, a, b) in chosen)
        yield (as_model(models.ngram(order, *contexts)),)
    moves = [{"stop": stop, "next": {0: x, 1: y}} for stop, x, y in rows]
    for first, second in product(moves, repeat=2):
        states = [{"emit": {"a": "1/3", "b": "2/3"}, **first}, {"emit": {"a": 1}, **second}]
        yield (as_model({"family": "hmm", "start": second, "states": states}),)


def _within_noise() -> Iterator[Case]:
    """An automaton is also given as a family from outside might give it."""
    for saved in models.NOISY:
        yield (clean := as_model(saved["model"])), saved
        for gives in ("rows", "rules", "chances") if clean.automaton_rows() else ():
            yield Borrowed(family=gives, lender=clean), saved


def _printed_weights() -> Iterator[Case]:
    """Fractions that sum to 1, printed to 15 digits. The last have too many to be recovered."""
    rare = [
        (p, 1 - p) for p in (Fraction(1, 999_999), Fraction(3, 10**7 + 19), Fraction(2, 3) ** 30)
    ]
    for chances in (*every_distribution(7, 3), *rare):
        yield ([f"{float(p):.15g}" for p in chances],)


def _mass(model: Model) -> str:
    return f"its sentences have total probability {model.mass()}"


CHECKS = {
    "families-are-distributions": [
        *_written_and_drawn("the mass and the short sentences", models.EXAMPLES),
        consequence(claims.has_its_mass, _delicate_masses, "masses that are only just 1, or not"),
        consequence(claims.scores_as_defined, lambda: models.LONG, "long sentences"),
        consequence(claims.noise_agrees, _within_noise),
        agreement(claims.steps_as_defined, operations, "each operator"),
        agreement(notation.is_refused, lambda: REFUSED),
    ],
    "model-codes-decode": [
        *_written_and_drawn("the code and the bits near it", models.EXAMPLES),
        agreement(notation.copies_agree, lambda: zip(models.EXAMPLES)),
        agreement(notation.prints_as, lambda: models.PRINTED),
        agreement(notation.notation_agrees, lambda: models.WRITTEN),
        agreement(notation.decimals_agree, _printed_weights),
    ],
    "learner-can-generate": [
        *_written_and_drawn("the sampler's likeliest runs", models.SAMPLED),
        consequence(
            claims.first_bits_are_exact, lambda: [(geometric("1/65"), 14)], "a geometric, 14 bits"
        ),
        consequence(claims.choices_are_fair, lambda: zip(every_chance(9)), "ninths or coarser"),
        _for_every_family(
            f"frequencies in runs of {_DRAWS} draws (chance of a false alarm ≤ 10^−6)",
            _runs,
            claims.frequencies_match,
        ),
        contract(draws.a_ticket_picks_its_own_share),
    ],
    "standard-models-are-computable": [
        exhaustive(
            "two shapes of PCFG, n-gram models of order 1 to 3 and two-state HMMs, in quarters or "
            "coarser",
            _standard_models,
        ),
        witness(
            "a grammar that branches faster than it ends",
            lambda: (Grammar.from_text("S -> S S [3/5] | 'x' [2/5]"),),
            explain=_mass,
        ),
        agreement(claims.is_as_defined, lambda: [(grammar("S S S 3/5, S x 2/5"),)], "that grammar"),
    ],
}
