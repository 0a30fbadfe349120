"""The noise found in a sample, as text and as JSON."""

from cpi import Model
from cpi.files.model_json import model_document
from cpi.forms import Edited, form_of
from cpi.sample import spell
from cpi.search.engine import Noise
from mdl.rational import format_rational

_MOST_ERRORS, _WIDEST = 10, 400
_UNDECIDED = (
    "Noise: UNDECIDED. The search ended before any model, with noise or without, had passed the "
    "test of fit and stood unbeaten. More time or more data may settle it."
)


def rates(model: Model) -> dict[str, str]:
    """A model's chances of an edit and of a stray."""
    noise = form if isinstance(form := form_of(model), Edited) else Noise()
    return {"edits": format_rational(noise.edits), "strays": format_rational(noise.strays)}


def noise_text(noise: Noise, separator: str) -> str:
    """The rates, and the commonest errors."""
    if noise.undecided:
        return _UNDECIDED
    if not noise.edits and not noise.strays:
        return "Noise: none found."
    lines = [
        f"Noise: a draw gets one edit with chance {format_rational(noise.edits)}, "
        f"and is a stray with chance {format_rational(noise.strays)}.",
        f"Taken for errors: {sum(error.draws for error in noise.errors):,} of the draws",
    ]
    for sentence, draws, cause in noise.errors[:_MOST_ERRORS]:
        lines.append(f"{draws:>7,}  {cause:5}  {spell(sentence, separator)[:_WIDEST]}")
    if (more := len(noise.errors) - _MOST_ERRORS) > 0:
        lines.append(f"  … and {more:,} more, which --json lists")
    return "\n".join(lines)


def noise_document(noise: Noise, heard: Model, separator: str) -> dict[str, object]:
    """The rates, every error, and the model in its noise."""
    errors = [
        {"sentence": spell(sentence, separator), "draws": draws, "cause": cause}
        for sentence, draws, cause in noise.errors
    ]
    return {
        "noise": rates(heard),
        "noise_undecided": noise.undecided,
        "errors": errors,
        "noisy_model": model_document(heard),
    }
