"""Prefix probabilities, next tokens and surprisal."""
