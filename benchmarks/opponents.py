"""How strong and how cheap each opponent is: `python -m benchmarks.opponents [--people PATH]`.

docs/opponents.md gives the method behind each figure.
"""

import argparse
import hashlib
import random
import timeit
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean, median, stdev

from benchmarks.opponents_people import Person, read_people, replay
from bot.core.opponents import create, mindreader
from bot.core.opponents.base import Opponent
from bot.core.opponents.catalog import OPPONENTS
from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.mindreader.prior import Prior
from bot.core.rps import ROUNDS
from kit import programs
from kit.programs import false_verdicts
from kit.scripts import best_script

FOLDS = 4
FOLD_CACHE = Path(__file__).parent / ".fold_cache"
BLANKS: dict[str, Callable[[], Opponent]] = {name: partial(create, name) for name in OPPONENTS}


def show(label: str, cells: Iterable[str]) -> None:
    print(f"{label:<50}" + "".join(f"{cell:>15}" for cell in cells), flush=True)


def fold_priors(path: Path, people: Sequence[Person]) -> list[Prior]:
    """For each fold, a prior trained without it. They are kept until the data or prior changes."""
    shipped = files(mindreader).joinpath("prior.npz").read_bytes()
    key = hashlib.sha256(path.read_bytes() + shipped).hexdigest()[:16]
    priors = []
    for fold in range(FOLDS):
        cached = FOLD_CACHE / f"{key}-{fold}.npz"
        if not cached.exists():
            if not find_spec("torch"):
                raise SystemExit("The figures on people need PyTorch, to train a prior per fold.")
            from benchmarks.train_mindreader import train

            print(f"Training without fold {fold + 1} of {FOLDS}...", flush=True)
            FOLD_CACHE.mkdir(exist_ok=True)
            train([person for person in people if person.number % FOLDS != fold]).write(cached)
        with cached.open("rb") as file:
            priors.append(Prior.read(file))
    return priors


def against_people(path: Path) -> None:
    people = read_people(path)
    priors = fold_priors(path, people)
    scored = [person for person in people if person.faced_adaptive_bot]

    def stranger(name: str, person: Person) -> Opponent:
        return (
            MindReader(priors[person.number % FOLDS]) if name == MindReader.name else create(name)
        )

    edges = [[replay(stranger(name, person), person) for person in scored] for name in OPPONENTS]
    # The mind reader's design was chosen by its scores on odd-numbered players alone.
    held_out = [index for index, person in enumerate(scored) if person.number % 2 == 0]
    for who, chosen in (("held-out", held_out), ("all", range(len(scored)))):
        for span, length in ((f"first {ROUNDS}", ROUNDS), ("all rounds", None)):
            means = [[fmean(column[index][:length]) for index in chosen] for column in edges]
            show(
                f"Replay edge, {who} {len(chosen)} people, {span}",
                (f"{fmean(each):+.3f} ±{stdev(each) / len(each) ** 0.5:.3f}" for each in means),
            )


def against_competition_bots(matches: int) -> None:
    returns = [programs.roshambo_returns(blank, matches).values() for blank in BLANKS.values()]
    show("RoShamBo bots: mean return", (f"{fmean(each):.1f}" for each in returns))
    show("RoShamBo bots: worst mean loss", (f"{-min(each):z.1f}" for each in returns))
    show("RoShamBo bots: the difference", (f"{fmean(each) + min(each):.1f}" for each in returns))


def against_scripts() -> None:
    for label, rocks in (("new", 0), ("after 1,000 rocks", 1000)):
        opponents = [blank() for blank in BLANKS.values()]
        for opponent in opponents:
            programs.play(opponent, programs.HABITS["rock"], rocks, [])
        gains = map(programs.best_replier_gain, opponents)
        show(f"Loss a round to a best-replier, {label}", (f"{gain:.3f}" for gain in gains))
    waits = [list(programs.recoveries(blank).values()) for blank in BLANKS.values()]
    show(
        "Habit changes beaten within 20 rounds",
        (f"{sum(w is not None and w <= 20 for w in each)} of {len(each)}" for each in waits),
    )
    show(
        "Rounds to recover, at worst",
        ("over 50" if None in each else str(max(w or 0 for w in each)) for each in waits),
    )


def cost(name: str) -> tuple[str, str, str]:
    """Milliseconds for a round, for a round with its loading and saving, and the state's bytes."""
    dice, opponent = random.Random(0), create(name)
    programs.play(opponent, lambda _: dice.randrange(3), 3000, [])
    state = opponent.save()

    def play_round(playing: Opponent = opponent) -> None:
        playing.observe(dice.randrange(3), dice.randrange(3))
        playing.mix()

    def click() -> None:
        loaded = create(name)
        loaded.load(state)
        play_round(loaded)
        loaded.save()

    a_round, a_click = (
        median(timeit.repeat(job, number=1, repeat=500)) for job in (play_round, click)
    )
    return f"{1000 * a_round:.3f}", f"{1000 * a_click:.3f}", f"{len(state):,}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure every opponent.")
    parser.add_argument("--people", type=Path, help="the CSV file described in docs/opponents.md")
    parser.add_argument("--matches", type=int, default=6, help="against each competition bot")
    arguments = parser.parse_args()
    if arguments.people and not arguments.people.is_file():
        parser.error(f"there is no file {arguments.people}")
    show("", OPPONENTS)
    if arguments.people:
        against_people(arguments.people)
    else:
        print("Skipping the figures on people: give their games with --people PATH.")
    against_scripts()
    mean, error, script = best_script(BLANKS[MindReader.name])
    print(f"Best script against a blank mind reader: {script}, {mean:+.2f} ±{error:.2f} a game.")
    costs = zip(*map(cost, OPPONENTS), strict=True)
    for label, cells in zip(("ms a round", "ms a click", "Bytes a player"), costs, strict=True):
        show(f"{label}, after 3,000 rounds", cells)
    print(f"The mind reader names a habit in {false_verdicts():.1%} of a random player's games.")
    against_competition_bots(arguments.matches)


if __name__ == "__main__":
    main()
