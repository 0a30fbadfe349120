"""Faults in bounds on numbers."""

from decimal import ROUND_FLOOR

from mdl import Interval, interval


def overlaps_are_decided(patch):
    patch(Interval, "__lt__", lambda bounds, other: bounds.low < Interval.around(other).low)


def both_ends_round_down(patch):
    patch(interval, "ROUND_CEILING", ROUND_FLOOR)


FAULTS = [
    ("intervals-are-sound", overlaps_are_decided, "refuted"),
    ("intervals-are-sound", both_ends_round_down, "refuted"),
]
