"""The cards of `/solve`: a solution, and a refusal that keeps the table."""

from bot.charts.games.spirals import ROUNDS, spirals
from bot.charts.games.table import payoff_table
from bot.chat.actions import Action
from bot.chat.cards import LOST, Card, Download, Part, button, lines, plain
from bot.chat.heavy import draw
from bot.chat.interaction import Interaction
from bot.chat.links import LESSON
from bot.core.errors import UserError
from bot.core.games.game import Game
from bot.core.wording import counted
from bot.features.solve.cards.answer import answer, heading
from bot.features.solve.commands.keeping import ON_THE_CARD, kept
from bot.features.solve.pictures import payoff_lines
from bot.features.solve.service import Solved

EDIT = Action[str]("solve-edit")
SHARE = Action[str]("solve-share")

_FICTITIOUS_PLAY = (
    f"### Fictitious play\nFor {ROUNDS} rounds, each side makes its best reply to the other's "
    "record so far. The records close in on equilibrium (★), and narrow down the value."
)


async def solution_card(
    interaction: Interaction, solved: Solved, key: str, *, shared: bool = False
) -> Card:
    game, words = solved.game, answer(solved)
    pure = counted(len(solved.pure), "cell is", "cells are")
    alt_text = f"The table with best replies shaded. {pure} best for both.\n{solved.table}"
    sharer = plain(interaction.user.display_name)
    return Card(
        lines(heading(game), f"-# Shared by {sharer}" if shared else None),
        await draw(interaction, alt_text, payoff_table, game),
        words.key,
        *words.equilibria,
        words.structure,
        words.working,
        *await _illustration(interaction, game),
        None if words.whole else "-# The file has the whole answer, with every number exact.",
        None if words.whole else Download("solution.txt", solved.report.encode("utf-8-sig")),
        kept(solved.table) if key == ON_THE_CARD else None,
        [
            button("Edit a copy" if shared else "Edit", EDIT(key), "primary"),
            None if shared else button("Share", SHARE(key)),
        ],
        [button("What is an equilibrium?", LESSON("nash"))],
    )


def refusal_card(error: UserError, table: str, hint: str | None = None) -> Card:
    return Card(
        lines(plain(str(error), 500), hint),
        kept(table) if table.strip() else None,
        [button("Edit", EDIT(ON_THE_CARD), "primary") if table.strip() else None],
        colour=LOST,
    )


async def _illustration(interaction: Interaction, game: Game) -> list[Part]:
    if game.shape == (2, 2):
        alt_text = (
            "What each side's two options earn as the other side's mix varies. "
            "Where the lines cross, the two earn the same."
        )
        return [await draw(interaction, alt_text, payoff_lines, game)]
    if game.shape == (3, 3) and game.constant_sum is not None:
        alt_text = (
            "Fictitious play: each side's frequencies as a path in a triangle of mixes, "
            "and the bounds that they put on the value, round by round."
        )
        picture = await draw(interaction, alt_text, spirals, game)
        return [_FICTITIOUS_PLAY, picture] if picture else []
    return []
