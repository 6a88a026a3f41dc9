"""Partners for a repeated prisoner's dilemma (Axelrod, 1984)."""

from typing import ClassVar

from bot.core.errors import N_, UserError
from bot.core.games.dilemma import dilemma
from bot.core.games.matrix_game import ROW
from bot.core.games.presets import PRESETS
from bot.core.games.view import View
from bot.core.opponents.cues import COOPERATE as C
from bot.core.opponents.cues import DEFECT as D
from bot.core.opponents.scripted import Scripted, Strategy
from bot.core.rps import Mix

_STANDARD = View(PRESETS["prisoners-dilemma"], ROW)
_COOPERATE, _DEFECT = (1.0, 0.0), (0.0, 1.0)


class Partner(Scripted):
    """Its strategy has cooperation as option 0. Moves are swapped if the table has it second."""

    strategy: ClassVar[Strategy]
    version = 2

    def __init__(self, view: View) -> None:
        super().__init__(_STANDARD, self.strategy, self.name)
        found = dilemma(view.game)
        if found is None:
            sentence = N_(
                "`{name}` plays only a prisoner's dilemma with two options a side. "
                "Choose `prisoners-dilemma` as the game, or another opponent."
            )
            raise UserError(sentence, name=self.name)
        self._own, self._theirs = found.sides[view.side], found.sides[1 - view.side]

    def mix(self) -> Mix:
        mix = super().mix()
        return mix if self._own.cooperate == C else mix[::-1]

    def _learn(self, own: int, player: int) -> None:
        super()._learn(
            C if own == self._own.cooperate else D, C if player == self._theirs.cooperate else D
        )


class TitForTat(Partner):
    name = "tit-for-tat"
    title = N_("Tit for tat")
    description = table_description = N_("Cooperates, then does what you did last")
    strategy = Strategy("their-last", {C: _COOPERATE, D: _DEFECT}, opening=_COOPERATE)


class Grim(Partner):
    name = "grim"
    title = N_("Grim trigger")
    description = table_description = N_("Cooperates until you defect, and never forgives")
    strategy = Strategy("they-ever-defected", {False: _COOPERATE, True: _DEFECT}, _COOPERATE)


class WinStay(Partner):
    """Win-stay, lose-shift (Nowak and Sigmund, 1993)."""

    name = "win-stay"
    title = N_("Win-stay")
    description = table_description = N_("Cooperates at first, and whenever you both did the same")
    strategy = Strategy(
        ("my-last", "their-last"),
        {(C, C): _COOPERATE, (C, D): _DEFECT, (D, C): _DEFECT, (D, D): _COOPERATE},
        opening=_COOPERATE,
    )


class AlwaysDefect(Partner):
    name = "always-defect"
    title = N_("Defector")
    description = table_description = N_("Never cooperates")
    strategy = Strategy.fixed(_DEFECT)
    learns = False
