"""One round against an opponent: seal its throw, then meet the player's move."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.core.engine import Game, Hand, play_moves
from bot.core.opponents.base import Opponent
from bot.core.rps import Mix, payoff

SALT_BYTES = 16


@dataclass(frozen=True, slots=True, repr=False)
class Sealed:
    """A throw drawn before the player moves. Secret until then, hence no repr."""

    throw: int
    mix: Mix
    salt: bytes


@dataclass(frozen=True, slots=True)
class Round:
    """The player's `move` against the opponent's `throw`, which was drawn from `mix`."""

    move: int
    throw: int
    mix: Mix
    salt: bytes

    def hand(self, game: Game) -> Hand:
        """The whole hand. Chance draws on the salt, so it was sealed along with the throw."""
        return play_moves(game, (self.move, self.throw), int.from_bytes(self.salt))

    @property
    def result(self) -> int:
        """The player's payoff in rock-paper-scissors."""
        return payoff(self.move, self.throw)


def draw(mix: Mix, random: Random) -> int:
    return random.choices(range(len(mix)), mix)[0]


def seal(opponent: Opponent, random: Random) -> Sealed:
    mix = opponent.mix()
    return Sealed(draw(mix, random), mix, random.randbytes(SALT_BYTES))


def play_round(opponent: Opponent, sealed: Sealed, move: int) -> Round:
    """Reveal the sealed throw, and let the opponent learn from the round."""
    opponent.observe(sealed.throw, move)
    return Round(move, sealed.throw, sealed.mix, sealed.salt)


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
