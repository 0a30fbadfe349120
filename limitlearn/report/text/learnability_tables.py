"""Learnability results as tables of text, for the terminal and the page alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from limitlearn.report.text.corpus_counts import coverage, frame_cells
from limitlearn.report.text.numbers import ABSENT, amount, two_places
from limitlearn.report.text.terminal import Grid
from mdl.acquisition import PREDICTOR_UNITS
from mdl.corpus import Assumptions, Counts, Prediction
from mdl.corpus.patterns.constructions import FRAMES
from mdl.corpus.prediction.bounds import CONFIDENCE
from mdl.corpus.prediction.rankings import Agreement, Ranking
from mdl.rational import format_rational


class Results(NamedTuple):
    """What there is to report. `source` is a sentence, and the first ranking is as assumed."""

    counts: Counts
    assumptions: Assumptions
    source: str
    predictions: Sequence[Prediction]
    rankings: Sequence[Ranking]
    registers: Sequence[Agreement] = ()

    @property
    def ranked(self) -> list[Prediction]:
        """From the easiest, then those with only a bound, and then those with neither."""
        ranks = self.rankings[0].ranks
        return sorted(
            self.predictions,
            key=lambda p: (ranks.get(p.counted.name, len(ranks) + 1), not bound_text(p)),
        )

    @property
    def summary(self) -> str:
        """The size of the corpus and the assumptions."""
        assumed = self.assumptions
        return (
            f"{self.counts.words:,} words; {assumed.words_per_year:,} words a year; "
            f"{assumed.total_symbols:,} symbols; smoothing {format_rational(assumed.smoothing)}; "
            f"q {assumed.q}{'; unreliable frames trusted' * assumed.trust_frames}"
            f"{'; free text trusted' * assumed.trust_free_text}."
        )


def result_grids(ranked: Sequence[Prediction]) -> list[Grid]:
    """The main results, in tables narrow enough for a terminal. Empty ones are left out."""
    grids = [
        Grid(
            "Counts and bits",
            ["construction", *FRAMES, "q", "cost", "saving"],
            [[p.counted.name, *frame_cells(p.counted), *_bits(p)] for p in ranked],
            "a is the forbidden form and b its allowed twin; c and d are the same two where both "
            "are allowed. Cost is the new grammar's extra bits, and saving its gain on each b.",
        ),
        Grid(
            "Years of input",
            ["construction", "needed", "a year", "years", "95% interval", "ceiling", "exceptions"],
            [[p.counted.name, *_time(p)] for p in ranked if p.counted.counts],
            "Years are the occurrences of b needed over those heard a year, under the ideal code. "
            "The last two columns are years under per-item ceilings, and for a grammar that pays "
            "for each a.",
        ),
        Grid(
            "Predictors",
            ["construction", "learnability", "entrenchment", "log odds", "verb frequency"],
            [[p.counted.name, *_predictors(p)] for p in ranked if {*_predictors(p)} != {ABSENT}],
            "In base 2: log(1 / years), log(b a year), log((b + ½) / (a + ½)) and log(uses of the "
            "verb a year, in any frame).",
        ),
    ]
    return [grid for grid in grids if grid.rows]


def _bits(p: Prediction) -> list[str]:
    return [amount(p.q), amount(p.grammar_cost), amount(p.ideal.saving if p.ideal else None)]


def bound_text(p: Prediction) -> str:
    """The bound on the years with its sign, or nothing."""
    if p.lower_bound:
        return f"≥ {amount(p.lower_bound.years)}"
    return f"≤ {amount(p.upper_bound.years)}" if p.upper_bound else ""


def _time(p: Prediction) -> list[str]:
    needed = f"{p.ideal.occurrences_needed:,}" if p.ideal else ABSENT
    interval = "–".join(map(amount, p.interval)) if p.interval else bound_text(p) or ABSENT
    estimates = p.ideal, p.ceiling, p.exceptions
    ideal, ceiling, exceptions = (amount(e.years if e else None) for e in estimates)
    return [needed, amount(p.occurrences_per_year), ideal, interval, ceiling, exceptions]


def _predictors(p: Prediction) -> list[str]:
    return [two_places(getattr(p, name)) for name in PREDICTOR_UNITS]


def notes(results: Results) -> Iterator[str]:
    """Why estimates are missing, and how the order compares with the paper's."""
    names = defaultdict(list)
    for p in results.ranked:
        for remark in _remarks(p):
            names[remark].append(p.counted.name)
    yield from (f"{', '.join(listed)}: {remark}." for remark, listed in names.items())
    if any(p.withheld for p in results.predictions):
        yield (
            "No figure rests on a frame whose matches are unreliable, so where that is a there are "
            "no exceptions or log odds. Read them with --examples; --trust-frames uses them."
        )
    if (rho := results.rankings[0].spearman_with_paper) is not None:
        yield (
            f"Spearman's rank correlation with the paper's order is {rho:.2f}, over those of its "
            "constructions that have an estimate."
        )


def _remarks(p: Prediction) -> Iterator[str]:
    if p.counted.counts and p.counted.missing:
        yield coverage(p.counted)
    if p.reason:
        yield f"no estimate ({p.reason})"
    stated = p.counted.grammar and p.counted.grammar.checked is None
    if stated and p.counted.cost_bits is None:
        yield "no checked grammars stand behind the cost; name a construction that has two"
    sure = f"with {float(CONFIDENCE):.0%} confidence; the true figure may be far"
    if p.lower_bound:
        yield f"the years after ≥ are only a lower bound, {sure} higher"
    if p.upper_bound:
        yield f"the years after ≤ are only an upper bound, {sure} lower"
    if p.ideal and not p.ceiling:
        yield "under per-item ceilings the new grammar saves nothing"


def register_grids(results: Results) -> Iterator[Grid]:
    """The table that compares speech with writing, if the counts are known apart."""
    if results.registers:
        yield Grid(
            "Speech and writing",
            ["corpus", "words", "estimates", "ρ with paper", "ρ on shared"],
            [
                [
                    *(r.corpus, f"{r.words:,}", str(r.estimates)),
                    *map(two_places, (r.spearman_with_paper, r.spearman_on_shared)),
                ]
                for r in results.registers
            ],
            "ρ is Spearman's correlation with the paper's order: over each corpus's own estimates, "
            f"and over the {results.registers[0].shared} constructions that have one in both. "
            "--shipped speech and --shipped writing show each in full.",
        )


def sensitivity_grid(results: Results) -> Grid:
    """Each construction's rank under each variant."""
    ranked, rankings = results.ranked, results.rankings
    names = [p.counted.name for p in ranked if any(p.counted.name in r.ranks for r in rankings)]
    rows = [[name, *(str(r.ranks.get(name, ABSENT)) for r in rankings)] for name in names]
    rows.append(["ρ with first", *(two_places(r.spearman) for r in rankings)])
    rows.append(["ρ with paper", *(two_places(r.spearman_with_paper) for r in rankings)])
    return Grid(
        "Sensitivity of the ranking",
        ["construction", *(ranking.variant for ranking in rankings)],
        rows,
        "Rank 1 is learned first. Each column changes one assumption. ρ is Spearman's correlation, "
        "over the constructions that both orders rank.",
    )


def lettered(grid: Grid) -> Grid:
    """The table with letters for its long headers, which move to its note."""
    letters = ascii_uppercase[: len(grid.headers) - 1]
    key = "; ".join(map(": ".join, zip(letters, grid.headers[1:], strict=True)))
    return grid._replace(headers=[grid.headers[0], *letters], note=f"{key}.\n{grid.note}")
