"""Entropy, cross-entropy and divergence, in bits for each sentence drawn.

Each is a sum over finished sentences, so a draw that never ends adds nothing. Several methods are
tried in turn. The first exact answer is returned, or else what all their bounds say together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import partial
from typing import TypeAlias, assert_never

from cpi import forms
from cpi.calculus.derivations import runs
from cpi.calculus.derivations.ambiguity import is_unambiguous
from cpi.calculus.derivations.expectation import Charge, derivations_of
from cpi.calculus.derivations.rules import useful_rules
from cpi.calculus.information import markov_bounds
from cpi.calculus.information.pairing import along_paths, along_rules, escapes
from cpi.calculus.information.partial_sums import Listing, at_most, known_mass, misses_a_rule
from cpi.calculus.information.tail_bounds import stopping_entropy
from cpi.calculus.information.word_classes import synonyms
from cpi.calculus.lengths import mean_length
from cpi.calculus.sameness.structural import provably_same, steady_stop
from cpi.calculus.sameness.verdicts import Sameness
from cpi.distribution import Body, Distribution, Model, Numbered, as_masses, require_distribution
from cpi.families.finite_state.automaton import Automaton
from cpi.families.grammar import Grammar
from cpi.families.grammar.rules import named
from cpi.families.mixture import Mixture
from cpi.families.table import Table
from cpi.sample import Sentence, as_number
from mdl import lengths
from mdl.bits import Bits
from mdl.errors import BadAnswer, InputError, TooLarge
from mdl.interval import Interval, is_infinite, weighted_sum

_Answer: TypeAlias = Bits | Interval
_Method: TypeAlias = Callable[..., _Answer | None]
"""Gives None, or raises `InputError`, for models that it does not suit."""

_AMBIGUOUS = "a sentence may have several derivations"
_CLOSE = Fraction(1, 1000)
"""Listing sentences is slow, and seldom improves bounds that are this close already."""
_MOST_LISTED_RULES = 1000
"""Under more rules, the sentences that can be listed hold too little of the mass to help."""
_LONGEST_TALLY = 300
"""The largest numeral of a table that is spelled as a tally. Each unit costs a state."""


def entropy(source: Distribution) -> Bits | Interval:
    """The sum of p(x) · −log2 p(x) over all sentences x: exact, or else bounded.

    >>> print(entropy(Grammar.from_text("S -> 'a' S 'b' [1/3] | [2/3]")))
    -1 + 3/2*log2(3)
    >>> print(entropy(Grammar.from_text("S -> S S [1/10] | 'a' [9/10]")))
    [0.558999, 0.559000]
    """
    methods = _entropy_by_form, _derivation_entropy, _entropy_by_windows
    return _refined(0, methods, _entropy_by_listing, *_as_tallies(require_distribution(source)))


def cross_entropy(source: Distribution, model: Distribution) -> Bits | Interval:
    """The sum of p(x) · −log2 q(x), where p is the source and q the model.

    >>> from cpi import Geometric
    >>> print(cross_entropy(Geometric(stop="1/3"), Geometric(stop="1/2")))
    3
    """
    if provably_same(require_distribution(source), require_distribution(model)):
        return entropy(source)
    with _checking(model) as checked:
        pair = _as_tallies(source, checked)
        return _refined(0, _CROSS_ENTROPY_METHODS, lambda *_: Listing(*pair).cross_entropy(), *pair)


def divergence(source: Distribution, model: Distribution) -> Bits | Interval:
    """Kullback and Leibler's sum of p(x) · log2(p(x) / q(x)), where p is the source.

    It is infinite if the model misses a sentence, and negative only if the source loses mass.

    >>> from cpi import Geometric
    >>> print(divergence(Geometric(stop="1/3"), Geometric(stop="1/2")))
    5 - 3*log2(3)
    >>> print(divergence(Geometric(stop="1/3"), Table(entries={0: 1})))
    infinity
    """
    if provably_same(require_distribution(source), require_distribution(model)):
        return Bits()
    methods = _divergence_by_rules, _difference, partial(_by_shares, divergence)
    least = 0 if known_mass(source) == 1 else -1
    with _checking(model) as checked:
        pair = _as_tallies(source, checked)
        return _refined(least, methods, lambda *_: Listing(*pair).divergence(), *pair)


def divergence_given(found: Sameness, source: Distribution, model: Distribution) -> Bits | Interval:
    """`divergence`, helped by what `diff` found of the same two models."""
    if found.witness and not found.witness.second:
        return Bits.infinity()
    return Bits() if found.verdict == "same" else divergence(source, model)


class _Recorded(Distribution):
    """A user's distribution, with every answer that it has given."""

    def __init__(self, model: Distribution) -> None:
        self.model = model
        self.answers: dict[Sentence, object] = {}

    def probability(self, sentence: Sentence) -> Fraction:
        self.answers[sentence] = self.model.probability(sentence)
        return as_masses([self.answers[sentence]])[0]


@contextmanager
def _checking(model: Distribution) -> Iterator[Distribution]:
    """Check a user's answers together at the end, since a method's own refusal is passed over."""
    recorded = _Recorded(model)
    try:
        yield model.as_model() or recorded
    finally:
        as_masses(recorded.answers.values())


def _refined(
    least: int, methods: Iterable[_Method], listing: _Method, *models: Distribution
) -> _Answer:
    """The methods' answer, then the listing's if bounds are wide or the source is finite."""
    found = _settled(least, methods, *models)
    if isinstance(found, Bits):
        return found
    if found.high is not None and found.high - found.low < _CLOSE and not _is_finite(models[0]):
        return found
    if found.high is None and len(models) == 2 and misses_a_rule(*models):
        return Bits.infinity()
    return _settled(least, [lambda *_: found, listing], *models)


def _is_finite(model: Distribution) -> bool:
    with suppress(TooLarge):
        return (derivations := derivations_of(model)) is not None and not derivations.recursive
    return False


def _settled(least: int, methods: Iterable[_Method], *models: Distribution) -> _Answer:
    bounds, excuse = Interval(low=least, high=None), ""
    for method in methods:
        try:
            found = method(*models)
        except BadAnswer:
            raise
        except InputError as refusal:
            excuse = excuse or refusal.cause
            continue
        if isinstance(found, Bits):
            return found
        bounds = bounds if found is None else bounds & found
    return bounds.because(excuse or bounds.reason)


def _as_tallies(*models: Distribution) -> tuple[Distribution, ...]:
    """The models with each numeral n spelled as n tokens, if that makes them all finite-state."""

    def tally(model: Distribution) -> Model | None:
        if stop := steady_stop(model):
            return Automaton(states=[{"stop": stop, "arcs": [("1", 0, 1 - stop)]}])
        if isinstance(form := forms.form_of(model), forms.WeightedSum):
            parts = [(w, found) for w, part in form.components if (found := tally(part))]
            return Mixture(components=parts) if len(parts) == len(form.components) else None
        if not isinstance(form, forms.Listed):
            return None
        numbers = ((as_number(sentence), p) for sentence, p in form.entries.items())
        short = [(("1",) * n, p) for n, p in numbers if n is not None and n <= _LONGEST_TALLY]
        return Table(entries=short) if len(short) == len(form.entries) else None

    tallies = () if _is_listed(models[0]) else tuple(filter(None, map(tally, models)))
    return tallies if len(tallies) == len(models) else models


def _is_listed(model: Distribution) -> bool:
    return isinstance(forms.form_of(model), forms.Listed)


def _entropy_by_form(model: Distribution) -> _Answer | None:
    match form := forms.form_of(model):
        case forms.Listed():
            return lengths.entropy(list(form.entries.values()))
        case forms.PatternProgram():
            return _by_runs(model, model)
        case forms.WeightedSum() if not useful_rules(model):
            within = weighted_sum((weight, entropy(part)) for weight, part in form.components)
            choice = lengths.entropy([weight for weight, _ in form.components])
            return _plus_at_most(within, choice, "the mixture's components may overlap")
        case forms.Numbers():
            return stopping_entropy(form)
        case forms.Edited():
            return _noisy_entropy(form, known_mass(model))
        case forms.Machine() | forms.Rules() | forms.NextTokenRule() | forms.WeightedSum() | None:
            return None
        case _:
            assert_never(form)


def _noisy_entropy(model: forms.Edited, mass: Fraction | None) -> _Answer:
    """At least that of the draws that are kept or stray. At most that and naming each edit too."""
    clean, kept = entropy(model.model), 1 - model.edits - model.strays
    stray_tokens = model.stray_length * Bits.log2(len(model.stray_tokens))
    stray = (
        lengths.entropy([model.stray_stop, 1 - model.stray_stop]) / model.stray_stop + stray_tokens
    )
    unedited = weighted_sum([(kept, clean), (model.strays, stray)])
    if (longest := at_most(mean_length(model.model)).high) is None or mass != 1:
        return _plus_at_most(unedited, Bits.infinity(), "the model has noise")
    edit = Bits.log2(3 * (longest + 1) * len(model.edit_tokens))
    choice = lengths.entropy([kept, model.edits, model.strays])
    extra = weighted_sum([(model.edits, clean), (model.edits, edit), (1, choice)])
    return _plus_at_most(unedited, extra, "the model has noise")


def _plus_at_most(value: _Answer, extra: _Answer, reason: str) -> _Answer:
    return weighted_sum([(1, Interval(low=0, high=at_most(extra).high, reason=reason)), (1, value)])


def _derivation_entropy(model: Distribution) -> _Answer | None:
    """A sentence has at most the entropy of its derivation, and at least that of its tokens once
    the rest of the derivation is known."""
    if not (derivations := derivations_of(model)):
        return None
    rules = derivations.rules
    if not rules[0] or is_unambiguous(model):
        return derivations.mean(lambda head, body: rules[head][body])
    whole = derivations.bounds(lambda head, body: rules[head][body])
    alike = _totals(rules, lambda body: tuple(s if isinstance(s, int) else "" for s in body))
    tokens = derivations.bounds(lambda head, body: rules[head][body] / alike(head, body))
    if is_infinite(tokens):
        return tokens
    return Interval(low=Interval.around(tokens).low, high=None) & at_most(whole, _AMBIGUOUS)


def _totals(rules: Numbered, kind: Callable[[Body], Body]) -> Callable[[int, Body], Fraction]:
    """For a rule, the total weight of its head's rules of the same kind."""
    totals: defaultdict[tuple[int, Body], Fraction] = defaultdict(Fraction)
    for head, bodies in enumerate(rules):
        for body, weight in bodies.items():
            totals[head, kind(body)] += weight
    return lambda head, body: totals[head, kind(body)]


def _entropy_by_windows(model: Distribution) -> _Answer | None:
    paths = derivations_of(model)
    return markov_bounds.entropy_bounds(paths) if paths and forms.machine_of(model) else None


def _entropy_by_listing(model: Distribution) -> _Answer | None:
    """Words that stand in for each other are first made one, and the choice among them is added."""
    if not (isinstance(model, Model) and (derivations := derivations_of(model))):
        return None if isinstance(forms.form_of(model), forms.Numbers) else Listing(model).entropy()
    rules = derivations.rules
    chosen = {} if forms.machine_of(model) else synonyms(rules)
    size = sum(chosen.get(body, body) == body for bodies in rules for body in bodies)
    if derivations.recursive and size > _MOST_LISTED_RULES:
        return None
    if not chosen or rules != list(forms.table_of(model) or ()):
        return Listing(model).entropy()
    merged = _totals(rules, lambda body: chosen.get(body, body))
    fewer = [
        {chosen.get(body, body): merged(head, body) for body in bodies}
        for head, bodies in enumerate(rules)
    ]
    choice = derivations.mean(lambda head, body: rules[head][body] / merged(head, body))
    return weighted_sum([(1, Listing(Grammar(rules=named(fewer))).entropy()), (1, choice)])


def _by_table(source: Distribution, model: Distribution) -> _Answer | None:
    if not isinstance(form := forms.form_of(source), forms.Listed):
        return None
    chances = form.entries
    return lengths.total_length(zip(model.probabilities([*chances]), chances.values(), strict=True))


def _by_runs(source: Distribution, model: Distribution) -> _Answer | None:
    mine, theirs = forms.form_of(source), forms.form_of(model)
    if not (isinstance(mine, forms.PatternProgram) and isinstance(theirs, forms.PatternProgram)):
        return None
    if (bits := runs.run_cost(mine.root, theirs.root)) is None or runs.shows_its_run(theirs.root):
        return bits
    return at_most(bits, "a sentence may have several runs")


def _by_machine(source: Distribution, model: Distribution) -> _Answer | None:
    if not (forms.machine_of(model) and (mine := derivations_of(source))):
        return None
    machine = useful_rules(model) or ()
    if escapes(mine.rules, machine):
        return Bits.infinity()
    if is_unambiguous(model):
        derivations, charge = along_paths(mine.rules, machine)
        return derivations.mean(charge)
    return markov_bounds.cross_entropy_bounds(mine, machine) if forms.machine_of(source) else None


def _by_rules(source: Distribution, model: Distribution, relative: bool = False) -> _Answer | None:
    """One derivation's cost is at least its sentence's. By the log-sum inequality, that holds of
    the cost `relative` to the source's too."""
    mine, theirs = useful_rules(source), useful_rules(model)
    if not (mine and theirs and (paired := along_rules(mine, theirs, _namesakes(source, model)))):
        return None
    derivations, charge = paired
    rules = derivations.rules
    cost: Charge = (lambda h, b: charge(h, b) / rules[h][b]) if relative else charge
    if is_unambiguous(model):
        return derivations.mean(cost)
    return at_most(derivations.bounds(cost), _AMBIGUOUS)


def _namesakes(source: Distribution, model: Distribution) -> dict[int, int]:
    """For two grammars, the model's number for each of the source's names."""
    mine, theirs = forms.form_of(source), forms.form_of(model)
    if not (isinstance(mine, forms.Rules) and isinstance(theirs, forms.Rules)):
        return {}
    numbers = {name: number for number, name in enumerate(theirs.names)}
    return {n: numbers[name] for n, name in enumerate(mine.names) if name in numbers}


def _by_components(source: Distribution, model: Distribution) -> _Answer | None:
    """The sum is linear in the source."""
    form = forms.form_of(source)
    if isinstance(form, forms.WeightedSum) and not all(map(forms.machine_of, (source, model))):
        return weighted_sum((w, cross_entropy(part, model)) for w, part in form.components)
    return _by_shares(cross_entropy, source, model)


def _by_shares(
    measure: Callable[..., _Answer], source: Distribution, model: Distribution
) -> Interval:
    """A mixture gives at least what each part of it does."""
    form = forms.form_of(model)
    shares = list(form.components) if isinstance(form, forms.WeightedSum) else []
    if isinstance(form, forms.Edited):
        shares.append((1 - form.edits - form.strays, form.model))
    bounds = at_most(Bits.infinity())
    for weight, part in shares:
        alone = weighted_sum([(1, measure(source, part)), (1, lengths.ideal_length(weight))])
        bounds &= at_most(alone, "the model is a mixture, or has noise")
    return bounds


_CROSS_ENTROPY_METHODS = _by_table, _by_runs, _by_machine, _by_rules, _by_components


def _divergence_by_rules(source: Distribution, model: Distribution) -> _Answer | None:
    return None if _is_listed(source) else _by_rules(source, model, relative=True)


def _difference(source: Distribution, model: Distribution) -> _Answer | None:
    """Cross-entropy less entropy, unless both may be infinite."""
    cross = _settled(0, _CROSS_ENTROPY_METHODS, source, model)
    if at_most(own := entropy(source)).high is None:
        mine, theirs = useful_rules(source), forms.machine_of(model) and useful_rules(model)
        return Bits.infinity() if mine and theirs and escapes(mine, theirs) else None
    return weighted_sum([(1, cross), (1, -own)])
