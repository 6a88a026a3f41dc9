"""Players who click every two seconds, beside heavy commands, a flood of them, or a spammer."""

from benchmarks import command, history, rig
from kit import crowd

PERIOD = 2
ASKERS = 100
GAMES = 50


async def _measure(folder, players, seconds):
    await history.fill(folder, range(1, 1 + players + ASKERS), GAMES)
    games, others = [], []
    async with rig.running(folder, guilds=20) as bot:
        everyone = [bot.player(1 + number) for number in range(players + ASKERS)]
        playing, asking = everyone[:players], everyone[players:]
        spammer = asking[0]
        await crowd.spread_out(playing)
        # The first heavy command starts the worker.
        await (await spammer.ask()).answer()
        scenes = {
            "2 heavy commands a second": ([asker.ask for asker in asking], 2),
            "30 heavy commands a second": ([asker.ask for asker in asking], 30),
            "One person, 30 a second": ([spammer.ask], 30),
        }
        for name, (actions, rate) in scenes.items():
            clicks, heavy = crowd.Waits(), crowd.Waits()
            play = crowd.play(playing, seconds // PERIOD, PERIOD, clicks)
            await crowd.alongside(play, actions, rate, heavy)
            waits = clicks.served
            games.append(
                (
                    name,
                    f"{len(waits):,}",
                    *(_at(waits, share) for share in (0.5, 0.99, 1)),
                    clicks.missed + len(clicks.refused),
                    f"{bot.megabytes():.0f} MB",
                )
            )
            served = (len(heavy.served), _at(heavy.served, 0.5), _at(heavy.served, 1))
            refused = (len(heavy.refused), _at(heavy.refused, 0.99))
            others.append((name, *served, *refused, heavy.missed))
    command.print_table(
        ("Beside the games", "Clicks", "Median", "99%", "Slowest", "Missed or refused", "PSS"),
        *games,
    )
    command.print_table(
        ("Heavy commands", "Served", "Median", "Slowest", "Refused", "99% of those", "Missed"),
        *others,
    )


def _at(waits, share):
    return command.milliseconds(crowd.percentile(waits, share)) if waits else "–"


if __name__ == "__main__":
    command.run(
        _measure, __doc__, players=(200, "people playing"), seconds=(40, "length of each scene")
    )
