"""A puzzle's cards: its rounds, the guess, the result, and the grid to share."""

from datetime import date

from babel.dates import format_skeleton

from bot.chat.actions import Action
from bot.chat.cards import (
    NEUTRAL,
    WON,
    Button,
    Card,
    Picture,
    button,
    lines,
    menu,
    plain,
    timestamp,
)
from bot.chat.links import DAILY, LADDER, LEADERBOARD, NAMING, VERIFY
from bot.core.gauntlet import HABITS, Rule
from bot.core.rps import MOVE_LETTERS, ROUNDS
from bot.features.daily.rules.calendar import end_of
from bot.features.daily.rules.results import Square, grid
from bot.features.daily.service.play import Attempt, Finished
from bot.features.daily.words import PLACEHOLDERS
from bot.i18n import N_, _, language, ngettext, number
from bot.screens import rounds
from bot.screens.pictures.board import Seat
from bot.screens.words.moves import MOVE_EMOJI

# The first argument of each action is the id of the attempt's match.
THROW = Action[int, int, int]("daily-throw")
GUESS = Action[int]("daily-guess")
SHARE = Action[int]("daily-share")
COPY = Action[int]("daily-copy")

_KEY = {
    Square.BEAT: N_("you beat its habit"),
    Square.TIED: N_("you tied with it"),
    Square.LOST: N_("you lost to it"),
    Square.BLIND: N_("no habit yet"),
}


def attempt_card(attempt: Attempt, named: bool | None = None) -> Card:
    """`named` is whether the player shows their name on the server's boards, if it has any."""
    if isinstance(attempt, Finished):
        return _result_card(attempt, named)
    if not attempt.match.is_open:
        return _lapsed_card(attempt)
    return _round_card(attempt) if len(attempt.match.rounds) < ROUNDS else _guess_card(attempt)


def shared_card(result: Finished, name: str) -> Card:
    heading = _("{name} scored {points}/100", name=plain(name), points=result.points)
    return Card(
        lines(f"### {heading}", f"-# {title(result.day)}"),
        lines(_grid(result), _badges(result)),
        [_todays_puzzle()],
        colour=_colour(result),
    )


def grid_to_copy(result: Finished) -> str:
    """The result as text with no Markdown, so that it reads the same wherever it is pasted."""
    heading = f"{title(result.day)} · {result.points}/100"
    return lines(heading, _grid(result), _badges(result), "/rps daily")


def _round_card(attempt: Attempt) -> Card:
    match = attempt.match
    return rounds.round_card(
        match,
        _picture(attempt, odds=False),
        rounds.move_ids(THROW, match),
        intro=lines(f"-# {title(attempt.day)}", _hint(attempt)),
        footer=lines("-# " + _("One try a day: beat it, then guess its rule."), _deadline(attempt)),
        buttons=[_verify(attempt), None if attempt.is_today else _todays_puzzle()],
    )


def _guess_card(attempt: Attempt) -> Card:
    puzzle = attempt.puzzle
    choices = [
        ("".join(MOVE_LETTERS[move] for move in rule), f"{_icons(rule)} {_(words)}", None)
        for rule, words in puzzle.choices.items()
    ]
    return Card(
        lines("### " + _("What was its rule?"), f"-# {title(attempt.day)}", _hint(attempt)),
        _picture(attempt, odds=False),
        f"**{_(puzzle.question)}**",
        # This is a menu, so that an extra tap after the last throw cannot use up the guess.
        menu(_("Your one guess"), GUESS(attempt.match.id), choices),
        _deadline(attempt),
        [_verify(attempt), None if attempt.is_today else _todays_puzzle()],
    )


def _result_card(result: Finished, named: bool | None) -> Card:
    match = result.match
    if result.guess == result.rule:
        verdict = "🎯 " + _("**You found its rule.**")
    else:
        verdict = _("**Not quite:** you guessed {guess}.", guess=_icons(result.guess))
    shown = {square for row in grid(match.rounds) for square in row}
    key = (f"-# {each.value} {_(_KEY[each])}" for each in Square if each in shown)
    board = (
        button(_("Leaderboard"), LEADERBOARD()) if named else button(_("Show my name"), NAMING())
    )
    coming = _("Next puzzle: {when}", when=timestamp(end_of(result.day), "R"))
    return Card(
        lines(
            "### " + _("You scored {points}/100", points=result.points),
            f"-# {title(result.day)}",
            _grid(result),
            *key,
            "-# " + _("Points come from 🟩, not from wins. The first few take some luck."),
        ),
        lines(verdict, _reveal(result)),
        _picture(result, odds=True),
        lines(_streak(result), _server(result), f"-# {coming}" if result.is_today else None),
        [button(_("Share"), SHARE(match.id), "primary"), button(_("Copy grid"), COPY(match.id))],
        [None if named is None else board],
        [
            button(_("Try the ladder"), LADDER()) if result.is_today else _todays_puzzle(),
            _verify(result),
        ],
        colour=_colour(result),
    )


def _lapsed_card(attempt: Attempt) -> Card:
    return Card(
        lines(
            "### " + _("Time ran out"),
            f"-# {title(attempt.day)}",
            _("The deadline passed before you finished, so it has no score."),
        ),
        _reveal(attempt),
        [_todays_puzzle(), _verify(attempt) if attempt.match.rounds else None],
    )


def title(day: date) -> str:
    when = format_skeleton("MMMEd", day, locale=language())
    return _("Daily puzzle, {date}", date=when)


def _opponent(attempt: Attempt) -> str:
    return _(HABITS[attempt.puzzle.character].title)


def _hint(attempt: Attempt) -> str:
    slips = (
        "-# " + _("It also breaks its habit one time in six.") if attempt.puzzle.bluffs else None
    )
    return lines("💡 " + " ".join(_(sentence) for sentence in attempt.puzzle.hint), slips)


def _picture(attempt: Attempt, *, odds: bool) -> Picture | str:
    opponent = Seat(_opponent(attempt), attempt.puzzle.character)
    return rounds.match_board(attempt.match, opponent, odds=odds)


def _deadline(attempt: Attempt) -> str:
    assert attempt.lapses_at is not None
    # The sentence has no tense, since Discord turns "in an hour" into "an hour ago" by itself.
    return "-# " + _("Deadline: {when}", when=timestamp(attempt.lapses_at, "R"))


def _reveal(attempt: Attempt) -> str:
    _habit, twist = attempt.puzzle.hint
    icons = {name: MOVE_EMOJI[move] for name, move in zip(PLACEHOLDERS, attempt.rule, strict=False)}
    return lines(_(attempt.puzzle.reveal, **icons), f"-# {_(twist)}")


def _icons(rule: Rule) -> str:
    return " ".join(MOVE_EMOJI[move] for move in rule)


def _grid(result: Finished) -> str:
    return lines(*("".join(square.value for square in row) for row in grid(result.match.rounds)))


def _badges(result: Finished) -> str:
    found = "🎯 " + _("Found the rule") if result.guess == result.rule else None
    return lines(found, _streak(result))


def _streak(result: Finished) -> str:
    return "🔥 " + ngettext("Streak: {count} day", "Streak: {count} days", result.streak)


def _server(result: Finished) -> str | None:
    if not result.server:
        return None
    players, average, best = result.server
    return "👥 " + ngettext(
        "This server: {count} player, average {average}, best {best}",
        "This server: {count} players, average {average}, best {best}",
        players,
        average=number(average),
        best=number(best),
    )


def _colour(result: Finished) -> int:
    return WON if result.guess == result.rule else NEUTRAL


def _todays_puzzle() -> Button:
    return button(_("Play today's puzzle"), DAILY(), "primary")


def _verify(attempt: Attempt) -> Button:
    return button(_("Verify"), VERIFY(attempt.match.id))
