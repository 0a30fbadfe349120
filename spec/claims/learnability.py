"""Claims about how long a restriction takes to learn."""

from fractions import Fraction
from typing import NamedTuple

import mdl
from mdl import Code
from spec import reference
from spec.claims.claim import Condition, Origin, claim
from spec.claims.code_lengths import CEILINGS, IDEAL_LENGTHS

FEW_SYMBOLS, MANY_SYMBOLS = 200, 100_000
_CORPUS_WORDS = 385_000_000
_PROPORTIONAL = "Grammar cost is all symbols, at log2(total symbols) bits each, with no fixed part."
_COST_FORMULA = "The cost formula is a reconstruction: the paper refers to earlier work for it."
_INVENTED_COST = (
    "The witness uses a cost that we invented, with 60 fixed bits. The paper prints no costs, so "
    "this shows that the claim needs a hypothesis, and not that its own figures are wrong."
)


class Restriction(NamedTuple):
    """A restriction: the symbols and fixed bits that it adds, the rate q, and the count of b."""

    symbols: int
    fixed_bits: int
    q: Fraction
    b: int

    def needed(self, total_symbols: int, code: Code = Code.IDEAL) -> int:
        """The occurrences of b that pay for it."""
        cost = mdl.grammar_cost(
            self.symbols, 1, total_symbols=total_symbols, probability_bits=self.fixed_bits
        )
        return mdl.occurrences_needed(cost, mdl.saving(self.q, code))

    def years(self, total_symbols: int, code: Code = Code.IDEAL) -> Fraction:
        """The years in which a child hears that many."""
        return mdl.years_needed(self.needed(total_symbols, code), self.per_year)

    @property
    def per_year(self) -> Fraction:
        """The occurrences of b in a year."""
        return mdl.occurrences_per_year(self.b, _CORPUS_WORDS)


def years_agree(rule: Restriction, total_symbols: int, code: Code) -> bool:
    """The whole way from a rule to its years, the shipped formulas give the reference's answer."""
    cost = reference.grammar_cost(rule.symbols, total_symbols=total_symbols) + rule.fixed_bits
    needed = reference.occurrences_needed(cost, reference.saving(rule.q, code))
    per_year = reference.occurrences_per_year(rule.b, _CORPUS_WORDS)
    return rule.years(total_symbols, code) == reference.years_needed(needed, per_year)


def shrinkage(rule: Restriction) -> Fraction:
    """The years with 200 symbols over the years with 100,000."""
    return rule.years(FEW_SYMBOLS) / rule.years(MANY_SYMBOLS)


@claim(
    id="occurrences-needed-is-least",
    statement="The occurrences needed are the fewest whose savings add up to the grammar cost.",
    origin=Origin.PAPER,
    place="A Practical example, second paragraph",
    hypotheses=("Each occurrence saves more than 0 bits.",),
    caveat="The paper is not consistent about which sentences earn the saving. Its example "
    "credits each contracted infinitive, which is frame c. Its reasoning there, and its "
    "summary of the three factors, credit frame b, and we follow those.",
    code=("mdl.occurrences_needed", "mdl.saving"),
)
def is_least(cost: int, q: Fraction) -> bool:
    """In rationals, with no logarithm: (1 − q)^n ≤ 2^−cost at the n returned, and not before."""
    n = mdl.occurrences_needed(cost, mdl.saving(q))
    return n >= 0 and (1 - q) ** n * 2**cost <= 1 and (n == 0 or (1 - q) ** (n - 1) * 2**cost > 1)


@claim(
    id="three-factors",
    statement="A restriction takes longer to learn if it costs more, and less long if the "
    "forbidden form is more expected or its allowed twin is more frequent.",
    origin=Origin.PAPER,
    place="A Practical example, last paragraph",
    hypotheses=("The cost and the count of b are positive, and 0 < q < 1.",),
    condition=IDEAL_LENGTHS,
    survives="With ceilings the first and third factors still count. So does the second, in "
    "whole bits, once q passes 1/2.",
    cause=CEILINGS,
    code=("mdl.expected_rate", "mdl.saving", "mdl.occurrences_per_year", "mdl.years_needed"),
)
def each_factor_counts(rule: Restriction, higher_q: Fraction, code: Code) -> bool:
    """A dearer rule takes longer, a commoner b less long, and a higher q saves more on each b.

    Rounding to whole occurrences may hide the last in the years, but never reverses it.
    """
    years, saving = rule.years(MANY_SYMBOLS, code), mdl.saving(rule.q, code)
    dearer = rule._replace(fixed_bits=rule.fixed_bits + saving.divided_up(1))
    return (
        dearer.years(MANY_SYMBOLS, code) > years
        and rule._replace(b=rule.b + 1).years(MANY_SYMBOLS, code) < years
        and rule._replace(q=higher_q).years(MANY_SYMBOLS, code) <= years
        and mdl.saving(higher_q, code) > saving
    )


@claim(
    id="fewer-symbols-halve-years",
    statement="Going from 100,000 symbols to 200 cuts the years for every construction to "
    "about half.",
    origin=Origin.PAPER,
    place="Model Predictions",
    hypotheses=(
        _COST_FORMULA,
        "At least 8 occurrences are needed, so rounding matters little.",
    ),
    condition=Condition(statement=_PROPORTIONAL, predicate=lambda rule: not rule.fixed_bits),
    survives="The ratio is log 200 / log 100,000 = 0.460 when symbols are the whole cost, and "
    "near it when they are most of the cost.",
    caveat=_INVENTED_COST,
    code=("mdl.grammar_cost", "mdl.years_needed"),
)
def about_halves(rule: Restriction) -> bool:
    """The years with 200 symbols are from 0.4 to 0.6 of the years with 100,000."""
    return Fraction(2, 5) <= shrinkage(rule) <= Fraction(3, 5)


@claim(
    id="ranking-ignores-symbols",
    statement="The order of the constructions by learnability is the same for any total "
    "number of symbols.",
    origin=Origin.PAPER,
    place="Model Predictions",
    hypotheses=(_COST_FORMULA, "A gap of less than one occurrence counts as a tie."),
    condition=Condition(
        statement=_PROPORTIONAL,
        predicate=lambda first, second, *totals: not (first.fixed_bits or second.fixed_bits),
    ),
    survives="The paper's own fifteen constructions may well keep their order.",
    caveat=_INVENTED_COST,
    code=("mdl.grammar_cost", "mdl.years_needed"),
)
def keeps_its_order(first: Restriction, second: Restriction, total: int, other_total: int) -> bool:
    """Neither rule leads at one total and trails at the other, by more than rounding explains."""

    def leads(rule: Restriction, rival: Restriction, symbols: int) -> bool:
        return rule.years(symbols) <= rival.years(symbols) - 1 / rival.per_year

    totals = total, other_total
    return not (
        any(leads(first, second, symbols) for symbols in totals)
        and any(leads(second, first, symbols) for symbols in totals)
    )


@claim(
    id="learnability-differs-from-frequency",
    statement="Learnability and frequency can rank two constructions in opposite orders, "
    "because learnability also depends on the cost and on q.",
    origin=Origin.PAPER,
    place="Relation to entrenchment, second paragraph",
    hypotheses=(_COST_FORMULA,),
    caveat="The examples use costs and counts that we invented. They show that the orders can "
    "differ, and say nothing of the paper's own constructions.",
    code=("mdl.learnability", "mdl.entrenchment"),
)
def outranks_a_commoner_rule(rare: Restriction, common: Restriction) -> bool:
    """The first rule is the lower by entrenchment, and yet the higher by learnability."""
    frequency = [mdl.entrenchment(rule.per_year) for rule in (rare, common)]
    ease = [mdl.learnability(rule.years(MANY_SYMBOLS)) for rule in (rare, common)]
    return frequency[0] < frequency[1] and ease[0] > ease[1]
