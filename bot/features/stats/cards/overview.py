"""The first page: the record, streaks and luck. Also the card that Share posts."""

from collections.abc import Sequence

from bot.chat.actions import Action
from bot.chat.cards import Card, Picture, button, lines, plain
from bot.chat.heavy import compute, draw
from bot.chat.interaction import Interaction
from bot.chat.links import PLAY
from bot.core.evidence import LUCK_ALARMS
from bot.core.opponents.catalog import OPPONENTS
from bot.core.record import EndedGame, Record, summarise
from bot.core.wording import counted
from bot.features.play.cards.analysis import THEY, Voice
from bot.features.stats.cards import parts
from bot.features.stats.pictures.record import record_chart
from bot.features.stats.service import Scope
from bot.i18n import chance, listed, signed

SHARE = Action[str]("share-stats")

# Below this chance, "It could be luck" looks wrong unless the card says how high the bar is.
_LOOKS_RARE = 0.05
_STREAK_NOUNS = {1: ("win", "wins"), 0: ("draw", "draws"), -1: ("loss", "losses")}


async def overview_card(interaction: Interaction, scope: Scope, games: Sequence[EndedGame]) -> Card:
    record = await compute(interaction, summarise, games)
    voice = parts.voice_for(scope)
    return Card(
        lines(parts.heading(scope, "statistics"), _totals(record)),
        await _picture(interaction, record),
        _by_opponent(record),
        _luck(record),
        _streaks(record),
        await parts.duel_line(interaction, scope),
        _looks(record, voice, "Luck and streaks leave out"),
        parts.tabs(scope, "Overview"),
        [
            parts.play_button(scope),
            button("Share", SHARE(scope.opponent)) if scope.is_own else None,
        ],
    )


async def shared_card(interaction: Interaction, scope: Scope, games: Sequence[EndedGame]) -> Card:
    record = await compute(interaction, summarise, games)
    return Card(
        lines(
            f"### Statistics{parts.against(scope)}",
            f"-# Shared by {plain(interaction.user.display_name)}",
            _totals(record),
            _looks(record, THEY, "Includes"),
        ),
        await _picture(interaction, record),
        [button("Play it yourself", PLAY(scope.opponent), "primary")],
    )


def _totals(record: Record) -> str:
    games, rounds = record.games, record.rounds
    return lines(
        f"**{counted(games.total, 'game')}:** "
        f"won {games.wins:,}, lost {games.losses:,}, drew {games.ties:,}",
        f"-# {counted(rounds.total, 'round')}: "
        f"won {rounds.wins:,}, lost {rounds.losses:,}, tied {rounds.ties:,}",
    )


async def _picture(interaction: Interaction, record: Record) -> Picture | None:
    faced = listed(dict.fromkeys(OPPONENTS[name].title for name, _ in record.against))
    words = (
        f"Chart of the running score against {faced}: "
        f"{signed(record.rounds.net)} after {counted(record.rounds.total, 'round')}."
    )
    return await draw(interaction, words, record_chart, record.running_score)


def _by_opponent(record: Record) -> str:
    # Not a table, which a phone would cut off.
    rows = ["-# Games won–lost–drawn"]
    for name, kind in OPPONENTS.items():
        for looked in (False, True):
            if tally := record.against.get((name, looked)):
                label = kind.title + " (looked)" * looked
                rows.append(f"{label}: **{tally.wins:,}–{tally.losses:,}–{tally.ties:,}**")
    return lines(*rows)


def _luck(record: Record) -> str | None:
    net, played = record.unaided.net, record.unaided.total
    if not played:
        return None
    verdict, bar = "It could be luck.", ""
    if record.beyond_luck:
        verdict = "Better than luck." if net > 0 else "Worse than luck."
    elif record.luck < _LOOKS_RARE:
        bar = f" It takes {chance(LUCK_ALARMS / 2)} or less to rule luck out."
    return (
        f"**{verdict}** Over {counted(played, 'round')}, random throws score {signed(net)} or "
        f"{'better' if net >= 0 else 'worse'} {chance(record.luck)} of the time.{bar}"
    )


def _streaks(record: Record) -> str | None:
    if record.latest_streak is None:
        return None
    result, length = record.latest_streak
    return (
        f"**Streak: {counted(length, *_STREAK_NOUNS[result])}.** Most won in a row: "
        f"{counted(record.most_games_in_a_row, 'game')}, "
        f"{counted(record.most_rounds_in_a_row, 'round')}."
    )


def _looks(record: Record, voice: Voice, opening: str) -> str | None:
    looks = sum(tally.total for (_, looked), tally in record.against.items() if looked)
    if not looks:
        return None
    return f"-# {opening} {counted(looks, 'game')} where {voice.you} looked into its mind."
