"""The weights of a given grammar: for each seed, a toy natural language and a random one."""

from benchmarks.ablation import states
from benchmarks.ablation.trial import Case
from benchmarks.random_grammars import random_grammar
from benchmarks.toy_languages import toy_language
from cpi import Sample

PARTS = {
    "beam": states.PARTS["beam"],
    "sizes": states.PARTS["sizes"],
    "starts": ("cpi.search.grammars.skeleton._STARTS", 1),
}


def cases(seed):
    for name, truth in ("toy", toy_language(seed, 17, 25)), ("random", random_grammar(seed)):
        sample = Sample(truth.draws(5000, seed))
        yield Case(f"{name}-{seed}", truth, sample, {"skeleton": truth, "steps": 3000})
