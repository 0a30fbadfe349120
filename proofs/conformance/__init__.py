"""Checks of a user's own code against the reference: one file for each kind of function."""
