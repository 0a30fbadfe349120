"""Entropy, cross-entropy and divergence.

Mean visits are iterated, with certified bounds, on a large cycle or an irrational mass. Two
200-state automata of unlike shape often get only a lower bound, as does a program with a count in
an exponent.
"""
