"""Leaves open one of each mode that came with release 1.2, and plays each to its end.

They have a channel and two people of their own, so that no other record's figures change.
"""

from datetime import timedelta

from tests.features.arena import helpers as arena
from tests.features.daily import playing as daily
from tests.features.homework import helpers as homework
from tests.features.live.helpers import GAP


async def leave_open(stage):
    """Returns, by name, a card for each."""
    world, eve, fay, teacher = stage.world, stage.eve, stage.fay, stage.teacher
    places = world.channel, stage.hall, stage.arena, stage.lab
    await teacher.choose(await teacher.run("rps-admin channels"), *places)
    cards = {}

    async def latest_post():
        await world.tick()
        return world.posts(stage.lab)[-1]

    setup = await teacher.run("rps-admin setup")
    await teacher.press(setup, "setup-start:daily:0")
    cards["daily post"] = await latest_post()

    draft = await teacher.run("homework", lesson="minimax", game="stag-hunt")
    await homework.fill_in(world, draft, "Set due time", due="tomorrow", zone="UTC", title="Open")
    checklist = await homework.start(eve, await latest_post())
    cards["homework"] = await homework.next_task(
        eve, await homework.answer(world, eve, checklist, True)
    )

    await eve.press(await arena.enter(eve, arena.ROCK, "Boulder"), "arena-dare:1")
    cards["dare"] = await fay.play(await fay.click(await latest_post(), "Play"), "PPP")
    cards["league"] = await teacher.click(await teacher.run("arena"), "Run…")

    cards["group game"] = await fay.click(await fay.run("play", game="minimum-effort"), "4")
    cards["tree"] = await _in_the_middle_of_a_hand(eve)
    cards["tree duel"] = duel = await eve.run("play", game="kuhn-poker", rival=fay.actor)
    await fay.click(duel, "Accept")
    await eve.click(await eve.click(duel, "Open my hand"), "Bet")

    await teacher.run("live class", game="ultimatum", rounds=1)
    cards["group class"] = shared = await latest_post()
    for person in (eve, fay):
        await person.click(shared, "Join")
    await teacher.click(shared, "Start")
    await world.tick(GAP)
    proposer, own = await _whoever_can(stage, shared, "Choose")
    await proposer.submit(await proposer.click(own, "Choose"), number="30")
    await world.tick(GAP)
    return cards


async def _in_the_middle_of_a_hand(person):
    """They have checked, and face a bet."""
    card = await person.run("play", game="kuhn-poker", opponent="nash")
    while "Fold" not in card.buttons:
        if "Check" in card.buttons:
            await person.click(card, "Check")
        else:
            card = await person.run("play", game="kuhn-poker", opponent="nash")
    return card


async def _whoever_can(stage, shared, label):
    """The person whose private card has this button enabled, and that card."""
    cards = [(person, await person.click(shared, "Play")) for person in (stage.eve, stage.fay)]
    [found] = (
        (person, own)
        for person, own in cards
        if any(part.get("label") == label and not part["disabled"] for part in own.components)
    )
    return found


async def _group_class(stage, card):
    responder, own = await _whoever_can(stage, card, "Accept")
    assert "You are offered **30**" in own.text
    await responder.click(own, "Accept")
    await stage.world.tick(GAP)
    result = stage.world.posts(stage.lab)[-1]
    assert "Your total: 30" in (await responder.click(result, "My result")).text


async def _tree_duel(stage, card):
    eve, fay = stage.eve, stage.fay
    own, other = [await person.click(card, "Open my hand") for person in (eve, fay)]
    await fay.click(other, "Fold")
    for _ in range(19):
        await eve.click(own, "Bet")
        await fay.click(other, "Fold")
    assert "Duel won" in other.text
    assert "eve 20" in other.alt_texts[0]


async def _tree(stage, card):
    resumed = await stage.eve.run("play")
    assert (resumed.buttons, resumed.alt_texts) == (card.buttons, card.alt_texts)
    await stage.eve.click(card, "Call")
    while moves := {"Bet", "Call"} & card.buttons.keys():
        await stage.eve.click(card, moves.pop())
    assert "Rematch" in card.buttons


async def _group_game(stage, card):
    assert "Round 2 of 20" in (await stage.fay.run("play")).text
    for _ in range(19):
        await stage.fay.click(card, "4")
    assert "4" not in card.buttons


async def _homework(stage, card):
    world, eve = stage.world, stage.eve
    question = await homework.asked(world, eve, card)
    assert question.prompt in card.text
    assert "Right!" in (await eve.click(card, question.answer)).text
    await homework.answer(world, eve, await eve.click(card, "Checklist"), False)
    assert "Your mark so far: **2/4**" in card.text


async def _dare(stage, card):
    await stage.fay.play(card, "P" * 17)
    assert "cracked" in card.text.lower()


async def _league(stage, card):
    await stage.teacher.click(card, "Run it now")
    await stage.world.tick()
    assert "Boulder · eve" in stage.world.posts(stage.lab)[-1].text


async def _daily_post(stage, card):
    world, fay = stage.world, stage.fay
    await daily.guess(world, fay, await fay.play(await fay.click(card, "Play"), "P" * 20))
    before = len(world.posts(stage.lab))
    await world.tick(timedelta(days=1))
    [post] = world.posts(stage.lab)[before:]
    assert "Yesterday: " in post.text


WITH_A_CLOCK = {"group class": _group_class, "tree duel": _tree_duel}
UNTIMED = {
    "tree": _tree,
    "group game": _group_game,
    "homework": _homework,
    "dare": _dare,
    "league": _league,
}
NEXT_DAY = {"daily post": _daily_post}
