"""Automata and HMMs of 10 to 70 states with real weights, beside hmmlearn and AALpy.

There are four each of sparse deterministic automata, nondeterministic ones and HMMs, with Dirichlet
weights. hmmlearn gets the true number of states, one random start and at least our CPU time, and
Alergia has its default settings.

Each target has 4 to 23 symbols and gives 20,000 strings. The score is that of the PAutomaC
competition: 2 to the cross-entropy on 1,000 distinct fresh strings, with the target and the model
both normalised on them. It is shown less the target's own. One string of probability 0 would make
it infinite, so every learner's model is mixed with 10^-6 of uniform tokens, and zeros are counted.

`python -m benchmarks.large_automata [--first SEED] [--count N] [--steps STEPS] [--branching B]`
"""

import argparse
import statistics
import time
from bisect import bisect
from math import log2
from operator import lt

import numpy as np

from benchmarks.timing import cpu_time
from cpi import Sample
from cpi.search import identify

KINDS = ("nondeterministic", "hmm", "deterministic")
DRAWS, TESTS, SMOOTHING = 20_000, 1000, 1e-6


def sparse_rows(rng, rows, width, density):
    """Rows with Dirichlet weights on a random part of their places, one at least."""
    used = rng.random_sample((rows, width)) < density
    used[np.arange(rows), rng.randint(width, size=rows)] = True
    weights = rng.exponential(size=used.shape) * used
    return weights / weights.sum(axis=1, keepdims=True)


def random_target(seed, most_branching=3):
    """The kind, the chances of each first state, arcs by state, token and target, and stops.

    A move has one target, and up to about `most_branching` more. A draw is repeated until 10 states
    or more are in use and strings have 5 to 25 tokens on average.
    """
    rng, kind = np.random.RandomState(seed), KINDS[seed % len(KINDS)]
    states, symbols = rng.randint(10, 71), rng.randint(4, 24)
    while True:
        density, branching = rng.uniform(0.2, 0.6), rng.uniform(0.5, most_branching) / states
        outputs = sparse_rows(rng, states, symbols + 1, density)
        branching *= kind != "deterministic"
        moves = sparse_rows(rng, states * (1 if kind == "hmm" else symbols), states, branching)
        arcs = outputs[:, :-1, None] * moves.reshape(states, -1, states)
        first = sparse_rows(rng, 1, states, branching)[0]
        visits = first @ np.linalg.inv(np.eye(states) - (1 - 1e-9) * arcs.sum(axis=1))
        if 5 <= visits.sum() - 1 <= 25 and np.sum(visits > 1e-6) >= 10:
            return kind, first, arcs, outputs[:, -1]


def strings(first, arcs, stops, seed):
    """Draws without end."""
    rng, size = np.random.RandomState(seed), len(first)
    rows = np.column_stack([arcs.reshape(size, -1), stops]).cumsum(axis=1)[:, :-1].tolist()
    while True:
        state, string = bisect(first.cumsum()[:-1], rng.random_sample()), []
        while (arc := bisect(rows[state], rng.random_sample())) < arcs[0].size:
            token, state = divmod(arc, size)
            string.append(token)
        yield tuple(string)


def log_chance(first, arcs, stops, string):
    """In base 2, since the chance of a long string is too small for a float."""
    total = 0.0
    for token in string:
        first = first @ arcs[:, token]
        total, first = total + np.log2(first.sum()), first / (first.sum() or 1)
    return total + np.log2(first @ stops)


def problem(seed, most_branching=3):
    """The kind, the target's arcs, training strings, and test strings with their true chances."""
    kind, *target = random_target(seed, most_branching)
    source, test = strings(*target, seed), {}
    training = [next(source) for _ in range(DRAWS)]
    while len(test) < TESTS:
        string = next(source)
        test[string] = log_chance(*target, string)
    return kind, target[1], training, test


def excess(test, logs):
    """The perplexity of these log chances of the test strings, less the target's own."""
    uniform = -log2(len(set().union(*test)) + 1) * np.array([len(string) + 1 for string in test])
    logs = np.logaddexp2(logs, log2(SMOOTHING) + uniform)
    true, found = (np.array(x) - np.logaddexp2.reduce(x) for x in (list(test.values()), logs))
    return 2 ** -(2**true @ found) - 2 ** -(2**true @ true)


def spelled(string):
    return tuple(chr(ord("a") + token) for token in string)


def scores(model, test):
    chances = model.probabilities(list(map(spelled, test)))
    return [log2(p.numerator) - log2(p.denominator) if p else -np.inf for p in chances]


def by_hmmlearn(training, test, states, end, seconds):
    """Baum–Welch for at least so many CPU seconds, with a token and a state for the end."""
    from hmmlearn.hmm import CategoricalHMM

    began = time.process_time()
    tokens = np.concatenate([(*string, end) for string in training])[:, None]
    model = CategoricalHMM(
        states + 1, n_features=end + 1, n_iter=1, random_state=0, implementation="scaling"
    )
    while time.process_time() - began < seconds:
        model.fit(tokens, [len(string) + 1 for string in training])
        model.init_params = ""
    model.implementation = "log"  # The other refuses a string of probability 0.
    return [model.score(np.array([*string, end])[:, None]) / np.log(2) for string in test]


def by_alergia(training, test, end):
    from aalpy.learning_algs import run_Alergia

    def log_chance(string):
        state, total = chain.initial_state, 0.0
        for token in *string, end:
            state, p = next((t for t in state.transitions if t[0].output == token), (None, 0))
            if not p:
                return -np.inf
            total += log2(p)
        return total

    chain = run_Alergia([[-1, *string, end] for string in training], automaton_type="mc")
    return list(map(log_chance, test))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=6000, help="the first seed")
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--steps", type=int, help="in place of 60 seconds")
    parser.add_argument("--branching", type=float, default=3, help="more makes denser targets")
    parser.add_argument("--alone", action="store_true", help="leave out hmmlearn and AALpy")
    options, columns = parser.parse_args(), {}
    for seed in range(options.first, options.first + options.count):
        kind, arcs, training, test = problem(seed, options.branching)
        (states, symbols, _), began = arcs.shape, cpu_time()
        result = identify(Sample(map(spelled, training)), steps=options.steps)
        seconds, found = cpu_time() - began, {"limitlearn": scores(result.model, test)}
        print(
            f"seed {seed}: {kind}, {states} states, {symbols} symbols; found {result.model.family} "
            f"of {result.model_bits} bits, {result.fit}, at step {result.leads[-1].steps} "
            f"of {result.steps}, in {seconds:.0f} CPU seconds"
        )
        if not options.alone:
            found["hmmlearn"] = by_hmmlearn(training, test, states, symbols, seconds)
            found["Alergia"] = by_alergia(training, test, symbols)
        for name, logs in found.items():
            columns.setdefault(name, []).append(above := excess(test, logs))
            print(f"  {name:11}{above:9.3f}, {np.isinf(logs).sum()} zeros", flush=True)
    for name, column in columns.items():
        behind = sum(map(lt, columns["limitlearn"], column))
        print(
            f"{name}: median {statistics.median(column):.3f}, worst {max(column):.3f}, "
            f"behind limitlearn on {behind} of {len(column)}"
        )


if __name__ == "__main__":
    main()
