"""`/arena`, and the buttons that build, test and enter a bot."""

from collections.abc import Callable
from dataclasses import replace

from discord import app_commands

from bot.chat import audience, permissions, replies
from bot.chat.actions import Buttons, chosen, submitted
from bot.chat.interaction import Interaction, avatar_hash
from bot.chat.links import ARENA
from bot.chat.translator import worded
from bot.core.errors import UserError
from bot.features.arena.cards import building as cards
from bot.features.arena.cards import leagues as league_cards
from bot.features.arena.cards.words import TITLES
from bot.features.arena.rules import text
from bot.features.arena.rules.designs import THROWS, Design
from bot.features.arena.rules.house import TEMPLATES
from bot.features.arena.service import drafts, leagues
from bot.features.arena.service.drafts import Member
from bot.i18n import N_, _, listed, refusal
from bot.services.context import Context

BUTTONS = Buttons()


def _choice(game: str) -> app_commands.Choice[str]:
    return app_commands.Choice(name=worded(lambda: _(TITLES[game])), value=game)


@app_commands.command(
    name="arena", description=N_("Build a bot, dare friends and enter the league")
)
@app_commands.describe(game=N_("The game that your bot plays"))
@app_commands.choices(game=[_choice(game) for game in TITLES])
async def arena_command(interaction: Interaction, game: str = THROWS.key) -> None:
    await _on_arena(interaction, game)


@BUTTONS.on(ARENA)
async def _on_arena(interaction: Interaction, game: str) -> None:
    design = await drafts.current(*who(interaction), game)
    await replies.send(interaction, cards.home_card(design, await _here(interaction, game)))


@BUTTONS.on(cards.HOME)
async def _on_home(interaction: Interaction, game: str) -> None:
    await show_home(interaction, game)


@BUTTONS.on(cards.BUILD)
async def _on_build(interaction: Interaction, game: str) -> None:
    await replies.edit(interaction, cards.build_card(await drafts.current(*who(interaction), game)))


@BUTTONS.on(cards.TEMPLATE)
async def _on_template(interaction: Interaction, game: str) -> None:
    index = int(chosen(interaction)[0])
    start = (
        TEMPLATES[game][index]
        if index >= 0
        else Design(game, "", "rival", "").with_brain("nothing")
    )
    await _change(interaction, game, lambda old: replace(start, name=old.name))


@BUTTONS.on(cards.BRAIN)
async def _on_brain(interaction: Interaction, game: str) -> None:
    [brain] = chosen(interaction)
    await _change(
        interaction, game, lambda old: old if old.brain == brain else old.with_brain(brain)
    )


@BUTTONS.on(cards.FACE)
async def _on_face(interaction: Interaction, game: str) -> None:
    await _change(interaction, game, lambda old: replace(old, face=chosen(interaction)[0]))


@BUTTONS.on(cards.SET)
async def _on_set(interaction: Interaction, game: str, slot: str, choice: int) -> None:
    def edit(old: Design) -> Design:
        if slot in old.plays:
            return replace(old, plays={**old.plays, slot: old.sport.plays[choice]})
        if slot in old.settings:
            return replace(old, settings={**old.settings, slot: cards.STEPS[slot][choice]})
        # Any other slot is from an old card, whose bot has since been given another brain.
        is_slip = slot == "slip" and not old.learns
        return replace(old, slip=int(cards.STEPS[slot][choice])) if is_slip else old

    await _change(interaction, game, edit)


@BUTTONS.on(cards.RENAME)
async def _on_rename(interaction: Interaction, game: str) -> None:
    await replies.ask(interaction, cards.name_form(await drafts.current(*who(interaction), game)))


@BUTTONS.on(cards.NAMED)
async def _on_named(interaction: Interaction, game: str) -> None:
    name = text.clean_name(submitted(interaction)["name"])
    await _change(interaction, game, lambda old: replace(old, name=name))


@BUTTONS.on(cards.AS_TEXT)
async def _on_as_text(interaction: Interaction, game: str) -> None:
    design = await drafts.current(*who(interaction), game)
    await replies.ask(interaction, cards.text_form(text.write(design)))


@BUTTONS.on(cards.FIX)
async def _on_fix(interaction: Interaction) -> None:
    assert interaction.message
    await replies.ask(interaction, cards.text_form(cards.typed_on(interaction.message)))


@BUTTONS.on(cards.PASTED)
async def _on_pasted(interaction: Interaction) -> None:
    typed = submitted(interaction)["text"]
    try:
        design = text.read(typed)
    except UserError as error:
        problem = refusal(error)
        if isinstance(error, text.LineError):
            problem = _("**Line {line}:** {problem}", line=error.line, problem=problem)
        await replies.send(interaction, cards.mistake_card(problem, typed))
    else:
        await _change(interaction, design.game, lambda _old: design)


@BUTTONS.on(cards.TEST)
async def _on_test(interaction: Interaction, game: str) -> None:
    test = await leagues.test(*who(interaction), game)
    await replies.edit(interaction, league_cards.test_card(test))


@BUTTONS.on(league_cards.TEST_REPLAY)
async def _on_test_replay(interaction: Interaction, game: str) -> None:
    test = await leagues.test(*who(interaction), game)
    await replies.edit(interaction, league_cards.replay_card(test, 0, int(chosen(interaction)[0])))


@BUTTONS.on(cards.ENTER)
async def _on_enter(interaction: Interaction, game: str) -> None:
    await check_can_post(interaction)
    await leagues.enter(*who(interaction), game)
    await show_home(interaction, game)


@BUTTONS.on(cards.WITHDRAW)
async def _on_withdraw(interaction: Interaction, game: str) -> None:
    await leagues.withdraw(*who(interaction), game)
    await show_home(interaction, game)


def who(interaction: Interaction) -> tuple[Context, Member]:
    user, place = interaction.user, (interaction.guild_id or 0, interaction.channel_id or 0)
    return interaction.client.ctx, Member(
        user.id, user.display_name, avatar_hash(interaction), *place
    )


async def show_home(interaction: Interaction, game: str, news: str | None = None) -> None:
    design = await drafts.current(*who(interaction), game)
    await replies.edit(interaction, cards.home_card(design, await _here(interaction, game), news))


async def check_can_post(interaction: Interaction) -> None:
    """Raises `UserError` unless a league or a dare could be posted in this channel."""
    await permissions.check_admitted(interaction)
    if reason := await audience.why_not_public(interaction):
        raise UserError(reason)
    if missing := permissions.missing_permissions(interaction):
        raise UserError(_("To post here, I need **{permissions}**.", permissions=listed(missing)))
    await audience.note_language(interaction)


async def _here(interaction: Interaction, game: str) -> cards.Here | None:
    if interaction.guild_id is None or audience.only_user_installed(interaction):
        return None
    lobby = await leagues.lobby(*who(interaction), game)
    last = await leagues.latest(*who(interaction), game)
    return cards.Here(lobby, last, interaction.permissions.manage_guild)


async def _change(interaction: Interaction, game: str, edit: Callable[[Design], Design]) -> None:
    design = await drafts.change(*who(interaction), game, edit)
    await replies.edit_if_private(interaction, cards.build_card(design))
