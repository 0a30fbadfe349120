"""The paper's first open question: sentences that depend on one another."""

from collections.abc import Sequence

import cpi
from cpi import Distribution, MarkovChain, Sample, Sentence, Table
from cpi.search import identify_chain
from mdl.rational import to_flint
from spec.claims.agreement import as_length
from spec.claims.claim import Claim, Condition, Origin
from spec.reference import ideal_length, independence
from spec.reference.chain import chain_leads, chain_probability, chain_tested_share


def is_irreducible(chain: MarkovChain, *_: object) -> bool:
    """Each sentence can lead to each."""
    leads = {move[:2] for move in chain.transitions}
    for via in chain.sentences:
        leads |= {(x, z) for x, y in leads for after, z in leads if y == after == via}
    return len(leads) == len(chain.sentences) ** 2


def _guess(chain: MarkovChain, draws: int, seed: int) -> MarkovChain:
    return identify_chain(Sample(chain.draws(draws, seed))).chain


def finds_single_sentences(chain: MarkovChain, single: Table, draws: int, seed: int) -> bool:
    """From one seeded run, the guessed chain's stationary distribution is `single`."""
    return _guess(chain, draws, seed).stationary() == single


def finds_the_transitions(chain: MarkovChain, draws: int, seed: int) -> bool:
    """From one seeded run, the guess has exactly the chain's transitions."""
    return _guess(chain, draws, seed).transitions == chain.transitions


def codes_a_run_as_defined(chain: MarkovChain, run: Sequence[Sentence]) -> bool:
    """The data bits are the ideal length of the reference's probability."""
    chance = chain_probability({move[:2]: move.probability for move in chain.transitions}, run)
    return as_length(chain.data_bits(Sample(run))) == ideal_length(chance)


def tests_a_chain_as_defined(run: Sequence[Sentence]) -> bool:
    """The guessed chain is rejected as the reference does, or has its share tested."""
    found = identify_chain(Sample(run))
    chances = {move[:2]: move.probability for move in found.chain.transitions}
    if max(chain_leads(chances, run)) >= 2**found.fit_bits:
        return (found.fit, found.tested) == (cpi.Fit.REJECTED, None)
    return found.fit is not cpi.Fit.REJECTED and found.tested == chain_tested_share(chances, run)


def is_never_called_dependent(truth: Distribution, looks: Sequence[int], seed: int) -> bool:
    """In one seeded run, independent draws pass the test of independence at every look."""
    draws = list(truth.draws(max(looks), seed))
    return not any(cpi.IndependenceTest(draws[:n]).rejects() for n in looks)


def is_the_defined_test(draws: Sequence[Sentence]) -> bool:
    """Every lead is the reference's, and the verdict turns at the same number of bits."""
    test, weighted = cpi.IndependenceTest(draws), sorted(independence.weighted_leads(draws))
    turn = int(weighted[-1]).bit_length()
    return sorted(test.counts.weighted_leads(to_flint)) == list(map(to_flint, weighted)) and all(
        test.rejects(bits) == (bits < turn) for bits in {max(turn - 1, 0), turn}
    )


_PLACE = "Gold revisited, sixth paragraph: the first open question"
_IRREDUCIBLE = (
    "The source is a Markov chain over finitely many sentences, each of which can lead to each."
)
_LISTED = (
    "Its transition probabilities are rational, and the learner compares a chain that has them "
    "from some draw on. That `identify --order 1` proposes one is only tested."
)

CLAIMS = (
    Claim(
        id="dependence-washes-out",
        statement="The distribution of single sentences is still identified when they depend on "
        "one another.",
        predicate=finds_single_sentences,
        origin=Origin.RECONSTRUCTED,
        place=_PLACE,
        hypotheses=("The learner guesses a chain, and takes its stationary distribution.", _LISTED),
        condition=Condition(statement=_IRREDUCIBLE, predicate=is_irreducible),
        argument="A source that picks one of two sentences and repeats it for ever gives each "
        "single draw the chances 1/2 and 1/2. Half of its runs are those of a source with one "
        "sentence, at every length, so no learner is right about both. Under the condition, the "
        "claim follows from markov-chain-is-identified, since an irreducible chain has one "
        "stationary distribution.",
        survives="It holds for every finite irreducible chain, even one that cycles.",
        code=("cpi.search.identify_chain", "cpi.MarkovChain.stationary"),
        limit=True,
    ),
    Claim(
        id="markov-chain-is-identified",
        statement="With probability 1, MDL settles for good on the exact transition probabilities "
        "of a finite irreducible Markov chain.",
        predicate=finds_the_transitions,
        place=_PLACE,
        hypotheses=(_IRREDUCIBLE, _LISTED),
        argument="Each sentence of a finite irreducible chain recurs for ever, and the sentences "
        "that follow it are independent draws from its row. So a chain with any other row falls "
        "ever further behind, as in identifies-listed-class.",
        code=("cpi.search.identify_chain", "cpi.MarkovChain"),
        limit=True,
    ),
    Claim(
        id="independence-test-is-anytime-valid",
        statement="However often the test of independence is repeated on a growing sample, it "
        "calls independent draws dependent with chance at most 2^−bits.",
        predicate=is_never_called_dependent,
        hypotheses=("The draws all come from one distribution.",),
        code=("cpi.IndependenceTest",),
    ),
)
