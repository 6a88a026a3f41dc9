"""The scripted players of autoplay."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.errors import N_
from bot.core.games.view import RPS, View
from bot.core.opponents.base import Player
from bot.core.opponents.cues import RESULTS, WON
from bot.core.opponents.scripted import Strategy, Table
from bot.core.rps import MOVES, UNIFORM, Mix, counter

MIX = "mix"
TABLE_READER = "table-reader"


@dataclass(frozen=True)
class Script:
    title: str
    description: str
    strategy: Callable[[View], Strategy] | None = None
    """This is None for `MIX`, whose mix is typed in, and for `TABLE_READER`."""
    plays: Callable[[View], bool] = lambda _view: True


class TableReader:
    """Plays the best reply to its opponent's odds. No cue can do that, as cues see only moves."""

    opponent: Player

    def __init__(self, view: View) -> None:
        self._view = view

    def mix(self) -> Mix:
        return self._view.even_mix(self._view.best_replies(self.opponent.mix()))

    def observe(self, own: int, player: int) -> None:
        pass


def _follow(cue: str, view: View) -> Strategy:
    """Play the option whose number the cue gives."""
    table: Table = {option: view.even_mix([option]) for option in range(view.options)}
    return Strategy(cue, table, view.even_mix(()))


def _win_stay(view: View) -> Strategy:
    table: Table = {
        (move, result): view.even_mix([move if result == WON else counter(move)])
        for move in MOVES
        for result in RESULTS
    }
    return Strategy(("my-last", "result"), table, UNIFORM)


def _is_rps(view: View) -> bool:
    return view.payoffs == RPS.payoffs


SCRIPTS = {
    "cycler": Script(
        N_("Cycler"),
        N_("Rock, paper, scissors, over and over"),
        lambda view: _follow(f"loop-{view.options}", view),
    ),
    "rock": Script(
        N_("Rock fan"), N_("Always rock"), lambda _: Strategy.fixed((1.0, 0.0, 0.0)), _is_rps
    ),
    "biased": Script(
        N_("Biased"),
        N_("50% rock, 30% paper, 20% scissors"),
        lambda _: Strategy.fixed((0.5, 0.3, 0.2)),
        _is_rps,
    ),
    "win-stay": Script(
        N_("Win-stay"), N_("Repeats a winning move, and otherwise moves on"), _win_stay, _is_rps
    ),
    "copycat": Script(
        N_("Copycat"),
        N_("Throws what its opponent threw last"),
        lambda view: _follow("their-last", view),
        lambda view: view.game.row_names == view.game.column_names,
    ),
    "random": Script(
        N_("Random"),
        N_("Every option alike, at random"),
        lambda view: Strategy.fixed(view.even_mix(())),
    ),
    TABLE_READER: Script(
        N_("Table reader"), N_("Reads its opponent's odds and throws the best reply")
    ),
    MIX: Script(N_("Fixed mix"), N_("The shares that you give as mix")),
}
