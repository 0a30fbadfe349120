"""A limit on work that is counted in steps, so that every machine gives the same answer."""

from mdl.errors import TooLarge


class Allowance:
    """Steps that a task may take. A step is about one operation on short fractions."""

    def __init__(self, steps: int, task: str, remedy: str = "use a smaller model") -> None:
        self._left = steps
        self._refusal = f"{task} takes over {steps:,} steps", remedy

    def spend(self, steps: int) -> None:
        """Take some steps, or raise `TooLarge` if too few are left."""
        self._left -= steps
        if self._left < 0:
            raise TooLarge(*self._refusal)
