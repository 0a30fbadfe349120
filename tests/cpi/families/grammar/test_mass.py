"""Total mass and sampling."""

from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
import sympy
from flint import fmpq, fmpq_mat
from hypothesis import given
from hypothesis import strategies as st

from cpi import Grammar, Sample, Source
from cpi.families.grammar import model
from cpi.forms.grammar import fixed_point
from cpi.forms.grammar.fixed_point import Inexact, ending_chances
from mdl.errors import TooLarge

TINY = Fraction(1, 10**40)
HALF = Fraction(1, 2)
RING = "\n".join(f"N{i} -> @ N{(i + 1) % 201} [1/3] | 'y' [2/3]" for i in range(201))


@pytest.mark.parametrize(
    ("text", "mass"),
    [
        ("S -> S S [3/5] | 'x' [2/5]", Fraction(2, 3)),
        ("S -> S S [1/2] | 'x' [1/2]", 1),
        (f"S -> S S [{HALF - TINY}] | 'x' [{HALF + TINY}]", 1),
        (f"S -> S S [{HALF + TINY}] | 'x' [{HALF - TINY}]", (HALF - TINY) / (HALF + TINY)),
        ("S -> A A [1/2] | 'x' [1/2]\nA -> S S [1/3] | S [1/3] | 'y' [1/3]", 1),
        ("S -> A A [1/2] | 'x' [1/2]\nA -> S S [1/2] | S [1/6] | 'y' [1/3]", None),
        ("S -> S S S [1/2] | 'x' [1/2]", None),
        ("S -> A 'x' [1/4] | 'y' [3/4]\nA -> 'a' A [1]", Fraction(3, 4)),
        ("S -> S 'x' [1]", 0),
        ("S -> 'x' S [1/2] | A [1/6] | 'y' [1/3]\nA -> A [1]", Fraction(2, 3)),
        ("S -> S S [1/2] | A [1/8] | 'y' [3/8]\nA -> A [1]", Fraction(1, 2)),
        pytest.param("S -> " + "S " * 5000 + "[1/2] | 'x' [1/2]", None, id="high degree"),
        pytest.param(RING.replace("@", "'x'"), 1, id="long linear cycle"),
        ("S -> 'x' [1]\nA -> A A [1]", 1),
    ],
)
def test_known_masses(text, mass):
    assert Grammar.from_text(text).mass() == mass


@given(st.lists(st.integers(0, 6), min_size=4, max_size=4), st.integers(1, 6))
def test_one_nonterminal_has_the_least_root_of_its_polynomial(shares, stop):
    weights = [Fraction(share, sum(shares) + stop) for share in [stop, *shares]]
    x = sympy.Symbol("x")
    roots = sympy.real_roots(sum(w * x**k for k, w in enumerate(weights)) - x)
    least = min(root for root in roots if root > 0)
    table = [{("a", *[0] * k): w for k, w in enumerate(weights) if w}]
    expected = Fraction(least.p, least.q) if least.is_Rational else Inexact.IRRATIONAL
    assert ending_chances(table, silently=False) == {0: expected}


@given(st.lists(st.fractions("1/20", "19/20", max_denominator=50), min_size=2, max_size=5))
def test_a_planted_rational_solution_is_found(planted):
    table = []
    for head, chance in enumerate(planted):
        other = (head + 1) % len(planted)
        branch = (1 - chance) / (1 - chance * planted[other])
        table.append({(head, other): branch, ("a",): 1 - branch})
    assert list(ending_chances(table, silently=False).values()) == planted


def test_the_length_of_a_branching_cycle_has_a_limit(monkeypatch, refusal):
    monkeypatch.setattr(fixed_point, "_SHRINKING_WORK", 0)
    text = "S -> A A [1/3] | 'x' [2/3]\nA -> S [1]"
    monkeypatch.setattr(fixed_point, "MAX_CYCLE", 2)
    assert Grammar.from_text(text).mass() == 1
    monkeypatch.setattr(fixed_point, "MAX_CYCLE", 1)
    message = "over 1 nonterminals lie on one cycle of rules; use fewer"
    assert refusal(Grammar.from_text(text).mass) == message


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        ("S -> A 'a' [1]\nA -> A A A [1/2] | 'x' [1/2]", [Inexact.INHERITED, Inexact.IRRATIONAL]),
        ("S -> " + "S " * 201 + "[1/2] | 'x' [1/2]", [Inexact.UNDECIDED]),
        ("S -> " + "S " * 200 + "[1/2] | 'x' [1/2]", [Inexact.UNDECIDED]),
        ("S -> A A [1/2] | 'x' [1/2]\nA -> S S [3/4] | 'y' [1/4]", [Inexact.IRRATIONAL] * 2),
    ],
    ids=["inherited", "degree too high to try", "precision too high to reach", "irrational"],
)
def test_a_chance_without_a_fraction_says_why(text, chances):
    assert (
        list(ending_chances(Grammar.from_text(text).form.table, silently=False).values()) == chances
    )


@pytest.mark.parametrize(
    ("matrix", "dies"),
    [
        ([["1"]], True),
        ([["1/2", "1/2"], ["1/2", "1/2"]], True),
        ([["1/2", "1/2"], ["1/2", "3/5"]], False),
        ([["1", "1/9"], ["1/9", "0"]], False),
        ([["2", "1/9"], ["1/9", "2"]], False),
        ([["2", "1/9", "0"], ["0", "2", "1/9"], ["1/9", "0", "0"]], False),
        ([["0", "9", "0"], ["0", "0", "1/3"], ["1/3", "0", "0"]], True),
    ],
)
def test_a_process_dies_out_just_when_its_spectral_radius_is_at_most_one(matrix, dies):
    slack = [[(x == y) * 1 - fmpq(v) for y, v in enumerate(row)] for x, row in enumerate(matrix)]
    assert fixed_point._dies_out(fmpq_mat(slack)) is dies


def test_enclosures_hold_the_solution_and_narrow():
    """The least solution of x = (1 + x³)/2 is the positive root of x² + x − 1."""
    pairs = list(fixed_point._enclosures([{(): fmpq(1, 2), (0, 0, 0): fmpq(1, 2)}], 128))
    for bits, ([low], [high]) in zip([32, 64, 128], pairs, strict=True):
        assert low**2 + low < 1 < high**2 + high
        assert (high - low) * 2 ** (bits // 2) < 1


@pytest.mark.parametrize("places", range(6, 40, 3))
def test_enclosures_hold_a_solution_that_is_close_to_one(places):
    branch = fmpq(1, 2) + fmpq(1, 2**places)
    pairs = list(fixed_point._enclosures([{(0, 0): branch, (): 1 - branch}], 128))
    assert pairs
    assert all(low <= (1 - branch) / branch <= high < 1 for [low], [high] in pairs)


def test_the_bound_on_the_height_of_a_solution():
    """Irrationality is inferred from it, so a smaller one would be unsound."""
    system = [{(0, 1): fmpq(1, 6), (): fmpq(1, 4)}, {(0, 0, 1): fmpq(1, 5), (1,): fmpq(2, 5)}]
    degrees, bits_of_denominators, size_term = 2 * 3, 4 + 3, 2 * 2 * 2
    assert fixed_point._height(system) == degrees * (bits_of_denominators + size_term)


def test_the_simplest_fraction_of_an_interval():
    grid = sorted({fmpq(top, bottom) for bottom in range(1, 8) for top in range(bottom + 1)})
    for low, high in combinations_with_replacement(grid, 2):
        expected = min((x for x in grid if low <= x <= high), key=lambda x: x.q)
        assert fixed_point.simplest_between(low, high) == expected


def test_a_mass_has_a_limit_on_its_size(monkeypatch, refusal):
    monkeypatch.setattr("cpi.distribution.MAX_PROBABILITY_BITS", 8)
    rules = "\nA -> 'a' [1/3] | B [2/3]\nB -> B [1]"
    assert Grammar.from_text(f"S -> A A A A A [1]{rules}").mass() == Fraction(1, 243)
    assert "over 8 bits" in refusal(Grammar.from_text(f"S -> A A A A A A [1]{rules}").mass)


def test_sampling_refuses_a_deficient_grammar(refusal):
    for body, mass in ("S S", "2/3"), ("S S S", "below 1"):
        grammar = Grammar.from_text(f"S -> {body} [3/5] | 'x' [2/5]")
        assert f"total mass {mass}, so" in refusal(grammar.draw, Source(0))


@pytest.mark.parametrize("body", ["S", "S" + " 'a'" * 50, "'a' " * 50 + "S"])
def test_an_endless_draw_is_cut_short(body, monkeypatch):
    monkeypatch.setattr(model, "MAX_EXPANSIONS", 100)
    monkeypatch.setattr(model, "MAX_TOKENS", 100)
    with pytest.raises(TooLarge):
        Grammar.from_text(f"S -> {body} [{1 - TINY}] | 'x' [{TINY}]").draw(Source(0))


def test_a_draw_may_reach_its_limits_but_not_pass_them(monkeypatch, refusal):
    grammar = Grammar.from_text("S -> A 'b' 'c' 'd' [1]\nA -> 'a' [1]")
    monkeypatch.setattr(model, "MAX_EXPANSIONS", 2)
    monkeypatch.setattr(model, "MAX_TOKENS", 4)
    assert grammar.draw(Source(0)) == ("a", "b", "c", "d")
    monkeypatch.setattr(model, "MAX_TOKENS", 3)
    assert "a sentence has over" in refusal(grammar.draw, Source(0))
    monkeypatch.setattr(model, "MAX_EXPANSIONS", 1)
    message = "a draw needs over 1 rules; lower the weights of the recursive rules"
    assert refusal(grammar.draw, Source(0)) == message


def test_draws_have_their_probabilities():
    grammar = Grammar.from_text("S -> S S [1/5] | 'a' A [4/5]\nA -> 'b' A [1/3] | S [1/6] | [1/2]")
    sample = Sample(grammar.draws(3000, seed=3))
    for sentence in list(sample)[:10]:
        expected = sample.size * grammar.probability(sentence)
        assert (sample[sentence] - expected) ** 2 < 16 * expected


@pytest.mark.parametrize(("weight", "dies_out"), [("49/100", True), ("1/2", False), ("2/3", False)])
def test_a_cycle_past_the_limit_has_mass_1_if_it_is_seen_to_shrink(monkeypatch, weight, dies_out):
    monkeypatch.setattr(fixed_point, "MAX_CYCLE", 1)
    monkeypatch.setattr(fixed_point, "_SHRINKING_WORK", 300)
    rules = f"S -> A A [1]\nA -> 'b' S [{weight}] | 'a' [{1 - Fraction(weight)}]"
    if dies_out:
        assert Grammar.from_text(rules).mass() == 1
    else:
        with pytest.raises(TooLarge, match="on one cycle"):
            Grammar.from_text(rules).mass()
