"""A game's card, from the first round to the result."""

from collections.abc import Mapping
from functools import partial

from bot.chat import rounds
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, button, lines, menu, table
from bot.chat.links import ABOUT_GAME, LESSON, PLAY, VERIFY
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rules import ROUNDS
from bot.core.wording import counted
from bot.features.play.cards.analysis import (
    YOU,
    nash_sentence,
    regret_sentence,
    result_heading,
)
from bot.features.play.service import Look
from bot.services.matches import Match

THROW = Action[int, int, int]("throw")
MIND = Action[int]("mind")
MIND_AGAIN = Action[int]("mind-again")
GIVE_UP = Action[int]("give-up")
TAKE_THE_LOSS = Action[int]("give-up-loss")
KEEP_PLAYING = Action[int]("keep-playing")
REMATCH = Action[int]("rematch")
NEXT_OPPONENT = Action[int]("next-opponent")
WHY = Action[int]("why")
SHARE = Action[int]("share-game")

_STRONGEST = "mindreader"
_LESSONS = ("regret", "nash", "exploitability")


def game_card(match: Match, player: str, *, giving_up: bool = False) -> Card:
    """`player` is their name, as markdown. `giving_up` has an open game ask if they are sure."""
    return _round_card(match, player, giving_up) if match.is_open else _last_card(match, player)


def shared_card(match: Match, player: str) -> Card:
    return Card(
        result_lines(match, "They", player),
        rounds.odds_picture(match),
        rounds.history(match.rounds, "They"),
        [button("Play it yourself", PLAY(match.opponent), "primary")],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def mind_card(look: Look) -> Card:
    match = look.match
    return Card(
        lines(
            f"### {match.opponent_title}: its mind",
            f"Its odds for round {match.next_round}:",
            f"**{rounds.odds_in_words(look.odds)}**",
        ),
        *look.mind.paragraphs,
        table(look.mind.table),
        "-# Throw on the game's card, then look again. Its card and `/stats` show that you looked.",
        [button("Look again", MIND_AGAIN(match.id))],
    )


def dropped_card() -> Card:
    return Card(
        "Game called off before the first throw. It does not count.",
        [button("Play", PLAY(""), "primary")],
    )


def result_lines(match: Match, subject: str, player: str) -> str:
    """The top of every card that gives a result, so that none leaves out the look."""
    return lines(
        result_heading(match, subject), _players_line(match, player), look_line(match, subject)
    )


def look_line(match: Match, subject: str) -> str | None:
    return f"-# {subject} looked into its mind." if match.looked else None


def settings_in_words(settings: Mapping[str, float]) -> list[str]:
    return [f"{name.replace('_', ' ')} {value:g}" for name, value in settings.items()]


def _players_line(match: Match, player: str) -> str:
    return f"**{player}** vs **{match.opponent_title}**"


def _round_card(match: Match, player: str, giving_up: bool) -> Card:
    # The mark and the question take no line of their own, so the buttons stay where they are.
    heading = f"### Round {match.next_round} of {ROUNDS}" + " · saw its mind" * match.looked
    actions: list[Button | None] = [
        button("Its mind", MIND(match.id)),
        button("Verify", VERIFY(match.id)),
        button("Give up", GIVE_UP(match.id)),
    ]
    if giving_up:
        heading = "### Give up, as a loss?"
        # In this order, a double tap on Give up lands on Keep playing.
        actions = [
            button("Yes, give up", TAKE_THE_LOSS(match.id), "danger"),
            button("Keep playing", KEEP_PLAYING(match.id)),
        ]
    return Card(
        lines(
            heading,
            _players_line(match, player),
            f"-# {_what_it_remembers(match)}",
            f"-# {' · '.join(settings_in_words(match.settings))}" if match.settings else None,
        ),
        rounds.odds_picture(match),
        rounds.scoreboard(match),
        rounds.move_buttons(partial(THROW, match.id, match.next_round)),
        rounds.seal_line(match),
        actions,
    )


def _what_it_remembers(match: Match) -> str:
    if match.fresh:
        return "Fresh, for this game only"
    return f"Remembers {counted(match.rounds_before, 'round')} with you"


def _last_card(match: Match, player: str) -> Card:
    others = [kind for name, kind in OPPONENTS.items() if name != match.opponent]
    others.sort(key=lambda kind: kind.name != _STRONGEST)
    return Card(
        result_lines(match, "You", player),
        rounds.odds_picture(match),
        rounds.history(match.rounds),
        match.verdict,
        regret_sentence(match, YOU),
        nash_sentence(match),
        [
            button("Rematch", REMATCH(match.id), "primary"),
            button("Why?", WHY(match.id)),
            button("Share", SHARE(match.id))
            if match.private
            else button("Verify", VERIFY(match.id)),
        ],
        None if match.opponent == _STRONGEST else "-# For a real test, pick the **Mind reader**.",
        menu(
            "Play another opponent",
            NEXT_OPPONENT(match.id),
            [(kind.name, kind.title, kind.description) for kind in others],
        ),
        "-# Learn from this game:",
        [button(topic.title(), ABOUT_GAME(match.id, LESSON(topic))) for topic in _LESSONS],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )
