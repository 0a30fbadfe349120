"""Relative grammaticality, in exact arithmetic, and its standard error."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice

from mdl.codes.stream import common_scale
from mdl.errors import InputError, quoted
from mdl.judgments.labels import ROLES, TWO_ROLES, Role, natural_order
from mdl.judgments.ratings.rating import Rating
from mdl.rational import Frozen, Rational

SIGNS: Mapping[Role | None, int] = {"a": 1, "b": -1, "c": -1, "d": 1, None: 1}
"""The weight of each cell's mean in a score: (a − b) − (c − d), or an item's own mean."""


class Cell(Frozen):
    """The ratings of one sentence: how many were given, and their mean."""

    role: Role | None
    n: int
    mean: Rational | None
    standard_error: float | None = None


class Score(Frozen):
    """The score of a construction in a set. It is None if one of its cells has no rating.

    Standard errors are clustered by participant, and need two participants in each cell. That is
    the paired error where everyone rates every cell, and Welch's where nobody rates two.
    """

    construction: str
    set: str
    score: Rational | None
    cells: tuple[Cell, ...]
    standard_error: float | None = None


def score_ratings(responses: Iterable[Rating], roles: Sequence[Role] = ROLES) -> tuple[Score, ...]:
    """(a − b) − (c − d) of the cell means, for each construction and set.

    Each mean counts equally, however many ratings it has. An item without roles scores its mean.
    If `roles` is only a and b, the score is a − b.

    >>> answers = zip("aabcd", [5, 4, 1, 2, 1])
    >>> [score] = score_ratings(
    ...     Rating(participant=str(number), construction="come", role=role, value=value)
    ...     for number, (role, value) in enumerate(answers)
    ... )
    >>> score.score
    Fraction(5, 2)
    """
    if tuple(roles) not in (ROLES, TWO_ROLES):
        raise InputError(f"the roles are {quoted(roles)}", "give a and b, or all four")
    groups: dict[tuple[str, str], dict[Role | None, list[Rating]]] = {}
    for rating in responses:
        cells = groups.setdefault((rating.construction, rating.set), {})
        cells.setdefault(rating.role, []).append(rating)
    order = cache(natural_order)
    keys = sorted(groups, key=lambda key: (order(key[1]), order(key[0])))
    return tuple(_score(*key, groups[key], roles) for key in keys)


def _score(
    name: str, set_name: str, given: Mapping[Role | None, list[Rating]], roles: Sequence[Role]
) -> Score:
    if None in given and len(given) > 1:
        raise InputError(f"only some ratings of {quoted(name)} have a role", "give all or none")
    measured = [_cell(role, given.get(role, [])) for role in ([None] if None in given else roles)]
    cells = tuple(cell for cell, _ in measured)
    terms = [SIGNS[cell.role] * cell.mean for cell in cells if cell.mean is not None]
    error = None
    if all(cell.standard_error is not None for cell in cells):
        pulls: defaultdict[object, float] = defaultdict(float)
        for cell, own in measured:
            for person, pull in own.items():
                pulls[person] += SIGNS[cell.role] * pull
        error = math.hypot(*sorted(pulls.values()))
    total = sum(terms, Fraction()) if len(terms) == len(cells) else None
    return Score(construction=name, set=set_name, score=total, cells=cells, standard_error=error)


def _cell(role: Role | None, ratings: list[Rating]) -> tuple[Cell, dict[object, float]]:
    """The cell, and each participant's pull on its mean. The squares sum to the mean's variance.

    A rating with no participant is taken to be by someone who gave no other.
    """
    by_person: defaultdict[object, list[Fraction]] = defaultdict(list)
    for at, rating in enumerate(ratings):
        if rating.value is not None:
            by_person[rating.participant or (role, at)].append(rating.value)
    numerators, unit = common_scale([v for own in by_person.values() for v in own])
    n, total, people = len(numerators), sum(numerators), len(by_person)
    pulls: dict[object, float] = {}
    if people > 1:
        correction, left = math.sqrt(people / (people - 1)), iter(numerators)
        for person, own in by_person.items():
            excess = n * sum(islice(left, len(own))) - len(own) * total
            pulls[person] = correction * (excess / (unit * n * n))
    mean = Fraction(total, unit * n) if n else None
    error = math.hypot(*sorted(pulls.values())) if pulls else None
    return Cell(role=role, n=n, mean=mean, standard_error=error), pulls
