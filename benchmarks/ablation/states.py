"""Finite-state models: for each seed, a small and a large sample from four kinds of target."""

from benchmarks import random_models
from benchmarks.ablation.trial import Case
from cpi import Sample
from cpi.search.finite_state.network import Network
from cpi.search.weights.snapping import snappings


@random_models.usable
def larger(rng):
    """Deterministic, with too many states to be found by thinning."""
    return random_models.automaton(rng, rng.randint(8, 14), deterministic=True)


def _random_start(sparse, states, generator):
    topology = type(sparse.topology)(states, sparse.topology.alphabet)
    return Network(topology, generator.gamma(1, size=len(topology.rows)))


def _at_one_size(shares, sizes):
    return (option.weights for option in snappings(shares * min(max(min(sizes), 1), 1e15), 3))


PARTS = {
    "surprises": ("cpi.search.finite_state.merging._ROUNDS", ((1_000_000, (6,)),)),
    "finer-round": ("cpi.search.finite_state.merging._FEW_DRAWS", 0),
    "shaking": ("cpi.search.finite_state.thinning._shaken", _random_start),
    "retries": ("cpi.search.finite_state.thinning._REMOVALS_TRIED", 1),
    "beam": ("cpi.search.weights.rounding._BEAM", 1),
    "sizes": ("cpi.search.weights.rounding._candidates", _at_one_size),
}
_KINDS = [
    ("automaton", random_models.random_automaton, "automaton", (300, 30_000), 500),
    ("larger", larger, "automaton", (1500, 20_000), 1000),
    ("nondeterministic", random_models.random_nondeterministic, "automaton", (2000, 50_000), 6000),
    ("hmm", random_models.random_hmm, "hmm", (2000, 50_000), 2000),
]
"""A name, a generator, the family searched, the sizes of the samples, and the limit of steps."""


def cases(seed):
    for name, generate, family, sizes, steps in _KINDS:
        truth, options = generate(seed), {"families": [family], "steps": steps}
        for draws in sizes:
            yield Case(f"{name}-{seed}/{draws}", truth, Sample(truth.draws(draws, seed)), options)
