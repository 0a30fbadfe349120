"""Grammars: for each seed two toy natural languages, two of Potashnik's, and two random ones."""

from benchmarks.ablation.trial import Case, giving, nothing
from benchmarks.public_grammars import potashnik, potashnik_names
from benchmarks.random_grammars import random_grammar
from benchmarks.toy_languages import toy_language
from cpi import Sample
from cpi.search.grammars.restarts import _GROWTH_PRICES

DRAWS = 30_000

_HERE = "cpi.search.grammars."
MOVES = "folds lowerings factorings shifts sinkings groupings inlinings"
PARTS = {move: (f"{_HERE}moves._{move}", nothing) for move in MOVES.split()} | {
    "repairs": (_HERE + "neighbours.repairs", giving([])),
    "additions": (_HERE + "neighbours.additions", giving([])),
    "splits": (_HERE + "neighbours.splits", giving([])),
    "prices": (_HERE + "restarts._GROWTH_PRICES", _GROWTH_PRICES[:1]),
    "tokens": (_HERE + "proposer._SMALL_ALPHABET", 0),
    "memory": (_HERE + "neighbours._change", lambda *_: object()),
    "refolding": (_HERE + "finalists.refolded", giving([])),
}


def cases(seed):
    names = list(potashnik_names())
    for number in 2 * seed, 2 * seed + 1:
        name = names[5 * number % len(names)]
        yield _case(f"toy-{number}", toy_language(number, 17, 25), steps=25_000)
        yield _case(name, potashnik(name, seed), steps=15_000)
        yield _case(f"random-{number}", random_grammar(number), steps=8000)


def _case(name, truth, steps):
    sample = Sample(truth.draws(DRAWS, seed=0))
    return Case(name, truth, sample, {"families": ["grammar"], "steps": steps})
