"""What a report says first when the draws are not independent."""

from cpi import Independence

FINDING = "Independence: REJECTED. The sentences are not independent draws from one distribution."
_CONSEQUENCE = (
    "So two guarantees lapse: the test of fit may reject the true distribution of sentences, and "
    "the bound on the sample size no longer holds.\n"
    "If each sentence depends on the last, try `identify --order 1`. A sorted or grouped file "
    "does this too: shuffle it, or give it as --counts. If lines were copied, remove the copies."
)


def dependence_notice(independence: Independence | None) -> str:
    """A paragraph to put before a report that assumes independent draws, or nothing."""
    return f"{FINDING}\n{_CONSEQUENCE}\n\n" if independence is Independence.REJECTED else ""
