"""The answer and its working. Each card carries its own table, so nothing is stored."""
