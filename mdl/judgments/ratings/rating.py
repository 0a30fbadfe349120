"""Ratings, and the description of a file that holds them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from pydantic import model_validator

from mdl.errors import InputError, quoted
from mdl.judgments.labels import ROLES, TWO_ROLES, Role, label_key
from mdl.rational import Frozen, Rational, RationalLike

ONE_SET = "all"
SIMULATED = "simulated-"
"""How the name of a simulated participant starts."""


def in_set(name: str) -> str:
    """The opening of a warning about one set."""
    return "" if name == ONE_SET else f"in set {name}, "


class Rating(Frozen):
    """One response. `role` is None for a plain item, and `value` is None if it is missing.

    `item` tells apart the sentences that share a construction, a set and a role.
    """

    participant: str
    construction: str
    set: str = ONE_SET
    role: Role | None = None
    value: Rational | None
    item: str = ""


class Ratings(Frozen):
    """The responses of a study, with notes on what reading its file left out.

    `unscored` are ratings in conditions that were given no role. They show how each participant
    uses the scale, so they count towards z-scores and exclusions. `mirrored` says that the values
    were turned round on their `scale`, so that high is odd, and `high_is_odd` that they already
    ran that way.
    """

    responses: tuple[Rating, ...]
    notes: tuple[str, ...] = ()
    unscored: tuple[Rating, ...] = ()
    scale: tuple[Rational, Rational] | None = None
    mirrored: bool = False
    high_is_odd: bool = False


class Layout(Frozen):
    """Where a file keeps its ratings. The defaults describe the paper's design.

    The first six fields name columns. `participant` and `set` are looked for under those names
    unless given. Naming `item` says that there are no quadruplets: each row rates one item.
    With `wide`, each row is a participant and each column a sentence. `only` keeps the rows
    that have these (column, value) pairs, and `without` drops them.

    `roles` pairs a role with the file's own label for it, for a and b or for all four. `role` may
    name two columns, for the form and then the context. A label then has a level of each, as in
    ``double object,donate``, and that of role a settles the other three.

    `labels` pairs an answer in words with its value, or with None if it means no answer. With
    `high_is_acceptable`, ratings are mirrored, so that high is odd, as in the paper.
    `high_is_odd` states that they need not be, whatever they look like.

    >>> Layout(item="verb", rating="preference", scale=(0, 100)).scale
    (Fraction(0, 1), Fraction(100, 1))
    """

    participant: str | None = None
    construction: str = "construction"
    set: str | None = None
    role: str | tuple[str, ...] = "role"
    rating: str = "rating"
    item: str | None = None
    wide: bool = False
    scale: tuple[Rational, Rational] = (Fraction(1), Fraction(5))
    only: tuple[tuple[str, str], ...] = ()
    average_repeats: bool = False
    without: tuple[tuple[str, str], ...] = ()
    roles: tuple[tuple[Role, str], ...] = ()
    labels: tuple[tuple[str, Rational | None], ...] = ()
    high_is_acceptable: bool = False
    high_is_odd: bool = False

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            participant: str | None = ...,
            construction: str = ...,
            set: str | None = ...,
            role: str | Iterable[str] = ...,
            rating: str = ...,
            item: str | None = ...,
            wide: bool = ...,
            scale: tuple[RationalLike, RationalLike] = ...,
            only: Iterable[tuple[str, str]] = ...,
            average_repeats: bool = ...,
            without: Iterable[tuple[str, str]] = ...,
            roles: Iterable[tuple[str, str]] = ...,
            labels: Iterable[tuple[str, RationalLike | None]] = ...,
            high_is_acceptable: bool = ...,
            high_is_odd: bool = ...,
        ) -> None: ...

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        low, high = self.scale
        if low >= high:
            raise InputError(
                "the scale does not rise",
                "give its lowest value, then its highest, and --high-is-acceptable if that is so",
            )
        if self.high_is_acceptable and self.high_is_odd:
            raise InputError("high cannot be both acceptable and odd", "give one or the other")
        if (factors := len(self.role_columns)) not in (1, 2):
            raise InputError(f"there are {factors} columns of roles", "name one, or two factors")
        if factors == 2 and (self.wide or self.item):
            raise InputError(
                "two columns of roles do not go with items or a wide file", "drop them"
            )
        if self.wide and self.item:
            raise InputError("a wide file has no item column", "give one option or the other")
        if self.roles and self.item:
            raise InputError("items have no roles", "name their column with --construction-column")
        named = tuple(sorted({role for role, _ in self.roles}))
        if named not in ((), TWO_ROLES, ROLES) and (named, factors) != (("a",), 2):
            raise InputError(f"the roles are {', '.join(named)}", "give a and b, or all four")
        _one_meaning_each((label, role) for role, label in self.roles)
        _one_meaning_each(self.labels)
        for label, value in self.labels:
            if value is not None and not low <= value <= high:
                raise InputError(
                    f"the value of {quoted(label)} is off the scale from {low} to {high}",
                    "correct it, or give the scale with --scale",
                )
        return self

    @property
    def participant_column(self) -> str:
        """The column of participants, whether or not the file has it."""
        return self.participant or "participant"

    @property
    def set_column(self) -> str:
        """The column of sets, whether or not the file has it."""
        return self.set or "set"

    @property
    def role_columns(self) -> tuple[str, ...]:
        """The column of roles, or those of the two factors that make them."""
        return (self.role,) if isinstance(self.role, str) else tuple(dict.fromkeys(self.role))

    @property
    def required_columns(self) -> list[str]:
        """The columns without which a file cannot be read so."""
        named = [self.participant, self.set, *(column for column, _ in self.only + self.without)]
        if self.wide:
            named.append(self.participant_column)
        elif self.item:
            named += [self.item, self.rating]
        else:
            named += [self.participant_column, self.construction, *self.role_columns, self.rating]
        return list(dict.fromkeys(filter(None, named)))


def _one_meaning_each(pairs: Iterable[tuple[str, object]]) -> None:
    meanings: dict[str, object] = {}
    for label, meaning in pairs:
        if meanings.setdefault(label_key(label), meaning) != meaning:
            raise InputError(f"the label {quoted(label)} is given two meanings", "remove one")
