"""The form that a model gives, and the others that it can be turned into."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from typing import TypeAlias, TypeVar, cast

from cpi.distribution import Distribution, Model, Numbered
from cpi.forms.edits.edited import Edited
from cpi.forms.grammar.right_linear import right_linear_rows
from cpi.forms.grammar.rules import Rules, checked_rules
from cpi.forms.listed import Listed
from cpi.forms.machine import Machine
from cpi.forms.numbers import Numbers
from cpi.forms.pattern.matching import Pattern
from cpi.forms.weighted_sum import WeightedSum
from cpi.sample import Sentence

Form: TypeAlias = Listed | Machine | Rules | Pattern | Numbers | WeightedSum | Edited
"""Each has `probabilities` and `mass`. A match on one ends in `assert_never`."""
_Kept = TypeVar("_Kept")


class FormedModel(Model):
    """A model that gives its form, from which its probabilities and its mass follow."""

    @property
    @abstractmethod
    def form(self) -> Form:
        """What algorithms run on. Define it as a cached property."""

    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        return self.form.probabilities(sentences)

    def mass(self) -> Fraction | None:
        return self.form.mass


def kept_with_model(
    build: Callable[[Model], _Kept | None],
) -> Callable[[Distribution], _Kept | None]:
    """Build once for each model, as a cached property would. Other distributions give None."""

    @wraps(build)
    def kept(model: Distribution) -> _Kept | None:
        if not isinstance(model, Model):
            return None
        if (key := f"_{build.__name__}") not in vars(model):
            vars(model)[key] = build(model)
        return cast(_Kept | None, vars(model)[key])

    return kept


@kept_with_model
def form_of(model: Model) -> Form | None:
    """The model's own form, or else that of its rows, or else that of its rules."""
    if isinstance(model, FormedModel):
        return model.form
    if rows := model.automaton_rows():
        return Machine(rows)
    return checked_rules(table) if (table := model.grammar_rules()) else None


@kept_with_model
def machine_of(model: Model) -> Machine | None:
    """A machine with the model's probabilities, if it has rows or right-linear rules."""
    if isinstance(form := form_of(model), Machine):
        return form
    rows = right_linear_rows(table) if (table := model.grammar_rules()) else None
    return Machine(rows) if rows else None


@kept_with_model
def rules_of(model: Model) -> Rules | None:
    """Rules with the model's probabilities, if it has rows or rules."""
    if isinstance(form := form_of(model), Rules):
        return form
    return checked_rules(table) if (table := table_of(model)) else None


def table_of(model: Model) -> Numbered | None:
    """The model's rules as it numbers them, or else its machine's. They may be of any size."""
    if (table := model.grammar_rules()) is None and isinstance(form := form_of(model), Machine):
        return form.rules()
    return table
