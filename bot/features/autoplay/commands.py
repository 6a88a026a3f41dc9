"""`/rps autoplay`: watch a scripted player face a blank opponent."""

from dataclasses import replace

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, Handoff
from bot.chat.audience import claim_share
from bot.chat.cards import Card, Part
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw
from bot.chat.links import AUTOPLAY, AUTOPLAY_POKER
from bot.chat.translator import worded
from bot.core.autoplay import DEFAULT_GAME, MOST_OPTIONS, MOST_ROUNDS, Plan
from bot.core.errors import UserError
from bot.core.games.matrix_game import COLUMN
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.scripts import SCRIPTS
from bot.core.tree_autoplay import DEFAULT_LEARNING_RATE
from bot.core.tree_game import POKER
from bot.features.autoplay import cards, poker
from bot.features.autoplay.pictures import run_chart, seat_name
from bot.features.autoplay.report import report
from bot.features.autoplay.rules import LONG_RUN, plan_field, read_mix, read_plan, usual_rounds
from bot.i18n import N_, _
from bot.screens import opponent_options, table_input
from bot.screens.pictures.regret import hindsight_chart

BUTTONS = Buttons()

_TYPED = Handoff[ParsedTable, str]("auto")
# What is left of an id's 100 characters, inside a button that asks which table was meant.
_LONGEST_FIELD = 68

_OPPONENT_CHOICES = opponent_options.OPPONENT_CHOICES + opponent_options.TABLE_ONLY_CHOICES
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
    game=[
        *table_input.preset_choices(),
        *(app_commands.Choice(name=TREE_PRESETS[key].title, value=key) for key in POKER),
    ],
)
@opponent_options.describe_settings
@table_input.describe_table
@app_commands.describe(
    player=N_("Who sits in your chair"),
    opponent=N_("Who it faces, starting blank"),
    then=N_("A second opponent, who takes over half way"),
    rounds=N_("How many rounds, up to 10,000 (if left out, 100, or 1,000 for two learners)"),
    seed=N_("The same seed repeats a run exactly"),
    game=N_("What they play (rock-paper-scissors if left out)"),
    mix=N_("For the player mix: a share for each option, such as 40/40/20"),
)
async def autoplay_command(
    interaction: Interaction,
    player: str,
    opponent: str,
    then: str | None = None,
    rounds: app_commands.Range[int, 2, MOST_ROUNDS] | None = None,
    seed: app_commands.Range[int, 0, 2**32 - 1] | None = None,
    learning_rate: opponent_options.LearningRate | None = None,
    exploration: opponent_options.Exploration | None = None,
    memory: opponent_options.Memory | None = None,
    game: str | None = None,
    mix: str | None = None,
    table: str | None = None,
) -> None:
    given = opponent_options.given_settings(
        learning_rate=learning_rate, exploration=exploration, memory=memory
    )
    # Round to the six digits that the card prints, so that the printed command repeats the run.
    settings = {name: float(f"{value:g}") for name, value in given.items()}
    seed = _new_seed(interaction) if seed is None else seed
    if game in POKER:
        if (
            {player, opponent} != {"mwu"}
            or then
            or mix
            or table
            or given.keys() - {"learning_rate"}
        ):
            raise UserError(
                N_(
                    "For poker, choose `mwu` as both player and opponent. "
                    "It takes `rounds`, `seed` and `learning_rate`."
                )
            )
        rate = settings.get("learning_rate", DEFAULT_LEARNING_RATE)
        card = await _poker_card(interaction, game, rounds or LONG_RUN, seed, rate)
        await replies.send(interaction, card)
        return
    shares = read_mix(mix) if mix else ()
    key = "" if table else game or DEFAULT_GAME
    plan = Plan(player, opponent, then, seed=seed, settings=settings, game=key, mix=shares)
    plan = replace(plan, rounds=rounds or usual_rounds(plan))
    if not table:
        await replies.send(interaction, await _card(interaction, plan))
        return
    field = plan_field(plan)
    if len(field) > _LONGEST_FIELD:
        raise UserError(N_("With a typed table, give `seed`, `mix` and the settings fewer digits."))
    typed = table_input.from_options(
        interaction, game, table, then=_TYPED(field), most=MOST_OPTIONS
    )
    if found := await typed:
        await _on_typed(interaction, found, field)


@BUTTONS.receives(_TYPED)
async def _on_typed(interaction: Interaction, table: ParsedTable, field: str) -> None:
    plan = replace(read_plan(field), table=table.game)
    await replies.send(interaction, await _card(interaction, plan, table_input.embed(table.text)))


@BUTTONS.on(AUTOPLAY)
async def _on_autoplay(interaction: Interaction, player: str, opponent: str) -> None:
    plan = Plan(player, opponent, seed=_new_seed(interaction))
    plan = replace(plan, rounds=usual_rounds(plan))
    await replies.send(interaction, await _card(interaction, plan))


@BUTTONS.on(AUTOPLAY_POKER)
async def _on_poker(interaction: Interaction, key: str, rounds: int, rate: str) -> None:
    speed = float(rate or DEFAULT_LEARNING_RATE)
    card = await _poker_card(interaction, key, rounds, _new_seed(interaction), speed)
    await replies.send(interaction, card)


async def _poker_card(
    interaction: Interaction, key: str, rounds: int, seed: int, rate: float
) -> Card:
    run = await compute(interaction, poker.run, key, rounds, seed, rate)
    picture = await draw(interaction, cards.poker_finding(run), poker.chart, run)
    return cards.poker_card(key, run, seed, rate, picture)


@BUTTONS.on(cards.AGAIN)
async def _on_again(interaction: Interaction, field: str) -> None:
    plan, table = await _read(interaction, field)
    plan = replace(plan, seed=_new_seed(interaction))
    await replies.edit(interaction, await _card(interaction, plan, table))


@BUTTONS.on(cards.SHARE)
async def _on_share(interaction: Interaction, field: str) -> None:
    plan, table = await _read(interaction, field)
    await claim_share(interaction)
    card = await _card(interaction, plan, table, interaction.user.display_name)
    await replies.send(interaction, card, private=False)


@BUTTONS.on(cards.REGRET)
async def _on_regret(interaction: Interaction, field: str) -> None:
    plan, _table = await _read(interaction, field)
    legs, _files = await compute(interaction, report, plan)
    alt_text = _("Bars compare the score with that of each move, played every round.")
    pictures = [
        await draw(interaction, alt_text, hindsight_chart, rival.hindsight, seat_name(rival.seat))
        for rival in (leg.sides[COLUMN] for leg in legs)
    ]
    await replies.send(interaction, cards.regret_card(legs, pictures))


async def _read(interaction: Interaction, field: str) -> tuple[Plan, Part]:
    """The plan that a button names, and the part of the card that holds its typed table."""
    plan = read_plan(field)
    if plan.game:
        return plan, None
    table = await table_input.extract(interaction, MOST_OPTIONS)
    return replace(plan, table=table.game), table_input.embed(table.text)


async def _card(
    interaction: Interaction, plan: Plan, table: Part = None, sharer: str | None = None
) -> Card:
    legs, files = await compute(interaction, report, plan, sharer is None)
    picture = await draw(interaction, cards.alt_text(plan, legs), run_chart, plan, legs)
    return cards.run_card(plan, legs, picture, table, files, sharer)


def _new_seed(interaction: Interaction) -> int:
    return interaction.client.ctx.random.randrange(1, 100_000)


FEATURE = Feature(rps_commands=(autoplay_command,), buttons=BUTTONS)
