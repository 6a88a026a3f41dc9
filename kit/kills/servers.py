"""People who set and do homework, run a league, or turn on the daily post.

After a kill they press the card that they have again, since they cannot know what was stored.
"""

import re
from datetime import timedelta
from random import Random

from kit.kills.evidence import Turn, named
from kit.kills.people import idle

LESSON = "minimax"
_PATIENCE = timedelta(minutes=2)


class _Server:
    def __init__(self, scene, guild):
        self.scene, self.seen, self.guild = scene, scene.seen, guild
        self.admin = _admin(scene, guild)
        self.card = None
        """The private card that is in use."""

    def after_outage(self):
        pass

    async def _run(self, person, command, **options):
        self.card = await self.scene.answer(await person.start_run(command, **options))

    async def _press(self, person, action, card=None):
        card = card or self.card
        self.card = await self.scene.answer(await person.start_click(card, _label(card, action)))

    def _offers(self, action):
        return self.card is not None and _label(self.card, action) is not None


def _admin(scene, guild):
    person = scene.discord.person(guild)
    person.manages_server = True
    return person


def _label(card, action):
    return next((label for label, it in card.buttons.items() if it.startswith(action)), None)


class DailyAdmins(_Server):
    """Turn on the daily post in one server after another."""

    def __init__(self, scene, guilds):
        super().__init__(scene, guilds[0])
        self._left = [_admin(scene, guild) for guild in guilds]
        self._guilds = {scene.discord.guild_ids[guild]: guild for guild in guilds}

    @property
    def kept_waiting(self):
        """Whether a server's first post is overdue."""
        return any(
            self.scene.now - since > _PATIENCE and not self.scene.posts(self._guilds[guild_id])
            for guild_id, since in self.seen.daily_since.items()
        )

    @property
    def done(self):
        return not self._left

    async def step(self):
        if self.done:
            await idle()
        elif self.card is None:
            await self._run(self._left[0], "rps-admin setup")
        elif "Post it here" in self.card.buttons:
            await self._press(self._left[0], "setup-start:daily")
        else:
            self.seen.daily_since[self._left.pop(0).guild_id] = self.scene.now
            self.card = None


class Course(_Server):
    """A teacher sets a lesson's questions, two students answer them, and so on."""

    def __init__(self, scene, guild):
        super().__init__(scene, guild)
        self.students = [scene.discord.person(guild) for _ in range(2)]
        self.random = Random(scene.random.random())
        self.assignment = None
        self._to_answer, self._asked = [], None

    @property
    def done(self):
        return self.assignment in self.seen.assigned and not (self._to_answer or self.card)

    async def step(self):
        await (self._study(self._to_answer[0]) if self._to_answer else self._set())

    async def _set(self):
        if self.card is None:
            await self._run(self.admin, "homework", lesson=LESSON)
            [self.assignment] = named(self.card, "Set due time")
        elif "Finished: " in self.card.text:
            self.seen.assigned.add(self.assignment)
            self._to_answer, self.card = [*self.students], None
        else:
            opened = await self.admin.start_click(self.card, "Set due time")
            await self.scene.acknowledgement(opened)
            # A click that is slow enough to be deferred cannot open a form.
            if opened.form is None:
                return
            typed = {"due": "20 Jan 2027 18:00", "zone": "UTC", "title": f"No {self.assignment}"}
            await self.scene.answer(await self.admin.start_submit(opened, **typed))

    async def _study(self, student):
        if self.card is None:
            post = self.scene.latest(self.guild)
            is_up = post and named(post, "Start") == [self.assignment]
            await (self._press(student, "homework-start", post) if is_up else idle())
        elif self._offers("homework-answer"):
            await self._answer(student)
        elif "All done" in self.card.text:
            self._to_answer.pop(0)
            self.card = None
        else:
            if chose := re.search(r"You chose (.+)\.\n", self.card.text):
                turn, labels = self._asked
                self.seen.confirmed.add(turn)
                self.seen.shown[turn].add((labels.index(chose[1]), "Right!" in self.card.text))
            onward = ("homework-agree", "homework-task", "homework-start")
            await self._press(student, next(filter(self._offers, onward)))

    async def _answer(self, student):
        labels = [label for label, it in self.card.buttons.items() if "homework-answer" in it]
        label = self.random.choice(labels)
        assignment, number, choice = named(self.card, label)
        self._asked = Turn(assignment, student.id, number), labels
        self.seen.press(self._asked[0], choice)
        await self.scene.answer(await student.start_click(self.card, label))


class League(_Server):
    """Three people enter their bots, an admin runs the league, and so on."""

    def __init__(self, scene, guild):
        super().__init__(scene, guild)
        self.members = [self.admin, *(scene.discord.person(guild) for _ in range(2))]
        self.league = None
        self._outside = [*self.members]

    @property
    def done(self):
        post = self.scene.latest(self.guild)
        return post is not None and named(post, "CSV") == [self.league]

    async def step(self):
        if self.done:
            self.league, self.card, self._outside = None, None, [*self.members]
        if self._outside:
            await self._enter(self._outside[-1])
        elif self._offers("arena-manage"):
            await self._press(self.admin, "arena-manage")
        elif self._offers("arena-run"):
            [self.league] = named(self.card, "Run it now")
            self.seen.entered |= {(self.league, each.id) for each in self.members}
            await self._press(self.admin, "arena-run")
        else:
            await idle()

    async def _enter(self, member):
        if self.card is None:
            await self._run(member, "arena", game="prisoners-dilemma")
        elif "Your bot is in" not in self.card.text:
            await self._press(member, "arena-enter")
        # The admin enters last, and runs the league from the same card.
        elif self._outside.pop() is not self.admin:
            self.card = None
