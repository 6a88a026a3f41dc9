"""Slow handlers and a failing Discord, over real HTTP."""

import asyncio
import logging
from dataclasses import replace

import aiohttp
import pytest
from sqlalchemy import select

from bot.chat import lateness
from bot.db.tables.play import matches
from bot.features.duels.tables import duels
from kit.standin import Fault, until
from kit.standin_client import connected
from kit.world import PATIENT

THINKING, SILENT_DEFERRAL, UPDATE = 5, 6, 7
MISSING_PERMISSIONS, AUTOMOD, UPLOADS_LIMITED = 50013, 200000, 400001


class Table:
    """Ann, with a game at its first round."""

    def __init__(self, discord, client):
        self.discord, self.client = discord, client
        self.ann = discord.person()

    def set_deadlines(self, **seconds):
        self.client.ctx.deadlines = replace(self.client.ctx.deadlines, **seconds)

    async def throw(self):
        return await self.ann.start_click(self.card, "Rock")

    async def slowly(self, starting):
        """Hold up Ann's handler until the bot has deferred."""
        async with self.client.ctx.db.write(self.ann.id):
            exchange = await starting
            await until(lambda: exchange.callback_type)
        return exchange

    async def settle(self, exchange):
        """Let the bot finish all that it means to do, and stop it."""
        await exchange.answer()
        await self.client.finish()

    async def rounds_stored(self):
        async with self.client.ctx.db.read() as connection:
            return len(await connection.scalar(select(matches.c.moves)))


@pytest.fixture
async def table(address, worker):
    # Deadlines pass only in the tests that ask for it, however busy the machine.
    async with connected(address, worker, deadlines=PATIENT) as (discord, client):
        discord.api.deadline_seconds = 60
        table = Table(discord, client)
        table.card = await table.ann.run("rps play")
        yield table


@pytest.fixture
def impatient(table):
    table.set_deadlines(defer=0.01)


@pytest.fixture(params=["at once", "deferred"])
def pace(request, table):
    """Starts an exchange, which the bot answers either way."""
    if request.param == "at once":
        return lambda starting: starting
    request.getfixturevalue("impatient")
    return table.slowly


def standing(exchange):
    return [message for message in exchange.posted if not message.deleted]


async def test_a_slow_challenge_remembers_its_card_and_not_the_placeholder(table, impatient):
    exchange = await table.slowly(table.ann.start_run("duel"))
    await table.settle(exchange)
    [card] = standing(exchange)
    async with table.client.ctx.db.read() as connection:
        assert await connection.scalar(select(duels.c.message_id)) == int(card.payload["id"])


async def test_a_quick_click_takes_one_request(table):
    table.discord.api.requests.clear()
    await table.settle(await table.throw())
    assert list(table.discord.api.requests) == ["callback"]


@pytest.mark.parametrize("private", [True, False])
@pytest.mark.parametrize("faults", [(), (Fault(drop=True, taken=True), Fault("edit", drop=True))])
async def test_a_slow_command_ends_as_one_card_for_its_audience(table, impatient, private, faults):
    table.discord.inject(*faults)
    exchange = await table.slowly(table.ann.start_run("rps play", private=private))
    await table.settle(exchange)
    [card] = standing(exchange)
    assert (exchange.callback_type, card.private) == (THINKING, private)
    assert "Round 1 of 20" in card.text
    assert card.files["picture-0.png"].startswith(b"\x89PNG")


async def test_a_slow_click_is_deferred_silently_and_then_edits_its_card(table, impatient):
    exchange = await table.slowly(table.throw())
    await table.settle(exchange)
    assert (exchange.callback_type, exchange.posted) == (SILENT_DEFERRAL, [])
    assert "Round 2 of 20" in table.card.text


async def test_a_slow_click_that_opens_a_card_leaves_the_clicked_one_alone(table, impatient):
    exchange = await table.slowly(table.ann.start_click(table.card, "Its mind"))
    assert (await exchange.answer()).private
    assert "its mind" in exchange.card.text
    assert "Round 1 of 20" in table.card.text


async def test_time_spent_unread_counts_towards_the_deferral(table):
    table.set_deadlines(defer=2)
    table.discord.api.clock_error = -2
    exchange = await table.slowly(table.throw())
    assert exchange.acknowledged_after < 2
    await table.settle(exchange)


@pytest.mark.parametrize("error", [-3600, 3600])
async def test_a_wrong_clock_is_not_taken_for_waiting(table, error):
    table.discord.api.clock_error = error
    for _ in range(2):
        exchange = await table.throw()
        await exchange.answer()
        assert exchange.callback_type == UPDATE


async def test_a_clock_that_gains_two_seconds_in_a_day_is_not_taken_for_waiting(table, caplog):
    table.set_deadlines(defer=2, late=2)
    lateness._histories[table.client].measured_at -= 24 * 3600
    table.discord.api.clock_error = -2.1
    exchange = await table.throw()
    await table.settle(exchange)
    assert exchange.callback_type == UPDATE
    assert "late" not in caplog.text


async def test_late_clicks_get_one_warning_between_them(table, caplog):
    table.set_deadlines(late=2)
    await (await table.throw()).answer()
    assert "late" not in caplog.text
    table.discord.api.clock_error = -2.2
    await (await table.throw()).answer()
    await table.settle(await table.throw())
    assert caplog.text.count("A click was answered late") == 1


FAULTS = {
    "429": Fault(status=429),
    "500": Fault(status=500),
    "502 though taken": Fault(status=502, taken=True),
    "dropped": Fault(drop=True),
    "dropped though taken": Fault(drop=True, taken=True),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
async def test_an_answer_that_fails_once_is_shown_once(table, fault):
    table.discord.inject(fault, fault)
    click, command = await table.throw(), await table.discord.person().start_run("rps play")
    await click.answer()
    await table.settle(command)
    assert (click.posted, len(command.posted)) == ([], 1)
    assert "Round 2 of 20" in table.card.text
    assert all(card.files["picture-0.png"] for card in (table.card, command.card))


@pytest.mark.parametrize(
    "fault", [Fault(status=503), Fault(status=503, taken=True), Fault(delay=9)]
)
async def test_a_stuck_answer_gives_way_to_a_deferral(table, monkeypatch, fault):
    # Timed from the attempt, so that the attempt is what meets the fault, however busy the machine.
    monkeypatch.setattr(lateness, "arrival", lambda _interaction: asyncio.get_running_loop().time())
    table.set_deadlines(last_chance=0.5)
    table.discord.inject(fault)
    click = await table.throw()
    await click.answer(8)
    table.discord.inject(fault)
    command = await table.discord.person().start_run("rps play")
    await table.settle(command)
    assert "Round 2 of 20" in table.card.text
    assert click.posted == []
    [card] = command.posted
    assert "Round 1 of 20" in card.text
    assert not card.private


@pytest.mark.parametrize("taken", [True, False])
@pytest.mark.parametrize("how", [{"drop": True}, {"status": 500}, {"status": 502}], ids=str)
async def test_a_failed_follow_up_is_explained_and_never_repeated(table, impatient, how, taken):
    table.discord.inject(Fault("followup", taken=taken, **how))
    exchange = await table.slowly(table.ann.start_run("rps play"))
    await table.settle(exchange)
    assert sum("Round 1 of 20" in card.text for card in exchange.posted) == taken
    assert "trouble reaching Discord" in exchange.card.text
    assert exchange.card.private
    assert len(standing(exchange)) == 1 + taken


@pytest.mark.parametrize("reset", [54, 10054], ids=["macOS", "Windows"])
async def test_a_follow_up_is_not_repeated_after_a_reset(table, impatient, monkeypatch, reset):
    start = aiohttp.ClientResponse.start

    async def reset_once(response, connection):
        await start(response, connection)
        if response.method == "POST" and "webhooks" in response.url.parts:
            monkeypatch.setattr(aiohttp.ClientResponse, "start", start)
            raise aiohttp.ClientOSError(reset, "Connection reset by peer")

    monkeypatch.setattr(aiohttp.ClientResponse, "start", reset_once)
    exchange = await table.slowly(table.ann.start_run("rps play"))
    await table.settle(exchange)
    assert sum("Round 1 of 20" in card.text for card in exchange.posted) == 1
    assert "trouble reaching Discord" in exchange.card.text


async def test_a_follow_up_waits_out_a_rate_limit(table, impatient):
    table.discord.inject(Fault("followup", status=429))
    exchange = await table.slowly(table.ann.start_run("rps play"))
    await table.settle(exchange)
    [card] = standing(exchange)
    assert card.files["picture-0.png"].startswith(b"\x89PNG")


@pytest.mark.parametrize("code", [UPLOADS_LIMITED, MISSING_PERMISSIONS])
@pytest.mark.parametrize("private", [True, False])
async def test_a_game_goes_on_in_words_where_uploads_are_refused(table, pace, code, private):
    table.discord.api.upload_refusal = code
    command = await pace(table.ann.start_run("rps play", private=private))
    card = await command.answer()
    assert (card.private, card.files) == (private, {})
    await table.settle(await pace(table.ann.start_click(card, "Rock")))
    assert standing(command) == [card]
    assert "Round 2 of 20" in card.text
    assert "Its odds in round 1" in card.text


async def test_pictures_return_with_uploads(table):
    table.discord.api.upload_refusal = UPLOADS_LIMITED
    assert not (await table.ann.click(table.card, "Rock")).files
    table.discord.api.upload_refusal = None
    assert (await table.ann.click(table.card, "Rock")).files


async def test_a_download_that_is_refused_says_why(table):
    await table.ann.click(table.card, "Rock")
    table.discord.api.upload_refusal = UPLOADS_LIMITED
    card = await table.ann.run("privacy export")
    assert not card.files
    assert "does not let me upload files here" in card.text


@pytest.mark.parametrize("click", [False, True], ids=["command", "click"])
async def test_automod_is_explained_in_private(table, pace, click):
    slow_route = "edit" if click else "followup"
    route = slow_route if pace == table.slowly else "callback"
    table.discord.inject(Fault(route, status=400, code=AUTOMOD))
    exchange = await pace(table.throw() if click else table.ann.start_run("rps play"))
    await table.settle(exchange)
    [card] = standing(exchange)
    assert card.private
    assert "AutoMod" in card.text
    assert await table.rounds_stored() == click


@pytest.mark.parametrize(
    ("faults", "warning"),
    [
        ([Fault(status=404, code=10062)], "too late"),
        ([Fault(drop=True)] * 12, "may not have reached Discord"),
    ],
)
async def test_a_round_whose_answer_is_lost_shows_at_the_next_click(table, caplog, faults, warning):
    caplog.set_level(logging.DEBUG, "bot")
    table.discord.inject(*faults)
    lost = await table.throw()
    await until(lambda: warning in caplog.text and not table.discord.api.faults)
    await table.settle(await table.throw())
    assert lost.card is None
    assert "Round 2 of 20" in table.card.text
    assert await table.rounds_stored() == 1
    assert lost.payload["token"] not in caplog.text


@pytest.mark.parametrize("slow", [False, True])
async def test_a_game_whose_card_is_deleted_goes_on_in_private(table, request, slow):
    if slow:
        request.getfixturevalue("impatient")
    table.card.deleted = True
    exchange = await (table.slowly(table.throw()) if slow else table.throw())
    await table.settle(exchange)
    [card] = exchange.posted
    assert card.private
    assert "Round 2 of 20" in card.text


async def test_a_game_goes_on_after_the_gateway_drops(table, monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0)
    [before] = table.discord.gateway.sessions
    await table.discord.gateway.hang_up()
    await until(lambda: table.discord.gateway.sessions not in ([], [before]))
    assert "Round 2 of 20" in (await table.ann.click(table.card, "Rock")).text
