"""The buttons of a league's post, and an admin's."""

from bot.chat import jobs, replies
from bot.chat.actions import Buttons, chosen
from bot.chat.cards import Card
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.features.arena import pictures
from bot.features.arena.cards import leagues as cards
from bot.features.arena.cards.building import BROWSE, MANAGE, text_form
from bot.features.arena.commands.building import check_can_post, show_home, who
from bot.features.arena.rules import league, text
from bot.features.arena.service import leagues
from bot.i18n import _

BUTTONS = Buttons()


@BUTTONS.on(BROWSE)
async def _on_browse(interaction: Interaction, league_id: int, seat: int, page: int) -> None:
    played, is_admin = await _played(interaction, league_id), interaction.permissions.manage_guild
    await replies.edit_if_private(interaction, cards.browse_card(played, seat, page, is_admin))


@BUTTONS.on(cards.PICK)
async def _on_pick(interaction: Interaction, league_id: int, first: int) -> None:
    seat = int(chosen(interaction)[0])
    if first < 0:
        await _on_browse(interaction, league_id, seat, 0)
    else:
        played = await _played(interaction, league_id)
        await replies.edit(interaction, cards.replay_card(played, first, seat))


@BUTTONS.on(cards.BORROW)
async def _on_borrow(interaction: Interaction, league_id: int, seat: int) -> None:
    if not (design := (await _played(interaction, league_id)).bots[seat].design):
        raise UserError(_("That bot has been removed."))
    await replies.ask(interaction, text_form(text.write(design)))


@BUTTONS.on(cards.EVOLVE)
async def _on_evolve(interaction: Interaction, league_id: int) -> None:
    played = await _played(interaction, league_id)
    shares = league.evolve(played.results.scores)
    finding, names = cards.evolution_words(played, shares), cards.species(played, shares)
    picture = await jobs.draw(interaction, finding, pictures.evolution, shares, names)
    await replies.send(interaction, cards.evolution_card(finding, picture))


@BUTTONS.on(cards.CSV)
async def _on_csv(interaction: Interaction, league_id: int) -> None:
    await replies.send(interaction, cards.csv_card(await _played(interaction, league_id)))


@BUTTONS.on(MANAGE)
async def _on_manage(interaction: Interaction, game: str, page: int) -> None:
    _check_admin(interaction)
    lobby = await leagues.lobby(*who(interaction), game)
    if lobby and lobby.names:
        await replies.edit(interaction, cards.manage_card(game, lobby, page))
    else:
        await show_home(interaction, game)


@BUTTONS.on(cards.RUN)
async def _on_run(interaction: Interaction, league_id: int) -> None:
    _check_admin(interaction)
    await check_can_post(interaction)
    await leagues.run_now(*who(interaction), league_id)
    await replies.edit(
        interaction, Card("🏁 " + _("They're off! The result goes in this channel."))
    )


@BUTTONS.on(cards.DROP)
async def _on_drop(interaction: Interaction, game: str) -> None:
    _check_admin(interaction)
    ctx, member = who(interaction)
    await leagues.remove(ctx, member.guild_id, int(chosen(interaction)[0]))
    await _on_manage(interaction, game, 0)


@BUTTONS.on(cards.REMOVE)
async def _on_remove(interaction: Interaction, league_id: int, seat: int, confirmed: bool) -> None:
    _check_admin(interaction)
    played = await _played(interaction, league_id)
    if confirmed:
        await leagues.remove(interaction.client.ctx, played.guild_id, played.bots[seat].entry_id)
        await _on_browse(interaction, league_id, -1, 0)
    else:
        await replies.edit(interaction, cards.removal_card(played, seat))


def _check_admin(interaction: Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise UserError(_("That needs the **Manage Server** permission."))


async def _played(interaction: Interaction, league_id: int) -> leagues.Played:
    played = await leagues.played(interaction.client.ctx, interaction.guild_id or 0, league_id)
    if played is None:
        raise UserError(_("That league has been deleted."))
    return played
