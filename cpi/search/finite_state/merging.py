"""Proposing deterministic automata by state merging."""

import numpy as np

from cpi.distribution import Row
from cpi.search.effort import Work
from cpi.search.encoded import Encoded, Floats, Ints
from cpi.search.finite_state.suffixes import SuffixTrie
from cpi.search.finite_state.topologies import automaton_of
from cpi.search.proposer import Proposals, Search
from cpi.search.weights.cost import empirical_bits
from cpi.search.weights.snapping import snapped_row

_MOST_STATES, _MOST_TOKEN_TYPES = 200, 2000
"""Each arc is compared with every state, so more of either is slower. A source that is not
deterministic uses up any number of states. Guesses."""
_ROUNDS = ((40_000, (6,)), (1_000_000, (6, 3, 12, 1.5, 30, 0.7, 100)))
"""Tokens looked at, and the surprises that part two states: a quick try, then a careful one.
A low surprise makes too many states and a high one too few, so the judge is shown a range."""


def deterministic_automata(search: Search) -> Proposals:
    """Grow automata from the start state, merging each new state into one that it resembles."""
    data = search.encoded
    if data.end > _MOST_TOKEN_TYPES:
        return
    for tokens, surprises in _ROUNDS:
        part = data.thinned(tokens=tokens)
        suffixes = SuffixTrie(part)
        yield len(part.tokens) / 5000
        for surprise in surprises:
            targets = yield from _grow(part, suffixes, surprise)
            targets, counts = _counted(targets, data)
            yield len(data.tokens) / 30_000
            if _floor_bits(targets, counts) < search.best_bits:
                yield automaton_of(
                    [_row(*state, data) for state in zip(targets, counts, strict=True)]
                )
                yield len(counts) / 2


def _walk(targets: Ints, data: Encoded, states: Ints, positions: Ints) -> tuple[Ints, Ints]:
    """Each (state, position) passed on the way to a sentence's end or a missing arc."""
    passed, places = [], []
    while len(positions):
        passed.append(states)
        places.append(positions)
        states = targets[states, data.tokens[positions]]
        states, positions = states[states >= 0], positions[states >= 0] + 1
    return np.concatenate(passed), np.concatenate(places)


def _grow(data: Encoded, suffixes: SuffixTrie, surprise: float) -> Work[Ints]:
    """Each state's target for each token, or −1. The busiest missing arc is settled first."""
    width = data.end + 1
    targets = np.full((_MOST_STATES, width), -1)
    profiles = np.zeros((_MOST_STATES, suffixes.size))
    waiting, arcs = np.zeros(0, np.int64), np.zeros(0, np.int64)
    size, target, entering = 1, 0, data.starts
    while True:
        states, positions = _walk(targets, data, np.full(len(entering), target), entering)
        suffixes.add(profiles, states, positions)
        tokens = data.tokens[positions]
        stuck = (targets[states, tokens] < 0) & (tokens != data.end)
        waiting = np.concatenate([waiting, positions[stuck]])
        arcs = np.concatenate([arcs, (states * width + tokens)[stuck]])
        yield 0.2 + len(positions) / 5000 + len(waiting) / 100_000
        if not len(waiting):
            return targets[:size]
        arc = int(np.bincount(arcs, data.weights[waiting]).argmax())
        entering, waiting, arcs = waiting[arcs == arc] + 1, waiting[arcs != arc], arcs[arcs != arc]
        suffixes.add(profile := np.zeros(suffixes.size), 0, entering)
        contrasts = suffixes.contrast(profile, profiles[:size])
        yield 0.1 + size * int(np.count_nonzero(profile)) / 40_000
        target = int(contrasts.argmin())
        if contrasts[target] > surprise and size < _MOST_STATES:
            target, size = size, size + 1
        targets.flat[arc] = target


def _counted(targets: Ints, data: Encoded) -> tuple[Ints, Floats]:
    """The targets, and their counts on all the data. An arc that only the rest uses is added."""
    commonest = np.argmax(np.bincount(targets[targets >= 0], minlength=1))
    complete = np.where(targets < 0, commonest, targets)
    complete[:, data.end] = -1
    states, positions = _walk(complete, data, np.zeros(len(data.starts), np.int64), data.starts)
    events = states * targets.shape[1] + data.tokens[positions]
    counts = np.bincount(events, data.weights[positions], targets.size).reshape(targets.shape)
    return np.where(counts > 0, complete, -1), counts.astype(float)


def _floor_bits(targets: Ints, counts: Floats) -> float:
    """A floor on the two-part cost, which leaves out the weights."""
    states, width = counts.shape
    owners, tokens = np.nonzero(counts)
    per_arc = np.ceil(np.log2(states)) + np.ceil(np.log2(max(1, width - 1)))
    structure = 2 * states + per_arc * np.count_nonzero(targets >= 0)
    return float(structure + empirical_bits(counts[owners, tokens], owners))


def _row(targets: Ints, counts: Floats, data: Encoded) -> Row:
    tokens = np.flatnonzero(counts)
    stop, moves = snapped_row(tokens.tolist(), counts[tokens], data.end)
    return stop, [(data.alphabet[token], int(targets[token]), p) for token, p in moves]
