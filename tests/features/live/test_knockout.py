"""`/live knockout`."""

import re

from sqlalchemy import select

from bot.db.tables.play import matches
from bot.features.duels.tables import ratings
from bot.features.live.service import classmates
from bot.features.live.service.knockouts import KnockoutFormat
from tests.features.live.helpers import SECOND, lobby, play_round, shared, started


async def test_three_people_from_a_bye_to_the_champion(world):
    people = [world.ann, world.bob, world.person("cat")]
    card, cards = await started(world, people, "knockout")
    own = dict(zip(people, cards, strict=True))
    [lucky] = (person for person in people if "a free pass" in own[person].text)
    winner, loser = (person for person in people if person is not lucky)
    assert "Semi-finals" in card.text
    assert "**0 of 2** have picked" in card.text
    assert "not in this knockout" in (await world.admin.click(card, "Play")).text

    await play_round(world, {winner: "Paper", loser: "Rock"})
    assert "📄 vs 🪨: **you won**" in own[winner].text
    await play_round(world, {winner: "Paper", loser: "Rock"})
    assert "You are out" in own[loser].text
    assert "Last match: 📄 – 🪨 · 2–0" in own[winner].text
    assert "## The final" in card.text

    await play_round(world, {lucky: "Rock", winner: "Rock"})
    await play_round(world, {lucky: "Rock", winner: "Scissors"})
    assert f" 🪨✂️ {winner.actor.user.name}" in card.text
    assert f"{winner.actor.user.name}, in order" in card.alt_texts[0]
    last = await play_round(world, {lucky: "Rock", winner: "Scissors"})
    assert f"{lucky.actor.user.name} is the champion" in last.text
    assert "You are the champion" in own[lucky].text
    assert last.files
    assert not await world.rows(select(ratings))
    assert not await world.rows(select(matches))


async def test_a_no_show_forfeits(world):
    _, (_, bobs) = await started(world, [world.ann, world.bob], "knockout", seconds=10)
    await play_round(world, {world.ann: "Rock"})
    assert "ann is the champion" in (await shared(world, 10 * SECOND)).text
    assert "no-show" in bobs.text


async def test_a_champion_with_no_one_left_to_meet_sees_the_stage_that_decided_it(world):
    people = [world.ann, world.bob, world.person("cat"), world.person("dan")]
    _, (anns, *_) = await started(world, people, "knockout", seconds=10)
    await play_round(world, {world.ann: "Rock"})
    result = await shared(world, 10 * SECOND)
    assert "ann is the champion" in result.text
    assert "**Semi-finals**" in result.text
    assert result.text.count("`no-show`") == 2
    assert "Last match: no-show" in anns.text


async def test_if_no_one_turns_up_there_is_no_champion(world):
    await started(world, [world.ann, world.bob, world.person("cat"), world.admin], "knockout")
    assert "Semi-finals" in (await shared(world, 23 * SECOND)).text
    assert "No one turned up" in (await shared(world, 23 * SECOND)).text


async def test_each_round_in_which_no_one_throws_is_played_once_more(world):
    _, (anns, _) = await started(world, [world.ann, world.bob], "knockout", seconds=10)
    for _ in range(2):
        assert "champion" not in (await shared(world, 13 * SECOND)).text
        assert "Last chance" in anns.text
        card = await play_round(world, {world.ann: "Paper", world.bob: "Rock"})
        assert "Last chance" not in anns.text
    assert "ann is the champion" in card.text


async def test_someone_who_never_threw_is_not_champion(world):
    people = [world.ann, world.bob, world.person("cat")]
    _, cards = await started(world, people, "knockout", seconds=10)
    [lucky] = (card for card in cards if "a free pass" in card.text)
    await shared(world, 13 * SECOND)
    assert "No champion" in (await shared(world, 13 * SECOND)).text
    assert "No champion" in lucky.text


async def test_a_full_lobby_says_so(world, monkeypatch):
    monkeypatch.setattr(KnockoutFormat, "most_players", 1)
    card = await lobby(world, "knockout")
    await world.ann.click(card, "Join")
    assert "is full" in (await world.bob.click(card, "Join")).text


async def test_classmates_play_on_to_a_champion_when_the_person_is_out(world):
    card = await lobby(world, "knockout", wins=1, seconds=10)
    await classmates.attend(world.ctx, world.channel.id)
    await world.admin.click(card, "Join")
    await world.admin.click(card, "Start")
    for _ in range(40):
        await classmates.attend(world.ctx, world.channel.id)
        if "champion" in (card := await shared(world, 3 * SECOND)).text:
            break
    assert card.text.startswith("## 🏆 🤖 Bot")


async def test_the_champion_has_a_name_and_an_avatar_until_they_hide(world):
    world.ann.set_avatar("abc")
    await started(world, [world.ann, world.person("小明")], "knockout", seconds=10)
    await play_round(world, {world.ann: "Rock"})
    result = await shared(world, 10 * SECOND)
    assert result.avatars == [f"{world.ann.id}/abc"]
    assert re.findall(r"#\d (\w+)", result.text) == ["小明"]
    named = result.files

    await world.ann.run("privacy hide")
    await world.tick(3 * SECOND)
    assert not result.avatars
    assert "ann" not in result.text
    assert result.files != named


async def test_every_number_in_the_last_bracket_has_its_name_in_the_text(world):
    names = ["小明", "小红", "小华"]
    people = [world.ann, *map(world.person, names)]
    _, cards = await started(world, people, "knockout", seconds=10)
    finalist = next(
        p for p, card in zip(people[1:], cards[1:], strict=True) if "vs ann" not in card.text
    )
    await play_round(world, {world.ann: "Rock", finalist: "Rock"})
    await shared(world, 10 * SECOND)
    await play_round(world, {world.ann: "Rock"})
    await shared(world, 10 * SECOND)
    result = await shared(world, 13 * SECOND)
    assert "**The final**" in result.text
    assert sorted(re.findall(r"#\d (\w+)", result.text)) == sorted(names)
