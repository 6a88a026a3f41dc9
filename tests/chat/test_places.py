"""Threads, voice chats and other places where the bot may answer but not post, over real HTTP."""

import pytest

from kit.standin import Fault, until
from kit.standin_channels import PRIVATE_THREAD, THREAD, VOICE
from kit.standin_payloads import BOT_DM, COMMANDS_ONLY, Resolved, role

pytestmark = pytest.mark.asyncio(loop_scope="module")

POSTING = {"live knockout": {}, "tournament-admin once": {"minutes": 5}}
SHUT = {
    "private thread": ({"kind": PRIVATE_THREAD, "admits_bot": False}, "Mention me"),
    "locked thread": ({"locked": True}, "thread is locked"),
    "voice chat": ({"kind": VOICE, "admits_bot": False}, "**Connect**"),
    "commands only": (None, "not a member of this server"),
}


async def place_for(wire, state):
    return COMMANDS_ONLY if state is None else await wire.discord.channel(**state)


async def knockout(wire, channel):
    """Its card in round 1, and two players, each with their own card."""
    ann, bob = (wire.discord.person_in(channel) for _ in range(2))
    await wire.done(ann.start_run("live knockout", seconds=300))
    await wire.tick()
    [card] = wire.posts(channel)
    own = [(await wire.shown(each.start_click(card, "Join")))[0] for each in (ann, bob)]
    await wire.done(ann.start_click(card, "Start"))
    await wire.tick(3)
    return card, (ann, bob), own


@pytest.mark.parametrize("command", POSTING)
@pytest.mark.parametrize(("state", "advice"), SHUT.values(), ids=SHUT)
async def test_nothing_is_promised_where_the_bot_cannot_post(wire, command, state, advice):
    host = wire.discord.person_in(await place_for(wire, state))
    [card] = await wire.shown(host.start_run(command, **POSTING[command]))
    await wire.tick()
    assert card.private
    assert advice in card.text
    # Only about a private thread does it have to ask.
    assert wire.take_refusals() == ({("channel", 50001)} if advice == "Mention me" else set())


async def test_a_private_thread_that_the_gateway_has_yet_to_list_is_not_refused(wire):
    channel = await wire.discord.channel(PRIVATE_THREAD, admits_bot=False)
    channel.admits_bot = True
    await wire.done(wire.discord.person_in(channel).start_run("live knockout"))
    await wire.tick()
    [card] = wire.posts(channel)
    assert "Join" in card.buttons


async def test_a_tournament_pings_once_and_its_results_reopen_a_forum_post(wire):
    wire.defer_everything()
    channel = await wire.discord.channel()
    ann, players = wire.discord.person_in(channel), role(channel.guild_id + 100)
    options = {"minutes": 5, "name": "@everyone", "role": Resolved(8, "roles", players)}
    await wire.done(ann.start_run("tournament-admin once", **options))
    await wire.tick()
    [opening] = wire.posts(channel)
    assert opening.pings == {f"<@&{players['id']}>"}
    [stage] = await wire.shown(ann.start_click(opening, "Play"))
    await wire.done(ann.start_click(stage, "Rock"))
    await wire.tick(61)
    assert (stage.private, len(opening.written_at), opening.pings) == (True, 2, set())
    await wire.discord.change(channel, archived=True)
    await wire.tick(5 * 60)
    assert wire.take_refusals() <= {("edit_post", 50083)}
    _opening, results = wire.posts(channel)
    assert ("Standings" in results.buttons, results.pings) == (True, set())
    assert not channel.archived


@pytest.mark.parametrize("state", [{"locked": True}, {"admits_bot": False}], ids=str)
async def test_playing_retries_no_post_that_is_bound_to_be_refused(wire, state):
    channel = await wire.discord.channel(PRIVATE_THREAD, admits_bot=False)
    channel.admits_bot = True
    ann = wire.discord.person_in(channel)
    await wire.done(ann.start_run("tournament-admin once", minutes=5))
    await wire.discord.change(channel, **state)
    await wire.tick()
    assert [route for route, _code in wire.take_refusals()] == ["post"]
    await wire.done(ann.start_run("tournament play"))
    await wire.tick()
    assert not wire.take_refusals()
    await wire.discord.change(channel, locked=False, admits_bot=True)
    await wire.done(ann.start_run("tournament play"))
    await wire.tick()
    assert len(wire.posts(channel)) == 1


@pytest.mark.parametrize("kind", [THREAD, PRIVATE_THREAD, VOICE])
async def test_a_knockout_is_played_out_with_every_answer_deferred(wire, kind):
    wire.defer_everything()
    channel = await wire.discord.channel(kind)
    _card, (ann, bob), (anns, bobs) = await knockout(wire, channel)
    for _ in range(2):
        for person, own, move in ((ann, anns, "Paper"), (bob, bobs, "Rock")):
            await wire.done(person.start_click(own, move))
        await wire.tick(3)
    assert anns.private
    assert "You are the champion" in anns.text
    assert "You are out" in bobs.text
    assert "is the champion" in wire.posts(channel)[-1].text


async def test_a_private_card_is_replaced_before_its_token_dies(wire):
    card, (ann, _bob), (anns, _bobs) = await knockout(wire, await wire.discord.channel())
    await wire.done(ann.start_click(card, "Pause"))
    await wire.tick(14 * 60)
    await wire.done(ann.start_click(card, "Resume"))
    await wire.tick(2 * 60)
    assert "stopped updating" in anns.text
    [new] = await wire.shown(ann.start_click(card, "Play"))
    assert new.private
    await wire.done(ann.start_click(new, "Rock"))
    assert "You threw **Rock**" in new.text
    assert "You threw" not in anns.text


async def test_a_private_card_still_on_its_way_is_updated_in_its_language(wire):
    channel = await wire.discord.channel()
    ann, bob = (wire.discord.person_in(channel) for _ in range(2))
    bob.locale = "de"
    await wire.done(ann.start_run("live knockout"))
    await wire.tick()
    [card] = wire.posts(channel)
    await wire.done(ann.start_click(card, "Join"))
    wire.discord.inject(Fault(delay=1))
    joining = await bob.start_click(card, "Join")
    await until(lambda: not wire.api.faults)
    await (await ann.start_click(card, "Start")).acknowledgement()
    await wire.tick()
    assert "Finale" in (await joining.answer()).text


async def test_a_long_events_card_is_posted_again_before_discord_limits_its_edits(wire):
    channel = await wire.discord.channel()
    ann = wire.discord.person_in(channel)
    await wire.done(ann.start_run("live knockout"))
    # The bot judges a message's age by its id and the machine's clock.
    wire.api.clock_error = -wire.api.skipped - 55 * 60
    await wire.client.tick()
    wire.api.clock_error = 0
    await wire.tick(3)
    old, new = wire.posts(channel)
    assert "has moved down" in old.text
    assert "Join" in new.buttons


async def test_a_round_waits_out_a_lock_on_its_thread(wire):
    channel = await wire.discord.channel()
    card, (ann, bob), cards = await knockout(wire, channel)
    for person, its in zip((ann, bob), cards, strict=True):
        await wire.done(person.start_click(its, "Rock"))
    await wire.discord.change(channel, locked=True)
    await wire.tick(400)
    assert wire.take_refusals() == {("edit_post", 160005)}
    await wire.discord.change(channel, locked=False)
    await wire.tick(31)
    assert "0 of 2" in card.text
    [own] = await wire.shown(ann.start_click(card, "Play"))
    assert "Throw now" in own.text


async def test_a_result_that_is_refused_for_good_holds_up_no_later_event(wire, monkeypatch):
    channel = await wire.discord.channel()
    card, (ann, _bob), _own = await knockout(wire, channel)
    await wire.done(ann.start_click(card, "Pause"))
    await wire.tick(3)
    [question] = await wire.shown(ann.start_click(card, "Stop"))
    await wire.tick(3)
    await wire.done(ann.start_click(question, "Stop the event"))
    monkeypatch.setattr(wire.api, "blocked_words", "No champion")
    await wire.tick(3)
    await wire.done(ann.start_run("live knockout"))
    await wire.tick(3)
    assert wire.take_refusals() == {("post", 200000)}
    assert "Join" in wire.posts(channel)[-1].buttons


async def test_in_a_locked_thread_a_game_is_private_and_a_duel_refused(wire):
    ann = wire.discord.person_in(await wire.discord.channel(locked=True))
    game, why = await wire.shown(ann.start_run("rps play", charts=False))
    [refusal] = await wire.shown(ann.start_run("duel"))
    assert all(card.private for card in (game, why, refusal))
    assert all("thread is locked" in card.text for card in (why, refusal))


@pytest.mark.parametrize("deferred", [False, True], ids=["at once", "deferred"])
@pytest.mark.parametrize(("state", "code"), [("locked", 160005), ("archived", 50083)])
async def test_a_thread_that_shuts_on_a_game_is_no_bug(wire, state, code, deferred):
    channel = await wire.discord.channel()
    ann = wire.discord.person_in(channel)
    [card] = await wire.shown(ann.start_run("rps play", charts=False))
    await wire.discord.change(channel, **{state: True})
    if deferred:
        wire.defer_everything()
    [note] = await wire.shown(ann.start_click(card, "Rock"))
    assert note.private
    assert "closed or locked" in note.text
    assert wire.take_refusals() == {("edit" if deferred else "callback", code)}
    await wire.discord.change(channel, **{state: False})
    await wire.done(ann.start_click(card, "Rock"))
    assert "Round 2 of 20" in card.text


@pytest.mark.parametrize("place", ["private thread", "voice chat", "commands only"])
async def test_a_duel_that_lapses_is_redrawn_where_the_bot_cannot_post(wire, place):
    where = await place_for(wire, SHUT[place][0])
    ann, bob = (wire.discord.person_in(where) for _ in range(2))
    [card] = await wire.shown(ann.start_run("duel", user=bob.as_option))
    await wire.done(bob.start_click(card, "Accept"))
    await wire.done(ann.start_click(card, "Rock"))
    await wire.tick(6 * 60)
    assert "Rock" not in card.buttons


async def test_no_rival_is_challenged_in_the_bots_own_dm(wire):
    ann, bob = wire.discord.person_in(BOT_DM), wire.discord.person()
    [card] = await wire.shown(ann.start_run("play", game="stag-hunt", rival=bob.as_option))
    assert "a card that you both see" in card.text
