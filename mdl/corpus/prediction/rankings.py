"""How the order of the constructions moves with the assumptions, and compares with the paper's."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from statistics import correlation

from mdl.corpus.counting.counts import Counts
from mdl.corpus.patterns.construction_files import PAPER_ORDER
from mdl.corpus.prediction.years import Assumptions, Prediction, predict
from mdl.files.cells import name_key
from mdl.rational import Frozen, format_rational


class Ranking(Frozen):
    """The ranks under one variant, with 1 the easiest, of the constructions with an estimate.

    `spearman` compares them with the first ranking, and `spearman_with_paper` with the published
    order, each over the constructions that both rank. None is fewer than three, or no spread.
    """

    variant: str
    ranks: Mapping[str, int]
    years: Mapping[str, float]
    spearman: float | None
    spearman_with_paper: float | None


class Agreement(Frozen):
    """How the order in one of several corpora agrees with the paper's.

    `spearman_with_paper` is over all its `estimates`. `spearman_on_shared` is over the `shared`
    constructions that have an estimate in every corpus, so only it compares like with like.
    """

    corpus: str
    words: int
    estimates: int
    spearman_with_paper: float | None
    shared: int
    spearman_on_shared: float | None


def sensitivity(counts: Counts, assumptions: Assumptions | None = None) -> tuple[Ranking, ...]:
    """The ranking as assumed, and then with one assumption changed at a time.

    >>> from mdl.corpus import treebank_counts
    >>> [ranking.variant for ranking in sensitivity(treebank_counts())][:3]
    ['as assumed', 'ceiling code', 'exceptions paid']
    """
    assumed = assumptions or Assumptions()
    predictions = predict(counts, assumed)
    first = _years(predictions)
    variants = {
        "as assumed": first,
        "ceiling code": _years(predictions, "ceiling"),
        "exceptions paid": _years(predictions, "exceptions"),
    }
    for label, change in _changes(assumed):
        variants[label] = _years(predict(counts, assumed.model_copy(update=change)))
    return tuple(_ranking(label, years, first) for label, years in variants.items())


def ranking_of(predictions: Sequence[Prediction]) -> Ranking:
    """The ranking by years under the ideal code."""
    years = _years(predictions)
    return _ranking("as assumed", years, years)


def agreements(corpora: Mapping[str, Counts], assumptions: Assumptions) -> tuple[Agreement, ...]:
    """Each corpus's agreement with the paper's order, under the ideal code."""
    years = {name: _years(predict(c, assumptions)) for name, c in corpora.items()}
    shared = set.intersection(*map(set, years.values()))
    return tuple(
        Agreement(
            corpus=name,
            words=corpora[name].words,
            estimates=len(own),
            spearman_with_paper=_with_paper(own),
            shared=len(shared),
            spearman_on_shared=_with_paper({key: own[key] for key in own if key in shared}),
        )
        for name, own in years.items()
    )


def _changes(assumed: Assumptions) -> Iterator[tuple[str, dict[str, object]]]:
    other = "pooled" if assumed.q == "fixed" else "fixed"
    yield f"q {other}", {"q": other}
    smoothing = Fraction(0 if assumed.smoothing else 1)
    yield f"smoothing {format_rational(smoothing)}", {"smoothing": smoothing}
    symbols = 100_000 if assumed.total_symbols == 200 else 200
    yield f"{symbols:,} symbols", {"total_symbols": symbols}
    words = 2 * assumed.words_per_year
    yield f"{words:,} words a year", {"words_per_year": words}


def _years(predictions: Sequence[Prediction], figure: str = "ideal") -> dict[str, Fraction]:
    estimates = ((p.counted.name, getattr(p, figure)) for p in predictions)
    return {name: estimate.years for name, estimate in estimates if estimate}


def _ranking(label: str, years: dict[str, Fraction], first: dict[str, Fraction]) -> Ranking:
    ordered = sorted(years.values())
    return Ranking(
        variant=label,
        ranks={name: bisect_left(ordered, value) + 1 for name, value in years.items()},
        years={name: float(value) for name, value in years.items()},
        spearman=_spearman(years, first),
        spearman_with_paper=_with_paper(years),
    )


def _with_paper(years: dict[str, Fraction]) -> float | None:
    places = {name_key(name): Fraction(place) for place, name in enumerate(PAPER_ORDER)}
    return _spearman({name_key(name): value for name, value in years.items()}, places)


def _spearman(one: dict[str, Fraction], other: dict[str, Fraction]) -> float | None:
    """Ranked here, not by SciPy, so that ties between fractions are found exactly."""
    names = [name for name in one if name in other]
    x, y = (_mid_ranks([values[name] for name in names]) for values in (one, other))
    return correlation(x, y) if len(names) > 2 and len(set(x)) > 1 and len(set(y)) > 1 else None


def _mid_ranks(values: list[Fraction]) -> list[int]:
    ordered = sorted(values)
    return [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]
