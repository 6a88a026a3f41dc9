"""Scripted players against blank opponents, to watch."""
