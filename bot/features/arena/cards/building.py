"""The arena's own card, and those on which a bot is built."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from discord import Message, TextStyle, ui

from bot.chat.actions import Action
from bot.chat.cards import (
    Button,
    Card,
    Row,
    Tagged,
    button,
    code,
    form,
    lines,
    menu,
    timestamp,
)
from bot.features.arena.cards import words
from bot.features.arena.rules import text
from bot.features.arena.rules.designs import DILEMMA, LEARNERS, LONGEST_NAME, THROWS, Design
from bot.features.arena.rules.house import FACES, TEMPLATES
from bot.features.arena.service.leagues import Lobby
from bot.i18n import _, ngettext, percent

_Choice = TypeVar("_Choice")

# The first argument is the game. No id holds more of a design than the one change that it makes.
HOME = Action[str]("arena-home")
BUILD = Action[str]("arena-build")
TEMPLATE = Action[str]("arena-template")
BRAIN = Action[str]("arena-brain")
FACE = Action[str]("arena-face")
SET = Action[str, str, int]("arena-set")
"""Give a slot, a setting or the slip the choice with this index."""
RENAME = Action[str]("arena-rename")
NAMED = Action[str]("arena-named")
AS_TEXT = Action[str]("arena-text")
TEST = Action[str]("arena-test")
ENTER = Action[str]("arena-enter")
WITHDRAW = Action[str]("arena-withdraw")
MANAGE = Action[str, int]("arena-manage")
PASTED = Action[()]("arena-pasted")
FIX = Action[()]("arena-fix")
DARE = Action[bool]("arena-dare")
"""With True, post it even if it is a secret entry."""
BROWSE = Action[int, int, int]("arena-browse")
"""Show a page of a league's table or, unless the seat is -1, of that seat's pairings."""

STEPS: dict[str, Sequence[float]] = {
    "slip": (0, 5, 10, 25),
    "learning_rate": (0.1, 0.5, 1.0, 3.0),
    "exploration": (0.0, 0.1, 0.3),
    "memory": (1, 2, 3, 4, 5),
}
"""The values that a button steps through. The text form takes any other."""


class Here(NamedTuple):
    """What a channel has, for someone in a server."""

    lobby: Lobby | None
    last_league: int | None
    is_admin: bool


def home_card(design: Design, here: Here | None, news: str | None = None) -> Card:
    game = design.game
    other = DILEMMA.key if game == THROWS.key else THROWS.key
    return Card(
        "### " + _("Your bot: {name}", name=words.bold(design.name)),
        words.banner(design, _(words.TITLES[game])),
        lines(words.rule(design), words.key(design)),
        [
            button(_("Build"), BUILD(game), "primary"),
            button(_("Test"), TEST(game)),
            button(_("Dare"), DARE(False)) if here and game == THROWS.key else None,
        ],
        news,
        *(_league(design, here) if here else ["-# " + _("Leagues and dares need a server.")]),
        [button(_(words.TITLES[other]), HOME(other), emoji="🔁")],
    )


def _league(design: Design, here: Here) -> list[str | Row]:
    game, lobby = design.game, here.lobby
    own = lobby.own if lobby else None
    status = _("No bots yet. Yours could be the first.")
    if lobby and lobby.names:
        status = ngettext(
            "{count} bot so far. Kick-off: {when}",
            "{count} bots so far. Kick-off: {when}",
            len(lobby.names),
            when=timestamp(lobby.due_at, "R"),
        )
    label = _("Update entry") if own else _("Enter")
    if own == design:
        label, note = _("Entered"), "✅ " + _("Your bot is in, and secret until then.")
    elif own:
        note = "⚠️ " + _("Your entry is an older version of this bot.")
    else:
        note = "-# " + _("Entries are secret until it is played. Then all see your name and rule.")
    may_run = here.is_admin and lobby and lobby.names
    return [
        lines("🏆 " + _("**This channel's league**"), status, note),
        [
            # It stays in place, so that a double tap cannot land on Withdraw.
            button(label, ENTER(game), disabled=own == design),
            button(_("Withdraw"), WITHDRAW(game)) if own else None,
        ],
        [
            button(_("Last league"), BROWSE(here.last_league, -1, 0)) if here.last_league else None,
            button(_("Run…"), MANAGE(game, 0), emoji="⚙️") if may_run else None,
        ],
    ]


def build_card(design: Design) -> Card:
    """The sentence is below the controls, so that they stay in place as its length changes."""
    game, sport = design.game, design.sport
    templates = [(str(at), _(each.name), None) for at, each in enumerate(TEMPLATES[game])]
    brains = [(each, words.brain_title(each), None) for each in (*sport.cues, *LEARNERS)]
    faces = [(name, _(title), None) for name, title in FACES.items()]

    def step(label: str, slot: str, choices: Sequence[_Choice], now: _Choice) -> Button:
        following = (choices.index(now) + 1) % len(choices) if now in choices else 0
        return button(label, SET(game, slot, following))

    steps = [
        *(step(words.slot_words(design, s), s, sport.plays, design.plays[s]) for s in design.slots),
        *(step(words.setting(design, n), n, STEPS[n], now) for n, now in design.settings.items()),
    ]
    if not design.learns:
        slips = _("Slips: {share}", share=percent(design.slip / 100))
        steps.append(step(slips, "slip", STEPS["slip"], design.slip))
    rows: list[Row] = [[each] for each in steps]
    return Card(
        "### " + _("Build {name}", name=words.bold(design.name)),
        menu(_("Start from…"), TEMPLATE(game), [*templates, ("-1", _("Nothing"), None)]),
        "-# " + _("What it watches:"),
        menu(words.brain_title(design.brain), BRAIN(game), brains),
        "-# " + _("What it does (tap to change):") if steps else None,
        *rows,
        lines(words.rule(design), words.key(design)),
        menu(_("Face: {title}", title=_(FACES[design.face])), FACE(game), faces),
        [button(_("Name it"), RENAME(game)), button(_("As text"), AS_TEXT(game))],
        [button(_("Test"), TEST(game), "primary"), button(_("Done"), HOME(game))],
    )


def name_form(design: Design) -> ui.Modal:
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="name", default=design.name, max_length=LONGEST_NAME
    )
    return form(_("Name it"), NAMED(design.game), ui.Label(text=_("Name"), component=field))


def text_form(written: str) -> ui.Modal:
    field: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text", style=TextStyle.paragraph, default=written, max_length=text.LONGEST_TEXT
    )
    hint = _("Copy it, change it or paste another. Submitting makes it your bot.")
    label: ui.Label[ui.Modal] = ui.Label(text=_("Bot"), description=hint, component=field)
    return form(_("As text"), PASTED(), label)


def mistake_card(problem: str, typed: str) -> Card:
    """It keeps what was typed, for `typed_on` to read back."""
    kept = Tagged(code(typed.replace("`", "`\N{ZERO WIDTH SPACE}")))
    return Card(problem, kept, [button(_("Fix it"), FIX(), "primary")])


def typed_on(message: Message) -> str:
    kept = ui.LayoutView.from_message(message).find_item(Tagged.ID)
    assert isinstance(kept, ui.TextDisplay)
    typed = kept.content.removeprefix("```\n").removesuffix("\n```")
    return typed.replace("`\N{ZERO WIDTH SPACE}", "`")
