"""A server's settings, and erasing its data."""
