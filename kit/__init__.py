"""Simulators of Discord and of players, which tests and benchmarks share."""
