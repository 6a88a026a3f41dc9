"""A solo climb through the opponents, a trick at a time."""
