"""A first course in game theory, behind `/explain`."""
