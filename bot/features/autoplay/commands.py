"""`/rps autoplay`: watch a scripted player face a blank opponent."""

from dataclasses import replace

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.audience import claim_share
from bot.chat.cards import Card
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw
from bot.chat.links import AUTOPLAY
from bot.chat.translator import worded
from bot.core.autoplay import DEFAULT_GAME, MOST_ROUNDS, Plan, run
from bot.core.scripts import SCRIPTS
from bot.features.autoplay import cards
from bot.features.autoplay.pictures import autoplay_chart, table_chart
from bot.features.autoplay.rules import read_mix, read_plan
from bot.i18n import N_, _
from bot.screens import opponent_options, table_input

BUTTONS = Buttons()

_OPPONENT_CHOICES = opponent_options.OPPONENT_CHOICES + opponent_options.PARTNER_CHOICES
_PLAYER_CHOICES = [
    app_commands.Choice(
        name=worded(lambda key, text: f"{key}: {_(text)}", name, script.description), value=name
    )
    for name, script in SCRIPTS.items()
] + [choice for choice in _OPPONENT_CHOICES if choice.value not in SCRIPTS]


@app_commands.command(name="autoplay", description=N_("Watch a scripted player face an opponent"))
@app_commands.choices(
    player=_PLAYER_CHOICES,
    opponent=_OPPONENT_CHOICES,
    then=_OPPONENT_CHOICES,
    game=table_input.preset_choices(),
)
@opponent_options.describe_settings
@app_commands.describe(
    player=N_("Who sits in your chair"),
    opponent=N_("Who it faces, starting blank"),
    then=N_("A second opponent, who takes over half way"),
    rounds=N_("How many rounds, up to 1,000 (100 if left out)"),
    seed=N_("The same seed repeats a run exactly"),
    game=N_("What they play (rock-paper-scissors if left out)"),
    mix=N_("For the player mix: a share for each option, such as 40/40/20"),
)
async def autoplay_command(
    interaction: Interaction,
    player: str,
    opponent: str,
    then: str | None = None,
    rounds: app_commands.Range[int, 2, MOST_ROUNDS] = 100,
    seed: app_commands.Range[int, 0, 2**32 - 1] | None = None,
    learning_rate: opponent_options.LearningRate | None = None,
    exploration: opponent_options.Exploration | None = None,
    memory: opponent_options.Memory | None = None,
    game: str = DEFAULT_GAME,
    mix: str | None = None,
) -> None:
    given = opponent_options.given_settings(
        learning_rate=learning_rate, exploration=exploration, memory=memory
    )
    # Round to the six digits that the card prints, so that the printed command repeats the run.
    settings = {name: float(f"{value:g}") for name, value in given.items()}
    seed = _new_seed(interaction) if seed is None else seed
    plan = Plan(player, opponent, then, rounds, seed, settings, game, read_mix(mix) if mix else ())
    await replies.send(interaction, await _card(interaction, plan))


@BUTTONS.on(AUTOPLAY)
async def _on_autoplay(interaction: Interaction, player: str, opponent: str) -> None:
    plan = Plan(player, opponent, seed=_new_seed(interaction))
    await replies.send(interaction, await _card(interaction, plan))


@BUTTONS.on(cards.AGAIN)
async def _on_again(interaction: Interaction, field: str) -> None:
    plan = replace(read_plan(field), seed=_new_seed(interaction))
    await replies.edit(interaction, await _card(interaction, plan))


@BUTTONS.on(cards.SHARE)
async def _on_share(interaction: Interaction, field: str) -> None:
    await claim_share(interaction)
    card = await _card(interaction, read_plan(field), interaction.user.display_name)
    await replies.send(interaction, card, private=False)


async def _card(interaction: Interaction, plan: Plan, sharer: str | None = None) -> Card:
    legs = await compute(interaction, run, plan)
    chart = autoplay_chart if plan.game == DEFAULT_GAME else table_chart
    picture = await draw(interaction, cards.alt_text(plan, legs), chart, legs)
    return cards.run_card(plan, legs, picture, sharer)


def _new_seed(interaction: Interaction) -> int:
    return interaction.client.ctx.random.randrange(1, 100_000)


FEATURE = Feature(rps_commands=(autoplay_command,), buttons=BUTTONS)
