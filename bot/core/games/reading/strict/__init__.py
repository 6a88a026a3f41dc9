"""One grammar for each way to write a game. `read(text)` gives its readings, or none."""
