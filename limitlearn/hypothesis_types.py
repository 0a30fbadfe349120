"""Hypothesis imports this entry point, so that `st.from_type` knows the models of `cpi`.

To register them here would make every `import hypothesis` import `cpi`. So this waits to be asked,
through the private table in which Hypothesis defers NumPy's types.
"""

from contextlib import suppress
from typing import Any


def _resolve(thing: type) -> Any:
    if not (isinstance(thing, type) and thing.__module__.startswith("cpi.")):
        return None
    from spec.strategies import BY_TYPE

    return BY_TYPE.get(thing)


# If a later Hypothesis lacks the table, that must not break the tests of unrelated projects.
with suppress(ImportError):
    from hypothesis.strategies._internal.types import _global_extra_lookup

    _global_extra_lookup["cpi"] = _resolve
