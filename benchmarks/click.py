"""CPU a click, chart and commit included, for each opponent, other games and two yardsticks."""

from functools import partial

from benchmarks import command, rig
from bot.core.opponents.catalog import OPPONENTS

_GAMES = (
    ("penalty-kick", "mwu"),
    ("prisoners-dilemma", "mystery"),
    ("lizard-spock", "mwu"),
    ("lizard-spock", "pattern"),
    ("kuhn-poker", "mwu"),
    ("minimum-effort", "regret-matching"),
    # A move in these two is a click and then a form, which count as two clicks.
    ("guess", "regret-matching"),
    ("first-price", "regret-matching"),
)


async def _measure(folder, games, repeats):
    user_ids = range(1, 1 + games)
    async with (
        rig.running(folder, module="benchmarks.yardsticks.floor") as floor,
        rig.running(folder, module="benchmarks.yardsticks.textbook") as textbook,
        rig.running(folder) as bot,
    ):
        measures = {
            "Floor": partial(floor.cpu_a_click, user_ids),
            **{f"`{name}`": partial(bot.cpu_a_click, user_ids, name) for name in OPPONENTS},
            **{
                f"`{name}` on `{game}`": partial(bot.cpu_a_click, user_ids, name, game)
                for game, name in _GAMES
            },
            "Textbook": partial(textbook.cpu_a_click, user_ids[:1]),
        }
        costs = await rig.in_turns(measures, repeats)
    command.print_table(
        ("Bot", "CPU a click", "Times the floor", "Share of the textbook"),
        *(
            (
                name,
                command.milliseconds(cost),
                f"{cost / costs['Floor']:.1f}",
                f"1/{costs['Textbook'] / cost:.0f}",
            )
            for name, cost in costs.items()
        ),
    )


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        games=(8, "games in each turn"),
        repeats=(5, "turns after the warm-up, of which the median counts"),
    )
