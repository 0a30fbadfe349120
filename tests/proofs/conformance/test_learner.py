"""`check_learner` passes good learners, finds wrong ones out, and says what it saw."""

import sys
from collections import Counter
from fractions import Fraction as F

import pytest

import cpi.search
from cpi import MDLLearner, ModelClass, Table
from limitlearn.report.plots.learning import save_learning_curves
from mdl.errors import TooLarge
from proofs import check_learner, ladder
from proofs.conformance.result import DEEP, READING, Reading

LADDER = ladder()
FAIR, THIRD = COINS = LADDER[:2]
GEOMETRIC, GRAMMAR = LADDER[3], LADDER[6]
SIZES = [4, 16, 64, 256, 1024, 4096, 16384, 16385]


class Own(cpi.Distribution):
    def __init__(self, chance, draw=None):
        self.chance, self.draw = chance, draw or self.draw

    def probability(self, sentence):
        return self.chance(sentence)


def frequencies(draws):
    return Table(entries={x: F(n, len(draws)) for x, n in Counter(draws).items()})


def curves(result):
    return result.evidence[0].curves


def test_mdl_over_the_ladder_settles_within_the_bound_on_every_rung():
    result = check_learner(MDLLearner(ModelClass(LADDER)))
    assert (result.failed, result.verdict, result.basis) == (False, "holds", "tested")
    assert "settled on 8 of 8 targets within 16,384 draws" in repr(result)
    assert "proves nothing about a limit" in repr(result)
    for curve in curves(result):
        assert (list(curve.learner), curve.learner) == (SIZES, curve.mdl)
        assert not any(d for n, d in curve.mdl.items() if n >= curve.sufficient)


def test_the_bounds_are_those_of_the_targets_coded_by_position():
    first, second = ModelClass(COINS)
    curve = curves(check_learner(frequencies, COINS))[1]
    assert curve.necessary == cpi.necessary_draws(second, [first], "0.99")
    assert curve.sufficient == cpi.sufficient_draws(second, [first], "0.99")


@pytest.mark.parametrize("targets", [[FAIR], [FAIR, FAIR]], ids=len)
def test_there_are_no_bounds_without_rivals_that_differ(targets):
    result = check_learner(lambda draws: FAIR, targets)
    assert not result.failed
    assert str(result).splitlines()[2].split()[:4] == ["4", "4", "-", "-"]


def test_the_search_passes_with_a_program_for_a_grammar():
    def learn(draws):
        return cpi.search.identify(cpi.Sample(draws), steps=900).model

    result = check_learner(learn, [GRAMMAR])
    assert result.verdict == "holds"


@pytest.mark.parametrize(
    ("learn", "settled"),
    [
        (frequencies, 0),
        (lambda draws: Own(frequencies(draws).probability), 0),
        (lambda draws: FAIR, 1),
        (MDLLearner(ModelClass(COINS)), 2),
        (lambda draws: COINS[len(draws) % 2], 0),
    ],
    ids=["memorises", "memorises-in-its-own-class", "ignores", "knows-two", "wavers"],
)
def test_a_wrong_learner_is_found_out(learn, settled):
    result = check_learner(learn, LADDER[:4])
    assert result.failed
    assert f"settled on {settled} of 4 targets" in repr(result)


def test_it_settles_after_its_last_wrong_guess():
    result = check_learner(lambda draws: THIRD if len(draws) == 256 else FAIR, [FAIR])
    assert str(result).splitlines()[2].split()[0] == "1,024"
    assert curves(result)[0].learner == dict.fromkeys(SIZES, 0) | {256: F(1, 6)}


def test_a_difference_on_a_sentence_that_was_never_drawn_is_found():
    rare = F(1, 10**9)
    guess = Own(lambda x: rare if x == ("0", "0") else GEOMETRIC.probability(x) * (x != ("90",)))
    result = check_learner(lambda draws: guess, [GEOMETRIC])
    assert result.failed
    assert "the guess <Own> is wrong on" in repr(result)


@pytest.mark.parametrize("own", [False, True])
def test_a_target_that_needs_more_draws_is_no_fault(own):
    near = Table(entries={"a": "5001/10000", "b": "4999/10000"})
    targets = [FAIR, Own(near.probability, near.draw)] if own else [near]
    result = check_learner(lambda draws: FAIR, targets)
    assert (result.failed, result.why_unchecked) == (False, "inconclusive")
    assert "but MDL prefers it too" in repr(result)
    assert check_learner(lambda draws: THIRD, targets).failed


def test_agreement_that_diff_cannot_prove_is_said_to_be_that():
    result = check_learner(lambda draws: Own(GRAMMAR.probability), [GRAMMAR])
    assert not result.failed
    assert "counts as right, though diff could tell only to length" in repr(result)


class Bounded(cpi.ComputableDistribution):
    def bounds(self, sentence, bits):
        return (FAIR.probability(sentence),) * 2


def too_large(sentence):
    raise TooLarge("it is past a limit", "ask less")


@pytest.mark.parametrize("guess", [Bounded(), Own(too_large)], ids=["bounded", "large"])
def test_a_guess_that_cannot_be_compared_is_neither_right_nor_wrong(guess):
    result = check_learner(lambda draws: guess, [FAIR])
    assert (result.failed, result.why_unchecked) == (False, "inconclusive")
    assert "settled on 0 of 1" in repr(result)


@pytest.mark.parametrize(
    ("learn", "said"),
    [
        (lambda draws: 1 / 0, "it raised ZeroDivisionError"),
        (lambda draws: sys.exit(), "it raised SystemExit"),
        (lambda draws: None, "InputError: None is no model; give"),
        (lambda draws: Own(lambda x: 0.5), "its guess could not be used"),
        (lambda draws: Own(lambda x: 1), "sum to more than 1"),
    ],
    ids=["raises", "exits", "none", "float", "too-much"],
)
def test_nonsense_is_reported_with_its_input(learn, said):
    result = check_learner(learn, [FAIR], seed=3)
    assert (result.failed, result.evidence[0].crashed) == (True, False)
    assert f"list(target.draws(4, 3)) = {list(FAIR.draws(4, 3))}" in repr(result)
    assert said in repr(result)
    assert str(result).count(said) == 1


def test_a_learner_that_raises_late_has_not_settled():
    result = check_learner(lambda draws: FAIR if len(draws) < 1000 else draws[10**6], [FAIR])
    assert result.failed
    assert str(result).splitlines()[2].split()[0] == "-"


def test_the_draws_are_seeded_in_order_and_safe_from_the_learner():
    seen = []

    def empties(draws):
        seen.append(draws.copy())
        draws.clear()
        return FAIR

    assert not check_learner(empties, [FAIR], seed=5).failed
    stream = list(FAIR.draws(SIZES[-1], 5))
    assert seen == [stream[:n] for n in SIZES]


def test_a_guess_that_is_changed_in_place_is_judged_anew():
    guess = Own(None)

    def learn(draws):
        guess.chance = (FAIR if len(draws) < 100 else THIRD).probability
        return guess

    assert check_learner(learn, [FAIR]).failed


def test_a_deep_check_finds_a_learner_that_strays_late():
    def strays(draws):
        return FAIR if len(draws) < 100_000 else THIRD

    assert not check_learner(strays, [FAIR]).failed
    token = READING.set(Reading(0, DEEP, {}))
    try:
        assert "at 163,840 draws" in repr(check_learner(strays, [FAIR]))
    finally:
        READING.reset(token)


def test_bad_targets_are_refused(refusal):
    assert refusal(check_learner, frequencies, FAIR).startswith("the targets are no list")
    assert refusal(check_learner, frequencies, ["a"]).startswith("'a' is no model")
    assert refusal(check_learner, frequencies, []).startswith("the class is empty")
    assert "cannot be sampled" in refusal(check_learner, frequencies, [Own(FAIR.probability)])


def test_the_audit_prints_the_table_and_plots_the_curves(run, tmp_path, refusal):
    (path := tmp_path / "mine.py").write_text(
        "import proofs\n"
        "coins = proofs.ladder()[:2]\n"
        "proofs.check_learner(lambda draws: coins[0], coins[:1])\n"
    )
    done = run(
        "audit", path, "--plot", plot := tmp_path / "curves.svg", "--html", tmp_path / "a.html"
    )
    assert (done.exit_code, "necessary sufficient" in done.stdout) == (0, True)
    assert "Table 1/2 a; 1/2 b" in plot.read_text()
    assert refusal(save_learning_curves, plot).startswith("there is no learning curve")
