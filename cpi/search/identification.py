"""Identifying the model behind a sample."""

import math
from collections.abc import Callable, Collection, Iterable
from functools import partial
from multiprocessing import current_process

from cpi.coding import families as known_families
from cpi.dependence.choice import ChainCertificate, certify_chain
from cpi.distribution import Model
from cpi.families.grammar import Grammar
from cpi.sample import Sample, as_number
from cpi.search.beliefs import beliefs
from cpi.search.engine import Engine, Identification, Progress
from cpi.search.enumeration import Enumeration
from cpi.search.grammars.skeleton import weightings
from cpi.search.noise.proposer import NoiseSearch, with_noise_apart
from cpi.search.proposer import Proposer
from cpi.search.registry import PROPOSERS
from cpi.search.tables import propose_tables
from mdl.errors import InputError, TooLarge, quoted
from mdl.rational import as_natural

DEFAULT_SECONDS = 60
"""A guess at what a user will wait. Most small languages settle far sooner."""
MAX_SAMPLE_TOKENS = 20_000_000
"""The most tokens in the distinct sentences of a sample."""
_MOST_DIGITS = 301
"""Of the number of draws. With more, a sample's cost in bits might not fit in a float."""
_MOST_JOBS = 1024
"""More than there are proposers, and few enough for a semaphore."""
_NOISE_SHARE = 8.0
"""About that of the proposers that it runs, so that the enumeration keeps its part."""
_OTHER_NAMES = {"pcfg": "grammar", "n-gram": "ngram"}
_OVER_NATURALS = {"geometric", "stopping", "mixture"}


def identify(
    sample: Sample,
    *,
    seconds: float | None = None,
    steps: int | None = None,
    families: Collection[str] | None = None,
    skeleton: Model | None = None,
    proposers: Iterable[Proposer] = (),
    thorough: bool = False,
    noise: bool = False,
    jobs: int = 1,
    posterior: int = 0,
    on_progress: Callable[[Progress], None] | None = None,
) -> Identification:
    """The built-in model with the least two-part cost that the search finds, with its certificate.

    The search ends after `seconds` or `steps` (60 seconds if neither is given), or on Ctrl-C.
    Unless it is `thorough`, it ends sooner once a leader that fits has stood for a while.
    `families` narrows it, a `skeleton` grammar leaves only that grammar's weights to find, and
    `proposers` adds your own. With `noise`, each model may be wrapped in `cpi.Noisy`, and the
    result has the clean model and its `noise` apart. Up to `jobs` processes propose at once, which
    changes only the time that a step takes. Afterwards the `posterior` best distinct distributions
    found, if there are so many, are weighed against each other.

    >>> print(identify(Sample({"a": 571, "b": 288, "c": 141}), families=["table"]).model)
    4/7  a
    2/7  b
    1/7  c
    """
    jobs = min(as_natural(jobs, "jobs", least=1), _MOST_JOBS)
    jobs = 1 if current_process().daemon else jobs  # A worker of a `Pool` may start no process.
    if seconds is None:
        seconds = DEFAULT_SECONDS if steps is None else math.inf
    elif not 0 <= seconds < math.inf:
        raise InputError(f"seconds is {seconds}", "give a finite time, 0 or more")
    most_steps = math.inf if steps is None else as_natural(steps, "steps")
    places = as_natural(posterior, "posterior")
    if sum(map(len, sample)) > MAX_SAMPLE_TOKENS:
        raise TooLarge(
            f"the distinct sentences have over {MAX_SAMPLE_TOKENS:,} tokens", "use fewer draws"
        )
    if sample.size >= 10**_MOST_DIGITS:
        raise TooLarge(f"the sample has 10^{_MOST_DIGITS} draws or more", "scale its counts down")
    if skeleton is not None:
        chosen, enumeration = [(_for_skeleton(skeleton, families), 1.0)], None
    else:
        names = family_names(families)
        chosen = [(e.proposer, e.share_on(sample)) for e in PROPOSERS if e.family in names]
        numerals = names & _OVER_NATURALS and all(as_number(s) is not None for s in sample)
        enumeration = Enumeration(() if numerals else sample.alphabet, names, noise)
    chosen += [(proposer, 1.0) for proposer in proposers]
    wrapping = (lambda search: NoiseSearch(chosen, search, skeleton).proposals(), _NOISE_SHARE)
    outer = [wrapping] if noise else chosen
    engine = Engine(sample, outer, enumeration, on_progress, seconds, most_steps, thorough, jobs)
    result = with_noise_apart(engine.run(), sample) if noise else engine.run()
    return with_posterior(result, sample, places) if places else result


def with_posterior(result: Identification, sample: Sample, places: int) -> Identification:
    """The result with its `posterior`."""
    return result.model_copy(update={"posterior": beliefs(result.found, sample, places)})


def identify_chain(sample: Sample) -> ChainCertificate:
    """The Markov chain over sentences with the least two-part cost found, with its certificate.

    The sample must be made from draws in order, and have at most 256 distinct sentences. If
    independent draws from one table cost no more, the result has order 0.

    >>> result = identify_chain(Sample(["well", "yes", "well", "no"] * 100))
    >>> print(result.chain)
    'no' -> 'well' [1]
    'well' -> 'no' [1/2] | 'yes' [1/2]
    'yes' -> 'well' [1]
    >>> print(result.fit)  # What follows "well" depends on what came before it.
    rejected
    """
    return certify_chain(sample, propose_tables)


def family_names(families: Collection[str] | None) -> set[str]:
    """The families that these names stand for, or all that can be searched if there are none."""
    known = [name for name in known_families() if name != "noisy"]
    given = [families] if isinstance(families, str) else families or known
    names = {_OTHER_NAMES.get(name.lower(), name.lower()) for name in given}
    if unknown := sorted(names - set(known)):
        raise InputError(f"{quoted(unknown[0])} is no family", f"choose from {', '.join(known)}")
    return names


def _for_skeleton(skeleton: Model, families: Collection[str] | None) -> Proposer:
    if not isinstance(skeleton, Grammar):
        raise InputError(f"the skeleton is a {skeleton.family}", "give a grammar")
    if families and family_names(families) != {"grammar"}:
        raise InputError("a skeleton fixes the family", "leave the family out")
    return partial(weightings, skeleton)
