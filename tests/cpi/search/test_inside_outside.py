"""The compiled inside–outside against exact probabilities, and the moves that rest on it."""

from itertools import product
from random import Random

import numpy as np
import pytest

from benchmarks.random_grammars import random_grammar
from cpi import Grammar, Sample
from cpi.search.effort import finished
from cpi.search.grammars import histogram as histograms
from cpi.search.grammars.circuit import Circuit, fitted, predicted
from cpi.search.grammars.draft import is_cyclic, model_bits, tidy
from cpi.search.grammars.histogram import Histogram, Substrings
from cpi.search.grammars.lexicon import collapsed
from cpi.search.grammars.moves import reshapings
from cpi.search.grammars.neighbours import DETOUR_BITS
from cpi.search.grammars.refolding import predicted_sample, refolded
from cpi.search.grammars.selection import Excerpt, TerminalSample
from cpi.search.grammars.splits import apart, splits

CYCLES = "S -> A S A [1/4] | 'a' [1/2] | A [1/4]\nA -> 'b' S [1/3] | [2/3]"
GRAMMARS = [
    Grammar.from_text(CYCLES),
    Grammar.from_text("S -> S S [1/3] | 'a' [1/4] | [5/12]"),
    *map(random_grammar, range(12)),
]


def drafted(grammar):
    terminal = {token: ~number for number, token in enumerate(sorted(grammar.vocabulary()))}
    return {
        (head, tuple(terminal.get(symbol, symbol) for symbol in body)): float(weight)
        for head, row in enumerate(grammar.form.table)
        for body, weight in row.items()
    }


def short_strings(grammar):
    terminals = range(-len(grammar.vocabulary()), 0)
    return [word for length in range(5) for word in product(terminals, repeat=length)]


def chances(draft, strings, terminals):
    table, circuit = Substrings(strings, terminals), Circuit(draft, terminals)
    return finished(circuit.inside(table, np.array(list(draft.values()))))[0]


def sampled(text, draws=20_000):
    truth = Grammar.from_text(text)
    classes = [[token] for token in sorted(truth.vocabulary())]
    corpus = finished(collapsed(Sample(truth.draws(draws, seed=0)), classes))
    return corpus, finished(Histogram(corpus, finished(corpus.selection(1))).tabled())


def training_on(corpus):
    return finished(Histogram(corpus, corpus.training_set()).tabled())


@pytest.mark.parametrize("grammar", GRAMMARS)
def test_the_inside_pass_gives_the_exact_probabilities(grammar):
    tokens, strings = sorted(grammar.vocabulary()), short_strings(grammar)
    exact = grammar.probabilities([tuple(tokens[~t] for t in word) for word in strings])
    of_length_4 = sum(p for p, word in zip(exact, strings, strict=True) if len(word) == 4)
    found = chances(drafted(grammar), [*strings, (0, 0, 0, 0)], len(tokens))
    assert found == pytest.approx([float(p) for p in [*exact, of_length_4]], rel=1e-9, abs=0)


@pytest.mark.parametrize("grammar", GRAMMARS)
def test_the_outside_pass_is_the_gradient_of_the_inside_pass(grammar):
    draft, terminals = drafted(grammar), len(grammar.vocabulary())
    strings = [*short_strings(grammar), (0, 0, 0)]
    table, circuit = Substrings(strings, terminals), Circuit(draft, terminals)
    weights = np.array(list(draft.values()))
    _, chart = finished(circuit.inside(table, weights))
    slopes, _ = finished(circuit.outside(table, weights, chart))
    for place, (rule, weight) in enumerate(draft.items()):
        up, down = (chances(draft | {rule: weight + d}, strings, terminals) for d in (1e-5, -1e-5))
        assert slopes[:, place] == pytest.approx((up - down) / 2e-5, rel=1e-4, abs=1e-7)


def test_a_histogram_in_several_tables_predicts_as_one_does(monkeypatch):
    corpus, one = sampled(CYCLES)
    monkeypatch.setattr(histograms, "_TABLE_SPANS", 500)
    several = finished(Histogram(corpus, finished(corpus.selection(1))).tabled())
    assert len(one.tables) == 1 < len(several.tables)
    first, second = (finished(predicted(drafted(GRAMMARS[0]), h)).chances for h in (one, several))
    assert first == pytest.approx(second)
    assert first[~one.nested].sum() == pytest.approx(1)
    assert one.counts.sum() == corpus.size


@pytest.mark.parametrize("power", [6, 12, 16, 19])
def test_a_perfect_fit_has_no_misfit_however_many_the_draws(power):
    """At 10^19 the last bit of a chance, or of a count, is worth a thousand draws."""
    a, b, random = ~0, ~1, Random(power)
    for _ in range(20):
        counts = {word: random.randrange(10**power) for word in [(a, b), (b, a), (b,), (a, a, b)]}
        corpus = TerminalSample(counts, terminals=2)
        histogram = finished(Histogram(corpus, Excerpt(list(counts))).tabled())
        draft = {(0, word): count / corpus.size for word, count in counts.items()}
        prediction = finished(predicted(draft, histogram))
        assert prediction.misfit == 0
        assert not histogram.errors(prediction).any()


@pytest.mark.parametrize("draws", [10**3, 10**19])
def test_the_misfit_is_the_divergence_of_the_counts_from_the_draft(draws):
    corpus = TerminalSample({(~0,): draws // 2, (~1,): draws // 2}, terminals=2)
    histogram = finished(Histogram(corpus, Excerpt(list(corpus.counts))).tabled())
    gap = 3 / draws**0.5
    draft = {(0, (~0,)): 0.5 + gap, (0, (~1,)): 0.5 - gap}
    divergence = -draws / 2 * np.log1p(-4 * gap**2) / np.log(2)
    assert finished(predicted(draft, histogram)).misfit == pytest.approx(divergence, abs=1e-3)


def test_drawn_sentences_do_not_bias_the_weights():
    corpus = TerminalSample({(-1,) * n: 2 ** (12 - n) for n in range(1, 13)} | {(-1,) * 14: 1}, 1)
    selection = Excerpt([(-1,)], {(-1, -1): 512, (-1, -1, -1): 256})
    histogram = finished(Histogram(corpus, selection).tabled())
    fit = finished(fitted({(0, (-1,)): 0.8, (0, (-1, 0)): 0.2}, histogram, tolerance=0))
    assert list(fit.draft.values()) == pytest.approx([0.5, 0.5], abs=1e-3)


@pytest.mark.parametrize("grammar", GRAMMARS)
def test_giving_each_occurrence_its_own_copy_keeps_the_distribution(grammar):
    draft, strings, terminals = drafted(grammar), short_strings(grammar), len(grammar.vocabulary())
    copied = apart(tidy(draft))
    used = [symbol for _, body in copied for symbol in body if symbol >= 0]
    assert len(set(used)) == sum(symbol >= 0 for _, body in tidy(draft) for symbol in body)
    assert chances(copied, strings, terminals) == pytest.approx(chances(draft, strings, terminals))


def test_symbols_that_share_a_bit_of_the_filter_are_still_told_apart():
    draft = {(0, (~t, 1)): 1 / 130 for t in range(130)} | {(1, (~0,)): 0.25, (1, (0, ~63)): 0.75}
    strings = [(~126, ~0), (~126, ~63), (~1, ~64, ~0, ~63), (~1, ~64, ~0, ~126)]
    assert chances(draft, strings, 130) == pytest.approx([1 / 520, 0, 3 / 520**2, 0])


CLAUSES = """
    S -> N 'v' N [1/2] | N 's' S [1/2]
    N -> 'm' [1/4] | 'n' [1/4] | 'o' [1/4] | 'a' N [1/8] | 'n' 'p' N [1/8]
"""


def test_a_few_predicted_cells_hold_about_the_information_of_the_whole_sample():
    corpus, small = sampled(CLAUSES)
    draft, training = drafted(Grammar.from_text(CLAUSES)), training_on(corpus)
    cells = finished(predicted_sample(finished(fitted(draft, training, rounds=0)), training))
    predicted_fit, whole, part = (
        finished(fitted(draft, histogram, rounds=0)).fit for histogram in (cells, training, small)
    )
    assert predicted_fit.misfit == pytest.approx(0, abs=0.01)
    rare = list(draft).index((1, (~2, ~4, 1)))
    assert predicted_fit.stiffness[rare] == pytest.approx(whole.stiffness[rare], rel=0.3)
    assert part.stiffness[rare] < whole.stiffness[rare] * 0.7


def first_refolding(draft, training):
    return next(item for item in refolded(draft, training) if isinstance(item, dict))


def test_refolding_takes_away_sentences_that_never_occur():
    corpus, _ = sampled("S -> 'a' A [9/10] | 'b' 'x' [1/10]\nA -> 'x' [9/10] | 'y' [1/10]")
    training = training_on(corpus)
    a, b, x, y = -1, -2, -3, -4
    loose = finished(fitted({(0, (a, 1)): 1, (0, (b, 1)): 1, (1, (x,)): 1, (1, (y,)): 1}, training))
    tight = first_refolding(loose.draft, training)
    assert chances(tight, [(b, y), (b, x), (a, y)], 4).round(2).tolist() == [0, 0.1, 0.09]


def test_refolding_unties_weights_that_differ_only_in_the_whole_sample():
    objects = "O -> 'm' [1/4] | 'n' [1/4] | 'o' [1/4] | 'a' N [1/12] | 'n' 'p' N [1/6]"
    corpus, _ = sampled(CLAUSES.replace("'v' N", "'v' O") + objects)
    training = training_on(corpus)
    tied = finished(fitted(tidy(drafted(Grammar.from_text(CLAUSES))), training))
    untied = finished(fitted(first_refolding(tied.draft, training), training))
    assert untied.misfit < tied.misfit - 200


def with_a_rare_rule(odds, draws=20_000):
    """A fit of the truth, and its training set. One M in 2·odds + 1 is a relative clause."""
    total = 2 * odds + 1
    text = f"""
        S -> N 'v' [1/4] | N 'v' 'p' N [1/4] | N 's' S [1/2]
        N -> 'm' M [1/4] | 'n' M [1/4] | 'o' [1/4] | 'a' N [1/4]
        M -> [{odds}/{total}] | 'p' N [{odds}/{total}] | 'r' S [1/{total}]
    """
    training = training_on(sampled(text, draws)[0])
    return finished(fitted(tidy(drafted(Grammar.from_text(text))), training)), training


@pytest.mark.parametrize("odds", [80, 120, 300])
def test_refolding_neither_drops_a_rare_rule_nor_wastes_chance_to_save_one(odds):
    """With M after 'v' as well, there is one rule fewer, but 'r' follows 'v'."""
    truth, training = with_a_rare_rule(odds)
    other = finished(fitted(first_refolding(truth.draft, training), training))
    assert other.misfit < truth.misfit + 10


@pytest.mark.parametrize(("odds", "draws"), [(300, 20_000), (2000, 20_000), (50, 200)])
def test_losing_a_rule_that_the_sample_needs_costs_more_on_the_cells_than_the_rule(odds, draws):
    truth, training = with_a_rare_rule(odds, draws)
    cells = finished(predicted_sample(truth, training))
    rarest = min(truth.draft, key=truth.draft.get)
    without = tidy({rule: weight for rule, weight in truth.draft.items() if rule != rarest})
    saved = model_bits(truth.draft, 7) - model_bits(without, 7)
    assert finished(predicted(without, training)).floor > 0
    assert finished(predicted(without, cells)).floor > saved + DETOUR_BITS


def test_the_example_of_a_rule_uses_it_however_unlikely_that_sentence_is():
    long = (~1,) * 60 + (~2,)
    training = training_on(TerminalSample({(~0,): 1000, (~1, ~0): 10, long: 1}, terminals=3))
    draft = {(0, (~0,)): 0.98, (0, (~1, 0)): 0.01, (0, (~2,)): 0.01}
    examples = finished(fitted(draft, training, rounds=0)).fit.examples
    assert [training.words[place] for place in examples] == [(~0,), (~1, ~0), long]


def test_two_rounds_on_the_training_set_starve_a_rule_that_no_sentence_uses():
    corpus, _ = sampled(CLAUSES)
    draft = drafted(Grammar.from_text(CLAUSES)) | {(0, (~6, ~6)): 0.1}
    training = training_on(corpus)
    assert finished(fitted(draft, training, rounds=2, tolerance=0)).draft[0, (~6, ~6)] < 0.01


@pytest.mark.parametrize(
    ("bodies", "cyclic"),
    [
        ({0: [(0, 0), (-1,), ()]}, True),
        ({0: [(1, 1), (-1,)], 1: [(0,), ()]}, True),
        ({0: [(0, 1), (-1,)], 1: [(-2, 0), ()]}, True),
        ({0: [(1,), (-1,)], 1: [(0,), (1, -2)]}, True),
        ({0: [(0, 0), (-1,)]}, False),
        ({0: [(0, -1, 0), ()]}, False),
        ({0: [(1,), (-1,)], 1: [(0, -1), ()]}, False),
        ({0: [(0, 0, 1), ()], 1: [(0, -1), (-2,)]}, False),
    ],
)
def test_a_cycle_may_pass_optional_parts_but_nothing_that_must_stay(bodies, cyclic):
    draft = tidy({(head, body): 1 for head, row in bodies.items() for body in row})
    assert is_cyclic(draft) == cyclic


def test_some_reshaping_writes_out_an_empty_rule():
    draft = {(0, (-1, 1)): 0.5, (0, (-2,)): 0.5, (1, ()): 0.25, (1, (0, -2)): 0.75}
    assert {(0, (-1,)): 0.125, (0, (-2,)): 0.5, (0, (-1, 0, -2)): 0.375} in map(
        tidy, reshapings(draft)
    )


@pytest.mark.parametrize(
    ("last", "wanted"), [("[1/4] | 'b' [3/4]", True), ("[1/2] | 'b' [1/2]", False)]
)
def test_a_nonterminal_is_split_only_if_its_occurrences_differ(last, wanted):
    _, histogram = sampled(f"S -> A B [1]\nA -> 'a' [1/2] | 'b' [1/2]\nB -> 'a' {last}")
    fit = finished(fitted({(0, (1, 1)): 1, (1, (-1,)): 1, (1, (-2,)): 1}, histogram))
    misfits = [
        finished(fitted(tidy(d), histogram)).misfit for d in finished(splits(fit.draft, histogram))
    ]
    assert (min(misfits) < 10 < fit.misfit) if wanted else not misfits
