"""Why?, and turning its pages."""

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.cards import Card
from bot.chat.interaction import Interaction
from bot.chat.jobs import draw
from bot.core.errors import N_, UserError
from bot.core.table_game import TableGame
from bot.features.play.cards import rps_review, why
from bot.features.play.commands import lookup

BUTTONS = Buttons()


@BUTTONS.on(rps_review.WHY)
async def _on_why(interaction: Interaction, match_id: int) -> None:
    await replies.send(interaction, await _card(interaction, match_id))


@BUTTONS.on(why.TURN)
async def _on_turn(interaction: Interaction, match_id: int, topic: str) -> None:
    await replies.edit_if_private(interaction, await _card(interaction, match_id, topic))


async def _card(interaction: Interaction, match_id: int, wanted: str = "") -> Card:
    match, own = await lookup.finished(interaction, match_id)
    if not isinstance(table := match.game, TableGame):
        raise UserError(N_("That button does not work for this kind of game."))
    topics = why.topics(table)
    topic = why.Topic(wanted) if wanted in topics else topics[0]
    page = why.page_on(topic, match, table, own)
    picture = None
    if page.figure and match.charts:
        picture = await draw(interaction, page.figure.alt_text, page.figure.draw)
    return why.why_card(match, table, topic, page, picture)
