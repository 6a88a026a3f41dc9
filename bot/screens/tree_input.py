"""Trees from a command's options, a form or a card, for any feature that takes one.

As with `table_input`, text that cannot be read is answered with a private card that holds it. Once
an edit puts it right, the tree is handed over to `then`, a handler of the caller's.
"""

from discord import ui

from bot.chat import replies
from bot.chat.actions import Action, Buttons, HandoffId, hand_over, submitted
from bot.chat.cards import LOST, Card, Part, button, code, lines, plain
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw
from bot.core.errors import UserError
from bot.core.games.trees import outline
from bot.core.games.trees.parsed_tree import ParsedTree, parsed_tree, preset_tree, tree_if_any
from bot.core.games.trees.tree import Tree
from bot.i18n import N_, _, refusal
from bot.screens import table_input, table_input_cards
from bot.screens.pictures.tree import tree_figure
from bot.screens.words.presets import tree_in_language

BUTTONS = Buttons()
_EDIT = Action[str]("tree-edit")
_SUBMIT = Action[str]("tree-form")

# Translators: an example tree. Keep its punctuation, and the same word for the two "In".
EXAMPLE = N_("Ann: Out (0, 2), In\nIn > Bob: Fight (-1, -1), Share (1, 1)")

OPTION_HINT = N_(
    "Turns with ; between them: Ann: Out (0,2), In; In > Bob: Fight (-1,-1), Share (1,1)"
)

_WORDS = table_input_cards.Words(
    caption=N_("The tree"),
    file_name="tree.txt",
    title=N_("Your tree"),
    field=N_("Turns, one to a line"),
    continued=N_("Turns, continued"),
    # Translators: at most 100 characters.
    hint=N_(
        "Luck: “Chance: Hot 1/3, Cold 2/3”. Turns that look alike share a label: “Bob (unsure):”."
    ),
    too_long=N_(
        "That tree is too long for Discord's form. Download it from the card, change it, and "
        "attach it to `/solve file`."
    ),
)


async def from_text(
    interaction: Interaction, text: str, *, then: HandoffId[ParsedTree]
) -> ParsedTree | None:
    """The tree in `text`, or None if the interaction has been answered with a refusal."""
    try:
        return await compute(interaction, parsed_tree, text)
    except UserError as error:
        await replies.send(interaction, refusal_card(error, text, then))
        return None


async def took(interaction: Interaction, text: str, *, then: HandoffId[ParsedTree]) -> bool:
    """For text that may be a table instead. If it is a tree, hands it over or refuses it."""
    if ":" not in text and "EFG" not in text:
        return False
    try:
        tree = await compute(interaction, tree_if_any, text)
    except UserError as error:
        await replies.send(interaction, refusal_card(error, text, then))
        return True
    if tree:
        await hand_over(interaction, then, tree)
    return tree is not None


def embed(tree: ParsedTree) -> Part:
    """The part that stores a tree on a card. A preset needs none, as buttons carry its key."""
    return None if tree.preset else table_input_cards.embed(tree.text, _WORDS)


async def extract(interaction: Interaction, preset: str = "") -> ParsedTree:
    """The preset with this key, or else the tree that `embed` put on the clicked card."""
    if preset:
        return preset_tree(preset)
    return await compute(interaction, parsed_tree, await table_input.extract_text(interaction))


async def tree_card(interaction: Interaction, tree: Tree) -> Card:
    """The rules of a game being played: its tree, with no solution."""
    figure = tree_figure(tree_in_language(tree))
    picture = await draw(interaction, figure.alt_text, figure.draw)
    return Card(
        picture, table_input_cards.embed(await compute(interaction, outline.write, tree), _WORDS)
    )


def form(text: str, then: HandoffId[ParsedTree]) -> ui.Modal:
    return table_input_cards.table_form(text, _SUBMIT(then), _WORDS)


def refusal_card(error: UserError, text: str, then: HandoffId[ParsedTree]) -> Card:
    return Card(
        plain(refusal(error), 500),
        table_input_cards.embed(text, _WORDS) if text.strip() else None,
        lines("-# " + _("An example"), code(_(EXAMPLE))),
        [button(_("Edit"), _EDIT(then), "primary") if text.strip() else None],
        colour=LOST,
    )


@BUTTONS.on(_EDIT)
async def _on_edit(interaction: Interaction, then: str) -> None:
    text = await table_input.extract_text(interaction)
    await replies.ask(interaction, form(text, HandoffId(then)))


@BUTTONS.on(_SUBMIT)
async def _on_submit(interaction: Interaction, then: str) -> None:
    receiver = HandoffId[ParsedTree](then)
    if tree := await from_text(
        interaction, "\n".join(submitted(interaction).values()), then=receiver
    ):
        await hand_over(interaction, receiver, tree)
