"""Grammars: a toy natural language and three small random grammars for each seed."""

from benchmarks.ablation.trial import Case, giving, nothing
from benchmarks.random_grammars import random_grammar
from benchmarks.toy_languages import toy_language
from cpi import Sample

PARTS = {}


def cases(seed):
    yield _case(f"toy-{seed}", toy_language(seed, 17, 25), 30_000, 30_000)
    for number in range(3 * seed, 3 * seed + 3):
        yield _case(f"random-{number}", random_grammar(number), 10_000, 10_000)


def _case(name, truth, draws, steps):
    sample = Sample(truth.draws(draws, seed=0))
    return Case(name, truth, sample, {"families": ["grammar"], "steps": steps})
