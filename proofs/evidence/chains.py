"""Evidence that chains and the test of independence are as the reference defines them."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from cpi import Table
from cpi.sample import as_sentence
from proofs import exhaustive
from proofs.checks.agreement import consequence
from proofs.checks.trial import Case
from spec.claims.chains import certificate_agrees, finds_a_late_copy, independence_agrees

_CHAINS = (
    ({"ε": {"ε": "1/3", "b": "2/3"}, "b": {"ε": "3/4", "a a": "1/4"}, "a a": {"b": "1"}}, True),
    ({"a": {"b": "1/2", "c": "1/2"}, "c": {"c": "1"}}, True),
    ({"a": {"a": "1/5", "b": "4/5"}}, False),
    ({"a": {"a": "1"}, "b": {"b": "1"}}, False),
)
"""Each has one stationary distribution, or else none or two."""
_RUNS = (
    "ab",
    "aabba",
    "aaab" * 3,
    "ab" * 30,
    "aabb" * 20,
    "abac" * 20,
    "abc" * 20 + "d",
    "ab" * 30 + "ac" * 4,
)


def _dialogues() -> Iterator[Case]:
    """The last is long enough to fill every window, and repeats a passage."""
    turns = list(map(as_sentence, ["who is it", "", "it is I", "who", "it is", "I I it is é"]))
    yield [("yes",), ("no",)] * 12, [1, 2]
    opening = Random(0).choices(turns, k=45)
    yield opening + opening[5:30], [0, 37, 38]


CHECKS = {
    "chains-are-as-defined": [
        exhaustive("chains that mix, get stuck, end or split, in 300 fixed runs", lambda: _CHAINS),
        consequence(
            certificate_agrees,
            lambda: ((list(zip(run)),) for run in _RUNS),
            "a run for each verdict",
        ),
        consequence(independence_agrees, _dialogues, "two dialogues"),
        consequence(
            finds_a_late_copy,
            lambda: [(Table(entries=dict.fromkeys("abc", Fraction(1, 3))), 36_000, 2000)],
            "one fixed run",
        ),
    ],
}
