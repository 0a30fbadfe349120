"""What the search for grammars needs where the word classes are many and most sentences rare."""

from itertools import accumulate, chain, cycle, repeat
from math import inf

import pytest

from benchmarks.toy_languages import toy_language
from cpi import Grammar, Sample
from cpi.search import Search
from cpi.search.effort import finished, limited
from cpi.search.grammars import finalists, relearning
from cpi.search.grammars.assembly import Assembler
from cpi.search.grammars.circuit import fitted, predicted
from cpi.search.grammars.draft import gathered, tidy
from cpi.search.grammars.histogram import Histogram
from cpi.search.grammars.lexicon import collapsed, word_classes
from cpi.search.grammars.moves import foldings, generalisations, reshapings, with_empty
from cpi.search.grammars.proposer import grammars
from cpi.search.grammars.restarts import RestartSearch
from cpi.search.grammars.selection import Excerpt, TerminalSample
from cpi.search.grammars.splits import splits
from cpi.search.scheduler import scheduled


def drafted(grammar, classes):
    terminal = {token: ~number for number, members in enumerate(classes) for token in members}
    rules = (
        ((head, tuple(terminal.get(symbol, symbol) for symbol in body)), float(weight))
        for head, row in enumerate(grammar.form.table)
        for body, weight in row.items()
    )
    return tidy(gathered(rules))


def improver(corpus):
    histogram = finished(Histogram(corpus, finished(corpus.selection())).tabled())
    return RestartSearch(histogram).best_first


def test_a_fit_takes_a_small_gain_although_even_the_truth_has_a_large_misfit():
    truth = toy_language(0, 45, 55)
    sample = Sample(truth.draws(10_000, seed=0))
    classes = finished(word_classes(Search(sample).encoded))
    space = improver(finished(collapsed(sample, classes))).space
    best = finished(fitted(drafted(truth, classes), space.histogram, tolerance=0))
    rule = next(iter(best.draft))
    nudged = best.draft | {rule: best.draft[rule] * 1.15}
    loss = finished(fitted(nudged, space.histogram, rounds=0)).misfit - best.misfit
    assert 5 < loss < best.misfit / 200
    assert finished(space.tried(nudged, best)).misfit < best.misfit + 1


def test_two_parts_of_a_rule_that_depend_on_each_other_are_split_once_one_is_written_out():
    """Each part alone has its right chances, so no split gains before that."""
    d, a, n, p, q = ~0, ~1, ~2, ~3, ~4
    counts = {(d, n, p): 3000, (d, n, q): 1000, (a, d, n, p): 1000, (a, d, n, q): 3000}
    search = improver(TerminalSample(counts, terminals=20))
    independent = {(0, (1, n, 2)): 1, (1, (d,)): 1, (1, (a, d)): 1, (2, (p,)): 1, (2, (q,)): 1}
    [node] = finished(search.seeded([independent]))
    histogram = search.space.histogram
    assert not finished(splits(node.fit.draft, histogram))
    reshaped = map(tidy, reshapings(node.fit.draft))
    split = [tidy(each) for draft in reshaped for each in finished(splits(draft, histogram))]
    assert min(finished(fitted(each, histogram)).misfit for each in split) < 1
    assert node.fit.misfit > 1000


def test_repairs_go_first_once_several_drafts_have_missed_a_sentence():
    a, b, c, d = ~0, ~1, ~2, ~3
    counts = {(a, b, a, b, c): 500, (a, b, a, b, d): 500, (d, d, a): 500}
    search = improver(TerminalSample(counts, terminals=4))
    [node] = finished(search.seeded([{(0, (a, b, a, b, c)): 1, (0, (a, b, a, b, d)): 1}]))
    [whole] = finished(search.seeded([{(0, word): 1 for word in counts}]))
    space, mended = search.space, []
    for _ in range(10):
        next(space.every(whole.fit))
    for _ in range(10):
        first = next(item for item in space.every(node.fit) if isinstance(item, dict))
        mended.append(not finished(predicted(first, space.histogram)).floor)
    assert not mended[0]
    assert mended[-1]


def test_an_optional_phrase_does_not_stand_in_for_the_empty_sentence():
    brackets = {(0, (0, 0)): 0.2, (0, (-1, 1, -2)): 0.8, (1, ()): 0.5, (1, (0,)): 0.5}
    assert [(0, ()) in each for each in with_empty(brackets, 0.5)] == [True, True]
    optional = {(0, (1, 1)): 1, (1, ()): 0.5, (1, (-1,)): 0.5}
    assert with_empty(optional, 0.25) == [optional]


def test_an_optional_phrase_is_never_folded_in_next_to_itself():
    draft = {(0, (1, -1, -2)): 1, (1, ()): 0.5, (1, (-3,)): 0.5}
    assert set(foldings((1, -1, -2), draft)) == {(0,), (1, -1, 1, -2), (1, -1, -2, 1)}


def test_a_phrase_is_moved_from_after_one_nonterminal_to_before_the_next():
    rest = {(0, (1, 2)): 1, (1, (-1,)): 0.5, (1, (-2,)): 0.5, (2, (-3,)): 0.5, (2, (-4,)): 0.5}
    wrong, right = rest | {(1, (1, 2, -5)): 0.25}, rest | {(2, (2, -5, 2)): 0.25}
    assert tidy(right) in map(tidy, reshapings(wrong))
    assert tidy(wrong) in map(tidy, reshapings(right))


def test_a_misfit_counts_for_more_only_where_the_histogram_lacks_part_of_the_sample():
    corpus = TerminalSample({(-1,): 30, (-1, -1): 15, (-1, -1, -1): 100}, terminals=1)
    parts = list(corpus.counts), [(-1, -1, -1)], [(-1,)]
    assert [Histogram(corpus, Excerpt(words)).emphasis for words in parts] == [1, 1.2, 3]


@pytest.mark.parametrize(("last", "soon", "later"), [(8996, 1, True), (5000, 2, False)])
def test_a_slow_judge_sees_a_great_gain_at_once_and_a_small_one_before_long(
    monkeypatch, last, soon, later
):
    """Refolding gives the same draft twice, seemingly ever cheaper, and then never ends."""
    prices = chain([9000, 8998, last], repeat(9000))
    priced = Assembler.priced
    monkeypatch.setattr(Assembler, "priced", lambda *given: (priced(*given)[0], next(prices)))
    monkeypatch.setattr(finalists, "judging_steps", lambda *_: 1000.0)
    monkeypatch.setattr(finalists, "refolded", lambda draft, _: chain([draft] * 2, repeat(9.0)))
    truth = Grammar.from_text("S -> 'a' 'b' [1/2] | 'a' S 'b' [1/2]")
    proposals = grammars(Search(Sample(truth.draws(2000, seed=0))))
    assert list(limited(proposals, 2000)).count(truth) == soon
    assert (truth in limited(proposals, 10_000)) == later


def conditionals(terminals):
    """A search among drafts, the true draft, and one with the prefix on each kind of subject."""
    one, many, sleeps, sleep, when, then = (~number for number in range(6))
    truth = {(0, (1, sleeps)): 0.4, (0, (2, sleep)): 0.4, (0, (when, 0, then, 0)): 0.2}
    subjects = {(1, (one,)): 0.5, (1, (~6, one)): 0.5, (2, (many,)): 0.75, (2, (~7, many)): 0.25}
    wrong = {(0, (1, sleeps)): 0.5, (0, (2, sleep)): 0.5}
    wrong |= {(subject, (when, 0, then, subject)): 0.25 for subject in (1, 2)}
    grammar = Grammar.from_text(
        "S -> A '2' [2/5] | B '3' [2/5] | '4' S '5' S [1/5]\n"
        "A -> '0' [1/2] | '6' '0' [1/2]\nB -> '1' [3/4] | '7' '1' [1/4]"
    )
    sample = Sample(grammar.draws(3000, seed=0))
    counts = {tuple(~int(token) for token in word): count for word, count in sample.items()}
    return improver(TerminalSample(counts, terminals)), truth | subjects, wrong | subjects


@pytest.mark.parametrize(("terminals", "relearned"), [(15, True), (14, False)])
def test_a_misplaced_phrase_is_relearned_where_classes_are_many(terminals, relearned):
    search, truth, wrong = conditionals(terminals)
    [node] = finished(search.seeded([wrong]))
    list(scheduled(node.tasks))
    assert (tidy(truth).keys() in [each.fit.draft.keys() for each in search.nodes]) == relearned


def test_relearning_and_the_other_moves_get_equal_effort_with_their_fits(monkeypatch):
    """One makes drafts slowly, and the other makes them for nothing."""
    search, _, wrong = conditionals(15)
    quick, slow, tried = {(0, (-1,)): 1}, {(0, (-2,)): 1}, []
    search.sources = [lambda *_: repeat(quick), lambda *_: cycle([9.0, slow])]
    [node] = finished(search.seeded([wrong]))
    monkeypatch.setattr(search, "_add", lambda draft, _: tried.append(draft) or [1.0])
    finished(search.run([node], patience=1000))
    assert 9 < tried.count(quick) / tried.count(slow) < 11


@pytest.mark.parametrize("answer", [True, False])
def test_a_second_opinion_is_asked_of_just_the_nodes_that_would_lead(answer):
    search, _, wrong = conditionals(14)
    asked = []

    def confirms(node):
        asked.append(node)
        yield 1.0
        return answer or len(asked) == 1

    search.confirms = confirms
    finished(search.run(finished(search.seeded([wrong])), patience=1000))
    least = accumulate((node.total for node in search.nodes), min, initial=inf)
    leaders = [node for node, bar in zip(search.nodes, least, strict=False) if node.total < bar]
    assert len(asked) > 1
    assert len(search.nodes) > len(leaders)
    assert leaders == (asked if answer else asked[:1])


def relearnings(space, fit):
    return (item for item in relearning.relearned(space, fit) if isinstance(item, dict))


def test_a_relearned_draft_derives_every_sentence_again():
    search, _, wrong = conditionals(15)
    [node] = finished(search.seeded([wrong]))
    drafts = list(relearnings(search.space, node.fit))
    assert drafts
    assert not any(finished(predicted(each, search.space.histogram)).floor for each in drafts)


def test_a_word_with_two_uses_is_relearned_by_two_repairs(monkeypatch):
    a, b, c, d, e = (~number for number in range(5))
    counts = {(a, b): 500, (c, a, d): 500, (e,): 500, (e, e): 500}
    search = improver(TerminalSample(counts, terminals=15))
    [node] = finished(search.seeded([{(0, word): 1 for word in counts}]))
    monkeypatch.setattr(relearning, "_omissions", lambda _: [{(0, (e,)): 1, (0, (e, e)): 1}])
    [found] = relearnings(search.space, node.fit)
    assert not finished(predicted(found, search.space.histogram)).floor


def test_the_next_draft_relearns_other_rules_first(monkeypatch):
    search, _, wrong = conditionals(15)
    [node] = finished(search.seeded([wrong]))
    monkeypatch.setattr(relearning, "_mended", lambda _, rest, *__: [rest])
    first, second = (next(relearnings(search.space, node.fit)) for _ in range(2))
    assert first.keys() != second.keys()


def test_a_patch_made_of_common_symbols_is_dropped_by_itself_and_first():
    rest = {(0, (1,)): 0.99} | {(1, (~word,)): 1 / 6 for word in range(6)}
    assert relearning._omissions(rest | {(0, (1, 1)): 0.01})[0] == rest


def test_a_move_elsewhere_spares_a_rule_that_only_adds_weight():
    """`1 -> a` adds no sentence, but without it the chance of one `a` is wrong."""
    a, b, c, d = ~0, ~1, ~2, ~3
    run = {(1, ()): 1 / 4, (1, (a,)): 1 / 2, (1, (1, a)): 1 / 4}
    draft = tidy({(0, (b, 1)): 1, (0, (c, 1)): 1} | run)
    chances = {0: 1 / 4} | {n: 9 / 4 ** (n + 1) for n in range(1, 5)}
    counts = {(x, *(a,) * n): int(1024 * p) for x in (b, c, d) for n, p in chances.items()}
    space = improver(TerminalSample(counts, terminals=4)).space
    best = next(item for item in space.repaired(draft) if isinstance(item, dict))
    assert best.keys() == draft.keys() | {(0, (d, 1))}


def test_a_lowering_or_a_merge_spares_such_a_rule_too():
    a, b, c, d = ~0, ~1, ~2, ~3
    run = {(1, ()): 1, (1, (a,)): 1, (1, (1, a)): 1}
    twins = {(head, (word,)): 1 for head in (2, 3) for word in (c, d)}
    draft = {(0, (b, 1)): 1, (0, (2, 3)): 1, (0, (2, b)): 1} | run | twins
    moves = list(generalisations(draft))
    [merge] = (each for each in moves if (0, (2, 2)) in each)
    [lowering] = (each for each in moves if (3, (b,)) in each)
    assert run.keys() <= merge.keys() & lowering.keys()
