"""What a claim is: a statement in words, and a predicate that decides one case of it."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, TypeAlias, TypedDict, TypeVar, Unpack

from pydantic import StringConstraints

from mdl.rational import Frozen

Predicate: TypeAlias = Callable[..., bool]
_Decider = TypeVar("_Decider", bound=Predicate)


class Origin(StrEnum):
    """Who makes a claim."""

    PAPER = "paper"
    """The paper states it."""
    RECONSTRUCTED = "reconstructed"
    """The paper implies it, and the details that it leaves out are filled in here."""
    OURS = "ours"
    """It is not in the paper."""


class Condition(Frozen):
    """An extra hypothesis that the claim as stated leaves out.

    Its predicate takes the same arguments as the claim's.
    """

    statement: str
    predicate: Predicate


class Claim(Frozen):
    """A statement with an executable predicate. It carries no verdict: the audit computes that.

    >>> claim = Claim(id="squares", statement="No square is below 0.", predicate=lambda n: n*n >= 0)
    >>> claim.predicate(-3)
    True
    """

    id: Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
    statement: str
    predicate: Predicate
    """Whether one case bears the statement out. Of a limit, a case is a finite stretch."""
    origin: Origin = Origin.OURS
    place: str = ""
    """Where the paper says it, or raises the question."""
    hypotheses: tuple[str, ...] = ()
    condition: Condition | None = None
    argument: str = ""
    """Reasoning or citations. They are no check, and a verdict that needs them reads `argued`."""
    survives: str = ""
    """What is true even if the statement is not."""
    code: tuple[str, ...] = ()
    """The dotted names of the code that the claim is about."""
    limit: bool = False
    """Whether it is about what happens in the end, which no finite run alone can settle."""
    cause: str = ""
    """What in the paper makes it fail as stated. Claims that share a cause are listed together."""
    caveat: str = ""
    """What a reader should know before holding the verdict against the authors."""

    def particulars(self) -> dict[str, str]:
        """What is written about the claim, as labelled paragraphs."""
        written = self.predicate.__doc__ if inspect.isfunction(self.predicate) else None
        fields = {
            "Statement": self.statement,
            "Origin": self.origin.value,
            "In the paper": self.place,
            "Hypotheses": " ".join(self.hypotheses),
            "Condition": self.condition.statement if self.condition else "",
            "Predicate": " ".join((written or "").split("\n\n")[0].split()),
            "Argument": self.argument and f"(Written, not checked.) {self.argument}",
            "Cause": self.cause,
            "What survives": self.survives,
            "Caveat": self.caveat,
            "Code": ", ".join(self.code),
        }
        return {label: text for label, text in fields.items() if text}


class Details(TypedDict, total=False):
    """The optional fields of a `Claim`, as a type checker sees the keywords of `claim`."""

    origin: Origin
    place: str
    hypotheses: tuple[str, ...]
    condition: Condition
    argument: str
    survives: str
    code: tuple[str, ...]
    limit: bool
    cause: str
    caveat: str


STATED: list[Claim] = []
"""The built-in claims of the modules imported so far, each module's in the order written."""


def claim(*, id: str, statement: str, **details: Unpack[Details]) -> Callable[[_Decider], _Decider]:
    """State a built-in `Claim` above the function that is its predicate."""
    index = len(STATED)  # Two claims above one function are applied from the bottom up.

    def state(predicate: _Decider) -> _Decider:
        STATED.insert(index, Claim(id=id, statement=statement, predicate=predicate, **details))
        return predicate

    return state
