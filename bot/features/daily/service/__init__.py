"""The daily puzzle's use cases: attempts, the server's post, and the names on it."""

from bot.features.daily.service.play import (
    Streaks,
    act,
    finished,
    guess,
    lapse_overdue,
    next_lapse,
    resume_or_start,
    start,
    streaks,
)

__all__ = [
    "Streaks",
    "act",
    "finished",
    "guess",
    "lapse_overdue",
    "next_lapse",
    "resume_or_start",
    "start",
    "streaks",
]
