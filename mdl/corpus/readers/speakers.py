"""Whose sentences count: by the speaker's role and the child's age.

In CHAT a role is from `@ID` or `@Participants`, and if nobody is `Target_Child`, `CHI` is. The age
is in the target child's `@ID`. In CoNLL-U a role is `# speaker_role`, or else `# speaker`, where
`CHI` is the target child. The age is `# child_age`, or else `# speaker_age`, which the CHILDES
treebank uses for the child's age. With several target children, each one's speech has its own age.
Other speech has the age of `CHI`, or else of the youngest, and selecting by age gives a warning.
"""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, Self

from pydantic import field_validator, model_validator

from mdl.corpus.patterns.pattern import Texts
from mdl.errors import InputError, quoted
from mdl.files.cells import name_key
from mdl.rational import Frozen, Rational, RationalLike

TARGET_CHILD = "target_child"
_CHAT_AGE = re.compile(r"(\d{1,3});(\d{1,2})?(?:\.(\d{1,2})?)?", re.ASCII)
_MONTHS = re.compile(r"\d{1,4}(?:\.\d{0,30})?", re.ASCII)
_DAYS_A_MONTH = Fraction(1461, 48)


class Speaker(NamedTuple):
    """A role in lower case, and the child's age in months at the time. None is unknown."""

    role: str | None = None
    age: Fraction | None = None


def months(age: str) -> Fraction | None:
    """An age written as months, or as CHAT's ``years;months.days``. None if it is neither."""
    age = age.strip()
    if chat := _CHAT_AGE.fullmatch(age):
        years, whole_months, days = map(int, chat.groups("0"))
        return 12 * years + whole_months + days / _DAYS_A_MONTH
    return Fraction(age) if _MONTHS.fullmatch(age) else None


class Selection(Frozen):
    """The sentences to count. The default is what the child hears: all but the target child's.

    `speakers` lists roles, or is ``"all"``. The child's age is from `min_age` up to but not
    including `max_age`, each in months or as ``"years;months"``.

    >>> Selection(speakers=["Mother", "Father"], max_age="2;6").max_age
    Fraction(30, 1)
    """

    speakers: Texts = ()
    min_age: Rational | None = None
    max_age: Rational | None = None

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            speakers: Iterable[str] = ...,
            min_age: RationalLike | None = ...,
            max_age: RationalLike | None = ...,
        ) -> None: ...

    @field_validator("speakers")
    @classmethod
    def _in_one_spelling(cls, roles: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(name_key, roles))

    @field_validator("min_age", "max_age", mode="before")
    @classmethod
    def _in_months(cls, age: object) -> object:
        if not isinstance(age, str):
            return age
        if (value := months(age)) is None:
            raise InputError(
                f"{quoted(age)} is not an age", "give months (30) or years;months (2;6)"
            )
        return value

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if self.max_age is not None and self.max_age <= (self.min_age or 0):
            raise InputError("no age lies in the range", "put the maximum above the minimum")
        return self

    @property
    def by_age(self) -> bool:
        """Whether the child's age matters."""
        return self.min_age is not None or self.max_age is not None

    def admits(self, speaker: Speaker) -> bool | None:
        """Whether the speaker's sentences count. None if the corpus does not say enough."""
        role, age = speaker
        verdicts: list[bool | None] = []
        if not self.speakers:
            verdicts.append(role != TARGET_CHILD)
        elif "all" not in self.speakers:
            verdicts.append(None if role is None else role in self.speakers)
        if self.by_age:
            youngest, oldest = self.min_age or 0, self.max_age or math.inf
            verdicts.append(None if age is None else youngest <= age < oldest)
        return False if False in verdicts else None if None in verdicts else True
