"""Whether high ratings are odd, as every score assumes.

The signs against it are a mean score or mean a − b below 0 over a set's analysed constructions, and
English answers such as `1 - Very odd`. The predictions' values are never evidence, since their
correlation is what a study tests.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from mdl.errors import InputError, quoted
from mdl.judgments.labels import label_key
from mdl.judgments.ratings.rating import in_set
from mdl.judgments.ratings.scores import Score

_VERDICT = re.compile(
    r"(?P<negated>\bnot\b.*|n['’]t\b.*|\bun|\bab)?(?:acceptable|grammatical|natural|fine|good|normal"
    r"|(?P<odd>odd|bad|strange|weird|awkward))\b"
)


def check_roles(scores: Sequence[Score], *, stated: bool) -> Iterator[str]:
    """Refuse a set whose forbidden forms are rated lower, or warn if the direction is `stated`."""
    with_roles = [score for score in scores if score.cells[0].role]
    gaps = [(score.cells[0].mean or 0) - (score.cells[1].mean or 0) for score in with_roles]
    for name, values in ("a − b", gaps), ("score", [score.score or 0 for score in with_roles]):
        if sum(values) < 0:
            mean = float(sum(values) / len(values))
            yield _doubt(
                f"the forbidden forms would sound better than the allowed ones "
                f"({in_set(scores[0].set)}the mean {name} is {mean:.2g})",
                stated,
            )
            return


def check_wording(answers: Mapping[str, Fraction], *, stated: bool) -> Iterator[str]:
    """The same for English answers, by their values, such as ``5 - Fully acceptable``."""
    ranked = sorted(answers, key=answers.__getitem__)
    verdicts = {text: found for text in ranked if (found := _VERDICT.search(label_key(text)))}
    odd = [text for text, found in verdicts.items() if bool(found["odd"]) != bool(found["negated"])]
    fine = [text for text in verdicts if text not in odd]
    if odd and fine and answers[odd[-1]] < answers[fine[-1]]:
        yield _doubt(f"{quoted(fine[-1])} would count as odder than {quoted(odd[0])}", stated)


def _doubt(evidence: str, stated: bool) -> str:
    if not stated:
        raise InputError(
            f"high ratings are taken to be odd, but then {evidence}",
            "say which way the scale runs, with --high-is-acceptable or --high-is-odd",
        )
    return f"with the scale's direction as stated, {evidence}"
