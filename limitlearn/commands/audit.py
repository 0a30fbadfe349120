"""``limitlearn audit``."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

import click

from limitlearn import outputs
from limitlearn.failures import Crash
from limitlearn.options import as_json as json_option

if TYPE_CHECKING:
    from proofs import Dossier, Result


@click.command("audit")
@click.argument("claims_file", metavar="[FILE.py]", required=False)
@click.option("--claim", "ids", metavar="ID", multiple=True, help="Show this claim in full.")
@click.option("--stimuli", metavar="CSV", help="Examine this table of stimuli.")
@click.option("--deep", is_flag=True, help="Run Lean and CrossHair too, and test your code more.")
@click.option("--get-lean", is_flag=True, help="As --deep, but first install Lean if need be.")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="For the random checks.")
@outputs.file("--html", help="Write a self-contained report.")
@outputs.image("--plot", help="Plot the learning curves of the learners in FILE.py.")
@json_option
def command(
    claims_file: str | None,
    ids: tuple[str, ...],
    stimuli: str | None,
    deep: bool,
    get_lean: bool,
    seed: int,
    html: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Check the paper's claims, or your own claims and code in FILE.py.

    The exit status is 1 if a check fails, or else 3 if one crashes. A refutation that goes as
    planned is no failure.
    """
    from limitlearn.report.text import audit as report
    from proofs.check import Outcome
    from proofs.prover.install import lean_folder

    # Whatever a user's file prints must stay out of the results.
    with redirect_stdout(sys.stderr):
        deep = deep or get_lean
        dossiers = _chosen(_dossiers(claims_file, stimuli, seed, deep), ids)
        if get_lean:
            os.environ["PATH"] = os.pathsep.join([str(lean_folder()), *os.get_exec_path()])
        results = _run(dossiers, seed, deep)
    if html is not None:
        from limitlearn.report.html.audit import write_report

        write_report(html, results, seed=seed, deep=deep)
    if as_json:
        report.print_document(results)
    elif ids:
        report.print_details(results)
    else:
        report.print_summary(results)
    if plot is not None:
        from limitlearn.report.plots.learning import save_learning_curves

        save_learning_curves(plot, *results)
    evidence = [item for result in results for item in result.evidence]
    if any(item.outcome is Outcome.FAILED and not item.crashed for item in evidence):
        sys.exit(1)
    if crashed := [result.claim.id for result in results if result.failed]:
        raise Crash(f"a check of {', '.join(crashed)} crashed, so it decides nothing")


def _dossiers(
    path: str | None, stimuli: str | None, seed: int, deep: bool
) -> "Mapping[str, Dossier]":
    from proofs import paper_dossiers, read_dossiers

    if stimuli is None:
        return paper_dossiers() if path is None else read_dossiers(path, seed=seed, deep=deep)
    if path is not None:
        raise click.UsageError("--stimuli goes with the paper's claims; leave it or FILE.py out")
    from mdl.judgments import read_stimuli

    return paper_dossiers(read_stimuli(stimuli))


def _chosen(dossiers: "Mapping[str, Dossier]", ids: Sequence[str]) -> "list[Dossier]":
    from difflib import get_close_matches

    from mdl.errors import InputError, quoted

    for id in ids:
        if id not in dossiers:
            near = get_close_matches(id, dossiers, n=1) or ["an id that `limitlearn audit` lists"]
            raise InputError(f"no claim has the id {quoted(id)}", f"try {near[0]}")
    return [dossiers[id] for id in dict.fromkeys(ids or dossiers)]


def _run(dossiers: "Sequence[Dossier]", seed: int, deep: bool) -> "list[Result]":
    from limitlearn.report.text.terminal import progress
    from proofs import audit

    results: list[Result] = []
    with progress(len(dossiers)) as advance:
        for dossier in dossiers:
            advance(len(results), dossier.claim.id)
            results.append(audit(dossier, seed=seed, deep=deep))
    return results
