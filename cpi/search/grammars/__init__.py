"""Proposing context-free grammars."""
