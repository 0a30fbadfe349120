"""The entry point that Hypothesis runs as it is imported, so that a user's tests need no set-up."""

from contextlib import suppress
from typing import Any

from hypothesis import HealthCheck, errors, settings


def register() -> None:
    """Add the models to `st.from_type`, and the profile `long`. A user's own `long` always wins."""
    long = settings(max_examples=5000, deadline=None, suppress_health_check=[HealthCheck.too_slow])
    try:
        settings.get_profile("long")
    except errors.InvalidArgument:
        settings.register_profile("long", long)
    # To register the types now would make every `import hypothesis` import `cpi`, so they wait in
    # the private table that defers NumPy's. If that goes, unrelated projects must not break.
    with suppress(ImportError):
        from hypothesis.strategies._internal.types import _global_extra_lookup

        _global_extra_lookup["cpi"] = _resolve


def _resolve(thing: type) -> Any:
    if not (isinstance(thing, type) and thing.__module__.startswith("cpi.")):
        return None
    from spec.strategies import BY_TYPE

    return BY_TYPE.get(thing)
