"""The cheapest Markov chain for a sample, and the evidence for it.

A chain's code spells sentences as a table's does, and rows as an automaton's does. Each row takes
the cheapest of some fractions near its frequencies. The fit is `memorised` if a listed transition,
or at order 0 a sentence, was seen once. It is `inconclusive` if over a quarter of the transitions
went untested, where rare means seldom seen. The test's urns also look two draws back.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Literal, TypeAlias, cast

from cpi.certificate import Fit
from cpi.classes import Candidate
from cpi.coding import encode_model
from cpi.dependence.chain import MarkovChain, row_code
from cpi.dependence.fit import ChainTest
from cpi.families.table import Table
from cpi.fit.power import has_little_power
from cpi.judge import choose, score
from cpi.sample import Independence, Sample, Sentence, order_of
from cpi.urns import FIT_BITS, reaches
from mdl.bits import Bits
from mdl.errors import InputError
from mdl.rational import Frozen, NoTruthValue, Probability

Tables: TypeAlias = Callable[[Sample], Iterable[Table]]
"""Proposes at least one table, and each over just the sentences of the sample."""


class ChainCertificate(NoTruthValue, Frozen):
    """The best chain so far. A learner never knows that it has converged."""

    chain: MarkovChain
    order: Literal[0, 1]
    """0 if one table for all draws costs no more. Every row is then that table, with its costs."""
    fit: Fit
    reason: str
    """The fit, explained in one sentence."""
    independence: Independence
    draws: int
    model_bits: int
    data_bits: Bits
    margin: Bits
    """The two-part cost of the other order, less that of this one."""
    visits: tuple[tuple[Sentence, int], ...]
    """How often each sentence was followed by another, which is all that its row rests on."""
    fit_bits: int = FIT_BITS
    """If the source is a chain, it is ever rejected with chance at most 2^−fit_bits."""
    tested: Probability | None = None
    """The share of the transitions in which a gross fault would show. None if it is rejected."""


def certify_chain(sample: Sample, propose: Tables) -> ChainCertificate:
    """The chain or table with the least two-part cost, of those made of proposed tables."""
    if sample.size < 2:
        raise InputError("one draw shows no transition", "give at least two, in order")
    transitions = order_of(sample).transitions()
    successors: defaultdict[Sentence, dict[Sentence, int]] = defaultdict(dict)
    for (after, following), count in transitions.items():
        successors[after][following] = count
    # A chain's cost is a sum over its rows, so each row is chosen by itself.
    number = {sentence: n for n, sentence in enumerate(sample)}
    rows = {
        after: _cheapest(Sample(counts), propose, lambda row: row_code(row, number)).model
        for after, counts in successors.items()
    }
    chain = MarkovChain.model_validate({"rows": rows})
    bits, data, seen = len(chain.code()), chain.data_bits(sample), list(transitions.values())
    table = score(_cheapest(sample, propose, encode_model), sample)
    margin = table.total_bits - data - bits
    if independent := margin <= 0:
        chain = MarkovChain.model_validate({"rows": dict.fromkeys(sample, table.model)})
        bits, data, seen, margin = table.model_bits, table.data_bits, list(sample.values()), -margin
    fit, reason, tested = _assess(chain, sample, seen)
    return ChainCertificate(
        chain=chain,
        order=0 if independent else 1,
        fit=fit,
        reason=reason,
        tested=tested,
        independence=cast(Independence, sample.independence),
        draws=sample.size,
        model_bits=bits,
        data_bits=data,
        margin=margin,
        visits=tuple((x, sum(successors[x].values())) for x in chain.sentences),
    )


def _cheapest(sample: Sample, propose: Tables, code: Callable[[Table], str]) -> Candidate:
    candidates = (Candidate(table, len(code(table))) for table in propose(sample))
    return cast(Candidate, choose(candidates, sample))


def _assess(
    chain: MarkovChain, sample: Sample, counts: list[int]
) -> tuple[Fit, str, Fraction | None]:
    """The fit, why, and the share tested, given how often each thing that it lists was seen."""
    test = ChainTest(chain, sample)
    if reaches(test.weighted_leads, FIT_BITS, sample.size):
        reason = (
            "The best chain found fails the test of fit: the source remembers more than one "
            "sentence or changes, or the sample is too small to pay for the right chain."
        )
        return Fit.REJECTED, reason, None
    tested = test.tested()
    if 1 in counts:
        reason = (
            "Too little data, or a source that is no finite chain: the best chain lists something "
            "that was seen only once, so more is likely to be missing."
        )
        return Fit.MEMORISED, reason, tested
    if has_little_power(tested):
        reason = (
            "The test of fit has little power here: the best chain found passes, but too few "
            "transitions repeat to rule out a gross error."
        )
        return Fit.INCONCLUSIVE, reason, tested
    return Fit.CONSISTENT, "The best chain found passes the test of fit.", tested
