"""An audit's results in the terminal, and as JSON."""

import inspect
import shutil
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import click

from limitlearn.report.text.terminal import print_json
from proofs import Result, Verdict
from proofs.check import Outcome, Shows
from proofs.overview import overview
from proofs.verdict import Evidence, ProofExtent
from spec import Claim
from spec.claims.registry import CLAIMS, TOPICS

_COLOURS = {
    Verdict.HOLDS: "green",
    Verdict.CONDITIONAL: "yellow",
    Verdict.REFUTED: "red",
    Verdict.UNDETERMINED: "cyan",
    Verdict.UNCHECKED: "bright_black",
}
_PROOF_OUTCOMES = {Outcome.PASSED: "checked", Outcome.NOT_RUN: "not re-run"}
_HEADERS = "Claim", "Origin", "Verdict", "Basis", "Lean proof"
_LABEL_WIDTH = 14


def print_document(results: Sequence[Result]) -> None:
    """The results as one JSON object."""
    claims = [
        {
            "id": result.claim.id,
            "statement": result.claim.statement,
            "origin": result.claim.origin,
            "condition": result.claim.condition and result.claim.condition.statement,
            "verdict": result.verdict,
            "strongest": result.strongest,
            "basis": result.basis,
            "why_unchecked": result.why_unchecked,
            "proof": {"covers": result.proof, "outcome": result.proof_outcome},
            "cause": result.claim.cause or None,
            "caveat": result.claim.caveat or None,
            "evidence": [
                {"method": e.method, "outcome": e.outcome, "detail": e.detail, "witness": e.witness}
                for e in result.evidence
            ],
        }
        for result in results
    ]
    print_json({"overview": overview(results), "claims": claims})


def basis(result: Result) -> str:
    """How the verdict was earned, so that a test never reads as a proof."""
    ground = result.basis or result.why_unchecked
    return f"{ground} ({result.strongest})" if result.strongest else str(ground)


def proof(result: Result) -> str:
    """Whether Lean theorems bear on the claim, and what became of them in this audit."""
    if result.proof_outcome is None:
        return "none"
    extent = "exists" if result.proof is ProofExtent.WHOLE else "in part"
    return f"{extent}, {_PROOF_OUTCOMES.get(result.proof_outcome, result.proof_outcome)}"


def sections(results: Sequence[Result]) -> dict[str, list[Result]]:
    """The results under their headings: a cause that several share, or else their topic."""
    topics = {claim.id: topic for topic, claims in TOPICS.items() for claim in claims}
    grouped: dict[str, list[Result]] = {}
    for result in results:
        claim = result.claim
        topic = topics[claim.id] if CLAIMS.get(claim.id) is claim else "Claims"
        grouped.setdefault(claim.cause or topic, []).append(result)
    return grouped


def caveats(results: Sequence[Result]) -> dict[str, list[str]]:
    """Each caveat, with the ids of the claims that carry it."""
    carriers: dict[str, list[str]] = {}
    for claim in (result.claim for result in results if result.claim.caveat):
        carriers.setdefault(claim.caveat, []).append(claim.id)
    return carriers


def tally(results: Sequence[Result]) -> str:
    """The count of each verdict, and of each outcome."""
    verdicts = Counter(result.verdict for result in results)
    outcomes = Counter(item.outcome for result in results for item in result.evidence)
    claims = ", ".join(f"{verdicts[v]} {v}" for v in Verdict if verdicts[v])
    checks = ", ".join(f"{outcomes[o]} {o}" for o in Outcome if outcomes[o])
    return f"Verdicts: {claims}. Checks: {checks or 'none'}."


def print_summary(results: Sequence[Result], deep: bool) -> None:
    """What stands and what falls, one row for each claim, then each check that fell short."""
    for sentence in overview(results):
        _print_paragraph(sentence, "- ", "  ")
    grouped = sections(results)
    rows = [
        (r.claim.id, r.claim.origin, r.verdict, basis(r), proof(r))
        for section in grouped.values()
        for r in section
    ]
    # One set of widths serves every section, so that the columns line up down the page.
    widths = [max(map(len, column)) for column in zip(_HEADERS, *rows, strict=True)]
    lines = (_line(row, widths) for row in rows)
    click.secho(f"\n{_line(_HEADERS, widths)}", bold=True)
    for heading, section in grouped.items():
        click.echo()
        _print_paragraph(heading, "", "")
        click.echo("\n".join(islice(lines, len(section))))
    for caveat, ids in caveats(results).items():
        click.echo()
        _print_paragraph(f"On {', '.join(ids)}: {caveat}", "", "")
    click.echo(f"\n{tally(results)}")
    for result in results:
        for item in result.evidence:
            doubtful = item.outcome is Outcome.INCONCLUSIVE and result.why_unchecked
            if item.outcome is Outcome.FAILED or doubtful:
                click.echo(f"\n{result.claim.id}")
                _print_evidence(item)
    hint = "" if deep else " Add --deep to re-run the proofs and the slow checks."
    click.echo(f"See one claim in full with --claim ID.{hint}")


def print_details(results: Sequence[Result]) -> None:
    """Each claim with its place, hypotheses, evidence and witnesses."""
    for number, result in enumerate(results):
        click.echo("\n" * bool(number) + f"{result.claim.id}: {result.verdict}, {basis(result)}\n")
        for label, text in particulars(result.claim):
            _print_field(label, text)
        _print_field("Lean proof", proof(result))
        click.echo("\nEvidence")
        for item in result.evidence:
            _print_evidence(item)


def particulars(claim: Claim) -> Iterator[tuple[str, str]]:
    """What is written about a claim, as labelled paragraphs."""
    fields = [
        ("Statement", claim.statement),
        ("Origin", claim.origin.value),
        ("In the paper", claim.place),
        ("Hypotheses", " ".join(claim.hypotheses)),
        ("Condition", claim.condition.statement if claim.condition else ""),
        ("Predicate", predicate_meaning(claim)),
        ("Argument", claim.argument and f"(Written, not checked.) {claim.argument}"),
        ("Cause", claim.cause),
        ("What survives", claim.survives),
        ("Caveat", claim.caveat),
        ("Code", ", ".join(claim.code)),
    ]
    return ((label, text) for label, text in fields if text)


def predicate_meaning(claim: Claim) -> str:
    """The first paragraph of the predicate's docstring."""
    written = claim.predicate.__doc__ if inspect.isfunction(claim.predicate) else None
    return " ".join((written or "").split("\n\n")[0].split())


def outcome_of(item: Evidence) -> str:
    """The outcome, marked if the check covers only a step of the claim."""
    is_step = item.argued or item.shows in (Shows.LEMMA, Shows.FINITE_STRETCH)
    return f"{item.outcome} (one step)" if is_step else item.outcome


def _line(row: Sequence[str], widths: Sequence[int]) -> str:
    cells = (
        click.style(cell.ljust(width), fg=_COLOURS[cell])
        if isinstance(cell, Verdict)
        else cell.ljust(width)
        for cell, width in zip(row, widths, strict=True)
    )
    return f"  {'  '.join(cells).rstrip()}"


def _print_evidence(item: Evidence) -> None:
    _print_field(f"  {item.method}", f"{outcome_of(item)}: {item.detail}")
    if item.witness:
        _print_field("", f"Witness: {item.witness}")


def _print_field(label: str, text: str) -> None:
    _print_paragraph(text, label.ljust(_LABEL_WIDTH) + " ", " " * (_LABEL_WIDTH + 1))


def _print_paragraph(text: str, first_indent: str, indent: str) -> None:
    lines = textwrap.wrap(
        text,
        max(40, min(shutil.get_terminal_size((100, 0)).columns, 100)),
        initial_indent=first_indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    click.echo("\n".join(lines))
