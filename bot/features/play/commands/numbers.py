"""The form in which a group game's move is typed."""

from bot.chat import replies
from bot.chat.actions import Action, Buttons
from bot.chat.cards import Card
from bot.chat.interaction import Interaction
from bot.features.play import service
from bot.features.play.cards.group_result import CHOOSE, screen_of
from bot.features.play.commands import lookup
from bot.features.play.commands.showing import redraw
from bot.i18n import _
from bot.screens.groups.moves import number_form, out_of_range, typed_number

BUTTONS = Buttons()

SUBMIT = Action[int, int, int, int]("send-number")
"""The game, the step, and the start and stop of its options, which saves a query."""


@BUTTONS.on(CHOOSE)
async def _on_choose(interaction: Interaction, match_id: int, step: int) -> None:
    match = await lookup.own(interaction, match_id)
    if not match.turn or step != match.next_step:
        await redraw(interaction, match)
        return
    screen, options = screen_of(match), match.turn.options
    submit = SUBMIT(match_id, step, options.start, options.stop)
    form = number_form(screen.game.rules, screen.game.side, screen.seen, submit)
    await replies.ask(interaction, form)


@BUTTONS.on(SUBMIT)
async def _on_submit(
    interaction: Interaction, match_id: int, step: int, start: int, stop: int
) -> None:
    move, options = typed_number(interaction), range(start, stop)
    if move is None or move not in options:
        await replies.send(interaction, Card(out_of_range(options)))
        return
    match = await service.act(interaction.client.ctx, interaction.user.id, match_id, step, move)
    await redraw(interaction, match)
    if [played.player_move for played in match.rounds[step - 1 :]] != [move]:
        late = _("That form was for a round that is over, so your number was not used.")
        await replies.send(interaction, Card(late))
