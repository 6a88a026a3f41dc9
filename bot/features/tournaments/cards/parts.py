"""The actions, buttons and words that several tournament cards share."""

from bot.chat.actions import Action
from bot.chat.cards import Button, button, plain, timestamp
from bot.chat.links import SEASON, TOURNAMENT
from bot.chat.rankings import and_others, name_of
from bot.features.tournaments.service.standings import Placing
from bot.features.tournaments.tables import Tournament
from bot.i18n import _, ngettext, signed

NEXT_STAGE = Action[int]("next-stage")
"""Start or resume the next stage of this tournament, and of no later one."""
STANDINGS = Action[int]("standings")
SHARE = Action[int]("entry-share")
POST = Action[int, str]("tournament-post")
"""A post's first button. The outbox finds the post in the channel by this button's id."""

LONGEST_NAME = 50


def play_button() -> Button:
    return button(_("Play"), TOURNAMENT(), "primary")


def share_button(tournament: Tournament) -> Button:
    return button(_("Share"), SHARE(tournament.id))


def season_button() -> Button:
    return button(_("Season"), SEASON())


def title(tournament: Tournament) -> str:
    return plain(tournament.name, LONGEST_NAME) if tournament.name else default_title(tournament)


def default_title(tournament: Tournament) -> str:
    """The title without a custom name, for pictures: the font may lack the letters of a name."""
    return _("Week {week}", week=tournament.week) if tournament.week else _("One-off")


def results_heading(tournament: Tournament) -> str:
    return "### " + _("{title}: results", title=title(tournament))


def closes(tournament: Tournament) -> str:
    return f"{timestamp(tournament.closes_at, 'F')} ({timestamp(tournament.closes_at, 'R')})"


def countdown(tournament: Tournament) -> str:
    when = timestamp(tournament.closes_at, "R")
    return _("closes {when}", when=when) if tournament.is_open else _("closed {when}", when=when)


def players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count)


def holders(place: Placing, most: int) -> str:
    """A place's score, the names of up to `most` players who share it, and a count of the rest."""
    names = [name_of(line) for line in place.named[:most]]
    return f"**{signed(place.score)}** {and_others(names, place.players)}"


def no_champion(tournament: Tournament) -> str:
    return (
        _("The winner has deleted their data.") if tournament.finishers else _("No one finished.")
    )


def role_mention(role_id: int, guild_id: int) -> str:
    return "@everyone" if role_id == guild_id else f"<@&{role_id}>"
