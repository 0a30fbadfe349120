"""Grammars: for each seed two toy natural languages, two of Potashnik's, two random ones,
brackets with the empty sentence, from many draws and from few, and palindromes from few.
"""

from math import inf

from benchmarks.ablation.trial import Case, giving, nothing
from benchmarks.public_grammars import potashnik, potashnik_names
from benchmarks.random_grammars import random_grammar
from benchmarks.toy_languages import toy_language
from cpi import Grammar, Sample
from cpi.search.grammars.restarts import _GROWTH_PRICES

DRAWS = 30_000

_HERE = "cpi.search.grammars."
MOVES = "folds lowerings factorings shifts reattachments groupings"
PARTS = {move: (f"{_HERE}moves._{move}", nothing) for move in MOVES.split()} | {
    "repairs": (_HERE + "neighbours.repairs", giving([])),
    "splits": (_HERE + "neighbours.splits", giving([])),
    "prices": (_HERE + "restarts._GROWTH_PRICES", _GROWTH_PRICES[:1]),
    "tokens": (_HERE + "proposer._SMALL_ALPHABET", 0),
    "memory": (_HERE + "neighbours.change_key", lambda *_: object()),  # Not relearning's.
    "relearning": (_HERE + "relearning._omissions", lambda _: []),
    "unmended": (_HERE + "neighbours._MOST_UNMENDED", inf),
    "refolding": (_HERE + "finalists.refolded", nothing),
    "confirming": (_HERE + "refolding.DETOUR_BITS", inf),
    "dividing": (_HERE + "assembly._MOST_DIVIDED", 0),
    "cycles": (_HERE + "neighbours.is_cyclic", lambda _: False),
}


def cases(seed):
    names = list(potashnik_names())
    for number in 2 * seed, 2 * seed + 1:
        name = names[5 * number % len(names)]
        yield _case(f"toy-{number}", toy_language(number, 17, 25), steps=25_000)
        yield _case(name, potashnik(name, seed), steps=15_000)
        yield _case(f"random-{number}", random_grammar(number), steps=8000)
    kinds = range(1 + seed % 3)
    pairs = " | ".join(f"'({k}' S '){k}' S [1/{3 * len(kinds)}]" for k in kinds)
    for draws in 5000, 300:
        truth = Grammar.from_text(f"S -> {pairs} | [2/3]")
        yield _case(f"brackets-{seed}/{draws}", truth, steps=4000, draws=draws, seed=seed)
    mirrors = " | ".join(f"'{token}' S '{token}' [1/5]" for token in "abcd")
    truth = Grammar.from_text(f"S -> {mirrors} | 'e' [1/5]")
    yield _case(f"palindromes-{seed}", truth, steps=4000, draws=100, seed=seed)


def _case(name, truth, steps, draws=DRAWS, seed=0):
    sample = Sample(truth.draws(draws, seed))
    return Case(name, truth, sample, {"families": ["grammar"], "steps": steps})
