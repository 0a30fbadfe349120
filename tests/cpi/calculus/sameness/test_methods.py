"""The parts of `diff`, one by one: what each finds, and the work that it counts."""

import random
from fractions import Fraction

import pytest
from flint import fmpq, nmod

from benchmarks.finite_state import random_rows
from cpi import Automaton, Geometric, Grammar, Noisy, Program, Source, StoppingProgram, Table, diff
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.fingerprints import fingerprinter
from cpi.calculus.derivations.program_fingerprints import program_fingerprints
from cpi.calculus.sameness import equivalence, probes, structural, verdicts
from cpi.calculus.sameness.lumping import lump_together
from cpi.forms.grammar import normal_form
from mdl.errors import TooLarge
from tests.cpi.calculus.sameness.test_verdicts import (
    AB,
    COPY,
    HALVING,
    NESTED,
    PRIME,
    UNROLLED,
    Own,
    check_fingerprints,
    mixed,
    residue,
    witness_of,
)

G = Grammar.from_text
HALF = Fraction(1, 2)
FORESEEING = Automaton(
    states=[
        {"stop": "1/2", "arcs": [("a", 1, "1/4"), ("a", 2, "1/4")]},
        {"stop": 1},
        {"arcs": [("a", 1, "1/2"), ("a", 2, "1/2")]},
    ]
)


@pytest.fixture
def unprobed(monkeypatch):
    monkeypatch.setattr(verdicts, "probes", lambda *_: ())


def spent(work):
    steps = Allowance(10**9, "")
    work(steps)
    return 10**9 - steps._left


def of_program(model):
    return lambda *given: program_fingerprints(model.form.root, ["a", "b"], residue, *given)


def test_an_allowance_may_be_spent_to_the_last_step(refusal):
    steps = Allowance(2, "counting")
    steps.spend(2)
    assert refusal(steps.spend, 1) == "counting takes over 2 steps; use a smaller model"


def test_long_numbers_count_as_more_steps(monkeypatch, refusal):
    assert [equivalence._words(fmpq(1 << bits)) for bits in (510, 511, 1100)] == [1, 2, 3]
    tiny = Fraction(1, 3**700)
    rows = [(HALF, [("a", 1, tiny), ("b", 1, HALF - tiny)]), (HALF, [("a", 1, HALF)])]
    pair = equivalence._SideBySide(rows, rows)
    assert (spent(pair.sparsely), spent(pair.densely)) == (22, 42)
    monkeypatch.setattr(equivalence, "_SPARSE_STEPS", 0)
    monkeypatch.setattr(equivalence, "MAX_STEPS", 0)
    rows = HALVING.automaton_rows(), FORESEEING.automaton_rows()
    assert refusal(equivalence.shortest_difference, *rows).startswith("comparing the automata")


def test_elimination_keeps_no_more_beginnings_than_there_are_states():
    rows = random_rows(random.Random(0), 4, 2)
    assert spent(equivalence._SideBySide(rows, rows).sparsely) == 276


def test_a_choice_modulo_a_prime_is_checked_over_the_rationals():
    def span(*levels):
        found = equivalence._ModularSpan(2, 5, Allowance(99, ""))
        for level in levels:
            found.extend([dict(enumerate(map(fmpq, vector))) for vector in level])
        return found.is_exact(in_order=True), found.is_exact(in_order=False)

    assert span([(1, 0)], [(1, 5)]) == (True, False)
    assert span([(1, 0)], [(1, 5)], [(0, 1)]) == (False, True)
    assert next(equivalence._primes()) == 2**61 + 15


def test_a_witness_is_shortest_even_if_a_later_beginning_fills_the_span(monkeypatch):
    asked = []
    monkeypatch.setattr(
        equivalence._ModularSpan, "is_exact", lambda _, in_order: not asked.append(in_order)
    )
    rows = HALVING.automaton_rows()
    for other in rows, [(Fraction(1), [])]:
        equivalence._SideBySide(rows, other).densely(Allowance(99, ""))
    assert asked == [False, True]


def test_form_proves_only_what_it_can_work_out(monkeypatch):
    assert structural.provably_same(HALVING, FORESEEING)
    assert not structural.structurally_same(Geometric(stop=1), Geometric(stop="1/2"))
    assert not structural.structurally_same(NESTED, Geometric(stop=1))
    assert not structural.structurally_same(mixed(COPY, HALVING), HALVING)
    heard = [Noisy(model=NESTED, edits="1/9", edit_tokens=(token,)) for token in "xy"]
    assert not structural.structurally_same(*heard)
    assert lump_together([{("a",): HALF}], [{("b",): HALF}]) is False
    monkeypatch.setattr(equivalence, "_SPARSE_STEPS", 0)
    monkeypatch.setattr(equivalence, "MAX_STEPS", 0)
    assert not structural.provably_same(HALVING, FORESEEING)
    monkeypatch.setattr(normal_form, "MAX_EXPANDED", 0)
    assert not structural.structurally_same(NESTED, UNROLLED)


@pytest.mark.parametrize(
    "text",
    [
        "n ~ geometric(1/3) from 1; for i to n ('a'^i 'b')",
        f"'b' x={AB} n ~ geometric(1/3) from 0; (m ~ geometric(1/2) from 1; x^m)^n",
        "n ~ geometric(1/3) from 0; ('a'^n [1/2] | 'b' [1/2])",
    ],
)
def test_fingerprints_follow_counts_within_loops(text):
    model = Program(text=text)
    check_fingerprints(model, of_program(model), 5)


def test_a_token_without_a_residue_counts_as_0():
    prints = of_program(Program(text=AB))([{"a": nmod(2, PRIME)}], Allowance(99, ""))
    assert prints == [0, 1]


@pytest.mark.parametrize(
    ("model", "steps"),
    [
        (HALVING, 14),
        (G("S -> S S S [1/8] | 'a' S [1/8] | 'a' S 'b' S [1/4] | S 'b' [1/4] | 'a' [1/4]"), 1238),
        (Program(text=f"'a' n ~ geometric(1/2) from 1; 'b' x={AB}^n 'b' x 'a'^(n*n)"), 264),
    ],
)
def test_the_steps_that_fingerprints_take(model, steps):
    residues = [dict.fromkeys("ab", nmod(2, PRIME))] * 13
    assert spent(lambda left: fingerprinter(model, PRIME)(residues, left)) == steps


def test_a_mixture_has_fingerprints_only_if_every_part_has():
    assert fingerprinter(mixed(COPY, Geometric(stop="1/2")), PRIME) is None


def test_only_the_first_long_draws_are_probed(monkeypatch):
    class Counting(Own):
        def draw(self, source):
            return ("a",) * next(lengths)

    lengths = iter([61, 1, 62, 63, 60, 61])
    monkeypatch.setattr(probes, "DRAWS", 6)
    assert list(map(len, probes.probes(Counting(None), Source(0)))) == [61, 1, 62, 60]


def test_probes_reach_rare_branches_long_counts_and_rare_rules(monkeypatch):
    monkeypatch.setattr(probes, "DRAWS", 0)
    rare = Program(text="n ~ geometric(999/1000) from 0; ('a'^n [0.999999] | 'b' [0.000001])")
    found = set(probes.probes(rare, Source(0)))
    assert ("b",) in found
    assert max(map(len, found)) > 20
    assert probes.evened(rare.form.root, HALF) == (
        Program(text="n ~ geometric(1/2) from 0; ('a'^n [1/2] | 'b' [1/2])").form.root
    )
    assert list(probes.probes(Program(text="'a'^(9^9)"), Source(0))) == []
    assert list(probes.probes(NESTED, Source(0))) == [("a", "b"), ()]


def test_each_rule_is_covered_with_the_shortest_of_what_is_ready():
    rules = [{(1, "x", 2): 1}, {("a", "a"): 1, ("b",): 1}, {(3,): 1}, {("c",): 1, ("d",): 1}]
    spelled = ["".join(sentence) for sentence in probes.covering(rules)]
    assert spelled == ["bxc", "aaxc", "bxc", "bxc", "bxc", "bxd"]
    chains = [{(1, 2): 1}, {(3,): 1}, {(4,): 1}, {("a",): 1}, {("b",): 1}]
    assert set(probes.covering(chains)) == {("a", "b")}
    deep = [{(1,): 1}, {(2,): 1, (4,): 1}, {(3, 3): 1}, {("c", "c"): 1}, {("d", "d", "d"): 1}]
    assert next(probes.covering(deep)) == ("d", "d", "d")


def test_no_rule_is_covered_beneath_a_context_that_is_too_long(monkeypatch):
    monkeypatch.setattr(probes, "_LONGEST", 4)
    rules = [[("a", 1, "a")], [("b",), ("c", 2, "c")], [("d",), (3,)], [("e",)]]
    spelled = ["".join(sentence) for sentence in probes.covering(rules)]
    assert spelled == ["aba", "aba", "acdca", "acdca", "aceca"]
    assert list(probes.covering([[(1,), ("b",)], [("a",) * 4]])) == [("b",)]


def test_the_witness_is_read_off_the_fingerprints(unprobed):
    def grammar(rare):
        return G(f"S -> 'a' S 'b' [1/2] | 'c' [1/4] | {rare} [1/4]")

    one, other = grammar("'c' 'a' 'b' 'c'"), grammar("'c' 'b' 'a' 'c'")
    assert witness_of(one, other, length=4) == "c a b c"
    assert not diff(one, other, length=4).witness.shortest
    residues = [{t: nmod(n + ord(t), PRIME) for t in "abc"} for n in (2, 7, 13, 29)]
    marks = (fingerprinter(model, PRIME) for model in (one, other))
    assert verdicts._unequal_sentence(*marks, residues, 10**6) == tuple("cabc")


def test_the_prime_is_seeded_and_has_64_bits(monkeypatch, unprobed):
    primes = []
    monkeypatch.setattr(verdicts, "fingerprinter", lambda _, prime: primes.append(prime))
    for options in {}, {"seed": 0}, *({"seed": seed} for seed in range(1, 9)):
        diff(NESTED, UNROLLED, length=0, **options)
    assert primes[0] == primes[2] != primes[4]
    assert {prime.bit_length() for prime in primes} == {64}


def test_the_last_length_that_the_steps_reach_is_reported(monkeypatch, unprobed):
    assert [*verdicts._lengths(9)] == [2, 3, 4, 6, 9]
    monkeypatch.setattr(verdicts, "FINGERPRINT_STEPS", 20)
    found = diff(NESTED, UNROLLED, length=99)
    assert (found.length, found.tokens) == (6, None)


def test_the_last_length_that_listing_reaches_is_reported(monkeypatch, unprobed):
    monkeypatch.setattr(verdicts, "LISTED_SENTENCES", 12)
    own = Own(HALVING.probability)
    assert (diff(own, HALVING).length, diff(own, HALVING, length=99).length) == (10, 33)

    def only_empty(sentence):
        if sentence:
            raise TooLarge("it is long", "shorten it")
        return HALF

    assert diff(Own(only_empty), HALVING).length == 0


def test_probes_go_shortest_first_and_stop_at_their_limit(monkeypatch):
    monkeypatch.setattr(verdicts, "PROBED_TOKENS", 2)
    monkeypatch.setattr(verdicts, "probes", lambda *_: [("10",), ("9",), ("0", "0", "0")])
    pair = Own(lambda s: HALF / 4 * bool(s)), Own(lambda s: HALF / 8 * bool(s))
    assert witness_of(*pair, length=0) == "9"
    longest = Own(lambda s: Fraction(len(s) == 3)), Own(lambda _: Fraction(0))
    monkeypatch.setattr(verdicts, "probes", lambda *_: [("0", "0", "0")])
    assert diff(*longest, length=0).verdict == "same-up-to"
    assert witness_of(*longest, length=1) == "0 0 0"


def test_two_tables_need_no_machines(monkeypatch):
    monkeypatch.setattr(verdicts, "machine_of", None)
    assert witness_of(Table(entries={"a": 1}), Table(entries={"b": 1})) == "a"


def test_longer_sentences_are_probed_first_and_clues_with_the_usual_effort(monkeypatch):
    groups, efforts, search = [], [], verdicts._Models.search
    monkeypatch.setattr(verdicts, "LONGEST", 1)
    monkeypatch.setattr(verdicts, "probes", lambda *_: [("a",), ("a", "b")])
    monkeypatch.setattr(verdicts._Models, "_probed", lambda _, group, __: groups.append(group))
    monkeypatch.setattr(
        verdicts._Models, "search", lambda *given: efforts.append(given[2]) or search(*given)
    )
    diff(*(Noisy(model=model, edits="1/9") for model in (NESTED, UNROLLED)))
    assert (groups[-3:], efforts) == ([set(), {("a", "b")}, {("a",)}], [1, 1])


def test_a_clean_models_witness_is_a_clue_to_a_noisy_ones(unprobed):
    clean = G("S -> 'a' S 'b' [1/2] | [1/2]"), G("S -> 'a' 'b' S [1/2] | [1/2]")
    assert len(witness_of(Noisy(model=clean[0]), clean[1], length=0).split()) == 4


def test_a_chance_of_stopping_that_never_changes_is_geometric():
    assert structural.steady_stop(StoppingProgram(chance="1/3")) == Fraction(1, 3)


def test_a_witness_that_takes_too_long_is_refused_with_the_length(monkeypatch, refusal, unprobed):
    start = f"n ~ geometric(1/2) from 3; x={AB}^n"
    first, second = (Program(text=f"{start} {copy}") for copy in ("x", "reverse(x)"))
    found = verdicts._unequal_sentence
    allowed = []

    def counted(one, other, residues, work):
        allowed.append(work)
        return found(one, other, residues, 0)

    monkeypatch.setattr(verdicts, "_unequal_sentence", counted)
    assert refusal(diff, first, second, length=6) == (
        "the models differ on a sentence of 6 tokens, but finding it takes over 0 steps; "
        "name that length, to allow more work"
    )
    assert allowed == [30 * verdicts.FINGERPRINT_STEPS, 30 * verdicts.WITNESS_STEPS]
    monkeypatch.setattr(verdicts, "probes", lambda *_: [tuple("aaab" * 2)])
    assert witness_of(first, second, length=6) == "a a a b a a a b"
