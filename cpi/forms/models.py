"""The form that a model gives, and the others that it can be turned into."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import wraps
from operator import mul
from typing import TypeAlias, TypeVar, assert_never, cast

from cpi.distribution import Body, Distribution, Model, Numbered
from cpi.forms.edits.edited import Edited
from cpi.forms.grammar.right_linear import right_linear_rows
from cpi.forms.grammar.rules import Rules, checked_rules, renumbered
from cpi.forms.machine import Machine, checked_machine
from cpi.forms.next_token import NextTokenRule
from cpi.forms.numbers import Numbers
from cpi.forms.pattern.context_free import program_rules
from cpi.forms.pattern.matching import PatternProgram
from cpi.sample import Sentence
from cpi.source import Source


class Listed:
    """Finitely many sentences, shortest first, with positive chances that sum to 1."""

    mass = Fraction(1)

    def __init__(self, entries: Mapping[Sentence, Fraction]) -> None:
        self.entries = entries

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        return [chance or Fraction(0) for chance in map(self.entries.get, sentences)]


class WeightedSum:
    """Models of any form, or of none, with positive weights that sum to 1."""

    def __init__(self, components: Sequence[tuple[Fraction, Model]]) -> None:
        self.components = components

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        """The chance of each sentence."""
        weights = [weight for weight, _ in self.components]
        columns = zip(*(model.evaluate(sentences) for _, model in self.components), strict=True)
        return [sum(map(mul, weights, column), Fraction(0)) for column in columns]


Form: TypeAlias = (
    Listed | Machine | Rules | PatternProgram | NextTokenRule | Numbers | WeightedSum | Edited
)
"""Each has `probabilities`, and a `mass` unless it is made of models. A match on one ends in
`assert_never`."""
_Kept = TypeVar("_Kept")


class FormedModel(Model):
    """A model that gives its form, from which its probabilities, mass and rules follow."""

    @property
    @abstractmethod
    def form(self) -> Form:
        """What algorithms run on. Define it as a cached property."""

    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        return self.form.probabilities(sentences)

    def mass(self) -> Fraction | None:
        return _mass_by_form(self)

    def draw(self, source: Source) -> Sentence:
        """One sentence. A machine of mass below 1 refuses."""
        if isinstance(form := self.form, Machine | NextTokenRule):
            return form.draw(source)
        return super().draw(source)

    def grammar_rules(self) -> Numbered | None:
        return table_of(self)


def kept_with_model(
    build: Callable[[Model], _Kept | None],
) -> Callable[[Distribution], _Kept | None]:
    """Build once for each model, as a cached property would. Other distributions give None."""

    @wraps(build)
    def kept(given: Distribution) -> _Kept | None:
        if not (model := isinstance(given, Distribution) and given.as_model()):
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
        return checked_machine(rows)
    return checked_rules(table) if (table := model.grammar_rules()) else None


@kept_with_model
def machine_of(model: Model) -> Machine | None:
    """A machine with the model's probabilities, if it has rows or right-linear rules."""
    if isinstance(form := form_of(model), Machine):
        return form
    rows = right_linear_rows(table) if (table := table_of(model)) else None
    return Machine(rows) if rows else None


@kept_with_model
def rules_of(model: Model) -> Rules | None:
    """Rules with the model's probabilities, if it has rows or rules."""
    if isinstance(form := form_of(model), Rules):
        return form
    return checked_rules(table) if (table := model.grammar_rules() or table_of(model)) else None


def parts_of(model: Distribution, weight: Fraction) -> Iterator[tuple[Fraction, Distribution]]:
    """The models within all mixtures, each with its share of the weight."""
    if isinstance(form := form_of(model), WeightedSum):
        for share, part in form.components:
            yield from parts_of(part, weight * share)
    else:
        yield weight, model


def clean_parts(model: Distribution) -> Iterator[tuple[Fraction, Distribution]]:
    """The models within all mixtures and noise, each with the chance that it is drawn from."""
    for weight, part in parts_of(model, Fraction(1)):
        if isinstance(form := form_of(part), Edited):
            yield from parts_of(form.model, weight * (1 - form.strays))
        else:
            yield weight, part


def clean_forms(model: Distribution) -> Iterator[Form | None]:
    """The forms of the `clean_parts`."""
    return (form_of(part) for _, part in clean_parts(model))


def mass_of(model: Distribution) -> Fraction | None:
    """The mass that the model states, or else that of its form."""
    return _mass_by_form(model) if (mass := (model.as_model() or model).mass()) is None else mass


@kept_with_model
def _mass_by_form(model: Model) -> Fraction | None:
    if not isinstance(form := form_of(model), WeightedSum | Edited):
        return form.mass if form else None
    lost = Fraction(0)
    for weight, part in clean_parts(model):
        if (mass := mass_of(part)) is None:
            return None
        lost += weight * (1 - mass)
    return 1 - lost


def table_of(model: Distribution) -> Numbered | None:
    """The rules of the model's form, if it has any. Unlike `rules_of`, they may be of any size."""
    match form := form_of(model):
        case Listed():
            return [dict(form.entries.items())]
        case Machine():
            return form.rules()
        case Rules():
            return form.table
        case PatternProgram():
            return program_rules(form.root)
        case WeightedSum():
            return _joined(form)
        case NextTokenRule():
            return [dict(form.entries.items())] if form.entries and form.mass == 1 else None
        case Numbers() | Edited() | None:
            return None
        case _:
            assert_never(form)


def _joined(form: WeightedSum) -> Numbered | None:
    """A start symbol that picks a component, and then each component's rules."""
    table: list[dict[Body, Fraction]] = [{}]
    for weight, model in form.components:
        if (rules := table_of(model)) is None:
            return None
        table[0][len(table),] = weight
        table += renumbered(rules, range(len(table), len(table) + len(rules)))
    return table
