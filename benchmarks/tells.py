"""Who hears a tell, and what finding one costs: `python -m benchmarks.tells [--people PATH]`."""

import argparse
import random
import time
import timeit
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, median

from benchmarks.opponents_people import Person, read_people
from bot.core import tells
from bot.core.opponents import create
from bot.core.opponents.catalog import OPPONENTS
from bot.core.record import EndedGame
from bot.core.rps import ROUNDS
from kit.programs import play
from kit.tells import as_games, false_alarms, random_games


def false_alarms_against(name: str, count: int) -> float:
    """The share of games that end in a tell, for one random player against a live opponent."""
    dice, rounds = random.Random(name), [(0, 0)]
    play(create(name), lambda _: dice.randrange(3), count * ROUNDS, rounds)
    games = as_games(rounds[1:])
    return fmean(tells.find_tell(games[: end + 1]) is not None for end in range(count))


def first_tell(games: Sequence[EndedGame]) -> tells.Tell | None:
    heard = (tells.find_tell(games[: end + 1]) for end in range(len(games)))
    return next(filter(None, heard), None)


def show_heard(label: str, careers: Sequence[Sequence[EndedGame]]) -> None:
    cells = []
    for count in (1, 3, 10):
        heard = sum(first_tell(games[:count]) is not None for games in careers)
        cells.append(f"{heard} ({heard / len(careers):.0%}) by game {count}")
    print(f"Of {len(careers)} {label}, a tell reaches {', '.join(cells)}.")


def show_people(people: Iterable[Person]) -> None:
    careers = [(person.faced_adaptive_bot, as_games(person.rounds)) for person in people]
    adaptive = [games for faced, games in careers if faced]
    show_heard("people who faced adaptive bots", adaptive)
    show_heard("people in all", [games for _, games in careers])
    kinds = Counter(tell.kind.name for games in adaptive if (tell := first_tell(games[:3])))
    print("First tells against adaptive bots, by game 3:", dict(kinds.most_common()))
    for count in (1, 3, 10):
        called = fmean(tells.find(games[:count]).called for games in adaptive)
        print(f"In their game {count} it calls {called:.1f} of {ROUNDS}, by a prior that saw them.")


def show_cost() -> None:
    games = random_games(tells.MOST_GAMES, random.Random(0))
    reader = create("mindreader")
    play(reader, lambda rounds: len(rounds) % 3, 1000, [])
    jobs = (
        partial(reader.observe, 0, 0),
        partial(tells.find, games[:1]),
        partial(tells.find, games),
    )
    a_round, first, later = (
        median(timeit.repeat(job, timer=time.process_time, number=1, repeat=100)) for job in jobs
    )
    for label, seconds in (("a first game", first), (f"{len(games)} games or more", later)):
        print(f"After {label}: {1000 * seconds:.1f} ms, or {seconds / a_round:.0f} of its rounds.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the tells.")
    parser.add_argument("--people", type=Path, help="the CSV file described in docs/opponents.md")
    parser.add_argument("--players", type=int, default=4000, help="random ones, for each figure")
    arguments = parser.parse_args()
    if arguments.people and not arguments.people.is_file():
        parser.error(f"there is no file {arguments.people}")
    for games in (1, 2, 3, 5, tells.MOST_GAMES):
        print(f"False alarms after game {games}: {false_alarms(games, arguments.players):.1%}")
    for name in OPPONENTS:
        print(f"False alarms in 2,000 games against {name}: {false_alarms_against(name, 2000):.1%}")
    dice = random.Random(0)
    show_heard("random players", [random_games(tells.MOST_GAMES, dice) for _ in range(1000)])
    if arguments.people:
        show_people(read_people(arguments.people))
    else:
        print("Skipping the figures on people: give their games with --people PATH.")
    show_cost()


if __name__ == "__main__":
    main()
