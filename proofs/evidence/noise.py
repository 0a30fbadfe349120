"""The checks on errorful input."""

from fractions import Fraction

from cpi import Noisy, Table, encode_model, error_bound
from proofs import witness
from proofs.check import Check, Finding, Method
from proofs.checks.agreement import agreement
from proofs.checks.simulation import rounded_up, simulation
from spec.claims.claim import Claim
from spec.claims.noise import sound_the_same

_DRAWS = 1000
_ABOUT = f"'a' or 'a b' with edits and strays, among 9 pairs, at {_DRAWS:,} draws"


def _pair(entries: dict[str, str], edits: str = "0", strays: str = "0") -> Noisy:
    model = Table.model_validate({"entries": entries})
    return Noisy(model=model, edits=Fraction(edits), strays=Fraction(strays))


def _among_rivals(claim: Claim, seed: int) -> Finding:
    """One rival takes a true sentence for an error, and one takes an error for a sentence."""
    languages = {"a": "1/2", "a b": "1/2"}, {"a b": "1"}, {"a": "1/3", "b": "1/3", "a b": "1/3"}
    noises = ("1/5", "1/10"), ("1/5", "0"), ("1/2", "1/3")
    pool = [_pair(entries, *rates) for entries in languages for rates in noises]
    miss = rounded_up(error_bound(pool[0], pool[len(noises) :], _DRAWS))
    return simulation(
        _ABOUT, lambda seed: (pool[0], pool, _DRAWS, seed), runs=25, chance=miss, argued=True
    ).run(claim, seed)


def _twins() -> tuple[Noisy, Noisy]:
    """Those of `two_clean_models_can_sound_the_same`, made anew since a model keeps its answers."""
    return _pair({"": "1/10", "a": "4/5", "a a": "1/10"}), _pair({"a": "1"}, edits="3/10")


def _costs(truth: Noisy, pool: tuple[Noisy, Noisy], *_: object) -> str:
    dear, cheap = (len(encode_model(pair)) for pair in pool)
    return f"they cost {dear} and {cheap} bits, so MDL takes two true sentences for errors"


CHECKS = {
    "clean-model-survives-noise": [
        Check(Method.SIMULATION, _ABOUT, _among_rivals),
        agreement(sound_the_same, lambda: [(*_twins(), ["", "a", "a a"])], "the witness"),
        witness(
            "three sentences with no noise sound like one of them with 3 edits in 10",
            lambda: (_twins()[0], _twins(), _DRAWS, 0),
            explain=_costs,
            argued=True,
        ),
    ],
}
