"""Sentences on which a model may differ from another, though they are rare or long."""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from typing import assert_never

from cpi import forms
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.rules import named_rules
from cpi.distribution import Body, Distribution, Numbered
from cpi.families.program.running import run_program
from cpi.forms.graphs import breadth_first, least_costs
from cpi.forms.models import clean_forms
from cpi.forms.next_token import FailedStep
from cpi.forms.pattern.rewriting import evened
from cpi.sample import Sentence, as_sentence
from cpi.source import Source
from mdl.errors import InputError, TooLarge

DRAWS = 200
"""Draws from each model: enough to meet any kind of sentence that holds a few percent of it."""
NUMERALS = (*range(256), *(1 << power for power in range(8, 15)))
"""The naturals tried. A large one's probability depends on every chance of stopping before it."""
_LONG_DRAW, _LONG_DRAWS = 60, 3
"""Past the first few draws, long ones are left out: an ambiguous grammar takes seconds on each."""
_EVEN_DRAWS = 30
_STOPS = Fraction(1, 2), Fraction(1, 8), Fraction(1, 64)
"""Short counts keep powers within reach, and long ones pass the lengths compared in full."""
_LONGEST = 10_000
"""The most tokens in a sentence built from rules."""
_MOST_DRAWN = 1000
"""A next-token rule's draw may never end, and its steps grow slower as it goes on."""
_RULE_WORK = 10_000_000
"""The work of next-token programs on one batch of sentences: about a second."""


def probes(model: Distribution, source: Source) -> Iterator[Sentence]:
    """The model's own draws, and sentences that reach the rare parts of whatever it is made of."""
    match form := forms.form_of(model):
        case forms.WeightedSum():
            for _, part in form.components:
                yield from probes(part, source)
        case forms.Numbers():
            # One draw of a heavy tail may take minutes.
            yield from map(as_sentence, NUMERALS)
        case forms.PatternProgram():
            yield from _draws(model, source)
            for stop in _STOPS:
                even = evened(form.root, stop)
                with suppress(InputError):
                    yield from (run_program(even, source) for _ in range(_EVEN_DRAWS))
        case forms.NextTokenRule():
            with suppress(FailedStep, TooLarge):
                yield from metered((form.draw(source, _MOST_DRAWN) for _ in range(DRAWS)), model)
        case forms.Listed() | forms.Machine() | forms.Rules() | forms.Edited() | None:
            yield from _draws(model, source)
            yield from covering(forms.table_of(model) or [{}])
        case _:
            assert_never(form)


def _draws(model: Distribution, source: Source) -> Iterator[Sentence]:
    with suppress(InputError):
        drawn = enumerate(metered((model.draw(source) for _ in range(DRAWS)), model))
        yield from (x for number, x in drawn if len(x) <= _LONG_DRAW or number < _LONG_DRAWS)


def metered(sentences: Iterable[Sentence], *models: Distribution) -> Iterator[Sentence]:
    """The sentences, and `TooLarge` once the next-token rules within the models find them dear."""
    within = chain.from_iterable(map(clean_forms, models))
    rules = [form for form in within if isinstance(form, forms.NextTokenRule)]
    work = Allowance(_RULE_WORK, "running the programs", "use cheaper steps")
    for sentence in sentences:
        work.spend(sum(rule.work(sentence) for rule in rules))
        yield sentence


def changed(grammar: forms.Rules, other: forms.Rules) -> Iterator[Sentence]:
    """A sentence for each rule that the other grammar lacks, or weighs otherwise."""
    mine, theirs = named_rules(grammar), set(named_rules(other).values())
    return covering(grammar.table, {key for key, rule in mine.items() if rule in theirs})


def covering(rules: Numbered, skipped: Container[tuple[int, Body]] = ()) -> Iterator[Sentence]:
    """For each rule, a sentence whose derivation uses it, with shortest derivations for the rest.

    >>> list(covering([{("a", 0, "b"): Fraction(1, 2), ("c",): Fraction(1, 2)}]))
    [('a', 'c', 'b'), ('c',)]
    """
    yields: dict[int, Sentence] = {}
    contexts: dict[int, tuple[Sentence, Sentence]] = {0: ((), ())}

    def spelled(body: Body) -> Sentence:
        return tuple(chain.from_iterable(yields[s] if isinstance(s, int) else [s] for s in body))

    def ready(body: Body) -> bool:
        sizes = (len(yields.get(s, range(_LONGEST))) if isinstance(s, int) else 1 for s in body)
        return sum(sizes) < _LONGEST

    def size(_: int, body: Body, least: Mapping[int, int]) -> int:
        return sum(least[s] if isinstance(s, int) else 1 for s in body)

    def children(head: int) -> Iterator[int]:
        before, after = contexts[head]
        for body in filter(ready, rules[head]) if len(before + after) < _LONGEST else ():
            for at, symbol in enumerate(body):
                if isinstance(symbol, int) and symbol not in contexts:
                    contexts[symbol] = before + spelled(body[:at]), spelled(body[at + 1 :]) + after
                    yield symbol

    for head in least_costs(rules, size):
        if options := list(filter(ready, rules[head])):
            yields[head] = min(map(spelled, options), key=len)
    for head in breadth_first([0], children):
        before, after = contexts[head]
        for body in filter(ready, rules[head]):
            if (head, body) not in skipped:
                yield before + spelled(body) + after
