"""A comparison of models, as a table and as JSON."""

from collections.abc import Sequence
from fractions import Fraction

import click

from cpi import Fit
from cpi.comparison import Comparison, Standing
from cpi.urns import FIT_BITS
from limitlearn.report.text import identification as report
from limitlearn.report.text.numbers import amount
from limitlearn.report.text.terminal import print_table
from mdl import Bits

_Rates = Sequence[dict[str, str]]
"""Each model's rates of noise, which are empty if none was allowed for."""
_MOST_YEARS = 10**300
"""Not far past this, a float cannot hold the figure."""


def print_comparison(
    result: Comparison, names: Sequence[str], noises: _Rates, years: Sequence[Fraction]
) -> None:
    """The ranking, then where it changes and in how many `years`."""
    numbers = [*noises[0], "model bits", "data bits", "total bits"]
    rows = [
        [
            names[s.position],
            *noises[s.position].values(),
            report.bits_text(s.model_bits)
            if isinstance(s.model_bits, Bits)
            else f"{s.model_bits:,}",
            report.bits_text(s.data_bits),
            report.bits_text(s.total_bits),
            _fit_text(s),
        ]
        for s in result.ranking
    ]
    click.echo(report.dependence_notice(result.independence), nl=False)
    best = result.ranking[0]
    click.echo(report.fit_line(_verdict(best), f"{names[best.position]} ranks first.", best.tested))
    print_table(["model", *numbers, "fit"], rows, right=numbers)
    click.echo(f"\nThe test of fit {report.guarantee(FIT_BITS)}.")
    click.echo("\nAt this sample's frequencies:")
    for index, (draws, winner, loser) in enumerate(result.changes):
        when = f"{draws:,} draws" + (f" ({_years_text(years[index])} years)" if years else "")
        click.echo(f"  from {when} on, {names[winner]} ranks above {names[loser]}")
    if not result.changes:
        click.echo("  the ranking is the same at every size")


def _years_text(years: Fraction) -> str:
    return amount(years) if years < _MOST_YEARS else f"over {amount(_MOST_YEARS)}"


def _verdict(standing: Standing) -> Fit:
    if standing.rejected:
        return Fit.REJECTED
    return Fit.INCONCLUSIVE if standing.little_power else Fit.CONSISTENT


def _fit_text(standing: Standing) -> str:
    if standing.impossible:
        return f"rejected: cannot produce {standing.impossible:,} of the distinct sentences"
    extent = "" if standing.tested is None else f": {report.tested_text(standing.tested)}"
    return _verdict(standing) + extent


def comparison_document(
    result: Comparison, names: Sequence[str], noises: _Rates, years: Sequence[Fraction]
) -> dict[str, object]:
    """The JSON form. An infinite length is null."""
    ranking = [
        {
            "model": names[standing.position],
            **({"noise": noises[standing.position]} if noises[0] else {}),
            "model_bits": float(bits) if isinstance(bits := standing.model_bits, Bits) else bits,
            "model_bits_exact": str(bits),
            "data_bits": report.bits_number(standing.data_bits),
            "total_bits": report.bits_number(standing.total_bits),
            "impossible": standing.impossible,
            "fit": _verdict(standing),
            "little_power": standing.little_power,
            "tested": standing.tested,
        }
        for standing in result.ranking
    ]
    changes = [
        {"draws": draws, "winner": names[winner], "loser": names[loser]}
        | ({"years": years[index]} if years else {})
        for index, (draws, winner, loser) in enumerate(result.changes)
    ]
    return {"independence": result.independence, "ranking": ranking, "changes": changes}
