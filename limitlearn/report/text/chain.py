"""An identified Markov chain, as text and as JSON."""

from math import ceil

from cpi import Independence
from cpi.sample import spell
from cpi.search import ChainCertificate
from limitlearn.report.text.identification import bits_number, bits_text, excerpt, fit_line
from limitlearn.report.text.independence import FINDING

_STILL_VALID = "The bound on the sample size lapses. The chain's test of fit holds all the same."


def chain_text(result: ChainCertificate) -> str:
    """The verdicts first, then the chain and its certificate."""
    if result.independence is Independence.REJECTED:
        independence = f"{FINDING} {_STILL_VALID}"
    else:
        independence = "Independence: consistent."
    if result.order:
        title, model = "Best chain so far (order 1):", excerpt(result.chain)
    else:
        title = "No chain found is cheaper than independent draws (order 0). After any sentence:"
        model = excerpt(result.chain.rows[0][1])
    rarest, visits = min(result.visits, key=lambda pair: pair[1])
    basis = f"rests on {visits:,} of the draws" if visits else "is unknown: it came only last"
    close = ", too close to rule out" if result.margin < result.fit_bits else ""
    facts = {
        "draws": f"{result.draws:,}",
        "model": f"{result.model_bits:,} bits",
        "data": f"{bits_text(result.data_bits)} bits",
        "test of fit": f"rejects a true chain with chance at most 1/{2**result.fit_bits}",
        **({"rarest row": f"what follows {spell(rarest)!r} {basis}"} if result.order else {}),
        f"order {1 - result.order}": f"{bits_text(result.margin)} bits behind{close}",
    }
    body = (f"{name:13}{value}" for name, value in facts.items())
    fit = fit_line(result.fit, result.reason, result.tested)
    return "\n".join([fit, independence, "", title, model, "", *body])


def chain_document(result: ChainCertificate, separator: str) -> dict[str, object]:
    """The JSON form. Irrational lengths are rounded for display; the ceiling is exact."""
    return {
        "independence": result.independence,
        "fit": result.fit,
        "reason": result.reason,
        "tested": result.tested,
        "order": result.order,
        "transitions": [
            {"after": spell(x, separator), "next": spell(y, separator), "probability": p}
            for x, y, p in result.chain.transitions
        ],
        "visits": [{"after": spell(x, separator), "count": n} for x, n in result.visits],
        "draws": result.draws,
        "model_bits": result.model_bits,
        "data_bits": bits_number(result.data_bits),
        "data_bits_ceiling": ceil(result.data_bits),
        "margin_bits": bits_number(result.margin),
        "false_alarm_chance": f"1/{2**result.fit_bits}",
    }
