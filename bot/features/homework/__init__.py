"""Homework: lessons, games and attendance that are set with a due time, and mark themselves."""
