"""When two models are one distribution, which is what "Gold revisited" asks a learner to find.

The paper needs no test of it. These definitions are ours.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from spec.reference.families.model import Model
from spec.reference.values import Sentence


def differences(
    first: Model, second: Model, tokens: Sequence[str], length: int
) -> Iterator[Sentence]:
    """The sentences over these tokens, up to a length, whose probabilities differ. Shortest first.

    Two models are the same if there is none, whatever the tokens and the length. For automata of
    m and n states, the length m + n − 1 is enough.

    >>> from spec.reference import read_model
    >>> one, two = (read_model({"family": "table", "entries": {s: 1}}) for s in ("a", "a a"))
    >>> list(differences(one, two, ["a", "b"], 3))
    [('a',), ('a', 'a')]
    """
    for size in range(length + 1):
        for sentence in product(tokens, repeat=size):
            if first.probability(sentence) != second.probability(sentence):
                yield sentence
