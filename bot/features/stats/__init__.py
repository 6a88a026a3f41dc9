"""A player's record, habits and past games."""
