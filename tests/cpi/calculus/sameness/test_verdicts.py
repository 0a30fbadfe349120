"""`diff` on every kind of model."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest
from flint import nmod
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.random_targets import GENERATORS
from cpi import (
    Automaton,
    Geometric,
    Grammar,
    HiddenMarkov,
    Mixture,
    NGram,
    Noisy,
    Program,
    Source,
    StoppingProgram,
    Table,
    diff,
    distribution,
)
from cpi.calculus.allowance import Allowance
from cpi.calculus.derivations.fingerprints import fingerprinter
from cpi.calculus.derivations.program_fingerprints import program_fingerprints
from cpi.calculus.sameness import equivalence, probes, verdicts
from mdl.errors import TooLarge
from mdl.rational import to_flint
from proofs.cases.fit import Own
from spec import reference
from spec.strategies import programs

PRIME = 2**61 - 1
AB = "('a' [1/2] | 'b' [1/2])"
COPY = Program(text=f"n ~ geometric(1/2) from 1; x={AB}^n x")
SPLIT_COPY = Program(text=f"n ~ geometric(1/2) from 0; x={AB} y={AB}^n x y")
TRIPLE = "n ~ geometric(1/2) from 1; 'a'^n 'b'^n 'c'^n"
NESTED = Grammar.from_text("S -> 'a' S 'b' [1/2] | [1/2]")
UNROLLED = Grammar.from_text("S -> 'a' 'a' S 'b' 'b' [1/4] | 'a' 'b' [1/4] | [1/2]")
HALVING = Automaton(states=[{"stop": "1/2", "arcs": [("a", 0, "1/2")]}])
seeds = st.integers(0, 10**6)


def mixed(*models, weights=("1/3", "2/3")):
    return Mixture(components=list(zip(weights, models, strict=True)))


def witness_of(first, second, **options):
    result = diff(first, second, **options)
    sentence = result.witness.sentence
    assert (result.verdict, result.length, result.error) == ("different", len(sentence), 0)
    assert result.witness.first == first.probability(sentence)
    assert result.witness.second == second.probability(sentence) != result.witness.first
    return " ".join(sentence)


def residue(p):
    return nmod(to_flint(p), PRIME)


def check_fingerprints(model, mark, length):
    source, tokens = Source(0), sorted(model.vocabulary())
    residues = [{t: nmod(source.below(PRIME), PRIME) for t in tokens} for _ in range(length)]
    assert mark(residues, Allowance(10**7, "")) == [
        sum(
            residue(model.probability(sentence)) * prod(map(dict.get, residues, sentence))
            for sentence in product(tokens, repeat=size)
        )
        for size in range(length + 1)
    ]


@given(programs(tokens="a b"))
def test_a_programs_fingerprints_sum_over_its_sentences(model):
    tokens = sorted(model.vocabulary())
    check_fingerprints(
        model, lambda *a: program_fingerprints(model.form.root, tokens, residue, *a), 5
    )


@pytest.mark.parametrize(
    "text",
    [
        f"x=(y={AB}^2 'a' relabel(y, 'a' -> 'b')) reverse(x)",
        f"x=({AB} 'b') y=('a' reverse(x)) reverse(y)",
        f"x={AB} y=(relabel(x, 'a' -> 'b', 'b' -> 'a') {AB}) relabel(y, 'a' -> 'b') 'b'",
        f"n ~ geometric(1/3) from 1; x=({AB} [1/3] | 'a' 'b' [2/3]) (x [1/2] | 'a' [1/2])^n",
        "n ~ geometric(1/2) from 2; m ~ geometric(1/3) from 0; 'a'^n ('b'^m [1/2] | 'a' [1/2])",
    ],
)
def test_fingerprints_follow_copies_of_copies(text):
    model = Program(text=text)
    check_fingerprints(
        model,
        lambda *a: program_fingerprints(model.form.root, ["a", "b"], residue, *a),
        10 - 2 * ("~" in text),
    )


@given(st.sampled_from(sorted(GENERATORS)), st.sampled_from(["grammar", "program"]), seeds)
@settings(max_examples=15)
def test_a_verdict_is_that_of_the_reference(kind, other_kind, seed):
    common = GENERATORS[other_kind](seed)
    first = mixed(common, GENERATORS[kind](seed))
    second = mixed(GENERATORS[kind](seed + seed % 2), common, weights=("2/3", "1/3"))
    check_fingerprints(first, fingerprinter(first, PRIME), 2)
    defined = [reference.read_model(model.model_dump_json()) for model in (first, second)]
    tokens = sorted(first.vocabulary() | second.vocabulary())
    if (shortest := next(reference.differences(*defined, tokens, 2), None)) is not None:
        assert len(witness_of(first, second).split()) == len(shortest)
    else:
        assert diff(first, second).verdict == ("different" if seed % 2 else "same")


@given(seeds)
@settings(max_examples=30)
def test_a_grammars_fingerprints_sum_over_its_sentences(seed):
    model = GENERATORS["grammar"](seed)
    check_fingerprints(model, fingerprinter(model, PRIME), 4)


def test_finite_state_models_are_decided_in_any_pairing():
    state = {"emit": {"a": 1}, "stop": "1/2", "next": {0: "1/2"}}
    one_more = Grammar.from_text("S -> 'a' T [1]\nT -> 'a' T [1/2] | [1/2]")
    models = [
        HALVING,
        NGram(order=1, contexts=[{"stop": "1/2", "next": {"a": "1/2"}}]),
        HiddenMarkov(start={"stop": "1/2", "next": {0: "1/2"}}, states=[state]),
        Program(text="n ~ geometric(1/2) from 0; 'a'^n"),
        mixed(Table(entries={"": 1}), one_more, weights=("1/2", "1/2")),
    ]
    table = Table(entries={"": "1/2", "a": "1/4", "a a": "1/8", "b b b b": "1/8"})
    for first, second in product(models, repeat=2):
        assert diff(first, second) == verdicts.Sameness(verdict="same")
    for model in models:
        assert witness_of(model, table) == "a a a"
        assert diff(table, model).witness.shortest


def test_tables_are_compared_on_their_sentences():
    table = Table(entries={"a a": "1/2", "b b": "1/2"})
    other = Table(entries={"a a": "1/4", "b b": "1/2", "c": "1/4"})
    assert witness_of(table, other) == "c"
    assert diff(table, other).witness.shortest
    assert diff(table, Own(table.probability)).verdict == "same"
    assert not diff(table, Own(other.probability)).witness.shortest


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (NESTED, Grammar.from_text("T -> [1/2] | 'a' U 'b' [1/2]\nU -> 'a' T 'b' [1/2] | [1/2]")),
        (NESTED, Grammar.from_text("T -> T [1/2] | 'a' T 'b' [1/4] | [1/4]")),
        (COPY, Program(text=COPY.text)),
        (Geometric(stop="1/3"), StoppingProgram(chance="2/6")),
        (
            mixed(COPY, HALVING),
            mixed(mixed(HALVING, COPY, weights=["1/2"] * 2), HALVING, weights=("2/3", "1/3")),
        ),
        (mixed(COPY, COPY), COPY),
        (Noisy(model=HALVING, edits="1/9"), Noisy(model=mixed(HALVING, HALVING), edits="1/9")),
        (Program(text=f"x={AB} x"), Own(Program(text=f"x={AB} x").probability)),
        (Own(HALVING.probability),) * 2,
    ],
)
def test_sameness_is_proved_where_form_or_mass_shows_it(first, second):
    assert diff(first, second, length=3) == verdicts.Sameness(verdict="same")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (NESTED, UNROLLED),
        (COPY, SPLIT_COPY),
        (mixed(COPY, NESTED), mixed(SPLIT_COPY, UNROLLED)),
        (
            Grammar.from_text("S -> S S [3/5] | 'a' [2/5]"),
            Grammar.from_text("S -> 'a' S [6/25] | S S S [9/25] | 'a' [2/5]"),
        ),
    ],
)
def test_equal_models_written_differently_agree_up_to_the_length(first, second):
    result = diff(first, second, length=21)
    assert (result.verdict, result.length, result.witness) == ("same-up-to", 21, None)
    assert (result.error, result.tokens) == (Fraction(1, 2**40), None)
    assert 0 < result.distance <= 1


def test_the_length_is_as_far_as_the_work_reaches(monkeypatch):
    monkeypatch.setattr(verdicts, "FINGERPRINT_STEPS", 2_000)
    assert 2 < diff(COPY, SPLIT_COPY).length < diff(COPY, SPLIT_COPY, length=999).length < 999
    monkeypatch.setattr(verdicts, "FINGERPRINT_STEPS", 0)
    monkeypatch.setattr(verdicts, "LISTED_SENTENCES", 13)
    listed = diff(COPY, SPLIT_COPY)
    assert (listed.length, listed.error, listed.tokens) == (3, 0, ("a", "b"))


def test_one_rare_sentence_among_millions_is_found(monkeypatch):
    """No draw would find it: two programs swap a tiny mass between the copies of 12 tokens."""
    monkeypatch.setattr(verdicts, "PROBED_TOKENS", 0)

    def program(last):
        rare = f"x=({AB}^11 '{last}') x [1/{10**12}]"
        return Program(text=f"{COPY.text} [{10**12 - 1}/{10**12}] | {rare}")

    assert len(witness_of(program("a"), program("b")).split()) == 24


def test_a_difference_past_the_length_is_found_by_probes():
    def program(token):
        return Program(text=f"{TRIPLE} [0.999999999] | '{token}'^700 [0.000000001]")

    def grammar(token):
        rare = f"'c' T 'c' [0.000000001]\nT -> U U [1]\nU -> {f'{token!r} ' * 150} [1]"
        return Grammar.from_text(f"S -> 'a' S 'b' [0.5] | [0.499999999] | {rare}")

    assert witness_of(program("a"), program("b"), length=60).split() == ["a"] * 700
    assert len(witness_of(grammar("a"), grammar("b"), length=4).split()) == 302
    hidden = [mixed(COPY, grammar(token)) for token in "ab"]
    assert len(witness_of(*hidden, length=16).split()) == 302


def test_a_rule_too_long_to_spell_is_not_probed(monkeypatch):
    monkeypatch.setattr(probes, "_LONGEST", 4)
    rules = [{(1, 1): 1, ("c", 1): 1, (2,): 1}, {("a", "b"): 1}, {(2, "a"): 1}]
    assert list(probes.covering(rules)) == [("c", "a", "b")] * 2


def test_distributions_over_the_naturals(monkeypatch):
    monkeypatch.setattr(probes, "NUMERALS", (*range(70), 1024))
    halves = Geometric(stop="1/2")
    assert witness_of(halves, Geometric(stop="1/3")) == "0"
    assert witness_of(halves, StoppingProgram(chance="1/2 + (n - n%1000)/10^9")) == "1024"
    result = diff(halves, StoppingProgram(chance="(n + 1)/(2*n + 2)"))
    assert (result.verdict, result.length, result.error) == ("same-up-to", 1, 0)
    assert result.distance == Fraction(1, 2**64)
    assert {"0", "69", "1024"} < set(result.tokens)


def test_noise_is_seen_through(monkeypatch):
    monkeypatch.setattr(verdicts, "LONGEST", 9)
    heard = Noisy(model=NESTED, edits="1/9")
    assert witness_of(heard, Noisy(model=NESTED, edits="1/8")) == ""
    assert witness_of(heard, NESTED) == ""
    assert diff(heard, Noisy(model=UNROLLED, edits="1/9"), length=4).length == 4

    def rarely(token):
        table = Table(entries={"a b": "0.999999", f"{'a ' * 30}{token}": "0.000001"})
        return Noisy(model=table, edits="1/9")

    assert len(witness_of(rarely("a"), rarely("b"), length=2).split()) == 31


def test_a_users_distribution_is_compared_on_the_tokens_that_are_known():
    result = diff(Own(HALVING.probability), HALVING, length=20)
    assert (result.verdict, result.length, result.tokens) == ("same-up-to", 20, ("a",))
    assert result.distance == Fraction(1, 2**21)
    lacking = Own(lambda sentence: HALVING.probability(sentence) * (len(sentence) != 49))
    assert witness_of(HALVING, lacking).split() == ["a"] * 49
    unknown = diff(Own(HALVING.probability), Own(HALVING.probability))
    assert (unknown.tokens, unknown.distance) == ((), Fraction(1, 2))


def test_a_sentence_past_a_limit_ends_the_comparison_there(monkeypatch):
    monkeypatch.setattr(distribution, "MAX_PROBABILITY_BITS", 12)
    assert diff(Own(HALVING.probability), HALVING).length == 5
    monkeypatch.setattr(distribution, "MAX_PROBABILITY_BITS", 1)
    with pytest.raises(TooLarge):
        diff(Own(HALVING.probability), HALVING)


def test_machines_too_large_to_decide_are_compared_up_to_a_length(monkeypatch):
    monkeypatch.setattr(equivalence, "MAX_STEPS", 0)
    monkeypatch.setattr(equivalence, "_SPARSE_STEPS", 0)
    start = {"stop": "1/2", "arcs": [("a", 1, "1/4"), ("a", 2, "1/4")]}
    foreseeing = Automaton(
        states=[start, {"stop": 1}, {"arcs": [("a", 1, "1/2"), ("a", 2, "1/2")]}]
    )
    assert diff(HALVING, foreseeing, length=9).length == 9


def test_a_weight_that_has_no_residue_is_compared_another_way(monkeypatch):
    primes = []
    monkeypatch.setattr(verdicts, "fingerprinter", lambda _, prime: primes.append(prime))
    diff(NESTED, UNROLLED, length=0)
    monkeypatch.undo()
    weights = Fraction(1, primes[0]), 1 - Fraction(1, primes[0])
    for model in NESTED, Program(text=f"{TRIPLE} [{weights[0]}] | 'd' [{weights[1]}]"):
        assert witness_of(mixed(model, COPY, weights=weights), COPY) in ("", "d")


def test_a_model_with_no_fingerprints_is_compared_sentence_by_sentence(monkeypatch):
    monkeypatch.setattr(verdicts, "fingerprinter", lambda model, prime: 1 // 0)
    found = diff(NESTED, UNROLLED, length=4)
    assert (found.verdict, found.length, found.error) == ("same-up-to", 4, 0)


def test_bad_input(refusal):
    assert refusal(diff, NESTED, "a.pcfg") == "'a.pcfg' is no model; give a cpi.Distribution"
    assert "the length is -1" in refusal(diff, NESTED, NESTED, length=-1)
    assert "the float 0.5" in refusal(diff, NESTED, Own(lambda _: 0.5))
    with pytest.raises(
        TypeError, match=r"^Sameness is neither true nor false; compare the verdict"
    ):
        bool(diff(NESTED, NESTED))


def test_a_changed_rule_is_probed_before_the_many_that_are_not(monkeypatch):
    monkeypatch.setattr(verdicts, "PROBED_TOKENS", 4)
    common = (
        "S -> 'a' S 'b' [1/4] | W W W [1/4] | T [1/2]\nW -> 'x' [1/3] | 'y' [1/3] | 'z' [1/3]\n"
    )
    one, other = (
        Grammar.from_text(f"{common}T -> {'W ' * 7} [{p}] | {'W ' * 8} [{q}]")
        for p, q in (("1/3", "2/3"), ("2/3", "1/3"))
    )
    assert list(probes.changed(one.form, other.form)) == [("x",) * 7, ("x",) * 8]
    assert witness_of(one, other, length=1) == "x x x x x x x"


def test_a_tables_witness_is_kept_however_long(monkeypatch):
    monkeypatch.setattr(verdicts, "PROBED_TOKENS", 0)
    table = Table(entries={"": "1/2", "a " * 9: "1/2"})
    assert len(witness_of(table, Own(HALVING.probability), length=0).split()) == 9


def test_no_length_or_tail_makes_the_work_endless(monkeypatch):
    monkeypatch.setattr(verdicts, "MAX_TOKENS", 30)
    assert diff(NESTED, UNROLLED, length=10**9).length == 30
    assert diff(Own(HALVING.probability), HALVING).length == 62
    monkeypatch.setattr(probes, "NUMERALS", (0, 1))
    heavy = StoppingProgram(chance="1/(1000*n + 1000)")
    assert witness_of(mixed(heavy, HALVING), mixed(Geometric(stop="1/2"), HALVING)) == "0"


def test_grammars_that_derive_nothing_are_the_same():
    nothing = [Grammar.from_text(text) for text in ("S -> S [1]", "S -> T [1]\nT -> S [1]")]
    assert diff(*nothing).verdict == "same"
    assert diff(nothing[0], Grammar.from_text("S -> S [1/2] | [1/2]")).length == 0
    silent = "S -> S S [1/2] | [1/2]", "S -> S S [1/3] | [2/3]"
    assert diff(*map(Grammar.from_text, silent)).verdict == "same"


def test_the_seed_chooses_the_witness_and_is_0_by_default():
    first, second = (Program(text=f"x={AB}^14 {copy}") for copy in ("x", "reverse(x)"))
    found = [witness_of(first, second, length=9, seed=seed) for seed in range(2)]
    assert witness_of(first, second, length=9) == found[0] != found[1]


def test_a_model_of_no_known_form_is_the_same_as_its_equal():
    heavy = [StoppingProgram(chance="1/(n + 2)") for _ in range(2)]
    assert diff(*heavy).verdict == "same"
