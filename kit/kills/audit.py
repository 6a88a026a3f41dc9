"""Compares what people were shown, and what was posted, with what is stored."""

import signal
from collections import Counter, defaultdict
from itertools import groupby
from types import SimpleNamespace

from sqlalchemy import select, text

from bot.app import SCHEMA
from bot.core.fairness import commitment
from bot.core.gauntlet import ALL_ROUNDS
from bot.core.opponents import memory
from bot.core.rps import ROUNDS, payoff
from bot.core.stored_games import load_game
from bot.db.address import is_sqlite
from bot.db.migrate import open_database
from bot.features.duels.rules import RATED_DUELS_A_PAIR, Skill, after_duel
from bot.features.live.rules import bracket
from bot.services.matches import to_match
from kit.kills.evidence import Turn
from kit.kills.people import GUESS


async def read_stored(address):
    """Each table's rows, under its name, and whether the database is `intact`."""
    db, stored = await open_database(address), SimpleNamespace(intact=True)
    async with db.read() as connection:
        if is_sqlite(db.url):
            stored.intact = await connection.scalar(text("PRAGMA integrity_check")) == "ok"
        for name, table in SCHEMA.tables.items():
            rows = (await connection.execute(select(table))).mappings()
            setattr(stored, name, [SimpleNamespace(**row) for row in rows])
    await db.close()
    return stored


def audit(seen, stored):
    """For each claim, whether it held in each case."""
    played = dict(_played(stored))
    return {
        **_choices(seen, stored, played),
        **_games(seen, stored),
        **_duels(seen, stored),
        **_tournaments(seen, stored),
        **_live_events(seen, stored),
        **_posts(seen, stored),
        "A process ran until it was killed": [code == -signal.SIGKILL for code in seen.exits],
        "Everyone finished, with no error, no rebuilt memory and no damage": [
            stored.intact
            and not seen.unfinished
            and not any(word in seen.log for word in ("rebuilding", "ERROR", "Traceback"))
        ],
    }


def _played(stored):
    """Each stored `Turn`, with the person's choice and the one that it met."""
    for row in stored.matches:
        for number, pair in enumerate(zip(row.moves, row.throws, strict=False), 1):
            yield Turn(row.id, row.player_id, number), pair
    for row in stored.daily_attempts:
        if row.guess is not None:
            yield Turn(row.match_id, row.player_id, GUESS), (row.guess, None)
    for row in stored.duels:
        for number, pair in enumerate(zip(row.challenger_moves, row.rival_moves, strict=False), 1):
            yield Turn(row.id, row.challenger_id, number), pair
            yield Turn(row.id, row.rival_id, number), pair[::-1]
    seats = {seat.id: seat for seat in stored.live_seats}
    for row in stored.live_plays:
        if row.pick is not None and (seat := seats.get(row.seat_id)):
            yield Turn(seat.event_id, seat.player_id, row.round), (row.pick, row.against)
    for event, match, first, players in _knockout_matches(stored):
        for number, pair in enumerate(match.throws, first):
            yield Turn(event.id, players[0], number), pair
            yield Turn(event.id, players[1], number), pair[::-1]


def _knockout_matches(stored):
    """Each with its event, the event's round in which it began, and its two players."""
    players = {(seat.event_id, seat.number): seat.player_id for seat in stored.live_seats}
    for event in stored.live_events:
        first = 1
        for stage in () if event.experiment else bracket.from_json(event.record):
            for match in stage:
                yield event, match, first, [players.get((event.id, n)) for n in match.entrants]
            first += max(map(_rounds_taken, stage))


def _rounds_taken(match):
    return len(match.throws) + (match.ending is bracket.Ending.FORFEIT)


def _unopposed(stored):
    """Turns whose choice is rightly not kept, because the other side never made theirs."""
    for row in stored.duels:
        if row.status in ("forfeited", "stopped"):
            for player in (row.challenger_id, row.rival_id):
                yield Turn(row.id, player, len(row.rival_moves) + 1)
    for event, match, first, players in _knockout_matches(stored):
        if match.ending is bracket.Ending.FORFEIT and match.winner:
            winner = players[match.entrants.index(match.winner)]
            yield Turn(event.id, winner, first + len(match.throws))


def _choices(seen, stored, played):
    kept = {*played, *_unopposed(stored)}
    return {
        "A round that was shown is stored as shown": [
            pairs == {played.get(turn)} for turn, pairs in seen.shown.items()
        ],
        "A choice that was confirmed is stored": [turn in kept for turn in seen.confirmed],
        "A stored choice was pressed for that round, and not after one was confirmed": [
            own in seen.pressed.get(turn, ()) for turn, (own, _) in played.items()
        ],
    }


def _games(seen, stored):
    casual = [row for row in stored.matches if row.kind in ("casual", "table")]
    casual.sort(key=lambda row: (row.player_id, row.seq))
    attempts = _grouped(stored.daily_attempts, "match_id")
    return {
        "A stored throw fits the one commitment shown": [
            seen.seals.get((row.id, number)) == {commitment(sealed)}
            for row in stored.matches
            for number, sealed in enumerate(to_match(row).sealed_texts, 1)
        ],
        "A game was resumed and played to its end": [
            row.status == "finished" and len(row.moves) == ROUNDS for row in casual
        ],
        "A memory equals a replay of its games": [
            _remembers(list(own)) for _, own in groupby(casual, lambda row: row.player_id)
        ],
        "A daily puzzle has one attempt, with the score that was shown": [
            len(attempts[row.id]) == 1
            and seen.points.get(row.id, {None}) == {attempts[row.id][0].points}
            and row.status == ("finished" if row.id in seen.points else "given_up")
            for row in stored.matches
            if row.kind == "daily"
        ],
    }


def _remembers(rows):
    games = [memory.PastGame(row.settings, row.moves, row.throws) for row in rows]
    return rows[-1].memory == memory.replay(
        rows[-1].opponent, None, games, load_game(rows[-1].game)
    )


def _duels(seen, stored):
    skills, meetings = defaultdict(Skill), Counter()
    decided = [row for row in stored.duels if row.winner is not None and row.rival_moves]
    for row in sorted(decided, key=lambda row: row.ended_at):
        pair = (row.challenger_id, row.rival_id)
        meetings[pair] += 1
        if not row.game and meetings[pair] <= RATED_DUELS_A_PAIR:
            winner, loser = pair[row.winner], pair[1 - row.winner]
            skills[winner], skills[loser] = after_duel(skills[winner], skills[loser])
    ratings = {row.player_id: Skill(row.mu, row.sigma) for row in stored.ratings}
    return {
        "A duel ended, and its card says how": [
            any(_last_words(row) in card for card in seen.duel_cards.get(row.id, ()))
            for row in stored.duels
        ],
        "A rating equals a replay of its duels": [
            ratings.get(player) == skills.get(player) for player in {*ratings, *skills}
        ],
    }


def _last_words(duel):
    results = list(map(payoff, duel.challenger_moves, duel.rival_moves))
    score = sorted((results.count(1), results.count(-1)), reverse=True)
    words = {
        "won": "Duel won {}–{}".format(*score),
        "finished": "Together: ",
        "forfeited": "Duel won by forfeit",
        "stopped": "Stopped in round",
        "expired": "not accepted in time",
        "void": "abandoned",
    }
    return words.get(duel.status, "It is still under way")


def _tournaments(seen, stored):
    games = {row.id: row for row in stored.matches if row.kind == "stage"}
    entries = _grouped(stored.tournament_entries, "tournament_id")

    def adds_up(entry):
        shown = seen.stages.get((entry.tournament_id, entry.player_id), ())
        stages = sorted((games[key] for key in shown if key in games), key=lambda row: row.seq)
        scores = [sum(map(payoff, row.moves, row.throws)) for row in stages if row.moves]
        return (
            len({row.opponent for row in stages}) == len(stages)
            and entry.rounds == sum(len(row.moves) for row in stages)
            and (entry.stage_scores, entry.score) == (scores, sum(scores))
        )

    def was_ranked(tournament):
        own = entries[tournament.id]
        merits = [(entry.rounds == ALL_ROUNDS, entry.score) for entry in own]
        places = [1 + sum(other > merit for other in merits) for merit in merits]
        counts = (len(own), sum(finished for finished, _ in merits))
        return (
            tournament.due_at is None
            and (tournament.entrants, tournament.finishers) == counts
            and [entry.place for entry in own] == places
        )

    return {
        "A tournament entry is the sum of its stages, each played once": [
            adds_up(entry) for entry in stored.tournament_entries
        ],
        "A tournament closed, with places that follow from its entries": [
            was_ranked(tournament) for tournament in stored.tournaments
        ],
    }


def _live_events(seen, stored):
    seats = _grouped(stored.live_seats, "event_id")
    plays = _grouped(stored.live_plays, "seat_id")
    last_round = {
        event.id: first - 1 + _rounds_taken(match)
        for event, match, first, _ in _knockout_matches(stored)
    }

    def was_scored_once(event):
        if not event.experiment:
            return event.status == "finished" and event.round == last_round.get(event.id)
        rounds = list(range(1, event.round + 1))
        return (
            event.status == ("finished" if event.round == event.length else "abandoned")
            and len(event.record) == event.round
            and all(
                sorted(row.round for row in plays[seat.id]) == rounds for seat in seats[event.id]
            )
        )

    return {
        "Someone who was told that they had joined has one seat": [
            [seat.player_id for seat in seats[event]].count(player) == 1
            for event, player in seen.joined
        ],
        "A live event ran to its end, with each round scored once": [
            was_scored_once(event) for event in stored.live_events
        ],
    }


def _posts(seen, stored):
    # The words that each post must end with. A reminder that would be late is rightly left out.
    owed, allowed = {}, {}
    for row in stored.tournaments:
        owed["tournament", row.id, "opening"] = "has closed"
        allowed["tournament", row.id, "reminder"] = "closed on"
        if row.entrants:
            players = f"{row.entrants} player{'s' * (row.entrants > 1)}"
            owed["tournament", row.id, "results"] = f"{players}, {row.finishers} finished"
    for row in stored.live_events:
        owed["live", row.id, "0"] = "The result is further down"
        owed["live", row.id, "1"] = _result_words(row, stored)
    counts, last_words = Counter(post.key for post in seen.posts), owed | allowed
    return {
        "A post that was owed was sent": [key in counts for key in owed],
        "A post was sent once": [count == 1 for count in counts.values()],
        "A post ended up saying what is stored": [
            post.key in last_words and last_words[post.key] in post.text for post in seen.posts
        ],
    }


def _result_words(event, stored):
    if event.experiment:
        return f"{event.dealt} players · {len(event.record)} round"
    winner = bracket.from_json(event.record)[-1][0].winner if event.record else None
    own = (seat for seat in stored.live_seats if seat.event_id == event.id)
    names = [seat.name for seat in own if winner and seat.number == winner]
    return f"{names[0]} is the champion" if names else "No champion"


def _grouped(rows, column):
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups
