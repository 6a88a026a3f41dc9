"""Players with and without a habit, and what the statistics tell them."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from bot.core.habits import Cue, find_habits
from bot.core.opponents.catalog import create
from bot.core.record import EndedGame, summarise
from bot.core.rounds import draw
from bot.core.rps import MOVES, ROUNDS, payoff

LENGTHS = (20, 200, 2000)

Player = Callable[[Random], list[EndedGame]]


class Told(NamedTuple):
    """The share of players who are told of each thing."""

    habit: float
    trend: float
    luck: float
    anything: float


def random_games(random: Random, rounds: int) -> list[EndedGame]:
    """Uniform moves against Nash, which is quick enough for very many players."""
    moves, throws = (bytes(random.choices(MOVES, k=rounds)) for _ in range(2))
    starts = range(0, rounds, ROUNDS)
    return [EndedGame("nash", moves[at : at + ROUNDS], throws[at : at + ROUNDS]) for at in starts]


def repeater_games(random: Random, rounds: int, name: str, repeats: float) -> list[EndedGame]:
    """Repeats a winning move with this chance, and is otherwise random. A third is no habit."""
    opponent, games = create(name), []
    for _ in range(rounds // ROUNDS):
        opponent.begin_game()
        moves, throws = bytearray(), bytearray()
        for _ in range(ROUNDS):
            move = random.choice(MOVES)
            if moves and payoff(moves[-1], throws[-1]) == 1:
                step = 0 if random.random() < repeats else random.choice((1, 2))
                move = (moves[-1] + step) % 3
            moves.append(move)
            throws.append(draw(opponent.mix(), random))
            opponent.observe(throws[-1], move)
        games.append(EndedGame(name, bytes(moves), bytes(throws)))
    return games


def told(player: Player, players: int) -> Told:
    random, claims = Random(0), []
    for _ in range(players):
        games = player(random)
        habits = find_habits(games)
        trend = habits.trend is not None and habits.trend.is_real
        each = (habits.strongest is not None, trend, summarise(games).beyond_luck)
        claims.append((*each, any(each)))
    return Told(*(sum(column) / players for column in zip(*claims, strict=True)))


def power(name: str, players: int) -> float:
    """The share of 70% repeaters who, after 200 rounds, are told of that very habit."""
    random = Random(0)
    found = (find_habits(repeater_games(random, 200, name, 0.7)).strongest for _ in range(players))
    return sum(habit is not None and habit[:2] == (Cue.WIN, 0) for habit in found) / players
