"""Grammars: for each seed a toy natural language, two of Potashnik's, and two random ones."""

from benchmarks.ablation.trial import Case, giving, nothing
from benchmarks.public_grammars import potashnik, potashnik_names
from benchmarks.random_grammars import random_grammar
from benchmarks.toy_languages import toy_language
from cpi import Sample

DRAWS, STEPS = 10_000, 10_000
_HERE = "cpi.search.grammars."
MOVES = "folds lowerings factorings shifts sinkings groupings inlinings"
PARTS = {move: (f"{_HERE}moves._{move}", nothing) for move in MOVES.split()} | {
    "additions": (_HERE + "neighbours.additions", giving([])),
    "splits": (_HERE + "neighbours.splits", giving([])),
    "stacking": (_HERE + "draft._STACKING_BITS", 0),
    "random starts": (_HERE + "proposer._FEW_TERMINALS", 0),
    "refolding": (_HERE + "finalists.refolded", giving([])),
}


def cases(seed):
    yield _case(f"toy-{seed}", toy_language(seed, 17, 25))
    names = list(potashnik_names())
    for number in 2 * seed, 2 * seed + 1:
        name = names[5 * number % len(names)]
        yield _case(name, potashnik(name, seed))
        yield _case(f"random-{number}", random_grammar(number))


def _case(name, truth):
    sample = Sample(truth.draws(DRAWS, seed=0))
    return Case(name, truth, sample, {"families": ["grammar"], "steps": STEPS})
