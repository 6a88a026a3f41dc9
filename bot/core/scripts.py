"""Scripted players, each with one habit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core.engine import Round
from bot.core.errors import N_
from bot.core.rules import ROCK, UNIFORM, Mix, best_moves, counter, earnings, even_mix


@dataclass(frozen=True)
class Script:
    title: str
    description: str
    mix: Callable[[Sequence[Round], Mix], Mix]
    """From the rounds so far and the opponent's next odds, which only the table reader uses."""


def _win_stay(rounds: Sequence[Round], _odds: Mix) -> Mix:
    if not rounds:
        return UNIFORM
    last = rounds[-1]
    return even_mix([last.move if last.result == 1 else counter(last.move)])


SCRIPTS = {
    "cycler": Script(
        N_("Cycler"),
        N_("Rock, paper, scissors, over and over"),
        lambda rounds, _odds: even_mix([len(rounds) % 3]),
    ),
    "rock": Script(N_("Rock fan"), N_("Always rock"), lambda _rounds, _odds: even_mix([ROCK])),
    "biased": Script(
        N_("Biased"),
        N_("50% rock, 30% paper, 20% scissors"),
        lambda _rounds, _odds: (0.5, 0.3, 0.2),
    ),
    "win-stay": Script(
        N_("Win-stay"), N_("Repeats a winning move, and otherwise moves on"), _win_stay
    ),
    "copycat": Script(
        N_("Copycat"),
        N_("Throws what its opponent threw last"),
        lambda rounds, _odds: even_mix([played.throw for played in rounds[-1:]]),
    ),
    "random": Script(N_("Random"), N_("A third each, at random"), lambda _rounds, _odds: UNIFORM),
    "table-reader": Script(
        N_("Table reader"),
        N_("Reads its opponent's odds and throws the best reply"),
        lambda _rounds, odds: even_mix(best_moves(earnings(odds))),
    ),
}
