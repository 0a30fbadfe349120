"""The built-in model families."""

from cpi.coding import register_families
from cpi.distribution import Model
from cpi.families.finite_state.automaton import Automaton
from cpi.families.finite_state.hidden_markov import HiddenMarkov
from cpi.families.finite_state.ngram import NGram
from cpi.families.geometric import Geometric
from cpi.families.grammar import Grammar
from cpi.families.mixture import Mixture
from cpi.families.next_token.model import NextTokenProgram
from cpi.families.noise.model import Noisy
from cpi.families.program.model import Program
from cpi.families.stopping import StoppingProgram
from cpi.families.table import Table

# A family's position is part of its models' codes, so new ones go at the end.
FAMILIES: tuple[type[Model], ...] = (
    Table,
    Geometric,
    Mixture,
    StoppingProgram,
    Automaton,
    NGram,
    HiddenMarkov,
    Program,
    Grammar,
    Noisy,
    NextTokenProgram,
)
register_families(FAMILIES)
