"""A search's result, as text and as JSON."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from textwrap import indent
from typing import cast

from cpi import Fit, Independence, Model
from cpi.files.model_json import model_document
from cpi.forms import Edited, form_of
from cpi.search import ChainCertificate, Identification
from limitlearn.report.text.noise import noise_document, noise_text
from mdl import Bits

_MOST_LINES, _RUNNER_UP_LINES, _WIDEST = 60, 4, 400
_OTHER_ERRORS = (
    "The test of fit judges the model and its noise together. Errors of another kind can fail it "
    "even when the clean model is right."
)
DEPENDENT = "Independence: REJECTED. The sentences are not independent draws from one distribution."
_LAPSED = (
    "So two guarantees lapse: the test of fit may reject the true distribution of sentences, and "
    "the bound on the sample size no longer holds.\n"
    "If each sentence depends on the last, try `identify --order 1`. A sorted or grouped file "
    "does this too: shuffle it, or give it as --counts. If lines were copied, remove the copies."
)
_UNORDERED = "not tested: counts have no order"
_STOPS = {
    "settled": "when a model that fits had stood unbeaten (--thorough goes on)",
    "exhausted": "when no proposer had more to offer",
    "seconds": "at the time limit",
    "steps": "at the step limit",
    "interrupted": "on Ctrl-C",
}


def bits_text(bits: Bits) -> str:
    """A length to one decimal place."""
    return f"{float(bits):,.1f}" if bits.is_finite else "infinite"


def bits_number(bits: Bits | None) -> float | None:
    """A length for JSON, where infinity is null."""
    return float(bits) if bits is not None and bits.is_finite else None


def guarantee(bits: int) -> str:
    """What the test of fit promises, and on what assumption."""
    return f"rejects a true model with chance at most 1/{2**bits}, if the draws are independent"


def tested_text(tested: Fraction) -> str:
    """How much of a sample was tested. It is rounded down, so that 100% means all."""
    return f"{floor(100 * tested)}% of the sample was tested"


def fit_line(fit: Fit, reason: str, tested: Fraction | None) -> str:
    """The verdict on the fit, in capitals if it is bad, and how much of the sample it rests on."""
    extent = "" if tested is None else f" {tested_text(tested)}."
    return f"Fit: {fit.value if fit is Fit.CONSISTENT else fit.upper()}. {reason}{extent}"


def dependence_notice(independence: Independence | None) -> str:
    """A paragraph to put before a report that assumes independent draws, or nothing."""
    return f"{DEPENDENT}\n{_LAPSED}\n\n" if independence is Independence.REJECTED else ""


def excerpt(model: object, most: int = _MOST_LINES) -> str:
    """The first lines of a model's text, indented."""
    lines = [s if len(s) <= _WIDEST else s[:_WIDEST] + "…" for s in str(model).splitlines()]
    rest = [f"… and {len(lines) - most:,} more lines"] if len(lines) > most else []
    return indent("\n".join(lines[:most] + rest), "  ")


def identification_text(result: Identification, separator: str = " ") -> str:
    """The verdicts first, then the model and its certificate."""
    model = cast(Model, result.model)
    facts = {
        "draws": f"{result.draws:,}",
        "model": f"{result.model_bits:,} bits"
        + (", noise included" if result.leads[-1].model != model else ""),
        "data": f"{bits_text(result.data_bits)} bits",
        "independence": _UNORDERED if result.independence is None else result.independence,
        "test of fit": guarantee(result.fit_bits),
        **({"enumeration": _enumeration(result)} if result.enumerated else {}),
        "search": f"{result.steps:,} steps; ended {_STOPS[result.stopped]}",
        **(
            {"unscored": f"{result.unscored:,} proposed, but cut off by a limit of size or time"}
            if result.unscored
            else {}
        ),
        "runner-up": "none that can produce the sample",
    }
    ending = []
    if result.margin is not None:
        runner_up = cast(Model, result.runner_up)
        close = ", too close to rule out" if result.margin < result.fit_bits else ""
        facts["runner-up"] = f"{_family(runner_up)}, {bits_text(result.margin)} bits behind{close}"
        ending = [excerpt(runner_up, _RUNNER_UP_LINES)]
    fit = fit_line(result.fit, result.reason, result.tested)
    head = dependence_notice(result.independence) + fit, "", f"Best model so far ({model.family}):"
    body = (f"{name:13}{value}" for name, value in facts.items())
    noise = ["", noise_text(result.noise, separator)] if result.noise else []
    if result.fit is Fit.REJECTED and result.leads[-1].model != model:
        noise.append(_OTHER_ERRORS)
    return "\n".join([*head, excerpt(model), *noise, "", *body, *ending, *_posterior(result)])


def _posterior(result: Identification) -> Iterator[str]:
    if result.posterior:
        yield "\nRounded weights, among these models alone. One not found may deserve more."
    for each in result.posterior:
        weight = f"{float(each.weight):.3g}" if each.weight > 1e-9 else "under 1e-9"
        yield f"{weight:13}{_family(each.model)}, {bits_text(each.bits_behind)} bits behind"
        yield excerpt(each.model, _RUNNER_UP_LINES)


def _family(model: Model) -> str:
    form = form_of(model)
    return f"{form.model.family} with noise" if isinstance(form, Edited) else model.family


def _enumeration(result: Identification) -> str:
    reach = f"{result.exhaustive_bits:,} bits ({result.enumerated:,} models)"
    return f"every code listed for this sample, up to {reach}"


def identification_document(result: Identification, separator: str = " ") -> dict[str, object]:
    """The JSON form."""
    model, runner_up = cast(Model, result.model), cast(Model | None, result.runner_up)
    posterior = [
        dict(each, model=model_document(each.model), bits_behind=float(each.bits_behind))
        for each in result.posterior
    ]
    return certificate_document(result) | {
        **({"posterior": posterior} if posterior else {}),
        "little_power": result.little_power,
        "family": model.family,
        "model": model_document(model),
        "readable": str(model),
        **(noise_document(result.noise, result.leads[-1].model, separator) if result.noise else {}),
        "runner_up": model_document(runner_up) if runner_up else None,
        "enumerated": result.enumerated,
        "exhaustive_bits": result.exhaustive_bits,
        "stopped": result.stopped,
        "unscored": result.unscored,
        "steps": result.steps,
        "steps_to_final_guess": result.leads[-1].steps,
    }


def certificate_document(result: Identification | ChainCertificate) -> dict[str, object]:
    """What any search certifies. Irrational lengths are rounded, and the ceiling is exact."""
    return {
        "fit": result.fit,
        "reason": result.reason,
        "tested": result.tested,
        "independence": result.independence,
        "draws": result.draws,
        "model_bits": result.model_bits,
        "data_bits": bits_number(result.data_bits),
        "data_bits_ceiling": ceil(result.data_bits),
        "margin_bits": bits_number(result.margin),
        "false_alarm_chance": f"1/{2**result.fit_bits}",
    }
