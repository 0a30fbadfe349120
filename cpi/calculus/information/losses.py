"""A language model's loss on each token, beside that of an exact target."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from cpi.calculus.prefixes.probabilities import next_tokens, surprisals
from cpi.distribution import Distribution, require_distribution
from cpi.families.noise.model import has_noise
from cpi.forms import NextTokenRule, form_of
from cpi.sample import SentenceLike
from mdl.bits import Bits
from mdl.errors import InputError
from mdl.lengths import ideal_length, total_length


class TokenLoss(NamedTuple):
    """What a token costs the model and the target, given those before it. None is the end.

    `impossible` is the chance that the model gives, at this place, to all that the target forbids.
    `divergence` is the mean of `bits` − `target_bits` over all that the target allows there.
    """

    token: str | None
    bits: Bits
    target_bits: Bits
    impossible: Fraction
    divergence: Bits


def token_losses(
    target: Distribution, model: Distribution, sentences: Sequence[SentenceLike]
) -> list[list[TokenLoss]]:
    """For each sentence, the exact losses on its tokens and its end, up to the first infinite one.

    >>> from cpi import NextTokenProgram, Table
    >>> model = NextTokenProgram(text="def weights(prefix): return {'a': 1, 'b': 2, None: 1}")
    >>> print(*token_losses(Table(entries={"a": 1}), model, ["a"])[0][0])
    a 2 0 3/4 2
    """
    if isinstance(sentences, str):
        raise InputError("the sentences are one string", "give a list")
    if not isinstance(rule := form_of(model), NextTokenRule):
        raise InputError("the model is no next-token class or program", "call surprisals")
    if (built := require_distribution(target).as_model()) and has_noise(built):
        raise InputError("under noise, the target's chances are not exact", "give a clean target")
    texts = [tuple(each.token for each in surprisals(target, x)) for x in sentences]
    allowed: Any = cache(lambda prefix: next_tokens(target, prefix))
    found: dict[object, list[TokenLoss]] = {text: [] for text in texts}
    for text, place, q in rule.along(texts, allowed):
        p, token = allowed(text[:place]), text[place]
        bits = ideal_length(q[token]), ideal_length(p.get(token, 0))
        divergence = total_length((q[t] / p[t], p[t]) for t in p)
        found[text].append(TokenLoss(token, *bits, Fraction(1) - sum(q[t] for t in p), divergence))
    return [list(found[text]) for text in texts]
