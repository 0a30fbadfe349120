"""The shipped judge, learner and error bound against their Lean definitions.

- `mdl.cheapest`, `cpi.choose` and `cpi.MDLLearner` are compared with `Class.guess` and `listed`, on
  up to about 100 draws.
- `cpi.error_bound` is compared with `Class.errorBound`, on up to 5 rivals. Python counts a rival's
  lost mass as impossible, which we argue is the theorem with one more sentence to hold that mass.
"""

from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from cpi import Candidate, Distribution, MDLLearner, Sample, choose
from cpi.bound import FINEST, error_bound
from cpi.classes import rational_dice
from mdl import cheapest, two_part_cost


class Listed(Distribution):
    """Gives the naturals these probabilities."""

    def __init__(self, listed):
        self.listed = listed

    def probability(self, sentence):
        return self.listed[int(sentence[0])]


def models(size, least=0):
    """Probabilities of `size` sentences. One more share, often 0, is missing mass."""
    shares = st.integers(least, 4) | st.integers(least, 10**6)
    drawn = st.tuples(st.lists(shares, min_size=size, max_size=size), st.just(0) | shares)
    return drawn.map(lambda d: [Fraction(share, sum(d[0]) + d[1] or 1) for share in d[0]])


def classes(size, least=0, **options):
    entries = st.tuples(st.integers(0, 12), models(size, least))
    return st.lists(entries, min_size=1, max_size=6, **options)


def samples(size):
    """Draws in any order, and often lopsided."""
    runs = st.lists(st.tuples(st.integers(0, size - 1), st.integers(1, 8)), min_size=1, max_size=12)
    return runs.map(lambda runs: [sentence for sentence, times in runs for _ in range(times)])


def assert_same_choice(ask, listed, draws):
    defined = ask("guess", listed, list(range(len(listed))), draws)
    costs = [two_part_cost(bits, [(model[x], 1) for x in draws]) for bits, model in listed]
    assert cheapest(costs) == defined
    pool = [Candidate(Listed(model), bits) for bits, model in listed]
    # Where every model is impossible, `choose` abstains and the learner takes the first.
    assert (choose(pool, Sample(draws)) or pool[0]) == pool[defined]


@given(classes(3), samples(3))
def test_the_mdl_choice(ask, listed, draws):
    assert_same_choice(ask, listed, draws)


@given(classes(24, least=1), st.lists(st.integers(0, 23), min_size=10, max_size=40))
def test_the_mdl_choice_where_the_judge_can_stop_early(ask, listed, draws):
    assert_same_choice(ask, listed, draws)


@given(models(3, least=1), samples(3), st.sampled_from([-1, 0, 1]), st.booleans())
def test_the_mdl_choice_at_and_beside_a_tie(ask, model, draws, nudge, swapped):
    # Halving every probability costs a bit a draw, which the other model pays up front.
    halved = [p / 2 * (1 + Fraction(nudge, 10**30)) for p in model]
    pair = [(len(draws), model), (0, halved)]
    assert_same_choice(ask, pair[::-1] if swapped else pair, draws)


@given(samples(2), st.integers(0, 2) | st.integers(0, 30))
@example([0, 1, 0], 1)
@example([0, 1, 0, 1], 1)
def test_the_learner_over_rational_coins(ask, draws, reach):
    learner = MDLLearner(rational_dice([0, 1]), reach=reach)
    coins = learner.models.first(40)
    listed = [(bits, [coin.probability(0), coin.probability(1)]) for coin, bits in coins]
    defined = ask("guess", listed, ask("listed", reach, len(draws)), draws)
    assert learner.guess(Sample(draws)) == coins[defined].model


@given(
    classes(3, unique_by=lambda entry: tuple(entry[1])),
    st.integers(0, 300) | st.integers(0, 10**30),
    st.sampled_from([Fraction(0), Fraction(1, 10**5), Fraction(1, 3)]),
)
def test_the_error_bound(ask, listed, draws, others):
    rivals = list(range(1, len(listed)))
    defined = ask("errorBound", listed, 0, rivals, [0, 1, 2], others, FINEST, draws)
    assert error_bound(listed[0], listed[1:], draws, others=others) == Fraction(*defined)
