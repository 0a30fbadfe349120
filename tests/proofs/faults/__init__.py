"""Faults to plant in the shipped code, by topic. tests/proofs/test_planted_faults.py tries them.

Each module lists its `FAULTS` as (the id of a claim, a function that plants the fault given
`monkeypatch.setattr`, the verdict that the claim must then get).
"""


def wrap(patch, owner, name, wrapper):
    """Replace a function by `wrapper(function, *arguments)`."""
    sound = getattr(owner, name)
    patch(owner, name, lambda *arguments, **options: wrapper(sound, *arguments, **options))
