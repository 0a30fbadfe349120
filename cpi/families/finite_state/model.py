"""What the finite-state families share."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from cpi.distribution import Row
from cpi.forms import FormedModel, Machine
from cpi.forms.machine import checked_machine
from mdl.errors import TooLarge

MAX_ARCS = 1_000_000


class FiniteState(FormedModel):
    """A model that is an automaton underneath."""

    validates_rows: ClassVar[bool] = False
    """Whether validation has already done the work of `checked_machine`, which is then spared."""

    @abstractmethod
    def automaton_rows(self) -> Sequence[Row]:
        """The model as an automaton that starts in state 0. Each row sums to 1."""

    @cached_property
    def form(self) -> Machine:
        rows = self.automaton_rows()
        return Machine(rows) if self.validates_rows else checked_machine(rows)

    def to_dot(self) -> str:
        """The model as an automaton, in Graphviz's DOT language."""
        return self.form.to_dot()


def require_few_arcs(arcs: int) -> None:
    """Refuse a model whose automaton would be too large to build quickly."""
    if arcs > MAX_ARCS:
        raise TooLarge(f"the model has over {MAX_ARCS:,} arcs", "use fewer states or tokens")
