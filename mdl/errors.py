"""The one error raised for bad input."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from typing import Self

from pydantic import ValidationError

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Input that cannot be used, with its place, the cause and a remedy.

    >>> print(InputError("the count is -1", "use a whole number", path="a.txt", line=3))
    a.txt, line 3: the count is -1; use a whole number
    """

    def __init__(
        self,
        cause: str,
        remedy: str = "",
        path: str | PathLike[str] | None = None,
        line: int | None = None,
    ) -> None:
        self.cause = cause
        self.remedy = remedy
        self.path = None if path is None else fspath(path)
        self.line = line
        # Every field is in args, so the error survives a trip between processes.
        super().__init__(cause, remedy, self.path, line)

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.path, f"line {self.line}" if self.line else ""]))
        message = "; ".join(filter(None, [self.cause, self.remedy]))
        return f"{place}: {message}" if place else message

    def at(self, path: str | PathLike[str], line: int | None = None) -> "InputError":
        """The same error, placed in a file."""
        kind = type(self) if isinstance(self, TooLarge | WorkerLost) else InputError
        return kind(self.cause, self.remedy, path, line or self.line)

    @classmethod
    def from_validation(cls, error: ValidationError) -> Self:
        """One of pydantic's complaints as one sentence that names the key."""
        # A misspelt key is also a missing one, and the misspelling is the more useful to name.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        key = ".".join(str(part) for part in first["loc"])
        if first["type"] == "extra_forbidden":
            return cls(f"key {quoted(key)} is unknown", "check its spelling and its place")
        prefix = f"key {quoted(key)}: " if key else ""
        inner = first.get("ctx", {}).get("error")
        if isinstance(inner, InputError):
            return cls(prefix + inner.cause, inner.remedy)
        message = first["msg"].removeprefix("Value error, ")
        return cls(prefix + message[:1].lower() + message[1:], "correct that entry")


class TooLarge(InputError):
    """Valid input that is past a stated limit of size."""


class BadAnswer(InputError):
    """A user's own code gave nonsense, so a sum that meets it may not give way to a bound."""


class WorkerLost(InputError):
    """A worker ended in the middle of its work, so the same input may succeed another time."""


@contextmanager
def reading(path: str | PathLike[str] | None = None, line: int | None = None) -> Iterator[None]:
    """Raise the block's bad input, pydantic's too, as an `InputError` that names this place."""
    try:
        yield
    except (InputError, ValidationError) as caught:
        error = caught if isinstance(caught, InputError) else InputError.from_validation(caught)
        raise (error if error.path or path is None else error.at(path, line)) from None


def quoted(value: object) -> str:
    """A user's value for a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
