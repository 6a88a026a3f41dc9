"""The cards of `/stats`."""
