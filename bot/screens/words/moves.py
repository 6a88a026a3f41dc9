"""The moves in words. Stored and hashed text uses `MOVE_KEYS`, which is not translated."""

from bot.core.errors import N_
from bot.i18n.catalogues import _

MOVE_EMOJI = ("🪨", "📄", "✂️")

_NAMES = (N_("rock"), N_("paper"), N_("scissors"))
_TITLES = (N_("Rock"), N_("Paper"), N_("Scissors"))


def move_name(move: int) -> str:
    """The move's name for use inside a sentence."""
    return _(_NAMES[move])


def move_title(move: int) -> str:
    """The move's name as a label, on a button or a chart."""
    return _(_TITLES[move])


def move_titles() -> list[str]:
    return [_(title) for title in _TITLES]
