"""Evidence on bounds."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

from proofs import exhaustive

_THIRDS = [Fraction(k, 3) for k in (-1, 0, 2)]
_ENDS = [*combinations_with_replacement(_THIRDS, 2), *product(_THIRDS, [None])]

CHECKS = {
    "intervals-are-sound": [
        exhaustive("every two intervals on three points", lambda: product(_ENDS, repeat=2))
    ]
}
