"""The closed set of forms that algorithms run on, whatever a model's family.

>>> from cpi import Geometric
>>> form_of(Geometric(stop="1/3")).steady
Fraction(1, 3)
"""

from cpi.forms.edits.edited import Edited
from cpi.forms.grammar.rules import Rules
from cpi.forms.machine import Machine
from cpi.forms.models import (
    Form,
    FormedModel,
    Listed,
    WeightedSum,
    form_of,
    kept_with_model,
    machine_of,
    rules_of,
    table_of,
)
from cpi.forms.next_token import NextTokenRule
from cpi.forms.numbers import Numbers
from cpi.forms.pattern.matching import PatternProgram

__all__ = [
    "Edited",
    "Form",
    "FormedModel",
    "Listed",
    "Machine",
    "NextTokenRule",
    "Numbers",
    "PatternProgram",
    "Rules",
    "WeightedSum",
    "form_of",
    "kept_with_model",
    "machine_of",
    "rules_of",
    "table_of",
]
