"""A random sentence in or near a model's language, with bounded work whatever the model."""

from contextlib import suppress

from cpi import Distribution, Sentence, Source
from cpi.calculus.derivations.rules import nonterminals, useful_rules
from cpi.distribution import Numbered, Symbol
from cpi.forms import Listed, Machine, Numbers, Rules, form_of
from cpi.forms.models import clean_parts
from mdl.errors import InputError, TooLarge
from spec.strategies.choices import Choices

_MOST_BITS = 1000
"""What one draw may use. Each request costs one more, so a draw that never chooses ends too."""


class _ChosenBits(Source):
    def __init__(self, choose: Choices) -> None:
        self._choose, self._left = choose, _MOST_BITS

    def bits(self, width: int) -> int:
        self._left -= 1 + width
        if self._left < 0:
            raise TooLarge("the draw is too long", "draw again")
        return self._choose.below(2**width)


def _derived(choose: Choices, rules: Numbered, longest: int) -> Sentence:
    """Ignores the weights, so rare rules are tried too. It grows to some size, and then ends."""
    tokens: list[str] = []
    pending: list[Symbol] = [0] if rules[0] else []
    size = choose.below(longest + 1)
    for _ in range(10 * longest):
        if not pending:
            break
        if isinstance(symbol := pending.pop(), str):
            tokens.append(symbol)
            continue
        bodies = sorted(rules[symbol], key=lambda body: (len(nonterminals(body)), len(body)))
        if len(tokens) + len(pending) < size:
            bodies += 4 * list(filter(nonterminals, bodies))
        else:
            bodies = [body for body in bodies if not nonterminals(body)] or bodies
        pending += reversed(choose.one(bodies))
    return tuple(tokens)


def _member(choose: Choices, model: Distribution, longest: int) -> Sentence:
    _, part = choose.one(list(clean_parts(model)))
    if isinstance(form := form_of(part), Numbers):
        return (str(choose.below(12)),)
    with suppress(InputError):
        if isinstance(form, Listed | Machine | Rules) and (rules := useful_rules(part)):
            return _derived(choose, rules, longest)
        return part.draw(_ChosenBits(choose))
    return ()


def random_sentence(choose: Choices, model: Distribution, longest: int = 8) -> Sentence:
    """Any of the model's tokens, or more often a member. One in three is then edited."""
    own = model.as_model()
    tokens = sorted(own.vocabulary() if own else ())
    foreign = "z" * (1 + max((len(t) for t in tokens if not t.strip("z")), default=0))
    # The edit is chosen first, so that it stays while shrinking changes the sentence.
    new, place = choose.one([*tokens, foreign]), choose.below(longest + 1)
    added, removed = choose.one([((), 0)] * 6 + [((new,), 0), ((), 1), ((new,), 1)])
    if choose.below(8):
        sentence = _member(choose, model, longest)
    else:
        sentence = tuple(choose.several(lambda: choose.one(tokens or [foreign]), 0, longest))
    place %= len(sentence) + 1
    return (*sentence[:place], *added, *sentence[place + removed :])[:longest]
