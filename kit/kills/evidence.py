"""What people pressed and were shown, read from the cards alone."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from kit.standin_payloads import walk

MIDNIGHT = datetime(2027, 1, 6, tzinfo=UTC)
"""Every run passes it, which changes the daily puzzle."""


def _sets():
    return defaultdict(set)


class Turn(NamedTuple):
    """One person's one chance to choose, in a game, a duel, a live event or homework."""

    game: int
    player: int
    number: int


@dataclass
class Posted:
    """A message that the bot sent to a channel."""

    key: tuple[str, int, str]
    """From the button that marked it when it arrived: the feature, its subject and which post."""
    text: str = ""
    """As it stood at the end."""


@dataclass
class Evidence:
    pressed: dict = field(default_factory=_sets)
    """By `Turn`, the choices that may count: those up to the first that was confirmed."""
    confirmed: set = field(default_factory=set)
    """Each `Turn` for which a card said that a choice had been taken."""
    shown: dict = field(default_factory=_sets)
    """By `Turn`, the pairs shown as played: their choice, and the other's or its points."""
    boards: dict = field(default_factory=_sets)
    """By `Turn` of a tree or a group game, the round, the total and any card that was held."""
    seals: dict = field(default_factory=_sets)
    """By game and round."""
    points: dict = field(default_factory=_sets)
    """By daily puzzle."""
    stages: dict = field(default_factory=_sets)
    """By tournament and player, the games that were shown as their stages."""
    duel_cards: dict = field(default_factory=dict)
    """By duel, the text that each of its cards had at the end."""
    joined: set = field(default_factory=set)
    """The live event and the player, for each who was told that they were in."""
    assigned: set = field(default_factory=set)
    """Each assignment that a teacher was told had been posted."""
    entered: set = field(default_factory=set)
    """The league and the player, for each who was told that their bot was in."""
    daily_since: dict = field(default_factory=dict)
    """By server, when its admin was told that the daily post was on."""
    posts: list = field(default_factory=list)
    log: str = ""
    exits: list = field(default_factory=list)
    """The exit status of each process that was killed."""
    sends_cut: Counter = field(default_factory=Counter)
    """By feature, the kills that came between Discord taking a post and the bot hearing so."""
    hands_cut: int = 0
    """Kills that came between someone's two moves in a hand of poker."""
    unfinished: list = field(default_factory=list)
    """Whoever could not finish once the kills were over."""

    def press(self, turn, choice):
        if turn not in self.confirmed:
            self.pressed[turn].add(choice)

    def read_rounds(self, card, game, players, options, latest):
        """Note what a card's picture shows. One on a table has only round `latest`."""
        alt = alt_text(card)
        orders = [side.split(", ") for side in re.findall(r"in order: ([a-z, ]+)\.", alt)]
        rounds = list(zip(*orders, strict=True))
        rounds = rounds or re.findall(r"Last round: (.+) against (.+)", alt)
        # A picture holds the last twenty, and a long duel has more.
        for number, names in enumerate(rounds, latest - len(rounds) + 1):
            pair = tuple(
                [each.lower() for each in side].index(name.lower())
                for side, name in zip(options, names, strict=True)
            )
            for player, seen in zip(players, (pair, pair[::-1]), strict=False):
                self.shown[Turn(game, player, number)].add(seen)


def alt_text(card):
    items = (item for part in walk(card.payload["components"]) for item in part.get("items", ()))
    return "\n".join(item.get("description", "") for item in items)


def named(card, label):
    """The numbers in a button's id."""
    return [int(each) for each in card.buttons[label].split(":") if each.isdecimal()]
