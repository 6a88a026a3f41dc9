"""One round against an opponent: seal its plan, then reveal it against the player's moves."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from bot.core.engine import Hand, MatchGame, Plan, play_plan
from bot.core.opponents.base import Opponent, Planner
from bot.core.rps import Mix, payoff

SALT_BYTES = 16


@dataclass(frozen=True, slots=True, repr=False)
class Sealed:
    """The opponent's plan, drawn before the player moves. It is secret, so it has no repr."""

    plan: Plan
    mix: Mix
    salt: bytes

    @property
    def opponent_move(self) -> int:
        """On a table, the whole of its plan."""
        return self.plan[0]


@dataclass(frozen=True, slots=True)
class Round:
    """A played round. The opponent's plan was drawn from `mix`.

    On a table, each side has only its first move. If a hand ends before the player has a turn,
    their one move is 0, for the tap that goes on to the next.
    """

    player_move: int
    opponent_move: int
    mix: Mix
    salt: bytes
    later_moves: Plan = ()
    rest_of_plan: Plan = ()

    @classmethod
    def of(cls, moves: Sequence[int], plan: Sequence[int], mix: Mix, salt: bytes) -> "Round":
        return cls(moves[0], plan[0], mix, salt, tuple(moves[1:]), tuple(plan[1:]))

    @property
    def moves(self) -> Plan:
        return (self.player_move, *self.later_moves)

    @property
    def plan(self) -> Plan:
        return (self.opponent_move, *self.rest_of_plan)

    def hand(self, game: MatchGame) -> Hand:
        return hand_so_far(game, self.moves, self.plan, self.salt)

    @property
    def result(self) -> int:
        """The player's payoff in rock-paper-scissors."""
        return payoff(self.player_move, self.opponent_move)


class Turn(NamedTuple):
    """All that one seat may know of the hand under way."""

    seen: Hashable
    """From the game's `sees`."""
    options: range
    """Empty while the seat waits for another."""
    ended: Hand | None = None
    """The whole hand, if it ended before the seat had a turn. The one option is then to go on."""

    @classmethod
    def of(cls, game: MatchGame, hand: Hand, seat: int) -> "Turn":
        if not (acting := game.to_act(hand)):
            return cls(None, range(1), hand)
        return cls(game.sees(hand, seat), game.options(hand, seat) if seat in acting else range(0))


# Every click replays all of its match's rounds.
@lru_cache(maxsize=4096)
def hand_so_far(game: MatchGame, moves: Plan, plan: Plan, salt: bytes) -> Hand:
    """Chance's moves come from the salt, so they were sealed too."""
    return play_plan(game, moves, plan, int.from_bytes(salt))


def draw(mix: Mix, random: Random) -> int:
    return random.choices(range(len(mix)), mix)[0]


def seal(opponent: Opponent, random: Random) -> Sealed:
    mix = opponent.mix()
    plan = opponent.plan(random) if isinstance(opponent, Planner) else (draw(mix, random),)
    return Sealed(plan, mix, random.randbytes(SALT_BYTES))


def play_round(opponent: Opponent, sealed: Sealed, player_move: int) -> Round:
    """Reveal the move sealed on a table, and let the opponent learn from the round."""
    opponent.observe(sealed.opponent_move, player_move)
    return Round(player_move, sealed.opponent_move, sealed.mix, sealed.salt)


@dataclass(frozen=True)
class Tally:
    """Wins, losses and ties, from the player's side."""

    wins: int
    losses: int
    ties: int

    @classmethod
    def of(cls, results: Sequence[int]) -> "Tally":
        return cls(results.count(1), results.count(-1), results.count(0))

    @property
    def total(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def net(self) -> int:
        return self.wins - self.losses

    @property
    def outcome(self) -> int:
        """+1 if ahead, 0 if level, -1 if behind."""
        return (self.net > 0) - (self.net < 0)
