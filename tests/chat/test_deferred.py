"""Each feature with every answer deferred, also where only an interaction's token works."""

import pytest

from kit.standin_payloads import BOT_DM, GROUP_DM, OTHER_SERVER
from tests.features.daily.playing import finish_quickly

pytestmark = pytest.mark.asyncio(loop_scope="module")

THINKING, SILENT_DEFERRAL = 5, 6
PLACES = {"forum post": None, "other server": OTHER_SERVER, "group DM": GROUP_DM, "DM": BOT_DM}
# Too long for a card to show, so it is carried as a file.
LONG_TABLE = "\n".join(f"{row} {12 - row}" for row in range(12))


@pytest.fixture(autouse=True)
def _slowly(wire):
    wire.defer_everything()


async def opened(wire, starting, *, private=True):
    """The one new card that a deferred interaction ends as."""
    [card] = [each for each in (await deferred(wire, starting)).posted if not each.deleted]
    assert (card.private, card.loading) == (private, False)
    return card


async def turned(wire, starting):
    """The clicked card, which a deferred click has replaced."""
    exchange = await deferred(wire, starting)
    assert (exchange.posted, exchange.card) == ([], exchange.clicked)
    return exchange.card


async def deferred(wire, starting):
    exchange = await wire.done(starting)
    assert exchange.callback_type == (SILENT_DEFERRAL if exchange.clicked else THINKING)
    return exchange


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
async def test_a_table_is_played_and_shared(wire, place):
    ann = wire.discord.person_in(place or await wire.discord.channel())
    card = await opened(wire, ann.start_run("play", game="stag-hunt"), private=False)
    await turned(wire, ann.start_click(card, next(iter(card.buttons))))
    assert "Round 2 of 20" in card.text
    assert list(card.files) == ["picture-0.png"]
    answer = await opened(wire, ann.start_run("solve", preset="stag-hunt"))
    shared = await opened(wire, ann.start_click(answer, "Share"), private=False)
    assert shared.files == answer.files


async def test_the_daily_puzzle_is_shared(wire):
    ann = wire.discord.person_in(GROUP_DM)
    await finish_quickly(wire.client.ctx, ann, None)
    card = await opened(wire, ann.start_run("rps daily"))
    await opened(wire, ann.start_click(card, "Share"), private=False)
    copy = await opened(wire, ann.start_click(card, "Copy grid"))
    assert copy.payload["content"].endswith("/rps daily")
    assert "You scored" in card.text


@pytest.mark.parametrize("place", [None, GROUP_DM], ids=["forum post", "group DM"])
async def test_a_duel_pings_its_rival_alone_and_shows_its_forfeit(wire, place):
    place = place or await wire.discord.channel()
    ann, bob = (wire.discord.person_in(place) for _ in range(2))
    card = await opened(wire, ann.start_run("duel", user=bob.as_option), private=False)
    assert card.pings == {f"<@{bob.id}>"}
    await turned(wire, bob.start_click(card, "Accept"))
    await turned(wire, ann.start_click(card, "Rock"))
    await wire.tick(6 * 60)
    assert ("Rematch" in card.buttons, card.pings) == (True, set())


async def test_an_export_comes_in_files_that_only_its_owner_sees(wire):
    ann = wire.discord.person_in(OTHER_SERVER)
    game = await opened(wire, ann.start_run("rps play", charts=False), private=False)
    await turned(wire, ann.start_click(game, "Rock"))
    export = await opened(wire, ann.start_run("privacy export"))
    assert str(ann.id).encode() in export.files["rpsbot.json"]


async def test_a_rung_is_climbed(wire):
    ann = wire.discord.person_in(OTHER_SERVER)
    ladder = await opened(wire, ann.start_run("rps ladder"))
    game = await opened(wire, ann.start_click(ladder, "Play"))
    assert "Round 2 of" in (await turned(wire, ann.start_click(game, "Rock"))).text


async def test_a_lesson_is_turned_in_its_readers_language(wire):
    ann = wire.discord.person_in(OTHER_SERVER)
    ann.locale = "de"
    card = await opened(wire, ann.start_run("explain", topic="nash"))
    before = card.text
    await turned(wire, ann.start_click(card, next(iter(card.buttons))))
    assert card.text != before
    assert "Gleichgewicht" in card.text


async def test_a_table_typed_into_the_form_is_solved_and_edited_in_place(wire):
    ann = wire.discord.person_in(GROUP_DM)
    asked = await wire.done(ann.start_run("solve"))
    card = await opened(wire, ann.start_submit(asked, table="3 -1\n0 1"))
    asked = await wire.done(ann.start_click(card, "Edit"))
    await turned(wire, ann.start_submit(asked, table="47 -1\n0 1"))
    assert "47" in card.text


async def test_a_file_is_solved_and_a_bystander_gets_their_own_working(wire):
    ann, bob = (wire.discord.person_in(OTHER_SERVER) for _ in range(2))
    file = wire.api.attachment("game.txt", LONG_TABLE.encode())
    card = await opened(wire, ann.start_run("solve", file=file))
    shared = await opened(wire, ann.start_click(card, "Share"), private=False)
    downloads = await opened(wire, bob.start_choose(shared, "downloads"))
    assert downloads.files["table.txt"] == shared.files["table.txt"]
    assert "game.nfg" in downloads.files
    # Fetching the table outlasts the deadline, and a form can only be a first answer.
    assert "took too long" in (await opened(wire, ann.start_click(card, "Edit"))).text


async def test_a_servers_language_is_chosen(wire):
    admin = wire.discord.person()
    card = await opened(wire, admin.start_run("rps-admin language"))
    choices = [option["value"] for option in card.menu["options"]]
    assert "Deutsch" in (await turned(wire, admin.start_choose(card, "de"))).text
    await turned(wire, admin.start_choose(card, choices[0]))
