"""The opponents that players can choose."""

from collections.abc import Mapping

from bot.core.errors import N_, UserError
from bot.core.games.dilemma import dilemma
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.view import RPS, View
from bot.core.opponents.base import Opponent, TableOpponent
from bot.core.opponents.frequency import Frequency
from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.mwu import MultiplicativeWeights
from bot.core.opponents.nash import Nash
from bot.core.opponents.partners import AlwaysDefect, Grim, Partner, TitForTat, WinStay
from bot.core.opponents.pattern import Pattern
from bot.core.opponents.regret_matching import RegretMatching

_CLASSES: tuple[type[Opponent], ...] = (
    MultiplicativeWeights,
    Frequency,
    Pattern,
    MindReader,
    Nash,
)
OPPONENTS = {opponent.name: opponent for opponent in _CLASSES}
DEFAULT_OPPONENT = MultiplicativeWeights.name
_PARTNERS: tuple[type[Partner], ...] = (TitForTat, Grim, WinStay, AlwaysDefect)
PARTNERS = {partner.name: partner for partner in _PARTNERS}
_RPS_PLAYERS: dict[str, type[Opponent]] = {**OPPONENTS, RegretMatching.name: RegretMatching}
TABLE_OPPONENTS = {
    name: opponent
    for name, opponent in (_RPS_PLAYERS | PARTNERS).items()
    if issubclass(opponent, TableOpponent)
}
EVERYONE = OPPONENTS | TABLE_OPPONENTS
MYSTERY = "mystery"
"""Stands for a partner drawn at random, until the player has guessed which it is."""
SIDE_NAMES = ("row", "column")


def create(name: str, **settings: float) -> Opponent:
    """A blank opponent. Raises `ValueError` for a name or a setting that does not fit."""
    complete = complete_settings(name, settings, _RPS_PLAYERS)
    if name in TABLE_OPPONENTS:
        return TABLE_OPPONENTS[name](RPS, **complete)
    return OPPONENTS[name](**complete)


def create_for(game: MatrixGame, name: str, side: str = "column", **settings: float) -> Opponent:
    """A blank opponent that plays `side` of any table: "row" or "column".

    `mix()` covers its options in the table's order, and `observe(own, player)` takes their indices.
    Raises `ValueError` for a name, a side or a setting that does not fit.
    """
    seen = _view(game, side)
    if name in OPPONENTS and name not in TABLE_OPPONENTS:
        if seen.payoffs != RPS.payoffs:
            raise UserError(N_("`{name}` plays only rock-paper-scissors."), name=name)
        return create(name, **settings)
    complete = complete_settings(name, settings, TABLE_OPPONENTS)
    return TABLE_OPPONENTS[name](seen, **complete)


def opponents_for(game: MatrixGame) -> tuple[str, ...]:
    is_dilemma = dilemma(game) is not None
    return tuple(name for name in TABLE_OPPONENTS if is_dilemma or name not in PARTNERS)


def quick_settings(game: MatrixGame, name: str, side: str = "column") -> dict[str, float]:
    """Every setting of an opponent, chosen so that its learning shows within one game."""
    defaults = complete_settings(name, {}, TABLE_OPPONENTS)
    return defaults | TABLE_OPPONENTS[name].quick_settings(_view(game, side))


def complete_settings(
    name: str, given: Mapping[str, float], among: Mapping[str, type[Opponent]] = OPPONENTS
) -> dict[str, float]:
    """Every setting of an opponent: those given, checked, and defaults for the rest."""
    if name not in among:
        *others, last = among
        sentence = N_("There is no opponent {name!r}. Choose {others} or {last}.")
        raise UserError(sentence, name=name, others=", ".join(others), last=last)
    for setting in given:
        if not takes(name, setting):
            raise _misfit(name, setting)
    return {
        setting.name: setting.checked(given.get(setting.name, setting.default))
        for setting in among[name].settings
    }


def _view(game: MatrixGame, side: str) -> View:
    if side not in SIDE_NAMES:
        raise ValueError(f'A side is "row" or "column", not {side!r}.')
    return View(game, SIDE_NAMES.index(side))


def takes(name: str, setting: str) -> bool:
    return any(known.name == setting for known in EVERYONE[name].settings)


def _misfit(name: str, setting: str) -> UserError:
    owner = next((other for other in OPPONENTS if takes(other, setting)), None)
    sentence = N_("{title} (`{name}`) has no `{setting}` setting.")
    if owner:
        sentence = N_(
            "{title} (`{name}`) has no `{setting}` setting. "
            "Leave it out, or choose `opponent: {owner}`."
        )
    return UserError(sentence, title=EVERYONE[name].title, name=name, setting=setting, owner=owner)
