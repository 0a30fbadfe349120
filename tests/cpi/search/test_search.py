"""The search: what it finds, what it admits, and how it stops."""

import lzma
from fractions import Fraction
from itertools import islice, repeat
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.random_targets import GENERATORS
from benchmarks.true_languages import true_model
from cpi import Fit, Geometric, Grammar, Mixture, Program, Sample, StoppingProgram, Table, diff
from cpi.classes import as_candidate
from cpi.files import read_sample
from cpi.judge import score
from cpi.search import identify
from cpi.search.engine import Engine
from cpi.search.weights.snapping import snappings
from mdl import InputError, TooLarge, data_bits
from mdl.codes import BitWriter

COUNT = "n ~ geometric(2/5) from 1; "
BALANCED = Program(text=COUNT + "'x'^n 'y'^n")


def expected_sample(model, sentences, draws):
    return Sample({s: round(draws * model.probability(s)) for s in sentences})


@given(st.lists(st.integers(1, 2000), min_size=2, max_size=9))
def test_snapping_prices_weights_as_the_real_code_does(counts):
    for weights, bits in snappings(counts, 2):
        writer = BitWriter()
        writer.distribution(weights)
        exact = data_bits(zip(weights, counts, strict=True)) + len(writer.bits)
        assert bits == pytest.approx(float(exact))


@pytest.mark.parametrize(
    ("kind", "family"),
    [("table", "table"), ("ngram", "ngram"), ("automaton", "automaton"), ("hmm", "hmm")],
)
def test_a_random_target_is_identified(kind, family):
    target = GENERATORS[kind](0)
    sample = Sample(target.draws(10_000, seed=0))
    result = identify(sample, steps=1500, families=[family])
    assert result.model.family == family
    assert diff(result.model, target).verdict == "same"
    assert result.fit is Fit.CONSISTENT


@pytest.mark.parametrize(
    "text",
    [
        COUNT + "m ~ geometric(1/2) from 1; 'do'^n 're'^m 'mi'^(n*m)",
        COUNT + "x=('p' [1/4] | 'q' [3/4])^n 'z' relabel(reverse(x), 'p' -> 'r')",
        COUNT + "for i to n ('p'^i 'q')",
        COUNT + "for i to n (('p' 'q')^(2*i) 'r')",
        COUNT + "m ~ geometric(2/3) from 1; x=('p'^n 'q'^n) x^m",
        f"{COUNT} 'p'^n 'q'^n 'r'^n [1/3] | {COUNT} 'r'^(2*n) 'p'^n [2/3]",
    ],
)
def test_a_program_is_identified(text):
    target = Program(text=text)
    sample = Sample(target.draws(4000, seed=0))

    def stop_when_right(progress):
        if progress.lead and progress.lead.model.probabilities(top) == target.probabilities(top):
            raise KeyboardInterrupt

    top = list(sample)[:2]
    result = identify(sample, steps=8000, families=["program"], on_progress=stop_when_right)
    assert result.stopped == "interrupted"
    assert diff(result.model, target, length=20).verdict != "different"


@pytest.mark.parametrize(
    "target",
    [
        Geometric(stop="2/7"),
        StoppingProgram(chance="(n + 1)/(n + 3)"),
        Mixture(components=[("1/3", Geometric(stop="1/10")), ("2/3", Geometric(stop="3/4"))]),
    ],
    ids=lambda model: model.family,
)
def test_a_distribution_of_naturals_is_identified(target):
    sample = expected_sample(target, range(150), 10**6)
    found = identify(sample, steps=1000, families=["geometric", "stopping", "mixture"]).model
    assert [found.probability(n) for n in range(9)] == [target.probability(n) for n in range(9)]


def test_a_mixture_is_fitted_where_a_part_has_one_number():
    found = identify(Sample({"0": 5, "9000": 3}), steps=300, families=["mixture"]).model
    assert found.probability(9000) > Fraction(1, 10**6)


@pytest.mark.parametrize(
    "name",
    [
        "finite/AAA",
        "finite/Gomez6",
        "finite/Man",
        "finite/NewportAslin",
        "regular/Reber",
        "beyond/AnBnCn",
    ],
)
def test_a_real_sample_is_identified_with_no_hint(shared, name):
    stem = shared / "data" / "formal-languages" / name
    sample = read_sample(f"{stem}-100000.txt", chars=True, counts=True)
    result = identify(sample, steps=1500)
    assert diff(result.model, true_model(stem.name), length=40).verdict != "different"
    assert result.fit is Fit.CONSISTENT


def test_a_skeleton_gets_its_exact_weights():
    truth = Grammar.from_text("E -> E '+' E [1/5] | 'n' [4/5]")
    skeleton = Grammar.from_text("E -> E '+' E | 'n'", skeleton=True)
    assert identify(Sample(truth.draws(5000, seed=0)), skeleton=skeleton).model == truth


def test_a_budget_in_steps_repeats_exactly():
    sample = Sample(BALANCED.draws(500, seed=0))
    first, second = (identify(sample, steps=400) for _ in range(2))
    assert [lead[:3] for lead in first.leads] == [lead[:3] for lead in second.leads]
    assert (first.steps, first.stopped, first.margin) == (second.steps, "steps", second.margin)


def test_no_time_still_gives_an_answer():
    result = identify(Sample(BALANCED.draws(5000, seed=0)), seconds=0)
    assert (result.stopped, result.fit) == ("seconds", Fit.REJECTED)


def test_time_is_kept_back_to_certify_a_model_that_is_slow_to_score(monkeypatch):
    truth = Grammar.from_text("S -> A A A A A A A A\nA -> 'a' | 'b' | 'c' | 'd'", skeleton=True)
    clock, probabilities = SimpleNamespace(now=0.0), Grammar.evaluate

    def slowly(model, sentences):
        clock.now += len(sentences) / 20
        return probabilities(model, sentences)

    def mine(search):
        yield truth
        while True:
            clock.now += 0.1
            yield 0.1

    monkeypatch.setattr(Grammar, "evaluate", slowly)
    monkeypatch.setattr("cpi.search.engine.time", SimpleNamespace(monotonic=lambda: clock.now))
    sample = Sample(truth.draws(200, seed=0))
    result = identify(sample, seconds=60, families=["geometric"], proposers=[mine], thorough=True)
    assert (result.model, result.stopped) == (truth, "seconds")
    assert 40 < clock.now <= 60


def test_no_time_is_kept_back_while_there_is_no_model_to_certify(monkeypatch):
    def late(search):
        yield from (100.0 for _ in range(20))
        yield BALANCED

    monkeypatch.setattr("cpi.search.engine._SECONDS_TO_CERTIFY_A_SENTENCE", 1e6)
    sample = Sample(BALANCED.draws(200, seed=0))
    result = Engine(sample, [(late, 1)], seconds=1e6, most_steps=5000, thorough=False).run()
    assert (result.model, result.stopped) == (BALANCED, "seconds")


def test_a_family_that_lacks_the_truth_is_rejected():
    result = identify(Sample(BALANCED.draws(5000, seed=0)), steps=500, families=["ngram"])
    assert result.fit is Fit.REJECTED


def test_a_table_of_an_infinite_language_is_memorised():
    result = identify(Sample(BALANCED.draws(5000, seed=0)), steps=500, families=["table"])
    assert result.fit is Fit.MEMORISED


def test_ten_draws_are_too_few():
    assert identify(Sample(BALANCED.draws(10, seed=0)), steps=300).fit is not Fit.CONSISTENT


def test_english_is_not_explained(shared):
    with lzma.open(shared / "data" / "ud-english-ewt" / "ewt-reviews.conllu.xz", "rt") as lines:
        texts = (line.removeprefix("# text =") for line in lines if line.startswith("# text ="))
        sample = Sample(list(islice(texts, 300)))
    assert identify(sample, steps=500).fit is not Fit.CONSISTENT


@pytest.mark.parametrize("draws", [["ε"], ["a"], ["ε", "a"], ["0"], [["a"] * 3000]], ids=len)
def test_degenerate_samples_are_explained(draws):
    sample = Sample(draws * 5000)
    result = identify(sample, steps=600)
    assert result.model.probabilities(list(sample)) == [Fraction(1, len(sample))] * len(sample)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("digits", [15, 17, 19, 300])
def test_huge_counts_are_no_harder(digits):
    sample = Sample({"ab": 10**digits, "b": 2 * 10**digits, "aab": 10**digits // 2})
    assert identify(sample, steps=1500).model.probability("ab") == Fraction(2, 7)


@pytest.mark.filterwarnings("error")
def test_grammars_are_searched_where_a_float_cannot_count_the_bits():
    random = Random(0)
    sample = Sample({"a " * n + "b " * n: random.randrange(10**17, 10**18) for n in range(1, 9)})
    result = identify(sample, families=["grammar"], steps=3500)
    assert all(result.model.probabilities(list(sample)))


@pytest.mark.parametrize("options", [{"noise": True}, {"families": ["grammar"], "thorough": True}])
def test_counts_as_large_as_a_file_allows_are_searched(options):
    sample = Sample({"a b": 5 * 10**17, "b": 10**18, "a a b": 25 * 10**16})
    assert identify(sample, steps=4000, **options).model.probability("a b") == Fraction(2, 7)


@pytest.mark.parametrize("power", [14, 16, 19])
def test_rounding_on_huge_counts_does_not_pay_for_a_needless_rule(power):
    sample = Sample({"a b": 2 * 10**power, "b": 4 * 10**power, "a a b": 10**power})
    result = identify(sample, families=["grammar"], steps=1500, thorough=True)
    assert result.model.probabilities(list(sample)) == [
        Fraction(count, sample.size) for count in sample.values()
    ]


def test_a_rare_sentence_keeps_its_own_rule_among_huge_counts():
    sample = Sample({"a b": 10**18, "b b a": 1000})
    model = identify(sample, families=["grammar"], steps=1000).model
    assert sum(model.probabilities(list(sample))) == 1


def test_a_trial_fit_that_loses_a_sentence_is_not_kept():
    sample = Sample({"a " * n + "b " * n: 9 * 10 ** (12 - n) for n in range(1, 12)})
    result = identify(sample, families=["grammar"], thorough=True, steps=3500)
    assert result.model.probability("a a b b") == Fraction(9, 100)


def test_a_proposer_that_cannot_yield_can_still_keep_to_the_time():
    def mine(search):
        yield BALANCED
        while True:
            search.check_budget()

    sample = Sample(BALANCED.draws(200, seed=0))
    result = identify(sample, seconds=0.2, families=["geometric"], proposers=[mine], thorough=True)
    assert result.stopped == "seconds"


def test_a_proposer_that_counts_no_steps_neither_starves_the_others_nor_outlasts_the_budget():
    sample = Sample(BALANCED.draws(200, seed=0))
    result = identify(sample, steps=50, families=["ngram"], proposers=[lambda _: repeat(0)])
    assert (result.stopped, result.model.order > 1) == ("steps", True)


def test_counts_past_the_range_of_a_float_are_refused():
    with pytest.raises(TooLarge, match="scale its counts down"):
        identify(Sample({"a": 10**301}))


def test_a_proposer_of_ones_own_is_judged_like_the_rest():
    def mine(search):
        yield Table(entries={"nothing": 1})
        yield BALANCED

    sample = Sample(BALANCED.draws(500, seed=0))
    assert identify(sample, steps=200, families=["ngram"], proposers=[mine]).model == BALANCED


def test_the_enumeration_alone_finds_a_short_model():
    result = identify(Sample({"0": 100}), steps=300, families=["geometric"])
    assert result.model == Geometric(stop=1)
    assert result.exhaustive_bits >= result.model_bits


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"families": ["neural"]}, "no family"),
        ({"seconds": float("nan")}, "finite"),
        ({"steps": -1}, "whole number"),
        ({"skeleton": BALANCED}, "grammar"),
        ({"families": ["geometric"], "steps": 10}, "no model was found"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        identify(Sample(["a"]), **settings)


def test_a_budget_in_steps_ends_the_scoring_of_a_very_ambiguous_grammar():
    def judged(text):
        def mine(search):
            yield from (100, Grammar.from_text(text))

        sample = Sample(list(f"{n:b}".rjust(30, "0")[::-1] * 2) for n in range(200))
        return not identify(sample, steps=600, families=["table"], proposers=[mine]).unscored

    assert judged("S -> S '0' [5/6] | S '1' [1/12] | [1/12]")
    assert not judged("S -> S S [1/2] | '0' [5/11] | '1' [1/22]")


def test_a_model_too_large_to_score_is_owned_up_to():
    def mine(search):
        yield Geometric(stop="1/3")

    result = identify(Sample([10**9]), steps=50, families=["table"], proposers=[mine])
    assert (result.model.family, result.unscored) == ("table", 1)


@pytest.mark.parametrize(("noise", "long"), [(False, 1), (True, 1), (True, 200)])
def test_the_limit_that_left_a_search_without_a_model_is_named(noise, long):
    skeleton = Grammar.from_text("S -> S S | 'a'", skeleton=True)
    sample = Sample({"a": 75, "a a": 14, "a a a": 5, "a " * 700: long})
    with pytest.raises(InputError, match=r"a sentence of 700 tokens.*more time"):
        identify(sample, steps=100, skeleton=skeleton, noise=noise)


@pytest.mark.parametrize("noise", [False, True])
def test_a_skeleton_with_no_exact_weights_gets_a_remedy_that_works(noise):
    def fitted(text):
        sample = Sample({"": 500, "x": 250, "x x": 62, "x x x": 31})
        return identify(
            sample, steps=100, skeleton=Grammar.from_text(text, skeleton=True), noise=noise
        )

    with pytest.raises(InputError, match=r"is irrational.*only the start symbol an empty rule"):
        fitted("S -> S S | 'x' |")
    assert fitted("S -> T |\nT -> T T | 'x'").model.probability("ε") > 0


def test_one_proposers_large_charge_leaves_the_others_their_share():
    def costly(search):
        yield 10**6

    def patient(search):
        yield from [10] * 30
        yield BALANCED

    sample = Sample(BALANCED.draws(500, seed=0))
    result = identify(sample, steps=2000, families=["ngram"], proposers=[costly, patient])
    assert result.model == BALANCED


@pytest.mark.parametrize("seed", [2, 6, 8])
def test_a_mixture_whose_weights_trade_off_is_rounded_as_cheaply_as_the_truth(seed):
    truth = Mixture(components=(("1/2", Geometric(stop="1/3")), ("1/2", Geometric(stop="1/10"))))
    sample = Sample(truth.draws(3000, seed))
    found = identify(sample, steps=400, families=["mixture"])
    assert found.data_bits + found.model_bits <= score(as_candidate(truth), sample).total_bits
