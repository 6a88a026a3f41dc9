import copy
import sys

import pytest

from kit.kills.audit import audit, read_stored
from kit.kills.storm import survive

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It forks the bot")


def _set(table, **values):
    def damage(_seen, stored):
        for row in getattr(stored, table):
            vars(row).update(values)

    return damage


def _lose_rounds(_seen, stored):
    for row in stored.matches:
        row.moves, row.throws = row.moves[:1], row.throws[:1]


def _misdraw(seen, _stored):
    seen.seals = dict.fromkeys(seen.seals, frozenset("0"))


def _misword(seen, _stored):
    for post in seen.posts:
        post.text = ""


# For each claim, by its first words, a fault that it must notice.
_FAULTS = {
    "A round that was shown": _lose_rounds,
    "A choice that was confirmed": _lose_rounds,
    "A stored choice": lambda seen, _: seen.pressed.clear(),
    "A stored throw": _misdraw,
    "A game was resumed": _lose_rounds,
    "A memory": _set("matches", memory=b""),
    "A daily puzzle": _set("daily_attempts", points=-1),
    "A duel": lambda seen, _: seen.duel_cards.clear(),
    "A rating": _set("ratings", mu=0),
    "A tournament entry": _set("tournament_entries", rounds=999),
    "A tournament closed": _set("tournament_entries", place=9),
    "Someone who": lambda _, stored: stored.live_seats.extend(stored.live_seats),
    "A live event": lambda _, stored: stored.live_plays.extend(stored.live_plays),
    "A post that was owed": lambda seen, _: seen.posts.clear(),
    "A post was sent once": lambda seen, _: seen.posts.append(seen.posts[0]),
    "A post ended up": _misword,
    "A process": lambda seen, _: seen.exits.append(1),
    "Everyone finished": lambda seen, _: seen.unfinished.append("Player"),
}


@pytest.mark.processes
async def test_nothing_is_lost_or_doubled_when_the_bot_is_killed(tmp_path):
    address = f"sqlite:///{tmp_path / 'rpsbot.db'}"
    evidence = await survive(tmp_path, address, kills=2), await read_stored(address)
    claims = audit(*evidence)
    assert not [claim for claim, cases in claims.items() if not (cases and all(cases))]

    for claim in claims:
        [fault] = [fault for words, fault in _FAULTS.items() if claim.startswith(words)]
        damaged = copy.deepcopy(evidence)
        fault(*damaged)
        assert not all(audit(*damaged)[claim]), claim
