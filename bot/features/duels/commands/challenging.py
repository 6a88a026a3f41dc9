"""The ways to issue a challenge: `/duel`, a context menu, `/play rival:` and Rematch."""

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.audience import claim_game_card, why_not_public
from bot.chat.interaction import Bot, Interaction
from bot.chat.jobs import compute
from bot.chat.timers import Timer
from bot.core.errors import NotYourGameError, UserError
from bot.core.groups.seated import SeatedGame
from bot.features.duels import cards
from bot.features.duels.commands.redraw import post, private_copy, refresh
from bot.features.duels.rules import MOST_WINS, Status, Terms
from bot.features.duels.service import challenges, play
from bot.features.duels.service.challenges import Person
from bot.features.duels.tables import Duel
from bot.i18n import N_, _
from bot.screens.playable import Rules, prepare

BUTTONS = Buttons()

_DEFAULT_WINS = 3


@app_commands.command(
    name="duel",
    description=N_("Challenge a friend, or bring back your open duel"),
    extras={"tip": N_("You can also right-click or hold a person, and look under **Apps**.")},
)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
@app_commands.rename(allowed="challenges")
@app_commands.describe(
    user=N_("Who to challenge (anyone may accept, if left out)"),
    wins=N_("Round wins needed, up to 10 (3 if left out)"),
    allowed=N_("On its own: whether people may challenge you"),
)
async def duel_command(
    interaction: Interaction,
    user: discord.User | None = None,
    wins: app_commands.Range[int, 1, MOST_WINS] | None = None,
    allowed: bool | None = None,
) -> None:
    if allowed is not None:
        if user or wins:
            raise UserError(N_("`challenges` is a setting, so give it without `user` or `wins`."))
        await challenges.allow_challenges(interaction.client.ctx, interaction.user.id, allowed)
        await replies.send(interaction, cards.allowed_card(allowed))
    else:
        await _duel(interaction, user, wins)


@app_commands.context_menu(name=N_("Challenge to a duel"))
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
async def duel_menu(interaction: Interaction, user: discord.User) -> None:
    await _duel(interaction, user, None)


async def _duel(interaction: Interaction, user: discord.User | None, wins: int | None) -> None:
    if user and (user.bot or user.id == interaction.user.id):
        await replies.send(interaction, cards.no_rival_card(wins or _DEFAULT_WINS, is_bot=user.bot))
    else:
        rival = Person(user.id, user.display_name) if user else None
        await _challenge(interaction, rival, Terms(wins) if wins else None)


async def challenge_friend(
    interaction: Interaction, user: discord.User, rules: Rules, side: int
) -> None:
    """Answer `/play rival:` with a challenge, in which the challenger plays `side`."""
    if user.bot or user.id == interaction.user.id:
        raise UserError(N_("A rival is another person. Leave out `rival` to play the bot."))
    game = await compute(interaction, prepare, rules, side)
    if isinstance(game, SeatedGame):
        sentence = N_(
            "That game is for a group, so it takes no `rival`. Leave that out to play it "
            "against learners, or bring friends with `/live class game:{key}`."
        )
        raise UserError(sentence, key=game.rules.key)
    await _challenge(interaction, Person(user.id, user.display_name), Terms(game=game))


def cleanup_timer(_client: Bot) -> Timer:
    return Timer(play.old_challenges, play.delete_old_challenge)


@BUTTONS.on(cards.OPEN_CHALLENGE)
async def _on_open_challenge(interaction: Interaction, wins: int) -> None:
    await _challenge(interaction, None, Terms(wins))


@BUTTONS.on(cards.REMATCH)
async def _on_rematch(interaction: Interaction, duel_id: int) -> None:
    duel = await play.current(interaction.client.ctx, duel_id)
    side = duel.side_of(interaction.user.id)
    if side is None:
        raise NotYourGameError(N_("A rematch is for those two. `/duel` starts one of your own."))
    other = duel.sides[1 - side]
    if other.player_id is None:
        raise UserError(N_("The other player has deleted their data. Use `/duel` to start afresh."))
    ctx, user = interaction.client.ctx, interaction.user
    await _check_public(interaction)
    rival = Person(other.player_id, other.name)
    terms = duel.terms_for(user.id)
    again, is_new = await _issue(interaction, rival, terms)
    if is_new:
        return
    if again.status == Status.OFFERED and again.side_of(user.id) == 0:
        raise UserError(
            N_("Your challenge is waiting for an answer. `/duel` brings its card back.")
        )
    if again.status == Status.OFFERED and again.terms_for(user.id).agree_with(terms):
        again = await play.accept(ctx, again.id, user.id, user.display_name)
    await _bring_back(interaction, again)


@BUTTONS.on(cards.ALLOW)
async def _on_allow(interaction: Interaction, allowed: bool) -> None:
    await challenges.allow_challenges(interaction.client.ctx, interaction.user.id, allowed)
    await replies.edit(interaction, cards.allowed_card(allowed))


async def _challenge(interaction: Interaction, rival: Person | None, terms: Terms | None) -> None:
    """Issue a challenge, or bring back the one that is open already."""
    ctx, user_id = interaction.client.ctx, interaction.user.id
    rival_id = rival.id if rival else None
    duel = await challenges.under_way(ctx, user_id, rival_id, interaction.guild_id)
    if duel is None:
        await _check_public(interaction)
        duel, is_new = await _issue(interaction, rival, terms or Terms(_DEFAULT_WINS))
        if is_new:
            return
    await _bring_back(interaction, duel)
    if terms and not terms.agree_with(duel.terms_for(user_id)):
        await replies.send(interaction, cards.already_open_card(duel))


async def _check_public(interaction: Interaction) -> None:
    alone = _("No one else can see this chat.") if interaction.context.dm_channel else None
    if reason := alone or await why_not_public(interaction):
        raise UserError(N_("A duel needs a card that you both see. {reason}"), reason=reason)


async def _issue(interaction: Interaction, rival: Person | None, terms: Terms) -> tuple[Duel, bool]:
    """Call `challenges.challenge`, and post the challenge if it is new."""
    ctx, user = interaction.client.ctx, interaction.user
    challenger = Person(user.id, user.display_name)
    duel, is_new = await challenges.challenge(ctx, challenger, rival, terms, interaction.guild_id)
    if is_new:
        try:
            await post(interaction, duel, ping=rival.id if rival else None)
        except discord.HTTPException as error:
            # After a server error, the card may still have been posted.
            if error.status < 500:
                await challenges.retract(ctx, duel.id)
            raise
    return duel, is_new


async def _bring_back(interaction: Interaction, duel: Duel) -> None:
    """Post the card again. In another channel, which the rival may not see, send a private copy."""
    client, ctx, user_id = interaction.client, interaction.client.ctx, interaction.user.id
    if (
        duel.channel_id in (None, interaction.channel_id)
        and not await why_not_public(interaction)
        and claim_game_card(interaction)
    ):
        await post(interaction, await play.restart_clock(ctx, duel.id, user_id))
    else:
        await replies.send(interaction, await private_copy(ctx, duel))
        await refresh(client, duel.id)
