"""A toy family, to copy into cpi/families as the start of your own."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from cpi.families.finite_state.model import FiniteState
from cpi.sample import Token


class Run(FiniteState):
    """One token, repeated from 0 to `most` times, each as likely.

    >>> Run(token="a", most=2).probability("a a")
    Fraction(1, 3)
    """

    family: Literal["run"] = "run"  # Its name in JSON.
    token: Token  # A string that is checked not to be empty.
    most: int = Field(ge=0, le=100)

    def automaton_rows(self):
        """From state 0 on: the chance to stop, and the arcs as (token, next state, chance)."""
        stops = [Fraction(1, self.most + 1 - n) for n in range(self.most + 1)]
        return [(p, [(self.token, n + 1, 1 - p)] if p < 1 else []) for n, p in enumerate(stops)]

    def vocabulary(self):
        """The tokens that the code names. They are spelled for you, and come back as `alphabet`."""
        return {self.token}

    def write_code(self, writer, alphabet):
        writer.index(alphabet[self.token], len(alphabet))
        writer.natural(self.most)

    @classmethod
    def read_code(cls, reader, alphabet):
        """Any bits may come. Raise ValueError, as validation does, if they are no model."""
        return cls(token=alphabet[reader.index(len(alphabet))], most=reader.natural())

    def __str__(self):
        return f"{self.token!r}, up to {self.most} times"
