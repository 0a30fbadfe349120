"""Searching generated models for the smallest on which a user's function is wrong."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias
from zlib import crc32

from cpi import Grammar, Model
from cpi.files.model_json import model_to_json
from mdl.errors import TooLarge
from proofs.check import Finding, Outcome, Shows
from proofs.checks.generation import smallest
from spec.reference.equations import Unsolved

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Models: TypeAlias = "SearchStrategy[Model]"
Fault: TypeAlias = tuple[str, str]
"""What went wrong, and Python that shows it on `model`."""


def search(
    models: Models, fault_in: Callable[[Any, int, int], Fault | None], count: int, seed: int
) -> Finding:
    """Call `fault_in(model, seed, effort)` on `count` models, less those past a limit of ours.

    Each has its own seed. The first get more effort, so that one model alone is tested hard.
    """
    faults: dict[str, Fault | None] = {}  # Shrinking needs steady answers, even from unsteady code.

    def breaks(model: Model) -> bool:
        if (saved := model_to_json(model)) not in faults:
            # To reject the model instead would let Hypothesis try a hundred times as many.
            with suppress(TooLarge, Unsolved):
                own = crc32(f"{seed} {saved}".encode())
                faults[saved] = fault_in(model, own, max(count // 8 // (len(faults) + 1), 1))
        return faults.get(saved) is not None

    broken = smallest(models, breaks, count, seed)
    if not faults:
        return Finding(outcome=Outcome.FAILED, detail="no model applied, so nothing was tested")
    if not broken:
        detail = f"no fault in {len(faults):,} model{'s' * (len(faults) > 1)}"
        return Finding(outcome=Outcome.PASSED, shows=Shows.SUPPORT, detail=detail)
    detail, program = faults[saved := model_to_json(model := broken[0])] or ("", "")
    built = f"import cpi.files\nmodel = cpi.files.model_from_json({saved!r})"
    if isinstance(model, Grammar):
        built = f"import cpi\nmodel = cpi.Grammar.from_text({str(model)!r})"
    code = f"{built}\n{program}"
    return Finding(outcome=Outcome.FAILED, shows=Shows.COUNTEREXAMPLE, detail=detail, witness=code)
