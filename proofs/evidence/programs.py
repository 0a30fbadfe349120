"""MDL among next-token programs that differ in the lengths at which a sentence may end."""

from collections.abc import Iterator

from cpi import MDLLearner, ModelClass, NextTokenProgram, Sample, encode_model
from proofs.checks.enumeration import exhaustive
from proofs.checks.trial import Case
from proofs.evidence.identification import settles
from spec.claims.programs import names_the_program

_SQUARE = "any(k * k == n for k in range(n + 1))"
_FIRST_LENGTHS = {
    "n > 1": (2, 3, 4, 5, 6, 7),
    "n == 2 or n > 2 and n % 2": (2, 3, 5, 7, 9, 11),
    "n > 1 and all(n % k for k in range(2, n))": (2, 3, 5, 7, 11, 13),
    _SQUARE: (0, 1, 4, 9, 16, 25),
}


def _program(ends: str) -> NextTokenProgram:
    """It stops with chance 1/2 at each length `n` that passes the test."""
    text = f"def weights(prefix):\n n = len(prefix)\n return {{'a': 1, None: {ends}}}"
    return NextTokenProgram(text=text)


def _learner() -> MDLLearner:
    return MDLLearner(ModelClass(map(_program, _FIRST_LENGTHS), encode_model), reach=0)


def _in_proportion() -> Iterator[Case]:
    for ends, lengths in _FIRST_LENGTHS.items():
        heard = Sample({("a",) * n: 4096 >> place for place, n in enumerate(lengths)})
        yield _learner(), _program(ends), heard


_ABOUT = "MDL among programs for lengths that are above 1, 2 or odd from 3, prime, or square"
CHECKS = {
    "identifies-every-total-program": [
        settles(
            f"{_ABOUT}, on draws of the squares",
            _learner,
            _program(_SQUARE),
            [("a",) * n for n in range(16)],
            looks=[400],
        ),
        exhaustive(f"{_ABOUT}, on each", _in_proportion, predicate=names_the_program, argued=True),
    ],
}
