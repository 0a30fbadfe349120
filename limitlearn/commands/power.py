"""``limitlearn power``."""

from functools import partial
from typing import Any

import click

from limitlearn import options


def _sizes(_: click.Context, __: click.Parameter, text: str) -> list[int]:
    try:
        return sorted({int(part) for part in text.replace(",", " ").split()})
    except ValueError:
        raise click.BadParameter("give whole numbers with commas between, such as 15,30") from None


def _groups(context: click.Context, option: click.Parameter, text: str) -> list[int | None]:
    # Unlimited participants are always shown, so the word only lets the list be otherwise empty.
    return [*_sizes(context, option, text.replace("unlimited", "")), None]


@click.command("power", context_settings={"show_default": True})
@click.option("--r", type=float, required=True, help="The predictor's r with the true scores.")
@click.option("--r-rival", type=float, help="A rival predictor's, for Williams's test.")
@click.option("--r-between", type=float, help="The correlation of the two predictors.")
@click.option("--constructions", metavar="N,...", default="10,15,20,30,45,60,90", callback=_sizes)
@click.option(
    "--participants", metavar="N,...", default="20,40,100,200,unlimited", callback=_groups
)
@click.option("--target", default=0.8, help="The power that is enough.")
@click.option("--alpha", default=0.05, help="The level of the two-sided tests.")
@click.option("--effect", default=2.0, help="The mean true score. Allowed forms are rated 1.5.")
@click.option("--spread", default=0.7, help="The standard deviation of the true scores.")
@click.option("--bias", default=0.5, help="That of a constant that each participant adds.")
@click.option("--noise", default=1.0, help="That of each rating, before it is rounded into 1 to 5.")
@click.option("--runs", metavar="N", default=1000, help="Simulated studies of each size.")
@click.option("--seed", metavar="S", default=0)
@options.as_json
def command(
    constructions: list[int], participants: list[int | None], as_json: bool, **given: Any
) -> None:
    """Simulate how many constructions and participants a study needs.

    The defaults of --effect, --spread, --bias and --noise, in points of the scale, are assumptions.
    Replace them with a pilot's figures. The fewest constructions that reach --target are found by
    bisection, and simulation error can move them by a few. The search goes beyond the sizes given,
    up to 500, or fewer if one size would need over 40 million simulated ratings. ">200" means that
    it stopped at 200.
    """
    from limitlearn.report.text.power import show
    from mdl.judgments import Effect, Raters, simulate_power
    from mdl.judgments.statistics.power import constructions_needed, largest_sought

    if not 0 < given["target"] <= 1:
        raise click.BadParameter("give a power above 0 and up to 1", param_hint="--target")
    truth, raters = options.taken(Effect, given), options.taken(Raters, given)
    target, alpha, runs, seed = (given[name] for name in ("target", "alpha", "runs", "seed"))
    simulate = partial(simulate_power, truth, seed=seed, runs=runs, alpha=alpha, raters=raters)
    results = simulate(constructions, participants)
    most = largest_sought(results, runs)
    needed = constructions_needed(results, target, lambda size, n: simulate([size], [n])[0], most)
    settings = {"truth": truth, "raters": raters} | dict(sorted(given.items()))
    show(results, needed, most, settings, as_json)
