"""Conditions that read a word's text, not its code: regular expressions and features."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from pydantic_core import SchemaError, SchemaValidator, core_schema

from mdl.corpus.patterns.vocabulary import STRAIGHTEN, spelling
from mdl.errors import InputError, quoted

MAX_EXPRESSION_CHARACTERS = 1000
"""The most characters in a pattern's regular expression."""
_FEATURE = re.compile(r"[a-z0-9]+(?:\[[a-z0-9]+\])?=[a-z0-9]+(?:,[a-z0-9]+)*")

_MEANT_FOR_A_PART = re.compile(r"\^[^*+{]*(?<!\$)|(?!\^)[^*+{]*(?<!\\)\$|\w+\*|/.+/i?|[^\[]* .*")
"""Habits from other tools: ``^un``, ``ing$``, ``un*``, ``/un.*/`` and ``going to``."""


@lru_cache(maxsize=256)
def expression_test(expression: str) -> Callable[[str], bool]:
    """Whether a whole word matches, in any case.

    Python's `re` backtracks, and ``(a+)+b`` can keep it busy for years. The Rust engine inside
    pydantic takes time in proportion to the word's length, and limits the size of its automaton.
    """
    if not 0 < len(expression) <= MAX_EXPRESSION_CHARACTERS:
        raise InputError(
            f"the regular expression has {len(expression):,} characters",
            f"give from 1 to {MAX_EXPRESSION_CHARACTERS:,}",
        )
    if _MEANT_FOR_A_PART.fullmatch(expression):
        raise InputError(
            f"{quoted(expression)} would be matched against one whole word, and find next to none",
            "write it like 'un.*' or '.*ing', with no slashes or spaces",
        )
    try:
        # On its own first, since "a)|(b" would balance the brackets that go round it.
        _validator(expression)
        whole = _validator(f"(?i)^(?:{expression.translate(STRAIGHTEN)})$")
    except SchemaError as error:
        cause = str(error).splitlines()[-1].rpartition("rror: ")[2]
        raise InputError(
            f"{quoted(expression)} cannot be used as a regular expression ({cause})",
            "write one like 'un.*', with no look-around or backreference",
        ) from None
    return lambda word: whole.isinstance_python(spelling(word))


def _validator(expression: str) -> SchemaValidator:
    return SchemaValidator(core_schema.str_schema(pattern=expression, regex_engine="rust-regex"))


def features(text: str) -> list[str]:
    """The conditions of ``Tense=Past|Number=Sing,Plur``, in lower case."""
    conditions = text.replace(" ", "").lower().split("|")
    if not all(map(_FEATURE.fullmatch, conditions)):
        raise InputError(
            f"{quoted(text)} is not a list of features", "write it like 'Tense=Past|VerbForm=Part'"
        )
    return conditions


def feature_test(wanted: Sequence[str]) -> Callable[[str], bool]:
    """Whether a FEATS field has one of some pairs such as ``tense=past``."""
    return lambda feats: any(p in wanted for one in feats.lower().split("|") for p in pairs_of(one))


def pairs_of(feature: str) -> list[str]:
    """``case=acc,dat`` as ``case=acc`` and ``case=dat``."""
    name, _, values = feature.partition("=")
    return [f"{name}={value}" for value in values.split(",")]
