"""Errorful input: a family that wraps any other."""
