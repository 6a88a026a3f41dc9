"""Moves, payoffs and habits in the reader's language."""
