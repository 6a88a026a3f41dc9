"""`/solve` for games that take turns."""
