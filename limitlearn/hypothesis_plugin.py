"""Run when Hypothesis is imported, so that ``--hypothesis-profile=long`` needs no set-up."""

from hypothesis import HealthCheck, errors, settings


def register_long() -> None:
    """Register the profile `long`, unless there is one. A later one replaces it."""
    try:
        settings.get_profile("long")
    except errors.InvalidArgument:
        slow = [HealthCheck.too_slow]
        settings.register_profile(
            "long", max_examples=5000, deadline=None, suppress_health_check=slow
        )
