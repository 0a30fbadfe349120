from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpi.families.next_token import running
from cpi.families.next_token.parsing import parse
from cpi.families.next_token.running import Evaluator
from cpi.families.next_token.tree import Kind
from cpi.forms.next_token import FailedStep
from mdl.errors import TooLarge
from proofs.cases.next_token import operations
from spec.claims.families import steps_as_defined
from spec.reference.families import NextTokenProgram as Defined
from tests.cpi.families.next_token.generated import cpython_weights, program_text, program_texts
from tests.proofs.faults.families import wrong_result


def function(*lines):
    return "def weights(p):\n" + "".join(f"    {line}\n" for line in lines)


def weights(text, prefix=()):
    try:
        return Evaluator(parse(text)).weights(prefix)
    except FailedStep:
        return {}


@given(program_texts(), st.lists(st.sampled_from("ab"), max_size=4).map(tuple))
def test_a_step_is_what_cpython_and_the_reference_make_of_it(text, prefix):
    assert weights(text, prefix) == cpython_weights(text, prefix)
    assert weights(text, prefix) == Defined(text=text).weights(prefix)


def test_generated_programs_have_every_kind_and_both_work_and_fail():
    texts = [program_text(Random(seed)) for seed in range(150)]
    nodes = [node for text in texts for node in parse(text)]
    for node in nodes:
        nodes += node.children
    assert {node.kind for node in nodes} == set(Kind)
    assert 30 < sum(bool(weights(text, ("a",))) for text in texts) < 130


def test_each_operator_is_the_references_and_succeeds_on_some_operands():
    for text, prefixes in operations():
        assert steps_as_defined(text, prefixes), text
        assert any(map(Defined(text=text).weights, prefixes)), text


@pytest.mark.parametrize("kind", list(Kind)[7:40], ids=lambda kind: kind.name)
def test_the_audits_cases_notice_a_wrong_result_from_each_operator(kind, monkeypatch):
    wrong_result(kind)(monkeypatch.setattr)
    assert not all(steps_as_defined(*case) for case in operations())


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2 ** -2 + 1 / 3", Fraction(7, 12)),
        ("(5, 6, 7)[4 / 2]", 7),
        ("True + True", 2),
        ("0 or () or 3", 3),
        ("1 + (2 < 1 < 1 / 0)", 1),
        ("any(1 / k for k in (1, 0))", 1),
        ("any(k > 2 for k in range(10 ** 18))", 1),
        ("len(range(10 ** 18)[::10 ** 17])", 10),
        ("{1: 2, True: 3, 2 / 2: 4}[1]", 4),
        ("{1: 2, 3: 4} == {3: 4, 1: 2}", 1),
        ("range(2) != (0, 1)", 1),
        ("{(1, 'a'): 5}[1, 'a']", 5),
        ("-7 // 2 + 5", 1),
        ("(-7 / 2) % 2", Fraction(1, 2)),
        ("(-1) ** 10 ** 100", 1),
        ("10 ** 30 > 10 ** 29", 1),
        ("sum(1 for p in (p, p) for _ in range(2) for _ in range(3))", 12),
    ],
)
def test_values(expression, value):
    text = function(f"return {{None: {expression}}}")
    assert weights(text) == cpython_weights(text, ()) == {None: value}
    assert type(weights(text)[None]) is type(value)


def test_a_range_is_not_searched_for_what_is_no_integer():
    assert weights(function("return {None: 1 / 2 not in range(10 ** 18)}")) == {None: 1}


def test_an_empty_tuple_may_be_repeated_any_number_of_times():
    assert weights(function("return {None: () * 10 ** 30 == (1,) * -(10 ** 30)}")) == {None: 1}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x = 1 / 0", "division by 0"),
        ("x = 0 ** -1", "division by 0"),
        ("x = p[1]", "index out of range"),
        ("x = {}[1]", "no such key"),
        ("x = {{}: 1}", "unhashable"),
        ("x = 4 ** (1 / 2)", "not a whole number"),
        ("x = p + 1", "no number"),
        ("x = p[0] + p[0]", "no number"),
        ("x = len(p[0])", "no members"),
        ("x = {}.count(1)", "members to count"),
        ("x = max(())", "greatest of nothing"),
        ("x = p < 1", "not supported"),
        ("x += 1", "read before it is set"),
        ("x, y = p", "1 values are unpacked into 2"),
        ("return", "no dict"),
        ("return {1: 1}", "neither a token nor None"),
        ("return {'a': 2, None: -1}", "negative"),
        ("return {'a': p}", "no number"),
        ("return {'a': 0}", "no weight is above 0"),
    ],
)
def test_a_step_that_fails_gives_its_cause_and_line(line, cause):
    text = function("if p:", f"    {line}", "return {None: 1}")
    with pytest.raises(FailedStep, match=cause) as caught:
        Evaluator(parse(text)).weights(("a",))
    assert caught.value.line == 3
    assert Defined(text=text).weights(("a",)) == {}


def test_a_constant_that_fails_makes_every_step_fail():
    evaluator = Evaluator(parse("A = 1\nB = A / 0\n" + function("return {None: 1}")))
    for _ in range(2):
        with pytest.raises(FailedStep, match="line 2: division by 0"):
            evaluator.weights(())


def test_constants_that_are_too_dear_together_are_refused_every_time(monkeypatch):
    monkeypatch.setattr(running, "MAX_STEP_WORK", 1_000)
    evaluator = Evaluator(parse("A = (0,) * 600\nB = A * 1\n" + function("return {None: 1}")))
    for prefix in (), (), ("a",):
        with pytest.raises(TooLarge, match="work"):
            evaluator.weights(prefix)


def test_weights_whose_sum_cancels_still_pay_for_their_common_denominator():
    tokens = "T = " + "".join(f"'t{k}', " for k in range(2_000))
    weight = "k % 2 + (-1) ** k / (2 ** 900 + k // 2)"
    with pytest.raises(TooLarge, match=r"bits|work"):
        weights(tokens + "\n" + function(f"return {{T[k]: {weight} for k in range(len(T))}}"))


def test_a_name_that_is_assigned_is_local_in_the_whole_function():
    text = "k = 1\n" + function("x = k", "k = 2", "return {None: x}")
    assert weights(text) == cpython_weights(text, ()) == {}


def test_a_loop_may_return_and_a_function_that_does_not_gives_none():
    text = "def f(): pass\n" + function("for k in range(9):", "    if k: return {f(): k}")
    assert weights(text) == {None: 1}


def nested(times, step):
    return ["t = u = ()", f"for _ in range({times}):", f"    t, u = {step}"]


SHARED, DEEP = nested(45, "(t, t), (u, u)"), nested(5_000, "(t,), (u,)")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["x = 9 ** 9 ** 9 ** 9"], "bits"),
        (["x = (1 / 2) ** -(10 ** 9)"], "bits"),
        (["x = 3", "for _ in range(99): x *= x"], "bits|work"),
        (["x = 1 / 3", "for _ in range(99): x = x * x + 1"], "bits|work"),
        (["x = sum(1 / k for k in range(1, 10 ** 9))"], "work"),
        (["return {'a': 1 / 3 ** 900, 'b': 1 / 5 ** 900, None: 1 / 7 ** 900}"], "work"),
        (["x = range(10 ** 30)"], "range"),
        (["x = range(9)[:: 10 ** 30]"], "range"),
        (["x = sum(range(10 ** 18))"], "work"),
        (["x = all(range(1, 10 ** 18))"], "work"),
        (["x = {k: k for k in range(10 ** 18)}"], "work"),
        (["x = {k * (2 ** 61 - 1): k for k in range(10 ** 5)}"], "work"),
        (["for i in range(999):", "    for j in range(999): pass"], "work"),
        (["x = (1,) * 10 ** 30"], "work"),
        (nested(99, "t + t + (1,), u"), "work"),
        ([*SHARED, "x = t == u"], "work"),
        ([*SHARED, "x = t < u"], "work"),
        ([*SHARED, "x = t in (u,)"], "work"),
        ([*SHARED, "x = {t: 1}"], "work"),
        ([*SHARED, "x = max(t, u)"], "work"),
        ([*nested(40, "{1: t, 2: t}, {1: u, 2: u}"), "x = t == u"], "work"),
        ([*DEEP, "x = t == u"], "nests"),
        ([*DEEP, "x = t in {}"], "nests"),
        ([*nested(5_000, "{1: t}, {1: u}"), "x = t == u"], "nests"),
    ],
    ids=lambda value: value[-1][:40] if isinstance(value, list) else value,
)
def test_a_step_past_a_limit_is_refused(lines, cause, monkeypatch):
    monkeypatch.setattr(running, "MAX_STEP_WORK", 1_500 if "return" in lines[0] else 200_000)
    with pytest.raises(TooLarge, match=cause):
        weights(function(*lines))


def test_a_product_past_the_limit_on_bits_is_refused():
    with pytest.raises(TooLarge, match="bits"):
        weights(function("x = 2 ** 150_000", "x *= x"))


@pytest.mark.parametrize(("length", "cause"), [(30, "work"), (90, "calls nest")])
def test_a_chain_of_functions_that_call_each_other_twice_is_refused(length, cause, monkeypatch):
    monkeypatch.setattr(running, "MAX_STEP_WORK", 200_000)
    chain = "".join(f"def f{k + 1}(): return f{k}() + f{k}()\n" for k in range(length))
    with pytest.raises(TooLarge, match=cause):
        weights("def f0(): return 1\n" + chain + function(f"return {{None: f{length}()}}"))


def test_each_step_has_the_whole_limit(monkeypatch):
    monkeypatch.setattr(running, "MAX_STEP_WORK", 1_000)
    evaluator = Evaluator(parse(function("return {None: sum(range(300))}")))
    assert [evaluator.weights(()) for _ in range(3)] == [{None: 44_850}] * 3
    assert evaluator.meter.work > 1_000
