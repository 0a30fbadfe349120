"""An identified Markov chain, as text and as JSON."""

from cpi import Independence
from cpi.sample import spell
from cpi.search import ChainCertificate
from limitlearn.report.text import identification as report

_STILL_VALID = "The bound on the sample size lapses. The chain's test of fit holds all the same."


def chain_text(result: ChainCertificate) -> str:
    """The verdicts first, then the chain and its certificate."""
    if result.independence is Independence.REJECTED:
        independence = f"{report.DEPENDENT} {_STILL_VALID}"
    else:
        independence = "Independence: consistent."
    if result.order:
        title, model = "Best chain so far (order 1):", report.excerpt(result.chain)
    else:
        title = "No chain found is cheaper than independent draws (order 0). After any sentence:"
        model = report.excerpt(result.chain.rows[0][1])
    rarest, visits = min(result.visits, key=lambda pair: pair[1])
    basis = f"rests on {visits:,} of the draws" if visits else "is unknown: it came only last"
    close = ", too close to rule out" if result.margin < result.fit_bits else ""
    facts = {
        "draws": f"{result.draws:,}",
        "model": f"{result.model_bits:,} bits",
        "data": f"{report.bits_text(result.data_bits)} bits",
        "test of fit": f"rejects a true chain with chance at most 1/{2**result.fit_bits}",
        **({"rarest row": f"what follows {spell(rarest)!r} {basis}"} if result.order else {}),
        f"order {1 - result.order}": f"{report.bits_text(result.margin)} bits behind{close}",
    }
    body = (f"{name:13}{value}" for name, value in facts.items())
    fit = report.fit_line(result.fit, result.reason, result.tested)
    return "\n".join([fit, independence, "", title, model, "", *body])


def chain_document(result: ChainCertificate, separator: str) -> dict[str, object]:
    """The JSON form."""
    return report.certificate_document(result) | {
        "order": result.order,
        "transitions": [
            {"after": spell(x, separator), "next": spell(y, separator), "probability": p}
            for x, y, p in result.chain.transitions
        ],
        "visits": [{"after": spell(x, separator), "count": n} for x, n in result.visits],
    }
