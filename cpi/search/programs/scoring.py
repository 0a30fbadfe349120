"""Estimating a draft's two-part cost, with a bigram model for what it has not yet explained."""

import numpy as np

from cpi.search.encoded import Floats, Ints
from cpi.search.programs.drafts import PartialProgram
from cpi.search.weights.em import normalised

_ROUNDS = 2
"""Rounds of EM for each draft. The beam needs only their order, and scores thousands."""


def posterior(logs: Floats, firsts: Ints, sizes: Ints) -> tuple[Floats, Floats]:
    """From each row's log2 chance: its share of its sentence, and each sentence's log2 chance."""
    peaks = np.maximum.reduceat(logs, firsts)
    chances = np.exp2(logs - np.repeat(peaks, sizes))
    totals = np.add.reduceat(chances, firsts)
    return chances / np.repeat(totals, sizes), np.log2(totals) + peaks


def bits_saved(draft: PartialProgram) -> float:
    """Over the bigram model, after a little expectation–maximisation.

    That starts from the longest matches. A drawn string may run on into what follows it, so after
    one it starts from the shortest too.
    """
    events, owners = draft.events()
    ambiguous = len(draft.firsts) < len(draft.sentences)
    last = draft.items[-1] if ambiguous else None
    open_ended = last and last.times.fresh and last.unit.chooses
    starts = (np.maximum, np.minimum) if open_ended else (np.maximum,)
    return max(_saving(draft, events, owners, start) for start in starts) - draft.model_bits()


def _saving(draft: PartialProgram, events: Floats, owners: Ints, start: np.ufunc) -> float:
    """The token after a match has a distribution of its own, so a natural boundary pays."""
    text, firsts, reached = draft.text, draft.firsts, draft.marks[:, -1]
    sizes, matched = np.diff(firsts, append=len(reached)), draft.sentences[firsts]
    counts, following = text.data.counts[draft.sentences], text.data.tokens[reached]
    favoured = reached == np.repeat(start.reduceat(reached, firsts), sizes)
    shares, _ = posterior(np.where(favoured, 0.0, -12.0), firsts, sizes)
    for _ in range(_ROUNDS if len(firsts) < len(reached) else 1):
        weights = shares * counts
        upcoming = np.bincount(following, weights) + 1e-3
        logs = np.log2(upcoming / upcoming.sum())[following] - text.bits_after[reached]
        logs += events @ np.log2(normalised(weights @ events + 1e-3, owners))
        shares, chances = posterior(logs, firsts, sizes)
    each = text.sentence_bits[matched] + chances + np.log2(draft.share)
    return float(text.data.counts[matched] @ each)
