"""Who has cracked a dare. It goes by the bot's odds, so its lucky throws change nothing."""

from collections.abc import Sequence
from random import Random

from bot.core.rounds import Round, play_round, seal
from bot.core.rps import ROUNDS, best_moves, earnings, exploitability
from bot.features.arena.rules.designs import Design

JUDGED, NEEDED = 10, 7
# Where the best reply gains less than this a round, there is no habit to see.
_FAINTEST_HABIT = 0.2


def hits(rounds: Sequence[Round]) -> list[bool]:
    """For the last `JUDGED` rounds in which it had a habit, whether the player beat that habit."""
    return [
        played.player_move in best_moves(earnings(played.mix))
        for played in rounds
        if exploitability(played.mix) >= _FAINTEST_HABIT
    ][-JUDGED:]


def cracked(rounds: Sequence[Round]) -> bool:
    return sum(hits(rounds)) >= NEEDED


def has_habit(design: Design) -> bool:
    """Whether someone who knew its rule would have all `JUDGED` rounds to show it."""
    bot, random, rounds = design.player(), Random(0), []
    for _round in range(ROUNDS):
        sealed = seal(bot, random)
        rounds.append(play_round(bot, sealed, random.choice(best_moves(earnings(sealed.mix)))))
    return len(hits(rounds)) == JUDGED
