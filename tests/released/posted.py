"""The cards that a release posted, stored whole, since a handler may read its own card."""

import copy
import json

from simcord.backend.models import Message
from simcord.results import ResponseMessage

from bot.core.errors import UserError
from kit.world import Person, Shown

OUT_OF_DATE = "Run the command again"
_KEPT = ("id", "channel_id", "author_id", "timestamp", "flags", "components", "attachments")


class Stage:
    """A world's people and channels. Made first, they have the same ids in every world."""

    def __init__(self, world):
        self.world = world
        self.cat, self.dan = world.person("cat"), world.person("dan")
        self.hall, self.arena = map(world.guild.create_text_channel, ("hall", "arena"))
        # These three run their commands in the lab.
        self.lab = world.guild.create_text_channel("lab")
        actors = (world.person("eve").actor, world.person("fay").actor, world.admin.actor)
        self.eve, self.fay, self.teacher = (Person(world, each, self.lab) for each in actors)
        people = (world.ann, world.bob, world.admin, self.cat, self.dan, self.eve, self.fay)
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
        self.by_action |= dict.fromkeys(controls(card), saved)

    def keep_posts(self):
        """Keep what the bot posted unasked, and give the latest with each kind of button."""
        places = None, self.hall, self.arena, self.lab
        posts = (post for place in places for post in self.world.posts(place))
        unasked = [post for post in posts if not post.message._message.interaction_metadata]
        for post in unasked:
            self.keep(post)
        return {name: post for post in unasked for name in controls(post)}

    def restore(self, saved):
        """Put a saved card back in its channel."""
        message, env = Message(**copy.deepcopy(saved)), self.world.env
        env.backend.messages.setdefault(message.channel_id, {})[message.id] = message
        return Shown(env, ResponseMessage(env, message))

    def understands(self, custom_id):
        try:
            self.world.client.buttons.parse(custom_id)
        except UserError:
            return False
        return True

    def notes(self, open_cards):
        """The JSON that is stored beside the database."""
        notes = {
            "now": self.world.now.isoformat(),
            "open": {name: save(card) for name, card in open_cards.items()},
            "cards": list({id(saved): saved for saved in self.by_action.values()}.values()),
        }
        return json.dumps(notes, ensure_ascii=False) + "\n"


async def follow(person, card, kind):
    """Press a button, or choose a menu's first option, by its kind."""
    part = controls(card)[kind]
    if "options" in part:
        return await person.choose(card, part["options"][0]["value"], menu=card.menus.index(part))
    return await person.press(card, part["custom_id"])


def save(card):
    stored = card.message._message
    return copy.deepcopy({key: getattr(stored, key) for key in (*_KEPT, "interaction_metadata")})


def controls(card):
    """Each kind of button or menu that can be used, and the last of that kind."""
    usable = (part for part in card.components if "custom_id" in part and not part.get("disabled"))
    # A menu of channels has no options to choose from.
    plain = (part for part in usable if "label" in part or "options" in part)
    return {part["custom_id"].partition(":")[0]: part for part in plain}
