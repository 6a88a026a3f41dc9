"""One round against an opponent: seal its move, then reveal it against the player's."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.core.engine import Game, Hand, play_moves
from bot.core.opponents.base import Opponent
from bot.core.rps import Mix, payoff

SALT_BYTES = 16


@dataclass(frozen=True, slots=True, repr=False)
class Sealed:
    """The opponent's move, drawn before the player's. It is secret, so it has no repr."""

    opponent_move: int
    mix: Mix
    salt: bytes


@dataclass(frozen=True, slots=True)
class Round:
    """A played round. The opponent's move was drawn from `mix`."""

    player_move: int
    opponent_move: int
    mix: Mix
    salt: bytes

    def hand(self, game: Game) -> Hand:
        """The whole hand. Chance's moves come from the salt, so they were sealed too."""
        return play_moves(game, (self.player_move, self.opponent_move), int.from_bytes(self.salt))

    @property
    def result(self) -> int:
        """The player's payoff in rock-paper-scissors."""
        return payoff(self.player_move, self.opponent_move)


def draw(mix: Mix, random: Random) -> int:
    return random.choices(range(len(mix)), mix)[0]


def seal(opponent: Opponent, random: Random) -> Sealed:
    mix = opponent.mix()
    return Sealed(draw(mix, random), mix, random.randbytes(SALT_BYTES))


def play_round(opponent: Opponent, sealed: Sealed, player_move: int) -> Round:
    """Reveal the sealed move, and let the opponent learn from the round."""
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
