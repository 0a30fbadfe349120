"""``limitlearn identify``."""

import math
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

import click

from limitlearn import options, outputs

if TYPE_CHECKING:
    from cpi import Sample
    from cpi.search import Identification

_SECONDS_TO_FINISH = 0.5
_MODEL_FILE = outputs.Output(beside=".syms", endings=(".att", ".fst", ".fsa"))
_NOT_FOR_CHAINS = {
    "--counts": "counts have no order; give the sentences themselves, one a line",
    "--out": "a chain is no model file; save the output of --json",
    **dict.fromkeys(
        ["--family", "--skeleton", "--noise", "--plot", "--posterior", "--mixture"],
        "it is for models of single sentences",
    ),
}


@click.command("identify")
@click.argument("samples_path", metavar="SAMPLES")
@options.chars
@options.counts
@options.as_is
@click.option("--seconds", type=click.FloatRange(min=0), help="The time limit.  [default: 60]")
@click.option(
    "--steps",
    type=click.IntRange(min=0),
    help="A limit on effort in place of time, for a repeatable answer. A step is about 1 ms.",
)
@click.option("--thorough", is_flag=True, help="Use the whole budget, even once a model fits.")
@options.jobs
@click.option(
    "--family",
    "families",
    multiple=True,
    metavar="NAME",
    help="Search only this: table, ngram, automaton, hmm, grammar, program, geometric, stopping, "
    "mixture or next_token. May be repeated.",
)
@click.option("--skeleton", metavar="GRAMMAR", help="Find only the weights of this grammar.")
@click.option("--noise", is_flag=True, help="Allow for errors, and find the clean model.")
@click.option(
    "--order",
    type=click.IntRange(0, 1),
    default=0,
    help="1 finds a Markov chain, in which each sentence depends on the last.  [default: 0]",
)
@outputs.file(
    "--out",
    type=_MODEL_FILE,
    metavar="MODEL.json",
    help="Save the model: as a grammar if it ends in .pcfg, for OpenFst if in .att, else as JSON.",
)
@click.option("--posterior", type=click.IntRange(1), metavar="K", help="Weigh the K best models.")
@outputs.file("--mixture", type=_MODEL_FILE, help="Save the mixture of those K, as --out would.")
@outputs.image("--plot", metavar="IMAGE", help="Plot belief in each model as the sample grows.")
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="Orders the plot's draws."
)
@options.as_json
def command(
    samples_path: str,
    chars: bool,
    counts: bool,
    as_is: bool,
    seconds: float | None,
    steps: int | None,
    jobs: int | None,
    skeleton: str | None,
    order: int,
    out: str | None,
    posterior: int | None,
    mixture: str | None,
    plot: str | None,
    seed: int,
    as_json: bool,
    **search: Any,
) -> None:
    """Find the exact model behind a sample, with a certificate.

    SAMPLES has one sentence a line, or is - for standard input. Ctrl-C gives the best model so far.
    """
    if order:
        _identify_chain(samples_path, chars, as_is, as_json)
        return
    if mixture and not posterior:
        raise click.UsageError("--mixture needs --posterior K, to say how many models to mix")
    started = time.monotonic()
    from cpi import Mixture, Model
    from cpi.families.noise.model import clean_model
    from cpi.files import load_model, read_sample
    from cpi.files.models import require_writable_format
    from cpi.search import identify
    from cpi.search.engine import Progress
    from cpi.search.identification import DEFAULT_SECONDS, with_posterior
    from cpi.search.noise.signs import suggests_noise
    from limitlearn.report.text.terminal import progress
    from limitlearn.saving import saving
    from mdl.processes import available_cores

    for path in filter(None, [out, mixture]):
        require_writable_format(path)
    grammar = load_model(skeleton, skeleton=True) if skeleton else None
    sample = read_sample(samples_path, chars=chars, counts=counts, as_is=as_is)
    if seconds is None and steps is None:
        seconds = DEFAULT_SECONDS
    search |= {"skeleton": grammar, "jobs": jobs or available_cores(), "steps": steps}
    limit, families = _left(seconds, started), search["families"]
    with progress(steps if limit is None else limit) as update:

        def show(state: Progress) -> None:
            lead = state.lead
            label = f"best so far: {lead.model.family}, {lead.total_bits:,.0f} bits" if lead else ""
            update(state.steps if limit is None else state.seconds, label)

        result = identify(sample, seconds=limit, on_progress=show, **search)
    with saving([out, mixture, plot]) as save:
        # A closed pipe or a crash in the report must cost none of the files.
        if out:
            save(cast(Model, result.model), out)
        if posterior:
            result = with_posterior(result, sample, posterior)
        if mixture:
            parts = [(each.weight, clean_model(each.model)) for each in result.posterior]
            save(Mixture(components=parts), mixture)
        try:
            left = _left(seconds, started)
            noisy = suggests_noise(
                sample, result, seconds=left, families=families, skeleton=grammar
            )
            _report(result, noisy, "" if chars else " ", as_json)
        finally:
            if plot:
                _plot(result, sample, None if grammar else families, seed, plot)


def _report(result: "Identification", noisy: bool, separator: str, as_json: bool) -> None:
    from limitlearn.report.text.identification import identification_document, identification_text
    from limitlearn.report.text.terminal import print_json, warn

    if as_json:
        print_json(identification_document(result, separator) | {"suggests_noise": noisy})
    else:
        click.echo(identification_text(result, separator))
    if noisy:
        warn("some rare sentences look like slips for common ones; try --noise")


def _plot(
    result: "Identification", sample: "Sample", families: Sequence[str] | None, seed: int, path: str
) -> None:
    from cpi.search.growth import guesses_by_size
    from limitlearn.report.plots.growth import save_growth_plot
    from limitlearn.report.text.terminal import warn

    guesses = guesses_by_size(sample, result, families, seed)
    save_growth_plot(guesses, path)
    if guesses[sample.size][0].model != result.leads[-1].model:
        warn("the plot's brief searches found a model that beats this one; try --thorough")


def _left(seconds: float | None, started: float) -> float | None:
    if seconds is None or not math.isfinite(seconds):
        return seconds
    return max(0, seconds - _SECONDS_TO_FINISH - (time.monotonic() - started))


def _identify_chain(samples_path: str, chars: bool, as_is: bool, as_json: bool) -> None:
    from cpi.files import read_sample
    from cpi.search import identify_chain
    from limitlearn.report.text.chain import chain_document, chain_text
    from limitlearn.report.text.terminal import print_json
    from mdl.errors import reading

    context = click.get_current_context()
    for option in context.command.params:
        if (cause := _NOT_FOR_CHAINS.get(option.opts[0])) and context.params[option.name or ""]:
            raise click.UsageError(f"{option.opts[0]} does not go with --order 1: {cause}")
    sample = read_sample(samples_path, chars=chars, as_is=as_is)
    with reading(samples_path):
        result = identify_chain(sample)
    if as_json:
        print_json(chain_document(result, "" if chars else " "))
    else:
        click.echo(chain_text(result))
