"""Errorful input: a family that wraps any other, and the sums over a sentence's sources."""
