"""The memory of all the bot's processes through a long run of clicks and heavy commands."""

from benchmarks import command, rig
from kit import crowd

_READINGS = 10


async def _measure(folder, players, clicks):
    waits, heavy, readings = crowd.Waits(), crowd.Waits(), {}
    async with rig.running(folder, guilds=20) as bot:
        playing = [bot.player(1 + number) for number in range(players)]

        async def play():
            for _ in range(_READINGS):
                await crowd.play(playing, clicks // players // _READINGS, 0, waits)
                readings[f"{len(waits.served):,}"] = f"{bot.megabytes():.0f}"

        # The first heavy command starts the worker.
        await (await playing[0].ask()).answer()
        await crowd.alongside(play(), [player.ask for player in playing], 1, heavy)
    command.print_table(("Clicks", *readings), ("PSS, MB", *readings.values()))
    print(f"Heavy commands served: {len(heavy.served)}. Missed: {waits.missed + heavy.missed}.")


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        players=(200, "people playing, with no pause"),
        clicks=(100_000, "clicks in all"),
    )
