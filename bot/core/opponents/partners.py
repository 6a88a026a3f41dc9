"""Partners for a repeated prisoner's dilemma (Axelrod, 1984). Each starts every game afresh."""

from abc import abstractmethod

from bot.core.errors import N_, UserError
from bot.core.games.dilemma import dilemma
from bot.core.games.view import View
from bot.core.opponents.base import TableOpponent
from bot.core.rps import Mix


class Partner(TableOpponent):
    remembers = False
    _opens_kindly = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        found = dilemma(view.game)
        if found is None:
            sentence = N_(
                "`{name}` plays only a prisoner's dilemma with two options a side. "
                "Choose `prisoners-dilemma` as the game, or another opponent."
            )
            raise UserError(sentence, name=self.name)
        self._own, self._theirs = found.sides[view.side], found.sides[1 - view.side]
        self.begin_game()

    @abstractmethod
    def _cooperates_after(self, it_did: bool, they_did: bool) -> bool: ...

    def mix(self) -> Mix:
        return self._view.even_mix([self._own.cooperate if self._kind else self._own.defect])

    def _learn(self, own: int, player: int) -> None:
        self._kind = self._cooperates_after(
            own == self._own.cooperate, player == self._theirs.cooperate
        )

    def begin_game(self) -> None:
        self._kind = self._opens_kindly

    def save(self) -> bytes:
        return bytes([self._kind])

    def load(self, state: bytes) -> None:
        self._kind = bool(state[0])


class TitForTat(Partner):
    name = "tit-for-tat"
    title = N_("Tit for tat")
    description = table_description = N_("Cooperates, then does what you did last")

    def _cooperates_after(self, it_did: bool, they_did: bool) -> bool:
        return they_did


class Grim(Partner):
    name = "grim"
    title = N_("Grim trigger")
    description = table_description = N_("Cooperates until you defect, and never forgives")

    def _cooperates_after(self, it_did: bool, they_did: bool) -> bool:
        return self._kind and they_did


class WinStay(Partner):
    """Win-stay, lose-shift (Nowak and Sigmund, 1993)."""

    name = "win-stay"
    title = N_("Win-stay")
    description = table_description = N_("Cooperates at first, and whenever you both did the same")

    def _cooperates_after(self, it_did: bool, they_did: bool) -> bool:
        return it_did == they_did


class AlwaysDefect(Partner):
    name = "always-defect"
    title = N_("Defector")
    description = table_description = N_("Never cooperates")
    learns = False
    _opens_kindly = False

    def _cooperates_after(self, it_did: bool, they_did: bool) -> bool:
        return False
