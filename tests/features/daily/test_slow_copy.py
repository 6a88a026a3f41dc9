from dataclasses import replace

from bot.features.daily import service
from kit.standin import until
from kit.standin_client import connected
from kit.world import PATIENT
from tests.features.daily.playing import finish_quickly


async def test_a_deferred_copy_is_still_a_bare_private_message(address, worker, monkeypatch):
    async with connected(address, worker, deadlines=PATIENT) as (discord, client):
        discord.api.deadline_seconds = 60
        ann, finished = discord.person(), service.finished
        await finish_quickly(client.ctx, ann, None)
        card = await ann.run("rps daily")

        async def once_deferred(*arguments):
            await until(lambda: exchange.callback_type)
            return await finished(*arguments)

        monkeypatch.setattr(service, "finished", once_deferred)
        client.ctx.deadlines = replace(PATIENT, defer=0.01)
        exchange = await ann.start_click(card, "Copy grid")
        await until(lambda: exchange.posted)
        await client.finish()
        [copy] = exchange.posted
        assert copy.private
        assert copy.payload["content"].endswith("/rps daily")
        assert "You scored" in card.text
