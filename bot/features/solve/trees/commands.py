"""The buttons of `/solve` for a tree."""

from bot.chat import replies
from bot.chat.actions import Buttons, Handoff, chosen, hand_over
from bot.chat.audience import claim_share
from bot.chat.cards import Card, Picture
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw
from bot.chat.links import SOLVE_TABLE, SOLVE_TREE
from bot.core.games.trees import outline
from bot.core.games.trees.parsed_tree import ParsedTree, preset_tree
from bot.features.solve.cards.controls import ANSWER, DOWNLOADS
from bot.features.solve.trees import cards, service
from bot.screens import table_input, tree_input
from bot.screens.words.presets import tree_in_language

BUTTONS = Buttons(tree_input.BUTTONS)
SOLVE_TYPED = Handoff[ParsedTree]("solve-tree-typed")
"""Solve a tree in place of the private card that it was edited from."""


@BUTTONS.receives(SOLVE_TREE)
async def send_answer(interaction: Interaction, tree: ParsedTree) -> None:
    await replies.send(interaction, await _answer(interaction, tree))


@BUTTONS.receives(SOLVE_TYPED)
async def _on_typed(interaction: Interaction, tree: ParsedTree) -> None:
    await replies.edit_if_private(interaction, await _answer(interaction, tree))


@BUTTONS.on(cards.MENU)
async def _on_menu(interaction: Interaction, key: str) -> None:
    await _on_show(interaction, chosen(interaction)[0], 0, key)


@BUTTONS.on(cards.SHOW)
async def _on_show(interaction: Interaction, topic: str, page: int, key: str) -> None:
    tree = await tree_input.extract(interaction, key)
    if topic == ANSWER:
        card = await _answer(interaction, tree)
    elif topic == DOWNLOADS:
        gambit_file = await compute(interaction, service.gambit_file, tree)
        card = cards.downloads_card(
            tree, gambit_file, await compute(interaction, service.report, tree)
        )
    else:
        shown = await compute(interaction, service.work_out, tree, topic, page)
        card = cards.working_card(tree, topic, shown, *await _uploads(interaction, tree, shown))
    await replies.edit_if_private(interaction, card)


@BUTTONS.on(cards.AS_TABLE)
async def _on_table(interaction: Interaction, key: str) -> None:
    table = await compute(interaction, service.as_table, await tree_input.extract(interaction, key))
    await hand_over(interaction, SOLVE_TABLE(), table)


@BUTTONS.on(cards.EDIT)
async def _on_edit(interaction: Interaction, key: str) -> None:
    # A form must open at once, so it cannot wait for the worker. A preset is quick to write.
    if key:
        text = outline.write(tree_in_language(preset_tree(key).tree))
    else:
        text = await table_input.extract_text(interaction)
    await replies.ask(interaction, tree_input.form(text, SOLVE_TYPED()))


@BUTTONS.on(cards.SHARE)
async def _on_share(interaction: Interaction, key: str) -> None:
    await claim_share(interaction)
    tree = await tree_input.extract(interaction, key)
    card = await _answer(interaction, tree, interaction.user.display_name)
    await replies.send(interaction, card, private=False)


async def _answer(interaction: Interaction, tree: ParsedTree, sharer: str | None = None) -> Card:
    shown = await compute(interaction, service.answer, tree)
    picture, report = await _uploads(interaction, tree, shown)
    return cards.answer_card(tree, shown, picture, report, sharer)


async def _uploads(
    interaction: Interaction, tree: ParsedTree, shown: service.Shown
) -> tuple[Picture | None, bytes | None]:
    """A page's picture, and the whole answer if the page abridges it."""
    figure = shown.page.figure
    picture = await draw(interaction, figure.alt_text, figure.draw) if figure else None
    report = await compute(interaction, service.report, tree) if cards.is_abridged(shown) else None
    return picture, report
