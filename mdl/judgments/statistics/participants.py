"""How each participant used the scale: warnings, exclusion by a stated rule, and z-scores."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from statistics import NormalDist

import numpy as np
from pydantic import Field

from mdl.errors import InputError
from mdl.judgments.labels import natural_order
from mdl.judgments.notes import counted, listed
from mdl.judgments.ratings.rating import Rating, Ratings
from mdl.judgments.statistics.correlations import row_correlations
from mdl.judgments.statistics.results import Responder
from mdl.judgments.statistics.significance import ROUNDING, Floats, correlation_p_value
from mdl.rational import Frozen

LEAST_RATINGS = 5
"""To call anyone constant or reversed. With fewer, careful people would often look so."""
_REVERSED_P = 0.1
"""Two-sided, so one in twenty people who answer at random is called reversed."""
_TOO_MANY_P = 0.001
_Z_DENOMINATOR = 10**9
"""A z-score is irrational. It is rounded to nine places, and scores are exact from there."""


class Exclusion(Frozen):
    """Whom to leave out. The rules are applied once, to the ratings of everyone.

    >>> Exclusion(constant=True, min_agreement=0.3).reversed
    False
    """

    constant: bool = False
    reversed: bool = False
    min_agreement: float | None = Field(default=None, ge=-1, le=1)
    min_ratings: int = Field(default=0, ge=0)

    def broken_by(self, person: Responder) -> str | None:
        """The first rule that excludes this person, in words."""
        if person.ratings < self.min_ratings:
            return f"gave fewer than {counted(self.min_ratings, 'rating')}"
        if self.constant and person.constant:
            return _CONSTANT
        if self.reversed and person.reversed:
            return _REVERSED
        least, agreement = self.min_agreement, person.agreement
        if least is not None and agreement is not None and agreement < least:
            return f"agreed with the others at r below {least:g}"
        return None


_CONSTANT, _REVERSED = "gave one rating throughout", "ran against the others, as if reversed"


def screen(ratings: Ratings, rules: Exclusion, notes: list[str]) -> tuple[Responder, ...]:
    """Describe every participant, and note who is excluded and who looks suspect."""
    people = [
        person.model_copy(update={"excluded": rules.broken_by(person)})
        for person in _responders(ratings)
    ]
    if not people and rules != Exclusion():
        raise _needs_participants("an exclusion")
    if not rules.reversed and rules.min_agreement is None:
        _require_one_direction(people)
    groups: dict[str, list[str]] = {}
    for person in people:
        if person.excluded:
            groups.setdefault(f"excluded {{}} who {person.excluded}", []).append(person.participant)
        elif person.constant or person.reversed:
            fault, rule = (_CONSTANT, "constant") if person.constant else (_REVERSED, "reversed")
            warning = f"kept {{}} who {fault} (--exclude {rule} drops them)"
            groups.setdefault(warning, []).append(person.participant)
    for wording, names in groups.items():
        notes.append(f"{wording.format(counted(len(names), 'participant'))}: {listed(names)}")
    if people and all(person.excluded for person in people):
        raise InputError("every participant is excluded", "relax the rules")
    return tuple(people)


def _require_one_direction(people: Sequence[Responder]) -> None:
    """Refuse more reversed people than guessing explains. They would cancel the others' effect."""
    from scipy.special import bdtrc

    against = [person.participant for person in people if person.reversed]
    if against and bdtrc(len(against) - 1, len(people), _REVERSED_P / 2) < _TOO_MANY_P:
        raise InputError(
            f"{len(against):,} of {len(people):,} participants {_REVERSED}: {listed(against)}",
            "mirror their ratings, pass --exclude reversed, or keep them with --min-agreement -1",
        )


def _responders(ratings: Ratings) -> Iterator[Responder]:
    places: dict[object, int] = {}
    rows: defaultdict[str, list[int]] = defaultdict(list)
    sentence_of: list[int] = []
    given: list[float] = []
    for scored, group in (True, ratings.responses), (False, ratings.unscored):
        for r in group:
            if r.value is not None and r.participant:
                sentence = r.construction, r.set, r.role, None if scored else r.item
                rows[r.participant].append(len(given))
                sentence_of.append(places.setdefault(sentence, len(places)))
                given.append(float(r.value))
    sentences, values = np.array(sentence_of, dtype=int), np.array(given)
    sums, counts = np.bincount(sentences, values), np.bincount(sentences)
    for name in sorted(rows, key=natural_order):
        own, rated = values[rows[name]], sentences[rows[name]]
        _, place = np.unique(rated, return_inverse=True)
        others = counts[rated] - np.bincount(place)[place]
        total = sums[rated] - np.bincount(place, own)[place]
        shared = others > 0
        agreement = _agreement(own[shared], total[shared] / others[shared])
        lean, n = agreement or 0, int(shared.sum())
        yield Responder(
            participant=name,
            ratings=len(own),
            agreement=agreement,
            constant=bool(len(own) >= LEAST_RATINGS and not np.ptp(own)),
            reversed=lean < 0 and correlation_p_value(lean, n) < _REVERSED_P,
        )


def _agreement(own: Floats, others: Floats) -> float | None:
    if len(own) < LEAST_RATINGS or not np.ptp(own) or np.ptp(others) <= ROUNDING * np.ptp(own):
        return None
    # Rounded, so that the order of a file's rows does not change the last digits.
    return round(float(row_correlations(own, others)), 10)


def habits(ratings: Ratings) -> dict[str, NormalDist]:
    """The mean and sample standard deviation of each participant whose ratings vary."""
    given: defaultdict[str, list[float]] = defaultdict(list)
    for rating in ratings.responses + ratings.unscored:
        if rating.value is not None and rating.participant:
            given[rating.participant].append(float(rating.value))
    return {name: NormalDist.from_samples(own) for name, own in given.items() if len(set(own)) > 1}


def z_scored(responses: Sequence[Rating], study: Ratings, notes: list[str]) -> list[Rating]:
    """Some responses of a study as z-scores. Those of people whose ratings never vary are lost."""
    if not any(rating.participant for rating in responses):
        raise _needs_participants("a z-score")
    known = habits(study)
    if flat := {r.participant: None for r in responses if r.participant not in known}:
        who = counted(len(flat), "participant")
        notes.append(
            f"left out {who} with no z-scores, as their ratings never vary: {listed(flat)}"
        )
    z = cache(lambda exact: Fraction(round(exact * _Z_DENOMINATOR), _Z_DENOMINATOR))
    return [
        r if (v := r.value) is None else r.model_copy(update={"value": z(own.zscore(float(v)))})
        for r in responses
        if (own := known.get(r.participant))
    ]


def _needs_participants(purpose: str) -> InputError:
    return InputError(f"{purpose} needs participants", "name them with --participant-column")
