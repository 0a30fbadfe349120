"""Next-token programs against their Lean definition: weights, failures, probabilities and bits.

- `cpi.NextTokenProgram` is compared with `Program.weights`, `Program.probability` and
  `Program.code`, on generated programs with up to 4 tokens, and each operator on values of every
  type. Python parses the text, and Lean is given the tree. Lean has no limit on work, so it says
  nothing of `TooLarge`.
- `cpi.MDLLearner` is compared with `Program.learner` and `Program.ofCode`, on two programs, to each
  side of the draw at which the guess changes.
"""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi import MDLLearner, ModelClass, NextTokenProgram, Sample, encode_model
from cpi.families.next_token import running
from cpi.families.next_token.tree import Kind
from cpi.forms.next_token import FailedStep
from tests.cpi.families.next_token.generated import program_texts

RENAMED = {"USUB": "neg", "UADD": "pos", "MULT": "mul", "NOTIN": "not_in"}
RENAMED |= {"NOTEQ": "ne", "LTE": "le", "GTE": "ge"}
PRIMES = """
def weights(prefix):
    n = len(prefix)
    return {"a": 2, None: n > 1 and all(n % k != 0 for k in range(2, n))}
"""


def as_lean(nodes):
    return [
        {
            "kind": RENAMED.get(node.kind.name, node.kind.name.lower()),
            "label": 0 if node.kind is Kind.TOKEN else node.label,
            "text": node.label if node.kind is Kind.TOKEN else "",
            "children": as_lean(node.children),
        }
        for node in nodes
    ]


def step(evaluator, prefix):
    """The weights above 0, in order. A step that fails has none."""
    try:
        return list(evaluator.weights(prefix).items())
    except FailedStep:
        return []


def same_steps(ask, program, prefixes):
    """The weights after each prefix, on which Python and Lean agree. So they do on the bits."""
    evaluator, tree = running.Evaluator(program.tree), as_lean(program.tree)
    shipped = [step(evaluator, prefix) for prefix in prefixes]
    defined = ask("programSteps", tree, prefixes)
    for prefix, own, (weights, chances) in zip(prefixes, shipped, defined, strict=True):
        total = sum(weight for _, weight in own)
        shares = [(token, Fraction(weight) / total) for token, weight in own]
        assert shares == [(token, Fraction(*p)) for token, p in chances], prefix
        assert not own or own == [(token, Fraction(*w)) for token, w in weights if w[0]], prefix
    bits = encode_model(program)
    assert ask("programIsValid", tree)
    assert ask("programCode", tree) == ask("programRecode", bits) == bits
    return shipped


def same_probabilities(ask, program, sentences):
    shipped = program.probabilities(sentences)
    defined = ask("programProbabilities", as_lean(program.tree), sentences)
    assert list(shipped) == [Fraction(*p) for p in defined]
    return shipped


@given(
    program_texts(),
    st.lists(st.lists(st.sampled_from("ab"), max_size=4).map(tuple), min_size=1, max_size=4),
)
def test_generated_programs(ask, text, sentences):
    program = NextTokenProgram(text=text)
    same_steps(ask, program, sentences)
    same_probabilities(ask, program, sentences)


OPERANDS = """
0, 2, -3, -7 / 2, None, "a", "é", (), (2, -3), (2, "a"), (2, -3, 0), range(2, -4, -5),
{2: 0, "a": (2,)}, {"a": (2,), 4 / 2: False}, ((2, 0), {})
"""
PLACES = "None, 0, 1, -1, 2, -2, 7, -7, 1 / 2"


def probing(expression, operands, variables):
    """A program that works out the expression on the operands that the prefix picks.

    The count of "?" picks a way to turn the result into weights. Each type fails some of them.
    """
    picks = "".join(f"    {name} = VALUES[prefix.count('{name}')]\n" for name in variables)
    return NextTokenProgram(
        text=f"""
VALUES = ({operands})
def weights(prefix):
{picks}    result = {expression}
    way = prefix.count("?")
    if way == 0:
        same = sum(2**i for i in range(len(VALUES)) if result == VALUES[i])
        return {{None: 1, "true": not not result, "same": same}}
    elif way == 1:
        return {{None: 1, "size": abs(result), "sign": result < 0}}
    digits = 0
    for member in result:
        digits = 50 * digits + 1 + sum(i for i in range(len(VALUES)) if member == VALUES[i])
    return {{None: 1, "members": digits, "tuple": result[:0] == () if result != {{}} else 2}}
"""
    )


def every_case(ask, expression, operands, size, variables):
    names = [*variables, "?"]
    prefixes = [
        tuple(name for name, count in zip(names, counts, strict=True) for _ in range(count))
        for counts in product(*[range(size)] * len(variables), range(3))
    ]
    steps = same_steps(ask, probing(expression, operands, variables), prefixes)
    assert any(steps)
    assert not all(steps)


@pytest.mark.parametrize(
    "expression",
    [
        *(f"x {op} y" for op in ("+", "-", "*", "/", "//", "%", "**", "and", "or")),
        *(f"x {op} y" for op in ("==", "!=", "<", "<=", ">", ">=", "in", "not in")),
        *("x[y]", "x.count(y)", "min(x, y)", "max(x, y)", "range(x, y)"),
        *("{x: 0, y: 2}[x]", "{x: y, 2: 0} == {2: 0, y: x}"),
    ],
)
def test_each_operator_on_every_two_operands(ask, expression):
    every_case(ask, expression, OPERANDS, 15, "xy")


@pytest.mark.parametrize(
    "expression",
    [
        *("-x", "+x", "not x", "0 if x else 2", "{k: 0 for k in x}", "sum(a for a, b in (x, x))"),
        *(f"{name}(x)" for name in ("len", "abs", "sum", "min", "max", "all", "any")),
        *("any(1 / k for k in x)", "all(k + 3 for k in x)", "all(j for k in x for j in k if j)"),
    ],
)
def test_each_function_on_every_operand(ask, expression):
    every_case(ask, expression, OPERANDS, 15, "x")


@pytest.mark.parametrize("expression", ["(0, 1, 2, 7)[x:y:z]", "range(3)[x:y:z]", "range(x, y, z)"])
def test_slices_and_ranges(ask, expression):
    every_case(ask, expression, PLACES, 9, "xyz")


@pytest.mark.parametrize(
    "result",
    [
        *("None", "()", "{}", "{'a': 0}", "{'a': 1, None: -1}", "{'a': 1, 2: 0}"),
        *("{'a': 1, None: None}", "{'a': 1, 'a': 0}", "{None: unset}", "{None: nothing()}"),
    ],
)
def test_a_step_that_fails_gives_nothing(ask, result):
    text = f"def nothing(): pass\ndef weights(p):\n if p: unset = 1\n return {result}"
    assert same_steps(ask, NextTokenProgram(text=text), [()]) == [[]]


def test_a_constant_that_fails_fails_every_step(ask):
    program = NextTokenProgram(text="UNUSED = 1 / 0\ndef weights(p): return {None: 1}")
    assert same_steps(ask, program, [(), ("a",)]) == [[], []]


def test_the_learner_picks_the_program_that_python_does(ask):
    texts = [f"def weights(p): return {{'a': 1, None: {ends}}}" for ends in ("1", "len(p) > 7")]
    programs, sentence = [NextTokenProgram(text=text) for text in texts], ("a",) * 8
    places = [int(f"1{encode_model(program)[::-1]}", 2) - 1 for program in programs]
    learner = MDLLearner(ModelClass(programs, encode_model))
    for draws, winner in zip((2, 3), programs, strict=True):
        assert learner.guess(Sample([sentence] * draws)) == winner
        (guess,) = ask("programGuess", places, [sentence] * draws, [sentence])
        assert Fraction(*guess) == winner.probability(sentence)


def test_the_comparison_catches_planted_faults(ask, monkeypatch):
    sentences = [("a",) * n for n in range(6)]
    assert same_probabilities(ask, NextTokenProgram(text=PRIMES), sentences)[3] == Fraction(2, 9)
    with monkeypatch.context() as patch:
        patch.setattr(running, "all", any, raising=False)
        for compare in same_steps, same_probabilities:
            with pytest.raises(AssertionError):
                compare(ask, NextTokenProgram(text=PRIMES), sentences)
    monkeypatch.setattr("cpi.families.next_token.code._KINDS", list(Kind)[::-1])
    with pytest.raises(AssertionError):
        same_steps(ask, NextTokenProgram(text=PRIMES), [])
