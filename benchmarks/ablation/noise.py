"""The search with noise, on formal languages and random models with 2% to 10% of edits."""

import random
from itertools import cycle
from types import SimpleNamespace

from benchmarks.ablation.trial import Case, nothing
from benchmarks.noise import corrupted
from benchmarks.random_models import usable
from benchmarks.random_targets import GENERATORS
from benchmarks.true_languages import GRAMMARS, LISTS, PROGRAMS, true_model
from cpi import Grammar, Sample
from cpi.search.scheduler import Pause

DRAWS, STEPS = 20_000, 15_000
LANGUAGES = [name for name in (*PROGRAMS, *GRAMMARS, *LISTS) if name not in ("AAA", "AB")]
"""Noise hardly shows in those two, and a model without it may have the shorter code."""
KINDS = ["grammar", "program", "automaton"]
_MODULE = "cpi.search.noise.proposer"
PARTS = {
    # One task must go on counting steps, or a search in which the others wait would never end.
    "cleaned": (f"{_MODULE}.NoiseSearch._cleaned", lambda _: cycle([0.1, Pause()])),
    "following": (f"{_MODULE}.NoiseSearch._following", nothing),
    "reweighting": (f"{_MODULE}.reweighted", nothing),
}


def cases(seed):
    """A formal language and a random model at each rate, and three more cases at rates between."""
    for number, edits in enumerate([0.02, 0.1], 2 * seed):
        name, kind = LANGUAGES[number * 7 % len(LANGUAGES)], KINDS[number % len(KINDS)]
        yield _case(name, true_model(name), edits, seed)
        yield _case(f"{kind}{number}", GENERATORS[kind](number), edits, seed)
    for kind in "automaton", "table":  # Their weights are found only on a cleaned whole sample.
        yield _case(f"{kind}-{seed}", GENERATORS[kind](seed), 0.03, seed)
    yield _case(f"long{seed}", long_sentences(seed), 0.05, seed, draws=3000)


@usable
def long_sentences(rng):
    """Two tokens may follow each of 8, and only one may end, so sentences seldom repeat."""
    rules = ["S -> 'w0' T0 [1]"]
    for k in range(8):
        following = (k + 1) % 8, (k + rng.randint(2, 7)) % 8
        bodies = [f"'w{j}' T{j}" for j in following] + [""] * (k == 7)
        rules.append(f"T{k} -> " + " | ".join(f"{body} [1/{len(bodies)}]" for body in bodies))
    return Grammar.from_text("\n".join(rules))


def _case(name, truth, edits, seed, draws=DRAWS):
    errors = SimpleNamespace(edits=edits, strays=edits / 10, misfit=False, empty=False)
    tokens, generator = sorted(truth.vocabulary()), random.Random(seed)
    sample = Sample(corrupted(said, tokens, errors, generator) for said in truth.draws(draws, seed))
    return Case(f"{name}@{edits}", truth, sample, {"noise": True, "steps": STEPS})
