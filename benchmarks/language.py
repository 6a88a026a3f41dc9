"""CPU a click in German, as a ratio to English. Many short turns tell a few percent from noise."""

from functools import partial

from benchmarks import command, rig

_LOCALES = {"English": "en-US", "German": "de"}


async def _measure(folder, games, repeats):
    user_ids = range(1, 1 + games)
    async with rig.running(folder) as bot:
        measures = {
            name: partial(bot.cpu_a_click, user_ids, "mwu", locale=locale)
            for name, locale in _LOCALES.items()
        }
        costs = await rig.in_turns(measures, repeats)
    command.print_table(
        ("Language", "CPU a click", "Times English"),
        *(
            (name, command.milliseconds(cost), f"{cost / costs['English']:.2f}")
            for name, cost in costs.items()
        ),
    )


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        games=(4, "games in each turn"),
        repeats=(51, "turns after the warm-up, of which the median counts"),
    )
