"""The exact equilibria of a table that someone types."""
