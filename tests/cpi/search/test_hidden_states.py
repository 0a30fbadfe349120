"""Fitting hidden states: the compiled kernel, merging, and the models that they lead to."""

import random
import subprocess
import sys
from fractions import Fraction
from math import log, log2

import numpy as np
import pytest

from benchmarks.large_automata import excess, problem, scores, spelled
from benchmarks.random_models import random_nondeterministic, weights
from cpi import Model, Sample, diff
from cpi.search import identify
from cpi.search.effort import finished, limited
from cpi.search.encoded import Encoded
from cpi.search.finite_state.baum_welch import BaumWelch
from cpi.search.finite_state.cells import Cells
from cpi.search.finite_state.network import Network
from cpi.search.finite_state.splitting import many_states
from cpi.search.finite_state.thinning import few_states
from cpi.search.finite_state.topologies import AutomatonTopology, HiddenMarkovTopology
from cpi.search.proposer import Search

each_kind = pytest.mark.parametrize("kind", [AutomatonTopology, HiddenMarkovTopology])


def dense(kind, states):
    """A topology, random fractions for all its weights, and a sample of that model."""
    topology, rng = kind(states, "abc"), random.Random(states)
    exact = [p for size in np.bincount(topology.rows).tolist() for p in weights(rng, size, 100)]
    return topology, exact, Sample(topology.model(dict(enumerate(exact))).draws(60, seed=0))


def expectation(topology, chances, data):
    return finished(BaumWelch(data, None).whole(Network(topology, np.array(chances, float)), 1, 0))


def exact_bits(model, sample):
    chances = model.probabilities(list(sample))
    return sum(
        count * (log2(p.denominator) - log2(p.numerator))
        for p, count in zip(chances, sample.values(), strict=True)
    )


@each_kind
@pytest.mark.parametrize("states", [2, 8, 11])
def test_the_kernel_gives_the_bits_of_the_exact_model(kind, states):
    topology, exact, sample = dense(kind, states)
    bits = exact_bits(topology.model(dict(enumerate(exact))), sample)
    assert expectation(topology, exact, Encoded.of(sample)).bits == pytest.approx(bits, rel=1e-5)


@each_kind
def test_expected_counts_are_the_slopes_of_the_exact_likelihood(kind):
    topology, exact, sample = dense(kind, 3)
    slopes = expectation(topology, exact, Encoded.of(sample)).counts / np.array(exact, float)
    before, step = exact_bits(topology.model(dict(enumerate(exact))), sample), Fraction(1, 10**8)
    for place in np.flatnonzero(np.diff(topology.rows) == 0).tolist():
        moved = {place: exact[place] + step, place + 1: exact[place + 1] - step}
        gain = before - exact_bits(topology.model(dict(enumerate(exact)) | moved), sample)
        assert gain * log(2) / step == pytest.approx(slopes[place] - slopes[place + 1], abs=0.02)


@each_kind
def test_cells_of_whole_sentences_expect_what_the_kernel_does(kind):
    topology, exact, sample = dense(kind, 4)
    data = Encoded.of(sample)
    tokens = np.full((len(sample), data.lengths.max() + 1), data.end + 1)
    tokens[np.arange(tokens.shape[1]) <= data.lengths[:, None]] = data.tokens
    work = Cells(tokens, data.counts).fit(topology, np.arange(len(exact)), np.array(exact, float))
    counts = expectation(topology, exact, data).counts
    assert finished(work).stiffness == pytest.approx(counts, rel=1e-3)


def test_an_arc_too_light_to_follow_can_still_grow():
    topology = AutomatonTopology(2, "ab")
    # Only state 1 says b, and only an arc far below the beam leads there.
    chances = [0.5, 1e-7, 0, 0, 0.5, 0, 0, 1, 0, 0]
    counts = expectation(topology, chances, Encoded.of(Sample({"a b": 100}))).counts
    assert counts[1] > 90


def test_states_that_emit_otherwise_are_not_taken_for_one():
    # States 1 and 2 differ only in what they emit and where they come from. 2 and 3 are alike.
    topology = HiddenMarkovTopology(4, "ab")
    chances = np.r_[0, 1, 0, 0, [1 / 2, 0, 1 / 4, 1 / 4] * 3, 1, 0, 0, 1, 0, 1]
    model = topology.model({place: Fraction(p) for place, p in enumerate(chances) if p})
    data = Encoded.of(Sample(model.draws(1000, seed=0)))
    network = Network(topology, expectation(topology, chances, data).counts)
    losses = finished(BaumWelch(data, np.random.RandomState(0)).merging_losses(network))
    assert abs(losses[2, 3]) < 1
    assert losses[1, 2] > 500


def test_a_state_with_no_way_out_makes_no_model():
    topology, half = AutomatonTopology(2, "a"), Fraction(1, 2)
    assert topology.model({1: half, 2: half}) is None
    assert topology.model({1: half, 2: half, 4: Fraction(1)}) is None
    assert topology.model({1: half, 2: half, 5: Fraction(1)}).probability("a") == half


@pytest.mark.parametrize(("seed", "kind"), [(105, AutomatonTopology), (109, HiddenMarkovTopology)])
def test_a_large_target_is_fitted_closely_and_alike_on_every_run(seed, kind):
    *_, training, test = problem(seed)
    sample = Sample(map(spelled, training))
    first, second = (list(limited(many_states(kind, Search(sample)), 2000)) for _ in range(2))
    models = [item for item in first if isinstance(item, Model)]
    assert first == second
    assert excess(test, scores(models[-1], test)) < 0.1
    assert max(item for item in first[1:] if isinstance(item, float)) < 100


@pytest.mark.parametrize("seed", [9, 14])
def test_a_small_nondeterministic_target_is_identified(seed):
    target = random_nondeterministic(seed)
    result = identify(Sample(target.draws(100_000, seed)), steps=3000, families=["automaton"])
    assert diff(result.model, target).verdict == "same"


def test_a_small_sample_does_not_load_the_compiler():
    script = (
        "import sys, cpi, cpi.search;"
        "sample = cpi.Sample(['a ' * n for n in range(1, 30)]);"
        "cpi.search.identify(sample, steps=3000, families=['hmm'], thorough=True);"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_best_small_model_is_proposed_though_no_size_fits():
    sample = Sample({f"a{i} b{i}": 200 for i in range(20)})
    assert len(identify(sample, steps=1000, families=["hmm"]).model.states) > 1


def test_a_gross_misfit_goes_to_the_judge_first_only_if_there_is_no_answer_yet():
    truth = random_nondeterministic(6002)
    sample = Sample(truth.draws(20_000, seed=0))

    def first(best):
        proposals = few_states(AutomatonTopology, Search(sample, best))
        return next(each for each in proposals if isinstance(each, Model))

    assert len(first(None).states) == 1
    assert diff(first(truth), truth).verdict == "same"
