"""What `diff` found, as text and as JSON."""

from fractions import Fraction

from cpi import Sameness
from cpi.sample import spell
from mdl import Interval
from mdl.rational import format_rational


def sameness_text(result: Sameness, first: str, second: str) -> str:
    """The verdict and its grounds. `first` and `second` name the models."""
    if witness := result.witness:
        return (
            f"different\n{'A shortest' if witness.shortest else 'A'} witness: "
            f"{spell(witness.sentence)}\n"
            f"  {first}: {format_rational(witness.first)}\n"
            f"  {second}: {format_rational(witness.second)}"
        )
    if result.verdict == "different":
        return "different\nNo witness is within reach, but their divergence is not 0."
    if result.distance is None:
        return "same\nEvery sentence has exactly the same probability under both."
    over = "" if result.tokens is None else f" over the tokens tried ({len(result.tokens):,})"
    chance = f", with a chance of error below {_rounded_up(result.error)}" if result.error else ""
    return (
        f"same-up-to {result.length}\n"
        f"They agree on every sentence up to length {result.length}{over}{chance}.\n"
        "Whether they agree on all others is unknown. No set of sentences differs in probability "
        f"by more than {_rounded_up(result.distance)}."
    )


def _rounded_up(chance: Fraction) -> str:
    return f"{Interval.around(chance).decimals(2)[1]:g}"


def sameness_document(result: Sameness) -> dict[str, object]:
    """The JSON form, with the witness's sentence as one string."""
    witness = result.witness and dict(result.witness, sentence=spell(result.witness.sentence))
    return dict(result, witness=witness)
