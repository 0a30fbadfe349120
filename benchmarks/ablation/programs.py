"""The annealer of programs, on random programs and on model-written languages."""

from string import ascii_lowercase

from benchmarks import harder_languages, varied_languages
from benchmarks.ablation.trial import Case
from benchmarks.random_models import alphabet, random_branch, usable, weights
from cpi import Program, Sample
from cpi.classes import as_candidate
from cpi.judge import score
from cpi.search.programs import spells, stock
from cpi.search.programs.pool import Pool

DRAWS, OPTIONS = 5000, {"steps": 5000, "families": ["program", "ngram"], "thorough": True}
"""N-grams take few steps, and give an answer where no program has every sentence."""
WRITTEN = [
    (name, text)
    for name, text in (varied_languages.DEVELOPMENT | harder_languages.LANGUAGES).items()
    if not text.startswith("S ->")
]


@usable
def one_branch(rng):
    """So few tokens hide the boundaries, and give many strings several derivations."""
    return Program(text=random_branch(rng, alphabet(rng, 2, 3)))


@usable
def two_branches(rng):
    tokens = alphabet(rng, 2, 5)
    return Program(text=" | ".join(f"{random_branch(rng, tokens)} [{p}]" for p in weights(rng, 2)))


@usable
def relabelled(rng):
    """A random string, and then its image under a random permutation of 4 to 8 tokens."""
    tokens = ascii_lowercase[: rng.randint(4, 8)]
    string = " | ".join(f"{token!r} [1/{len(tokens)}]" for token in tokens)
    pairs = zip(tokens, rng.sample(tokens, len(tokens)), strict=True)
    images = ", ".join(f"{old!r} -> {new!r}" for old, new in pairs if old != new)
    return Program(text=f"n ~ geometric(2/3) from 1; x=({string})^n relabel(x, {images})")


@usable
def rare_branch(rng):
    """The second is too rare for the excerpt, and has tokens of its own."""
    common, rare = random_branch(rng, "ab"), random_branch(rng, "xyz")
    return Program(text=f"{common} [4999/5000] | {rare} [1/5000]")


def rare_case(seed):
    truth = rare_branch(seed)
    sample = Sample(truth.draws(100_000, seed))
    bits = float(score(as_candidate(truth), sample).total_bits)
    return Case(f"rare-{seed}", truth, sample, OPTIONS, enough=bits)


def cases(seed):
    """Four random programs and two written languages."""
    truths = {"one": one_branch(seed), "two": two_branches(seed), "relabelled": relabelled(seed)}
    for name, text in (WRITTEN[7 * k % len(WRITTEN)] for k in (2 * seed, 2 * seed + 1)):
        truths[name] = Program(text=text)
    for name, truth in truths.items():
        yield Case(f"{name}-{seed}", truth, Sample(truth.draws(DRAWS, seed)), OPTIONS)
    yield rare_case(seed)


def _random_maps(self):
    tokens, random = range(self._data.end), self._random
    return [
        (random.random() < 0.3, list(zip(tokens, random.sample(tokens, len(tokens)), strict=True)))
        for _ in range(1000)
    ]


def _same_pool(pool, *_):
    yield from ()
    return pool


def _same_stock(pool, *given, widened=Pool.widened):
    wider = yield from widened(pool, *given)
    wider.stock = pool.stock
    return wider


def _without(edit):
    return {kind: odds for kind, odds in stock._EDITS.items() if kind != getattr(spells, edit)}


_IN = "cpi.search.programs."
_EDITS = "CHANCE VALUE RECOUNT DELETE GROUP REPLACE APPEND"
PARTS = {
    "remainders": (_IN + "annealing._REMAINDER", 0),
    "alignments": (_IN + "stock.Stock._aligned", _random_maps),
    "widening": (_IN + "pool.Pool.widened", _same_pool),
    "restocking": (_IN + "pool.Pool.widened", _same_stock),
    **{edit.lower(): (_IN + "stock._EDITS", _without(edit)) for edit in _EDITS.split()},
}
