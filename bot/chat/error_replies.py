"""What a user is told when a handler raises an error."""

import logging
from contextlib import suppress

import discord

from bot.chat import discord_errors, replies
from bot.chat.cards import Card, button
from bot.chat.discord_errors import AUTOMOD, CONNECTION_ERRORS, THREAD_CLOSED, TOKEN_EXPIRED
from bot.chat.interaction import Interaction
from bot.chat.links import PLAY
from bot.core.errors import NotYourGameError, UserError
from bot.db.database import UnavailableError
from bot.i18n import _, refusal, set_locale

_log = logging.getLogger(__name__)


async def report(interaction: Interaction, error: BaseException) -> None:
    """Tell the user privately what went wrong, and log whatever was not their doing."""
    if isinstance(error, UnavailableError):
        interaction.client.ctx.note_outage()
    # The handler may have switched to the server's language, but this reply is for one person.
    set_locale(interaction.locale.value)
    if isinstance(error, NotYourGameError):
        card = Card(refusal(error), [button(_("Play a game of your own"), PLAY(""), "primary")])
    elif isinstance(error, UserError):
        card = Card(refusal(error))
    elif isinstance(error, discord.HTTPException) and error.code in TOKEN_EXPIRED:
        # Discord can ban a bot for using expired tokens. The next click gets the current card.
        _log.warning("An answer came too late for Discord to take it")
        return
    elif isinstance(error, discord.HTTPException) and error.code == AUTOMOD:
        card = Card(
            _(
                "This server's AutoMod blocked my answer, perhaps for a name or a word in it. "
                "Nothing was lost. Ask a moderator about its rules, or try in a DM with me."
            )
        )
    elif isinstance(error, discord.HTTPException) and error.code in THREAD_CLOSED:
        card = Card(
            _(
                "This thread is closed or locked. Nothing was lost: try again once it is "
                "reopened, or run the command in another channel."
            )
        )
    elif trouble := _trouble_with_discord(error):
        _log.warning("An answer may not have reached Discord (%s)", trouble)
        card = Card(
            _("I had trouble reaching Discord. Nothing was lost: if you see no answer, try again.")
        )
    else:
        _log.error("Could not answer an interaction", exc_info=error)
        card = Card(_("Something went wrong on my side. Nothing was lost, so please try again."))
    with suppress(discord.HTTPException, *CONNECTION_ERRORS):
        await replies.send(interaction, card)


def filter_lost_suggestions(record: logging.LogRecord) -> bool:
    """A log filter that turns a late or lost answer to autocomplete into a one-line warning.

    discord.py logs each as a bug, and calls no error handler. The next keystroke asks again.
    """
    error = record.exc_info[1] if record.exc_info else None
    is_late = isinstance(error, discord.HTTPException) and error.code in TOKEN_EXPIRED
    if trouble := "too late" if is_late else error and _trouble_with_discord(error):
        _log.warning("Suggestions did not reach Discord (%s)", trouble)
    return not trouble


def _trouble_with_discord(error: BaseException) -> str | None:
    if isinstance(error, discord.HTTPException) and discord_errors.is_temporary(error):
        return f"HTTP {error.status}"
    # Only the type is logged, because the message can hold a URL with the interaction's token.
    return type(error).__name__ if isinstance(error, CONNECTION_ERRORS) else None
