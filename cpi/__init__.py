"""Computable probability identification: distributions, sampling and learners.

The public API is the names below, and the `__all__` of `cpi.files` and `cpi.search`.
"""

from cpi.adversary import Diagonal, UnboundedDiagonal, diagonal_adversary
from cpi.bayes import posterior
from cpi.bound import (
    error_bound,
    expected_overgeneralisation,
    necessary_draws,
    overgeneralisation_bound,
    sufficient_draws,
)
from cpi.calculus.information.estimates import DivergenceEstimate, estimate_divergence
from cpi.calculus.information.losses import TokenLoss, token_losses
from cpi.calculus.information.measures import cross_entropy, divergence, entropy
from cpi.calculus.lengths import length_probabilities, mean_length
from cpi.calculus.likeliest.sentences import likeliest_sentences
from cpi.calculus.likeliest.viterbi import Parse, StatePath, likeliest_parse, likeliest_path
from cpi.calculus.prefixes.probabilities import (
    Surprisal,
    next_tokens,
    prefix_probability,
    surprisals,
)
from cpi.calculus.sameness.verdicts import Sameness, diff
from cpi.certificate import Certificate, Fit
from cpi.classes import Candidate, ModelClass, all_models, rational_dice
from cpi.coding import decode_model, encode_model
from cpi.comparison import compare, years_to_hear
from cpi.dependence.chain import MarkovChain
from cpi.dependence.independence import IndependenceTest
from cpi.distribution import ComputableDistribution, Distribution, Model
from cpi.families.finite_state.automaton import Automaton
from cpi.families.finite_state.hidden_markov import HiddenMarkov
from cpi.families.finite_state.ngram import NGram
from cpi.families.geometric import Geometric
from cpi.families.grammar import Grammar
from cpi.families.mixture import Mixture
from cpi.families.next_token.model import NextTokenProgram
from cpi.families.noise.model import Noisy
from cpi.families.own import NextTokenDistribution
from cpi.families.program.model import Program
from cpi.families.stopping import StoppingProgram
from cpi.families.symbol_code import symbol_bits
from cpi.families.table import Table
from cpi.fit.verdict import fit_is_rejected
from cpi.judge import choose
from cpi.learners import Learner, MDLLearner, ThresholdLearner
from cpi.sample import Independence, Sample, Sentence
from cpi.source import Source

__all__ = [
    "Automaton",
    "Candidate",
    "Certificate",
    "ComputableDistribution",
    "Diagonal",
    "Distribution",
    "DivergenceEstimate",
    "Fit",
    "Geometric",
    "Grammar",
    "HiddenMarkov",
    "Independence",
    "IndependenceTest",
    "Learner",
    "MDLLearner",
    "MarkovChain",
    "Mixture",
    "Model",
    "ModelClass",
    "NGram",
    "NextTokenDistribution",
    "NextTokenProgram",
    "Noisy",
    "Parse",
    "Program",
    "Sameness",
    "Sample",
    "Sentence",
    "Source",
    "StatePath",
    "StoppingProgram",
    "Surprisal",
    "Table",
    "ThresholdLearner",
    "TokenLoss",
    "UnboundedDiagonal",
    "all_models",
    "choose",
    "compare",
    "cross_entropy",
    "decode_model",
    "diagonal_adversary",
    "diff",
    "divergence",
    "encode_model",
    "entropy",
    "error_bound",
    "estimate_divergence",
    "expected_overgeneralisation",
    "fit_is_rejected",
    "length_probabilities",
    "likeliest_parse",
    "likeliest_path",
    "likeliest_sentences",
    "mean_length",
    "necessary_draws",
    "next_tokens",
    "overgeneralisation_bound",
    "posterior",
    "prefix_probability",
    "rational_dice",
    "sufficient_draws",
    "surprisals",
    "symbol_bits",
    "token_losses",
    "years_to_hear",
]
