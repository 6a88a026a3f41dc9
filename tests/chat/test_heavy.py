import pytest
from sqlalchemy import Engine, event

from bot.services import worker


@pytest.mark.parametrize(("command", "options"), [("stats", {}), ("explain", {"topic": "regret"})])
async def test_a_full_worker_refuses_before_games_are_read(world, monkeypatch, command, options):
    await world.ann.play(await world.ann.run("rps play"), "R" * 20)
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    async def answer_and_whether_it_read():
        statements.clear()
        card = await world.ann.run(command, **options)
        return "busy" in card.text, any("FROM matches" in each for each in statements)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        assert await answer_and_whether_it_read() == (False, True)
        monkeypatch.setattr(worker, "_MAX_JOBS", 0)
        assert await answer_and_whether_it_read() == (True, False)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
