"""The shared card of a live event, and each person's own."""
