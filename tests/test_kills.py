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


def _double(table):
    return lambda _seen, stored: getattr(stored, table).extend(getattr(stored, table))


def _lose_rounds(_seen, stored):
    for row in stored.matches:
        row.moves, row.throws = row.moves[:1], row.throws[:1]


def _misdraw(seen, _stored):
    seen.seals = dict.fromkeys(seen.seals, frozenset("0"))


def _misword(feature):
    def damage(seen, _stored):
        for post in (post for post in seen.posts if post.key[0] == feature):
            post.text = ""

    return damage


def _drop_posts(feature):
    def damage(seen, _stored):
        seen.posts = [post for post in seen.posts if post.key[0] != feature]

    return damage


def _double_post(feature):
    return lambda seen, _: seen.posts.append(next(p for p in seen.posts if p.key[0] == feature))


def _lose_steps(_seen, stored):
    for row in (row for row in stored.matches if row.steps):
        row.steps, row.salts, row.mixes = "[[]]", b"", b""


def _deal_again(_seen, stored):
    for row in (row for row in stored.matches if row.steps and "Jack" in row.game):
        row.salts = row.salts[::-1]


def _forget_trees(_seen, stored):
    for row in (row for row in stored.matches if row.steps):
        row.memory = b""


def _forget_groups(_seen, stored):
    stored.live_plays = [row for row in stored.live_plays if row.points is None]


_POSTERS = ("tournament", "live", "homework", "daily", "arena")
# For each claim, by its first words, the faults that it must notice.
_FAULTS = {
    "A round that was shown": [_lose_rounds, _forget_groups, _set("homework_work", points=9)],
    "A choice that was confirmed": [
        _lose_rounds,
        _lose_steps,
        _forget_groups,
        lambda _, stored: stored.homework_work.pop(),
    ],
    "A stored choice": [lambda seen, _: seen.pressed.clear(), _set("homework_work", choice=9)],
    "A stored throw": [_misdraw, _deal_again],
    "A game was resumed": [_lose_rounds, _lose_steps],
    "A memory": [_set("matches", memory=b""), _forget_trees],
    "A daily puzzle": [_set("daily_attempts", points=-1)],
    "A step": [_lose_steps, _deal_again],
    "A duel": [lambda seen, _: seen.duel_cards.clear()],
    "A rating": [_set("ratings", mu=0)],
    "A tournament entry": [_set("tournament_entries", rounds=999)],
    "A tournament closed": [_set("tournament_entries", place=9)],
    "Someone who": [_double("live_seats")],
    "A live event": [_double("live_plays"), _forget_groups],
    "A group's round": [_forget_groups, _set("live_plays", points=-1)],
    "Homework": [_double("homework_work"), _set("homework_assignments", postings=2)],
    "A bot that": [_double("arena_entries"), lambda _, stored: stored.arena_entries.pop()],
    "A league": [_set("arena_leagues", seed=-1), _set("arena_leagues", results=None)],
    "A post that was owed": [*map(_drop_posts, _POSTERS)],
    "A post was sent once": [*map(_double_post, _POSTERS)],
    "A post ended up": [*map(_misword, _POSTERS)],
    "A process": [lambda seen, _: seen.exits.append(1)],
    "Everyone finished": [lambda seen, _: seen.unfinished.append("Player")],
}


@pytest.mark.processes
async def test_nothing_is_lost_or_doubled_when_the_bot_is_killed(tmp_path):
    address = f"sqlite:///{tmp_path / 'rpsbot.db'}"
    evidence = await survive(tmp_path, address, kills=2), await read_stored(address)
    claims = audit(*evidence)
    assert not [claim for claim, cases in claims.items() if not (cases and all(cases))]

    for claim in claims:
        [faults] = [faults for words, faults in _FAULTS.items() if claim.startswith(words)]
        for number, fault in enumerate(faults):
            damaged = copy.deepcopy(evidence)
            fault(*damaged)
            assert not all(audit(*damaged)[claim]), (claim, number)
