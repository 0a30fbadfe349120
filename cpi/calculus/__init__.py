"""Exact answers to questions about models, each worked out over an automaton or a grammar."""
