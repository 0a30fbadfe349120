"""A grammar's length in the paper's symbol code, as we reconstruct it."""

from cpi.coding import encode_model
from cpi.distribution import Model
from cpi.families.grammar import Grammar
from cpi.families.noise.model import Noisy
from mdl.acquisition import PROBABILITY_BITS, TOTAL_SYMBOLS, grammar_cost, grammar_size
from mdl.bits import Bits
from mdl.errors import InputError


def symbol_bits(model: Model, total_symbols: int = TOTAL_SYMBOLS) -> Bits:
    """log2(total_symbols) bits for each symbol of a grammar, and log2(100) for each probability.

    This is a price, and no code that could be read back: a finer weight costs no more. The paper
    has no noise, so that costs what it adds to `encode_model`.

    >>> print(symbol_bits(Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]"), total_symbols=256))
    50 + log2(25)
    """
    if isinstance(model, Noisy):
        noise = len(encode_model(model)) - len(encode_model(model.model))
        return symbol_bits(model.model, total_symbols) + noise
    if not isinstance(model, Grammar):
        raise InputError(
            f"the symbol code prices only grammars, and this model's family is {model.family}",
            "write it as a PCFG, or use the default code",
        )
    return grammar_cost(
        *grammar_size(model.grammar_rules()),
        total_symbols=total_symbols,
        probability_bits=PROBABILITY_BITS,
    )
