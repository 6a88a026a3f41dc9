from kit.databases import execute
from kit.kills import audit, survive


async def test_nothing_shown_is_lost_when_the_bot_is_killed(tmp_path):
    witnesses, log = await survive(tmp_path, kills=2, players=5)
    claims = await audit(tmp_path, witnesses, log)
    assert all(cases and all(cases) for cases in claims.values()), claims

    # The audit must be able to fail: lose every game's first round.
    losing = "UPDATE matches SET moves = substr(moves, 2), throws = substr(throws, 2)"
    await execute(f"sqlite:///{tmp_path / 'rpsbot.db'}", losing)
    claims = await audit(tmp_path, witnesses, "ERROR")
    assert not any(map(all, claims.values())), claims
