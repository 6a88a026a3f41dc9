"""Runs every command and presses every kind of button. It reads only ids, so any language does."""

import re
from collections import Counter
from datetime import timedelta

from sqlalchemy import update

from bot.features.tournaments.tables import entries
from kit.world import Shown

_COMMANDS = (
    ("help", {}),
    ("stats", {}),
    ("rps play", {"private": True}),
    *(("rps play", {"opponent": name}) for name in ("frequency", "pattern", "mindreader", "nash")),
    ("rps play", {"charts": False, "fresh": True}),
    ("rps daily", {}),
    ("rps ladder", {}),
    ("play", {"game": "penalty-kick"}),
    ("play", {"game": "prisoners-dilemma"}),
    ("play", {"game": "lizard-spock", "side": "column", "opponent": "regret-matching"}),
    ("play", {"game": "minimum-effort"}),
    ("play", {"game": "ultimatum", "side": "column"}),
    ("play", {"game": "kuhn-poker"}),
    ("play", {"game": "entry", "side": "column"}),
    ("rps autoplay", {"player": "mwu", "opponent": "mwu", "game": "kuhn-poker"}),
    ("rps autoplay", {"player": "cycler", "opponent": "pattern", "then": "mwu"}),
    ("rps autoplay", {"player": "mwu", "opponent": "mwu"}),
    ("rps autoplay", {"player": "random", "opponent": "mwu", "table": "3 -1 / 0 1"}),
    ("rps autoplay", {"player": "mwu", "opponent": "mwu", "game": "matching-pennies"}),
    *(("solve", {"preset": key}) for key in ("prisoners-dilemma", "penalty-weak-centre")),
    *(("solve", {"table": text}) for text in ("2 3 11 / 7 5 2", "5,2 1,3 / 2,1 4,6", "1 2 / 3")),
    *(("solve", {"table": text}) for text in ("L R T 3 -1 B 0 1", "S H / S 4 0 / H 3 3")),
    ("solve", {"table": "x*y; (x-y)^2 + x; x, y = 0..8"}),
    *(("solve", {"preset": key}) for key in ("entry", "beer-quiche", "kuhn-poker", "own-tree")),
    ("solve", {"preset": "own-formulas"}),
    ("solve", {"tree": "A: x"}),
    ("explain", {}),
    ("tournament standings", {}),
    *[("tournament play", {})] * 5,
    ("stats", {}),
    ("rps forget", {}),
    *((f"privacy {name}", {}) for name in ("export", "policy", "hide", "delete")),
)
# These end or change what the rest of the tour needs.
_NEVER = ("privacy-delete", "server-language", "channels", "forget:", "live-order")
_MOVE = re.compile(r"([a-z]+-)?(throw|pick):")
_PLAYS_OF_A_KIND = 14


class Tour:
    def __init__(self, world):
        self._world = world
        self._tried = Counter()
        self.words = set()
        """Every text, label and description that was shown."""
        self.pressed = set()
        """The names of the actions."""

    async def run(self):
        world = self._world
        ann, admin = world.ann, world.admin
        await self._explore(admin, await admin.run("tournament-admin schedule"))
        await self._posts()
        for command, options in _COMMANDS:
            await self._explore(ann, await ann.run(command, **options))
        await self._new_leader()
        for command, options in (("duel", {"user": world.bob.actor}), ("play", _rival(world))):
            await self._duel(await ann.run(command, **options))
        await self._poker_duel()
        for command, options in (("class", {"rounds": 3}), ("class", _DILEMMA), ("knockout", {})):
            await self._event(await admin.run(f"live {command}", **options))
        for game in ("guess", "volunteer", "first-price", "ultimatum", "trust"):
            await self._group_game(game)
        await self._explore(admin, await admin.run("live data"))
        await self._homework()
        for command in ("status", "close", "export", "stop"):
            await self._explore(admin, await admin.run(f"tournament-admin {command}"))
            await self._posts()
        for command in ("leaderboard", "tournament history", "stats"):
            await self._explore(ann, await ann.run(command))
        for command in ("setup", "channels", "language", "erase"):
            await self._explore(admin, await admin.run(f"rps-admin {command}"))
        await self._daily_post()
        await self._arena()

    async def _arena(self):
        world, admin = self._world, self._world.admin
        for game in ("prisoners-dilemma", "rock-paper-scissors"):
            card = await admin.run("arena", game=game)
            await self._press(admin, card, f"arena-enter:{game}")
            managing = await self._press(admin, card, f"arena-manage:{game}:0")
            await self._press(admin, managing, next(iter(managing.buttons.values())))
            await self._posts()
            await self._explore(admin, world.posts()[-1])
        await self._press(admin, await admin.run("arena"), "arena-dare:1")
        await self._posts()
        await self._explore(world.bob, world.posts()[-1])

    async def _homework(self):
        world = self._world
        ann, admin = world.ann, world.admin
        card = await admin.run("homework", lesson="minimax", game="stag-hunt")
        await self._press(admin, card, _button(card, "homework-attend"))
        for due in ("3/4", "tomorrow"):
            form = await admin.press(card, _button(card, "homework-ask-due"))
            self._read(await admin.submit(form, due=due, zone="UTC"))
        await self._posts()
        post = next(each for each in world.posts() if "homework-start" in str(each.buttons))
        own = await self._press(ann, post, _button(post, "homework-start"))
        # Agree, and then open and answer each question.
        for _ in range(8):
            await self._press(ann, own, next(iter(own.buttons.values())))
        await self._explore(ann, own)
        await self._press(ann, await ann.run("help"), "help-topic:learn")
        await self._explore(admin, await admin.run("homework"))

    async def _new_leader(self):
        """Bob is given four perfect stages, so he overtakes Ann."""
        world = self._world
        await world.bob.run("tournament play")
        skipped = {"rounds": 80, "stage_scores": [20] * 4, "score": 80, "match_id": None}
        await world.execute(update(entries).filter_by(player_id=world.bob.id).values(skipped))
        await self._explore(world.bob, await world.bob.run("tournament play"))
        await self._posts()
        assert any(":leader" in str(post.buttons) for post in world.posts())

    async def _daily_post(self):
        admin = self._world.admin
        card = await admin.run("rps-admin setup")
        await self._press(admin, card, "setup-start:daily:0")
        await self._posts(timedelta(days=1))
        posts = (post for post in self._world.posts() if "daily-post" in str(post.buttons))
        await self._explore(admin, [*posts][-1])

    async def _explore(self, person, card):
        """Play out any game on the card, then try each kind of button that was not tried before."""
        waiting = []
        while isinstance(card, Shown):
            waiting += [(card, *each) for each in self._read(card)]
            card = await self._play(person, card)
        for card, custom_id, *values in waiting:
            kind = re.sub(r"-?[\d.,]+", "#", " ".join([custom_id, *values]))
            if not (self._tried[kind] or custom_id.startswith(_NEVER)):
                self._tried[kind] += 1
                await self._explore(person, await self._press(person, card, custom_id, *values))

    async def _play(self, person, card):
        moves = _moves(card)
        if not moves:
            return None
        name = moves[0].partition(":")[0]
        self._tried[name] += 1
        if self._tried[name] > 20 * _PLAYS_OF_A_KIND:
            return None
        return await self._press(person, card, moves[self._tried[name] % len(moves)])

    async def _duel(self, card):
        world = self._world
        await self._press(world.bob, card, next(iter(card.buttons.values())))
        while moves := _moves(card):
            await self._press(world.ann, card, moves[0])
            await self._press(world.bob, card, moves[-1])

    async def _poker_duel(self):
        ann, bob = self._world.ann, self._world.bob
        card = await ann.run("play", game="kuhn-poker", rival=bob.actor)
        await self._press(bob, card, next(iter(card.buttons.values())))
        [opens] = card.buttons.values()
        hands = [(person, await self._press(person, card, opens)) for person in (ann, bob)]
        while opens in card.buttons.values():
            for person, hand in hands:
                self._read(hand)
                if turns := [each for each in hand.buttons.values() if "duel-turn" in each]:
                    await self._press(person, hand, turns[-1])
            await self._posts(timedelta(seconds=5))

    async def _event(self, hosting):
        world = self._world
        self._read(hosting)
        await self._posts()
        card = world.posts()[-1]
        join, leave, start, cancel = card.buttons.values()
        people = (world.ann, world.bob, world.admin)
        await self._press(world.ann, card, leave)
        own = [await self._press(person, card, join) for person in people]
        await self._press(world.admin, card, cancel)
        await self._posts(timedelta(seconds=3))
        await self._press(world.admin, card, start)
        await self._press(world.ann, own[0], next(iter(own[0].buttons.values())))
        for _ in range(12):
            await self._posts(timedelta(seconds=3))
            for each in own:
                self._read(each)
            if not any(map(_moves, own)):
                break
            for index, (person, its) in enumerate(zip(people, own, strict=True)):
                # The second tap does not count, and the card says so.
                for move in _moves(its)[index % 2 :][:2]:
                    await self._press(person, its, move)
        await self._explore(world.admin, world.posts()[-1])

    async def _group_game(self, game):
        """Two treatments of one round each. Its cards' words differ little from game to game."""
        world = self._world
        await world.admin.run("live class", game=game, rounds=1)
        await self._posts()
        card = world.posts()[-1]
        join, _leave, start, _cancel, settings = card.buttons.values()
        people = (world.ann, world.bob, world.admin)
        own = [await self._press(person, card, join) for person in people]
        menus = await self._press(world.admin, card, settings)
        second = menus.menus[-1]
        await self._press(world.admin, menus, second["custom_id"], second["options"][1]["value"])
        await self._press(world.admin, card, start)
        for _ in range(6):
            await self._posts(timedelta(seconds=3))
            for resume in world.posts()[-1].buttons.values():
                if resume.endswith(":resume"):
                    await self._press(world.admin, card, resume)
            for person, its in zip(people, own, strict=True):
                self._read(its)
                ids = [
                    each["custom_id"] for each in its.components if each.get("disabled") is False
                ]
                if ids and ids[0].startswith("live-choose"):
                    for typed in ("?", "7"):
                        [form] = await world.at_once((person, its, ids[0]))
                        self._note([form.modal])
                        self._read(await person.submit(form, number=typed))
                elif ids and _MOVE.match(ids[0]):
                    await self._press(person, its, ids[0])
        # Or the host would meet the limit on posting.
        await self._posts(timedelta(minutes=1))

    async def _posts(self, later=None):
        await self._world.tick(later)
        for post in self._world.posts()[-3:]:
            self._read(post)

    async def _press(self, person, card, custom_id, *values):
        # A minute a press would expire duels, and none would meet the limit on sharing.
        self._world.now += timedelta(seconds=21 * ("share" in custom_id))
        [answer] = await self._world.at_once((person, card, custom_id, *values))
        self.pressed.add(custom_id.partition(":")[0])
        if not isinstance(answer, Shown):
            self._note([answer.modal])
            return None
        self._read(answer)
        return answer

    def _read(self, card):
        """Note its words, and give all that can be pressed or chosen on it but the moves."""
        self._note(card.message.components)
        buttons = [(each,) for each in card.buttons.values() if not _MOVE.match(each)]
        options = ((menu, each) for menu in card.menus for each in menu.get("options", ()))
        return buttons + [(menu["custom_id"], each["value"]) for menu, each in options]

    def _note(self, parts):
        for part in parts:
            for key in ("content", "label", "description", "placeholder", "title"):
                self.words.add(part.get(key) or "")
            for key in ("components", "options", "items"):
                self._note(part.get(key, ()))


_DILEMMA = {"game": "prisoners-dilemma", "rounds": 3, "pairing": "fixed"}


def _rival(world):
    return {"game": "stag-hunt", "rival": world.bob.actor}


def _button(card, action):
    return next(each for each in card.buttons.values() if each.startswith(f"{action}:"))


def _moves(card):
    return [each for each in card.buttons.values() if _MOVE.match(each)]
