"""What a user may bring: a family that gives no form, and input that must be refused."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NoReturn

from cpi import Grammar, Model, NextTokenProgram, Program, Sample, Sentence, StoppingProgram, Table
from cpi.distribution import Numbered, Row
from cpi.families.next_token.parsing import parse
from proofs.cases.fit import listed
from spec.claims.identification import RootCoin


class Borrowed(Model):
    """Has another model's probabilities. Its `family` says if it gives its rows or rules too."""

    lender: Model

    def evaluate(self, sentences: Sequence[Sentence]) -> list[Fraction]:
        return self.lender.evaluate(sentences)

    def automaton_rows(self) -> Sequence[Row] | None:
        return self.lender.automaton_rows() if self.family == "rows" else super().automaton_rows()

    def grammar_rules(self) -> Numbered | None:
        return self.lender.grammar_rules() if self.family == "rules" else super().grammar_rules()

    def vocabulary(self) -> set[str]:
        return self.lender.vocabulary()

    @classmethod
    def read_code(cls, *_: object) -> NoReturn:
        raise ValueError("a borrowed model has no code")

    def write_code(self, *_: object) -> NoReturn:
        self.read_code()

    def __str__(self) -> str:
        return f"the {self.family} of {self.lender}"


_CHANCES = {
    "1/(n + 2)^2": None,
    "1/(3 - n)": None,
    "1/n": "at n = 0, '1/n' divides by 0",
    "1/(9*(3 - n)^2)": "at n = 3, ",
    "(n/9)^(n - 1)": "at n = 0, ",
    "(1/2)^(n/2 + 1)": "at n = 1, ",
    "3/2": "the chance",
}
REFUSED: list[tuple[Callable[[], object], str | None]] = [
    *(
        (partial(StoppingProgram, chance=text), why and f": key 'chance': {why}")
        for text, why in _CHANCES.items()
    ),
    (partial(Table.model_validate, {"entrys": {"a": 1}}), ": key 'entrys' is unknown"),
    (partial(Grammar.from_text, "S -> A [1]\nA -> 'a' [2/3]"), ", line 2: the weights of A sum"),
    (partial(Grammar.from_text, "S -> A [1]\n\nA -> B [1]"), ", line 3: "),
    (partial(Program, text="'a' )"), ": key 'text': the program has ')' after"),
    (partial(parse, "def weights(p):\n return 0.5"), ", line 2: at column 9, 0.5 is a float"),
    (lambda: NextTokenProgram(text="def weights(p): return 9**9**9").probability(""), ": a number"),
    (lambda: RootCoin(2).probability(("h",)), ": RootCoin only bounds its probabilities"),
    (partial(Sample, {"a": 0}), ": the sample is empty"),
    (lambda: list(listed(a=Fraction(1)).draws(1, 0)), ": Own cannot be sampled"),
]
"""A call, and how its error goes on after the name of the file. None if it is valid."""
