import pytest

from kit.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn(guilds=2).running() as standin:
        yield standin


@pytest.fixture
def rpsbot(discord, tmp_path):
    """Runs a command to its end, and gives its exit status and the lines that it printed."""

    async def run(*arguments, **settings):
        async with discord.bot(tmp_path, *arguments, sessions=0, **settings) as bot:
            return await bot.ended(), bot.log.splitlines()

    return run
