"""The opponents that players can choose."""

from collections.abc import Mapping

from bot.core.errors import N_, UserError
from bot.core.opponents.base import Opponent
from bot.core.opponents.frequency import Frequency
from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.mwu import MultiplicativeWeights
from bot.core.opponents.nash import Nash
from bot.core.opponents.pattern import Pattern

_CLASSES: tuple[type[Opponent], ...] = (
    MultiplicativeWeights,
    Frequency,
    Pattern,
    MindReader,
    Nash,
)
OPPONENTS = {opponent.name: opponent for opponent in _CLASSES}
DEFAULT_OPPONENT = MultiplicativeWeights.name


def create(name: str, **settings: float) -> Opponent:
    """A blank opponent. Raises `ValueError` for a name or a setting that does not fit."""
    complete = complete_settings(name, settings)
    return OPPONENTS[name](**complete)


def complete_settings(name: str, given: Mapping[str, float]) -> dict[str, float]:
    """Every setting of an opponent: those given, checked, and defaults for the rest."""
    if name not in OPPONENTS:
        *others, last = OPPONENTS
        sentence = N_("There is no opponent {name!r}. Choose {others} or {last}.")
        raise UserError(sentence, name=name, others=", ".join(others), last=last)
    for setting in given:
        if not takes(name, setting):
            raise _misfit(name, setting)
    return {
        setting.name: setting.checked(given.get(setting.name, setting.default))
        for setting in OPPONENTS[name].settings
    }


def takes(name: str, setting: str) -> bool:
    return any(known.name == setting for known in OPPONENTS[name].settings)


def _misfit(name: str, setting: str) -> UserError:
    owner = next((other for other in OPPONENTS if takes(other, setting)), None)
    sentence = N_("{title} (`{name}`) has no `{setting}` setting.")
    if owner:
        sentence = N_(
            "{title} (`{name}`) has no `{setting}` setting. "
            "Leave it out, or choose `opponent: {owner}`."
        )
    return UserError(sentence, title=OPPONENTS[name].title, name=name, setting=setting, owner=owner)
