"""`/rps autoplay`: watch a scripted player face a blank opponent."""

from dataclasses import replace

from discord import app_commands

from bot.chat import options, replies
from bot.chat.actions import Action, Buttons
from bot.chat.audience import claim_share
from bot.chat.cards import Card, Download, Picture, button, lines, plain
from bot.chat.feature import Feature
from bot.chat.heavy import compute, draw
from bot.chat.interaction import Interaction
from bot.chat.links import AUTOPLAY, LESSON, PLAY
from bot.core import autoplay
from bot.core.autoplay import MOST_ROUNDS, Leg, Plan
from bot.core.regret import opponent_regret
from bot.core.scripts import SCRIPTS
from bot.core.spreadsheet import ROUND_COLUMNS, round_rows, to_csv
from bot.features.autoplay.pictures import autoplay_chart
from bot.i18n import signed

BUTTONS = Buttons()

# Each takes a plan, as `_plan_field` writes it.
_AGAIN = Action[str]("auto-again")
_SHARE = Action[str]("auto-share")

_SETTING_ORDER = ("learning_rate", "exploration", "memory")
_PLAYER_CHOICES = [
    app_commands.Choice(name=f"{name}: {script.description}", value=name)
    for name, script in SCRIPTS.items()
] + options.OPPONENT_CHOICES


@app_commands.command(name="autoplay", description="Watch a scripted player face an opponent")
@app_commands.choices(
    player=_PLAYER_CHOICES, opponent=options.OPPONENT_CHOICES, then=options.OPPONENT_CHOICES
)
@options.describe_settings
@app_commands.describe(
    player="Who sits in your chair",
    opponent="Who it faces, starting blank",
    then="A second opponent, who takes over half way",
    rounds="How many rounds, up to 1,000 (100 if left out)",
    seed="The same seed repeats a run exactly",
)
async def autoplay_command(
    interaction: Interaction,
    player: str,
    opponent: str,
    then: str | None = None,
    rounds: app_commands.Range[int, 2, MOST_ROUNDS] = 100,
    seed: app_commands.Range[int, 0, 2**32 - 1] | None = None,
    learning_rate: options.LearningRate | None = None,
    exploration: options.Exploration | None = None,
    memory: options.Memory | None = None,
) -> None:
    given = options.given_settings(
        learning_rate=learning_rate, exploration=exploration, memory=memory
    )
    # To the six figures that the card prints, so that what it prints repeats the run.
    settings = {name: float(f"{value:g}") for name, value in given.items()}
    seed = _new_seed(interaction) if seed is None else seed
    plan = Plan(player, opponent, then, rounds, seed, settings)
    await replies.send(interaction, await _card(interaction, plan))


@BUTTONS.on(AUTOPLAY)
async def _on_autoplay(interaction: Interaction, player: str, opponent: str) -> None:
    plan = Plan(player, opponent, seed=_new_seed(interaction))
    await replies.send(interaction, await _card(interaction, plan))


@BUTTONS.on(_AGAIN)
async def _on_again(interaction: Interaction, field: str) -> None:
    plan = replace(_read_plan(field), seed=_new_seed(interaction))
    await replies.edit(interaction, await _card(interaction, plan))


@BUTTONS.on(_SHARE)
async def _on_share(interaction: Interaction, field: str) -> None:
    await claim_share(interaction)
    plan = _read_plan(field)
    legs = await compute(interaction, autoplay.run, plan)
    card = Card(
        lines(_heading(plan), f"-# Shared by {plain(interaction.user.display_name)}"),
        await _picture(interaction, legs),
        *map(_summary, legs),
        _how_to_repeat(plan),
        [button("Play it yourself", PLAY(plan.opponent), "primary")],
    )
    await replies.send(interaction, card, private=False)


async def _card(interaction: Interaction, plan: Plan) -> Card:
    legs = await compute(interaction, autoplay.run, plan)
    rows = round_rows(played for leg in legs for played in leg.rounds)
    names = (leg.rival.label for leg in legs for _ in leg.rounds)
    named_rows = ((*row, name) for row, name in zip(rows, names, strict=True))
    return Card(
        _heading(plan),
        await _picture(interaction, legs),
        *map(_summary, legs),
        _how_to_repeat(plan),
        Download("rounds.csv", to_csv((*ROUND_COLUMNS, "opponent_name"), named_rows)),
        [
            button("Play it yourself", PLAY(plan.opponent), "primary"),
            button("Share", _SHARE(_plan_field(plan))),
        ],
        [
            button("New seed", _AGAIN(_plan_field(plan))),
            button("What is regret?", LESSON("regret")),
        ],
    )


async def _picture(interaction: Interaction, legs: tuple[Leg, ...]) -> Picture | None:
    name, net = legs[0].player.title, sum(leg.tally.net for leg in legs)
    alt_text = f"Charts of {name}'s score, which ends at {signed(net)}, the odds and the regret."
    return await draw(interaction, alt_text, autoplay_chart, legs)


def _heading(plan: Plan) -> str:
    player, *opponents = (seat.title for seat in plan.seats)
    return f"### {player} vs {', then '.join(opponents)}"


def _summary(leg: Leg) -> str:
    tally, title = leg.tally, leg.rival.title
    regret = signed(opponent_regret(leg.rounds).amount, 1).lstrip("+")
    return lines(
        f"**{tally.wins}–{tally.losses} against {title}.** {autoplay.why(leg)}",
        f"-# {title}'s regret: {regret}",
    )


def _how_to_repeat(plan: Plan) -> str:
    given = {"player": plan.player, "opponent": plan.opponent, "then": plan.then}
    given |= {"rounds": str(plan.rounds), "seed": str(plan.seed)}
    given |= {name: f"{value:g}" for name, value in plan.settings.items()}
    typed = " ".join(f"{name}:{value}" for name, value in given.items() if value)
    return f"-# To repeat it: `/rps autoplay {typed}`"


def _new_seed(interaction: Interaction) -> int:
    return interaction.client.ctx.random.randrange(1, 100_000)


def _plan_field(plan: Plan) -> str:
    values = (
        f"{plan.settings[name]:g}" if name in plan.settings else "" for name in _SETTING_ORDER
    )
    return ":".join(
        (plan.player, plan.opponent, plan.then or "", str(plan.rounds), str(plan.seed), *values)
    )


def _read_plan(field: str) -> Plan:
    player, opponent, then, rounds, seed, *values = field.split(":")
    pairs = zip(_SETTING_ORDER, values, strict=False)
    settings = {name: float(value) for name, value in pairs if value}
    return Plan(player, opponent, then or None, int(rounds), int(seed), settings)


FEATURE = Feature(rps_commands=(autoplay_command,), buttons=BUTTONS)
