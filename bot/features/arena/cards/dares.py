"""A dare's post, its rounds and its result. Only the result may give the rule."""

from bot.chat.actions import Action
from bot.chat.cards import NEUTRAL, WON, Card, button, lines, plain
from bot.chat.links import ARENA, VERIFY
from bot.chat.rankings import and_others, shown_name
from bot.core.rps import ROUNDS
from bot.features.arena.cards import words
from bot.features.arena.cards.building import BUILD, DARE, HOME
from bot.features.arena.rules.dares import JUDGED, NEEDED, cracked, hits
from bot.features.arena.rules.designs import THROWS, Design
from bot.features.arena.service.dares import Dare, Tally, Try
from bot.i18n import _
from bot.screens import rounds

ACCEPT = Action[int]("arena-accept")
THROW = Action[int, int, int]("dare-throw")

_CRACKERS_NAMED = 10


def warning_card() -> Card:
    return Card(
        _("This bot is your secret entry in a league. Whoever plays the dare will see its rule."),
        [button(_("Change it first"), BUILD(THROWS.key), "primary")],
        [button(_("Dare anyway"), DARE(True)), button(_("‹ Back"), HOME(THROWS.key))],
    )


def post_card(dare: Dare, tally: Tally) -> Card:
    names = [shown_name(name) for name in tally.crackers[:_CRACKERS_NAMED]]
    named = and_others(names, len(tally.crackers))
    count = _("Cracked by {cracked} of {tried}", cracked=len(tally.crackers), tried=tally.finished)
    return Card(
        "### " + _("{name} dares you", name=shown_name(dare.author)),
        words.banner(dare.design, _("Can you crack it?")),
        _(
            "{name} has a secret habit. You get one try, and {rounds} rounds to find it.",
            name=words.bold(dare.design.name),
            rounds=ROUNDS,
        ),
        lines(f"🔓 **{count}**", named) if tally.finished else "🔒 " + _("No tries yet."),
        "-# " + _("If you crack it, your name is shown here."),
        [
            button(_("Play"), ACCEPT(dare.id), "primary"),
            button(_("Build a bot"), ARENA(THROWS.key)),
        ],
    )


def try_card(attempt: Try) -> Card:
    match, design = attempt.match, attempt.dare.design
    bot = words.seat(design.name, design, 220)
    board = rounds.match_board(match, bot, odds=not match.is_open)
    verify = button(_("Verify"), VERIFY(match.id))
    goal = _(
        "To crack it, beat its habit in {needed} of the last {judged} rounds.",
        needed=NEEDED,
        judged=JUDGED,
    )
    if match.is_open:
        intro = lines(f"-# {plain(design.name)}", _hint(design))
        ids = rounds.move_ids(THROW, match)
        return rounds.round_card(
            match, board, ids, intro=intro, footer=f"-# {goal}", buttons=[verify]
        )
    won, marks = cracked(match.rounds), "".join("❌🟩"[hit] for hit in hits(match.rounds))
    squares = lines(marks[:5], marks[5:])
    return Card(
        lines("### " + (_("You cracked it!") if won else _("It got away")), squares, f"-# {goal}"),
        lines(words.bold(design.name), words.rule(design)),
        board,
        [button(_("Build a bot"), ARENA(THROWS.key), "primary"), verify],
        colour=WON if won else NEUTRAL,
    )


def _hint(design: Design) -> str:
    """Only the family of its cue, which leaves most of the puzzle to solve."""
    if design.learns:
        return "💡 " + _("It learns from your throws.")
    if design.brain in ("nothing", "half") or design.brain.startswith("loop-"):
        return "💡 " + _("It pays no attention to you.")
    return "💡 " + _("It reacts to earlier rounds.")
