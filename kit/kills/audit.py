"""Compares what people were shown, and what was posted, with what is stored."""

import signal
from collections import Counter, defaultdict
from dataclasses import asdict
from datetime import timedelta
from itertools import groupby
from types import SimpleNamespace

from sqlalchemy import select, text

from bot.app import SCHEMA
from bot.core import engine
from bot.core.fairness import commitment
from bot.core.gauntlet import ALL_ROUNDS
from bot.core.opponents import memory
from bot.core.rps import ROUNDS, payoff
from bot.core.stored_games import load_game
from bot.db.address import is_sqlite
from bot.db.migrate import open_database
from bot.features.arena.rules import league
from bot.features.arena.rules import text as designs
from bot.features.arena.rules.house import HOUSE
from bot.features.duels.rules import RATED_DUELS_A_PAIR, Skill, after_duel
from bot.features.lessons.course.questions import QUIZ_LENGTH
from bot.features.live.rules import bracket
from bot.features.live.rules.groups import Group
from bot.services.matches import to_match
from kit.kills.evidence import MIDNIGHT, Turn
from kit.kills.people import GUESS

# A daily post that is still unsent at midnight is rightly dropped.
_TIME_TO_POST = timedelta(minutes=8)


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
        **_boards(seen, stored),
        **_duels(seen, stored),
        **_tournaments(seen, stored),
        **_live_events(seen, stored),
        **_group_rounds(stored),
        **_homework(seen, stored),
        **_leagues(seen, stored),
        **_posts(seen, stored),
        "A process ran until it was killed": [code == -signal.SIGKILL for code in seen.exits],
        "Everyone finished, with no error, no rebuilt memory and no damage": [
            stored.intact
            and not seen.unfinished
            and not any(word in seen.log for word in ("rebuilding", "ERROR", "Traceback"))
        ],
    }


def _played(stored):
    """Each stored `Turn`, with the person's choice and what it met or earned."""
    for row in stored.matches:
        for number, pair in enumerate(zip(row.moves, row.throws, strict=False), 1):
            yield Turn(row.id, row.player_id, number), pair
        if row.steps:
            match = to_match(row)
            moves = [move for played in match.rounds for move in played.moves]
            for number, move in enumerate([*moves, *match.moves_so_far], 1):
                yield Turn(row.id, row.player_id, number), (move, None)
    for row in stored.homework_work:
        yield Turn(row.assignment_id, row.player_id, row.number), (row.choice, row.points)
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
            outcome = row.against if row.points is None else row.points
            yield Turn(seat.event_id, seat.player_id, row.round), (row.pick, outcome)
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
    remembered = [row for row in casual if not row.fresh]
    attempts = _grouped(stored.daily_attempts, "match_id")
    return {
        "A stored throw fits the one commitment shown": [
            seen.seals.get((row.id, number)) == {commitment(sealed)}
            for row in stored.matches
            for number, sealed in enumerate(to_match(row).sealed_texts, 1)
        ],
        "A game was resumed and played to its end": [
            row.status == "finished" and len(to_match(row).rounds) == ROUNDS for row in casual
        ],
        "A memory equals a replay of its games": [
            _remembers(list(own)) for _, own in groupby(remembered, lambda row: row.player_id)
        ],
        "A daily puzzle has one attempt, with the score that was shown": [
            len(attempts[row.id]) == 1 and _scored_as_shown(seen, row, *attempts[row.id])
            for row in stored.matches
            if row.kind == "daily"
        ],
    }


def _scored_as_shown(seen, row, attempt):
    if row.id in seen.points:
        return row.status == "finished" and seen.points[row.id] == {attempt.points}
    # If a guess's answer is lost at midnight, running the command again gives the next puzzle.
    turn = Turn(row.id, row.player_id, GUESS)
    if turn in seen.pressed and turn not in seen.confirmed and attempt.points is not None:
        return row.status == "finished"
    return row.status == "given_up" and attempt.points is None


def _remembers(rows):
    games = [
        memory.PastGame(row.settings, row.moves, row.throws, to_match(row).hands * bool(row.steps))
        for row in rows
    ]
    return rows[-1].memory == memory.replay(
        rows[-1].opponent, None, games, load_game(rows[-1].game)
    )


def _boards(seen, stored):
    boards = {}
    for match in (to_match(row) for row in stored.matches if row.steps):
        game, hands = match.game, match.hands
        steps = [at for at, played in enumerate(match.rounds) for _ in played.moves]
        for number, at in enumerate(steps, 1):
            board = at + 1, engine.totals(game, hands[:at])[0], _held(game, hands[at])
            boards[Turn(match.id, match.player_id, number)] = board
    return {
        "A step of a tree or a group game showed the stored round, total and card": [
            shown == {boards.get(turn)} for turn, shown in seen.boards.items()
        ]
    }


def _held(game, hand):
    """The initial of the player's card, in poker."""
    if not getattr(game, "is_poker", False):
        return ""
    cards, _bets = game.cards_and_bets[game.node(hand)]
    return cards[game.side][0]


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


def _group_rounds(stored):
    seats, plays = {seat.id: seat for seat in stored.live_seats}, defaultdict(dict)
    for row in stored.live_plays:
        if row.pick is not None:
            place = row.group_index, row.position
            plays[seats[row.seat_id].event_id, row.round][place] = row.pick, row.points

    def by_people(hands):
        return {
            (index, seat): (group.move(seat), float(group.game.payoff(group.hand, seat)))
            for index, group in enumerate(map(Group.from_json, hands))
            for seat in range(group.game.seats)
            if seat not in group.bots
        }

    return {
        "A group's round holds its people's picks, and paid them by its rules": [
            by_people(row.hands) == plays[row.event_id, row.round]
            for row in stored.live_group_rounds
        ]
    }


def _homework(seen, stored):
    posted = [row.id for row in stored.homework_assignments if row.postings == 1]
    work = _grouped(stored.homework_work, "assignment_id")
    students = [row.player_id for row in stored.homework_students if row.agreed]
    return {
        "Homework that was set is stored once, and so is each student's every answer": [
            key in posted
            and sorted((row.player_id, row.number) for row in work[key])
            == [(player, number) for player in sorted(students) for number in range(QUIZ_LENGTH)]
            for key in {*posted, *seen.assigned}
        ]
    }


def _leagues(seen, stored):
    entries = _grouped(stored.arena_entries, "league_id")

    def replays(row):
        own = sorted(entries[row.id], key=lambda entry: entry.id)
        bots = [*(designs.read(entry.design) for entry in own), *HOUSE[row.game]]
        return (
            row.results is not None
            and [entry.seat for entry in own] == list(range(len(own)))
            and row.results == asdict(league.play(bots, row.seed, row.results["games"]))
        )

    return {
        "A bot that was entered is in its league once": [
            [entry.player_id for entry in entries[key]].count(player) == 1
            for key, player in seen.entered
        ],
        "A league was played, and equals a replay from its seed": [
            replays(row) for row in stored.arena_leagues
        ],
    }


def _daily_posts(seen, stored):
    """Each post's key and words, and whether it was owed."""
    channels = {row.guild_id: row.channel_id for row in stored.daily_channels}
    today = MIDNIGHT.date()
    for guild_id, since in seen.daily_since.items():
        for day in (today - timedelta(days=1), today):
            players = sum(
                (row.guild_id, row.day) == (guild_id, day - timedelta(days=1))
                for row in stored.daily_attempts
                if row.points is not None
            )
            words = f"Yesterday: {players} player" if players else "start a server streak"
            is_owed = day == today or since < MIDNIGHT - _TIME_TO_POST
            yield ("daily", channels.get(guild_id), day.isoformat()), words, is_owed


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
    for row in stored.homework_assignments:
        if row.postings:
            owed["homework", row.id, ""] = f"{row.title}\nDue <t:{int(row.due_at.timestamp())}:"
    for row in stored.arena_leagues:
        owed["arena", row.id, ""] = f"`#{row.results['places'][0] if row.results else '?'} "
    for key, words, is_owed in _daily_posts(seen, stored):
        (owed if is_owed else allowed)[key] = words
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
