from fractions import Fraction
from itertools import permutations, product
from random import Random

import numpy as np
import pytest
from numba import njit

from benchmarks.ablation.programs import relabelled
from cpi import Grammar, Program, Sample, Table, diff
from cpi.coding import alphabet_code, encode_model
from cpi.families.program.printing import format_program
from cpi.forms.pattern.tree import Choice, Word
from cpi.search import Search, identify
from cpi.search.effort import finished, limited
from cpi.search.encoded import Encoded
from cpi.search.programs import outlines, spells
from cpi.search.programs.annealing import annealed
from cpi.search.programs.assembly import choice
from cpi.search.programs.fitting import Likelihood
from cpi.search.programs.pool import Pool
from cpi.search.programs.stock import Stock, blank

COUNTS, WORD = "n ~ geometric(1/3) from 1; m ~ geometric(1/2) from 1;", "('a' [1/2] | 'b' [1/2])"
STRINGS = Encoded.of(Sample(x for size in range(6) for x in product("ab", repeat=size)))


def random_programs(count):
    """Valid programs from a few random edits, each with its likelihood on all short strings."""
    random = Random(0)
    stock = Stock(STRINGS, random)
    njit(lambda: np.random.seed(0))()  # Compiled code has a generator of its own.
    while count:
        outline = blank(outlines.ROOT + 36, 2)
        for _ in range(random.randint(1, 8)):
            edited, space = outline.copy(), outlines.scratch(outline)
            spells.edit(outline, edited, stock.rows, stock.heads, stock.edits)
            if outlines.linked(edited, space.links, space.weights)[0] < np.inf:
                outline = edited
        likelihood = Likelihood([outline], STRINGS)
        if program := likelihood.program():
            count -= 1
            yield program, likelihood


def test_the_compiled_matcher_agrees_with_the_exact_one_and_the_price_with_the_code():
    sentences = [STRINGS.spelled(x[:-1]) for x in np.split(STRINGS.tokens, STRINGS.starts[1:])]
    errors, matches, dropped = [], 0, 0
    for program, likelihood in random_programs(300):
        finished(likelihood.expected(likelihood.start))
        exact = [float(p) for p in program.probabilities(sentences)]
        given = np.array(exact) * (likelihood.chances > 0)
        assert likelihood.chances == pytest.approx(given), program
        dropped += not np.array_equal(given, exact)  # It was too ambiguous.
        bits = len(encode_model(program)) - len(alphabet_code(sorted(program.vocabulary())))
        errors.append(abs(likelihood.model_bits + 4 - bits))
        matches += any(exact)
    assert matches > 150
    assert dropped < 10
    assert np.median(errors) <= 3


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(f"{COUNTS} x={WORD}^n ('c' x)^m", id="a kept string within a repeat"),
        pytest.param(f"{COUNTS} x={WORD}^n {WORD}^m x", id="several derivations"),
        pytest.param(f"{COUNTS} for i to n ('a' 'b'^i)", id="a loop"),
        pytest.param(f"{COUNTS} (k ~ geometric(1/2) from 1; 'a'^k 'b'^k)^m", id="an inner draw"),
        pytest.param(f"{COUNTS} (k ~ geometric(1/2) from 1; x={WORD}^k x)^m", id="ambiguous"),
        pytest.param(f"{COUNTS} ('c'^n 'd'^n 'e'^n [1/2] | (x={WORD}^m x) [1/2])", id="branches"),
    ],
)
def test_annealing_finds(text):
    truth = Program(text=text)
    result = identify(Sample(truth.draws(2000, seed=0)), steps=6000, families=["program"])
    fresh = truth.draws(50, seed=1)
    assert all(result.model.probability(x) == truth.probability(x) for x in fresh)


def test_a_relabelling_that_no_one_sentence_shows_whole_is_found():
    truth = relabelled(602)
    assert len(truth.vocabulary()) == 8
    found = identify(Sample(truth.draws(3000, seed=0)), steps=2500, families=["program"]).model
    assert all(found.probability(x) == truth.probability(x) for x in truth.draws(50, seed=1))


def runs_of_tokens(*counts):
    """The likelihood of an outline that has a run of a for the first count, and so on by turns."""
    outline = blank(outlines.ROOT + 9, 2)
    rows = outline[outlines.ROOT + 1 :][: len(counts)]
    rows[:, outlines.DEPTH], rows[:, outlines.KIND] = 1, outlines.TOKEN
    rows[:, outlines.SYMBOL], rows[:, outlines.COUNT] = np.arange(len(counts)) % 2, counts
    return Likelihood([outline], STRINGS)


def test_a_count_that_never_rises_is_written_as_a_number():
    weights = [Fraction(w) for w in (1, 1, 0, "1/3", "2/3")]
    plain = Program(text="n ~ geometric(1/3) from 1; 'a' 'b'^n")
    assert runs_of_tokens(0, 1).program(weights) == plain


def test_a_count_is_drawn_where_its_code_is_shortest():
    n, m = (f"{name} ~ geometric(1/2) from 1;" for name in "nm")
    found, wide = runs_of_tokens(0, 1, 0).program(), Program(text=f"{n} {m} 'a'^n 'b'^m 'a'^n")
    assert found == Program(text=f"{n} 'a'^n ({m} 'b'^m) 'a'^n")
    assert len(encode_model(found)) < len(encode_model(wide))


def test_the_hash_of_a_long_outline_depends_on_its_first_row():
    def key(symbol):
        outline = blank(outlines.ROOT + 40, 2)
        rows = outline[outlines.ROOT + 1 : -1]
        rows[:, outlines.DEPTH], rows[:, outlines.KIND] = 1, outlines.TOKEN
        rows[0, outlines.SYMBOL] = symbol
        return outlines.linked(outline, *outlines.scratch(outline)[:2])[1]

    assert key(0) != key(1)


@pytest.mark.parametrize("seed", range(2))
def test_a_relabelled_run_is_spelled_out(seed):
    plain = Program(text="n ~ geometric(1/3) from 0; 'a'^n 'b'^n")
    source = Grammar.from_text("S -> 'a' S 'b' [2/3] | [1/3]")
    sample = Sample(source.draws(10_000, seed))
    assert identify(sample, steps=3000, families=["ngram", "program"]).model == plain
    assert diff(identify(sample, steps=3000).model, source).verdict == "same"


def test_a_cover_holds_no_branch_twice():
    pool = Pool(Encoded.of(Sample({"a": 6000, "b": 4000})), Random(0))
    pool.branches, pool._bits = [np.array([0]), np.array([1])], np.array([10.0, 10.0])
    pool.chances = np.array([[0.6, 0.4], [0.1, 0.9]])
    _, cover = finished(pool.cover())
    assert [outline.tolist() for outline in cover] == [[0], [1]]


def test_a_remainder_divides_a_sentence_that_two_branches_derive():
    pool = Pool(Encoded.of(Sample({"a " * 9: 600, "b " * 9: 300, "c " * 9: 100})), Random(0))
    pool.branches, pool._bits = [np.array([0]), np.array([1])], np.array([10.0, 10.0])
    pool.chances = np.array([[0.5, 0.5, 0], [0.75, 0, 0.25]])
    finished(pool.cover())
    remainders = [pool.remainder(Random(seed)) for seed in range(20)]
    assert any(0 < shared < 600 and (b, c) == (300, 0) for shared, b, c in remainders)
    assert any(0 < shared < 600 and (b, c) == (0, 100) for shared, b, c in remainders)


def test_a_slow_judge_does_not_keep_a_program_waiting_for_ever(monkeypatch):
    monkeypatch.setattr("cpi.search.programs.fitting._JUDGE_SLOWDOWN", 10**9)
    sample = Sample({("a",) * n + ("b",) * n: 2 ** (9 - n) for n in range(1, 9)})
    search = Search(sample, best=Table(entries={"a": 1}))
    assert any(isinstance(item, Program) for item in limited(annealed(search), 1500))


def test_a_branch_too_rare_for_the_excerpt_is_found():
    counts = {("a",) * n + ("b",) * n: 2 ** (20 - n) for n in range(1, 15)} | {("b", "a"): 3}
    model = identify(Sample(counts), steps=1500, families=["program"]).model
    assert model.probability("b a")
    assert model.probability(("a",) * 20 + ("b",) * 20)
    assert not model.probability("a a b")


def test_a_widened_pool_stocks_the_tokens_of_its_new_sentences():
    both = Encoded.of(Sample({"a a": 1000, "x": 1}))
    common, rare = (both.reweighted(both.counts * (both.lengths == n)) for n in (2, 1))
    pool = Pool(common, Random(0))
    for each, tokens in (pool, {0}), (finished(pool.widened(rare, Random(0))), {0, 1}):
        rows = each.stock.rows[each.stock.heads]
        assert set(rows[rows[:, outlines.KIND] == outlines.TOKEN, outlines.SYMBOL]) == tokens


def test_a_rare_branch_with_tokens_of_its_own_is_generalised():
    branches = "'a'^n 'b'^n 'c'^n [4999/5000]", "'x'^n 'y' 'z'^n [1/5000]"
    source = Program(text=" | ".join(f"n ~ geometric(1/3) from 1; {each}" for each in branches))
    sample = Sample(source.draws(100_000, seed=0))
    model = identify(sample, steps=1500, families=["ngram", "program"], thorough=True).model
    assert model.probability(["x"] * 40 + ["y"] + ["z"] * 40)
    assert not model.probability(["x"] * 40 + ["y"] + ["z"] * 39)


@pytest.mark.parametrize("weights", [(1, 1, 1), (1, 4, 1), (9, 2, 5, 1), (1, 30, 2, 40)])
def test_a_choice_has_one_order_and_no_other_has_a_shorter_code(weights):
    options = [
        (Word((t,)), Fraction(w, sum(weights))) for t, w in zip("abcd", weights, strict=False)
    ]
    orders = [tuple(zip(*order, strict=True)) for order in permutations(options)]
    (chosen,) = {choice(*order) for order in orders}

    def bits(node):
        return len(encode_model(Program(text=format_program(node))))

    assert bits(chosen) == min(bits(Choice(*order)) for order in orders)


def test_sentences_whose_chance_would_underflow_hide_neither_the_program_nor_its_weights():
    sizes = 1, 2, 3, 5, 8, 600, 900, 1500, 2100, 2200, 2300, 2400, 2500
    sample = Sample(("a",) * n + ("b",) * n for n in sizes)
    model = identify(sample, steps=600, families=["program"]).model
    short, long = (model.probability(("a",) * n + ("b",) * n) for n in (7, 1207))
    assert short / 4 < long < short


def test_the_program_that_is_waiting_when_the_runs_end_is_judged(monkeypatch):
    monkeypatch.setattr("cpi.search.programs.annealing._RUNS", 10)
    monkeypatch.setattr("cpi.search.programs.fitting._JUDGE_SLOWDOWN", 10**9)
    sample = Sample({("a",) * n + ("b",) * n: 2 ** (9 - n) for n in range(1, 9)})
    search = Search(sample, best=Table(entries={"a": 1}))
    assert any(isinstance(item, Program) for item in annealed(search))


def test_ten_examples_are_enough_under_the_defaults():
    truth = Program(text=f"n ~ geometric(1/2) from 1; x={WORD}^n x x")
    result = identify(Sample(truth.draws(10, seed=1)), steps=50_000)
    assert result.stopped == "settled"
    assert all(result.model.probability(x) for x in ("a b b a b b a b b", "b b b"))
    assert not result.model.probability("a b a")
