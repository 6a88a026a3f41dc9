"""Duels: challenges, rounds, deadlines and ratings."""
