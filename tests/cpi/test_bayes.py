"""Posteriors, and the bound on MDL's errors, for models."""

from fractions import Fraction
from functools import partial
from importlib import import_module

from hypothesis import given
from hypothesis import strategies as st

from cpi import (
    Automaton,
    Candidate,
    Distribution,
    Geometric,
    Grammar,
    Mixture,
    Noisy,
    Sample,
    StoppingProgram,
    Table,
    choose,
    diff,
    encode_model,
    error_bound,
    posterior,
    sufficient_draws,
)
from cpi.calculus.mass import loses_mass
from cpi.calculus.sameness import probes
from spec import reference, strategies

FAIR, BENT = Table(entries={"a": "1/2", "b": "1/2"}), Table(entries={"a": "1/3", "b": "2/3"})
ONLY_A = Table(entries={"a": 1})


class Own(Distribution):
    def probability(self, sentence):
        return FAIR.probability(sentence)


@given(
    st.lists(st.fractions(0, 1, max_denominator=9), max_size=3),
    st.lists(st.integers(1, 20), min_size=1, max_size=2),
)
def test_the_posterior_is_that_of_the_reference(heads, counts):
    coins = [[p, 1 - p] for p in (*heads, Fraction(1, 2))]
    models = [Table(entries=dict(zip("ab", coin, strict=True))) for coin in coins]
    sample = Sample(dict(zip("ab", counts, strict=False)))
    candidates = [Candidate(model, len(encode_model(model))) for model in models]
    chances = posterior(models, sample)
    prior = [Fraction(1, 2**bits) for _, bits in candidates]
    assert chances == reference.posterior(coins, counts, prior)
    assert choose(candidates, sample).model == models[chances.index(max(chances))]


def test_a_prior_of_ones_own():
    sample = Sample(["b"])
    models = [ONLY_A, Own(), Candidate(BENT, 9), FAIR]
    assert posterior(models, sample, [1, "1/2", "3/4", 0]) == [0, Fraction(1, 3), Fraction(2, 3), 0]
    assert posterior([Candidate(Own(), 0), Candidate(FAIR, 2)], sample)[0] == Fraction(4, 5)


def test_only_ratios_count_towards_the_limit(refusal):
    limited = partial(posterior, most_bits=12)
    assert limited([FAIR, Own(), ONLY_A], Sample({"b": 10**30}), [1, 3, 1])[0] == Fraction(1, 4)
    assert limited([FAIR, BENT], Sample({"a": 3}), [1, 1])[0] == Fraction(27, 35)
    assert refusal(limited, [FAIR, BENT], Sample({"a": 4})) == (
        "the exact posterior needs over 12 bits; "
        "use fewer draws, or cpi.compare, whose differences in bits are the log odds"
    )


def test_a_posterior_is_refused_with_its_cause(refusal):
    sample = Sample(["b"])
    assert refusal(posterior, [], sample) == (
        "there is no list of models to weigh; give one with at least one model"
    )
    assert (
        refusal(posterior, [FAIR], ["b"]) == "the sample is no Sample; give cpi.Sample(sentences)"
    )
    assert (
        refusal(posterior, [Own()], sample) == "Own has no code; give it as Candidate(model, bits)"
    )
    assert "a candidate's length in bits is -1;" in refusal(posterior, [(FAIR, -1)], sample)
    assert refusal(posterior, [FAIR], sample, [0.5]).startswith("a prior weight is the float")
    assert refusal(posterior, [ONLY_A, FAIR], sample, [1, 0]) == (
        "no model of positive prior can draw the sample; add one that allows every sentence"
    )
    for prior in [1], [1, -1]:
        assert refusal(posterior, [FAIR, BENT], sample, prior) == (
            "the prior does not fit the models; give each one weight, 0 or more"
        )


@given(*[strategies.tables(tokens="a b", extreme_weights=False)] * 2, st.integers(0, 10**4))
def test_the_bound_on_tables_is_that_of_the_reference(truth, rival, draws):
    sentences = list({sentence for table in (truth, rival) for sentence, _ in table.entries})
    source, other = ((len(encode_model(t)), t.probabilities(sentences)) for t in (truth, rival))
    wrong = [other] * (truth != rival)
    assert error_bound(truth, [truth, rival], draws) == reference.error_bound(source, wrong, draws)


def test_an_infinite_support_gives_a_bound_just_above_that_on_all_of_it():
    models = [Candidate(Geometric(stop=stop), 4) for stop in ("1/2", "1/3")]
    whole = [(4, model.probabilities(range(200))) for model, _ in models]
    least = sufficient_draws(whole[0], whole[1:], "0.99")
    for seed in range(3):
        assert least <= sufficient_draws(models[0], models[1:], "0.99", seed=seed) < 1.1 * least


def test_a_rival_that_no_draw_tells_apart_is_bounded_by_its_witness():
    def rarely(token):
        states = [{"stop": "0.999999", "arcs": [(token, 1, "0.000001")]}, {"stop": 1}]
        return Candidate(Automaton(states=states), 0)

    assert sufficient_draws(rarely("a"), [rarely("b")], "1/2") == 3 * 10**6
    assert sufficient_draws(Candidate(BENT, 6), [Candidate(Own(), 2)], "0.99") == 477


def test_a_bound_on_models_is_refused_with_its_cause(monkeypatch, refusal):
    monkeypatch.setattr(probes, "NUMERALS", range(70))
    assert refusal(error_bound, FAIR, [(2, ["1/3"])], 1) == (
        "models are mixed with lists of probabilities; give only one kind"
    )
    leaky = Automaton(states=[{"arcs": [("a", 0, 1)]}])
    assert "total mass 0," in refusal(error_bound, leaky, [FAIR], 1)
    unsure = StoppingProgram(chance="(n + 1)/(2*n + 2)")
    assert refusal(error_bound, Geometric(stop="1/2"), [FAIR, unsure], 1) == (
        "rival 2 agrees with the truth up to length 1, and no sentence is known on which they "
        "differ; leave it out; if it may differ, a bound on MDL needs its weight in `others`"
    )


def test_what_is_no_model_is_refused(refusal):
    no_model = "'a.json' is no model; give a cpi.Distribution"
    assert refusal(posterior, [FAIR, "a.json"], Sample(["a"])) == no_model
    assert refusal(posterior, FAIR, Sample(["a"])).startswith("there is no list")
    assert refusal(error_bound, "a.json", [FAIR], 1) == f"{no_model}, or (bits, chances)"
    for rivals in BENT, Candidate(BENT, 1), None:
        assert refusal(error_bound, FAIR, rivals, 1) == (
            "the rivals are no list of models; give a list, even of one"
        )
    assert posterior(iter([FAIR, BENT]), Sample(["a"]), [1, 1])[0] == Fraction(3, 5)


def test_a_truth_must_end_even_if_its_mass_is_irrational(refusal):
    leaky = Grammar.from_text("S -> S S S [1/2] | 'a' [1/2]")
    for truth in leaky, Noisy(model=leaky), Mixture(components=[("1/2", FAIR), ("1/2", leaky)]):
        assert refusal(error_bound, truth, [FAIR], 1).startswith(
            "the model has total mass below 1,"
        )
    assert not any(map(loses_mass, [Noisy(model=leaky, strays=1), Own(), Noisy(model=FAIR)]))
    assert error_bound(Candidate(FAIR, 0), [Candidate(leaky, 0)], 100) < 1


def test_the_sentences_that_a_bound_is_taken_on(monkeypatch):
    bound = import_module("cpi.bound")
    monkeypatch.setattr(bound, "LISTED_NUMERALS", 2)
    monkeypatch.setattr(bound, "_LONGEST", 2)
    heavy = StoppingProgram(chance="1/(1000*n + 1000)")
    runs = Automaton(states=[{"stop": "1/2", "arcs": [("a", 0, "1/2")]}])
    both = Mixture(components=[("1/2", heavy), ("1/2", runs)])
    assert bound._common(both, 0) == {("0",), ("1",), (), ("a",), ("a", "a")}


def test_the_seed_moves_the_bound_and_is_0_by_default(monkeypatch):
    monkeypatch.setattr(import_module("cpi.bound"), "LISTED_DRAWS", 2)
    truth, rival = (
        Candidate(Automaton(states=[{"stop": stop, "arcs": [("a", 0, 1 - stop)]}]), 0)
        for stop in (Fraction(1, 8), Fraction(1, 4))
    )
    for ask, amount in (error_bound, 9_000), (sufficient_draws, "0.99"):
        found = [ask(truth, [rival], amount, seed=seed) for seed in range(2)]
        assert ask(truth, [rival], amount) == found[0] != found[1]


def test_one_seed_chooses_all_the_sentences(monkeypatch):
    bound, seeds = import_module("cpi.bound"), []
    monkeypatch.setattr(bound, "_common", lambda _, seed: seeds.append(seed) or set())
    monkeypatch.setattr(bound, "diff", lambda *pair, seed: seeds.append(seed) or diff(*pair))
    error_bound(FAIR, [BENT], 1, seed=7)
    assert seeds == [7, 7, 7]
