"""What the pages of the statistics share."""

from bot.chat.actions import Action
from bot.chat.cards import Button, Card, button, lines
from bot.chat.interaction import Interaction
from bot.chat.links import PLAY
from bot.core.opponents.catalog import OPPONENTS
from bot.features.duels.service import ratings
from bot.features.play.cards.analysis import THEY, YOU, Voice
from bot.features.stats.service import Scope

# Each names the player and the opponent, "" for all. Who may see them is decided at every click.
OVERVIEW = Action[int, str]("stats")
HABITS = Action[int, str]("stats-habits")
HISTORY = Action[int, str]("stats-history")

_TABS = {"Overview": OVERVIEW, "Habits": HABITS, "History": HISTORY}


def voice_for(scope: Scope) -> Voice:
    return YOU if scope.is_own else THEY


def against(scope: Scope) -> str:
    return f" against {OPPONENTS[scope.opponent].title}" if scope.opponent else ""


def heading(scope: Scope, subject: str) -> str:
    return lines(
        f"### {voice_for(scope).your.title()} {subject}{against(scope)}",
        None if scope.is_own else f"-# <@{scope.player_id}>, in public games in this server",
    )


def tabs(scope: Scope, current: str) -> list[Button | None]:
    return [
        button(label, action(scope.player_id, scope.opponent), disabled=label == current)
        for label, action in _TABS.items()
    ]


def play_button(scope: Scope) -> Button:
    return button("Play", PLAY(scope.opponent), "primary")


async def duel_line(interaction: Interaction, scope: Scope) -> str | None:
    """Call it only once the viewer is known to be allowed these statistics."""
    if scope.opponent:
        return None
    ctx, here_only = interaction.client.ctx, not scope.is_own
    record = await ratings.record(ctx, scope.player_id, scope.guild_id, here_only=here_only)
    if not record.wins + record.losses:
        return None
    rated = f" Rated {record.rating} here." if record.rating else ""
    return f"**Duels:** won {record.wins:,}, lost {record.losses:,}.{rated}"


async def newcomer_card(interaction: Interaction, scope: Scope) -> Card:
    if scope.is_own:
        words = lines(
            "### Start with one game",
            f"Finish a game{against(scope)}, and this page will show your record, your habits "
            "and how an opponent could use them.",
            "-# A game is 20 quick rounds. Tournament stages are not counted here.",
        )
    else:
        words = f"<@{scope.player_id}> has not finished a public game{against(scope)} here yet."
    return Card(words, await duel_line(interaction, scope), [play_button(scope)])
