"""The steps behind an answer, as a student would write them out. Slow, so for the worker."""
