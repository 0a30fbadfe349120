"""Signs that a model has stored its sample, so that passing the test of fit means little.

Each sign is a rule of thumb. What only one draw needed suggests more of its kind that no draw has
shown yet, and which the model therefore lacks.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from heapq import nsmallest
from operator import itemgetter
from typing import TypeAlias

from cpi.coding import alphabet_code, encode_model
from cpi.distribution import Distribution, Model
from cpi.families.finite_state.hidden_markov import HiddenMarkov
from cpi.families.finite_state.model import FiniteState
from cpi.families.grammar import Grammar
from cpi.families.noise.model import Noisy
from cpi.families.program.model import Program
from cpi.families.table import Table
from cpi.forms.machine import Machine
from cpi.forms.pattern import tree
from cpi.forms.pattern.matching import Matcher
from cpi.forms.pattern.rewriting import rewritten
from cpi.sample import Sample, Sentence

_Probabilities: TypeAlias = Callable[[Sequence[Sentence]], list[Fraction]]

MOST_BRANCHES_TRIED = 4
"""Only the lightest branches are tried, because each may cost a pass over the sample."""
MOST_EXPECTED_USES = 64
"""A branch is not tried if its weight times the number of draws is more than this."""
_BATCH = 32
"""Sentences scored at once. More would share more work, and notice two lost draws later."""


def sign_of_memorising(model: Distribution, model_bits: int, sample: Sample) -> str | None:
    """What the model does that suggests too little data, as the end of a sentence."""
    if isinstance(model, Noisy):
        return _sign_within_noise(model, sample)
    if isinstance(model, Table) and 1 in sample.values():
        return "lists sentences that were seen only once, so others are likely to be missing"
    structure = model_bits
    if isinstance(model, Model):
        tokens = model.vocabulary()
        holders: Counter[str] = Counter()
        for sentence, count in sample.items():
            holders.update(dict.fromkeys(sentence, count))
        if any(holders[token] == 1 for token in tokens):
            return "spells out tokens that only one draw had, so others are likely to be missing"
        structure -= len(alphabet_code(sorted(tokens)))
    if structure > sample.size:
        return f"has more bits of structure ({structure:,}) than there are draws ({sample.size:,})"
    if 1 in sample.values() and _has_a_branch_for_one_draw(model, sample):
        return "has a branch that only one draw needs, so that draw is stray or others are missing"
    return None


def _sign_within_noise(model: Noisy, sample: Sample) -> str | None:
    """Rare errors are no sign, so the clean model is held against the other draws."""
    errors = {error.sentence for error in model.errors(sample)}
    said = {sentence: count for sentence, count in sample.items() if sentence not in errors}
    if not said:
        return "takes every draw for an error"
    return sign_of_memorising(model.model, len(encode_model(model.model)), Sample(said))


def _has_a_branch_for_one_draw(model: Distribution, sample: Sample) -> bool:
    light = (branch for branch in _branches(model) if branch[0] * sample.size <= MOST_EXPECTED_USES)
    tried = nsmallest(MOST_BRANCHES_TRIED, light, key=itemgetter(0))
    return any(_loses_one_draw(without, sample) for _, without in tried)


def _loses_one_draw(without: Callable[[], _Probabilities], sample: Sample) -> bool:
    """Whether exactly one draw is impossible once a branch is cut."""
    sentences, lost = list(sample), 0
    try:
        probabilities = without()
        for start in range(0, len(sentences), _BATCH):
            batch = sentences[start : start + _BATCH]
            lost += sum(
                sample[x] for x, p in zip(batch, probabilities(batch), strict=True) if not p
            )
            if lost > 1:
                break
    except ValueError:
        return False  # What is left of a grammar need not have rational probabilities.
    return lost == 1


def _branches(model: Distribution) -> Iterator[tuple[Fraction, Callable[[], _Probabilities]]]:
    """Each rule, option, arc or stop: its weight, and how to build the model without it."""
    match model:
        case Grammar():
            for index, rule in enumerate(model.rules):
                if rule.weight < 1:
                    yield rule.weight, partial(_without_rule, model, index)
        case Program():
            for node in tree.descendants(model.form.root):
                if isinstance(node, tree.Choice):
                    for index, weight in enumerate(node.weights):
                        yield weight, partial(_without_option, model, node, index)
        # The arcs of an HMM are products of its weights, so one may be rare by mere chance.
        case FiniteState() if not isinstance(model, HiddenMarkov):
            for state, (stop, arcs) in enumerate(model.form.rows):
                if stop:
                    yield stop, partial(_without_arc, model, state, None)
                for index, (_, _, weight) in enumerate(arcs):
                    yield weight, partial(_without_arc, model, state, index)


def _without_arc(model: FiniteState, state: int, index: int | None) -> _Probabilities:
    """The model without one arc of a state, or for None without its chance of stopping."""
    rows = list(model.form.rows)
    stop, arcs = rows[state]
    rows[state] = (
        (Fraction(0), arcs) if index is None else (stop, [*arcs[:index], *arcs[index + 1 :]])
    )
    return Machine(rows).probabilities


def _without_rule(model: Grammar, index: int) -> _Probabilities:
    cut = model.rules[index]
    rules = [
        rule.model_copy(update={"weight": rule.weight / (1 - cut.weight)})
        if rule.left == cut.left
        else rule
        for rule in model.rules
        if rule is not cut
    ]
    return Grammar(rules=tuple(rules)).probabilities


def _without_option(model: Program, choice: tree.Choice, index: int) -> _Probabilities:
    weights = (*choice.weights[:index], Fraction(0), *choice.weights[index + 1 :])
    cut = replace(choice, weights=weights)
    matcher = Matcher(rewritten(model.form.root, lambda node: cut if node is choice else node))
    return lambda sentences: list(map(matcher.probability, sentences))
