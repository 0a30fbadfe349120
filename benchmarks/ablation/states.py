"""Finite-state models: for each seed, samples from four kinds of target."""

from benchmarks import random_models
from benchmarks.ablation.trial import Case
from cpi import Sample
from cpi.search.weights.snapping import snappings


@random_models.usable
def larger(rng):
    """Deterministic, with too many states to be found by thinning."""
    return random_models.automaton(rng, rng.randint(8, 14), deterministic=True)


def _at_one_size(shares, sizes):
    return (option.weights for option in snappings(shares * min(max(min(sizes), 1), 1e15), 3))


PARTS = {
    "surprises": ("cpi.search.finite_state.merging._ROUNDS", ((1_000_000, (6,)),)),
    "beam": ("cpi.search.weights.rounding._BEAM", 1),
    "sizes": ("cpi.search.weights.rounding._candidates", _at_one_size),
}
_KINDS = [
    ("automaton", random_models.random_automaton, "automaton", (1000,), 500),
    ("larger", larger, "automaton", (5000,), 1000),
    ("nondeterministic", random_models.random_nondeterministic, "automaton", (100_000,), 8000),
    ("hmm", random_models.random_hmm, "hmm", (100_000,), 3000),
]
"""A name, a generator, the family searched, the sizes of the samples, and the limit of steps."""


def cases(seed):
    for name, generate, family, sizes, steps in _KINDS:
        truth, options = generate(seed), {"families": [family], "steps": steps}
        for draws in sizes:
            yield Case(f"{name}-{seed}/{draws}", truth, Sample(truth.draws(draws, seed)), options)
