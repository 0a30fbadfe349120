"""Hypothesis strategies for small valid models, awkward ones included, and sentences near them.

`st.from_type` gives the same for each family, for `cpi.Model` and for `cpi.Distribution`.

>>> from hypothesis import find
>>> print(find(automata(), lambda model: model.mass() == 0))
q0 -> 'a' q0 [1]
"""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, TypedDict, Unpack

from hypothesis import assume, note
from hypothesis import strategies as st

import cpi
from cpi.coding import families
from cpi.distribution import require_distribution
from cpi.sample import SentenceLike, as_sentence
from mdl.errors import InputError
from mdl.rational import as_natural
from spec.strategies.choices import Choices, Item
from spec.strategies.generators import automaton, generator_of, grammar, random_model
from spec.strategies.nearby import random_sentence


class ModelOptions(TypedDict, total=False):
    """The keywords that narrow any strategy for models."""

    tokens: SentenceLike
    """The tokens to use, such as "a b". By default there are three. Some are odd, one may be the
    other two joined, and nonterminals may be named after them, so the start need not be S."""
    proper: bool
    """If true, the mass is known to be 1. By default it may leak, or be 0."""
    extreme_weights: bool
    """If false, no weight is tiny or nearly 1. By default some are about 10^−30 from 0 or 1."""


class _Drawn(Choices):
    def __init__(self, draw: st.DrawFn) -> None:
        super().__init__(lambda bound: draw(st.integers(0, bound - 1)))
        self._draw, self.joined_tokens = draw, True

    def several(self, make: Callable[[], Item], least: int, most: int) -> list[Item]:
        # Hypothesis seldom deletes an item of many choices, so one choice of 0 leaves it out.
        maybe = st.builds(lambda: [make()] if self.below(12) else [])
        made = list(chain(*self._draw(st.lists(maybe, min_size=least, max_size=most))))
        return made + [make() for _ in range(least - len(made))]

    def part(self, make: Callable[[], Item]) -> Item:
        return self._draw(st.builds(make))


def _strategy(
    make: Callable[[Choices], cpi.Model],
    tokens: SentenceLike | None = None,
    proper: bool = False,
    extreme_weights: bool = True,
) -> st.SearchStrategy[Any]:
    alphabet = () if tokens is None else tuple(dict.fromkeys(as_sentence(tokens)))
    if tokens is not None and not alphabet:
        raise InputError("tokens is empty", "give at least one, or leave it out")

    @st.composite
    def model(draw: st.DrawFn) -> cpi.Model | None:
        assume(made := random_model(make, _Drawn(draw), alphabet, proper, extreme_weights))
        note(str(made))  # Hypothesis shows a failing model's repr, which is cut short.
        return made

    return model()


def models(
    *kinds: type[cpi.Model], **options: Unpack[ModelOptions]
) -> st.SearchStrategy[cpi.Model]:
    """Models of the given families, such as `cpi.Noisy`, or else of every family."""
    if not all(kind in families().values() for kind in kinds):
        raise InputError("not every argument is a family", "give classes such as cpi.Grammar")
    return st.one_of([_strategy(generator_of(f), **options) for f in kinds or families().values()])


def tables(**options: Unpack[ModelOptions]) -> st.SearchStrategy[cpi.Table]:
    """Tables of up to 6 sentences, which may include the empty one."""
    return _strategy(generator_of(cpi.Table), **options)


def ngrams(**options: Unpack[ModelOptions]) -> st.SearchStrategy[cpi.NGram]:
    """n-gram models of order 1 to 3."""
    return _strategy(generator_of(cpi.NGram), **options)


def automata(
    *, deterministic: bool = False, **options: Unpack[ModelOptions]
) -> st.SearchStrategy[cpi.Automaton]:
    """Automata of up to 3 states, some of which may be traps or out of reach."""
    return _strategy(partial(automaton, deterministic=deterministic), **options)


def hidden_markovs(**options: Unpack[ModelOptions]) -> st.SearchStrategy[cpi.HiddenMarkov]:
    """Hidden Markov models of up to 3 states, some of which may be traps or out of reach."""
    return _strategy(generator_of(cpi.HiddenMarkov), **options)


def grammars(
    *,
    empty_rules: bool = True,
    unit_rules: bool = True,
    cycles: bool = True,
    chomsky_normal_form: bool = False,
    **options: Unpack[ModelOptions],
) -> st.SearchStrategy[cpi.Grammar]:
    """Grammars of up to 3 nonterminals, and up to 4 more in a chain of unit rules, such as A → B.

    They may be ambiguous or left-recursive. Without `cycles`, no nonterminal derives just itself,
    so a sentence has finitely many parses. In Chomsky normal form, rules are like A → B C or A → a.
    """
    make = partial(
        grammar, empty=empty_rules, unit=unit_rules, cycles=cycles, cnf=chomsky_normal_form
    )
    return _strategy(make, **options)


def programs(**options: Unpack[ModelOptions]) -> st.SearchStrategy[cpi.Program]:
    """Programs with choices, counts, loops and reused strings, nested up to 3 deep."""
    return _strategy(generator_of(cpi.Program), **options)


def sentences(model: cpi.Distribution, *, longest: int = 8) -> st.SearchStrategy[cpi.Sentence]:
    """Members, those one edit away, the empty sentence, and others with a foreign token or none.

    Each is cut to `longest` tokens. This ends even if the model's draws do not.
    """
    model, longest = require_distribution(model), as_natural(longest, "longest")
    return st.composite(lambda draw: random_sentence(_Drawn(draw), model, longest))()


BY_TYPE: dict[type, st.SearchStrategy[cpi.Model]] = {f: models(f) for f in families().values()}
BY_TYPE |= dict.fromkeys([cpi.Model, cpi.Distribution], models())
for _type, _models in BY_TYPE.items():
    st.register_type_strategy(_type, _models)

__all__ = [
    "ModelOptions",
    "automata",
    "grammars",
    "hidden_markovs",
    "models",
    "ngrams",
    "programs",
    "sentences",
    "tables",
]
