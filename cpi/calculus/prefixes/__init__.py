"""Prefix probabilities, next tokens and surprisal.

A plain `Distribution` is refused, and so are edits of a model of numbers. So is a mass below 1 that
is no known fraction, or is lost among over 200 states or nonterminals that all lead to each other,
and so are over 200 nonterminals that can all begin with each other. `next_tokens` refuses after an
impossible prefix, and before a number, where there are infinitely many.
"""
