"""Learnability results on the terminal, as JSON and as CSV."""

from collections.abc import Iterator

from limitlearn.report.text import learnability_tables as tables
from limitlearn.report.text.corpus_counts import print_examples
from limitlearn.report.text.terminal import print_grid, print_json, print_wrapped
from mdl import Bits
from mdl.acquisition import PREDICTOR_UNITS
from mdl.corpus import Prediction
from mdl.corpus.patterns.constructions import FRAMES
from mdl.files.cells import as_float
from mdl.files.tables import format_table

_ESTIMATES = ("ideal", "ceiling", "exceptions")


def show(results: tables.Results, *, as_json: bool, sensitivity: bool, examples: int) -> None:
    """Print the results."""
    if as_json:
        extra = {"sensitivity": results.rankings} if sensitivity else {}
        print_json(_document(results) | extra)
        return
    print_wrapped(f"{results.source}\n{results.summary}")
    for grid in tables.result_grids(results.ranked):
        print_grid(grid)
    print_wrapped("\n".join(["", *tables.notes(results)]))
    for grid in tables.register_grids(results):
        print_grid(grid)
    if sensitivity:
        print_grid(tables.lettered(tables.sensitivity_grid(results)))
    print_examples(results.counts, examples)


def predictors_table(results: tables.Results) -> str:
    """The CSV text that `read_predictions` reads, with the reason for each missing learnability."""
    rows = ([p.counted.name, *_predictors(p).values(), p.reason] for p in results.predictions)
    return format_table(["construction", *PREDICTOR_UNITS, "reason"], rows)


def full_table(results: tables.Results) -> str:
    """CSV text with every figure."""
    cells = [dict(_cells(prediction)) for prediction in results.predictions]
    columns = list(cells[0]) if cells else ["construction"]
    return format_table(columns, ([*row.values()] for row in cells))


def _document(results: tables.Results) -> dict[str, object]:
    ranking = results.rankings[0]
    return dict(
        results.counts,
        source=results.source,
        assumptions=results.assumptions,
        spearman_with_paper=ranking.spearman_with_paper,
        registers=results.registers,
        constructions=[_entry(p, ranking.ranks.get(p.counted.name)) for p in results.predictions],
    )


def _entry(p: Prediction, rank: int | None) -> dict[str, object]:
    """The counts and the figures together. Bits are decimals, some with their formula too."""
    entry = {**dict(p.counted), "rank": rank, **dict(p), **_bits("grammar_cost", p.grammar_cost)}
    del entry["counted"]
    entry["years_interval"] = entry.pop("interval")
    for name in filter(entry.get, _ESTIMATES):
        entry[name] = dict(entry[name], **_bits("saving", entry[name].saving))
    return entry | _predictors(p)


def _bits(key: str, bits: Bits | None) -> dict[str, object]:
    return {key: as_float(bits), f"{key}_exact": None if bits is None else str(bits)}


def _predictors(prediction: Prediction) -> dict[str, float | None]:
    return {name: as_float(getattr(prediction, name)) for name in PREDICTOR_UNITS}


def _cells(p: Prediction) -> Iterator[tuple[str, object]]:
    """Fractions are written as decimals, since a spreadsheet would read 2/9 as a date."""
    yield "construction", p.counted.name
    yield from ((frame, getattr(p.counted.counts, frame, None)) for frame in FRAMES)
    yield "words", p.counted.words
    for name in "grammar_cost", "q", "occurrences_per_year":
        yield name, as_float(getattr(p, name))
    for name in _ESTIMATES:
        estimate = getattr(p, name)
        yield f"{name}_saving", estimate and float(estimate.saving)
        yield f"{name}_occurrences_needed", estimate and estimate.occurrences_needed
        yield f"{name}_years", estimate and float(estimate.years)
    yield from zip(("years_low", "years_high"), p.interval or (None, None), strict=True)
    *frame_predictors, verb_frequency = _predictors(p).items()
    yield from frame_predictors
    yield "reason", p.reason
    yield verb_frequency
    yield "verb_count", p.counted.verb_count
    yield "years_at_least", p.lower_bound and float(p.lower_bound.years)
    yield "years_at_most", p.upper_bound and float(p.upper_bound.years)
    bound = p.lower_bound or p.upper_bound
    yield "bound_confidence", bound and float(bound.confidence)
