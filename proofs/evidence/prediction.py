"""Evidence that years, from counts or from two grammars, follow the learnability formulas."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product

import cpi
from proofs.checks.agreement import agreement
from proofs.checks.trial import Case
from spec import reference
from spec.claims.agreement import as_length
from spec.claims.families import defined_bits

_WORDS, _TOTAL_SYMBOLS = 7_000_000, 300
_GROWTH = {"symbols": 4, "probabilities": 1}
_GRAMMARS = (
    "S -> 'a' [1]",
    "S -> 'a' S 'b' [1/3] | [2/3]",
    "S -> A B A [1/2] | 'c' [1/4] | B [1/4] \n A -> 'a' 'a' [1] \n B -> A [1/7] | 'b' [6/7]",
)
_HUNDREDTHS = reference.ideal_length("1/100")
"""The bits of one probability, written to two decimal places."""


def prediction_agrees(b: int, c: int, d: int, smoothing: Fraction, words_per_year: int) -> bool:
    """From frame counts on, each step of a prediction is the reference's, under both codes."""
    from mdl.corpus import Assumptions, Counts, predict

    counts = {"a": 0, "b": b, "c": c, "d": d}
    row = {"name": "any", "words": _WORDS, "grammar": _GROWTH, "counts": counts}
    [found] = predict(
        Counts.model_validate({"words": _WORDS, "constructions": [row]}),
        Assumptions(
            smoothing=smoothing, words_per_year=words_per_year, total_symbols=_TOTAL_SYMBOLS
        ),
    )
    cost = reference.grammar_cost(
        **_GROWTH, total_symbols=_TOTAL_SYMBOLS, probability_bits=_HUNDREDTHS
    )
    q = reference.expected_rate(c, d, smoothing)
    per_year = reference.occurrences_per_year(b, _WORDS, words_per_year)
    years = {}
    for code, estimate in ("ideal", found.ideal), ("ceiling", found.ceiling):
        saving = reference.saving(q, code)
        needed = reference.occurrences_needed(cost, saving)
        years[code] = reference.years_needed(needed, per_year)
        given = estimate and (
            as_length(estimate.saving),
            estimate.occurrences_needed,
            estimate.years,
        )
        if given != (saving, needed, years[code]):
            return False
    logs = [as_length(x) for x in (found.learnability, found.entrenchment) if x is not None]
    defined = [reference.learnability(years["ideal"]), reference.entrenchment(per_year)]
    return (found.q, found.occurrences_per_year, logs) == (q, per_year, defined)


def _symbol_length(grammar: cpi.Grammar, total_symbols: int) -> reference.Length:
    names = dict.fromkeys(rule.left for rule in grammar.rules)
    rules = [[rule.right for rule in grammar.rules if rule.left == name] for name in names]
    return reference.grammar_cost(
        *reference.grammar_size(rules), total_symbols=total_symbols, probability_bits=_HUNDREDTHS
    )


def symbol_code_agrees(text: str, total_symbols: int, edits: Fraction) -> bool:
    """A grammar has the reference's length in the symbol code, and noise adds its own bits."""
    grammar = cpi.Grammar.from_text(text)
    noisy = cpi.Noisy(model=grammar, edits=edits)
    length = _symbol_length(grammar, total_symbols)
    found = [as_length(cpi.symbol_bits(model, total_symbols)) for model in (grammar, noisy)]
    return found == [length, length + (defined_bits(noisy) - defined_bits(grammar))]


def routes_agree(old: str, new: str, counts: Mapping[str, int], b: str, total_symbols: int) -> bool:
    """Two grammars that differ only on b cross in the years that the formulas give from counts.

    The formulas wait for a whole b, and the crossover for a whole draw, so it may be one b sooner.
    """
    first, second = grammars = cpi.Grammar.from_text(new), cpi.Grammar.from_text(old)
    sample = cpi.Sample(counts)
    [change] = cpi.compare(grammars, sample, total_symbols=total_symbols).changes
    years = cpi.years_to_hear(change.draws, sample, _WORDS)
    lengths = [len(text.split()) for text, count in counts.items() for _ in range(count)]
    cost = _symbol_length(first, total_symbols) - _symbol_length(second, total_symbols)
    saving = reference.saving(1 - second.probability(b) / first.probability(b))
    needed = reference.occurrences_needed(cost, saving)
    per_year = reference.occurrences_per_year(counts[b], sum(lengths), _WORDS)
    one_draw = reference.years_to_hear(1, lengths, _WORDS)
    return (
        change.draws
        == reference.occurrences_needed(cost, saving * Fraction(counts[b], sample.size))
        and years == reference.years_to_hear(change.draws, lengths, _WORDS)
        and reference.years_needed(needed - 1, per_year) < years
        and years < reference.years_needed(needed, per_year) + one_draw
    )


def _restrictions() -> Iterator[Case]:
    """*Fall* takes no object, where *drop* takes one at the rate q."""
    for q, b, total_symbols in product((Fraction(1, 2), Fraction(2, 7)), (1, 9), (256, 100_000)):
        forms = f"Object -> 'it' [{q}] | [{1 - q}]"
        old = f"S -> Verb Object [1] \n Verb -> 'fall' [1/2] | 'drop' [1/2] \n {forms}"
        new = f"S -> A [1/2] | B [1/2] \n A -> 'drop' Object [1] \n B -> 'fall' [1] \n {forms}"
        yield old, new, {"fall": b, "drop it": 3, "drop": 4}, "fall", total_symbols


CHECKS = {
    "three-factors": [
        agreement(
            prediction_agrees,
            lambda: product((1, 90), (2, 30), (7,), (Fraction(0), Fraction(1, 2)), (10**6, 10**7)),
        ),
        agreement(
            symbol_code_agrees, lambda: product(_GRAMMARS, (200, 100_000), (Fraction(1, 10),))
        ),
        agreement(routes_agree, _restrictions),
    ]
}
