"""A button that a release posted either works or says to run the command again."""

from datetime import timedelta

import pytest

from kit.databases import contents
from tests.released.posted import OUT_OF_DATE, controls, follow
from tests.released.records import every_record_with_cards, notes_of

# These end what other buttons need, so they are pressed last, in this order.
_LAST = ("forget", "privacy-delete")


@every_record_with_cards
async def test_every_kind_of_button_is_answered_without_an_error(record, stage, logged_errors):
    world, cards = stage.world, notes_of(record)["cards"]
    by_kind = {kind: saved for saved in cards for kind in controls(stage.restore(saved))}
    for kind in sorted(by_kind, key=lambda kind: _LAST.index(kind) if kind in _LAST else -1):
        card, cause = stage.restore(by_kind[kind]), by_kind[kind]["interaction_metadata"]
        person = stage.people[cause["user"]["id"]] if cause else world.ann
        if stage.understands(controls(card)[kind]["custom_id"]):
            # This is longer than the limit on sharing.
            world.now += timedelta(seconds=21 * ("share" in kind))
            await follow(person, card, kind)
        else:
            before = await contents(world.address)
            answer = await follow(person, card, kind)
            assert answer.private
            assert OUT_OF_DATE in answer.text
            assert await contents(world.address) == before
        assert not logged_errors, kind


@pytest.mark.parametrize(
    "custom_id",
    [
        "explain-share:nash:3",
        "give-up:7",
        "live-pick:7:1:0:2",
        "mind:7",
        "resume:1:0",
        "switch:7:mwu:0.1,0.1:0:1:1",
        "table-reading:7:solve-show:answer:0:",
        "table-reading:7:table-settled:0::0",
    ],
)
async def test_a_released_id_whose_arguments_have_changed_is_not_misread(world, custom_id):
    answer = await world.ann.press(await world.ann.run("help"), custom_id)
    assert OUT_OF_DATE in answer.text
