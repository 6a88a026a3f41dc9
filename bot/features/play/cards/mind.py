"""The card behind Its mind: what each opponent has learnt."""

from collections.abc import Iterator

from bot.chat.actions import Action
from bot.chat.cards import Card, button, lines
from bot.core.opponents.base import Mind
from bot.core.opponents.frequency import Counts
from bot.core.opponents.mindreader.history import OWN, PLAYER
from bot.core.opponents.mindreader.mind import Clue, Count, Reasons, Repeat
from bot.core.opponents.mindreader.predictors import Group
from bot.core.opponents.mwu import Weights
from bot.core.opponents.pattern import Runs
from bot.core.rps import MOVE_LETTERS, MOVES
from bot.features.play.service import Look
from bot.i18n import _, chance, ngettext, number, percent, pgettext
from bot.screens.rounds import opponent_title
from bot.screens.rps import odds_in_words
from bot.screens.words.grids import text_grid
from bot.screens.words.moves import move_name
from bot.screens.words.tendencies import steps_note, tendency_in_words

MIND = Action[int, bool]("mind")
"""The game, and whether the player has agreed to look. If so, the button's card is replaced."""


def question_card(match_id: int) -> Card:
    """Asks before a game's first look, since looking marks the game permanently."""
    return Card(
        lines(
            "### " + _("Look into its mind?"),
            _(
                "You will see its odds for the next throw. "
                "This game's cards will say that you looked."
            ),
        ),
        [button(_("Look"), MIND(match_id, True), "primary")],
    )


_ROWS_SHOWN = 27
_LEAST_SHOWN_SHARE = 0.01


def mind_card(look: Look) -> Card:
    match = look.match
    return Card(
        lines(
            "### " + _("{opponent}: its mind", opponent=opponent_title(match.opponent)),
            _("Its odds for round {number}:", number=match.next_round),
            f"**{odds_in_words(look.odds)}**",
        ),
        *paragraphs(look.mind),
        "-# "
        + _(
            "Throw on the game's card, then look again. Its card and `/stats` show that you looked."
        ),
        [button(_("Look again"), MIND(match.id, True))],
    )


def paragraphs(mind: Mind) -> Iterator[str]:
    match mind:
        case Counts(counts):
            yield _(
                "It counts your moves and throws what beats the commonest, splitting ties evenly."
            )
            rows = [(move_name(move), number(counts[move])) for move in MOVES]
            yield text_grid([(_("Your move"), _("Times")), *rows])
        case Weights():
            yield from _weights(mind)
        case Runs():
            yield from _runs(mind)
        case Reasons():
            yield from _reasons(mind)
        case _:
            yield _(
                "There is nothing in here. It learns nothing, so there is nothing to use "
                "against it: whatever you throw, you average a draw."
            )


def _weights(mind: Weights) -> Iterator[str]:
    yield _(
        "It keeps a weight for each of its moves. After a round, a move that would have lost "
        "keeps {lost} of its weight, and one that would have tied keeps {tied}.",
        lost=percent(mind.kept_after_loss, 1),
        tied=percent(mind.kept_after_tie, 1),
    )
    yield _(
        "It throws by these weights {share} of the time, and otherwise at random. "
        "The heaviest is shown as 1.",
        share=percent(1 - mind.exploration),
    )
    rows = [(move_name(move), number(mind.weights[move], 3)) for move in MOVES]
    yield text_grid([(_("Its move"), _("Weight")), *rows])


def _runs(mind: Runs) -> Iterator[str]:
    yield ngettext(
        "It counts what you threw after each run of {count} move, oldest first, "
        "and throws what earns most against the counts in the row in use.",
        "It counts what you threw after each run of {count} moves, oldest first, "
        "and throws what earns most against the counts in the row in use.",
        mind.length,
    )
    yield (
        _("That row is marked `<`.")
        if mind.current
        else _("It has too few moves yet to pick a row.")
    )
    runs = sorted(mind.followers, key=lambda run: (run != mind.current, -sum(mind.followers[run])))
    if len(runs) > _ROWS_SHOWN:
        yield _("Of its {rows} rows, the fullest are shown.", rows=len(runs))
    rows = [
        (
            "".join(MOVE_LETTERS[move] for move in run) + (" <" if run == mind.current else ""),
            *map(str, mind.followers[run]),
        )
        for run in sorted(runs[:_ROWS_SHOWN])
    ]
    yield text_grid([(_("After"), *MOVE_LETTERS), *rows])


def _reasons(mind: Reasons) -> Iterator[str]:
    shown = {group: share for group, share in mind.shares.items() if share >= _LEAST_SHOWN_SHARE}
    hunch = _(
        "Recorded games give it a hunch that someone in your spot throws {move}.",
        move=move_name(mind.hunch),
    )
    if Group.PEOPLE in shown:
        use = _("Those games also suggest which of your habits to watch.")
    else:
        use = _("It has set that aside for you.")
    yield lines(_("**What it assumes about people**"), f"{hunch} {use}")
    yield lines(
        _("**What it has seen of you**"),
        lines(*map(_clue, mind.clues)) or _("Nothing that it relies on now."),
        *steps_note(
            clue.evidence.tendency for clue in mind.clues if isinstance(clue.evidence, Count)
        ),
    )
    if Group.RANDOM in shown:
        yield _(
            "You have been outguessing it, so it throws at random {share} "
            "of the time until its forecasts come good.",
            share=chance(shown[Group.RANDOM]),
        )
    rows = [(_(group.value), percent(share)) for group, share in shown.items()]
    yield text_grid([(_("It trusts"), pgettext("part of a whole", "Share")), *rows])


def _clue(clue: Clue) -> str:
    if isinstance(clue.evidence, Count):
        evidence = tendency_in_words(clue.evidence.tendency, is_whole=clue.evidence.is_whole)
    else:
        evidence = _repeat(clue.evidence, clue.is_about_itself)
    move = move_name(clue.expected)
    if clue.is_about_itself:
        guess = _("Your answer to that would be {move}.", move=move)
    elif clue.is_second_guess:
        guess = _("It suspects a change, to {move}.", move=move)
    else:
        guess = _("That points to {move}.", move=move)
    return f"- {_(clue.group.value)}: {evidence}. {guess}"


def _repeat(repeat: Repeat, is_about_itself: bool) -> str:
    if repeat.fields == PLAYER:
        run = ngettext("your last move", "your last {count} moves", repeat.length)
    elif repeat.fields == OWN:
        run = ngettext("its last move", "its last {count} moves", repeat.length)
    else:
        run = ngettext("the last round", "the last {count} rounds", repeat.length)
    move = move_name(repeat.move)
    if is_about_itself:
        return _("{run} came up before, and then it threw {move}", run=run, move=move)
    return _("{run} came up before, and then you threw {move}", run=run, move=move)
