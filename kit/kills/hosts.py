"""People who run tournaments and live events, and those who sit in a live event."""

import asyncio
import re
from random import Random
from types import MappingProxyType

from kit.crowd import THROWS
from kit.kills.evidence import Turn, named
from kit.kills.people import idle

# The stand-in, like Discord, limits edits to a message that is an hour old.
_LONGEST_WEEK = 45 * 60
_ONE_OFF_MINUTES = 15


class Organiser:
    """Runs one tournament after another: weeks that are closed by hand, or timed one-offs."""

    def __init__(self, scene, guild, entrants, *, weekly):
        self.scene, self.guild, self.entrants, self.weekly = scene, guild, entrants, weekly
        self.person = scene.discord.person(guild)
        self.done = False
        self._opened_after = -1
        """How many openings there had been when a command to open the next was last answered."""
        self._asked_at = {}
        """When that command was first run, by the same count."""

    @property
    def kept_waiting(self):
        """Whether a one-off is a third over, with its opening yet to be posted."""
        asked_at = self._asked_at.get(len(self.scene.posts(self.guild, "opening")))
        return asked_at is not None and self.scene.skipped.value - asked_at > 20 * _ONE_OFF_MINUTES

    def after_outage(self):
        pass

    async def step(self):
        openings = self.scene.posts(self.guild, "opening")
        last = openings[-1] if openings else None
        closed = last is not None and "has closed" in last.text
        if self.scene.ending and all(entrant.done for entrant in self.entrants):
            self.done = await self._stop_once_announced(last, len(openings))
        elif self._opened_after < len(openings) and (not last or (closed and not self.weekly)):
            if self.weekly:
                await self._run("tournament-admin schedule")
            else:
                self._asked_at.setdefault(len(openings), self.scene.skipped.value)
                await self._run("tournament-admin once", minutes=_ONE_OFF_MINUTES)
            self._opened_after = len(openings)
        # The answer to an earlier close may have been lost, and a second would end the next week.
        elif (
            self.weekly and last and not closed and self._is_over(last) and await self._is_on(last)
        ):
            await self._run("tournament-admin close")
        await idle()

    async def _stop_once_announced(self, last, count):
        title = await self._open_title()
        if title and (self._opened_after == count or not await self._is_on(last)):
            return False
        await self._run("tournament-admin stop")
        return True

    def _is_over(self, opening):
        tournament = named(opening, "Play")
        finished = all(entrant.finished == tournament for entrant in self.entrants)
        return finished or self.scene.age(opening) > _LONGEST_WEEK

    async def _is_on(self, opening):
        """Whether this post is that of the open tournament."""
        title = await self._open_title()
        heading = f"{title} is open" if self.weekly else "is open"
        return bool(title) and heading in opening.text

    async def _open_title(self):
        found = re.search("### (.+): standings", (await self._run("tournament standings")).text)
        return found and found[1]

    async def _run(self, command, **options):
        return await self.scene.answer(await self.person.start_run(command, **options))


class Room:
    """A host and their guests, at one class or knockout after another."""

    moves = MappingProxyType({label: move for move, label in enumerate(THROWS)})

    def __init__(self, scene, guild, guests, command, **options):
        self.scene, self.seen, self.guild = scene, scene.seen, guild
        self.host = scene.discord.person(guild)
        self.guests = [scene.discord.person(guild) for _ in range(guests)]
        self.command, self.options = command, options
        self.random = Random(scene.random.random())
        self.own_cards = {}
        """Each guest's private cards, with the event."""
        self._latest = {}
        """The private card that each guest was last given."""
        self._asked = self._opened = False
        self._tried, self._away = set(), {}

    @property
    def card(self):
        return self.scene.latest(self.guild)

    @property
    def done(self):
        return not self._asked and self.card is not None and "My result" in self.card.buttons

    def after_outage(self):
        self.look()
        self._tried.clear()

    async def step(self):
        self.look()
        card = self.card
        buttons = card.buttons if card else {}
        if "Start" in buttons:
            self._asked = self._opened = False
            await self._gather(card)
        elif "End round" in buttons:
            await self._play(card, *named(card, "End round"))
        elif (card is None or "My result" in buttons) and not self._opened:
            self._asked = True
            answer = await self.scene.answer(
                await self.host.start_run(self.command, **self.options)
            )
            self._opened = "lobby is opening" in answer.text or "already" in answer.text
        await idle()

    async def _gather(self, card):
        event = named(card, "Join")[0]
        if outside := [each for each in self.guests if (event, each.id) not in self.seen.joined]:
            for guest in outside:
                exchange = await guest.start_click(card, "Join")
                if "You are in" in (await self.scene.answer(exchange)).text:
                    self.seen.joined.add((event, guest.id))
                self._keep(exchange.card, event, guest)
                if "Start" not in card.buttons:
                    return
        elif self._first_try("Start", event):
            await self.scene.acknowledgement(await self.host.start_click(card, "Start"))

    async def _play(self, card, event, number):
        await asyncio.gather(*(self._pick(guest, card, event, number) for guest in self.guests))
        ending = self._first_try("End", event, number) and self.random.random() < 0.1
        if ending and "End round" in card.buttons:
            await self.scene.acknowledgement(await self.host.start_click(card, "End round"))

    async def _pick(self, guest, card, event, number):
        """`number` is the shared card's round. A private card that is behind it is fetched anew."""
        own = self._latest.get(guest)
        if _round_on(own)[0] != event or _round_on(own)[1] < number:
            if "Play" in card.buttons and self._first_try("Play", event, guest.id, number):
                answer = await self.scene.answer(await guest.start_click(card, "Play"))
                self._keep(answer, event, guest)
            return
        turn = Turn(event, guest.id, _round_on(own)[1])
        # Now and then someone sits a round out, or presses again to change their mind.
        away = self._away.setdefault(turn, self.random.random() < 0.05)
        again = turn not in self.seen.confirmed or self.random.random() < 0.1
        if self._first_try(turn) and again and not away:
            label = self.random.choice([*self.moves])
            self.seen.press(turn, self.moves[label])
            self._keep(await self.scene.answer(await guest.start_click(own, label)), event, guest)

    def _keep(self, own, event, guest):
        self._latest[guest], self.own_cards[own] = own, (event, guest.id)
        self.look()

    def look(self):
        for own, (event, player) in self.own_cards.items():
            if locked := re.search(r"🔒 .*\*\*(\w+)", own.text):
                self._confirm(Turn(event, player, _round_on(own)[1]), locked[1])
            for number, pair in self._results_on(own):
                self.seen.shown[Turn(event, player, number)].add(pair)
        self.own_cards = dict(list(self.own_cards.items())[-3 * len(self.guests) :])

    def _results_on(self, own):
        for move, met, number in re.findall(r"(\w+) vs (\w+): .*\n.*Round (\d+), with", own.text):
            yield int(number), (self.moves[move], self.moves[met])

    def _confirm(self, turn, name):
        self.seen.confirmed.add(turn)
        self.seen.pressed[turn] &= {self.moves[name]}

    def _first_try(self, *what):
        """True once for each process, since an answer may have been lost with the last."""
        is_new = what not in self._tried
        self._tried.add(what)
        return is_new


class EffortRoom(Room):
    """A class that plays a group game, minimum effort."""

    moves = MappingProxyType({str(effort): effort for effort in range(1, 8)})

    def _results_on(self, own):
        result = r"Round (\d+): \*\*\+?(\d+)\*\*\n.*yours was (\d)"
        for number, points, effort in re.findall(result, own.text):
            yield int(number), (int(effort), int(points))


def _round_on(own):
    """The event and the round that a private card has buttons for."""
    picks = [label for label, it in own.buttons.items() if "live-pick:" in it] if own else []
    return named(own, picks[0])[:2] if picks else (None, None)
