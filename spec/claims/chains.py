"""The claim that Markov chains, and the tests on the order of draws, are as defined."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import prod

from cpi import Fit, Independence, IndependenceTest, MarkovChain, Sample, Sentence, Table
from cpi.dependence.choice import certify_chain
from mdl.rational import to_flint
from spec.claims.agreement import as_length
from spec.claims.chances import is_plausible
from spec.claims.claim import claim
from spec.claims.families import defined_bits
from spec.reference import chain as defined
from spec.reference import ideal_length, independence
from spec.reference.fit import Draws
from spec.reference.values import as_sentence


def _tables(sample: Mapping[Sentence, int]) -> list[Table]:
    """The uniform table over the sentences, and that of their frequencies."""
    return [
        Table(entries={x: Fraction(n, sum(counts.values())) for x, n in counts.items()})
        for counts in (dict.fromkeys(sample, 1), sample)
    ]


def certificate_agrees(run: Draws) -> bool:
    """Of all chains and tables made of the proposals, the cheapest has the reference's verdicts."""
    sample, visits = Sample(run), Counter(run[:-1])
    options = []
    for table in _tables(sample):
        bits = defined_bits(table)
        moves = {(x, y): p for x in sample for y, p in table.entries}
        options.append((0, moves, bits, ideal_length(prod(map(table.probability, run)))))
    for rows in product(*(_tables(Counter(y for w, y in pairwise(run) if w == x)) for x in visits)):
        moves = {(x, y): p for x, row in zip(visits, rows, strict=True) for y, p in row.entries}
        length = ideal_length(defined.chain_probability(moves, run))
        options.append((1, moves, len(defined.chain_code(moves)), length))
    order, moves, bits, data = min(options, key=lambda option: option[2] + option[3])
    rival = min(option[2] + option[3] for option in options if option[0] != order)
    tested = defined.chain_tested_share(moves, run)
    signs = {
        Fit.REJECTED: max(defined.chain_leads(moves, run)) >= 2**10,
        Fit.MEMORISED: 1 in Counter(pairwise(run) if order else run).values(),
        Fit.INCONCLUSIVE: tested < Fraction(3, 4),
    }
    fit = next((fit for fit in signs if signs[fit]), Fit.CONSISTENT)
    found = certify_chain(sample, _tables)
    return (
        {move[:2]: move.probability for move in found.chain.transitions} == moves
        and (found.order, found.model_bits, as_length(found.data_bits)) == (order, bits, data)
        and (as_length(found.margin), found.draws) == (rival - bits - data, len(run))
        and (Counter(dict(found.visits)), found.independence) == (visits, sample.independence)
        and (found.fit, found.tested) == (fit, None if fit is Fit.REJECTED else tested)
    )


def independence_agrees(draws: Draws, cuts: Sequence[int]) -> bool:
    """Given draws in pieces, the test of independence has the reference's leads and verdicts."""
    test, leads = IndependenceTest(), sorted(map(to_flint, independence.weighted_leads(draws)))
    for start, end in pairwise([0, *cuts, len(draws)]):
        test.update(draws[start:end])
    turn = int(leads[-1]).bit_length()
    return (
        sorted(test.counts.weighted_leads(to_flint)) == leads
        and all(test.rejects(bits) == (bits < turn) for bits in {max(turn - 1, 0), turn})
        and (Sample(draws).independence is Independence.REJECTED) == (turn > 10)
    )


def finds_a_late_copy(die: Table, draws: int, copied: int) -> bool:
    """A long run is counted right and passes. With its last draws said again, it is rejected."""
    run = list(die.draws(draws, seed=0))
    sample, test = Sample(run), IndependenceTest(run)
    test.update(run[-copied:])
    found = certify_chain(sample, _tables)
    return (
        (dict(sample), dict(found.visits)) == (Counter(run), Counter(run[:-1]))
        and (found.fit, found.independence) == (Fit.CONSISTENT, Independence.CONSISTENT)
        and test.rejects()
    )


@claim(
    id="chains-are-as-defined",
    statement="Markov chains are coded, sampled, chosen and tested as they are defined to be, "
    "and so is the independence of draws.",
    code=("cpi.MarkovChain", "cpi.dependence.choice.certify_chain", "cpi.IndependenceTest"),
)
def chain_agrees(rows: Mapping[str, Mapping[str, str]], settles: bool) -> bool:
    """Its code, lengths and draws are as defined. One that `settles` has a stationary table.

    Its sentences are given shortest first, as it prints them.
    """
    chain = MarkovChain(rows=rows)
    moves = {
        (as_sentence(x), as_sentence(y)): Fraction(p) for x in rows for y, p in rows[x].items()
    }
    sentences, steady = sorted(set().union(*moves)), chain.stationary()
    shares = steady.entries if steady else ()
    runs = [list(chain.draws(3, seed)) for seed in range(300)]
    seen = Counter(tuple(run[:size]) for run in runs for size in range(1, len(run) + 1))
    starts = (run for size in (1, 2, 3) for run in product(sentences, repeat=size))
    chances = {run: defined.chain_probability(moves, run) for run in starts}
    printed = [
        f"{x!r} -> " + " | ".join(f"{y!r} [{p}]" for y, p in row.items()) for x, row in rows.items()
    ]
    return (
        str(chain) == "\n".join(printed)
        and chain.code() == defined.chain_code(moves)
        and all(is_plausible(seen[run], len(runs), p) for run, p in chances.items())
        and all(as_length(chain.data_bits(Sample(r))) == ideal_length(chances[r]) for r in seen)
        and not chain.data_bits(Sample([sentences[0], "unheard"])).is_finite
        and (steady is not None) == settles
        and all(p == sum(q * moves.get((x, y), 0) for x, q in shares) for y, p in shares)
    )
