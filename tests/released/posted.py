"""The cards that a release posted, kept whole, since a handler may read the card that was clicked.

It imports nothing of the project's, so that it also runs in a checkout of 1.0.0.
"""

import copy
import json
from datetime import timedelta
from unittest.mock import patch

from simcord.backend.models import Message
from simcord.results import ResponseMessage

_KEPT = ("id", "channel_id", "author_id", "timestamp", "flags", "components", "attachments")
# They end what other buttons need, so they are pressed last, in this order.
_LAST = ("give-up", "give-up-loss", "switch", "switch-loss", "forget", "privacy-delete")


class Stage:
    """A world's people and channels. Made first, they have the same ids in every world."""

    def __init__(self, world):
        self.world = world
        self.cat, self.dan = world.person("cat"), world.person("dan")
        self.hall, self.arena = map(world.guild.create_text_channel, ("hall", "arena"))
        people = (world.ann, world.bob, world.admin, self.cat, self.dan)
        self.people = {str(person.id): person for person in people}
        self.by_action = {}
        """For each kind of button or menu, the latest card that had it."""

    def watch(self):
        """From now on, keep the cards that answer."""
        answer = self.world.answer

        def kept(*args):
            card = answer(*args)
            if hasattr(card, "buttons"):
                self.keep(card)
            return card

        self.world.answer = kept

    def keep(self, card):
        saved = save(card)
        self.by_action |= dict.fromkeys(_actions(card), saved)

    def keep_posts(self):
        """Keep what the bot posted unasked, and give the latest with each kind of button."""
        places = None, self.hall, self.arena
        posts = (post for place in places for post in self.world.posts(place))
        unasked = [post for post in posts if not post.message._message.interaction_metadata]
        for post in unasked:
            self.keep(post)
        return {name: post for post in unasked for name in _actions(post)}

    def restore(self, saved, shown):
        """Put a saved card back in its channel. `shown` is the release's `Shown`."""
        message, env = Message(**copy.deepcopy(saved)), self.world.env
        env.backend.messages.setdefault(message.channel_id, {})[message.id] = message
        return shown(env, ResponseMessage(env, message))

    async def press_each_kind(self, cards, shown, router):
        """Gives the kinds for which `router.dispatch` raised."""
        dispatch, refused, waiting = router.dispatch, [], {}

        async def watched(interaction):
            try:
                await dispatch(interaction)
            except Exception:
                refused.append(interaction.data["custom_id"].partition(":")[0])
                raise

        for saved in cards:
            waiting |= dict.fromkeys(_actions(self.restore(saved, shown)), saved)
        order = sorted(waiting, key=lambda name: _LAST.index(name) if name in _LAST else -1)
        with patch.object(router, "dispatch", watched):
            for name in order:
                await self._press(self.restore(waiting[name], shown), name)
        return refused

    async def _press(self, card, name):
        cause = card.message._message.interaction_metadata
        person = self.people[cause["user"]["id"]] if cause else self.world.ann
        # Longer than the limit on sharing.
        self.world.now += timedelta(seconds=21 * ("share" in name))
        await follow(person, card, name)

    async def notes(self, open_cards, shown, router):
        """All that goes beside the database. Back that up first, since this plays on."""
        cards = list({id(saved): saved for saved in self.by_action.values()}.values())
        notes = {
            "now": self.world.now.isoformat(),
            "buttons": {
                name: open_cards[name].buttons["Paper"] for name in ("game", "stage", "duel")
            },
            "open": {name: save(card) for name, card in open_cards.items()},
            "cards": cards,
        }
        notes["refused"] = await self.press_each_kind(cards, shown, router)
        return json.dumps(notes, ensure_ascii=False) + "\n"


async def follow(person, card, kind):
    """Press a button, or choose a menu's first option, by its kind."""
    part = _actions(card)[kind]
    if "options" in part:
        return await person.choose(card, part["options"][0]["value"], menu=card.menus.index(part))
    return await person.press(card, part["custom_id"])


def save(card):
    stored = card.message._message
    return copy.deepcopy({key: getattr(stored, key) for key in (*_KEPT, "interaction_metadata")})


def _actions(card):
    """Each kind of button or menu that can be used, and the last of that kind."""
    usable = (part for part in card.components if "custom_id" in part and not part.get("disabled"))
    # A menu of channels has no options to choose from.
    plain = (part for part in usable if "label" in part or "options" in part)
    return {part["custom_id"].partition(":")[0]: part for part in plain}
