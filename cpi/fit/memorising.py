"""Signs that a model has stored its sample, so that passing the test of fit means little.

Each sign is a rule of thumb. What only one draw needed suggests more of its kind that no draw has
shown yet, and which the model therefore lacks.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from heapq import nsmallest
from operator import itemgetter
from typing import TypeAlias, assert_never

from cpi import forms
from cpi.coding import alphabet_code, encode_model
from cpi.distribution import Body, Distribution, Model
from cpi.forms.grammar.rules import checked_rules
from cpi.forms.pattern import tree
from cpi.forms.pattern.matching import Matcher
from cpi.forms.pattern.rewriting import rewritten
from cpi.sample import Sample, Sentence
from mdl.errors import InputError

_Probabilities: TypeAlias = Callable[[Sequence[Sentence]], list[Fraction]]

MOST_BRANCHES_TRIED = 4
"""Only the lightest branches are tried, because each may cost a pass over the sample."""
MOST_EXPECTED_USES = 64
"""A branch is not tried if its weight times the number of draws is more than this."""
_BATCH = 32
"""Sentences scored at once. More would share more work, and notice two lost draws later."""


def sign_of_memorising(model: Distribution, model_bits: int, sample: Sample) -> str | None:
    """What the model does that suggests too little data, as the end of a sentence."""
    if isinstance(form := forms.form_of(model), forms.Edited):
        return _sign_within_noise(form, model_bits, sample)
    if isinstance(form, forms.Listed) and 1 in sample.values():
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


def _sign_within_noise(form: forms.Edited, bits: int, sample: Sample) -> str | None:
    """Rare errors are no sign, so the clean model is held against the other draws."""
    causes = zip(sample, form.causes(list(sample)), strict=True)
    said = {x: sample[x] for x, (clean, edit, stray) in causes if clean >= edit + stray}
    if not said:
        return "takes every draw for an error"
    with suppress(InputError):  # A user's own distribution has only the bits that it was given.
        bits = len(encode_model(form.model))
    return sign_of_memorising(form.model, bits, Sample(said))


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
    match form := forms.form_of(model):
        case forms.Rules():
            for head, bodies in enumerate(form.table):
                for body, weight in bodies.items():
                    if weight < 1:
                        yield weight, partial(_without_rule, form, head, body)
        case forms.PatternProgram():
            for node in tree.descendants(form.root):
                if isinstance(node, tree.Choice):
                    for index, weight in enumerate(node.weights):
                        yield weight, partial(_without_option, form, node, index)
        case forms.Machine() if form.hidden_states is None:
            for state, (stop, arcs) in enumerate(form.rows):
                if stop:
                    yield stop, partial(_without_arc, form, state, None)
                for index, (_, _, weight) in enumerate(arcs):
                    yield weight, partial(_without_arc, form, state, index)
        case forms.Machine():
            pass  # The arcs of an HMM are products of its weights, so one may be rare by chance.
        case forms.Listed() | forms.Numbers() | forms.NextTokenRule() | None:
            pass  # These have no branch to cut.
        case forms.WeightedSum() | forms.Edited():
            pass  # The models within are not searched.
        case _:
            assert_never(form)


def _without_arc(machine: forms.Machine, state: int, index: int | None) -> _Probabilities:
    """The machine without one arc of a state, or for None without its chance of stopping."""
    rows = list(machine.rows)
    stop, arcs = rows[state]
    rows[state] = (
        (Fraction(0), arcs) if index is None else (stop, [*arcs[:index], *arcs[index + 1 :]])
    )
    return forms.Machine(rows).probabilities


def _without_rule(rules: forms.Rules, head: int, cut: Body) -> _Probabilities:
    table, bodies = list(rules.table), rules.table[head]
    table[head] = {body: p / (1 - bodies[cut]) for body, p in bodies.items() if body != cut}
    return checked_rules(table).probabilities


def _without_option(
    pattern: forms.PatternProgram, choice: tree.Choice, index: int
) -> _Probabilities:
    weights = (*choice.weights[:index], Fraction(0), *choice.weights[index + 1 :])
    cut = replace(choice, weights=weights)
    matcher = Matcher(rewritten(pattern.root, lambda node: cut if node is choice else node))
    return lambda sentences: list(map(matcher.probability, sentences))
