from datetime import datetime

import pytest

from kit.world import World
from tests.released.posted import Stage
from tests.released.records import notes_of, unmigrated_copy


@pytest.fixture
async def stage(record, tmp_path, databases, worker):
    """The bot just after an upgrade from the release that made `record`."""
    address = await unmigrated_copy(record, tmp_path, databases)
    world = World(address, worker, translate_commands=False)
    world.now = datetime.fromisoformat(notes_of(record)["now"])
    async with world.running():
        stage = Stage(world)
        # Otherwise a new message could take the id of a recorded one.
        await world.env.advance_time(60)
        yield stage
