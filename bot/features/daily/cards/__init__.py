"""The cards of an attempt, and those that a whole server shares."""
