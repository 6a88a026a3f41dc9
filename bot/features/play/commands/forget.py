"""`/rps forget`: wipe what opponents have learnt about you."""

from discord import app_commands

from bot.chat import options, replies
from bot.chat.actions import Action, Buttons
from bot.chat.cards import Card, button, lines
from bot.chat.interaction import Interaction
from bot.chat.links import PLAY
from bot.core.opponents.catalog import OPPONENTS
from bot.features.play import service

BUTTONS = Buttons()

_FORGET = Action[str]("forget")
_KEEP = Action[()]("forget-cancel")


@app_commands.command(name="forget", description="Wipe what an opponent has learnt about you")
@app_commands.choices(opponent=options.OPPONENT_CHOICES)
@app_commands.describe(opponent="Who should forget you (all of them, if left out)")
async def forget_command(interaction: Interaction, opponent: str = "") -> None:
    card = Card(
        lines(
            f"### Make {_who(opponent)} forget you?",
            "Your history and statistics stay, but an open game against "
            f"{'it' if opponent else 'any of them'} is given up: a loss, once you have thrown.",
            "**This cannot be undone.**",
        ),
        [button("Forget", _FORGET(opponent), "danger"), button("Cancel", _KEEP())],
    )
    await replies.send(interaction, card)


@BUTTONS.on(_FORGET)
async def _on_forget(interaction: Interaction, opponent: str) -> None:
    ended = await service.forget(interaction.client.ctx, interaction.user.id, opponent or None)
    news = f"Done: {_who(opponent)} has forgotten you." + " Your open game has ended." * ended
    await replies.edit(interaction, Card(news, [button("Play", PLAY(opponent), "primary")]))


@BUTTONS.on(_KEEP)
async def _on_keep(interaction: Interaction) -> None:
    card = Card("Nothing was forgotten.", [button("Play", PLAY(""), "primary")])
    await replies.edit(interaction, card)


def _who(opponent: str) -> str:
    return OPPONENTS[opponent].title if opponent else "every opponent"
