"""MDL among next-token programs that stop with chance 1/2 at each length that passes a test."""

from collections.abc import Iterator

from cpi import MDLLearner, ModelClass, NextTokenProgram, Sample, encode_model
from proofs import exhaustive
from proofs.checks.trial import Case

_TEXT = "def weights(prefix):\n n = len(prefix)\n return {'a': 1, None: TEST}"
_FIRST_LENGTHS = {
    "n > 1": (2, 3, 4, 5, 6, 7),
    "n == 2 or n > 2 and n % 2": (2, 3, 5, 7, 9, 11),
    "n > 1 and all(n % k for k in range(2, n))": (2, 3, 5, 7, 11, 13),
    "any(k * k == n for k in range(n + 1))": (0, 1, 4, 9, 16, 25),
}


def _in_proportion() -> Iterator[Case]:
    programs = [NextTokenProgram(text=_TEXT.replace("TEST", test)) for test in _FIRST_LENGTHS]
    for truth, lengths in zip(programs, _FIRST_LENGTHS.values(), strict=True):
        heard = Sample({("a",) * n: 4096 >> place for place, n in enumerate(lengths)})
        yield MDLLearner(ModelClass(programs, encode_model), reach=0), truth, heard


_ABOUT = "MDL among four programs, for lengths that are above 1, 2 or odd from 3, prime, or square"
CHECKS = {
    "identifies-every-total-program": [
        exhaustive(_ABOUT, _in_proportion, argued=True),
    ]
}
