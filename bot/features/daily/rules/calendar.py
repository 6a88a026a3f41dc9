"""Which puzzle falls on which day. Attempts store their puzzle's key, so this may be reordered."""

from datetime import UTC, date, datetime, time, timedelta

from bot.features.daily.rules.puzzle import Puzzle

_FIRST_MONDAY = date(2026, 12, 21)

_KEYS = (
    # Monday
    """
    swing-steady favourite-cornered doubles-steady thirds-steady waltz-steady pairs-steady
    swing-tiring drum-steady favourite-stung beaten-steady skip-steady pairs-tiring favourite-fifth
    fives-steady favourite-finale march-steady last-steady fives-tiring
    """,
    # Tuesday
    """
    march-tiring winner-steady halves-cornered skip-finale swing-cornered halves-fifth skip-cornered
    pairs-finale switch-steady swing-fifth halves-waking overall-steady halves-tiring swing-finale
    lately-steady pairs-cornered skip-tiring result-steady
    """,
    # Wednesday
    """
    fives-waking pairs-fifth swing-stung fives-fifth march-finale waltz-tiring march-fifth
    halves-stung pairs-waking drum-tiring march-stung fives-cornered march-waking skip-fifth
    swing-waking doubles-tiring march-cornered skip-stung
    """,
    # Thursday
    """
    beaten-cornered skip-waking waltz-cornered doubles-finale echo-steady drum-fifth thirds-waking
    beaten-tiring waltz-finale fives-stung waltz-fifth beaten-waking thirds-fifth last-waking
    thirds-tiring beaten-finale pairs-stung last-tiring
    """,
    # Friday
    """
    doubles-fifth beaten-stung last-finale beaten-fifth doubles-stung overall-waking
    doubles-cornered thirds-stung result-waking overall-tiring drum-cornered waltz-stung drum-finale
    result-tiring switch-waking lately-tiring overall-finale thirds-cornered
    """,
    # Saturday
    """
    switch-tiring drum-waking overall-fifth lately-waking winner-tiring switch-finale winner-waking
    last-fifth halves-restless doubles-waking lately-fifth last-cornered waltz-waking drum-stung
    result-fifth swing-restless switch-fifth pairs-restless
    """,
    # Sunday
    """
    waltz-restless switch-stung echo-waking drum-restless lately-finale result-cornered echo-fifth
    winner-finale echo-cornered last-restless switch-cornered result-restless echo-finale
    winner-fifth last-stung result-finale beaten-restless echo-tiring
    """,
)
WEEKDAYS = tuple(tuple(map(Puzzle.from_key, keys.split())) for keys in _KEYS)
"""Each weekday's puzzles, from Monday, in the order of the weeks."""


def day_of(moment: datetime) -> date:
    """Everyone's puzzle changes at midnight UTC."""
    return moment.astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def deadline_for(day: date) -> datetime:
    """An attempt can be finished during the next day, so midnight never cuts one short."""
    return end_of(day + timedelta(days=1))


def puzzle_for(day: date) -> Puzzle:
    week, weekday = divmod((day - _FIRST_MONDAY).days, 7)
    return WEEKDAYS[weekday][week % len(WEEKDAYS[weekday])]
