"""The checks of scorers and samplers, run on NLTK, hmmlearn and genlm-grammar.

Run `python -m benchmarks.other_libraries [LIBRARY ...]`. It prints what each check finds.
"""

import math
import sys
from functools import cache
from importlib.metadata import version

import numpy as np
from hypothesis import strategies as st

from cpi import Grammar
from proofs import check_sampler, check_scorer
from spec.strategies import grammars, hidden_markovs

TOLERANCE = 1e-9


def nltk_inside(grammar, sentence):
    """The sum over the parses that NLTK's inside parser returns."""
    from nltk import PCFG, InsideChartParser, Nonterminal, ProbabilisticProduction

    rules = [
        ProbabilisticProduction(
            Nonterminal(rule.left),
            [Nonterminal(s) if isinstance(s, str) else s.token for s in rule.right],
            prob=float(rule.weight),
        )
        for rule in grammar.rules
    ]
    if not set(sentence) <= grammar.vocabulary():
        return 0  # NLTK raises ValueError here, as it documents.
    parser = InsideChartParser(PCFG(rules[0].lhs(), rules))
    return math.fsum(tree.prob() for tree in parser.parse(sentence))


@cache
def genlm_grammar(grammar):
    """Nonterminals are wrapped, since they share one name space with the tokens."""
    from genlm.grammar import CFG, Float

    built = CFG(R=Float, S=(grammar.rules[0].left,), V=grammar.vocabulary())
    for rule in grammar.rules:
        right = [(s,) if isinstance(s, str) else s.token for s in rule.right]
        built.add(float(rule.weight), (rule.left,), *right)
    return built


def genlm_cky(grammar, sentence):
    """What a grammar gives when called."""
    return genlm_grammar(grammar)(sentence)


def genlm_earley(grammar, sentence):
    """What its Earley parser gives."""
    from genlm.grammar.parse.earley import Earley

    return Earley(genlm_grammar(grammar))(sentence)


@cache
def hmmlearn_model(model):
    """The model and its tokens. hmmlearn cannot stop, so a last state emits None and restarts."""
    from hmmlearn.hmm import CategoricalHMM

    def row(moves):
        return [*(dict(moves.next).get(n, 0) for n in range(len(model.states))), moves.stop]

    tokens = [*sorted(model.vocabulary()), None]
    emitted = [*(dict(state.emit) for state in model.states), {None: 1}]
    built = CategoricalHMM(len(emitted), n_features=len(tokens))
    built.startprob_ = np.array(row(model.start), float)
    built.transmat_ = np.array([row(moves) for moves in (*model.states, model.start)], float)
    built.emissionprob_ = np.array([[emit.get(t, 0) for t in tokens] for emit in emitted], float)
    return built, tokens


def hmmlearn_score(model, sentence):
    """The chance that the stream begins with the sentence and then None."""
    built, tokens = hmmlearn_model(model)
    if not set(sentence) <= set(tokens):
        return 0  # It has no number for this token.
    return math.exp(built.score([[tokens.index(token)] for token in (*sentence, None)]))


def hmmlearn_sample(model, count, seed):
    """The first sentences of one stream."""
    built, tokens = hmmlearn_model(model)
    generator, state, sentences = np.random.RandomState(seed), None, [[]]
    while (missing := count + 1 - len(sentences)) > 0:
        numbers, states = built.sample(missing + 8, generator, currstate=state)
        # A continued stream begins by emitting again from the state that it is given.
        for (number,) in numbers[state is not None :].tolist():
            if tokens[number] is None:
                sentences.append([])
            else:
                sentences[-1].append(tokens[number])
        state = states[-1]
    return sentences[:count]


def nltk_checks():
    """It lists every parse, so the sentences are kept short."""
    for name, models in {
        "no empty rule, no cycle": grammars(empty_rules=False, cycles=False),
        "empty rules": grammars(cycles=False),
        "an empty rule in use": st.just(Grammar.from_text("S -> 'a' A [1]\nA -> [1]")),
        "a cycle": st.just(Grammar.from_text("S -> S [1/2] | 'a' [1/2]")),
    }.items():
        yield name, check_scorer(nltk_inside, models, TOLERANCE, longest=5)


def genlm_checks():
    """It drops changes below 10^−12 when it removes empty rules, so tiny weights go apart."""
    for score in genlm_cky, genlm_earley:
        yield "no tiny weight", check_scorer(score, grammars(extreme_weights=False), TOLERANCE)
    yield "no empty rule", check_scorer(genlm_cky, grammars(empty_rules=False), TOLERANCE)
    yield "any grammar", check_scorer(genlm_cky, grammars(), TOLERANCE)
    critical = st.just(Grammar.from_text("S -> S S [1/2] | [1/2]"))
    yield "a critical grammar", check_scorer(genlm_cky, critical, TOLERANCE)


def hmmlearn_checks():
    """Its scorer, then its sampler."""
    yield "any model", check_scorer(hmmlearn_score, hidden_markovs(), TOLERANCE)
    yield "any model", check_sampler(hmmlearn_sample, hidden_markovs())


CHECKS = {"nltk": nltk_checks, "hmmlearn": hmmlearn_checks, "genlm-grammar": genlm_checks}

if __name__ == "__main__":
    for library in sys.argv[1:] or CHECKS:
        for about, result in CHECKS[library]():
            print(f"{library} {version(library)}, {about}\n{result}\n", flush=True)
