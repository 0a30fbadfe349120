"""The paper's first open question: sentences that depend on one another."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice

import cpi
from cpi import Distribution, MarkovChain, Sample, Table
from cpi.learners import Learn, reads_only_counts
from cpi.search import identify_chain
from spec.claims.chances import HEADS, TAILS
from spec.claims.claim import Condition, Origin, claim


def is_irreducible(chain: MarkovChain, *_: object) -> bool:
    """Each sentence can lead to each."""
    leads = {move[:2] for move in chain.transitions}
    for via in chain.sentences:
        leads |= {(x, z) for x, y in leads for after, z in leads if y == after == via}
    return len(leads) == len(chain.sentences) ** 2


def _guess(chain: MarkovChain, draws: int, seed: int) -> MarkovChain:
    return identify_chain(Sample(chain.draws(draws, seed))).chain


def next_stage(period: str, wait: int) -> str:
    """Lean's `Stage.next`: 2·wait + 1 holes (?) get heads, as many tails, and one stays open."""
    runs = "h" * (2 * wait + 1) + "t" * (2 * wait + 1) + "?"
    return "".join(period.replace("?", side) for side in runs)


def _by_phase(period: str, side: str, draws: int, counts: bool) -> list[str]:
    """The flips from each phase. Where only `counts` matter, the heads are put first."""
    cycle = period.replace("?", side) * (draws // len(period) + 2)
    runs = [cycle[phase : phase + draws] for phase in range(len(period))]
    return [(HEADS * run.count(HEADS)).ljust(draws, TAILS) for run in runs] if counts else runs


def errors_on_its_toeplitz_source(learner: Learn) -> Iterator[Fraction]:
    """The chance of a wrong guess at each stage whose cycle is learned within 4,096 flips."""
    guess = cache(lambda flips: learner(list(zip(flips))).probability((HEADS,)))
    period, fair, counts = "?", Fraction(1, 2), reads_only_counts(learner)
    for draws in (2**k for k in range(13)):
        bias = Fraction(period.count("h") + 1, len(period))
        if all(guess(flips) == bias for flips in _by_phase(period, "h", draws, counts)):
            period = next_stage(period, draws)
            seen = _by_phase(period, "h", draws, counts) + _by_phase(period, "t", draws, counts)
            yield Fraction(sum(guess(flips) != fair for flips in seen), len(seen))


_PLACE = "Gold revisited, sixth paragraph: the first open question"
_IRREDUCIBLE = (
    "The source is a Markov chain over finitely many sentences, each of which can lead to each."
)
_LISTED = (
    "Its transition probabilities are rational, and the learner compares a chain that has them "
    "from some draw on. That `identify --order 1` proposes one is only tested."
)


@claim(
    id="ergodic-is-enough",
    statement="Exact identification carries over from independent sentences to every "
    "stationary ergodic source.",
    origin=Origin.RECONSTRUCTED,
    place=_PLACE,
    hypotheses=("The learner need only find the rational bias of a single flip of a coin.",),
    argument="A cycle of odd period that starts at a uniform phase is stationary and ergodic, "
    "and its bias is not 1/2. Take one with a hole in each period and as many heads as tails "
    "elsewhere. With heads in the holes, the learner must have its bias after some n flips. "
    "Now put heads in 2n + 1 holes, tails in as many, and leave one open: that is the next "
    "such cycle. In the limit every block has one frequency wherever you look, so the source "
    "is ergodic, with bias 1/2. But at each n it passes for the cycle with chance over 1/4.",
    survives="Frequencies still converge, and finite irreducible chains are identified.",
    caveat="The paper only raises this as a possibility. The counterexample is to "
    "deterministic learners of all ergodic sources, and says nothing of a listed class of "
    "them. It is computable if the learner is.",
    code=("cpi.MDLLearner", "cpi.rational_dice"),
    limit=True,
)
def escapes_its_toeplitz_source(learner: Learn, stages: int) -> bool:
    """At one of the first stages, the guess is not found to be wrong at least once in four."""
    errors = islice(errors_on_its_toeplitz_source(learner), stages)
    return sum(error >= Fraction(1, 4) for error in errors) < stages


@claim(
    id="dependence-washes-out",
    statement="The distribution of single sentences is still identified when they depend on "
    "one another.",
    origin=Origin.RECONSTRUCTED,
    place=_PLACE,
    hypotheses=("The learner guesses a chain, and takes its stationary distribution.", _LISTED),
    condition=Condition(statement=_IRREDUCIBLE, predicate=is_irreducible),
    argument="A source that picks one of two sentences and repeats it for ever gives each single "
    "draw the chances 1/2 and 1/2. Half of its runs are those of a source with one sentence, at "
    "every length, so no learner is right about both. Under the condition, the claim follows from "
    "markov-chain-is-identified, since an irreducible chain has one stationary distribution.",
    survives="It holds for every finite irreducible chain, even one that cycles.",
    code=("cpi.search.identify_chain", "cpi.MarkovChain.stationary"),
    limit=True,
)
def finds_single_sentences(chain: MarkovChain, single: Table, draws: int, seed: int) -> bool:
    """From one seeded run, the guessed chain's stationary distribution is `single`."""
    return _guess(chain, draws, seed).stationary() == single


@claim(
    id="markov-chain-is-identified",
    statement="With probability 1, MDL settles for good on the exact transition probabilities "
    "of a finite irreducible Markov chain.",
    place=_PLACE,
    hypotheses=(_IRREDUCIBLE, _LISTED),
    argument="Each sentence of a finite irreducible chain recurs for ever, and the sentences "
    "that follow it are independent draws from its row. So a chain with any other row falls "
    "ever further behind, as in identifies-listed-class.",
    code=("cpi.search.identify_chain", "cpi.MarkovChain"),
    limit=True,
)
def finds_the_transitions(chain: MarkovChain, draws: int, seed: int) -> bool:
    """From one seeded run, the guess has exactly the chain's transitions."""
    return _guess(chain, draws, seed).transitions == chain.transitions


@claim(
    id="independence-test-is-anytime-valid",
    statement="However often the test of independence is repeated on a growing sample, it "
    "calls independent draws dependent with chance at most 2^−bits.",
    place="Gold revisited, sixth paragraph: the first open question",
    hypotheses=("The draws all come from one distribution.",),
    code=("cpi.IndependenceTest",),
)
def is_never_called_dependent(truth: Distribution, looks: Sequence[int], seed: int) -> bool:
    """In one seeded run, independent draws pass the test of independence at every look."""
    draws = list(truth.draws(max(looks), seed))
    return not any(cpi.IndependenceTest(draws[:n]).rejects() for n in looks)
