"""The steps behind an answer, as a student would write them out. They run in the worker."""
