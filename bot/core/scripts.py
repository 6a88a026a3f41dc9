"""Scripted players, each with one habit."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.core.errors import N_, UserError
from bot.core.games.view import RPS, View
from bot.core.rounds import Round
from bot.core.rps import ROCK, Mix, counter

MIX = "mix"
"""The script that plays whatever mix it is given."""

_SHARE = re.compile(r"\d{1,9}(\.\d{0,20})?|\.\d{1,20}|\d{1,9}/[1-9]\d{0,8}")


@dataclass(frozen=True)
class Sight:
    """What a script may go by."""

    rounds: Sequence[Round]
    odds: Mix
    """The opponent's, for the next round."""
    view: View = RPS
    given: Mix = ()


@dataclass(frozen=True)
class Script:
    title: str
    description: str
    mix: Callable[[Sight], Mix]
    plays: Callable[[View], bool] = lambda _view: True


def _win_stay(sight: Sight) -> Mix:
    moves = [last.move if last.result == 1 else counter(last.move) for last in sight.rounds[-1:]]
    return sight.view.even_mix(moves)


def _only_rps(view: View) -> bool:
    return view.payoffs == RPS.payoffs


SCRIPTS = {
    "cycler": Script(
        N_("Cycler"),
        N_("Rock, paper, scissors, over and over"),
        lambda sight: sight.view.even_mix([len(sight.rounds) % sight.view.options]),
    ),
    "rock": Script(N_("Rock fan"), N_("Always rock"), lambda _: RPS.even_mix([ROCK]), _only_rps),
    "biased": Script(
        N_("Biased"), N_("50% rock, 30% paper, 20% scissors"), lambda _: (0.5, 0.3, 0.2), _only_rps
    ),
    "win-stay": Script(
        N_("Win-stay"), N_("Repeats a winning move, and otherwise moves on"), _win_stay, _only_rps
    ),
    "copycat": Script(
        N_("Copycat"),
        N_("Throws what its opponent threw last"),
        lambda sight: sight.view.even_mix([played.throw for played in sight.rounds[-1:]]),
        lambda view: view.game.row_names == view.game.column_names,
    ),
    "random": Script(
        N_("Random"), N_("Every option alike, at random"), lambda sight: sight.view.even_mix(())
    ),
    "table-reader": Script(
        N_("Table reader"),
        N_("Reads its opponent's odds and throws the best reply"),
        lambda sight: sight.view.even_mix(sight.view.best_replies(sight.odds)),
    ),
    MIX: Script(N_("Fixed mix"), N_("The shares that you give as mix"), lambda sight: sight.given),
}


def read_mix(text: str) -> tuple[float, ...]:
    """Percentages to one place, from `40/40/20`, `2:2:1`, `0.4, 0.4, 0.2` or `1/3 1/3 1/3`."""
    bare = re.sub(r"\s*/\s*", "/", text.replace("%", " ").strip("()[] "))
    # A comma is a decimal mark only where something else parts the shares.
    bare = re.sub(r",\s+", " ", bare)
    bare = bare.replace(",", "." if re.search(r"[\s/:;]", bare) else " ")
    words = re.split(r"[\s:;]+", bare)
    if len(words) == 1:
        words = bare.split("/")
    shares = [Fraction(word) for word in words if _SHARE.fullmatch(word)]
    if len(shares) < len(words) or not any(shares):
        raise UserError(N_("Give `mix` as a share for each option, such as `40/40/20`."))
    total = sum(shares, Fraction(0))
    # 33/33/33 is rounded, but 50/30/30 is a slip, and no one can tell in which share.
    if ("%" in text or 80 <= total <= 120) and abs(total - 100) > len(shares) / 2:
        sentence = N_("Those shares add up to {total:g}%. Make them add up to 100.")
        raise UserError(sentence, total=float(total))
    tenths = [round(1000 * share / total) for share in shares]
    # Shares that are already in that form stay, so that a printed mix reads back the same.
    if abs(total - 100) <= len(shares) / 20 and all(10 * share % 1 == 0 for share in shares):
        tenths = [int(10 * share) for share in shares]
    return tuple(each / 10 for each in tenths)
