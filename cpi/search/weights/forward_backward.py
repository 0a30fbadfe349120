"""The forward–backward algorithm, compiled."""

import numpy as np
from numpy.typing import NDArray

from cpi.search.encoded import Floats, Ints, Singles
from cpi.search.weights.compiler import compiled


@compiled
def forward_backward(
    arcs: Singles,
    reversed_arcs: Singles,
    tokens: Ints,
    spans: Ints,
    counts: Floats,
    beam: float,
    slopes: Singles,
    trellis: Singles,
) -> tuple[float, int]:
    """The bits of some sentences, and how many times a state's arcs were followed.

    Arcs are by source, token and target, and reversed ones by target, token and source. Each span
    is a sentence's start and end in `tokens`. There are at most 255 states, in a multiple of 4.
    The gradient of the log likelihood in the arcs is added to `slopes`. `trellis` gets the forward
    and the backward weights before each token, and is used again from the top when it is full.

    Neither pass goes on from a state whose chance is under `beam`, but each still reaches every
    state. So an arc that is too light to be followed has a gradient, and can grow.
    """
    size, forward, backward = trellis.shape[2], trellis[0], trellis[1]
    scales, after = np.ones(len(forward), np.float32), np.empty(size, np.float32)
    live, sizes = np.empty(forward.shape, np.uint8), np.empty(len(forward), np.int64)
    chances, likely = np.empty(size, np.float32), np.empty(size, np.uint8)
    bits, work, row = 0.0, 0, 0
    for sentence in range(len(spans)):
        start, end = spans[sentence, 0], spans[sentence, 1]
        row *= row + end - start < len(forward)
        forward[row] = 0
        forward[row, 0], live[row, 0], sizes[row] = 1, 0, 1
        for at in range(start, end):
            token, ahead = tokens[at], forward[row + 1]
            ahead[:] = 0
            for i in live[row, : sizes[row]]:
                weight = forward[row, i]
                for j in range(size):
                    ahead[j] += weight * arcs[i, token, j]
            scales[row] = scale = np.float32(1) / _total(ahead)
            for j in range(size):
                ahead[j] *= scale
            kept = _above(ahead, beam, live[row + 1])
            bits += counts[sentence] * np.log2(scale)
            row += 1
            sizes[row], work = kept, work + kept
        backward[row], count = 1, np.float32(counts[sentence])
        for at in range(end - 1, start - 1, -1):
            token, here = tokens[at], row - end + at
            for j in range(size):
                chances[j] = forward[here + 1, j] * backward[here + 1, j]
            total = _total(chances)
            factor = scales[here] / total
            for j in range(size):
                after[j], backward[here, j] = backward[here + 1, j] * factor, 0
            for j in likely[: _above(chances, beam * float(total), likely)]:
                weight = after[j]
                for i in range(size):
                    backward[here, i] += weight * reversed_arcs[j, token, i]
            for i in live[here, : sizes[here]]:
                if forward[here, i] * backward[here, i] > beam:
                    weight = count * forward[here, i]
                    for j in range(size):
                        slopes[i, token, j] += weight * after[j]
    return bits, work


@compiled
def _total(values: Singles) -> np.float32:
    """The sum in four parts, since each addition must wait for the last."""
    a = b = c = d = np.float32(0)
    for j in range(0, len(values), 4):
        a, b, c, d = a + values[j], b + values[j + 1], c + values[j + 2], d + values[j + 3]
    return a + b + c + d


@compiled
def _above(values: Singles, least: float, places: NDArray[np.uint8]) -> int:
    """How many values exceed `least`. They are listed in `places`, with no branch to mispredict."""
    kept = np.uint8(0)
    for j in range(len(values)):
        places[kept] = j
        kept += np.uint8(values[j] > least)
    return int(kept)
