"""Each kind of bound, and each count of steps, stays as it was recorded under small allowances.

The records guard tightness and the cost of a refusal. That an interval holds its number is checked
against a sum over sentences.
"""

from math import log2

import pytest

from cpi import (
    Geometric,
    Grammar,
    Mixture,
    Noisy,
    Program,
    StoppingProgram,
    Table,
    cross_entropy,
    divergence,
    entropy,
    likeliest_parse,
    likeliest_path,
    likeliest_sentences,
    mean_length,
)
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations import ambiguity, expectation, runs
from cpi.calculus.information import markov_bounds, measures, partial_sums, tail_bounds
from proofs.cases.fit import Own, automaton
from tests.cpi.calculus.small_models import sentences

G = Grammar.from_text
N = "n ~ geometric(4/5) from 0;"
MODELS = {
    "anbn": lambda: G("S -> 'a' S 'b' [1/5] | [4/5]"),
    "trees": lambda: G("S -> S S [1/10] | 'a' [9/10]"),
    "words": lambda: G("S -> S S [1/20] | 'a' [7/10] | 'b' [1/4]"),
    "tags": lambda: G(
        "S -> S S [1/20] | A [3/4] | 'a' [1/10] | 'b' [1/10]\nA -> 'a' [1/4] | 'b' [3/4]"
    ),
    "lossy": lambda: G("S -> S S [1/10] | 'a' [2/5] | 'b' [2/5] | D [1/10]\nD -> 'a' D [1]"),
    "hidden": lambda: automaton(
        ("3/4", [("a", 0, "1/8"), ("a", 1, "1/16"), ("b", 1, "1/16")]),
        ("7/8", [("a", 0, "1/32"), ("b", 0, "1/32"), ("b", 1, "1/16")]),
    ),
    "other": lambda: automaton(
        ("1/2", [("a", 0, "1/8"), ("a", 1, "1/8"), ("b", 0, "1/4")]),
        ("1/4", [("a", 0, "1/4"), ("b", 0, "1/4"), ("b", 1, "1/4")]),
    ),
    "sparse": lambda: automaton(
        (
            0,
            [("a", 0, "1/16"), ("b", 0, "1/16"), ("a", 1, "1/2"), ("b", 2, "1/4"), ("a", 2, "1/8")],
        ),
        (1, []),
        ("1/2", [("b", 3, "1/2")]),
        (0, [("b", 3, 1)]),
    ),
    "copy": lambda: Program(text=f"{N} x=('a' [1/2] | 'b' [1/2])^n x"),
    "pairs": lambda: Program(text="n ~ geometric(9/10) from 1; x=('a' [1/2] | 'b' [1/2])^n x"),
    "runs": lambda: Program(text=f"{N} x=('a' [3/4] | 'a' 'a' [1/4])^n x"),
    "doubling": lambda: Program(text=f"{N} 'a'^(2^n)"),
    "noisy": lambda: Noisy(model=MODELS["anbn"](), edits="1/8", strays="1/16", stray_length=1),
    "slips": lambda: Noisy(model=MODELS["lossy"](), edits="1/8"),
    "mixture": lambda: Mixture(components=[("1/4", MODELS["copy"]()), ("3/4", MODELS["anbn"]())]),
    "machines": lambda: Mixture(
        components=[("1/4", MODELS["hidden"]()), ("3/4", MODELS["sparse"]())]
    ),
    "numerals": lambda: Mixture(
        components=[("1/4", Geometric(stop="1/2")), ("3/4", MODELS["anbn"]())]
    ),
    "geometric": lambda: Geometric(stop="1/2"),
    "rising": lambda: StoppingProgram(chance="(n + 1)/(n + 2)"),
    "falling": lambda: StoppingProgram(chance="1/(n*n + 2)"),
    "own": lambda: Own(MODELS["anbn"]().probability),
    "table": lambda: Table(entries={"a": "1/3", "b b": "2/3"}),
}
TEXTS = [*sentences(4), *range(12)]


@pytest.fixture(autouse=True)
def _little_work(monkeypatch):
    monkeypatch.setattr(markov_bounds, "MAX_STEPS", 500)
    monkeypatch.setattr(partial_sums, "MAX_STEPS", 2000)
    monkeypatch.setattr(tail_bounds, "_MOST_SUMMED", 4)


def asked(question):
    name, *models = question.split()
    ask = {"H": entropy, "C": cross_entropy, "D": divergence, "L": mean_length}[name]
    return ask(*(MODELS[model]() for model in models))


BOUNDS = {
    "H trees": "[0.557651, 0.562208] a sentence may have several derivations",
    "H words": "[1.19003, 1.19036] a sentence may have several derivations",
    "H tags": "[1.18605, 1.31820] a sentence may have several derivations",
    "H lossy": "[0.970142, 1.59223] a sentence may have several derivations",
    "H hidden": "[1.26933, 1.29306] a sentence may have several derivations",
    "H sparse": "[1.37684, 1.44798] a sentence may have several derivations",
    "H runs": "[1.00417, 1.03828] a sentence may have several runs",
    "H noisy": "[0.920708, 2.10732] the model has noise",
    "H slips": "[0.848874, Infinity] the model has noise",
    "H mixture": "[0.964910, 1.44375] the mixture's components may overlap",
    "H numerals": "[1.80424, 1.98809] the mixture's components may overlap",
    "H rising": "[1.62444, 1.65799] the tail was only bounded",
    "H falling": "[1.29651, Infinity] the chance of stopping has no known floor",
    "H own": "[0, Infinity] the sum over a prefix's sentences is not known for Own",
    "L doubling": "[1.33114, Infinity] a count is an exponent",
    "L falling": "[0, 1] the mass is unknown",
    "L own": "[0, Infinity] the model has no automaton or grammar",
    "C hidden other": "[1.61334, 1.73331] a sentence can take several paths",
    "D hidden other": "[0.384617, 0.498992] a sentence can take several paths",
    "C sparse other": "[2.68152, 2.93420] a sentence can take several paths",
    "D sparse other": "[1.35592, 1.60859] a sentence can take several paths",
    "C anbn other": "[1.91963, 1.93000] only the likeliest sentences were summed",
    "D anbn other": "[1.01751, 1.02788] only the likeliest sentences were summed",
    "C copy other": "[1.66260, 2.23542] only the likeliest sentences were summed",
    "D copy other": "[0.636290, 1.20910] only the likeliest sentences were summed",
    "C pairs sparse": "[5.32986, 7.11243] only the likeliest sentences were summed",
    "D pairs sparse": "[3.96087, 5.74343] only the likeliest sentences were summed",
    "C anbn noisy": "[0.920903, 1.20198] the model is a mixture, or has noise",
    "D anbn noisy": "[0.0545894, 0.299561] the model is a mixture, or has noise",
    "C trees words": "[1.03876, 1.11914] a sentence may have several derivations",
    "D trees words": "[0.484756, 0.532892] a sentence may have several derivations",
    "C words lossy": "[1.46427, 1.57993] a sentence may have several derivations",
    "D words lossy": "[0.337986, 0.384034] a sentence may have several derivations",
    "C lossy words": "[0, 1.62276] a sentence may have several derivations",
    "D lossy words": "[-1, 0.0305367] a sentence may have several derivations",
    "C copy mixture": "[1.00592, 3.15242] the model is a mixture, or has noise",
    "D copy mixture": "[0.0898044, 2] the model is a mixture, or has noise",
    "C mixture other": "[1.85538, 2.00636] only the likeliest sentences were summed",
    "D mixture other": "[0.411638, 1.04145] only the likeliest sentences were summed",
    "C machines other": "[2.34692, 2.71186] a sentence can take several paths",
    "D machines other": "[0.648599, 0.971210] a sentence can take several paths",
    "C hidden machines": "[2.24887, 2.89468] a sentence can take several paths",
    "D hidden machines": "[1.09285, 1.73865] a sentence may have several derivations",
    "C geometric rising": "[2.14594, Infinity] only the likeliest sentences were summed",
    "D geometric rising": "[0.177191, Infinity] only the likeliest sentences were summed",
    "C falling geometric": "[0.5, Infinity] only the likeliest sentences were summed",
    "D falling geometric": "[-0.5, Infinity] only the likeliest sentences were summed",
    "C anbn own": "[0.902121, Infinity] only the likeliest sentences were summed",
    "D anbn own": "[0, Infinity] only the likeliest sentences were summed",
}


@pytest.mark.parametrize("question", BOUNDS)
def test_bounds_are_as_tight_as_recorded(question):
    found = asked(question)
    assert f"{found} {found.reason}" == BOUNDS[question]


@pytest.mark.parametrize("question", [question for question in BOUNDS if question[0] in "HC"])
def test_no_ceiling_is_below_a_partial_sum(question):
    models = [MODELS[name]().probabilities(TEXTS) for name in question.split()[1:]]
    partial = sum(p * -log2(q) for p, q in zip(models[0], models[-1], strict=True) if p)
    assert partial <= float(BOUNDS[question].split()[1].rstrip("]"))


def test_a_large_recursive_model_is_not_listed(monkeypatch):
    widths = []
    for most in 1, 2:
        monkeypatch.setattr(measures, "_MOST_LISTED_RULES", most)
        bounds = entropy(MODELS["words"]())
        widths.append(bounds.high - bounds.low)
    assert widths[0] > widths[1]


def test_iteration_stops_when_its_steps_are_spent(monkeypatch):
    monkeypatch.setattr(expectation, "MAX_SOLVED", 0)
    monkeypatch.setattr(expectation, "MAX_ITERATED", 60)
    found = mean_length(MODELS["hidden"]())
    assert f"{found} {found.reason}" == "[0.303999, 0.311476] the system is too large to solve"


TASKS = {
    "top anbn": lambda m: likeliest_sentences(m["anbn"](), 30),
    "top hidden": lambda m: likeliest_sentences(m["hidden"](), 12),
    "top trees": lambda m: likeliest_sentences(m["trees"](), 5),
    "top copy": lambda m: likeliest_sentences(m["copy"](), 4),
    "top noisy": lambda m: likeliest_sentences(m["noisy"](), 9),
    "top numerals": lambda m: likeliest_sentences(m["numerals"](), 6),
    "top rising": lambda m: likeliest_sentences(m["rising"](), 4),
    "parse": lambda m: likeliest_parse(m["tags"](), "a b a"),
    "path": lambda m: likeliest_path(m["hidden"](), "a b a"),
    "proof": lambda m: ambiguity.is_unambiguous(G("S -> 'a' S 'a' | 'b' S 'b' | ", skeleton=True)),
    "runs": lambda m: runs.mean_tokens(
        Program(text=f"{N} for i to n ('a'^(i * (n + 1)))").form.root
    ),
    "product": lambda m: cross_entropy(
        m["anbn"](), automaton(("1/2", [(t, 0, "1/4") for t in "ab"]))
    ),
    "rules": lambda m: cross_entropy(
        m["anbn"](), G("S -> 'a' T 'b' | \nT -> 'a' S 'b' | ", skeleton=True)
    ),
    "windows": lambda m: cross_entropy(m["hidden"](), m["other"]()),
    "numerals": lambda m: cross_entropy(m["geometric"](), m["rising"]()),
    "irrational": lambda m: mean_length(m["lossy"]()),
}
STEPS = {
    "top anbn": 664,
    "top hidden": 826,
    "top trees": 1337,
    "top copy": 3341,
    "top noisy": 16585,
    "top numerals": 1555,
    "top rising": 32,
    "parse": 577,
    "path": 10,
    "proof": 116,
    "runs": 23,
    "product": 24,
    "rules": 54,
    "windows": 2664,
    "numerals": 2240,
    "irrational": 810,
}


def steps_of(task, monkeypatch):
    taken, spend = [], Allowance.spend
    monkeypatch.setattr(Allowance, "spend", lambda self, n: (taken.append(n), spend(self, n)))
    TASKS[task](MODELS)
    return sum(taken)


@pytest.mark.parametrize("task", TASKS)
def test_work_is_charged_as_recorded(task, monkeypatch):
    assert steps_of(task, monkeypatch) == STEPS[task]
