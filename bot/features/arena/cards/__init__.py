"""The arena's cards."""
