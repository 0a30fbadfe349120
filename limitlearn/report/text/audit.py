"""An audit's results in the terminal, and as JSON."""

import shutil
import textwrap
from collections import Counter
from collections.abc import Sequence

import click

from limitlearn.report.text.terminal import print_json
from proofs import Result, Verdict
from proofs.check import Outcome, Shows
from proofs.overview import CHECK_PROOFS, cannot_check, overview
from proofs.verdict import Evidence, ProofExtent
from spec.claims.claim import Origin
from spec.claims.registry import CLAIMS, CODE_TOPIC, TOPICS

_COLOURS = {
    Verdict.HOLDS: "green",
    Verdict.CONDITIONAL: "yellow",
    Verdict.REFUTED: "red",
    Verdict.UNDETERMINED: "cyan",
    Verdict.UNCHECKED: "bright_black",
}
_PROOF_OUTCOMES = {Outcome.PASSED: "checked", Outcome.NOT_RUN: "not re-run"}
RECONSTRUCTED = "* The paper implies this claim, and the details are filled in here."
_INDENT = " " * 16


def print_document(results: Sequence[Result]) -> None:
    """The results as one JSON object: the opening as `overview`, and a list of `claims`.

    In a whole audit, `cannot_check` maps each figure that our copy of the paper cannot check to
    what it would need. Wording may change, and an absent value is null. An `unchecked` claim has
    `why_unchecked` in place of a `basis`. `strongest` is the strongest method behind a verdict that
    is not `argued`. `proof` has the `outcome` of Lean, which `covers` `whole`, `part` or `none`.
    """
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
    needs = cannot_check(results)
    print_json({"overview": overview(results), "claims": claims, "cannot_check": needs})


def label(result: Result) -> str:
    """The verdict, starred if the claim is a reconstruction."""
    return result.verdict + "*" * (result.claim.origin is Origin.RECONSTRUCTED)


def basis(result: Result) -> str:
    """How the verdict was earned, so that a test never reads as a proof."""
    ground = result.basis or result.why_unchecked
    return f"{ground} ({result.strongest})" if result.strongest else str(ground)


def proof(result: Result) -> str:
    """Whether Lean theorems bear on the claim, and what became of them in this audit."""
    if result.proof_outcome is None:
        return ""
    extent = "exists" if result.proof is ProofExtent.WHOLE else "in part"
    return f"Lean proof {extent}, {_PROOF_OUTCOMES.get(result.proof_outcome, result.proof_outcome)}"


def sections(results: Sequence[Result]) -> dict[str, dict[str, list[Result]]]:
    """The results by whose they are. The paper's go under their topic, or a cause they share."""
    topics = {claim.id: topic for topic, claims in TOPICS.items() for claim in claims}
    names = "The paper's claims", "Our own theorems", "Checks on our own code", "Your claims"
    parts: dict[str, dict[str, list[Result]]] = {name: {} for name in names}
    paper, theorems, code, yours = parts.values()
    for result in results:
        if CLAIMS.get(result.claim.id) is not (claim := result.claim):
            part, heading = yours, claim.cause
        elif claim.origin is Origin.OURS:
            part, heading = code if topics[claim.id] == CODE_TOPIC else theorems, ""
        else:
            part, heading = paper, claim.cause or topics[claim.id]
        part.setdefault(heading, []).append(result)
    return {part: groups for part, groups in parts.items() if groups}


def tally(results: Sequence[Result]) -> str:
    """The count of each verdict, and of each outcome."""
    verdicts = Counter(result.verdict for result in results)
    outcomes = Counter(item.outcome for result in results for item in result.evidence)
    claims = ", ".join(f"{verdicts[v]} {v}" for v in Verdict if verdicts[v])
    checks = ", ".join(f"{outcomes[o]} {o}" for o in Outcome if outcomes[o])
    return f"Verdicts: {claims}. Checks: {checks or 'none'}."


def print_summary(results: Sequence[Result]) -> None:
    """What falls and what survives, a row for each claim, then each check that fell short."""
    _print_list("", opening := overview(results))
    for part, groups in sections(results).items():
        click.secho(f"\n{part}\n{'=' * len(part)}", bold=True)
        for heading, section in groups.items():
            click.secho(_wrapped(heading) and f"\n{_wrapped(heading)}", bold=True)
            for result in section:
                _print_row(result)
    if any(result.claim.origin is Origin.RECONSTRUCTED for result in results):
        click.echo(f"\n{RECONSTRUCTED}")
    for caveat in dict.fromkeys(result.claim.caveat for result in results if result.claim.caveat):
        ids = ", ".join(result.claim.id for result in results if result.claim.caveat == caveat)
        click.echo("\n" + _wrapped(f"On {ids}: {caveat}"))
    if needs := cannot_check(results):
        lacking = [f"{figure} would need {need}." for figure, need in needs.items()]
        _print_list("What our copy of the paper cannot check", lacking)
        # By now the opening has scrolled off the screen.
        _print_list("The main result", [*opening[:2], *(s for s in opening if CHECK_PROOFS in s)])
    click.echo(f"\n{_wrapped(tally(results))}")
    for result in results:
        for item in result.evidence:
            doubtful = item.outcome is Outcome.INCONCLUSIVE and result.why_unchecked
            if item.outcome is Outcome.FAILED or doubtful or item.curves:
                click.echo(f"\n{result.claim.id}")
                _print_evidence(item)
    click.echo("See one claim in full with --claim ID, or all of them with --html FILE.")


def print_details(results: Sequence[Result]) -> None:
    """Each claim with its place, hypotheses, evidence and witnesses."""
    for number, result in enumerate(results):
        click.echo("\n" * bool(number) + f"{result.claim.id}: {result.verdict}, {basis(result)}\n")
        for label, text in result.claim.particulars().items():
            _print_field(label, text)
        _print_field("Proof", proof(result) or "None in Lean")
        click.echo("\nEvidence")
        for item in result.evidence:
            _print_evidence(item)


def outcome_of(item: Evidence) -> str:
    """The outcome, marked if the check covers only a step of the claim."""
    is_step = item.argued or item.shows in (Shows.LEMMA, Shows.FINITE_STRETCH)
    return f"{item.outcome} (one step)" if is_step else item.outcome


def _print_list(heading: str, items: Sequence[str]) -> None:
    click.secho(heading and f"\n{heading}", bold=True, nl=bool(heading))
    for item in items:
        click.echo(_wrapped(item, "- ", "  "))


def _print_row(result: Result) -> None:
    row = _wrapped(result.claim.statement or "-", f"  {label(result)}".ljust(len(_INDENT)), _INDENT)
    click.echo(click.style(row[: len(_INDENT)], _COLOURS[result.verdict]) + row[len(_INDENT) :])
    # The opening says once that the proofs were not re-run.
    notes = result.basis or result.why_unchecked, proof(result).removesuffix(", not re-run")
    row = f"[{result.claim.id}] {'; '.join(filter(None, notes))}"
    click.secho(_wrapped(row, _INDENT, _INDENT), dim=True)


def _print_evidence(item: Evidence) -> None:
    _print_field(f"  {item.method}", f"{outcome_of(item)}: {item.detail}")
    if item.witness and "\n" in item.witness:
        click.echo(f"\n{item.witness}\n")  # It is a program, which wrapping would break.
    elif item.witness:
        _print_field("", f"Witness: {item.witness}")


def _print_field(label: str, text: str) -> None:
    click.echo(_wrapped(text, label.ljust(len(_INDENT)), _INDENT))


def _wrapped(text: str, first_indent: str = "", indent: str = "") -> str:
    width = max(40, min(shutil.get_terminal_size((80, 0)).columns, 100))
    wrapper = textwrap.TextWrapper(width, first_indent, indent, break_on_hyphens=False)
    wrapper.break_long_words = False
    return wrapper.fill(text)
