"""Draws that get one edit, and the sums over a sentence's sources under each form."""
